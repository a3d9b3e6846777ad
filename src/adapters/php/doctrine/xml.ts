// https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/xml-mapping.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import type { Relation } from "../../../inventory/types.ts";
import { whenTrue } from "../../shared/entities.ts";
import { shortName } from "../class_names.ts";
import type { GivenColumn, Mapping, Member } from "./mapping.ts";

function columnOf(element: XmlElement): GivenColumn {
  return {
    name: element.attribute("column"),
    type: element.attribute("type") ?? "string",
    primaryKey: whenTrue(element.name === "id"),
    unique: whenTrue(element.attribute("unique") === "true"),
    nullable: element.attribute("nullable") === "true",
  };
}

function joinColumnsIn(holder: XmlElement): GivenColumn[] {
  return [...holder.children("join-column"), ...holder.children("join-columns", "join-column")]
    .map((it) => ({ name: it.attribute("name"), nullable: it.attribute("nullable") !== "false" }));
}

function membersOf(element: XmlElement, file: string, cx: Context): Member[] {
  const field = element.attribute("name") ?? element.attribute("field") ?? "?";
  if (/^(id|field)$/.test(element.name)) {
    return element.attribute("association-key") ? [] : [{ field, column: columnOf(element) }];
  }
  if (element.name === "embedded") {
    const prefix = element.attribute("use-column-prefix") === "false" ? "" : element.attribute("column-prefix");
    return [{ field, prefix, embeddable: cx.import(element.attribute("class") ?? "", file).declaration }];
  }
  if (!/^(one|many)-to-(one|many)$/.test(element.name)) return [];
  const table = element.child("join-table");
  return [{
    field,
    relation: element.name as Relation["kind"],
    target: shortName(element.attribute("target-entity") ?? "?"),
    isOwning: element.name !== "one-to-many" && !element.attribute("mapped-by"),
    joinColumns: joinColumnsIn(table.exists ? table : element),
    joinTable: table.attribute("name"),
    inverseJoinColumns: joinColumnsIn(table.child("inverse-join-columns")),
    site: { file, line: element.line },
  }];
}

/** A superclass that names a table is made an entity at run time, unless an application extends it. */
export function mappingsInXml(file: string, cx: Context): Mapping[] {
  return cx.xml(file).elements.map((element) => {
    const name = element.attribute("name") ?? "?";
    const type = cx.import(name, file).declaration;
    return {
      name: shortName(name),
      site: type?.site ?? { file, line: element.line },
      type,
      isEntity: element.name === "entity" || element.attribute("table") !== undefined,
      table: element.attribute("table"),
      inheritance: element.attribute("inheritance-type"),
      discriminator: element.child("discriminator-column").attribute("name"),
      members: element.elements.flatMap((it) => membersOf(it, file, cx)),
    };
  });
}
