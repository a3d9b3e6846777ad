// Libraries that map a class to a table and each field to a column, in snake case unless an annotation names it.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import { wordOf } from "../../code/ir/text.ts";
import { snakeCase } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import { whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { attributesOf } from "./jpa_columns.ts";
import { type Settings, settingsOf } from "./modules.ts";
import { jpaEffects } from "./jpa_effects.ts";

const COLUMN = ["TableField", "TableId", "Column", "MappedProperty"];
const NOT_A_COLUMN = ["MappedCollection", "Relation", "Embedded"];
const TABLE_PREFIX = ["table-prefix", "tablePrefix"].map((key) => `mybatis-plus.global-config.db-config.${key}`);
const MAX_DEPTH = 3;

const fieldsOf = (type: Declaration) => attributesOf(type).map(({ field }) => field);

function nameIn(annotation: Args | undefined, fallback: string): string {
  return annotation?.at("value", "name", 0).word?.replace(/["`]/g, "") || snakeCase(fallback);
}

/** A field that holds other rows is no column, unless an annotation says how it is stored. */
function isColumn(field: Declaration): boolean {
  const column = field.annotation(...COLUMN);
  if (column?.at("exist").flag === false || field.annotation(...NOT_A_COLUMN)) return false;
  return column !== undefined ||
    ![field.type, ...field.type.typeArgs].some((it) => it.declaration?.annotation("Table"));
}

/** Spring Data's `@Embedded`, or one of its shortcuts, such as `@Embedded.Nullable`. */
function embeddingOf(field: Declaration): Args | undefined {
  return field.annotations.find((it) => it.at("onEmpty").exists || it.path.at(-2) === "Embedded");
}

/** The fields of an embedded value are columns of its holder, after a prefix. */
function columnsOf(fields: Declaration[], prefix = "", depth = 0): Column[] {
  return fields.flatMap((field) => {
    const embedding = embeddingOf(field);
    if (embedding) {
      const parts = field.type.declaration && depth < MAX_DEPTH ? fieldsOf(field.type.declaration) : [];
      return columnsOf(parts, prefix + (embedding.at("prefix").word ?? ""), depth + 1);
    }
    const name = prefix + nameIn(field.annotation(...COLUMN), field.name);
    const primaryKey = whenTrue(field.annotation("Id", "TableId"));
    return isColumn(field) ? [{ name, type: typeName(field.type), primaryKey }] : [];
  });
}

/** These libraries create no tables, so the scripts that do know the columns better. */
function addTable(type: Declaration, table: Args | undefined, cx: Context, prefix = ""): void {
  const excluded = table?.at("excludeProperty").texts.map(wordOf) ?? [];
  const columns = columnsOf(fieldsOf(type).filter(({ name }) => !excluded.includes(name)));
  const { name, site, doc: description } = type;
  cx.entity({ name, table: prefix + nameIn(table, name), site, description, columns, columnsInMigrations: true });
}

/** A table that is named outright has the configured prefix only if it asks for it. */
function prefixOf(type: Declaration, table: Args | undefined, settings: Settings, cx: Context): string | undefined {
  const isPrefixed = !table?.at("value", 0).exists || table.at("keepGlobalPrefix").flag;
  return isPrefixed ? settings(cx.projectOf(type.site.file), TABLE_PREFIX) : undefined;
}

export const myBatisPlus: Adapter = {
  name: "MyBatis-Plus",
  docs: "https://baomidou.com/en/reference/annotation/",
  finds: ["models"],
  effects: jpaEffects,
  imports: /^import com\.baomidou\.mybatisplus\.(?:annotation|core\.mapper)/,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    const mapped = program.classesExtending("BaseMapper").flatMap((it) =>
      it.supertype("BaseMapper")?.args[0]?.declaration ?? []
    );
    for (const type of new Set([...program.classesAnnotated("TableName"), ...mapped])) {
      const table = type.annotation("TableName");
      addTable(type, table, cx, prefixOf(type, table, settings, cx));
    }
  },
};

export const relationalData: Adapter = {
  name: "Spring Data JDBC and R2DBC, and Micronaut Data",
  docs: "https://docs.spring.io/spring-data/relational/reference/jdbc/mapping.html",
  finds: ["models"],
  effects: jpaEffects,
  imports: /^import (?:org\.springframework\.data\.relational\.core\.mapping\.|io\.micronaut\.data\.annotation\.)/,
  scan(program, cx) {
    for (const type of program.classesAnnotated("Table", "MappedEntity")) {
      if (!type.annotation("Entity")) addTable(type, type.annotation("Table", "MappedEntity"), cx);
    }
  },
};
