// Where SQL stands: in files of its own, and in the strings of code.
import type { MigrationStep } from "../../facts/findings.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Tree } from "../../tree/tree.ts";

const UNDOING_FILE =
  /(^|[/._-])(down|downgrades?|undo|rollback|revert|drop|uninstall|teardown)([/.]|$)|\/U\d[\d._]*__/i;
const UNDOING_SECTION =
  /^(?:--|#) ?(?:\+goose down|\+migrate down|migrate:down|-* ?!downs|\/\/@undo|down\b(?: migration)?$)/im;
const CHANGES_TABLES = /\b(?:create|alter|drop|rename) +(?:unlogged )?table\b|sp_rename/i;
const STRING_OR_COMMENT =
  /"""([^]*?)"""|'''([^]*?)'''|`([^`]*)`|r#"([^]*?)(?:"#|(?![^]))|"((?:[^"\\\n]|\\.)*)"?|'((?:[^'\\\n]|\\.)*)'?|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|# .*|\b(up|down)(?:grade)?\b(?= ?[(:=])|^func (up|down)/gim;

/** The same groups for PHP, whose strings may span lines. */
const PHP_STRING_OR_COMMENT =
  /<<<['"]?\w{1,40}['"]?\n([^]*?)(?:\n[ \t]{0,80}[A-Z_]{1,40}(?=[;,)]|\n[ \t]{0,80}\);)|(?![^]))()()()|"((?:[^"\\]|\\[^])*)"?|'((?:[^'\\]|\\[^])*)'?|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|\bfunction (up|down)/g;

/** The scripts of the tree's `.sql` files, without those that undo a migration. */
export function sqlFiles(tree: Tree, map: ProjectMap): MigrationStep[] {
  return tree.files.filter(({ language, role, path }) =>
    language === "SQL" && role === "source" && !UNDOING_FILE.test(path)
  ).flatMap(({ path: file }) => {
    const text = tree.text(file, { quietly: /seed|data|dump|demo/i.test(file) })?.split(UNDOING_SECTION, 1)[0] ?? "";
    return CHANGES_TABLES.test(text)
      ? { change: { action: "sql", text }, project: map.projectOf(file), at: { file, line: 1 } }
      : [];
  });
}

/** The statements in the strings of a project's code, in the order of the text, without those in a `down` function. */
export function sqlInCode(tree: Tree, files: string[], project: string): MigrationStep[] {
  const texts = files.filter((file) => !UNDOING_FILE.test(file)).map((file) => ({
    file,
    text: tree.text(file, { quietly: true }) ?? "",
  }));
  const holdsSql = (text: string) =>
    text.includes("TABLE") ? /(CREATE|ALTER) TABLE/.test(text) : /create table \w/.test(text);
  return texts.filter(({ text }) => holdsSql(text)).flatMap(({ file, text }) => {
    const lineAt = lineFinder(text);
    let isUndoing = false;
    return [...text.matchAll(file.endsWith(".php") ? PHP_STRING_OR_COMMENT : STRING_OR_COMMENT)].flatMap(
      (match): MigrationStep | [] => {
        const direction = match[7] ?? match[8];
        if (direction) isUndoing = direction.toLowerCase() === "down";
        const sql = match.slice(1, 7).find(Boolean)?.replace(/\\(["'`])/g, "$1").replaceAll("\\n", " ") ?? "";
        // A string that code completes is not a whole statement.
        const isWhole = /^\s*(--|create|alter|drop|begin|pragma|update|delete|insert|do)\b/i.test(sql) &&
          !/table (if not exists )?["`]?[%${]|[(,] ?$/i.test(sql.slice(0, 100_000));
        return !isUndoing && isWhole && CHANGES_TABLES.test(sql)
          ? { change: { action: "sql", text: sql }, project, at: { file, line: lineAt(match.index) } }
          : [];
      },
    );
  });
}
