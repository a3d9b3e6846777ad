// Variables that are read by a constant's name, as in `os.Getenv(envPort)`.
import { folderOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { EnvVar } from "../../inventory/types.ts";
import { searchSources, sourceFiles } from "../source_search.ts";

/** A name with a capital in it, which a helper's `key` or `name` lacks, and then what starts a default. */
const CONSTANT =
  /(?:\w{1,60}(?:\.|::)){0,4}([a-z_\d]{0,60}[A-Z]\w{0,80})(?:(,|[\])] (?:\|\||\?\?|\?:|or) )|[\])](?! =[^=]))/;
const READS: [languages: string[], call: RegExp][] = [
  [["Go"], /\bos\.(?:Getenv|LookupEnv)\(/],
  [["Python"], /\b(?:environ(?:\.get\(|\[)|getenv\()/],
  [["Java", "Kotlin"], /\bSystem\.getenv\(/],
  [["C#"], /\bGetEnvironmentVariable\(/],
  [["Rust"], /\benv::var(?:_os)?\(/],
  [["Ruby"], /\bENV(?:\[|\.fetch\()/],
];
const SCRIPT_READ = /(?:process\.env\[|Deno\.env\.get\()/;

type Read = Omit<EnvVar, "project">;

/** The reads of all languages but JavaScript and TypeScript. */
export function readsByConstant(tree: Tree): Read[] {
  return READS.flatMap(([languages, call]) => resolve(tree, sourceFiles(tree, ...languages), call, languages));
}

/** The reads of some scripts, whose constants may stand in any other. */
export function scriptReadsByConstant(tree: Tree, scripts: string[]): Read[] {
  return resolve(tree, scripts, SCRIPT_READ, ["JavaScript", "TypeScript"]);
}

function resolve(tree: Tree, files: string[], call: RegExp, languages: string[]): Read[] {
  const reads = searchSources(tree, files, new RegExp(call.source + CONSTANT.source, "g"));
  if (reads.length === 0) return [];
  const constants = [...new Set(reads.map(({ match }) => match[1]))].join("|");
  const definition = new RegExp(`\\b(${constants})\\b[\\w:&' \\t]{0,80}= ?["']([A-Z][A-Z\\d_]+)["'](?! ?\\+)`, "g");
  const definitions = groupBy(
    searchSources(tree, sourceFiles(tree, ...languages), definition),
    ({ match }) => match[1]!,
  );
  return reads.flatMap(({ match, at }) => {
    const all = definitions.get(match[1]!) ?? [];
    const inFolder = all.filter((it) => folderOf(it.at.file) === folderOf(at.file));
    const nearest = [all.filter((it) => it.at.file === at.file), inFolder, all].find(({ length }) => length > 0) ?? [];
    const [name, other] = new Set(nearest.map((it) => it.match[2]!));
    return name && !other ? { name, hasDefault: match[2] !== undefined, evidence: [at] } : [];
  });
}
