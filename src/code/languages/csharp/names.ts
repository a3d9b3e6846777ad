// https://learn.microsoft.com/dotnet/csharp/language-reference/keywords/using-directive
import { joinPath } from "../../../folder/paths.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex, memoized } from "../declaration_index.ts";

const TYPE = /\b(?:class|interface|struct|enum|record) (?!class|struct)(\w+)/g;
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

/** The extension methods of a file, and all its methods if it has an `extension` block. */
function extensionsIn(text: string): string[] {
  return [
    .../this \w(?<=\(\s{0,40}this \w)/.test(text) ? captures(text, EXTENSION) : [],
    ...text.includes(" extension(") ? captures(text, PUBLIC_METHOD) : [],
  ];
}

export function cSharpNames(sources: Sources): Names {
  const types = new DeclarationIndex(sources, (file) => captures(sources.text(file), TYPE));
  const extensions = new DeclarationIndex(sources, (file) => extensionsIn(sources.text(file)));
  const byProject = groupBy(sources.files, (file) => sources.projectOf(file));
  const namespaceOf = memoized((file) => /^\s{0,8}namespace ([\w.]+)/m.exec(sources.text(file))?.[1] ?? "");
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
    const used = captures(sources.text(file), /^\s{0,8}using ([\w.]+);/gm).map((it) => namespaceNamed(it, file) ?? it);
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
    const visible = namespaces.map((namespace) => candidates.find((it) => namespaceOf(it) === namespace)).find(Boolean);
    return visible ? { file: visible, path: [name] } : undefined;
  }

  /** A type or a namespace, by its whole name. */
  function qualified(whole: string, file: string): Target {
    const at = whole.lastIndexOf(".");
    return declared(whole.slice(at + 1), file, [whole.slice(0, Math.max(at, 0))]) ??
      (isNamespace(whole) ? { module: NAMESPACE + whole } : { external: whole });
  }

  return {
    import: qualified,
    name(name, file) {
      if (!/^[A-Z]/.test(name)) return undefined;
      const type = declared(name, file, visibleIn(file)) ?? declared(`${name}Attribute`, file, visibleIn(file));
      const namespace = type ? undefined : namespaceNamed(name, file);
      return namespace ? { module: NAMESPACE + namespace } : type;
    },
    member: (module, name) => module.startsWith(NAMESPACE) ? qualified(within(module.slice(1), name), "") : undefined,
    extensions(name, file) {
      const candidates = extensions.find(name, file);
      const visible = candidates.filter((it) => visibleIn(file).includes(namespaceOf(it)));
      return (visible.length > 0 ? visible : candidates).slice(0, 4).flatMap((it) =>
        captures(sources.text(it), TYPE).map((holder) => ({ file: it, path: [holder] }))
      );
    },
    parts: (name, file) =>
      types.find(name, file).filter((it) =>
        it !== file && namespaceOf(it) === namespaceOf(file) && sources.projectOf(it) === sources.projectOf(file)
      ),
  };
}
