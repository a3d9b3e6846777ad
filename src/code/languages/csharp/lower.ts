import {
  type Arg,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Outline,
  type Param,
} from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";

export function lowerCSharp(root: Syntax, text: string, path: string): Outline {
  return { body: new Lowerer(text, path, RULES).block(root) };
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
    return name && parts(item).length > 1 ? l.entry(name, l.one(value)) : { value: l.one(value) };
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
  return rest ? [...params, l.param(rest, l.text(rest), { rest: "positional" })] : params;
}

function lowerMethod(syntax: Syntax, l: Lowerer): FunctionNode {
  const body = field(syntax, "body");
  const params = lowerParameters(l, field(syntax, "parameters"));
  const [initializer] = partsOfKind(syntax, "constructor_initializer");
  const callBase = () =>
    /^:\s*base/.test(l.text(initializer))
      ? [l.call(l.name(initializer!, "super"), argumentsOf(l, parts(initializer)[0]))]
      : [];
  return l.function(syntax, {
    ...marksOf(l, syntax),
    ...syntax.type === "constructor_declaration" && { name: "constructor" },
    receiver: params[0]?.modifiers.includes("this") ? params.shift() : undefined,
    params,
    type: l.optional(field(syntax, "returns")),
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
  const type = l.of(declaration, "type");
  return partsOfKind(declaration, "variable_declarator").map((item) =>
    l.bind(item, "", valueOf(l, parts(item)[1], type), {
      ...l.span(syntax, field(item, "name")),
      ...marksOf(l, syntax),
      type,
    })
  );
}

function lowerProperty(syntax: Syntax, l: Lowerer): Node {
  const { annotations, modifiers } = marksOf(l, syntax);
  const [type, accessors] = [l.of(syntax, "type"), l.text(field(syntax, "accessors"))];
  const getter = field(parts(field(syntax, "accessors"))[0], "body");
  const value = valueOf(l, field(syntax, "value") ?? (getter?.type === "block" ? undefined : getter), type);
  modifiers.push("property");
  if (/\b(set|init)\b/.test(accessors)) modifiers.push("settable");
  else if (value && !accessors) modifiers.push("computed");
  return l.bind(syntax, "", value, { ...l.span(syntax), annotations, modifiers, type });
}

/** In `class Endpoint : Endpoint<Request>`, the base is another type of the same name. */
function lowerBase(l: Lowerer, syntax: Syntax | undefined, className: string): Node {
  const base = l.one(syntax);
  const isNamesake = base.kind === "name" && base.name === className;
  return isNamesake ? l.withTypeArgs(l.import(syntax!, className), base.typeArgs ?? []) : base;
}

function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const { annotations, modifiers } = marksOf(l, syntax);
  const heritage = parts(partsOfKind(syntax, "base_list")[0]);
  const baseArguments =
    heritage.flatMap((it) => it.type === "argument_list" ? it : partsOfKind(it, "argument_list"))[0];
  const members = (): Node[] => {
    const declared = l.block(field(syntax, "body")).map((node) =>
      node.kind === "bind" && node.hoisted ? node.value! : node
    );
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
    lowerBase(l, it.type === "primary_constructor_base_type" ? parts(it)[0] : it, l.text(field(syntax, "name")))
  );
  return l.class(syntax, { annotations, modifiers: [...modifiers, syntax.type.split("_")[0]!], bases, members });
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
  const isName = (index: number) =>
    index >= 0 && /^\s*=/.test(l.source.slice(items[index]!.endIndex, items[index + 1]?.startIndex ?? 0));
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
  const target = l.import(syntax, l.text(parts(syntax).at(-1)));
  if (field(syntax, "name") && parts(syntax).length > 1) {
    return l.hoisted(syntax, l.text(field(syntax, "name")), target);
  }
  return l.text(syntax).includes("using static ") ? { kind: "wildcard", line: syntax.line, of: target } : [];
}

const RULES = rules<Lowerer>({
  "identifier predefined_type this": (it, l) => l.name(it, l.text(it).replace(/^@/, "")),
  "base": (it, l) => l.name(it, "super"),
  "generic_name": (it, l) => l.withTypeArgs(l.inner(it), l.each(parts(parts(it)[1]))),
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
  "invocation_expression": lowerCall,
  "object_creation_expression": (it, l) => lowerNew(it, l),
  "anonymous_object_creation_expression": lowerAnonymousObject,
  "alias_qualified_name": (it, l) => l.one(field(it, "name")),
  "lambda_expression method_declaration": lowerMethod,
  "constructor_declaration": (it, l) =>
    l.text(field(it, "name")) === "extension" ? lowerExtension(it, l) : lowerMethod(it, l),
  "binary_expression": (it, l) => l.binary(it, l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right")),
  "prefix_unary_expression": (it, l) => l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.unknown(it),
  "conditional_expression if_statement": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "assignment_expression": (it, l) => {
    const [operator, value] = [l.text(field(it, "operator")), l.of(it, "right")];
    return l.assign(l.of(it, "left"), operator === "=" ? value : l.binary(it, operator, l.of(it, "left"), value));
  },
  "parenthesized_expression await_expression postfix_unary_expression typeof_expression arrow_expression_clause as_expression expression_element collection_element":
    (it, l) => l.inner(it),
  "cast_expression argument array_creation_expression implicit_array_creation_expression": (it, l) =>
    l.one(parts(it).at(-1)),
  "throw_expression": (it, l) => l.literal(it, null),

  "using_directive": lowerUsing,
  "namespace_declaration": (it, l) => l.block(field(it, "body")),
  "class_declaration interface_declaration struct_declaration record_declaration enum_declaration": (it, l) =>
    l.declare(lowerClass(it, l)),
  "enum_member_declaration": (it, l) =>
    l.bind(it, l.text(field(it, "name")), l.literal(it, l.text(field(it, "name"))), { modifiers: ["static"] }),
  "field_declaration local_declaration_statement variable_declaration": lowerVariables,
  "property_declaration": lowerProperty,
  "local_function_statement": (it, l) => l.declare(lowerMethod(it, l)),
  "file_scoped_namespace_declaration global_statement expression_statement try_statement finally_clause using_statement lock_statement preproc_if preproc_else ERROR":
    (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "catch_clause switch_section": (it, l) => l.perhaps(it, l.block(it)),
  "foreach_statement": (it, l) =>
    l.loop(it, l.text(field(it, "left")), l.of(it, "right"), l.statements(field(it, "body"))),
  "for_statement while_statement do_statement": (it, l) =>
    l.loop(it, l.temporary(), l.unknown(it), l.statements(field(it, "body"))),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "throw_statement": (it, l) => l.return(it),
  "continue_statement": (it, l) => l.continue(it),
});
