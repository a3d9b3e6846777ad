// https://www.typescriptlang.org/docs/handbook/2/types-from-types.html
import { LOOKUP, type Node } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, partsOfKind, type Rule, type Syntax } from "../lowerer.ts";
import { lowerMembers } from "./declarations.ts";

/** An object type that has only an index signature is a map. */
function lowerObjectType(syntax: Syntax, l: Lowerer): Node {
  const [first, second] = parts(syntax);
  const [clause] = first?.type === "index_signature" ? partsOfKind(first, "mapped_type_clause") : [];
  if (clause) return lowerMappedType(first!, clause, l);
  const key = first?.type === "index_signature" && !second ? field(first, "index_type") : undefined;
  if (key) return l.type(syntax, "map", [l.one(key), l.of(first!, "type")]);
  return l.class(syntax, { modifiers: ["interface"], members: () => lowerMembers(l, syntax) });
}

function lowerTupleItem(item: Syntax, l: Lowerer): Node {
  const type = l.one(field(item, "type") ?? item);
  return item.type === "optional_parameter" ? l.nullable(item, type) : type;
}

function lowerFunctionType(syntax: Syntax, l: Lowerer): Node {
  const params = parts(field(syntax, "parameters")).map((item) => l.of(item, "type"));
  return l.type(syntax, "function", [...params, l.one(field(syntax, "return_type") ?? field(syntax, "type"))]);
}

/** `User["id"]` is a member, and `Users[number]` an item. */
function lowerLookup(syntax: Syntax, l: Lowerer): Node {
  const [holder, key] = l.each(parts(syntax));
  if (!holder || !key) return l.unknown(syntax);
  if (key.kind !== "literal") return l.name(syntax, LOOKUP, [holder, key]);
  return { kind: "member", line: holder.line, of: holder, key, isLookup: true };
}

function lowerQuery(syntax: Syntax, l: Lowerer): Node {
  const value = l.inner(syntax);
  return value.kind === "name" || value.kind === "member" ? { ...value, isQuery: true } : value;
}

/** `{ [K in Keys]: Value }` is `Record<Keys, Value>`. */
function lowerMappedType(signature: Syntax, clause: Syntax, l: Lowerer): Node {
  return l.type(signature, "map", [l.of(clause, "type"), l.of(signature, "type")]);
}

export const TYPE_RULES: Record<string, Rule<Lowerer>> = {
  "type_annotation parenthesized_type literal_type readonly_type rest_type": (it, l) => l.inner(it),
  "type_query": lowerQuery,
  "index_type_query": (it, l) => l.name(it, "keyof", [l.inner(it)]),
  "this_type": (it, l) => l.name(it, "this"),
  "nested_type_identifier nested_identifier": (it, l) => l.member(l.inner(it), parts(it).at(-1)),
  "generic_type": (it, l) => l.withTypeArgs(l.of(it, "name"), l.each(parts(field(it, "type_arguments")))),
  "array_type": (it, l) => l.arrayOf(it, l.inner(it)),
  "optional_type": (it, l) => l.nullable(it, l.inner(it)),
  "union_type": (it, l) => l.op(it, "union", ...l.each(parts(it))),
  "conditional_type": (it, l) => l.op(it, "union", l.of(it, "consequence"), l.of(it, "alternative")),
  "intersection_type": (it, l) =>
    l.class(it, { modifiers: ["intersection"], bases: l.each(parts(it)), members: () => [] }),
  "object_type": lowerObjectType,
  "tuple_type": (it, l) => l.type(it, "tuple", parts(it).map((item) => lowerTupleItem(item, l))),
  "function_type constructor_type": lowerFunctionType,
  "lookup_type": lowerLookup,
  "template_literal_type": (it, l) => l.name(it, "string"),
  "type_predicate_annotation type_predicate": (it, l) => l.name(it, "boolean"),
  "asserts_annotation asserts": (it, l) => l.name(it, "void"),
};
