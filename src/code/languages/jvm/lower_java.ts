import {
  type Arg,
  type BindNode,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Outline,
  type Param,
  type TypeParam,
} from "../../ir/nodes.ts";
import { asMember, field, hasChild, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { type Arm, lowerArms, openArm } from "../switches.ts";

/** A class with its package, which needs no import. */
const QUALIFIED_CLASS = /^(?!this\.)(?:[a-z][a-z\d_]*\.){2,}[A-Z]+[a-z]\w*$/;
const MAX_DIMENSIONS = 8;

export function lowerJava(root: Syntax, text: string, path: string): Outline {
  return { body: new Lowerer(text, path, RULES).block(root) };
}

function marksOf(l: Lowerer, syntax: Syntax): { annotations: Node[]; modifiers: string[] } {
  const marks = partsOfKind(syntax, "modifiers")[0]?.children ?? [];
  return {
    annotations: l.each(marks.filter(({ type }) => type.endsWith("annotation"))),
    modifiers: marks.filter(({ isNamed }) => !isNamed).map((it) => l.text(it)),
  };
}

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  return parts(list).map((item) =>
    item.type === "element_value_pair" ? l.entry(field(item, "key")!, l.of(item, "value")) : { value: l.one(item) }
  );
}

function typeParamsOf(l: Lowerer, syntax: Syntax): TypeParam[] | undefined {
  const list = field(syntax, "type_parameters");
  return list && parts(list).map((item) => ({
    name: l.text(partsOfKind(item, "type_identifier")[0]),
    bound: l.optional(parts(partsOfKind(item, "type_bound")[0])[0]),
  }));
}

/** The type of a variable, which has none with `var`. Brackets may follow its name, as in `int sizes[]`. */
function declaredType(l: Lowerer, type: Syntax | undefined, variable?: Syntax): Node | undefined {
  return type && l.text(type) !== "var" ? withDimensions(l, l.one(type), field(variable, "dimensions")) : undefined;
}

function withDimensions(l: Lowerer, item: Node, dimensions: Syntax | undefined): Node {
  const brackets = dimensions?.children.filter(({ type }) => type === "[").slice(0, MAX_DIMENSIONS) ?? [];
  return brackets.reduce((type, at) => l.arrayOf(at, type), item);
}

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  return (list?.type === "identifier" ? [list] : parts(list)).map((item) => {
    const [spread] = partsOfKind(item, "variable_declarator");
    const name = l.text(field(spread ?? item, "name") ?? item);
    return l.param(item, name, {
      ...marksOf(l, item),
      type: spread
        ? l.arrayOf(item, l.one(parts(item).find(({ type }) => type !== "modifiers")))
        : declaredType(l, field(item, "type"), item),
      rest: spread && "positional",
    });
  });
}

function lowerMethod(syntax: Syntax, l: Lowerer): FunctionNode {
  const body = field(syntax, "body");
  return l.function(syntax, {
    ...marksOf(l, syntax),
    ...syntax.type === "constructor_declaration" && { name: "constructor" },
    typeParams: typeParamsOf(l, syntax),
    params: lowerParameters(l, field(syntax, "parameters")),
    type: l.optional(field(syntax, "type")),
    body: body && (() => /block|body/.test(body.type) ? l.block(body) : [l.return(body, l.one(body))]),
  });
}

function lowerVariables(syntax: Syntax, l: Lowerer): BindNode[] {
  const marks = marksOf(l, syntax);
  if (syntax.type === "constant_declaration") marks.modifiers.push("static");
  if (syntax.parent?.type === "enum_body_declarations") marks.modifiers.push("field");
  return syntax.childrenForFieldName("declarator").map((item) =>
    l.bind(item, "", l.optional(field(item, "value")), {
      ...l.span(syntax, field(item, "name")),
      ...marks,
      type: declaredType(l, field(syntax, "type"), item),
    })
  );
}

function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const { annotations, modifiers } = marksOf(l, syntax);
  const heritage = partsOfKind(syntax, "superclass", "super_interfaces", "extends_interfaces").flatMap(parts);
  const components = () => lowerParameters(l, field(syntax, "parameters"));
  return l.class(syntax, {
    annotations,
    modifiers: [...modifiers, syntax.type.split("_")[0]!],
    typeParams: typeParamsOf(l, syntax),
    bases: l.each(heritage.flatMap((it) => it.type === "type_list" ? parts(it) : it)),
    members: () => [
      ...components().map((param): Node => ({ ...param, kind: "bind" })),
      ...lowerMembers(l, field(syntax, "body"), l.text(field(syntax, "name"))),
      ...lowerInitializers(l, field(syntax, "body")),
    ],
  });
}

/** In a class without a constructor, the blocks of its body do a constructor's work. */
function lowerInitializers(l: Lowerer, body: Syntax | undefined): FunctionNode[] {
  const blocks = partsOfKind(body, "block");
  if (!blocks[0] || partsOfKind(body, "constructor_declaration").length > 0) return [];
  const constructor = l.storingConstructor(blocks[0], [], () => blocks.flatMap((it) => l.block(it)));
  return [Object.assign(constructor, { start: blocks[0].startIndex, end: blocks.at(-1)!.endIndex })];
}

function lowerMembers(l: Lowerer, body: Syntax | undefined, className: string): Node[] {
  return parts(body).flatMap((member): Node | Node[] => {
    if (member.type === "enum_body_declarations") return lowerMembers(l, member, className);
    if (member.type !== "enum_constant") return l.statements(member).map(asMember);
    const [name, args] = [l.text(field(member, "name")), argumentsOf(l, field(member, "arguments"))];
    return l.bind(member, name, args.length > 0 ? l.call(l.name(member, className), args) : l.literal(member, name), {
      annotations: marksOf(l, member).annotations,
      modifiers: ["static"],
    });
  });
}

function lowerNew(syntax: Syntax, l: Lowerer): Node {
  const [type, [body]] = [l.of(syntax, "type"), partsOfKind(syntax, "class_body")];
  const target = body ? l.class(syntax, { bases: [type], members: () => lowerMembers(l, body, "") }) : type;
  return l.call(target, argumentsOf(l, field(syntax, "arguments")));
}

function lowerImport(syntax: Syntax, l: Lowerer): Node | Node[] {
  const [path, star] = parts(syntax);
  const target = l.import(syntax, l.text(path));
  if (!star) return l.hoisted(syntax, l.text(field(path, "name") ?? path), target);
  return hasChild(syntax, "static") ? l.wildcard(syntax, target) : [];
}

function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const [object, name] = [field(syntax, "object"), field(syntax, "name")!];
  const callee = object ? l.member(l.one(object), name) : l.name(name);
  const typeArgs = l.each(parts(field(syntax, "type_arguments")));
  return l.call(l.withTypeArgs(callee, typeArgs), argumentsOf(l, field(syntax, "arguments")));
}

/** `a.b.C` is an import where its names are those of a package and a class. */
function lowerQualified(syntax: Syntax, l: Lowerer): Node {
  const member = l.member(l.inner(syntax), parts(syntax).at(-1));
  const whole = /^[A-Z]/.test(lastName(member)) ? dottedName(member) : "";
  return QUALIFIED_CLASS.test(whole) ? l.import(syntax, whole) : member;
}

/** Has a `?` for each part that is no name. */
function dottedName(node: Node): string {
  return node.kind === "member" ? `${dottedName(node.of)}.${lastName(node)}` : node.kind === "name" ? node.name : "?";
}

function lowerInstanceOf(syntax: Syntax, l: Lowerer): Node {
  const [value, name, pattern] = [l.of(syntax, "left"), field(syntax, "name"), field(syntax, "pattern")];
  if (pattern) return l.unknown(syntax, [value, ...l.statements(pattern)]);
  const type = l.of(syntax, "right");
  return l.op(syntax, "is", name ? l.matched(name, type, value) : value, type);
}

function lowerCaught(syntax: Syntax, l: Lowerer): Node {
  const types = l.each(parts(partsOfKind(syntax, "catch_type")[0]));
  return l.matched(field(syntax, "name") ?? syntax, types.length === 1 ? types[0] : l.op(syntax, "union", ...types));
}

/** A pattern or a guard is not decided. `default` has no value. */
function valuesOfLabel(l: Lowerer, label: Syntax): Node[] {
  const given = parts(label);
  if (/\bdefault$/.test(l.text(label))) return [];
  return given.some(({ type }) => type === "pattern") ? [l.unknown(label, l.block(label))] : l.each(given);
}

function armsIn(l: Lowerer, group: Syntax): Arm[] {
  const labels = partsOfKind(group, "switch_label");
  const statements = parts(group).slice(labels.length);
  const arms = labels.map((it, index) =>
    openArm(l, valuesOfLabel(l, it), index === labels.length - 1 ? statements : [])
  );
  return group.type === "switch_rule" ? arms.map((it) => ({ ...it, fallsThrough: false })) : arms;
}

/** A switch has a known value only where each of its arms gives one for some literals. */
function lowerSwitch(syntax: Syntax, l: Lowerer): Node {
  const arms = parts(field(syntax, "body"));
  const isPlain = (arm: Syntax) =>
    arm.type === "switch_rule" && parts(arm)[1]?.type !== "block" &&
    parts(parts(arm)[0]).every(({ type }) => type.endsWith("_literal"));
  if (!arms.every(isPlain)) {
    return l.unknown(syntax, lowerArms(l, syntax, l.of(syntax, "condition"), arms.flatMap((it) => armsIn(l, it))));
  }
  const cases = arms.map(parts).map(([label, body]) => ({ tests: l.each(parts(label)), body: l.statements(body) }));
  return l.scoped(syntax, l.cases(syntax, l.of(syntax, "condition"), cases));
}

/** Without an `L` these are the 32 bits of an `int`, so `0xFFFFFFFF` is -1. */
function lowerBits(syntax: Syntax, l: Lowerer): Node {
  const number = l.numberOrOctal(syntax);
  return number.kind === "literal" && !/l$/i.test(l.text(syntax))
    ? l.literal(syntax, Number(number.value) | 0)
    : number;
}

const RULES = rules<Lowerer>({
  "identifier type_identifier this super integral_type floating_point_type boolean_type void_type": (it, l) =>
    l.name(it),
  "string_literal": (it, l) => l.literal(it, unescape(l.text(it).replace(/^"""\n?|"""$|^"|"$/g, ""))),
  "character_literal": (it, l) => l.literal(it, l.text(it).slice(1, -1)),
  "decimal_integer_literal decimal_floating_point_literal": (it, l) => l.number(it),
  "hex_integer_literal octal_integer_literal binary_integer_literal": lowerBits,
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "null_literal": (it, l) => l.literal(it, null),
  "array_initializer element_value_array_initializer": (it, l) => l.list(it, l.each(parts(it))),
  "field_access scoped_type_identifier": lowerQualified,
  "scoped_identifier": (it, l) => l.member(l.inner(it), parts(it).at(-1)),
  "method_reference": (it, l) => l.member(l.inner(it), parts(it).length > 1 ? parts(it).at(-1) : "new"),
  "array_access": (it, l) => l.index(l.of(it, "array"), l.of(it, "index")),
  "generic_type": (it, l) => l.withTypeArgs(l.inner(it), l.each(parts(parts(it)[1]))),
  "array_type": (it, l) => withDimensions(l, l.of(it, "element"), field(it, "dimensions")),
  "annotation marker_annotation": (it, l) => l.call(l.of(it, "name"), argumentsOf(l, field(it, "arguments"))),
  "method_invocation": lowerCall,
  "explicit_constructor_invocation": (it, l) =>
    field(it, "constructor")?.type === "super"
      ? l.call(l.name(it, "super"), argumentsOf(l, field(it, "arguments")))
      : [],
  "object_creation_expression": lowerNew,
  "lambda_expression method_declaration constructor_declaration": lowerMethod,
  "binary_expression": (it, l) => l.infix(it),
  "unary_expression": (it, l) =>
    l.source[it.startIndex] === "!" ? l.op(it, "not", l.of(it, "operand")) : l.negated(it, l.of(it, "operand")),
  "ternary_expression if_statement": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "assignment_expression": (it, l) => l.assignment(it),
  "cast_expression": (it, l) => l.cast(l.of(it, "value"), l.of(it, "type")),
  "array_creation_expression": (it, l) =>
    l.optional(field(it, "value")) ?? l.cast(l.unknown(it), l.arrayOf(it, l.of(it, "type"))),
  "switch_expression": lowerSwitch,
  "instanceof_expression": lowerInstanceOf,
  "type_pattern record_pattern_component": (it, l) => l.matched(parts(it).at(-1) ?? it, declaredType(l, parts(it)[0])),
  "catch_formal_parameter": lowerCaught,
  "parenthesized_expression class_literal": (it, l) => l.inner(it),
  "annotated_type wildcard": (it, l) => l.one(parts(it).at(-1)),

  "package_declaration": () => [],
  "import_declaration": lowerImport,
  "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration": (it, l) =>
    l.declare(lowerClass(it, l)),
  "field_declaration constant_declaration local_variable_declaration": lowerVariables,
  "resource": (it, l) =>
    l.bind(it, l.text(field(it, "name")), l.of(it, "value"), { type: declaredType(l, field(it, "type")) }),
  "expression_statement try_statement try_with_resources_statement resource_specification finally_clause synchronized_statement ERROR":
    (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "catch_clause": (it, l) => l.perhaps(it, l.block(it)),
  "enhanced_for_statement": (it, l) =>
    l.typedLoop(
      it,
      l.text(field(it, "name")),
      declaredType(l, field(it, "type")),
      l.of(it, "value"),
      l.statements(field(it, "body")),
    ),
  "for_statement while_statement do_statement": (it, l) => l.openLoop(it, "init", "condition"),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "throw_statement": (it, l) => [...l.block(it), l.return(it)],
  "continue_statement": (it, l) => l.continue(it),
});
