// https://doc.rust-lang.org/reference/attributes.html
import { lastName, type Node } from "../../ir/nodes.ts";
import { parts, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

/** The parts of a list, without the attributes between them. */
export function unmarked(list: Syntax | undefined): Syntax[] {
  return parts(list).filter(({ type }) => type !== "attribute_item");
}

/** `#[test]`, `#[cfg(test)]` or `#[cfg(all(test, …))]`. */
export function marksTest(attribute: Node): boolean {
  const name = attribute.kind === "literal" ? "" : lastName(attribute);
  const needsTests = (node: Node) => node.kind === "call" && node.args.some(({ value }) => marksTest(value));
  return name === "test" || name === "rstest" || ((name === "cfg" || name === "all") && needsTests(attribute));
}

/** `#[cfg_attr(feature = "x", a, b)]` stands for `a` and `b`, unless it is for tests. */
export function attributesIn(l: RustLowerer, item: Syntax): Node[] {
  const node = l.inner(item);
  if (node.kind !== "call" || lastName(node) !== "cfg_attr") return [node];
  const [condition, ...inner] = node.args.map(({ value }) => value);
  return condition && marksTest(condition) ? [] : inner;
}

/** The attributes right before one item of a list. */
export function attributesBefore(l: RustLowerer, item: Syntax): Node[] {
  const before = parts(item.parent).filter(({ startIndex }) => startIndex < item.startIndex);
  return before.slice(before.findLastIndex(({ type }) => type !== "attribute_item") + 1).flatMap((it) =>
    attributesIn(l, it)
  );
}
