// Libraries that map a class to a table and each field to a column, in snake case unless an annotation names it.
import { snakeCase } from "../../formats/inflection.ts";
import { whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import type { Context, Model } from "../../model/model.ts";
import type { Args, Declaration } from "../../model/views.ts";
import { attributesOf } from "./jpa_columns.ts";

const COLUMN = ["TableField", "TableId", "Column", "MappedProperty"];
const NOT_A_COLUMN = ["MappedCollection", "Relation", "Embedded"];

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

/** These libraries create no tables, so the scripts that do know the columns better. */
function addTable(type: Declaration, table: Args | undefined, cx: Context): void {
  const columns = attributesOf(type).map(({ field }) => field).filter(isColumn).map((field) => ({
    name: nameIn(field.annotation(...COLUMN), field.name),
    type: typeName(field.type),
    primaryKey: whenTrue(field.annotation("Id", "TableId")),
  }));
  const { name, site, doc: description } = type;
  cx.entity({ name, table: nameIn(table, name), site, description, columns, columnsInMigrations: true });
}

export const myBatisPlus: Model = {
  name: "MyBatis-Plus",
  docs: "https://baomidou.com/en/reference/annotation/",
  finds: ["models"],
  imports: /^import com\.baomidou\.mybatisplus\.annotation/,
  scan(program, cx) {
    for (const type of program.classesAnnotated("TableName")) addTable(type, type.annotation("TableName"), cx);
  },
};

export const relationalData: Model = {
  name: "Spring Data JDBC and R2DBC, and Micronaut Data",
  docs: "https://docs.spring.io/spring-data/relational/reference/jdbc/mapping.html",
  finds: ["models"],
  imports: /^import (?:org\.springframework\.data\.relational\.core\.mapping\.|io\.micronaut\.data\.annotation\.)/,
  scan(program, cx) {
    for (const type of program.classesAnnotated("Table", "MappedEntity")) {
      if (!type.annotation("Entity")) addTable(type, type.annotation("Table", "MappedEntity"), cx);
    }
  },
};
