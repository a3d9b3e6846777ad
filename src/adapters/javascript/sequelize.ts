import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { camelCase } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { itemType, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { followEntities } from "../shared/migrations.ts";
import {
  addModels,
  type Association,
  ASSOCIATIONS,
  type Attribute,
  type Definition,
  type Option,
} from "./sequelize_tables.ts";
import { sequelizeEffects } from "./sequelize_effects.ts";

const ASSOCIATE = Object.keys(ASSOCIATIONS).join(" ");
const STAMPS = ["CreatedAt", "UpdatedAt", "DeletedAt"];

/** Associations add columns to models that may not be defined yet, so all is joined at the end. */
const association: Api<Association> = {
  create: () => ({ source: "", kind: "hasOne", target: "", key: {} }),
  methods: {},
};

const defined: Api<Definition> = {
  create: (cx) => ({ name: "", site: { file: cx.file, line: 1 }, option: () => undefined, attributes: [] }),
  methods: each(ASSOCIATE, (self, call, cx) => associate(self.name, call, cx)),
};

const connection: Api<object> = {
  madeBy: ["sequelize", "sequelize.Sequelize"],
  types: ["sequelize.Sequelize"],
  create: () => ({}),
  adopts: (call) => call.name === "define" && call.at(0).kind === "text" && call.at(1).kind === "object",
  methods: {
    define: (_self, call, cx) => define(call.at(0).word ?? "", call.at(1), call.at(2), call.site, cx),
    sync: (_self, call, cx) => synchronize(call, cx),
    "*": (_self, _call, cx) => cx.value(),
  },
};

/** `sync` makes the tables that are missing. With these options it also changes those that exist. */
function synchronize(call: Call, cx: Context): void {
  const changesTables = ["alter", "force"].some((key) => call.at(key).exists && call.at(key).flag !== false);
  followEntities(changesTables, call, cx);
}

function nameOf(model: Operand): string {
  return model.states(defined)[0]?.name ?? model.declaration?.name ?? model.name;
}

function optionsIn(options: Operand): Option {
  return (key) => options.get(key).flag ?? options.get(key).word;
}

/** A foreign key is given by its name, or as an attribute. */
function keyIn(key: Operand): Association["key"] {
  const nullable = key.get("allowNull").flag ?? true;
  return { name: key.word ?? key.get("name").word, field: key.get("field").word, nullable };
}

function junctionOf(call: Call): Association["through"] {
  const given = call.at(1).get("through");
  const model = given.get("model").exists ? given.get("model") : given;
  const otherKey = keyIn(call.at(1).get("otherKey"));
  if (model.word) return { name: model.word, otherKey, madeAt: call.site };
  return model.exists ? { name: nameOf(model), otherKey } : undefined;
}

/** Models are often taken from a registry that cannot be followed, under their own names. */
function receiverName(call: Call): string {
  return nameOf(call.receiver) || (call.path.at(-2) ?? "");
}

function associate(source: string, call: Call, cx: Context): void {
  cx.handle(association, {
    source,
    kind: call.name as Association["kind"],
    target: nameOf(call.positional[0] ?? cx.value()),
    alias: call.at(1).get("as").word,
    key: keyIn(call.at(1).get("foreignKey")),
    through: junctionOf(call),
  });
}

export function toAttribute(name: string, given: Operand, declaredType?: string): Attribute[] {
  const type = given.get("type").exists ? given.get("type") : given;
  if (type.name === "VIRTUAL") return [];
  const primaryKey = whenTrue(given.get("primaryKey").flag);
  const references = given.get("references").get("model");
  return [{
    name,
    field: given.get("field").word,
    type: type.name || declaredType,
    primaryKey,
    unique: whenTrue(given.get("unique").flag),
    nullable: !primaryKey && given.get("allowNull").flag !== false,
    references: references.exists ? references.word ?? nameOf(references) : undefined,
  }];
}

function define(name: string, given: Operand, options: Operand, site: Evidence, cx: Context): Operand {
  const attributes = given.entries.flatMap(([key, it]) => toAttribute(key, it));
  return cx.handle(defined, { name, site, option: optionsIn(options), attributes });
}

// https://github.com/sequelize/sequelize-typescript
function decoratedModel(type: Declaration): Definition {
  const tables = type.lineage.flatMap((it) => it.annotated("Table")).map((it) => optionsIn(it.at(0)));
  const stamps = new Map<string, string | boolean>();
  for (const field of type.fields) {
    for (const { name } of field.annotated(...STAMPS)) stamps.set(camelCase(name), field.name).set("timestamps", true);
  }
  if (stamps.has("deletedAt")) stamps.set("paranoid", true);
  const option: Option = (key) =>
    (key === "modelName" ? tables.slice(0, 1) : tables).map((it) => it(key)).find((it) => it !== undefined) ??
      stamps.get(key);
  const members = [...type.fields, ...type.methods.filter((it) => it.annotation("Column"))];
  return { name: type.name, site: type.site, option, attributes: members.flatMap(decoratedAttribute) };
}

function decoratedAttribute(field: Declaration): Attribute[] {
  const column = field.annotation("Column") ?? field.annotation("ForeignKey");
  if (!column) return [];
  const has = (name: string) => field.annotation(name) && field.annotation(name)!.at(0).flag !== false;
  return toAttribute(field.name, column.at(column.name === "Column" ? 0 : 1), typeName(field.type)).map((it) => ({
    ...it,
    primaryKey: it.primaryKey ?? whenTrue(has("PrimaryKey")),
    unique: it.unique ?? whenTrue(has("Unique")),
    nullable: it.nullable && !has("PrimaryKey") && has("AllowNull") !== false,
    references: field.annotation("ForeignKey")?.at(0).invoke().name ?? it.references,
  }));
}

/** A key that the decorator does not name is one that `@ForeignKey` declares. */
function decoratedAssociations(type: Declaration): Association[] {
  return type.fields.flatMap((field) =>
    field.annotated("BelongsTo", "HasOne", "HasMany", "BelongsToMany").map((it): Association => ({
      source: type.name,
      kind: camelCase(it.name) as Association["kind"],
      target: it.at(0).invoke().name || itemType(field.type).name,
      alias: field.name,
      key: keyIn(it.at("foreignKey", 1)),
      isKeyDeclared: it.at("foreignKey", 1).word === undefined,
    }))
  );
}

/** The `define` option of the connection. Models are seldom handed theirs in a way that can be followed. */
function sharedOptions(program: Program, cx: Context): Option {
  const configured = program.projects.flatMap((project) => cx.files(project, "**/config/{config,database}.json"))
    .flatMap((file) => cx.data(file).entries.map(([, environment]) => environment.get("define")));
  const inCode = program.valuesOf("define");
  const isSet = (key: string, value: boolean) =>
    configured.some((it) => it.get(key).text === String(value)) || inCode.some((it) => it.get(key).flag === value);
  const keys = ["underscored", "freezeTableName", "timestamps", "paranoid"];
  const values = new Map(keys.map((key) => [key, [true, false].find((value) => isSet(key, value))]));
  return (key) => values.get(key);
}

export const sequelize: Adapter = {
  name: "Sequelize",
  docs: "https://sequelize.org/docs/v6/core-concepts/model-basics/",
  finds: ["models"],
  effects: sequelizeEffects,
  packages: /^(sequelize|sequelize-typescript)$/,
  imports: /["']sequelize["']/,
  triggers:
    /\.(?:define(?:<[^()]{0,200}>)?\(\s*["'`A-Z]|init\(\s*[{a-z]|belongsTo\(|belongsToMany\(|hasMany\(|hasOne\(|sync\([{)])/,
  apis: [connection, defined, association],
  rules: [
    rule(/^sequelize.*Model(\(\))?\.init$/, "init", (call, cx) => {
      const type = call.receiver.declaration ?? call.caller?.owner;
      if (type) define(type.name, call.at(0), call.at(1), type.site, cx);
    }),
    rule(/^sequelize|^\?/, "sync", (call, cx) => call.at(0).kind === "text" ? undefined : synchronize(call, cx)),
    rule(/^sequelize|^\?/, ASSOCIATE, (call, cx) => associate(receiverName(call), call, cx)),
  ],
  scan(program, cx) {
    const decorated = program.classesAnnotated("Table");
    const definitions = [...cx.statesOf(defined).filter(({ name }) => name), ...decorated.map(decoratedModel)];
    if (definitions.length === 0) return;
    const associations = [...cx.statesOf(association), ...decorated.flatMap(decoratedAssociations)];
    addModels(definitions, associations, sharedOptions(program, cx), cx);
  },
};
