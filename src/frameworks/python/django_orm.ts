import { addEntity, type Mapped, whenTrue } from "../../model/entities.ts";
import type { Model } from "../../model/model.ts";
import type { Declaration, Operand } from "../../model/views.ts";

const RELATIONS: Record<string, "many-to-one" | "one-to-one" | "many-to-many"> = {
  ForeignKey: "many-to-one",
  OneToOneField: "one-to-one",
  ManyToManyField: "many-to-many",
};
const BASE_USER = ["password", "last_login"];
/** The columns of the abstract models that libraries offer. */
const LIBRARY_COLUMNS: Record<string, string[]> = {
  Model: [],
  AbstractBaseUser: BASE_USER,
  AbstractUser: [
    ...BASE_USER,
    "is_superuser",
    "username",
    "first_name",
    "last_name",
    "email",
    "is_staff",
    "is_active",
    "date_joined",
  ],
  PermissionsMixin: ["is_superuser"],
  TimeStampedModel: ["created", "modified"],
  MPTTModel: ["lft", "rght", "tree_id", "level"],
  MP_Node: ["path", "depth", "numchild"],
  PolymorphicModel: ["polymorphic_ctype_id"],
};

/** An option of the class's own `Meta`. Whether a model is abstract is never inherited. */
function option(type: Declaration, name: string): Operand | undefined {
  const meta = type.member("Meta");
  return meta?.owner === type ? meta.ownFields.find((it) => it.name === name)?.value : undefined;
}

function isTable(type: Declaration): boolean {
  const isModel = type.base(...Object.keys(LIBRARY_COLUMNS))?.kind === "library" ||
    type.ownFields.some(({ value }) => /^django\.db\.models\./.test(value.origin ?? "") && mapsColumn(value));
  return isModel && type.bases.length > 0 && !option(type, "abstract")?.flag && !option(type, "proxy")?.flag;
}

function mapsColumn(value: Operand): boolean {
  return /(Field|ForeignKey)$/.test(value.name) && value.name !== "GenericForeignKey" && value.call !== undefined;
}

function mapField({ name, value, owner }: Declaration): Mapped {
  if (!mapsColumn(value)) return [];
  const call = value.call!;
  const kind = Object.entries(RELATIONS).find(([suffix]) => value.name.endsWith(suffix))?.[1];
  const written = kind && call.at("to", 0);
  const named = written &&
    (written.kind === "text"
      ? written.word!.split(".").at(-1)!
      : written.name.replace("AUTH_USER_MODEL", "User").replace("get_user_model", "User"));
  const target = named === "self" ? owner!.name : named;
  const column = {
    name: call.at("db_column").word ?? (kind ? `${name}_id` : name),
    type: value.name,
    primaryKey: whenTrue(call.at("primary_key").flag),
    unique: whenTrue(call.at("unique").flag || kind === "one-to-one"),
    nullable: call.at("null").flag ?? false,
    references: target || undefined,
  };
  return [...kind === "many-to-many" ? [] : [column], ...kind && target ? [{ name, kind, target }] : []];
}

function mapModel(type: Declaration): Mapped {
  // A model that extends a table has only its own columns, and a key to that table.
  const parent = type.lineage.slice(1).find(isTable);
  const inParent = new Set(parent?.fields.map(({ name }) => name));
  const own = type.fields.filter(({ name }) => !inParent.has(name)).flatMap(mapField);
  if (parent) {
    return [
      { name: `${parent.name.toLowerCase()}_ptr_id`, primaryKey: true, nullable: false, references: parent.name },
      ...own,
    ];
  }
  const inherited = Object.keys(LIBRARY_COLUMNS).filter((base) => type.base(base)?.kind === "library").flatMap((base) =>
    LIBRARY_COLUMNS[base]!
  );
  const key = own.some((it) => "primaryKey" in it && it.primaryKey)
    ? []
    : [{ name: "id", type: "AutoField", primaryKey: true, nullable: false }];
  return [...key, ...own, ...inherited.filter((name) => !type.member(name)).map((name) => ({ name }))];
}

export const djangoOrm: Model = {
  name: "Django ORM",
  docs: "https://docs.djangoproject.com/en/stable/topics/db/models/",
  finds: ["models"],
  packages: /^django$/i,
  imports: /^from django\.db\b/,
  scan(program, cx) {
    const files = new Set(
      program.filesMentioning(/\bclass /).filter((file) =>
        /(^|\/)models?(\/|\.py|_)/.test(file) && !file.includes("/migrations/")
      ),
    );
    for (
      const type of program.classesIn([...files, ...program.filesMentioning(/\(models\.Model\):/)]).filter(
        isTable,
      )
    ) {
      const app = option(type, "app_label")?.word ??
        type.site.file.replace(/\/models?\/.*/, "/models.py").split("/").at(-2);
      addEntity(
        type,
        option(type, "db_table")?.word ?? [app, type.name].filter(Boolean).join("_").toLowerCase(),
        mapModel(type),
        cx,
      );
    }
  },
};
