// What the adapters of Python share: the members of classes, decorators, dotted names and libraries.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { HTTP_VERBS } from "../shared/handlers.ts";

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

/** The origins of those classes, or a value's own where the project does not declare it. */
export function libraryOrigins(value: Operand): string[] {
  return value.declaration ? libraryBases(value.declaration).map(({ origin }) => origin) : [value.origin ?? ""];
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

/** The verbs for which a class has a method. */
export function verbsAnswered(type: Declaration | undefined): string[] {
  return HTTP_VERBS.filter((verb) => hasMethod(type, verb.toLowerCase()));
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

/** A decorator that gives back what it is handed. */
export function decorating(add: (target: Operand) => void, cx: Context): Operand {
  return cx.callback((call) => {
    add(call.at(0));
    return call.at(0);
  });
}

/** What a dotted name such as `shop.views.home` or `shop.views:home` stands for. Any other value is itself. */
export function imported(given: Operand, cx: Context): Operand {
  if (given.word === undefined) return given;
  const whole = cx.import(given.word, given.site.file);
  const [, module, name] = /^(.*\w|\.+)[.:](\w+)$/.exec(given.word) ?? [];
  return whole.kind === "object" || !module ? whole : cx.import(module, given.site.file).get(name!);
}
