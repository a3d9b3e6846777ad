import type { Arg, ClassNode, FunctionNode, Node, Outline, Param } from "../../ir/nodes.ts";
import { field, firstOfKind, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";

const TYPES = ["user_type", "nullable_type", "function_type", "parenthesized_type"];

/** A call of `get` below a variable would be taken for its getter, so one space moves up to become a semicolon. */
const PROPERTY_BEFORE_CALL = /^([ \t]{0,80}va[lr] .{0,300}[\w)"])(\n\s{0,80})[ \t](?=get ?(?:[{<]|\((?!\))))/gm;
const TYPE_ARGUMENTS = /<\s*@[^<>]{0,500}>|<[\w?\s]{1,60},\s*@[^<>]{0,500}>/g;

/**
 * Blanks what the grammar does not know: the `$$` before a string, an empty array in an annotation, and annotations and
 * a final comma in type arguments.
 */
export function simplifyKotlin(text: string): string {
  const blank = (piece: string) => piece.replace(/[^\n]/g, " ");
  return text.replace(PROPERTY_BEFORE_CALL, "$1;$2").replaceAll('$$"$', () => ' "\\$').replaceAll('$$"', '  "')
    .replaceAll("= []", '= ""').replace(
      /,(?=\s{1,80}>)/g,
      " ",
    ).replace(
      TYPE_ARGUMENTS,
      (list) => list.replace(/@[\w:]+(\([^()]*\))?/g, blank),
    );
}

/** The grammar takes `get<Article> { }` for two comparisons. */
function lowerBinary(syntax: Syntax, l: Lowerer): Node {
  const [left, operator, right] = ["left", "operator", "right"].map((name) => field(syntax, name));
  if (l.text(operator) === ">" && right?.type === "lambda_literal" && l.text(field(left, "operator")) === "<") {
    return l.call(l.withTypeArgs(l.of(left!, "left"), [l.of(left!, "right")]), [l.one(right)]);
  }
  return l.binary(syntax, l.text(operator), l.one(left), l.one(right));
}

export function lowerKotlin(root: Syntax, text: string, path: string): Outline {
  const l = new Lowerer(text, path, RULES);
  const body = parts(root).flatMap((item, index, items) => {
    const nodes = l.statements(item);
    const declared = nodes[0]?.kind === "bind" ? nodes[0].value : undefined;
    if (declared && "annotations" in declared) declared.annotations.unshift(...strayAnnotations(l, items[index - 1]));
    return nodes;
  });
  return { body: body.map((node) => node.kind === "bind" ? { ...node, hoisted: true } : node) };
}

/** The layers of an annotated expression, and what they annotate. */
function unwrapAnnotated(l: Lowerer, syntax: Syntax): { annotations: Node[]; subject: Syntax } {
  if (syntax.type !== "annotated_expression") return { annotations: [], subject: syntax };
  const { annotations, subject } = unwrapAnnotated(l, parts(syntax).at(-1)!);
  return { annotations: [...marksOf(l, syntax).annotations, ...annotations], subject };
}

/** The grammar can take the `@A("x")` above a declaration for a statement of its own: `("x")`, annotated with `@A`. */
function strayAnnotations(l: Lowerer, before: Syntax | undefined): Node[] {
  if (before?.type !== "annotated_expression") return [];
  const { annotations, subject } = unwrapAnnotated(l, before);
  if (subject.type !== "parenthesized_expression") return [];
  return [...annotations.slice(0, -1), l.call(annotations.at(-1)!, [l.inner(subject)])];
}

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

function argumentsOf(l: Lowerer, syntax: Syntax): Arg[] {
  return parts(partsOfKind(syntax, "value_arguments")[0]).map((item) => {
    const [first, second] = parts(item);
    return second
      ? l.entry(first!, l.one(second), l.text(first).replaceAll("`", ""))
      : first?.type === "spread_expression"
      ? { value: l.inner(first), spread: true }
      : { value: l.one(first) };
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

function lowerFunction(syntax: Syntax, l: Lowerer): FunctionNode {
  const nameAt = field(syntax, "name")?.startIndex ?? 0;
  const types = partsOfKind(syntax, ...TYPES);
  const extended = types.find(({ startIndex }) => startIndex < nameAt);
  const body = parts(partsOfKind(syntax, "function_body")[0])[0];
  return l.function(syntax, {
    ...ownMarks(l, syntax),
    params: lowerParameters(l, syntax),
    receiver: extended && l.param(extended, "this", { type: l.one(extended) }),
    type: l.optional(types.find(({ startIndex }) => startIndex > nameAt)),
    body: body && (() => body.type === "block" ? l.block(body) : [l.return(body, l.one(body))]),
  });
}

function lowerLambda(syntax: Syntax, l: Lowerer): FunctionNode {
  const [declared] = partsOfKind(syntax, "lambda_parameters");
  const params = declared
    ? parts(declared).map((it) => l.param(it, l.text(parts(it)[0]), { type: l.optional(parts(it)[1]) }))
    : [l.param(syntax, "it")];
  return l.function(syntax, {
    params,
    yieldsLast: true,
    body: () => parts(syntax).slice(declared ? 1 : 0).flatMap((it) => l.statements(it)),
  });
}

/** A lambda after the parentheses is the last argument of the same call. */
function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const target = parts(syntax)[0];
  const lambdas = partsOfKind(syntax, "annotated_lambda").map((it) => ({ value: l.one(parts(it).at(-1)) }));
  const callee = l.withTypeArgs(l.one(target), l.each(parts(partsOfKind(syntax, "type_arguments")[0])));
  const continuesCall = callee.kind === "call" && target?.type === "call_expression" &&
    partsOfKind(syntax, "value_arguments").length === 0;
  if (continuesCall) return { ...callee, args: [...callee.args, ...lambdas] };
  const args = [...argumentsOf(l, syntax), ...lambdas];
  const isWith = callee.kind === "name" && callee.name === "with" && args.length === 2;
  return isWith ? l.call(l.member(args[0]!.value, "run"), [args[1]!]) : l.call(callee, args);
}

function lowerProperty(syntax: Syntax, l: Lowerer): Node | Node[] {
  const items = parts(syntax);
  const at = items.findIndex(({ type }) => type.endsWith("variable_declaration"));
  const given = items[at + 1];
  const source = given?.type === "getter"
    ? parts(partsOfKind(given, "function_body")[0])[0]
    : given?.type === "setter"
    ? undefined
    : given;
  const value = l.optional(source);
  if (items[at]?.type !== "variable_declaration") {
    return parts(items[at]).map((it, position) => l.bind(it, l.text(parts(it)[0]), value && l.result(value, position)));
  }
  const [name, type] = parts(items[at]).filter(({ type }) => type !== "annotation");
  const marks = ownMarks(l, syntax);
  if (given?.type === "getter") marks.modifiers.push("computed");
  return l.bind(syntax, "", value, { ...l.span(syntax, name), ...marks, type: l.optional(type) });
}

function lowerClass(syntax: Syntax, l: Lowerer): ClassNode {
  const { annotations, modifiers } = ownMarks(l, syntax);
  const isObject = syntax.type !== "class_declaration";
  const bases = parts(partsOfKind(syntax, "delegation_specifiers")[0]).map((it) => l.inner(it));
  if (syntax.children.some(({ type }) => type === "interface")) modifiers.push("interface");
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
  return l.class(syntax, { annotations, modifiers: isObject ? [...modifiers, "object"] : modifiers, bases, members });
}

/** The grammar takes some annotated classes that have no constructor for expressions. */
function lowerAnnotated(syntax: Syntax, l: Lowerer): Node {
  const { annotations, subject } = unwrapAnnotated(l, syntax);
  const [, modifier, name] = /^(?:(\w+) )?class (\w+)/.exec(l.text(subject)) ?? [];
  if (!name) return l.one(subject);
  const members = () => lowerMembers(l, firstOfKind(subject, "lambda_literal"), name);
  return l.declare(l.class(syntax, { name, annotations, modifiers: modifier ? [modifier] : [], members }));
}

function primaryParameters(l: Lowerer, syntax: Syntax): Param[] {
  return parts(partsOfKind(partsOfKind(syntax, "primary_constructor")[0], "class_parameters")[0]).map((item) => {
    const [name, type, value] = parts(item).filter(({ type }) => type !== "modifiers");
    const marks = ownMarks(l, item);
    if (!item.children.some(({ type }) => type === "val" || type === "var")) marks.modifiers.push("parameter");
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
    if (member.type !== "enum_entry") {
      return l.statements(member).map((node) => node.kind === "bind" && node.hoisted ? node.value! : node);
    }
    const [name, args] = [l.text(partsOfKind(member, "identifier")[0]), argumentsOf(l, member)];
    return asStatic(
      l.bind(member, name, args.length > 0 ? l.call(l.name(member, className), args) : l.literal(member, name)),
    );
  });
}

/** The grammar leaves `$name` as text. */
function lowerString(syntax: Syntax, l: Lowerer): Node {
  const pieces: (string | Node)[] = [];
  let text = "";
  const flush = () => {
    pieces.push(
      ...text.split(/(?<!\\)\$([A-Za-z_]\w*)/).map((piece, index) =>
        index % 2 === 0 ? unescape(piece) : l.name(syntax, piece)
      ),
    );
    text = "";
  };
  for (const piece of parts(syntax)) {
    if (piece.type === "interpolation") flush(), pieces.push(l.inner(piece));
    else text += l.text(piece);
  }
  flush();
  return l.template(syntax, pieces);
}

function lowerUserType(syntax: Syntax, l: Lowerer): Node {
  const [first, ...rest] = partsOfKind(syntax, "identifier");
  const named = rest.reduce((of, name) => l.member(of, name), l.name(first ?? syntax));
  return l.withTypeArgs(named, l.each(parts(partsOfKind(syntax, "type_arguments")[0])));
}

function lowerImport(syntax: Syntax, l: Lowerer): Node {
  const [path, alias] = parts(syntax);
  const target = l.import(syntax, l.text(path).replaceAll("`", ""));
  if (l.text(syntax).trimEnd().endsWith("*")) return { kind: "wildcard", line: syntax.line, of: target };
  return l.hoisted(syntax, l.text(alias ?? parts(path).at(-1) ?? path), target);
}

function lowerWhen(syntax: Syntax, l: Lowerer): Node[] {
  const arms = partsOfKind(syntax, "when_entry").map((arm) => ({
    tests: l.each(arm.childrenForFieldName("condition")),
    body: l.statements(parts(arm).at(-1)),
  }));
  return l.cases(syntax, l.optional(parts(partsOfKind(syntax, "when_subject")[0]).at(-1)), arms);
}

const CONSTANTS = new Map([["null", null], ["true", true], ["false", false]]);

const RULES = rules<Lowerer>({
  "identifier": (it, l) =>
    CONSTANTS.has(l.text(it)) ? l.literal(it, CONSTANTS.get(l.text(it))!) : l.name(it, l.text(it).replaceAll("`", "")),
  "this_expression super_expression": (it, l) => l.name(it, it.type.split("_")[0]),
  "string_literal multiline_string_literal": lowerString,
  "number_literal float_literal": (it, l) => l.number(it),
  "collection_literal": (it, l) => l.list(it, l.each(parts(it))),
  "navigation_expression": (it, l) => l.member(l.inner(it), parts(it).at(-1)),
  "callable_reference": (it, l) => parts(it).length > 1 ? l.member(l.inner(it), parts(it).at(-1)) : l.inner(it),
  "index_expression": (it, l) => l.index(l.inner(it), l.one(parts(it)[1])),
  "user_type": lowerUserType,
  "nullable_type": (it, l) => l.nullable(it, l.inner(it)),
  "call_expression constructor_invocation": lowerCall,
  "infix_expression": (it, l) => l.call(l.member(l.inner(it), parts(it)[1]), [l.one(parts(it)[2])]),
  "binary_expression": lowerBinary,
  "unary_expression": (it, l) =>
    l.source[it.startIndex] === "!" ? l.op(it, "not", l.of(it, "argument")) : l.of(it, "argument"),
  "parenthesized_expression as_expression property_delegate explicit_delegation parenthesized_type": (it, l) =>
    l.inner(it),
  "type_projection labeled_expression": (it, l) => l.one(parts(it).at(-1)),
  "annotated_expression": lowerAnnotated,
  "lambda_literal": lowerLambda,
  "anonymous_function": lowerFunction,
  "object_literal": lowerClass,

  "package_header file_annotation": () => [],
  "import": lowerImport,
  "function_declaration": (it, l) => l.declare(lowerFunction(it, l)),
  "class_declaration object_declaration": (it, l) => l.declare(lowerClass(it, l)),
  "property_declaration": lowerProperty,
  "assignment": (it, l) => {
    const [operator, value] = [l.text(field(it, "operator")), l.of(it, "right")];
    return l.assign(l.of(it, "left"), operator === "=" ? value : l.binary(it, operator, l.of(it, "left"), value));
  },
  "block": (it, l) => l.scoped(it, l.block(it)),
  "try_expression finally_block ERROR": (it, l) => l.block(it),
  "catch_block": (it, l) => l.perhaps(it, l.statements(parts(it).at(-1))),
  "if_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(parts(it)[1]), l.statements(parts(it)[2])),
  "when_expression": lowerWhen,
  "for_statement": (it, l) =>
    l.loop(it, l.text(parts(parts(it)[0])[0]), l.one(parts(it)[1]), l.statements(parts(it)[2])),
  // These often stand after `?:`, whose right side is evaluated whatever the left gives.
  "return_expression throw_expression": (it, l) => {
    const value = it.type === "return_expression" ? l.optional(parts(it).at(-1)) : undefined;
    return it.parent?.type === "binary_expression" ? l.literal(it, null) : l.return(it, value);
  },
});
