// https://www.typescriptlang.org/docs/handbook/modules/reference.html
import { folderOf, joinPath } from "../../../folder/paths.ts";
import type { Data } from "../../../formats/data.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";

const ENDINGS = [
  "",
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  ".mts",
  "/index.ts",
  "/index.tsx",
  "/index.js",
  "/index.mjs",
];
const BUILT = /(?<=^|\/)(?:dist|build)(?:\/(?:src|cjs|esm))?(?=\/|$)/;
const MAX_EXTENDS = 8;
const MAX_CONDITIONS = 4;
/** Aliases that bundlers and frameworks define in files which are code or are generated. */
const CONVENTIONAL_ALIAS = /^(?:\$(?=lib)|[@~]{1,2}\/)/;

/** A pattern with at most one `*`, and the paths that it stands for. */
type Alias = [pattern: string, targets: string[]];

export function javaScriptNames(sources: Sources): Names {
  const fileAt = memoized((path): string | undefined => {
    for (const stem of new Set([path, path.replace(/\.[cm]?jsx?$/, "")])) {
      const ending = ENDINGS.find((end) => sources.has(joinPath(stem + end)));
      if (ending !== undefined) return joinPath(stem + ending);
    }
  });

  /** Build output is not there, but its source is. */
  function fileOrSourceAt(path: string): string | undefined {
    return fileAt(path) ?? (BUILT.test(path) ? fileAt(path.replace(BUILT, "src")) : undefined);
  }

  const aliasesIn = memoized((folder): Alias[] => {
    const at = (name: string) => joinPath(folder, name);
    const maps = ["package.json", "deno.json", "deno.jsonc", "import_map.json"].map((name) =>
      sources.data(at(name)).get("imports")
    );
    return [
      ...["tsconfig.json", "tsconfig.base.json", "jsconfig.json"].flatMap((name) => compilerAliases(sources, at(name))),
      ...[...maps, sources.data(at("package.json")).get("_moduleAliases")].flatMap((map) => importMap(map, folder)),
    ];
  });

  const aliasesAbove: (folder: string) => Alias[] = memoized((folder) => {
    const [own, above] = [aliasesIn(folder), folder === "." ? [] : aliasesAbove(folderOf(folder))];
    return own.length > 0 ? [...own, ...above] : above;
  });

  function viaAlias(from: string, file: string): string | undefined {
    const candidates = targetsOf(from, aliasesAbove(folderOf(file)));
    const project = sources.projectOf(file);
    const rest = from.replace(CONVENTIONAL_ALIAS, "");
    if (rest !== from) candidates.push(...["src", ".", "app"].map((root) => joinPath(project, root, rest)));
    return candidates.map((it) => fileAt(it)).find(Boolean);
  }

  /** A package of the same tree, by its source, since its build output is not there. */
  function inPackage(name: string, subpath: string): string | undefined {
    const folder = sources.packages("npm").get(name) ?? sources.packages("jsr").get(name);
    if (folder === undefined) return undefined;
    const manifest = sources.data(joinPath(folder, "package.json"));
    const exports = manifest.get("exports");
    const bySubpath = exports.entries.filter(([key]) => key.startsWith("."));
    const aliases = bySubpath.length > 0 ? bySubpath : [[".", exports] as const];
    const declared = targetsOf(
      subpath ? `./${subpath}` : ".",
      aliases.map(([key, it]) => [key, conditionalTargets(it)]),
    );
    const paths = [...declared, ...subpath ? [subpath] : [...manifest.get("main").texts, "index"]];
    return paths.map((path) => joinPath(path).replace(/^(dist|build|lib|out)\/((cjs|esm)\/)?/, ""))
      .flatMap((path) => [".", "src", "lib"].map((root) => joinPath(folder, root, path))).map(fileAt).find(Boolean);
  }

  return {
    import(from, file): Target | undefined {
      const isPath = /^\.{0,2}\/|^\.{1,2}$/.test(from);
      const specifier = from.replace(/^(node|npm|jsr):\/?|^https:\/\/[^/]+\/(x\/)?/, "").replace(/(?<=\w)@[^/]*/, "");
      const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]*)\/?(.*)/.exec(specifier) ?? [];
      const module = isPath
        ? fileOrSourceAt(joinPath(from.startsWith("/") ? "." : folderOf(file), from))
        : viaAlias(from, file) ?? inPackage(name, subpath);
      if (module) return { module };
      if (isPath) return undefined;
      const real = sources.aliasedPackage(file, name) ?? name;
      return { external: subpath && !/^(mod\.ts|index\.js)$/.test(subpath) ? `${real}/${subpath}` : real };
    },
  };
}

/** The paths that a name stands for, under each alias that matches it. */
function targetsOf(name: string, aliases: Alias[]): string[] {
  return aliases.filter(([pattern]) => pattern[0] === "*" || pattern[0] === name[0]).flatMap(([pattern, targets]) => {
    const [start, end] = pattern.split("*") as [string, string?];
    if (end === undefined) return name === start ? targets : [];
    if (!name.startsWith(start) || !name.endsWith(end)) return [];
    return targets.map((target) => target.replace("*", () => name.slice(start.length, name.length - end.length)));
  });
}

/** The paths of an entry of `exports` or `imports`, under any condition. A declaration file has no values. */
function conditionalTargets(entry: Data, depth = 0): string[] {
  const nested = depth < MAX_CONDITIONS ? entry.entries.flatMap(([, it]) => conditionalTargets(it, depth + 1)) : [];
  return [...entry.texts, ...nested].filter((path) => !/\.d\.[cm]?ts$/.test(path));
}

/** `paths` and `baseUrl` of a configuration, each as the nearest file in the chain of `extends` gives it. */
function compilerAliases(sources: Sources, file: string): Alias[] {
  const chain = [file];
  for (const path of chain) {
    const parents = sources.data(path).get("extends").texts.filter((it) => it.startsWith(".")).reverse();
    if (chain.length < MAX_EXTENDS) {
      chain.push(...parents.map((it) => joinPath(folderOf(path), it.endsWith(".json") ? it : `${it}.json`)));
    }
  }
  const [withPaths, withBase] = ["paths", "baseUrl"].map((key) =>
    chain.find((path) => sources.data(path).get("compilerOptions", key).exists)
  );
  const base = withBase &&
    joinPath(folderOf(withBase), sources.data(withBase).get("compilerOptions", "baseUrl").text ?? ".");
  const paths = withPaths ? sources.data(withPaths).get("compilerOptions", "paths").entries : [];
  const aliases = paths.map(([pattern, { texts }]): Alias => {
    return [pattern, texts.map((it) => joinPath(base ?? folderOf(withPaths!), it))];
  });
  return base ? [...aliases, ["*", [joinPath(base, "*")]]] : aliases;
}

function importMap(map: Data, folder: string): Alias[] {
  return map.entries.flatMap(([key, entry]): Alias[] => {
    const paths = conditionalTargets(entry).filter((it) => !it.includes(":"));
    // Build output is not there, but its source is.
    const targets = [...paths, ...paths.map((it) => it.replace(/^\.\/(dist|build|lib)\//, "./src/"))].map((it) =>
      joinPath(folder, it)
    );
    if (key.includes("*")) return [[key, targets]];
    return [[key, targets], [`${key.replace(/\/$/, "")}/*`, targets.map((it) => `${it}/*`)]];
  });
}
