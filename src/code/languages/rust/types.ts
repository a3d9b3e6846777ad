// https://doc.rust-lang.org/reference/types.html
import { lastName, type Node, type TypeParam } from "../../ir/nodes.ts";
import { field, parts, partsOfKind, type Rule, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const isType = ({ type }: Syntax) => !/^(lifetime|removed_trait_bound|attribute_item)$/.test(type);

export function typeArgumentsOf(generic: Syntax | undefined): Syntax[] {
  return parts(field(generic, "type_arguments")).filter(isType);
}

export function boundsOf(bounded: Syntax): Syntax[] {
  return parts(field(bounded, "bounds")).filter(isType);
}

/** A value with several traits has the methods of each, as one of a union may. */
function allOf(l: RustLowerer, at: Syntax, traits: Syntax[]): Node | undefined {
  const telling = l.each(traits).filter((it) => !/^(Send|Sync|Sized|Unpin|Clone|Copy|Debug)$/.test(lastName(it)));
  return telling.length > 1 ? l.op(at, "union", ...telling) : telling[0];
}

/** The type parameters of an item, with their bounds from beside them and from its `where`. */
export function typeParamsOf(l: RustLowerer, item: Syntax): TypeParam[] | undefined {
  const declared = partsOfKind(field(item, "type_parameters"), "type_parameter", "const_parameter");
  if (declared.length === 0) return undefined;
  const predicates = parts(partsOfKind(item, "where_clause")[0]);
  return declared.map((param) => {
    const name = l.text(field(param, "name"));
    const bounds = [param, ...predicates.filter((it) => l.text(field(it, "left")) === name)].flatMap(boundsOf);
    return { name, bound: allOf(l, param, bounds), fallback: l.optional(field(param, "default_type")) };
  });
}

function lowerGeneric(syntax: Syntax, l: RustLowerer): Node {
  const [base, args] = [l.inner(syntax), l.each(typeArgumentsOf(syntax))];
  return lastName(base) === "Option" && args[0] ? l.nullable(syntax, args[0]) : l.withTypeArgs(base, args);
}

function lowerFunctionType(syntax: Syntax, l: RustLowerer): Node {
  const params = parts(field(syntax, "parameters")).filter(isType).map((it) =>
    it.type === "parameter" ? l.of(it, "type") : l.one(it)
  );
  return l.type(syntax, "function", [
    ...params,
    l.optional(field(syntax, "return_type")) ?? l.type(syntax, "tuple", []),
  ]);
}

export const TYPE_RULES: Record<string, Rule<RustLowerer>> = {
  "generic_type generic_type_with_turbofish generic_function": lowerGeneric,
  "tuple_type unit_type": (it, l) => l.type(it, "tuple", l.each(parts(it))),
  "array_type": (it, l) => l.arrayOf(it, l.of(it, "element")),
  "function_type": lowerFunctionType,
  "pointer_type": (it, l) => l.pointerTo(l.of(it, "type")),
  "reference_type type_binding higher_ranked_trait_bound": (it, l) => l.of(it, "type"),
  "dynamic_type abstract_type": (it, l) => l.of(it, "trait"),
  "bounded_type": (it, l) => allOf(l, it, parts(it).filter(isType)) ?? l.unknown(it),
};
