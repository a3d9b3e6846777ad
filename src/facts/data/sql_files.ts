// Where SQL stands: in files of its own, and in the strings of code.
import { codeMatching } from "../../folder/tree/code_text.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { MigrationStep } from "../findings.ts";
import { isUndoing } from "./undoing_files.ts";

/** Samples for tests and templates for generators. */
const STUB_FOLDER = /(^|\/)stubs?\//;
const UNDOING_SECTION =
  /^(?:--|#) ?(?:\+goose down|\+migrate down|migrate:down|-* ?!downs|\/\/@undo|down\b(?: migration)?$|-{0,4} ?create above \/ drop below)/im;
const CHANGES_TABLES = /\b(?:create|alter|drop|rename)\s{1,40}(?:(?:or replace|\w{1,12}) )?table\b|sp_rename/i;
/** In lower case, "create table" is also prose, unless a name and more SQL follow. */
const HOLDS_SQL =
  / TABLE(?<=(?:CREATE|ALTER|DROP) TABLE)| table (?:(?<=create table )\w|(?<=["'`]drop table )|(?<=alter table )[\w."]{1,80}\s{1,40}(?:add|drop|rename) )/;
const STRING_OR_COMMENT =
  /"""([^]*?)"""|'''([^]*?)'''|`([^`]*)`|r#"([^]*?)(?:"#|(?![^]))|"((?:[^"\\\n]|\\.)*)"?|'((?:[^'\\\n]|\\.)*)'?|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|# .*|\b(up|down)(?:grade)?\b(?= ?[(:=])|^func (up|down)/gim;

/** The same groups for PHP, whose strings may span lines. */
const PHP_STRING_OR_COMMENT =
  /<<<['"]?\w{1,40}['"]?\n([^]*?)(?:\n[ \t]{0,80}[A-Z_]{1,40}(?=[;,)]|\n[ \t]{0,80}\);)|(?![^]))()()()|"((?:[^"\\]|\\[^])*)"?|'((?:[^'\\]|\\[^])*)'?|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|\bfunction (up|down)/g;

const STATEMENT_START = /^\s*(--|(?:create|alter|drop|rename|begin|pragma|update|delete|insert|do|set)\b)/i;
/** A string that code completes is not a whole statement. */
const UNFINISHED = /table (if not exists )?["`]?[%${]|[(,] ?$/i;
const DROPS = /\bdrop (table|column)\b/i;

/** The scripts of the tree's SQL files, without those that undo a migration. */
export function sqlFiles(tree: Tree, map: ProjectMap): MigrationStep[] {
  const files = tree.files.filter(({ language, role }) => language === "SQL" && role === "source");
  return files.filter(({ path }) => !isUndoing(tree, path) && !STUB_FOLDER.test(path)).flatMap(({ path: file }) => {
    const text = tree.text(file, { quietly: /seed|data|dump|demo/i.test(file) })?.split(UNDOING_SECTION, 1)[0] ?? "";
    return CHANGES_TABLES.test(text) ? sqlStep(text, map, { file, line: 1 }) : [];
  });
}

/** The statements in the strings of some code, in the order of the text. */
export function sqlInCode(tree: Tree, map: ProjectMap, files: string[]): MigrationStep[] {
  return files.filter((file) => !isUndoing(tree, file)).flatMap((file) => {
    const text = codeMatching(tree, file, HOLDS_SQL);
    if (!HOLDS_SQL.test(text)) return [];
    const lineAt = lineFinder(text);
    return forwardStrings(text, file.endsWith(".php") ? PHP_STRING_OR_COMMENT : STRING_OR_COMMENT)
      .filter(({ sql }) => STATEMENT_START.test(sql) && CHANGES_TABLES.test(sql))
      .filter(({ sql }) => !UNFINISHED.test(sql) || DROPS.test(sql))
      .map(({ sql, offset }) => sqlStep(sql, map, { file, line: lineAt(offset) }));
  });
}

/** The strings of a file, without those in a `down` function. */
function forwardStrings(text: string, pattern: RegExp): { sql: string; offset: number }[] {
  let isInDown = false;
  return [...text.matchAll(pattern)].flatMap((match) => {
    const direction = match[7] ?? match[8];
    if (direction) isInDown = direction.toLowerCase() === "down";
    const string = isInDown ? undefined : match.slice(1, 7).find(Boolean);
    return string ? { sql: string.replace(/\\(["'`])/g, "$1").replaceAll("\\n", " "), offset: match.index } : [];
  });
}

function sqlStep(text: string, map: ProjectMap, at: Evidence): MigrationStep {
  return { change: { action: "sql", text }, project: map.projectOf(at.file), at };
}
