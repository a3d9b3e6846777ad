import {
  type Arg,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Outline,
  type Param,
} from "../../ir/nodes.ts";
import { asMember, field, hasChild, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { type Arm, lowerArms, openArm } from "../switches.ts";
import { declaredType, lowerGenericName, lowerPattern, nestedGenericsIn, typeParamsOf, withArity } from "./types.ts";

class CSharpLowerer extends Lowerer {
  nestedGenerics = new Set<string>();
}

export function lowerCSharp(root: Syntax, text: string, path: string): Outline {
  const l = new CSharpLowerer(text, path, RULES);
  l.nestedGenerics = nestedGenericsIn(l, root);
  return { body: l.block(root) };
}

function marksOf(l: Lowerer, syntax: Syntax): { annotations: Node[]; modifiers: string[] } {
  const modifiers = partsOfKind(syntax, "modifier").map((it) => l.text(it));
  const attributes = partsOfKind(syntax, "attribute_list").flatMap((list) => partsOfKind(list, "attribute"));
  return {
    annotations: attributes.map((it) =>
      l.call(l.of(it, "name"), argumentsOf(l, partsOfKind(it, "attribute_argument_list")[0]))
    ),
    modifiers: modifiers.includes("const") ? [...modifiers, "static"] : modifiers,
  };
}

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  return parts(list).map((item) => {
    const [name, value] = [field(item, "name"), parts(item).at(-1)];
    if (item.type === "attribute_argument" && value?.type === "assignment_expression") {
      return l.entry(field(value, "left")!, l.of(value, "right"));
    }
    const mayBeAssigned = hasChild(item, "out", "ref");
    const given = mayBeAssigned ? l.op(item, "address", l.one(value)) : l.one(value);
    return name && parts(item).length > 1 ? l.entry(name, given) : { value: given };
  });
}

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  if (list?.type === "implicit_parameter") return [l.param(list, l.text(list))];
  const params = partsOfKind(list, "parameter").map((item) => {
    const [name, last] = [field(item, "name"), parts(item).at(-1)];
    const value = last && last.startIndex > (name?.startIndex ?? Infinity) ? l.one(last) : undefined;
    return l.param(item, l.text(name).replace(/^@/, ""), {
      ...marksOf(l, item),
      type: l.optional(field(item, "type")),
      value,
    });
  });
  const rest = field(list, "name");
  return rest
    ? [...params, l.param(rest, l.text(rest), { rest: "positional", type: l.optional(field(list, "type")) })]
    : params;
}

function lowerMethod(syntax: Syntax, l: Lowerer): FunctionNode {
  const body = field(syntax, "body") ?? partsOfKind(syntax, "block")[0];
  const params = lowerParameters(l, field(syntax, "parameters"));
  const [initializer] = partsOfKind(syntax, "constructor_initializer");
  const callBase = () =>
    initializer && hasChild(initializer, "base")
      ? [l.call(l.name(initializer, "super"), argumentsOf(l, parts(initializer)[0]))]
      : [];
  return l.function(syntax, {
    ...marksOf(l, syntax),
    ...syntax.type === "constructor_declaration" && { name: "constructor" },
    receiver: params[0]?.modifiers.includes("this") ? params.shift() : undefined,
    typeParams: typeParamsOf(l, syntax),
    params,
    type: l.optional(field(syntax, "returns") ?? field(syntax, "type")),
    body: body && (() => [...callBase(), ...body.type === "block" ? l.block(body) : [l.return(body, l.one(body))]]),
  });
}

/** The grammar takes `extension(T x) { … }` for a constructor, and the methods in it for local functions. */
function lowerExtension(syntax: Syntax, l: Lowerer): Node[] {
  const [receiver] = lowerParameters(l, field(syntax, "parameters"));
  return l.block(field(syntax, "body")).flatMap((node) =>
    node.kind === "bind" && node.value?.kind === "function"
      ? Object.assign(node.value, { receiver, modifiers: [...node.value.modifiers, "static"] })
      : []
  );
}

/** A value whose `new()` takes the declared type. */
function valueOf(l: Lowerer, value: Syntax | undefined, type: Node | undefined): Node | undefined {
  return value?.type === "implicit_object_creation_expression" && type ? lowerNew(value, l, type) : l.optional(value);
}

function lowerVariables(syntax: Syntax, l: Lowerer): Node[] {
  const declaration = partsOfKind(syntax, "variable_declaration")[0] ?? syntax;
  const declared = declaredType(l, declaration);
  return partsOfKind(declaration, "variable_declarator").flatMap((item) => {
    const [names, given] = parts(item);
    const value = valueOf(l, given, declared);
    if (names?.type === "tuple_pattern") {
      const whole = l.bind(item, l.temporary(), value);
      return [whole, ...deconstruct(l, names, l.name(item, whole.name))];
    }
    // A new collection is lowered to the list of its items, which does not tell its type.
    const isCollection = value?.kind !== "call" && value?.kind !== "record" &&
      given?.type.endsWith("creation_expression");
    const type = declared ?? (isCollection ? l.optional(field(given, "type")) : undefined);
    return l.bind(item, "", value, { ...l.span(syntax, field(item, "name")), ...marksOf(l, syntax), type });
  });
}

/** Binds the names in `(a, b)` to the parts of a value. */
function deconstruct(l: Lowerer, names: Syntax, value: Node): Node[] {
  return parts(names).map((name, position) => l.bind(name, l.text(name), l.result(value, position)));
}

function lowerProperty(syntax: Syntax, l: Lowerer): Node {
  const { annotations, modifiers } = marksOf(l, syntax);
  const [type, accessors] = [l.of(syntax, "type"), field(syntax, "accessors")];
  const getter = field(parts(accessors)[0], "body");
  const value = valueOf(l, field(syntax, "value") ?? (getter?.type === "block" ? undefined : getter), type);
  modifiers.push("property");
  const setter = parts(accessors).find((it) => /^(set|init)$/.test(l.text(field(it, "name"))));
  if (setter) modifiers.push("settable", ...partsOfKind(setter, "modifier").length > 0 ? ["restricted setter"] : []);
  else if (value && !accessors) modifiers.push("computed");
  return l.bind(syntax, "", value, { ...l.span(syntax), annotations, modifiers, type });
}

function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const { annotations, modifiers } = marksOf(l, syntax);
  const heritage = parts(partsOfKind(syntax, "base_list")[0]);
  const baseArguments =
    heritage.flatMap((it) => it.type === "argument_list" ? it : partsOfKind(it, "argument_list"))[0];
  const members = (): Node[] => {
    const declared = l.block(field(syntax, "body")).map(asMember);
    const [primary] = partsOfKind(syntax, "parameter_list");
    if (!primary) return declared;
    const params = lowerParameters(l, primary);
    const marks = syntax.type === "record_declaration" ? ["public", "property", "settable"] : ["parameter"];
    const callBase = () => baseArguments ? [l.call(l.name(syntax, "super"), argumentsOf(l, baseArguments))] : [];
    return [
      l.storingConstructor(syntax, params, callBase),
      ...params.map((it): Node => ({ ...it, kind: "bind", modifiers: marks })),
      ...declared,
    ];
  };
  const bases = heritage.filter(({ type }) => type !== "argument_list").map((it) =>
    l.one(it.type === "primary_constructor_base_type" ? parts(it)[0] : it)
  );
  const typeParams = typeParamsOf(l, syntax);
  const boundAs = typeParams && withArity(l.text(field(syntax, "name")), typeParams.length);
  return l.class(syntax, {
    annotations,
    modifiers: [...modifiers, syntax.type.split("_")[0]!],
    typeParams,
    boundAs,
    bases,
    members,
  });
}

function declareClass(syntax: Syntax, l: Lowerer): Node {
  const type = lowerClass(syntax, l);
  return l.declare(type, type.boundAs);
}

/** In a string a case is its name, so that is its value. The number that it is given is its payload. */
function lowerCase(syntax: Syntax, l: Lowerer): Node {
  const name = l.text(field(syntax, "name"));
  const number = l.optional(field(syntax, "value"));
  return l.bind(syntax, name, l.literal(syntax, name), {
    annotations: marksOf(l, syntax).annotations,
    modifiers: ["static", ...number && number.kind !== "literal" ? ["computed"] : []],
    type: number?.kind === "literal" ? number : undefined,
  });
}

function lowerForEach(syntax: Syntax, l: Lowerer): Node {
  const [left, over, body] = [field(syntax, "left"), l.of(syntax, "right"), l.statements(field(syntax, "body"))];
  if (left?.type !== "tuple_pattern") return l.typedLoop(syntax, l.text(left), declaredType(l, syntax), over, body);
  const item = l.temporary();
  return l.loop(syntax, item, over, [...deconstruct(l, left, l.name(syntax, item)), ...body]);
}

function lowerNew(syntax: Syntax, l: Lowerer, type = l.of(syntax, "type")): Node {
  const made = l.call(type, argumentsOf(l, partsOfKind(syntax, "argument_list")[0]));
  const [initializer] = partsOfKind(syntax, "initializer_expression");
  const items = parts(initializer);
  if (!initializer) return made;
  if (items.some(({ type }) => type !== "assignment_expression")) return l.one(initializer);
  return l.record(syntax, items.map((it) => l.entry(field(it, "left")!, l.of(it, "right"))), made);
}

/** In `new { A = 1, b.C }`, a member without a name has that of its value. */
function lowerAnonymousObject(syntax: Syntax, l: Lowerer): Node {
  const items = parts(syntax);
  const tokens = syntax.children.filter(({ isExtra }) => !isExtra);
  const names = new Set(tokens.filter((_, index) => tokens[index + 1]?.type === "="));
  const isName = (index: number) => names.has(items[index]!);
  return l.record(
    syntax,
    items.flatMap((item, index) => {
      if (isName(index)) return [];
      const value = l.one(item);
      return l.entry(item, value, isName(index - 1) ? l.text(items[index - 1]) : lastName(value));
    }),
  );
}

function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const [callee, args] = [l.of(syntax, "function"), argumentsOf(l, field(syntax, "arguments"))];
  return callee.kind === "name" && callee.name === "nameof"
    ? l.literal(syntax, lastName(args[0]?.value))
    : l.call(callee, args);
}

/** A member whose name may have type arguments. */
function memberNamed(l: Lowerer, of: Node, name: Syntax | undefined): Node {
  const [identifier, typeArgs] = name?.type === "generic_name" ? parts(name) : [name];
  return l.withTypeArgs(l.member(of, identifier), l.each(parts(typeArgs)));
}

function lowerUsing(syntax: Syntax, l: Lowerer): Node | Node[] {
  const [alias, used] = [field(syntax, "name"), parts(syntax).at(-1)];
  const target = l.import(syntax, l.text(used));
  if (alias && parts(syntax).length > 1) {
    const type = l.one(used);
    const isPlainName = (type.kind === "name" || type.kind === "member") && !type.typeArgs;
    return isPlainName
      ? l.hoisted(syntax, l.text(alias), target)
      : { ...l.hoisted(syntax, l.text(alias), type), modifiers: ["type"] };
  }
  return hasChild(syntax, "static") ? l.wildcard(syntax, target) : [];
}

/** Only a constant without a `when` is decided. */
function lowerArm(l: Lowerer, section: Syntax): Arm {
  const colon = section.children.find(({ type }) => type === ":")?.startIndex ?? 0;
  const label = parts(section).filter(({ startIndex }) => startIndex < colon);
  const isConstant = label.length === 1 && label[0]!.type === "constant_pattern";
  const values = isConstant ? [l.inner(label[0]!)] : label.length > 0 ? [l.unknown(section, l.each(label))] : [];
  const statements = parts(section).slice(label.length);
  // The compiler lets only an empty section run on.
  return { ...openArm(l, values, statements), fallsThrough: statements.length === 0 };
}

const RULES = rules<CSharpLowerer>({
  "identifier predefined_type this": (it, l) => l.name(it, l.text(it).replace(/^@/, "")),
  "base": (it, l) => l.name(it, "super"),
  "generic_name": (it, l) => lowerGenericName(it, l, l.nestedGenerics),
  "string_literal character_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "verbatim_string_literal": (it, l) => l.literal(it, l.text(it).slice(2, -1).replaceAll('""', '"')),
  "raw_string_literal": (it, l) => l.literal(it, l.text(parts(it)[1])),
  "interpolated_string_expression": (it, l) =>
    l.template(
      it,
      partsOfKind(it, "string_content", "interpolation").map((piece) =>
        piece.type === "interpolation" ? l.one(parts(piece)[1]) : l.text(piece).replace(/([{}])\1/g, "$1")
      ),
    ),
  "integer_literal real_literal": (it, l) => l.number(it),
  "boolean_literal": (it, l) => l.literal(it, l.text(it) === "true"),
  "null_literal default_expression": (it, l) => l.literal(it, null),
  "initializer_expression collection_expression element_binding_expression tuple_expression": (it, l) =>
    l.list(it, l.each(parts(it))),
  "member_access_expression": (it, l) =>
    l.text(it) === "string.Empty" ? l.literal(it, "") : memberNamed(l, l.one(it.children[0]), field(it, "name")),
  "qualified_name": (it, l) => memberNamed(l, l.of(it, "qualifier"), field(it, "name")),
  "conditional_access_expression": (it, l) => memberNamed(l, l.inner(it), field(parts(it)[1], "name")),
  "element_access_expression": (it, l) => l.index(l.of(it, "expression"), l.one(parts(field(it, "subscript"))[0])),
  "nullable_type": (it, l) => l.nullable(it, l.inner(it)),
  "array_type": (it, l) => l.arrayOf(it, l.inner(it)),
  "tuple_type": (it, l) => l.type(it, "tuple", parts(it).map((element) => l.of(element, "type"))),
  "pointer_type": (it, l) => l.pointerTo(l.inner(it)),
  "cast_expression": (it, l) => l.cast(l.of(it, "value"), l.of(it, "type")),
  "as_expression": (it, l) => l.cast(l.of(it, "left"), l.nullable(it, l.of(it, "right"))),
  "is_expression": (it, l) => l.op(it, "is", l.of(it, "left"), l.of(it, "right")),
  "is_pattern_expression": (it, l) => lowerPattern(l, parts(it).at(-1) ?? it, l.of(it, "expression")),
  "declaration_pattern recursive_pattern": (it, l) => lowerPattern(l, it, l.unknown(it)),
  "declaration_expression catch_declaration": (it, l) =>
    field(it, "name") ? l.matched(field(it, "name")!, declaredType(l, it)) : l.of(it, "type"),
  "await_expression": (it, l) => l.awaited(l.inner(it)),
  "invocation_expression": lowerCall,
  "object_creation_expression": (it, l) => lowerNew(it, l),
  "anonymous_object_creation_expression": lowerAnonymousObject,
  "alias_qualified_name": (it, l) => l.one(field(it, "name")),
  "lambda_expression anonymous_method_expression method_declaration": lowerMethod,
  "constructor_declaration": (it, l) =>
    l.text(field(it, "name")) === "extension" ? lowerExtension(it, l) : lowerMethod(it, l),
  "binary_expression": (it, l) => l.infix(it),
  "prefix_unary_expression": (it, l) =>
    l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.negated(it, l.inner(it)),
  "conditional_expression if_statement": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "assignment_expression": (it, l) => l.assignment(it),
  "parenthesized_expression postfix_unary_expression typeof_expression arrow_expression_clause ref_type ref_expression expression_element collection_element":
    (it, l) => l.inner(it),
  "argument array_creation_expression implicit_array_creation_expression": (it, l) => l.one(parts(it).at(-1)),
  "throw_expression": (it, l) => l.literal(it, null),

  "using_directive": lowerUsing,
  "namespace_declaration": (it, l) => l.block(field(it, "body")),
  "class_declaration interface_declaration struct_declaration record_declaration enum_declaration": declareClass,
  "enum_member_declaration": lowerCase,
  "field_declaration local_declaration_statement variable_declaration": lowerVariables,
  "property_declaration": lowerProperty,
  "local_function_statement": (it, l) => l.declare(lowerMethod(it, l)),
  "file_scoped_namespace_declaration global_statement expression_statement try_statement finally_clause using_statement lock_statement preproc_if preproc_else ERROR":
    (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "catch_clause": (it, l) => l.perhaps(it, l.block(it)),
  "switch_statement": (it, l) =>
    lowerArms(
      l,
      it,
      l.of(it, "value"),
      partsOfKind(field(it, "body"), "switch_section").map((arm) => lowerArm(l, arm)),
    ),
  "from_clause": (it, l) => l.loop(it, l.text(field(it, "name")), l.one(parts(it).at(-1)), []),
  "foreach_statement": lowerForEach,
  "for_statement while_statement do_statement": (it, l) => l.openLoop(it, "initializer", "condition"),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "throw_statement": (it, l) => [...l.block(it), l.return(it)],
  "continue_statement": (it, l) => l.continue(it),
});
