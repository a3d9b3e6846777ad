// https://doc.rust-lang.org/reference/patterns.html
import type { Node } from "../../ir/nodes.ts";
import { field, parts, partsOfKind, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const MAX_DEPTH = 16;

/** The pattern inside one that only unwraps a value, as `Some(x)`, `State(x)` and `&x` do. */
function unwrapped(pattern: Syntax): Syntax {
  let inner = pattern;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const holdsOne = inner.type === "tuple_struct_pattern" && parts(inner).length === 2;
    if (holdsOne || /^(mut|ref|reference)_pattern$/.test(inner.type)) inner = parts(inner).at(-1) ?? inner;
  }
  return inner;
}

/** The one variable that takes a whole value, if a pattern has such a one. */
export function nameBoundBy(l: RustLowerer, pattern: Syntax): string | undefined {
  const inner = unwrapped(pattern);
  return /^(shorthand_field_)?identifier$/.test(inner.type) ? l.text(inner) : undefined;
}

/** Declares the variables of a pattern. `type` is that of the whole value. */
export function destructure(l: RustLowerer, pattern: Syntax | undefined, value: Node, type?: Node, depth = 0): Node[] {
  if (!pattern || depth > MAX_DEPTH) return [value];
  const [inner, name] = [unwrapped(pattern), nameBoundBy(l, pattern)];
  if (name) return [l.bind(inner, name, value, { type })];
  const whole = l.temporary();
  const taken = partsIn(l, inner, l.name(inner, whole))
    .flatMap(([part, content]) => destructure(l, part, content, undefined, depth + 1));
  return taken.length > 0 ? [l.bind(inner, whole, value, { type }), ...taken] : [value];
}

/** The patterns inside one, each with the part of the value that it takes. */
function partsIn(l: RustLowerer, pattern: Syntax, whole: Node): [Syntax, Node][] {
  if (pattern.type === "tuple_struct_pattern") return parts(pattern).slice(1).map((it) => [it, l.unknown(it)]);
  if (pattern.type === "tuple_pattern") {
    // A `_` takes a position too, though it is no named node.
    const items = pattern.children.filter((it) => it.type === "_" || (it.isNamed && !it.isExtra));
    return items.map((it, position) => [it, l.result(whole, position)]);
  }
  return partsOfKind(pattern, "field_pattern").flatMap((it) => {
    const name = field(it, "name");
    return name ? [[field(it, "pattern") ?? name, l.member(whole, name)]] : [];
  });
}
