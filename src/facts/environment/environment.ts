// The environment variables that code and settings read. Only names are kept, never values or defaults.
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { EnvVar } from "../../inventory/types.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings, VariableRead } from "../findings.ts";

// Each pattern gives a variable's name, then what follows it if that is a default.
const RUBY_READ = /\bENV(?:\[|\.fetch\()["'](\w+)["'](?!\] =[^=])(,|\) ?\{|\] \|\|)?/g;
const PLACEHOLDER = /\$\{\??([A-Z][A-Z\d_]+)(:)?|%env\((?:\w+:)*([A-Z]\w+)\)|\benv\("(\w+)"\)/g;
/** The scripts and templates that no grammar is given, by their extensions. */
const UNPARSED: [files: RegExp, read: RegExp][] = [
  [/\.(rake|jbuilder)$/, RUBY_READ],
  [/\.kts$/, /\bSystem\.getenv\("(\w+)"(\) \?:)?/g],
  [/\.csx$/, /\bGetEnvironmentVariable\("(\w+)"\)( \?\? (?!throw))?/g],
  [/\.phtml$/, /(?:\b(?:get)?env\(|\$_ENV\[)["']([A-Z_]\w*)["'](,|[\])] \?[?:])?/g],
];
const SETTINGS_FILE = /^(application|bootstrap)[\w-]*\.(properties|ya?ml|conf)$|\.prisma$/;

/** Those that were found in code, and those of the files that are read as text. */
export function readEnvironmentVariables(tree: Tree, map: ProjectMap, { variables }: Findings): EnvVar[] {
  const inConfigFolders = ownFilesNamed(tree, /\.ya?ml$/).filter((path) =>
    /(^|\/)config\/(packages\/)?[^/]+$/.test(path)
  );
  const settings = [...ownFilesNamed(tree, SETTINGS_FILE), ...inConfigFolders.filter((path) => path.endsWith(".yaml"))];
  const scripts = (name: RegExp) => ownFilesNamed(tree, name).filter((path) => isCode(tree.file(path)!));
  return [
    ...variables,
    ...UNPARSED.flatMap(([name, read]) => readsIn(tree, scripts(name), read)),
    ...readsIn(tree, settings, PLACEHOLDER),
    ...readsIn(tree, inConfigFolders, RUBY_READ),
  ].map((read) => ({ ...read, project: map.projectOf(read.evidence[0]!.file) }));
}

function readsIn(tree: Tree, files: string[], pattern: RegExp): VariableRead[] {
  return searchCode(tree, files, pattern).map(({ match, at }) => {
    const [name, fallback] = match.slice(1).filter(Boolean);
    return { name: name!, hasDefault: fallback !== undefined, evidence: [at] };
  });
}
