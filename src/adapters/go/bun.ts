import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { plural } from "../../formats/inflection.ts";
import type { Relation } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../shared/entities.ts";
import { mappedFields } from "./struct_tables.ts";
import { bunEffects } from "./bun_effects.ts";

const RELATIONS: Record<string, Relation["kind"]> = {
  "belongs-to": "many-to-one",
  "has-one": "one-to-one",
  "has-many": "one-to-many",
};

/** Bun starts a word at each inner capital beside a small letter, so `TagIDs` is `tag_i_ds`. */
function underscored(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z](?=.)|(?<=.)[A-Z](?=[a-z])/g, "_$&").toLowerCase();
}

/** A tag of the form `name,flag,key:value`. */
function tagOf(field: Declaration | undefined) {
  const items = field?.annotation("bun")?.at(0).word?.split(/,(?![^(]{0,80}\))/) ?? [];
  return {
    name: items[0]?.includes(":") ? undefined : items[0] || undefined,
    has: (flag: string) => items.includes(flag, 1),
    option: (key: string) => items.find((it) => it.startsWith(`${key}:`))?.slice(key.length + 1),
  };
}

function fieldsOf(type: Declaration, prefix = "", depth = 0): Mapped {
  return mappedFields(type, depth).flatMap((field): Mapped => {
    const { name, has, option } = tagOf(field);
    if (name === "-" || has("scanonly")) return [];
    if (field.has("embedded") || option("embed")) {
      const inner = field.type.declaration;
      return inner ? fieldsOf(inner, prefix + (option("embed") ?? ""), depth + 1) : [];
    }
    const kind = option("m2m") ? "many-to-many" : RELATIONS[option("rel") ?? ""];
    if (kind) return [{ name: field.name, kind, target: itemType(field.type).name }];
    return [{
      name: prefix + (option("column") ?? name ?? underscored(field.name)),
      type: option("type") ?? field.type.label,
      primaryKey: whenTrue(has("pk")),
      unique: whenTrue(has("unique")),
      nullable: !has("pk") && !has("notnull"),
    }];
  });
}

export const bun: Adapter = {
  name: "Bun ORM",
  docs: "https://bun.uptrace.dev/guide/models.html",
  finds: ["models"],
  effects: bunEffects,
  packages: /^github\.com\/uptrace\/bun$/,
  scan(program, cx) {
    // A migration's structs are copies, frozen at its time.
    const candidates = program.within((file) => !/migrat/.test(file)).classesUsing("bun::BaseModel bun:");
    const embedded = new Set(candidates.flatMap((type) => type.lineage.slice(1)));
    for (const type of candidates) {
      const base = type.ownFields.find((field) => field.type.is("bun.BaseModel"));
      const { name, option } = tagOf(base);
      const hasOwnKey = !embedded.has(type) && type.ownFields.some((field) => tagOf(field).has("pk"));
      if (base || hasOwnKey) {
        addEntity(type, option("table") ?? name ?? plural(underscored(type.name)), fieldsOf(type), cx);
      }
    }
  },
};
