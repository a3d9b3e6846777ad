import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { addEntity, type Mapped, whenTrue } from "../shared/entities.ts";
import { followEntities } from "../shared/migrations.ts";
import { mappedFields, tableName, tablesOf } from "./struct_tables.ts";
import { type Mapper, mapperChoice, mapperOf, mapperRules } from "./xorm_mappers.ts";
import { xormEffects } from "./struct_effects.ts";

const KEYWORD =
  /^(pk|autoincr|not|null|notnull|unique|index|default|created|updated|deleted|version|(no)?cache|utc|local|unsigned|collate)$/i;
const SQL_TYPES = [
  "bit|(tiny|small|medium|big)?(int|serial)|int8|integer|decimal|numeric|number|(small)?money|real|float|double",
  "n?(var)?char2?|(tiny|medium|long|n)?(text|blob)|clob|(var)?binary|bytea|enum|set|uuid|uniqueidentifier|sysname",
  "date|(small)?datetime|time(stampz?)?|year|bool(ean)?|jsonb?|xml|array",
];
const SQL_TYPE = new RegExp(`^(${SQL_TYPES.join("|")})(\\(|$)`, "i");

/** The words of a tag, without the values that follow a keyword. Spaces in quotes or parentheses part nothing. */
function wordsOf(tag: string): string[] {
  const words = tag.match(/(?:'[^']{0,400}'|\([^')]{0,80}\)|\S){1,400}/g) ?? [];
  return words.filter((_, index) => !/^(default|collate)$/i.test(words[index - 1] ?? ""));
}

/** A column's name needs quotes only where it is also a keyword or a type. */
function nameIn(words: string[]): string | undefined {
  const isName = (word: string) => /^'?\w{1,80}'?$/.test(word) && !KEYWORD.test(word) && !SQL_TYPE.test(word);
  return words.findLast(isName)?.replaceAll("'", "");
}

const tagOf = (field: Declaration) => field.annotation("xorm")?.at(0).word ?? "";
const isTaggedAsKey = (field: Declaration) => /\bpk\b/i.test(tagOf(field));

function xormFields(type: Declaration, mapper: Mapper, depth = 0): Mapped {
  return mappedFields(type, depth).flatMap((field): Mapped => {
    const tag = tagOf(field);
    if (tag === "-") return [];
    if (/\bextends\b/.test(tag) || field.has("embedded")) {
      return field.type.declaration ? xormFields(field.type.declaration, mapper, depth + 1) : [];
    }
    const words = wordsOf(tag);
    const primaryKey = whenTrue(isTaggedAsKey(field) || (/^I[dD]$/.test(field.name) && tag === ""));
    return [{
      name: nameIn(words) ?? mapper(field.name),
      type: words.find((word) => SQL_TYPE.test(word))?.toLowerCase() ??
        field.type.label,
      primaryKey,
      unique: whenTrue(/\bunique(?!\()/i.test(tag)),
      nullable: !primaryKey && !/not ?null/i.test(tag),
    }];
  });
}

export const xorm: Adapter = {
  name: "XORM",
  docs: "https://xorm.io/docs/chapter-02/4.columns/",
  finds: ["models"],
  effects: xormEffects,
  packages: /\/xorm$/,
  triggers: /\.Set(?:Table|Column)?Mapper\(|\bxorm\.NewEngine|\.Sync2?\((?!\))/,
  apis: [mapperChoice],
  rules: [...mapperRules, rule(/xorm/, "Sync Sync2", (call, cx) => followEntities(true, call, cx))],
  scan(program, cx) {
    const types = tablesOf(program, "xorm:", (it) => it.ownFields.some(isTaggedAsKey), cx);
    const holders = new Set(types.map(({ site }) => cx.projectOf(site.file)));
    // A module without structs sets up the engine for those of others.
    const hosts = program.projects.filter((it) => !holders.has(it));
    for (const type of types) {
      const projects = [cx.projectOf(type.site.file), ...hosts];
      const table = tableName(type) ?? mapperOf("table", projects, cx)(type.name);
      addEntity(type, table, xormFields(type, mapperOf("column", projects, cx)), cx);
    }
  },
};
