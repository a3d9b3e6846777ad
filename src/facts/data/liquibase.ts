// https://docs.liquibase.com/change-types/home.html
import type { SchemaChange } from "../../code/adapter/facts.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import { parseXml, XmlElement } from "../../formats/xml.ts";
import type { Column } from "../../inventory/types.ts";
import { ownFiles } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { MigrationStep } from "../findings.ts";

type Properties = Map<string | undefined, string | undefined>;

const PROPERTY = /\$\{([^{}]{1,100})\}/g;

/** The changes of the tree's changelogs in XML, YAML and JSON. Those in SQL are read as any SQL is. */
export function liquibaseSteps(tree: Tree, map: ProjectMap): MigrationStep[] {
  const candidates = ownFiles(tree).filter(({ path }) =>
    /(liquibase|changelog|changeset|\bdb\b|migration).{0,300}\.(xml|ya?ml|json)$/i.test(path.slice(-300))
  );
  const changelogs = candidates.flatMap(({ path: file }) => {
    if (!tree.text(file, { quietly: true })?.includes("databaseChangeLog")) return [];
    const root = file.endsWith(".xml") ? tree.parse(file, parseXml) : asElement("", tree.data(file));
    return root ? { file, root } : [];
  });
  // A property counts in all changelogs, and its first value stays.
  const declared = changelogs.flatMap(({ root }) => root.descendants("property")).reverse();
  const properties = new Map(declared.map((it) => [it.attribute("name"), it.attribute("value")]));
  const added = changelogs.flatMap(({ root }) => root.descendants("addUniqueConstraint"));
  const uniques = new Map(added.map((it) => [it.attribute("constraintName"), it]));
  return changelogs.flatMap(({ file, root }) =>
    root.descendants("changeSet")
      .filter((it) => (it.attribute("contextFilter") ?? it.attribute("context")) !== "test")
      .flatMap(({ elements }) => elements)
      .flatMap((element) => {
        const at = { file, line: element.line };
        return changesOf(element, properties, uniques).map((change) => ({ change, project: map.projectOf(file), at }));
      })
  );
}

/** YAML and JSON have the shape of the XML: a scalar is an attribute, and a list only holds children. */
function asElement(name: string, data: Data): XmlElement {
  const attributes = Object.fromEntries(
    data.entries.flatMap(([key, { text }]) => text === undefined ? [] : [[key, text]]),
  );
  const children = data.entries.flatMap(([key, value]) =>
    Array.isArray(value.value)
      ? value.value.flatMap((item) => asElement("", item).elements)
      : value.text === undefined
      ? asElement(key, value)
      : []
  );
  return new XmlElement(name, data.line, attributes, children, attributes.sql);
}

/** A property that has no value is a prefix that a deployment chooses. */
function nameIn(element: XmlElement, attribute: string, properties: Properties): string {
  const written = element.attribute(attribute) ?? "";
  return written.replace(PROPERTY, (_, key) => properties.get(key) ?? "") || written;
}

/** In a type or a statement, one that has no value stays as it is written. */
function filled(text: string | undefined, properties: Properties): string | undefined {
  return text?.replace(PROPERTY, (written, key) => properties.get(key) ?? written);
}

function toColumn(element: XmlElement, properties: Properties): Column {
  const target = (name: string) => nameIn(element.child("constraints"), name, properties);
  const constraint = (name: string) => element.child("constraints").attribute(name);
  const primaryKey = constraint("primaryKey") === "true" || undefined;
  return {
    name: nameIn(element, "name", properties),
    type: filled(element.attribute("type"), properties),
    primaryKey,
    unique: constraint("unique") === "true" || undefined,
    nullable: !primaryKey && constraint("nullable") !== "false",
    references: target("referencedTableName") || target("references").split("(")[0] || undefined,
  };
}

/** `uniques` has the changes that add a unique constraint, by its name. */
function changesOf(
  element: XmlElement,
  properties: Properties,
  uniques: Map<string | undefined, XmlElement>,
): SchemaChange[] {
  const get = (name: string) => nameIn(element, name, properties);
  const table = get("tableName") || get("baseTableName");
  const columns = element.children("column").map((it) => toColumn(it, properties));
  const changeEach = (names: string, changed: Partial<Column>): SchemaChange[] =>
    names.split(",").map((name) => ({ action: "change-column", table, column: { name: name.trim(), ...changed } }));
  switch (element.name) {
    case "createTable":
      return [{ action: "create-table", table, columns }];
    case "dropTable":
      return [{ action: "drop-table", table }];
    case "renameTable":
      return [{ action: "rename-table", table: get("oldTableName"), to: get("newTableName") }];
    case "addColumn":
      return columns.map((column) => ({ action: "add-column", table, column }));
    case "dropColumn":
      return [get("columnName"), ...columns.map(({ name }) => name)].map((name) => ({
        action: "drop-column",
        table,
        name,
      }));
    case "renameColumn":
      return [{ action: "rename-column", table, name: get("oldColumnName"), to: get("newColumnName") }];
    case "modifyDataType":
      return changeEach(get("columnName"), { type: filled(element.attribute("newDataType"), properties) });
    case "addNotNullConstraint":
    case "dropNotNullConstraint":
      return changeEach(get("columnName"), { nullable: element.name.startsWith("drop") });
    case "addPrimaryKey":
      return changeEach(get("columnNames"), { primaryKey: true, nullable: false });
    case "addUniqueConstraint":
    case "dropUniqueConstraint": {
      const unique = element.name.startsWith("add");
      const added = unique ? element : uniques.get(element.attribute("constraintName"));
      const names = added && nameIn(added, "columnNames", properties);
      // A constraint on several columns makes none of them unique.
      return names && !names.includes(",") ? changeEach(names, { unique }) : [];
    }
    case "addForeignKeyConstraint":
      return changeEach(get("baseColumnNames"), { references: get("referencedTableName") });
    default:
      return element.name === "sql" && element.text ? [{ action: "sql", text: filled(element.text, properties)! }] : [];
  }
}
