import { snakeCase } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, whenTrue } from "../../model/entities.ts";
import type { Context, Model } from "../../model/model.ts";
import type { Args, Operand } from "../../model/views.ts";

function toColumn(key: string, builder: Operand, style: (name: string) => string): Column {
  const [first, ...modifiers] = builder.chain.filter(({ name }) => name !== "pgEnum" && name !== "customType");
  const has = (name: string) => modifiers.find((it) => it.name === name);
  const target = has("references")?.at(0).invoke();
  return {
    name: first?.at(0).word ?? style(key),
    type: first?.name,
    primaryKey: whenTrue(has("primaryKey")),
    unique: whenTrue(has("unique")),
    nullable: !has("notNull") && !has("primaryKey"),
    references: target && tableCall(target)?.at(0).word,
  };
}

function tableCall({ chain }: Operand): Args | undefined {
  return chain.findLast(({ name, positional }) => /[tT]able(Creator)?$/.test(name) && positional.length > 1);
}

function addTable(name: string, value: Operand, style: (name: string) => string, cx: Context): void {
  const call = tableCall(value);
  if (!call || !value.origin?.startsWith("drizzle-orm")) return;
  const shape = call.at(1).kind === "function" ? call.at(1).invoke([cx.library("drizzle-orm")]) : call.at(1);
  const written = call.at(0).word ?? name;
  // A table creator passes each name through the function that it was given.
  const creator = value.chain.find((it) =>
    it !== call && it.name.endsWith("TableCreator") && it.positional.length === 1
  );
  const table = creator?.at(0).invoke([cx.value(written)]).word ?? written;
  addEntity(
    { name, site: call.site, doc: undefined },
    table,
    shape.entries.map(([key, builder]) => toColumn(key, builder, style)),
    cx,
  );
}

export const drizzle: Model = {
  name: "Drizzle ORM",
  docs: "https://orm.drizzle.team/docs/sql-schema-declaration",
  finds: ["models"],
  packages: /^drizzle-orm$/,
  imports: /from ["']drizzle-orm/,
  scan(program, cx) {
    const style = program.filesMentioning(/\bcasing: ["']snake_case/).length > 0 ? snakeCase : (name: string) => name;
    const seen = new Set<string>();
    for (const file of program.filesMentioning(/= [\w.]*[tT]able\(\s*["'`]/)) {
      for (const [name, value] of cx.exportsOf(file).entries) {
        const place = JSON.stringify(tableCall(value)?.site);
        if (!seen.has(place) && seen.add(place)) addTable(name, value, style, cx);
      }
    }
  },
};
