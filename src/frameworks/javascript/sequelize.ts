import { plural, singular, snakeCase } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, type Program, rule } from "../../model/model.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";

const ASSOCIATIONS = {
  belongsTo: "many-to-one",
  hasOne: "one-to-one",
  hasMany: "one-to-many",
  belongsToMany: "many-to-many",
} as const;

interface Definition {
  name: string;
  site: Evidence;
  options: Operand;
  mapped: Mapped;
}

/** Associations add columns to models that may not be defined yet, so all is joined at the end. */
const association: Api<
  { source: string; kind: keyof typeof ASSOCIATIONS; target: string; key?: string; alias?: string }
> = {
  create: () => ({ source: "", kind: "hasOne", target: "" }),
  methods: {},
};

function nameOf(model: Operand): string {
  return model.states(defined)[0]?.name ?? model.declaration?.name ?? model.name;
}

function associate(source: string, call: Call, cx: Context): void {
  const key = call.at(1).get("foreignKey");
  const kind = call.name as keyof typeof ASSOCIATIONS;
  cx.handle(association, {
    source,
    kind,
    target: nameOf(call.at(0)),
    key: key.word ?? key.get("name").word,
    alias: call.at(1).get("as").word,
  });
}

const defined: Api<Definition> = {
  create: (cx) => ({ name: "", site: { file: cx.file, line: 1 }, options: cx.value(), mapped: [] }),
  methods: each(Object.keys(ASSOCIATIONS).join(" "), (self, call, cx) => associate(self.name, call, cx)),
};

function toColumn(name: string, attribute: Operand, fallbackType?: string): Mapped {
  const type = attribute.get("type").exists ? attribute.get("type") : attribute;
  const primaryKey = whenTrue(attribute.get("primaryKey").flag);
  const references = attribute.get("references").get("model");
  return type.name === "VIRTUAL" ? [] : [{
    name: attribute.get("field").word ?? name,
    type: type.name || fallbackType,
    primaryKey,
    unique: whenTrue(attribute.get("unique").flag),
    nullable: !primaryKey && attribute.get("allowNull").flag !== false,
    references: references.exists ? references.word ?? nameOf(references) : undefined,
  }];
}

function define(name: string, attributes: Operand, options: Operand, site: Evidence, cx: Context): Operand {
  return cx.handle(defined, {
    name,
    site,
    options,
    mapped: attributes.entries.flatMap(([key, it]) => toColumn(key, it)),
  });
}

const connection: Api<object> = {
  madeBy: ["sequelize", "sequelize.Sequelize"],
  types: ["sequelize.Sequelize"],
  create: () => ({}),
  adopts: (call) => call.at(0).kind === "text" && call.at(1).kind === "object",
  methods: {
    define: (_self, call, cx) => define(call.at(0).word ?? "", call.at(1), call.at(2), call.site, cx),
    "*": (_self, _call, cx) => cx.value(),
  },
};

// https://github.com/sequelize/sequelize-typescript
function fromDecorators(type: Declaration): Definition {
  const mapped = type.fields.flatMap((field): Mapped => {
    const related = field.annotation("BelongsTo", "HasOne", "HasMany", "BelongsToMany");
    if (related) {
      return [{
        name: field.name,
        kind: ASSOCIATIONS[related.name.replace(/^./, (it) => it.toLowerCase()) as "hasOne"],
        target: itemType(field.type).name,
      }];
    }
    const column = field.annotation("Column", "CreatedAt", "UpdatedAt", "DeletedAt", "ForeignKey");
    const own = {
      ...field.annotation("PrimaryKey") && { primaryKey: true, nullable: false },
      references: field.annotation("ForeignKey")?.at(0).invoke().name,
    };
    return column
      ? toColumn(field.name, (field.annotation("Column") ?? column).at(0), typeName(field.type)).map((it) => ({
        ...it,
        ...own,
      }))
      : [];
  });
  return { name: type.name, site: type.site, options: type.annotation("Table")!.at(0), mapped };
}

function scan(program: Program, cx: Context): void {
  const links = cx.statesOf(association);
  for (
    const { name, site, options, mapped } of [
      ...cx.statesOf(defined),
      ...program.classesAnnotated("Table").map(fromDecorators),
    ]
  ) {
    const style = options.get("underscored").flag ? snakeCase : (text: string) => text;
    const stamps = options.get("timestamps").flag === false
      ? []
      : ["createdAt", "updatedAt", ...options.get("paranoid").flag ? ["deletedAt"] : []];
    const keys = links.flatMap(({ source, kind, target, key, alias }) => {
      if (kind === "belongsTo") {
        return source === name ? { name: key ?? `${alias ?? target}Id`, references: target, nullable: true } : [];
      }
      return kind !== "belongsToMany" && target === name
        ? { name: key ?? `${singular(source)}Id`, references: source, nullable: true }
        : [];
    });
    const columns = [
      ...mapped.some((it) => "primaryKey" in it && it.primaryKey)
        ? []
        : [{ name: "id", type: "INTEGER", primaryKey: true, nullable: false }],
      ...mapped.map((it) =>
        "kind" in it ? it : { ...it, references: it.references ?? keys.find((key) => key.name === it.name)?.references }
      ),
      ...stamps.filter((it) => options.get(it).flag !== false).map((it) => ({
        name: options.get(it).word ?? it,
        type: "DATE",
        nullable: it === "deletedAt",
      })),
      ...keys,
    ].map((it) => "kind" in it ? it : { ...it, name: style(it.name) });
    const relations = links.filter(({ source }) => source === name).map(({ kind, target, alias }) => ({
      name: alias ?? target,
      kind: ASSOCIATIONS[kind],
      target,
    }));
    const modelName = options.get("modelName").word ?? name;
    const table = options.get("tableName").word ??
      (options.get("freezeTableName").flag ? modelName : style(plural(modelName)));
    if (name) addEntity({ name, site, doc: undefined }, table, [...columns, ...relations], cx);
  }
}

export const sequelize: Model = {
  name: "Sequelize",
  docs: "https://sequelize.org/docs/v6/core-concepts/model-basics/",
  finds: ["models"],
  packages: /^(sequelize|sequelize-typescript)$/,
  imports: /["']sequelize["']/,
  triggers: /\.(?:define(?:<[^()]{0,200}>)?\(\s*["'`]|init\(\s*[{a-z]|belongsTo\(|belongsToMany\(|hasMany\(|hasOne\()/,
  apis: [connection, defined, association],
  rules: [
    rule(/^sequelize.*Model\.init$/, "init", (call, cx) => {
      const type = call.receiver.declaration ?? call.caller?.owner;
      if (type) define(type.name, call.at(0), call.at(1), type.site, cx);
    }),
    rule(
      /^sequelize|^\?/,
      Object.keys(ASSOCIATIONS).join(" "),
      (call, cx) => associate(nameOf(call.receiver), call, cx),
    ),
  ],
  scan,
};
