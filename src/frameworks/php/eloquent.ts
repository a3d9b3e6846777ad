import { plural, singular, snakeCase } from "../../formats/inflection.ts";
import type { Relation } from "../../inventory/types.ts";
import {
  addColumn,
  buildTable,
  changeColumns,
  columnBuilder,
  dropColumns,
  dropTable,
  renameColumn,
  renameTable,
  runSql,
} from "../../model/migrations.ts";
import { type Api, type Context, each, type Model, type Program, rule } from "../../model/model.ts";
import type { Call, Declaration } from "../../model/views.ts";

const RELATIONS: Record<string, Relation["kind"]> = {
  belongsTo: "many-to-one",
  hasOne: "one-to-one",
  morphOne: "one-to-one",
  hasMany: "one-to-many",
  morphMany: "one-to-many",
  hasManyThrough: "one-to-many",
  belongsToMany: "many-to-many",
  morphToMany: "many-to-many",
};
const BASES = ["Model", "User", "Pivot", "MorphPivot"];
const NOT_A_COLUMN =
  /^(index|unique|fullText|spatialIndex|drop\w+|rename\w+|comment|engine|charset|collation|temporary|getTable|rawIndex)$/;
const SCHEMA = /(^|\.)Schema\.(connection\(\)\.)?\w+$/;

/** Methods that stand for a fixed set of columns, which may be null. */
function adds(namesOf: (given: string | undefined) => string[], type: string) {
  return (self: string, call: Call, cx: Context) =>
    namesOf(call.at(0).word).forEach((name) =>
      addColumn(self, { name, type, nullable: !/^(uuidM|ulidM|numericM|m)orphs$/.test(call.name) }, call, cx)
    );
}

function drops(namesOf: (given: string | undefined) => string[]) {
  return (self: string, call: Call, cx: Context) => dropColumns(self, namesOf(call.at(0).word), call, cx);
}

const blueprint: Api<string> = {
  create: () => "",
  methods: {
    ...each(
      "id increments bigIncrements smallIncrements mediumIncrements tinyIncrements",
      (self: string, call: Call, cx: Context) =>
        addColumn(
          self,
          { name: call.at(0).word ?? "id", type: "integer", primaryKey: true, nullable: false },
          call,
          cx,
        ),
    ),
    ...each(
      "timestamps timestampsTz nullableTimestamps datetimes",
      adds(() => ["created_at", "updated_at"], "timestamp"),
    ),
    ...each("softDeletes softDeletesTz softDeletesDatetime", adds((name) => [name ?? "deleted_at"], "timestamp")),
    ...each(
      "morphs nullableMorphs numericMorphs nullableNumericMorphs uuidMorphs nullableUuidMorphs ulidMorphs nullableUlidMorphs",
      adds((name) => [`${name}_type`, `${name}_id`], "morph"),
    ),
    rememberToken: adds(() => ["remember_token"], "string"),
    foreignIdFor: (self, call, cx) =>
      addColumn(
        self,
        {
          name: call.at(1).word ?? `${snakeCase(call.at(0).name)}_id`,
          type: "foreignId",
          nullable: false,
          references: call.at(0).name,
        },
        call,
        cx,
      ),
    ...each(
      "dropColumn dropConstrainedForeignId",
      (self: string, call: Call, cx: Context) =>
        dropColumns(self, call.positional.flatMap(({ words }) => words), call, cx),
    ),
    ...each("dropTimestamps dropTimestampsTz", drops(() => ["created_at", "updated_at"])),
    ...each("dropSoftDeletes dropSoftDeletesTz", drops((name) => [name ?? "deleted_at"])),
    dropMorphs: drops((name) => [`${name}_type`, `${name}_id`]),
    dropRememberToken: drops(() => ["remember_token"]),
    addColumn: (self, call, cx) => addColumn(self, { name: call.at(1).word ?? "?", type: call.at(0).word }, call, cx),
    renameColumn: (self, call, cx) => renameColumn(self, call, cx),
    primary: (self, call, cx) => changeColumns(self, call.at(0), { primaryKey: true }, call, cx),
    foreign: (self, call, cx) => changeColumns(self, call.at(0), {}, call, cx),
    after: (self, call, cx) => void call.at(1).invoke([cx.handle(blueprint, self)]),
    "*"(self, call, cx) {
      const name = call.at(0).word ?? (/^u[ul]id$/.test(call.name) ? call.name : undefined);
      return name && !NOT_A_COLUMN.test(call.name)
        ? addColumn(self, { name, type: call.name, nullable: false }, call, cx)
        : cx.value();
    },
  },
};

function relationsOf(type: Declaration): Relation[] {
  return type.methods.filter((it) => it.mentions(/\$this->(belongsTo|has|morph)(One|Many|ToMany|ManyThrough)?\(/))
    .flatMap((method) => {
      const made = method.reads("this").find(({ path, args }) =>
        args && path.length === 1 && Object.hasOwn(RELATIONS, path[0]!)
      );
      return made
        ? { name: method.name, kind: RELATIONS[made.path[0]!]!, target: made.args!.at(0).name.split("\\").at(-1)! }
        : [];
    });
}

function scan(program: Program, cx: Context): void {
  for (const file of program.filesMentioning(/\bextends [\w\\]{0,60}Migration\b/)) {
    const returned = cx.include(file);
    const migration = returned.kind === "object" ? returned : program.classesIn([file])[0]?.instance;
    void migration?.send("up").kind;
  }
  for (const type of program.classesExtending(...BASES, "Authenticatable")) {
    const base = type.lineage.flatMap(({ bases }) => bases).find((it) =>
      it.origin?.startsWith("Illuminate.") && BASES.some((name) => it.is(name))
    );
    if (!base || type.has("abstract", "trait") || (type.name === "Model" && !type.member("table"))) continue;
    const conventional = base.is("Pivot", "MorphPivot") ? singular(snakeCase(type.name)) : plural(snakeCase(type.name));
    cx.entity({
      name: type.name,
      table: type.member("table")?.value.word ?? conventional,
      site: type.site,
      description: type.doc,
      columns: [],
      relations: relationsOf(type),
      columnsInMigrations: true,
    });
  }
}

export const eloquent: Model = {
  name: "Eloquent",
  docs: "https://laravel.com/docs/migrations",
  finds: ["models"],
  packages: /^(laravel\/framework|illuminate\/database)$/,
  imports: /\bIlluminate\\Database\\/,
  apis: [blueprint, columnBuilder],
  rules: [
    rule(SCHEMA, "create table", (call, cx) => buildTable(blueprint, call.name === "create", call, cx)),
    rule(SCHEMA, "drop dropIfExists", dropTable),
    rule(SCHEMA, "rename", renameTable),
    rule(SCHEMA, "dropColumns", (call, cx) => dropColumns(call.at(0).word ?? "?", call.at(1).words, call, cx)),
    rule(/(^|\.)DB\.\w+$/, "statement unprepared", runSql),
  ],
  scan,
};
