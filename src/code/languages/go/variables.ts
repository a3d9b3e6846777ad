// https://go.dev/ref/spec#Variable_declarations
import type { BindNode, Node } from "../../ir/nodes.ts";
import { field, parts, type Rule, type Syntax } from "../lowerer.ts";
import type { GoLowerer } from "./go_lowerer.ts";
import { startsEmpty } from "./zero_values.ts";

/** These give a second value, which says whether there is a first. */
const MAY_FAIL = /^(index|type_assertion|unary)_expression$/;

/** Stores values in targets, one each, or all from the results of one call. */
function storeAll(
  l: GoLowerer,
  targets: Syntax[],
  values: Syntax[],
  store: (target: Syntax, value: Node, written?: Syntax) => Node,
): Node[] {
  const [[first, second], [value]] = [targets, values];
  if (targets.length === values.length) return targets.map((it, at) => store(it, l.one(values[at]), values[at]));
  if (!first || !value) return [];
  if (second && MAY_FAIL.test(value.type)) return [store(first, l.one(value)), store(second, l.unknown(second))];
  const all = l.temporary();
  return [l.bind(first, all, l.one(value)), ...targets.map((it, at) => store(it, l.result(l.name(it, all), at)))];
}

/** A literal of a list or a map keeps no type of its own, so its variable does. */
function declare(l: GoLowerer, name: Syntax, value: Node, written?: Syntax, rest: Partial<BindNode> = {}): BindNode {
  const isCollection = value.kind === "list" || (value.kind === "record" && !value.of);
  const own = isCollection && written?.type === "composite_literal" ? l.of(written, "type") : undefined;
  const isCopy = written?.type === "unary_expression" && l.source[written.startIndex] === "*";
  return l.bind(name, l.text(name), value, { ...isCopy && { modifiers: ["copy"] }, ...rest, type: rest.type ?? own });
}

/** `given` has the type and the values: a constant without any repeats those of the one before it. */
function lowerSpec(syntax: Syntax, l: GoLowerer, given = syntax): Node[] {
  const names = syntax.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
  const [type, values] = [l.optional(field(given, "type")), parts(field(given, "value"))];
  if (values.length === 0) return names.map((it) => l.bind(it, l.text(it), zeroOf(l, syntax, l.text(it)), { type }));
  const declared = { start: syntax.startIndex, end: syntax.endIndex, type };
  return storeAll(l, names, values, (name, value, written) => {
    const variable = declare(l, name, value, written, declared);
    return !isLocal(syntax) && isEmptyListOfFunctions(variable)
      ? l.bind(name, variable.name, l.unknown(name))
      : variable;
  });
}

function lowerConstants(syntax: Syntax, l: GoLowerer): Node[] {
  let given: Syntax | undefined;
  return parts(syntax).flatMap((spec, position) => {
    if (field(spec, "value")) given = spec;
    l.iota = position;
    const nodes = spec.type === "const_spec" ? lowerSpec(spec, l, given) : [];
    return nodes.map((node) => node.kind === "bind" ? { ...node, modifiers: ["const"] } : node);
  });
}

/** Such a list is a registry, which other files fill as the program starts. */
function isEmptyListOfFunctions({ value, type: declared }: BindNode): boolean {
  const [list, type] = value?.kind === "cast" ? [value.value, value.type] : [value, declared];
  const [item] = type?.kind === "name" && type.typeArgs || [];
  return list?.kind === "list" && list.items.length === 0 && item?.kind === "type" && item.form === "function";
}

/** Any file of a package may change its variable, so only a local one is known to start empty. */
function isLocal(spec: Syntax): boolean {
  const above = spec.parent?.parent;
  return above?.type !== "source_file" && above?.parent?.type !== "source_file";
}

function zeroOf(l: GoLowerer, spec: Syntax, name: string): Node | undefined {
  const type = field(spec, "type");
  if (type?.type === "slice_type") return isLocal(spec) ? l.list(spec, []) : l.unknown(spec);
  return isLocal(spec) && startsEmpty(l, spec, name) ? l.literal(spec, "") : undefined;
}

export const VARIABLE_RULES: Record<string, Rule<GoLowerer>> = {
  "var_spec": (it, l) => lowerSpec(it, l),
  "const_declaration": lowerConstants,
  "iota": (it, l) => l.literal(it, l.iota),
  "short_var_declaration": (it, l) =>
    storeAll(l, parts(field(it, "left")), parts(field(it, "right")), (...stored) => declare(l, ...stored)),
  "assignment_statement": (it, l) =>
    storeAll(l, parts(field(it, "left")), parts(field(it, "right")), (target, value) => {
      const operator = l.text(field(it, "operator"));
      return l.assign(l.one(target), operator === "=" ? value : l.binary(it, operator, l.one(target), value));
    }),
};
