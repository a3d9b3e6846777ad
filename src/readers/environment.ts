// The environment variables that code and settings read. Only names are kept, never values or defaults.
import type { EnvVar } from "../inventory/types.ts";
import { ownFilesNamed } from "../projects/own_files.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import type { Tree } from "../tree/tree.ts";
import { searchSources, sourceFiles } from "./source_search.ts";

/** Each pattern gives a variable's name, then what follows it if that is a default. */
const READS: [languages: string[], pattern: RegExp][] = [
  [
    ["JavaScript", "TypeScript"],
    /(?:process\.env|import\.meta\.env|Bun\.env|Deno\.env\.get)(?:\??\.|\[["']|\(["'])([A-Za-z_]\w*)(?!\w| =[^=]|\()(?:["'][\])])?(\)?\s{0,20}(?:\|\||\?\?)\s{1,20}(?!process|\s))?/g,
  ],
  [["Python"], /\b(?:environ(?:\.get\(|\[)|getenv\(|env(?:\.\w+)?\()\s*["']([A-Z_]\w*)["'](?!\] =[^=])(,|\) or )?/g],
  [["Go"], /\bos\.(?:Getenv|LookupEnv)\("(\w+)"/g],
  [["Go"], /\benv(?:config)?:"([A-Z_]\w*)\b[^`\n]{0,200}`(?:(?<=(efault[:=])[^`\n]{0,300}`)|)/g],
  // A project's own helper, such as `envInt("PORT", 80)`.
  [["Go", "Python"], /[eE]nv(?<![sS]et_?[eE]nv|[pP]ut_?env)\w{0,12}\((?:&[\w.]{1,60}, )?["']([A-Z][A-Z\d_]+)["'](,)?/g],
  [["Java", "Kotlin"], /\bSystem\.getenv\((?:\)\.getOrDefault\()?"(\w+)"(,|\) \?:)?/g],
  [["C#"], /\bGetEnvironmentVariable\("(\w+)"\)( \?\? (?!throw))?/g],
  [["Rust"], /\benv::var(?:_os)?\("(\w+)"\)(\s{0,40}\.unwrap_or)?/g],
  // https://docs.rs/clap/latest/clap/_derive/index.html#arg-attributes
  [
    ["Rust"],
    /#\[(?:clap|arg)\([^\n]{0,200}?\benv(?: = "(\w+)"|(?=[,)][^\n]{0,200}\n\s{0,80}(?:pub )?(\w+):))(?:[^\n]{0,200}(default_value))?/g,
  ],
  [["Ruby"], /\bENV(?:\[|\.fetch\()["'](\w+)["'](?!\] =[^=])(,|\) ?\{|\] \|\|)?/g],
  [["PHP"], /(?:\b(?:get)?env\(|\$_ENV\[)["']([A-Z_]\w*)["'](,|[\])] \?[?:])?/g],
];
const PLACEHOLDER = /\$\{\??([A-Z][A-Z\d_]+)(:)?|%env\((?:\w+:)*([A-Z]\w+)\)|\benv\("(\w+)"\)/g;
const DESTRUCTURING = /\{([\w\s,=:"'./-]{1,1000})\} = process\.env\b/g;

export function readEnvironmentVariables(tree: Tree, map: ProjectMap): EnvVar[] {
  const variable = (name: string, hasDefault: boolean, at: EnvVar["evidence"][0]) => ({
    name,
    hasDefault,
    project: map.projectOf(at.file),
    evidence: [at],
  });
  const settings = ownFilesNamed(tree, /^(application|bootstrap)[\w-]*\.(properties|ya?ml|conf)$|\.prisma$/).concat(
    tree.glob("**/config/{packages/,}*.yaml").map(({ path }) => path),
  );
  const scripts = sourceFiles(tree, "JavaScript", "TypeScript").filter((file) =>
    tree.text(file, { quietly: true })?.includes("} = process.env")
  );
  return [
    ...READS.flatMap(([languages, pattern]) => searchSources(tree, sourceFiles(tree, ...languages), pattern)).map(
      ({ match, at }) => {
        const [name, rest] = match.slice(1).filter(Boolean);
        return variable(match[0].startsWith("#[") ? name!.toUpperCase() : name!, rest !== undefined, at);
      },
    ),
    ...searchSources(tree, settings, PLACEHOLDER).map(({ match, at }) =>
      variable(match[1] ?? match[3] ?? match[4]!, match[2] !== undefined, at)
    ),
    ...searchSources(tree, scripts, DESTRUCTURING).flatMap(({ match, at }) =>
      match[1]!.split(",").flatMap((item) =>
        /^\s*([A-Z_]\w*)/.exec(item)?.slice(1).map((name) => variable(name, item.includes("="), at)) ?? []
      )
    ),
  ];
}
