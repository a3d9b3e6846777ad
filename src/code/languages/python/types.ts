// https://docs.python.org/3/library/typing.html
import type { Node } from "../../ir/nodes.ts";
import type { Lowerer, Syntax } from "../lowerer.ts";

/** A subscript of such a name gives a type its arguments. */
export const GENERIC_TYPE = /(^|\.)(_*[A-Z][A-Z\d_]*[a-z]\w*|list|dict|set|tuple|type|frozenset)$/;
const MAX_QUOTED_LENGTH = 200;

/** A type, in which a string names a class that comes later. */
export function typeOf(l: Lowerer, syntax: Syntax | undefined): Node | undefined {
  return syntax && asType(l, syntax, l.one(syntax));
}

/** A type with arguments. */
export function generic(l: Lowerer, at: Syntax, base: Node, name: string, args: Node[]): Node {
  const types = name === "Literal" ? args : args.map((it) => asType(l, at, it));
  if (name === "Optional" && types[0]) return l.nullable(at, types[0]);
  return name === "Union" ? l.op(at, "union", ...types) : l.withTypeArgs(base, types);
}

function asType(l: Lowerer, at: Syntax, node: Node): Node {
  if (node.kind === "literal" && typeof node.value === "string" && node.value.length <= MAX_QUOTED_LENGTH) {
    return quotedType(l, at, node.value) ?? node;
  }
  const isUnion = node.kind === "op" && node.op === "union";
  return isUnion ? { ...node, operands: node.operands.map((it) => asType(l, at, it)) } : node;
}

/** Reads a name, a type with one argument, and either of them `| None`. */
function quotedType(l: Lowerer, at: Syntax, text: string): Node | undefined {
  if (/^\w+$/.test(text)) return l.name(at, text);
  const [, name, argument] = /^(\w+)\[(.+)\]$/.exec(text) ?? [];
  const inner = argument ?? /^(.+) \| None$/.exec(text)?.[1];
  const type = inner === undefined ? undefined : quotedType(l, at, inner);
  return type && (name ? generic(l, at, l.name(at, name), name, [type]) : l.nullable(at, type));
}
