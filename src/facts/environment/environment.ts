// The environment variables that code and settings read. Only names are kept, never values or defaults.
import type { Tree } from "../../folder/tree/tree.ts";
import type { EnvVar } from "../../inventory/types.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { searchSources, sourceFiles } from "../source_search.ts";
import { readsByConstant, scriptReadsByConstant } from "./environment_constants.ts";
import { pydanticSettings } from "./pydantic_settings.ts";

/** A script without this reads no variable. */
const SCRIPT_READS_ANY =
  /(?:process|meta|Bun|Deno)\.env|\$env\/|[cC]onfig(?:Service|Module)|\b[eE]nv(?:\.\w{3,5})?\(["']/;
const SCRIPT_READS = [
  /(?:process\.env|import\.meta\.env|Bun\.env|Deno\.env\.get)(?:\??\.|\[["']|\(["'])([A-Za-z_]\w*)(?!\w| =[^=]|\()(?:["'][\])])?(\)?\s{0,20}(?:\|\||\?\?)\s{1,20}(?!process|\s))?/g,
  // The helpers of NestJS, AdonisJS and Strapi.
  /(?:[cC]onfigService\.get(?:OrThrow)?(?:<[\w |]{1,40}>)?|\b[eE]nv(?:\.(?:get|int|bool|array|float|json))?)\(["']([A-Z][A-Z\d_]+)["'](,|\) (?:\|\||\?\?))?/g,
];
/** A script that hands all variables to a schema, and a key of such a schema in Zod, Joi, Yup, Valibot or envalid. */
const CHECKS_ALL = /process\.env\s{0,20}[,)]|\bvalidationSchema:/;
const SCHEMA_KEY =
  /\b([A-Z][A-Z\d_]{1,80}): (?:(?:z|v|[jJ]oi|yup)\s{0,20}\.|(?:str|num|bool|port|host|url|email|json)\()(?:(?:(?![A-Z\d]{2}: )[^;]){0,200}?([dD]efault[(:]))?/g;
/** The names that are taken from all variables at once, also from SvelteKit's modules. */
const DESTRUCTURING = /\{([\w\s,=:"'./-]{1,1000})\} (?:= process\.env\b|from ["']\$env\/static\/)/g;
const SVELTEKIT_READ = /(?<![\w.$/])env\.([A-Z][A-Z\d_]+)\b( (?:\|\||\?\?))?/g;
const RUBY_READ = /\bENV(?:\[|\.fetch\()["'](\w+)["'](?!\] =[^=])(,|\) ?\{|\] \|\|)?/g;

/** Each pattern gives a variable's name, then what follows it if that is a default. */
const READS: [languages: string[], pattern: RegExp][] = [
  [["Python"], /\b(?:environ(?:\.get\(|\[)|getenv\(|env(?:\.\w+)?\()\s*["']([A-Z_]\w*)["'](?!\] =[^=])(,|\) or )?/g],
  [["Go"], /\bos\.(?:Getenv|LookupEnv)\("(\w+)"/g],
  [["Go"], /\benv(?:config)?:"([A-Z_]\w*)\b[^`\n]{0,200}`(?:(?<=(efault[:=])[^`\n]{0,300}`)|)/g],
  // A project's own helper, such as `envInt("PORT", 80)`.
  [["Go", "Python"], /[eE]nv(?<![sS]et_?[eE]nv|[pP]ut_?env)\w{0,12}\((?:&[\w.]{1,60}, )?["']([A-Z][A-Z\d_]+)["'](,)?/g],
  [
    ["Java", "Kotlin"],
    /\bSystem\.getenv\((?:\)\.getOrDefault\()?"(\w+)"(,|\) \?:)?|@Value\("\\?\$\{([A-Z][A-Z\d_]+)(?:(:)|\})/g,
  ],
  [["C#"], /\bGetEnvironmentVariable\("(\w+)"\)( \?\? (?!throw))?/g],
  [["Rust"], /\b(?:env|dotenvy?)::var(?:_os)?\("(\w+)"\)(\s{0,40}\.unwrap_or)?/g],
  // https://docs.rs/clap/latest/clap/_derive/index.html#arg-attributes
  [
    ["Rust"],
    /#\[(?:clap|arg)\([^\n]{0,200}?\benv(?: = "(\w+)"|(?=[,)][^\n]{0,200}\n\s{0,80}(?:pub )?(\w+):))(?:[^\n]{0,200}(default_value))?/g,
  ],
  [["Ruby"], RUBY_READ],
  [["PHP"], /(?:\b(?:get)?env\(|\$_ENV\[)["']([A-Z_]\w*)["'](,|[\])] \?[?:])?/g],
];
const PLACEHOLDER = /\$\{\??([A-Z][A-Z\d_]+)(:)?|%env\((?:\w+:)*([A-Z]\w+)\)|\benv\("(\w+)"\)/g;
const SETTINGS_FILE = /^(application|bootstrap)[\w-]*\.(properties|ya?ml|conf)$|\.prisma$/;

type Read = Omit<EnvVar, "project">;

export function readEnvironmentVariables(tree: Tree, map: ProjectMap): EnvVar[] {
  const inConfigFolders = ownFilesNamed(tree, /\.ya?ml$/).filter((path) =>
    /(^|\/)config\/(packages\/)?[^/]+$/.test(path)
  );
  const settings = [...ownFilesNamed(tree, SETTINGS_FILE), ...inConfigFolders.filter((path) => path.endsWith(".yaml"))];
  return [
    ...scriptReads(tree),
    ...READS.flatMap(([languages, pattern]) => readsIn(tree, sourceFiles(tree, ...languages), pattern)),
    ...readsByConstant(tree),
    ...pydanticSettings(tree),
    ...readsIn(tree, settings, PLACEHOLDER),
    ...readsIn(tree, inConfigFolders, RUBY_READ),
  ].map((read) => ({ ...read, project: map.projectOf(read.evidence[0]!.file) }));
}

function readsIn(tree: Tree, files: string[], pattern: RegExp): Read[] {
  return searchSources(tree, files, pattern).map(({ match, at }) => {
    const [name, fallback] = match.slice(1).filter(Boolean);
    // Clap names a variable after its field.
    const isField = match[0].startsWith("#[");
    return { name: isField ? name!.toUpperCase() : name!, hasDefault: fallback !== undefined, evidence: [at] };
  });
}

function scriptReads(tree: Tree): Read[] {
  const having = (files: string[], pattern: RegExp) =>
    files.filter((file) => pattern.test(tree.text(file, { quietly: true }) ?? ""));
  const all = new Set([
    ...sourceFiles(tree, "JavaScript", "TypeScript"),
    ...ownFilesNamed(tree, /\.config\.[cm]?[jt]s$/),
  ]);
  const scripts = having([...all], SCRIPT_READS_ANY);
  const destructured = searchSources(tree, having(scripts, /\} = process\.env|\$env\/static/), DESTRUCTURING)
    .flatMap(({ match, at }) =>
      match[1]!.split(",").flatMap((item) => {
        const name = /^\s*([A-Z_]\w*)/.exec(item)?.[1];
        return name ? { name, hasDefault: item.includes("="), evidence: [at] } : [];
      })
    );
  return [
    ...SCRIPT_READS.flatMap((pattern) => readsIn(tree, scripts, pattern)),
    ...readsIn(tree, having(scripts, CHECKS_ALL), SCHEMA_KEY),
    ...readsIn(tree, having(scripts, /\$env\/dynamic/), SVELTEKIT_READ),
    ...destructured,
    ...scriptReadsByConstant(tree, scripts),
  ];
}
