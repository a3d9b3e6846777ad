import { folderOf } from "../../../folder/paths.ts";
import type { Arg, Node, Outline } from "../../ir/nodes.ts";
import { field, Lowerer, parts, rules, type Syntax, unescape } from "../lowerer.ts";
import { lowerArms, openArm } from "../switches.ts";
import { destructure, keyOf, lowerClass, lowerEnum, lowerFunction, typeParamsOf } from "./declarations.ts";
import { lowerExport, lowerImport, lowerNamespace } from "./modules.ts";
import { TYPE_RULES } from "./types.ts";

export function lowerJavaScript(root: Syntax, text: string, path: string): Outline {
  const l = new Lowerer(text, path, RULES);
  const exports = l.name(root, "exports");
  const prelude = [
    l.bind(root, "exports", l.record(root, [])),
    l.bind(root, "module", l.record(root, [l.entry(root, exports, "exports")])),
  ];
  return { body: [...prelude, ...l.block(root)], exports: l.member(l.name(root, "module"), "exports") };
}

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  if (list?.type === "template_string") return [{ value: l.one(list) }];
  return parts(list).map((item) =>
    item.type === "spread_element" ? { value: l.inner(item), spread: true } : { value: l.one(item) }
  );
}

/** The names by which a module knows its file or its folder. Its URL counts as its path. */
function ownLocation(at: Syntax, name: string, l: Lowerer): Node | undefined {
  if (name === "__dirname" || name === "import.meta.dirname") return l.literal(at, `/${folderOf(l.path)}`);
  if (name === "__filename" || name === "import.meta.url") return l.literal(at, `/${l.path}`);
}

function lowerMember(syntax: Syntax, l: Lowerer): Node {
  const isMeta = field(syntax, "object")?.type === "meta_property";
  return (isMeta && ownLocation(syntax, l.text(syntax), l)) ||
    l.member(l.of(syntax, "object"), field(syntax, "property"));
}

function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const target = field(syntax, "function") ?? field(syntax, "constructor");
  const args = argumentsOf(l, field(syntax, "arguments"));
  const callee = l.one(target);
  const name = callee.kind === "name" ? callee.name : "";
  // The grammar takes `await (a).b` for a call of a function named `await`.
  if (args[0] && name === "await") return l.awaited(args[0].value);
  const isImport = target?.type === "import" || name === "require";
  if (args[0] && isImport) return { kind: "import", line: syntax.line, from: args[0].value };
  // A URL that is relative to the module's own is a path from its folder.
  if (name === "URL" && isOwnUrl(l, parts(field(syntax, "arguments"))[1])) {
    return l.template(syntax, [`/${folderOf(l.path)}/`, args[0]!.value]);
  }
  const call = l.call(withTypeArguments(l, callee, syntax), args);
  // It also takes `await f<T>()` for a call of `await f`.
  return target?.type === "await_expression" ? l.awaited(call) : call;
}

function isOwnUrl(l: Lowerer, syntax: Syntax | undefined): boolean {
  return field(syntax, "object")?.type === "meta_property" && l.text(field(syntax, "property")) === "url";
}

function withTypeArguments(l: Lowerer, generic: Node, syntax: Syntax): Node {
  return l.withTypeArgs(generic, l.each(parts(field(syntax, "type_arguments"))));
}

/** A function takes the name under which it is stored, and the comment above that statement. */
function named(value: Node, name: string, statement: Syntax): Node {
  const isAnonymous = (value.kind === "function" || value.kind === "class") && !value.name;
  return isAnonymous ? { ...value, name, start: statement.startIndex } : value;
}

function lowerAlias(syntax: Syntax, l: Lowerer): Node {
  const [name, typeParams] = [l.text(field(syntax, "name")), typeParamsOf(l, syntax)];
  const type = named(l.of(syntax, "value"), name, syntax);
  const value = type.kind === "class" ? { ...type, typeParams } : type;
  return l.bind(syntax, name, value, { hoisted: true, modifiers: ["type"], typeParams });
}

/** A literal shows more than the type that it is cast to. */
function lowerCast(l: Lowerer, operand: Syntax | undefined, type: Syntax | undefined): Node {
  const value = l.one(operand);
  return /^(literal|list|record|function)$/.test(value.kind) ? value : l.cast(value, l.optional(type));
}

function lowerDeclarator(syntax: Syntax, l: Lowerer): Node[] {
  const pattern = field(syntax, "name")!;
  const [value, type] = [l.optional(field(syntax, "value")), l.optional(field(syntax, "type"))];
  if (pattern.type !== "identifier") return destructure(l, pattern, l.cast(value ?? l.unknown(syntax), type));
  return [l.bind(syntax, l.text(pattern), value && named(value, l.text(pattern), syntax), { type })];
}

function lowerAssignment(syntax: Syntax, l: Lowerer): Node | Node[] {
  const [left, value] = [field(syntax, "left")!, l.of(syntax, "right")];
  if (/_pattern$/.test(left.type)) return destructure(l, left, value);
  const name = l.text(field(left, "property") ?? left);
  return l.assign(l.one(left), name === "exports" ? value : named(value, name, syntax));
}

function lowerObject(syntax: Syntax, l: Lowerer): Node {
  return l.record(
    syntax,
    parts(syntax).map((item): Arg => {
      if (item.type === "spread_element") return { value: l.inner(item), spread: true };
      if (item.type === "method_definition") {
        return { key: keyOf(l, field(item, "name")!), value: lowerFunction(item, l) };
      }
      const key = field(item, "key");
      if (!key) return l.entry(item, l.name(item));
      return { key: keyOf(l, key), value: named(l.of(item, "value"), l.text(key).replace(/\W/g, ""), item) };
    }),
  );
}

function lowerUnary(syntax: Syntax, l: Lowerer): Node {
  const [sign, operand] = [l.source[syntax.startIndex], l.of(syntax, "argument")];
  return sign === "!" ? l.op(syntax, "not", operand) : l.negated(syntax, operand);
}

function lowerLoop(syntax: Syntax, l: Lowerer): Node {
  const item = l.temporary();
  const left = field(syntax, "left")!;
  return l.loop(syntax, item, l.of(syntax, "right"), [
    ...destructure(l, left, l.name(left, item)),
    ...l.statements(field(syntax, "body")),
  ]);
}

/** A loop that counts up to a list's length visits each index. Any other runs once. */
function lowerCountingLoop(syntax: Syntax, l: Lowerer): Node {
  const test = field(syntax, "condition");
  const [index, limit] = [field(test, "left"), field(test, "right")];
  const body = l.statements(field(syntax, "body"));
  const startsAtZero = parts(field(syntax, "initializer"))
    .some((it) => l.text(field(it, "name")) === l.text(index) && l.text(field(it, "value")) === "0");
  const endsAtLength = l.text(field(test, "operator")) === "<" && l.text(field(limit, "property")) === "length";
  if (!startsAtZero || !endsAtLength) return l.loop(syntax, l.temporary(), l.unknown(syntax), body);
  return l.loop(syntax, l.temporary(), l.of(limit!, "object"), body, l.text(index));
}

function lowerSwitch(syntax: Syntax, l: Lowerer): Node[] {
  const arms = parts(field(syntax, "body"))
    .map((arm) => openArm(l, l.each(arm.childrenForFieldName("value")), arm.childrenForFieldName("body")));
  return lowerArms(l, syntax, l.of(syntax, "value"), arms);
}

const RULES = rules<Lowerer>({
  "identifier type_identifier predefined_type this super": (it, l) => {
    const name = l.text(it);
    return ownLocation(it, name, l) ?? (name === "undefined" ? l.literal(it, null) : l.name(it, name));
  },
  "string": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "template_string": (it, l) =>
    l.template(
      it,
      parts(it).map((piece) => piece.type === "template_substitution" ? l.inner(piece) : unescape(l.text(piece))),
    ),
  "regex": (it, l) =>
    l.call(l.name(it, "RegExp"), ["pattern", "flags"].map((name) => l.literal(it, l.text(field(it, name))))),
  "number": (it, l) => l.numberOrOctal(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "null undefined": (it, l) => l.literal(it, null),
  "meta_property": (it, l) => l.name(it, "import.meta"),
  "array": (it, l) => l.list(it, argumentsOf(l, it)),
  "object": lowerObject,
  "member_expression": lowerMember,
  "subscript_expression": (it, l) => l.index(l.of(it, "object"), l.of(it, "index")),
  "call_expression new_expression": lowerCall,
  "binary_expression": (it, l) => l.infix(it),
  "unary_expression": lowerUnary,
  "ternary_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), [l.of(it, "consequence")], [l.of(it, "alternative")]),
  "assignment_expression": lowerAssignment,
  "augmented_assignment_expression": (it, l) => l.assign(l.of(it, "left"), l.infix(it)),
  "parenthesized_expression satisfies_expression non_null_expression computed_property_name": (it, l) => l.inner(it),
  "instantiation_expression": (it, l) => withTypeArguments(l, l.inner(it), it),
  "await_expression": (it, l) => l.awaited(l.inner(it)),
  "as_expression": (it, l) => lowerCast(l, parts(it)[0], parts(it)[1]),
  "type_assertion": (it, l) => lowerCast(l, parts(it).at(-1), parts(parts(it)[0])[0]),
  "arrow_function function_expression generator_function": (it, l) => lowerFunction(it, l),
  "class": lowerClass,

  ...TYPE_RULES,
  "type_alias_declaration": lowerAlias,

  "import_statement": lowerImport,
  "export_statement": lowerExport,
  "internal_module": lowerNamespace,
  "lexical_declaration variable_declaration expression_statement sequence_expression else_clause finally_clause ERROR":
    (it, l) => l.block(it),
  "variable_declarator": lowerDeclarator,
  "function_declaration generator_function_declaration": (it, l) => l.declare(lowerFunction(it, l)),
  "class_declaration abstract_class_declaration": (it, l) => l.declare(lowerClass(it, l), undefined, false),
  "interface_declaration": (it, l) => l.hoisted(it, l.text(field(it, "name")), lowerClass(it, l)),
  "enum_declaration": lowerEnum,
  "statement_block": (it, l) => l.scoped(it, l.block(it)),
  "if_statement": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "switch_statement": lowerSwitch,
  "for_in_statement": lowerLoop,
  "for_statement": lowerCountingLoop,
  "while_statement do_statement": (it, l) => l.loop(it, l.temporary(), l.unknown(it), l.statements(field(it, "body"))),
  "try_statement": (it, l) => [
    l.perhaps(it, l.block(field(field(it, "handler"), "body"))),
    ...l.statements(field(it, "body")),
    ...l.statements(field(it, "finalizer")),
  ],
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "throw_statement": (it, l) => [l.perhaps(it, [l.inner(it)]), l.return(it)],
  "continue_statement": (it, l) => l.continue(it),
  "jsx_element jsx_self_closing_element ambient_declaration function_signature": (it, l) => l.unknown(it),
});
