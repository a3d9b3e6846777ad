import { snakeCase } from "../../formats/inflection.ts";
import { addEntity, type Mapped, whenTrue } from "../../model/entities.ts";
import type { Model } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";
import { mappedFields, tableName, tablesOf } from "./struct_tables.ts";

const XORM_WORD =
  /^(pk|autoincr|not|null|notnull|unique|index|default|created|updated|deleted|version|extends|comment|cache|nocache|<-|->)/i;

function xormFields(type: Declaration, depth = 0): Mapped {
  return mappedFields(type, depth).flatMap((field): Mapped => {
    const tag = field.annotation("xorm")?.at(0).word ?? "";
    if (tag === "-") return [];
    if (/\bextends\b/.test(tag) || field.has("embedded")) {
      return field.type.declaration ? xormFields(field.type.declaration, depth + 1) : [];
    }
    const bare = tag.replace(/default \S+/i, "");
    const primaryKey = whenTrue(/\bpk\b/i.test(tag) || (/^I[dD]$/.test(field.name) && tag === ""));
    return [{
      name: /'(\w+)'/.exec(bare)?.[1] ?? snakeCase(field.name),
      type: bare.split(" ").find((word) => /^\w/.test(word) && !XORM_WORD.test(word))?.toLowerCase() ??
        field.type.written,
      primaryKey,
      unique: whenTrue(/\bunique(?!\()/i.test(tag)),
      nullable: !primaryKey && !/not ?null/i.test(tag),
    }];
  });
}

export const xorm: Model = {
  name: "XORM",
  docs: "https://xorm.io/docs/chapter-02/4.columns/",
  finds: ["models"],
  packages: /\/xorm$/,
  scan(program, cx) {
    for (const type of tablesOf(program, /\bxorm:"/, (it) => it.mentions(/xorm:"[^"]*\bpk\b/i), cx)) {
      addEntity(type, tableName(type) ?? snakeCase(type.name), xormFields(type), cx);
    }
  },
};
