// Ruby declares no types, so a record is known by its name, and its attributes by the columns in `db/schema.rb`.
import type { Context } from "../../../code/adapter/adapter.ts";
import { pascalCase, plural, singular, snakeCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { ANY_VALUE, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { listOf, nullable } from "../../shared/wire/compose.ts";

export const UNTYPED = unknownSchema("its type is not declared");

/** The types of columns, and those that Grape and Alba name. Rails writes a decimal as a string. */
const TYPES: [names: string, schema: Schema][] = [
  ["string text citext inet enum symbol binary", TEXT],
  ["integer bigint int", { type: "integer" }],
  ["float numeric number", { type: "number" }],
  ["decimal bigdecimal", { ...TEXT, format: "decimal" }],
  ["boolean trueclass falseclass", { type: "boolean" }],
  ["datetime timestamp timestamptz time", { ...TEXT, format: "date-time" }],
  ["date", { ...TEXT, format: "date" }],
  ["uuid", { ...TEXT, format: "uuid" }],
  ["file uploadedfile", { ...TEXT, format: "binary" }],
  ["hash hstore object", { type: "object" }],
  ["array set", listOf(UNTYPED)],
  ["json jsonb", ANY_VALUE],
];
const BY_TYPE = new Map(TYPES.flatMap(([names, schema]) => names.split(" ").map((name) => [name, schema])));
const COLUMN_CALLS =
  "string text citext inet enum binary integer bigint float decimal boolean datetime timestamp timestamptz time date uuid hstore json jsonb";
const GIVES_ONE = /^(find\w{0,30}!?|first!?|last|take|sole|new|create!?|build|reload)$/;
const GIVES_MANY =
  /^(all|where|not|order|reorder|includes|joins|preload|eager_load|limit|offset|page|per|paginate|distinct|to_a)$/;

export function schemaOfRubyType(name: string): Schema | undefined {
  return BY_TYPE.get(name.toLowerCase());
}

type Columns = Map<string, Schema>;

const tablesOf = remembered(readTables);

function readTables(project: string, cx: Context): Map<string, Columns> {
  const calls = cx.programIn(project).within((file) => file.endsWith("db/schema.rb")).callsOf(
    `create_table virtual ${COLUMN_CALLS}`,
  );
  const tables = new Map<string, Columns>();
  let columns: Columns = new Map();
  for (const call of calls.toSorted((a, b) => a.site.line - b.site.line)) {
    const name = call.at(0).word ?? "";
    if (call.name === "create_table") {
      const key = call.at("id");
      columns = new Map(
        key.flag === false ? [] : [["id", schemaOfRubyType(key.word ?? "") ?? BY_TYPE.get("integer")!]],
      );
      tables.set(name, columns);
    } else {
      const one = BY_TYPE.get(call.at("type").word ?? call.name) ?? UNTYPED;
      const own = call.at("array").flag ? listOf(one) : one;
      columns.set(name, call.at("null").flag === false ? own : nullable(own));
    }
  }
  return tables;
}

/** The records of one project. */
export class Records {
  constructor(private readonly cx: Context, private readonly file: string) {}

  get #tables(): Map<string, Columns> {
    return tablesOf(this.cx.projectOf(this.file), this.cx);
  }

  /** The columns of the table that a model or a variable is named after. */
  columnsOf(model: string): Columns | undefined {
    return this.#tables.get(plural(snakeCase(singular(model))));
  }

  /** An attribute by its column, else by what Ruby's conventions say of its name. */
  attribute(model: string | undefined, name: string): Schema {
    const column = model ? this.columnsOf(model)?.get(name) : undefined;
    if (column) return this.#isEnum(model!, name) ? TEXT : column;
    const conventional = schemaByName(name);
    return conventional === UNTYPED ? this.#ofAnyTable(name) ?? UNTYPED : conventional;
  }

  /** The type of a name, where all tables with such a column agree on it. An integer may be an enum. */
  #ofAnyTable(name: string): Schema | undefined {
    const columns = [...this.#tables.values()].flatMap((it) => it.get(name) ?? []);
    const [type, other] = new Set(columns.flatMap((it) => it.type ?? "any").filter((it) => it !== "null"));
    const isTold = type && !other && type !== "any" && (type !== "integer" || /(^|_)id$/.test(name));
    return isTold ? columns[0] : undefined;
  }

  /** An enum is stored as a number, and is sent as its name. */
  #isEnum(model: string, name: string): boolean {
    const type = this.cx.import(pascalCase(singular(model)), this.file).declaration;
    return type?.annotated("enum").some((it) => (it.at(0).word ?? it.named[0]?.[0]) === name) ?? false;
  }
}

/** What the methods of Ruby and Rails give, and the names that by convention hold one type. */
const BY_NAME: [names: RegExp, schema: Schema][] = [
  [/\?$|^(is|has)_/, { type: "boolean" }],
  [/^(count|size|length|to_i|ceil|floor|year|page|per_page|total_pages)$|_(count|cents)$/, { type: "integer" }],
  [/^to_f$/, { type: "number" }],
  [/^(to_s|iso8601|strftime|to_sentence|t|format|join|strip|downcase|upcase|humanize|titleize|truncate)$/, TEXT],
  [/(^|_)(message|url|path|name|title|description|email|password|token|slug|username|locale)$/, TEXT],
  [
    /(^|_)(password_confirmation|uri|secret|nonce|phone|city|currency|uuid|html)$|_type$|(otp|invite|country|postal|zip)_code$/,
    TEXT,
  ],
  [/_at$/, BY_TYPE.get("datetime")!],
  [/^full_messages$/, listOf(TEXT)],
  [/(^|_)ids$|^(to_a|pluck|map|keys|values|uniq|sort|split)$/, listOf(UNTYPED)],
];

export function schemaByName(name: string): Schema {
  return lookUp(BY_NAME, name) ?? UNTYPED;
}

/** What a chain of names holds, such as `@teas` or `Tea.where.first`. */
export function recordsIn(path: string[]): { model: string; isList: boolean } | undefined {
  const named = path.findLast((it) => !GIVES_ONE.test(it) && !GIVES_MANY.test(it));
  const name = named && snakeCase(named.replace(/^@?(current_)?/, ""));
  if (!name) return undefined;
  const last = path.at(-1)!;
  return { model: singular(name), isList: !GIVES_ONE.test(last) && (GIVES_MANY.test(last) || singular(name) !== name) };
}
