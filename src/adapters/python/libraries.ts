// What the adapters of Python share: the members of classes, and what comes from libraries that are not scanned.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";

/** A library's class above one of the project's. */
export interface LibraryBase {
  /** As the library calls it. */
  name: string;
  origin: string;
  site: Evidence;
}

/** The libraries' classes above a class, at any depth. */
export function libraryBases(type: Declaration): LibraryBase[] {
  return type.lineage.flatMap(({ bases }) => bases).flatMap(({ kind, origin, site }) =>
    kind === "library" && origin ? { name: origin.split(".").at(-1)!, origin, site } : []
  );
}

/** The project's class whose construction led to a call of its library's constructor. */
export function constructedClass(call: Call, cx: Context): Declaration | undefined {
  const { caller } = call;
  if (caller?.name === "constructor" && caller.owner?.base(call.name)) return caller.owner;
  return call.path.reduce((holder, name) => holder.get(name), cx.exportsOf(call.site.file)).declaration;
}

/** Reports a router or an application that is attached, but whose routes cannot be seen. */
export function reportUnseenRoutes(routes: Operand, site: Evidence, cx: Context): void {
  cx.gap(
    "routes in a library",
    `The routes of ${routes.word ?? routes.label} are not in the scanned code, and are not listed`,
    site,
  );
}

/** Whether a class has a method, which may be another one under a second name. Setting it to `None` takes it away. */
export function hasMethod(type: Declaration | undefined, name: string): boolean {
  const kind = type?.member(name)?.value.kind;
  return kind !== undefined && kind !== "absent" && kind !== "scalar" && kind !== "text";
}

/** An option of the class's own `Meta`. */
export function metaOption(type: Declaration, name: string): Operand | undefined {
  const meta = type.member("Meta");
  return meta?.owner === type ? meta.ownFields.find((it) => it.name === name)?.value : undefined;
}

/** The value of a key that a dictionary is seen to have. */
export function entryOf(dictionary: Operand | undefined, key: string): Operand | undefined {
  return dictionary?.entries.find(([name]) => name === key)?.[1];
}
