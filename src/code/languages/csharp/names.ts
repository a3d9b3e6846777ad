// https://learn.microsoft.com/dotnet/csharp/language-reference/keywords/using-directive
import { joinPath } from "../../../folder/paths.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";
import { withArity } from "./types.ts";

const TYPE = /\b(?:class|interface|struct|enum|record) (?!class|struct)(\w+)(?: ?<([^<>]{1,300})>)?/g;
const MAX_ARITY = 8;
const EXTENSION = /\b(\w+)(?:<[^>(\n]{0,80}>)?\(\s{0,40}this /g;
const PUBLIC_METHOD = /\b(?:public|internal) [^(\n=]{1,200} (\w{1,100})\(/g;
/** Starts the name of a module that is a namespace. No path starts so. */
const NAMESPACE = "/";
/** A project may add its own types to these, but what it names in them is mostly the platform's. */
const PLATFORM = /^(System|Microsoft)$/;

/** `A.B` gives `A.B`, `A` and the global namespace. */
function outwards(namespace: string): string[] {
  const parts = namespace ? namespace.split(".") : [];
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
}

function within(namespace: string, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

/** The types of a file. A generic one has its arity in its name. */
function typesIn(text: string): string[] {
  return [...text.matchAll(TYPE)].map(([, name, params]) => withArity(name!, params?.split(",").length ?? 0));
}

/** A name with each arity that it may have. */
function anyArity(name: string): string[] {
  return Array.from({ length: MAX_ARITY + 1 }, (_, arity) => withArity(name, arity));
}

/** The extension methods of a file, and all its methods if it has an `extension` block. */
function extensionsIn(text: string): string[] {
  return [
    .../this \w(?<=\(\s{0,40}this \w)/.test(text) ? captures(text, EXTENSION) : [],
    ...text.includes(" extension(") ? captures(text, PUBLIC_METHOD) : [],
  ];
}

export function cSharpNames(sources: Sources): Names {
  const typesOf = memoized((file) => typesIn(sources.text(file)));
  const types = new DeclarationIndex(sources, typesOf);
  const extensions = new DeclarationIndex(sources, (file) => extensionsIn(sources.text(file)));
  const byProject = groupBy(sources.files, (file) => sources.projectOf(file));
  const namespaceOf = memoized((file) => /(?:^|;)\s{0,8}namespace ([\w.]+)/m.exec(sources.text(file))?.[1] ?? "");
  let namespaces: Set<string> | undefined;

  const globalUsings = memoized((project) => [
    ...(byProject.get(project) ?? []).flatMap((file) =>
      captures(sources.text(file).slice(0, 8000), /^\uFEFF?global using ([\w.]+);/gm)
    ),
    ...sources.namesIn(project).filter((name) => name.endsWith(".csproj")).flatMap((name) =>
      captures(sources.text(joinPath(project, name)), /<Using Include="([\w.]+)"/g)
    ),
  ]);

  /** The namespaces whose types a file can name: its own, those around it, and those that it uses. */
  const visibleIn = memoized((file) => {
    const used = captures(sources.text(file), /using (?<=(?:^|[;{])\s{0,8}using )([\w.]+);/gm).map((it) =>
      namespaceNamed(it, file) ?? it
    );
    return [...outwards(namespaceOf(file)), ...used, ...globalUsings(sources.projectOf(file))];
  });

  function isNamespace(name: string): boolean {
    namespaces ??= new Set([...new Set(sources.files.map(namespaceOf))].flatMap(outwards));
    return namespaces.has(name) && !PLATFORM.test(name);
  }

  /** A namespace may be named from any of those around the file's own. */
  function namespaceNamed(name: string, file: string): string | undefined {
    return outwards(namespaceOf(file)).map((outer) => within(outer, name)).find(isNamespace);
  }

  function declared(name: string, file: string, namespaces: string[]): Target | undefined {
    const candidates = types.find(name, file);
    const found = namespaces.map((namespace) => candidates.find((it) => namespaceOf(it) === namespace)).find(Boolean);
    return found ? { file: found, path: [name] } : undefined;
  }

  /** A type or a namespace, by its whole name. */
  function qualified(whole: string, file: string): Target {
    const at = whole.lastIndexOf(".");
    const namespaces = [whole.slice(0, Math.max(at, 0))];
    return anyArity(whole.slice(at + 1)).map((name) => declared(name, file, namespaces)).find(Boolean) ??
      (isNamespace(whole) ? { module: NAMESPACE + whole } : { external: whole });
  }

  /** A type that a file names without its namespace. An attribute may lack its ending. */
  function visible(name: string, file: string, arity = 0): Target | undefined {
    return declared(withArity(name, arity), file, visibleIn(file)) ??
      declared(withArity(`${name}Attribute`, arity), file, visibleIn(file));
  }

  /** The file's own type counts in whichever of its namespaces it stands. */
  function generic(name: string, file: string, arity: number): Target {
    const key = withArity(name, arity);
    return types.find(key, file).includes(file)
      ? { file, path: [key] }
      : visible(name, file, arity) ?? { external: name };
  }

  return {
    import: (from, file, arity) => arity ? generic(from, file, arity) : qualified(from, file),
    name(name, file) {
      if (!/^[A-Z]/.test(name)) return undefined;
      const type = visible(name, file);
      const namespace = type ? undefined : namespaceNamed(name, file);
      return namespace ? { module: NAMESPACE + namespace } : type;
    },
    member: (module, name) => module.startsWith(NAMESPACE) ? qualified(within(module.slice(1), name), "") : undefined,
    extensions(name, file) {
      const candidates = extensions.find(name, file);
      const inSight = candidates.filter((it) => visibleIn(file).includes(namespaceOf(it)));
      return (inSight.length > 0 ? inSight : candidates).slice(0, 4).flatMap((it) =>
        typesOf(it).map((holder) => ({ file: it, path: [holder] }))
      );
    },
    parts: (name, file) =>
      [...new Set(anyArity(name).flatMap((key) => types.find(key, file)))].filter((it) =>
        it !== file && namespaceOf(it) === namespaceOf(file) && sources.projectOf(it) === sources.projectOf(file)
      ),
  };
}
