// What the adapters of ORMs share.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { kebabCase } from "../../formats/inflection.ts";
import type { Column, Relation } from "../../inventory/types.ts";

/** The annotations by which JPA, and the ORMs that follow it, declare relations. */
export const RELATIONS = ["OneToOne", "OneToMany", "ManyToOne", "ManyToMany"];

/** `ManyToOne` gives `many-to-one`. */
export function relationKind(name: string): Relation["kind"] {
  return kebabCase(name) as Relation["kind"];
}

/** The type of a collection's items, or the type itself. */
export function itemType(type: Operand): Operand {
  return type.typeArgs.at(-1) ?? type;
}

/** A flag that is reported only where it is set. */
export function whenTrue(value: unknown): true | undefined {
  return value ? true : undefined;
}

/** The columns and the relations that a field gives. */
export type Mapped = (Column | Relation)[];

/** Reports a class as an entity. Of several columns of one name, the first counts. */
export function addEntity(
  type: Pick<Declaration, "name" | "site" | "doc">,
  table: string | undefined,
  mapped: Mapped,
  cx: Context,
): void {
  const all = mapped.filter((it): it is Column => !("kind" in it));
  const columns = all.filter(({ name }) => name !== "?");
  if (columns.length < all.length) {
    cx.gap("computed tables", `The name of a column of ${type.name} is not known`, type.site);
  }
  cx.entity({
    name: type.name,
    table,
    site: type.site,
    description: type.doc,
    columns: columns.filter((column, index) => columns.findIndex(({ name }) => name === column.name) === index),
    relations: mapped.filter((it): it is Relation => "kind" in it),
  });
}

/** The calls in a list, such as the annotations nested in another. */
export function callsIn(list: Operand | undefined): Args[] {
  return list?.items.flatMap(({ call }) => call ?? []) ?? [];
}
