// https://doc.rust-lang.org/reference/items/use-declarations.html
import type { Node } from "../../ir/nodes.ts";
import { field, parts, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

/** Only for the imports in this much of a file is all of its text searched. */
const HEAD_LENGTH = 4000;

export function lowerUse(l: RustLowerer, syntax: Syntax, prefix: string[]): Node[] {
  if (syntax.type === "use_list") return parts(syntax).flatMap((item) => lowerUse(l, item, prefix));
  if (syntax.type === "scoped_use_list") {
    return lowerUse(l, field(syntax, "list")!, [...prefix, ...l.segments(field(syntax, "path"))]);
  }
  const written = [...prefix, ...l.segments(syntax.type === "use_as_clause" ? field(syntax, "path") : syntax)];
  const path = written.length > 1 && written.at(-1) === "self" ? written.slice(0, -1) : written;
  // A derive has a name space of its own, so it does not hide the type of its name.
  if (path.length > 1 && path[0]!.endsWith("_derive")) return [];
  if (syntax.startIndex < HEAD_LENGTH && isMacroBesideModule(l, path)) return [];
  if (path.length === 2 && path[0] === path[1]) l.functions.add(path[0]!);
  if (syntax.type === "use_wildcard") return [l.wildcard(syntax, l.pathOf(syntax, path))];
  return [l.hoisted(syntax, l.text(field(syntax, "alias")) || path.at(-1)!, l.pathOf(syntax, path))];
}

/** Macros have a name space of their own, so `use rocket::routes` leaves the name `routes` to a module. */
function isMacroBesideModule({ source }: RustLowerer, [crate, name, further]: string[]): boolean {
  if (!name || further || name === crate || /^(crate|self|super)$/.test(crate!)) return false;
  return source.includes(`${name}!`) && [" ", "[", "(", "\t"].some((before) => source.includes(`${before}${name}::`));
}
