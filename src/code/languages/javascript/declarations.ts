// Functions, classes and patterns.
import type { ClassNode, FunctionNode, Node, Param, TypeParam } from "../../ir/nodes.ts";
import { field, hasChild, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

/** Binds each name of a pattern to its part of a value. */
export function destructure(l: Lowerer, pattern: Syntax, value: Node): Node[] {
  const { type } = pattern;
  if (type === "assignment_pattern" || type === "object_assignment_pattern") {
    return destructure(l, field(pattern, "left")!, l.op(pattern, "either", value, l.of(pattern, "right")));
  }
  if (type === "rest_pattern") return parts(pattern).flatMap((inner) => destructure(l, inner, value));
  if (type !== "object_pattern" && type !== "array_pattern") return [l.bind(pattern, l.text(pattern), value)];
  const name = l.temporary();
  const whole = l.name(pattern, name);
  return [
    l.bind(pattern, name, value),
    ...parts(pattern).flatMap((item, position) => {
      if (item.type === "rest_pattern") return destructure(l, item, whole);
      if (type === "array_pattern") return destructure(l, item, l.member(whole, String(position)));
      const key = field(item, "key") ?? field(item, "left") ?? item;
      return destructure(l, field(item, "value") ?? item, l.index(whole, keyOf(l, key)));
    }),
  ];
}

/** The key of a property: a name stands for itself. */
export function keyOf(l: Lowerer, key: Syntax): Node {
  return /identifier/.test(key.type) ? l.literal(key, l.text(key)) : l.one(key);
}

function unquoted(name: string): string {
  return name.replace(/^["']|["']$/g, "");
}

function decoratorsOf(l: Lowerer, syntax: Syntax | undefined): Node[] {
  return partsOfKind(syntax, "decorator").map((decorator) => l.inner(decorator));
}

/** `undefined` is lowered to null, but JSON leaves such a value out. */
function admitsOnlyUndefined(l: Lowerer, declaration: Syntax): boolean {
  const type = l.text(field(declaration, "type"));
  return type.endsWith("| undefined") && !/\bnull\b/.test(type);
}

/** The keywords before a member's name. */
function modifiersOf(l: Lowerer, syntax: Syntax, name: Syntax | undefined): string[] {
  const isKeyword = (it: Syntax) => !it.isNamed || it.type.endsWith("_modifier");
  const keywords = syntax.children.filter((it) => isKeyword(it) && it.endIndex <= (name?.startIndex ?? 0));
  const words = keywords.flatMap((it): string[] => l.text(it).match(/\w+/g) ?? []);
  if (hasChild(syntax, "?")) words.push("optional");
  if (admitsOnlyUndefined(l, syntax)) words.push("omissible");
  return words.map((word) => word === "get" ? "getter" : word);
}

export function typeParamsOf(l: Lowerer, syntax: Syntax): TypeParam[] | undefined {
  const list = field(syntax, "type_parameters");
  const inside = (item: Syntax, name: string) => l.optional(parts(field(item, name))[0]);
  return list && parts(list).map((item) => (
    { name: l.text(field(item, "name")), bound: inside(item, "constraint"), fallback: inside(item, "value") }
  ));
}

export function lowerFunction(syntax: Syntax, l: Lowerer, rest: Partial<FunctionNode> = {}): FunctionNode {
  const lone = field(syntax, "parameter");
  const patterns: (() => Node[])[] = [];
  const params = (lone ? [lone] : parts(field(syntax, "parameters"))).map((item): Param => {
    const pattern = field(item, "pattern") ?? (item.type === "assignment_pattern" ? field(item, "left")! : item);
    const isRest = pattern.type === "rest_pattern";
    const target = isRest ? parts(pattern)[0] ?? pattern : pattern;
    const name = target.type === "identifier" || target.type === "this" ? l.text(target) : l.temporary();
    if (name.startsWith("#")) patterns.push(() => destructure(l, target, l.name(target, name)));
    return l.param(item, name, {
      type: l.optional(field(item, "type")),
      value: l.optional(field(item, "value") ?? field(item, "right")),
      rest: isRest ? "positional" : undefined,
      annotations: decoratorsOf(l, item),
      modifiers: item === pattern ? [] : modifiersOf(l, item, pattern),
    });
  }).filter(({ name }) => name !== "this");
  const body = field(syntax, "body");
  return l.function(syntax, {
    params,
    typeParams: typeParamsOf(l, syntax),
    type: l.optional(field(syntax, "return_type")),
    body: body && (() => [
      ...patterns.flatMap((bind) => bind()),
      ...l.storesInFields(syntax, params.filter(isProperty)),
      ...body.type === "statement_block" ? l.block(body) : [l.return(body, l.one(body))],
    ]),
    ...rest,
  });
}

function isProperty({ modifiers }: Param): boolean {
  return modifiers.some((word) => /^(private|public|protected|readonly)$/.test(word));
}

export function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const exported = syntax.parent?.type === "export_statement" ? syntax.parent : undefined;
  const heritage = partsOfKind(syntax, "class_heritage", "extends_type_clause").flatMap(parts);
  return l.class(syntax, {
    start: (exported ?? syntax).startIndex,
    annotations: [...decoratorsOf(l, exported), ...decoratorsOf(l, syntax)],
    modifiers: /^(abstract|interface)/.exec(syntax.type)?.slice(1) ?? [],
    typeParams: typeParamsOf(l, syntax),
    bases: heritage.flatMap((clause) => {
      if (clause.type === "implements_clause") return l.each(parts(clause));
      if (clause.type !== "extends_clause") return l.one(clause);
      return l.withTypeArgs(l.of(clause, "value"), l.each(parts(field(clause, "type_arguments"))));
    }),
    members: () => lowerMembers(l, field(syntax, "body")),
  });
}

/** The members of a class, an interface or an object type. A method's decorators may stand beside it. */
export function lowerMembers(l: Lowerer, body: Syntax | undefined): Node[] {
  let decorators: Syntax[] = [];
  return parts(body).flatMap((member): Node | Node[] => {
    if (member.type === "decorator") {
      decorators.push(member);
      return [];
    }
    const key = field(member, "name") ?? field(member, "property");
    const declared = {
      ...l.span(member, key),
      name: unquoted(l.text(key)),
      start: (decorators[0] ?? member).startIndex,
      annotations: [...decorators.map((it) => l.inner(it)), ...decoratorsOf(l, member)],
      modifiers: modifiersOf(l, member, key),
    };
    decorators = [];
    const isOverload = member.type === "method_signature" && body!.type === "class_body";
    if (!key || isOverload || member.type === "index_signature") return [];
    const value = field(member, "value");
    if (value && /^(arrow_function|function_expression)$/.test(value.type)) return lowerFunction(value, l, declared);
    if (!/method/.test(member.type)) {
      return l.bind(member, "", l.optional(value), { ...declared, type: l.optional(field(member, "type")) });
    }
    const method = lowerFunction(member, l, declared);
    const properties = method.params.filter(isProperty).map((param): Node => ({
      ...param,
      kind: "bind",
      modifiers: ["parameter"],
    }));
    return [method, ...properties];
  });
}

export function lowerEnum(syntax: Syntax, l: Lowerer): Node {
  const members = () => {
    let next = 0;
    return parts(field(syntax, "body")).map((member) => {
      const value = l.optional(field(member, "value")) ?? l.literal(member, next);
      next = value.kind === "literal" && typeof value.value === "number" ? value.value + 1 : next + 1;
      return l.bind(member, unquoted(l.text(field(member, "name") ?? member)), value, { modifiers: ["static"] });
    });
  };
  return l.declare(l.class(syntax, { modifiers: ["enum"], members }));
}
