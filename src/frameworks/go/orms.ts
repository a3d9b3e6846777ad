// GORM and XORM map the exported fields of structs, steered by a tag.
import { plural, snakeCase } from "../../formats/inflection.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../../model/entities.ts";
import { type Api, type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";

const MAX_DEPTH = 5;
const GORM_MODEL = [
  { name: "id", type: "uint", primaryKey: true, nullable: false },
  ...["created_at", "updated_at", "deleted_at"].map((name) => ({ name, type: "time.Time" })),
];

/** A struct that was handed to a library's migration. */
const migrated: Api<Declaration> = { create: () => undefined!, methods: {} };

function register(origin: RegExp, names: string) {
  return rule(origin, names, (call, cx) => {
    for (const { declaration } of call.positional.flatMap(({ items }) => items)) {
      if (declaration) cx.handle(migrated, declaration);
    }
  });
}

/** A struct that is not a value for the database, as one with a `Scan` method is. */
function associationIn(field: Declaration): Declaration | undefined {
  const type = itemType(field.type).declaration;
  return type && !type.has("named", "interface") && !type.member("Scan") && !type.member("Value") &&
      !type.member("FromDB")
    ? type
    : undefined;
}

function tableName(type: Declaration): string | undefined {
  return type.member("TableName")?.value.invoke().word;
}

function gormFields(type: Declaration, prefix = "", depth = 0): Mapped {
  return type.ownFields.filter(({ name }) => /^[A-Z]/.test(name) && depth < MAX_DEPTH).flatMap((field): Mapped => {
    const tag = field.annotation("gorm")?.at(0).word ?? "";
    const option = (name: string) => new RegExp(`(?:^|;) ?${name}(?::([^;]*))?(?:;|$)`, "i").exec(tag);
    if (/^-(:all|:migration)?(;|$)/.test(tag)) return [];
    if (field.type.is("gorm.Model")) return GORM_MODEL;
    const inner = field.type.declaration;
    if (inner && (field.has("embedded") || option("embedded") || option("embeddedPrefix"))) {
      return gormFields(inner, prefix + (option("embeddedPrefix")?.[1] ?? ""), depth + 1);
    }
    const other = option("serializer") || option("type")
      ? undefined
      : associationIn(field) ?? (inner?.has("list") ? inner.bases[0]?.declaration : undefined);
    if (other && !other.has("named") && !inner?.member("Scan")) {
      const isMany = other !== inner;
      return [{
        name: field.name,
        kind: option("many2many")
          ? "many-to-many"
          : isMany
          ? "one-to-many"
          : type.member(`${field.name}ID`)
          ? "many-to-one"
          : "one-to-one",
        target: other.name,
      }];
    }
    const primaryKey = whenTrue(option("primary_?key") || (field.name === "ID" && !prefix));
    const owner = field.name.endsWith("ID") ? type.member(field.name.slice(0, -2)) : undefined;
    return [{
      name: prefix + (option("column")?.[1] ?? snakeCase(field.name)),
      type: option("type")?.[1] ?? field.type.written,
      primaryKey,
      unique: whenTrue(option("unique") || option("unique_?index")?.[0].includes(":") === false),
      nullable: !primaryKey && !option("not null"),
      references: owner?.kind === "field" ? associationIn(owner)?.name : undefined,
    }];
  });
}

/** The structs that are migrated. Where a project migrates by other means, those that are tagged and embedded in no other. */
function tablesOf(
  program: Program,
  tagged: RegExp,
  isTable: (type: Declaration) => boolean,
  cx: Context,
): Declaration[] {
  const registered = cx.statesOf(migrated).filter(({ site }) =>
    program.projects.includes(cx.projectOf(site.file)) && !/migrat/.test(site.file)
  );
  const open = program.projects.filter((project) =>
    !registered.some(({ site }) => cx.projectOf(site.file) === project)
  );
  const candidates = open.length === 0 ? [] : program.classesIn(
    program.filesMentioning(tagged).filter((file) => open.includes(cx.projectOf(file)) && !/migrat/.test(file)),
  );
  const embedded = new Set(candidates.flatMap((type) => type.lineage.slice(1)));
  return [
    ...new Set([
      ...registered,
      ...candidates.filter((type) =>
        type.member("TableName")?.site.file === type.site.file
          ? type.mentions(tagged)
          : !embedded.has(type) && isTable(type)
      ),
    ]),
  ];
}

export const gorm: Model = {
  name: "GORM",
  docs: "https://gorm.io/docs/models.html",
  finds: ["models"],
  packages: /^(gorm\.io|github\.com\/jinzhu)\/gorm$/,
  imports: /"gorm\.io\/gorm"/,
  triggers: /\.AutoMigrate\(/,
  rules: [register(/./, "AutoMigrate")],
  scan(program, cx) {
    const isSingular = program.filesMentioning(/SingularTable(: +|\()true/).length > 0;
    const hasKey = (type: Declaration) =>
      type.mentions(/gorm[:.]/) && gormFields(type).some((it) => "primaryKey" in it && it.primaryKey);
    for (const type of tablesOf(program, /\bgorm(:"|\.Model\b)/, hasKey, cx)) {
      addEntity(
        type,
        tableName(type) ?? (isSingular ? snakeCase(type.name) : plural(snakeCase(type.name))),
        gormFields(type),
        cx,
      );
    }
  },
};

const XORM_WORD =
  /^(pk|autoincr|not|null|notnull|unique|index|default|created|updated|deleted|version|extends|comment|cache|nocache|<-|->)/i;

function xormFields(type: Declaration, depth = 0): Mapped {
  return type.ownFields.filter(({ name }) => /^[A-Z]/.test(name) && depth < MAX_DEPTH).flatMap((field): Mapped => {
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
