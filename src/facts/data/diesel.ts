// https://docs.diesel.rs/2.2.x/diesel/macro.table.html. The macro has a syntax of its own, so it is read as text.
import { codeMatching } from "../../folder/tree/code_text.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { Column, DataModel } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

const TABLE = /(?:#\[sql_name = "([^"\n]+)"\]\s{0,40})?(?:(\w+)\.)?(\w+) {0,4}(?:\(([\w, ]*)\))? {0,4}\{([^{}]*)\}/y;
const COLUMN = /(?:#\[sql_name = "([^"\n]+)"\]\s{0,40})?\b(\w+) -> ([\w:<>]+)/g;

/** The tables that `table!` declares. System catalogs and tables inside functions are not the application's. */
export function dieselModels(tree: Tree, map: ProjectMap): DataModel[] {
  return tree.files.filter(({ language, role }) => language === "Rust" && (role === "source" || role === "generated"))
    .flatMap(({ path: file }) => {
      const source = codeMatching(tree, file, /table!/);
      if (!source) return [];
      const text = source.split("#[cfg(test)]", 1)[0]!.replace(/\buse [\w:{}, *]{1,300};/g, "");
      const lineAt = lineFinder(text);
      const joins = new Map(
        [...text.matchAll(/\bjoinable! ?\((\w+) -> (\w+) ?\((\w+)\)/g)].map((
          [, from, to, key],
        ) => [`${from}.${key}`, to]),
      );
      return [...text.matchAll(/^(?:diesel::)?table! ?\{\s*/gm)].flatMap(({ 0: head, index }): DataModel | [] => {
        TABLE.lastIndex = index + head.length;
        const [, sqlName, schema, name, keys = "id", body] = TABLE.exec(text) ?? [];
        if (!name || /^(pg_|information_schema|sqlite_)/.test(schema ?? name)) return [];
        const columns = [...body!.matchAll(COLUMN)].map(([, stored, field, type]): Column => ({
          name: stored ?? field!,
          type: type!.replace(/^Nullable<(.*)>$/, "$1"),
          primaryKey: keys.split(/, ?/).includes(field!) || undefined,
          nullable: type!.startsWith("Nullable<"),
          references: joins.get(`${name}.${field}`),
        }));
        const table = [schema, sqlName ?? name].filter(Boolean).join(".");
        return {
          name,
          table,
          project: map.projectOf(file),
          columns,
          relations: [],
          evidence: [{ file, line: lineAt(index + head.length) }],
        };
      });
    });
}
