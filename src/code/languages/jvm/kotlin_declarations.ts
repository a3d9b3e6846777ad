// Lowers Kotlin's classes, functions and properties.
import type { Arg, ClassNode, FunctionNode, Node, Param, TypeParam } from "../../ir/nodes.ts";
import { asMember, field, hasChild, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

const TYPES = ["user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type"];

function marksOf(l: Lowerer, holder: Syntax | undefined): { annotations: Node[]; modifiers: string[] } {
  const marks = parts(holder);
  return {
    annotations: marks.filter(({ type }) => type === "annotation").map((it) => l.one(parts(it).at(-1))),
    modifiers: marks.filter(({ type }) => type !== "annotation").map((it) => l.text(it)),
  };
}

function ownMarks(l: Lowerer, syntax: Syntax): { annotations: Node[]; modifiers: string[] } {
  return marksOf(l, partsOfKind(syntax, "modifiers")[0]);
}

/** A bound stands after its parameter, or in a `where` clause. */
function typeParamsOf(l: Lowerer, syntax: Syntax): TypeParam[] | undefined {
  const [list] = partsOfKind(syntax, "type_parameters");
  if (!list) return undefined;
  const nameOf = (item: Syntax) => l.text(partsOfKind(item, "identifier")[0]);
  const constraints = new Map(
    parts(partsOfKind(syntax, "type_constraints")[0]).toReversed().map((it) => [nameOf(it), it]),
  );
  return parts(list).map((item) => {
    const [bound] = partsOfKind(constraints.get(nameOf(item)) ?? item, ...TYPES);
    return { name: nameOf(item), bound: l.optional(bound) };
  });
}

/** The object of a type such as `Route.() -> Unit` is none of its parameters. */
export function lowerFunctionType(syntax: Syntax, l: Lowerer): Node {
  const params = parts(partsOfKind(syntax, "function_type_parameters")[0])
    .map((it) => l.one(it.type === "parameter" ? parts(it).at(-1) : it));
  return l.type(syntax, "function", [...params, l.one(parts(syntax).at(-1))]);
}

export function lowerTypeAlias(syntax: Syntax, l: Lowerer): Node {
  return l.bind(syntax, l.text(field(syntax, "type")), l.one(parts(syntax).at(-1)), {
    modifiers: ["type"],
    typeParams: typeParamsOf(l, syntax),
  });
}

export function argumentsOf(l: Lowerer, syntax: Syntax): Arg[] {
  return parts(partsOfKind(syntax, "value_arguments")[0]).map((item) => {
    const [first, second] = parts(item);
    if (second) return l.entry(first!, l.one(second), l.text(first).replaceAll("`", ""));
    return first?.type === "spread_expression" ? { value: l.inner(first), spread: true } : { value: l.one(first) };
  });
}

/** The modifiers and the default of a parameter stand beside it. */
function lowerParameters(l: Lowerer, syntax: Syntax): Param[] {
  const items = parts(partsOfKind(syntax, "function_value_parameters")[0]);
  return items.flatMap((item, index) => {
    if (item.type !== "parameter") return [];
    const [[name, type], before, after] = [parts(item), items[index - 1], items[index + 1]];
    const marks = marksOf(l, before?.type === "parameter_modifiers" ? before : undefined);
    const value = after && !after.type.startsWith("parameter") ? l.one(after) : undefined;
    return l.param(item, l.text(name), {
      ...marks,
      type: l.optional(type),
      value,
      rest: marks.modifiers.includes("vararg") ? "positional" : undefined,
    });
  });
}

export function lowerFunction(syntax: Syntax, l: Lowerer): FunctionNode {
  const nameAt = field(syntax, "name")?.startIndex ?? 0;
  const types = partsOfKind(syntax, ...TYPES);
  const extended = types.find(({ startIndex }) => startIndex < nameAt);
  const body = parts(partsOfKind(syntax, "function_body")[0])[0];
  return l.function(syntax, {
    ...ownMarks(l, syntax),
    typeParams: typeParamsOf(l, syntax),
    params: lowerParameters(l, syntax),
    receiver: extended && l.param(extended, "this", { type: l.one(extended) }),
    type: l.optional(types.find(({ startIndex }) => startIndex > nameAt)),
    body: body && (() => body.type === "block" ? l.block(body) : [l.return(body, l.one(body))]),
  });
}

export function lowerLambda(syntax: Syntax, l: Lowerer): FunctionNode {
  const [declared] = partsOfKind(syntax, "lambda_parameters");
  const patterns: Node[] = [];
  const lowerParameter = (item: Syntax) => {
    if (item.type !== "multi_variable_declaration") {
      return l.param(item, l.text(parts(item)[0]), { type: l.optional(parts(item)[1]) });
    }
    const whole = l.temporary();
    patterns.push(...destructure(l, item, l.name(item, whole)));
    return l.param(item, whole);
  };
  const params = declared ? parts(declared).map(lowerParameter) : [l.param(syntax, "it")];
  return l.function(syntax, {
    params,
    yieldsLast: true,
    body: () => [...patterns, ...parts(syntax).slice(declared ? 1 : 0).flatMap((it) => l.statements(it))],
  });
}

/** Binds the names in `(a, b)` to the parts of a value. */
export function destructure(l: Lowerer, names: Syntax | undefined, value: Node | undefined): Node[] {
  return parts(names).map((it, position) =>
    l.bind(it, l.text(parts(it)[0]), value && l.result(value, position), { type: l.optional(parts(it)[1]) })
  );
}

export function lowerProperty(syntax: Syntax, l: Lowerer): Node | Node[] {
  const items = parts(syntax);
  const at = items.findIndex(({ type }) => type.endsWith("variable_declaration"));
  const given = items[at + 1];
  const source = given?.type === "getter" ? parts(partsOfKind(given, "function_body")[0])[0] : given;
  const value = source?.type === "setter" ? undefined : l.optional(source);
  if (items[at]?.type !== "variable_declaration") return destructure(l, items[at], value);
  const [name, type] = parts(items[at]).filter(({ type }) => type !== "annotation");
  const marks = ownMarks(l, syntax);
  if (given?.type === "getter") marks.modifiers.push("computed");
  if (syntax.parent?.type === "class_body") marks.modifiers.push("field");
  return l.bind(syntax, "", value, { ...l.span(syntax, name), ...marks, type: l.optional(type) });
}

export function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const { annotations, modifiers } = ownMarks(l, syntax);
  const isObject = syntax.type !== "class_declaration";
  const bases = parts(partsOfKind(syntax, "delegation_specifiers")[0]).map((it) => l.inner(it));
  if (hasChild(syntax, "interface")) modifiers.push("interface");
  const members = () => {
    const [body] = partsOfKind(syntax, "class_body", "enum_class_body");
    const declared = lowerMembers(l, body, l.text(field(syntax, "name")));
    if (isObject) return declared.map(asStatic);
    const params = primaryParameters(l, syntax);
    const callBase = () =>
      bases.flatMap((base) => base.kind === "call" ? l.call(l.name(syntax, "super"), base.args) : []);
    const initializers = partsOfKind(body, "anonymous_initializer");
    const constructor = l.storingConstructor(syntax, params, callBase, () => initializers.flatMap((it) => l.block(it)));
    if (initializers[0]) {
      Object.assign(constructor, { start: initializers[0].startIndex, end: initializers.at(-1)!.endIndex });
    }
    return [constructor, ...params.map((param): Node => ({ ...param, kind: "bind" })), ...declared];
  };
  return l.class(syntax, {
    annotations,
    modifiers: isObject ? [...modifiers, "object"] : modifiers,
    typeParams: typeParamsOf(l, syntax),
    bases,
    members,
  });
}

function primaryParameters(l: Lowerer, syntax: Syntax): Param[] {
  return parts(partsOfKind(partsOfKind(syntax, "primary_constructor")[0], "class_parameters")[0]).map((item) => {
    const [name, type, value] = parts(item).filter(({ type }) => type !== "modifiers");
    const marks = ownMarks(l, item);
    if (!hasChild(item, "val", "var")) marks.modifiers.push("parameter");
    return l.param(name ?? item, l.text(name), {
      ...marks,
      type: l.optional(type),
      value: l.optional(value),
      start: item.startIndex,
    });
  });
}

function asStatic(node: Node): Node {
  return "modifiers" in node ? { ...node, modifiers: [...node.modifiers, "static"] } : node;
}

function lowerMembers(l: Lowerer, body: Syntax | undefined, className: string): Node[] {
  return parts(body).flatMap((member): Node | Node[] => {
    if (member.type === "companion_object") {
      return lowerMembers(l, partsOfKind(member, "class_body")[0], className).map(asStatic);
    }
    if (/^(anonymous_initializer|secondary_constructor)$/.test(member.type)) return [];
    if (member.type !== "enum_entry") return l.statements(member).map(asMember);
    const [name, args] = [l.text(partsOfKind(member, "identifier")[0]), argumentsOf(l, member)];
    const value = args.length > 0 ? l.call(l.name(member, className), args) : l.literal(member, name);
    return asStatic(l.bind(member, name, value, ownMarks(l, member)));
  });
}
