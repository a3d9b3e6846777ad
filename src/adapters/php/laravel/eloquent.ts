import type { Adapter, Context, Program } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Relation } from "../../../inventory/types.ts";
import { columnBuilder } from "../../shared/migrations.ts";
import { shortName } from "../class_names.ts";
import { blueprint, migrationRules, runMigrations } from "./migrations.ts";
import { tableOf } from "./tables.ts";
import { eloquentEffects } from "./eloquent_effects.ts";

const RELATIONS: Record<string, Relation["kind"]> = {
  belongsTo: "many-to-one",
  hasOne: "one-to-one",
  morphOne: "one-to-one",
  hasMany: "one-to-many",
  morphMany: "one-to-many",
  hasManyThrough: "one-to-many",
  belongsToMany: "many-to-many",
  morphToMany: "many-to-many",
  morphedByMany: "many-to-many",
  hasOneThrough: "one-to-one",
};
const BASES = ["Model", "User", "Pivot", "MorphPivot"];

function relationsOf(type: Declaration): Relation[] {
  return type.methods.filter((it) => it.uses(Object.keys(RELATIONS).join(" ")))
    .flatMap((method) => {
      const made = method.reads("this").find(({ path, args }) =>
        args && path.length === 1 && Object.hasOwn(RELATIONS, path[0]!)
      );
      return made
        ? { name: method.name, kind: RELATIONS[made.path[0]!]!, target: shortName(made.args!.at(0).name) }
        : [];
    });
}

function scan(program: Program, cx: Context): void {
  runMigrations(program, cx);
  const types = program.classesExtending(...BASES, "Authenticatable");
  const extended = new Set(types.flatMap(({ lineage }) => lineage.slice(1)));
  for (const type of types) {
    const base = type.lineage.flatMap(({ bases }) => bases).find((it) =>
      it.origin?.startsWith("Illuminate.") && BASES.some((name) => it.is(name))
    );
    // An application's own base class is seldom declared abstract.
    const isOnlyBase = !type.member("table") &&
      (type.name === "Model" || (/Model$/.test(type.name) && extended.has(type)));
    if (!base || type.has("abstract", "trait") || isOnlyBase) continue;
    cx.entity({
      name: type.name,
      table: tableOf(type, base.is("Pivot", "MorphPivot")),
      site: type.site,
      description: type.doc,
      columns: [],
      relations: relationsOf(type),
      columnsInMigrations: true,
    });
  }
}

export const eloquent: Adapter = {
  name: "Eloquent",
  docs: "https://laravel.com/docs/migrations",
  finds: ["models"],
  effects: eloquentEffects,
  packages: /^(laravel\/framework|illuminate\/database)$/,
  imports: /\bIlluminate\\Database\\/,
  apis: [blueprint, columnBuilder],
  rules: migrationRules,
  scan,
};
