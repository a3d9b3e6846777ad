import { type Arg, lastName, type Node, type Outline } from "../../ir/nodes.ts";
import { field, hasChild, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import {
  argumentsOf,
  destructure,
  lowerClass,
  lowerFunction,
  lowerFunctionType,
  lowerLambda,
  lowerProperty,
  lowerTypeAlias,
} from "./kotlin_declarations.ts";
import { lowerReceiver, lowerWhen, typeTest } from "./kotlin_type_tests.ts";
import { undisguised } from "./simplify_kotlin.ts";

/** A file's top level has no statements, so a call or a name there is an annotation that `simplifyKotlin` detached. */
export function lowerKotlin(root: Syntax, text: string, path: string): Outline {
  const l = new Lowerer(text, path, RULES);
  const detached: Syntax[] = [];
  const body = parts(root).flatMap((item) => {
    if (/^(call_expression|navigation_expression|identifier)$/.test(item.type)) {
      detached.push(item);
      return [];
    }
    const annotations = detached.splice(0);
    return l.statements(item).map((node) => atTopLevel(l, node, annotations));
  });
  return { body };
}

function atTopLevel(l: Lowerer, node: Node, annotations: Syntax[]): Node {
  if (node.kind !== "bind") return node;
  const { value } = node;
  if (!annotations[0] || (value?.kind !== "class" && value?.kind !== "function")) return { ...node, hoisted: true };
  const start = annotations[0].startIndex - "@".length;
  return l.declare({ ...value, start, annotations: [...l.each(annotations), ...value.annotations] });
}

/** The grammar takes `get<Article> { }` and `json<Article>("body")` for two comparisons. */
function lowerBinary(syntax: Syntax, l: Lowerer): Node {
  const [left, operator, right] = ["left", "operator", "right"].map((name) => field(syntax, name));
  const isArgument = right?.type === "lambda_literal" || right?.type === "parenthesized_expression";
  if (isArgument && l.text(operator) === ">" && l.text(field(left, "operator")) === "<") {
    return l.call(l.withTypeArgs(l.of(left!, "left"), [l.of(left!, "right")]), [l.one(right)]);
  }
  const [head, tail] = [l.one(left), l.one(right)];
  // Beside a string, `/` is a library's operator that builds a path.
  const buildsPath = l.text(operator) === "/" && (isText(head) || isText(tail) || lastName(head) === "div");
  return buildsPath ? l.call(l.member(head, "div"), [tail]) : l.binary(syntax, l.text(operator), head, tail);
}

function isText(node: Node): boolean {
  return node.kind === "literal" ? typeof node.value === "string" : node.kind === "op" && node.op === "concat";
}

function lowerUnary(syntax: Syntax, l: Lowerer): Node {
  const [sign, operand] = [l.source[syntax.startIndex], l.of(syntax, "argument")];
  if (sign === "!") return l.op(syntax, "not", operand);
  return sign === "-" ? l.negated(syntax, operand) : operand;
}

/** A lambda after the parentheses is the last argument of the same call. */
function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const target = parts(syntax)[0];
  const lambdas = partsOfKind(syntax, "annotated_lambda").map((it) => ({ value: l.one(parts(it).at(-1)) }));
  const head = l.withTypeArgs(l.one(target), l.each(parts(partsOfKind(syntax, "type_arguments")[0])));
  const continuesCall = head.kind === "call" && target?.type === "call_expression" &&
    partsOfKind(syntax, "value_arguments").length === 0;
  const callee = continuesCall ? head.callee : head;
  const args = [...continuesCall ? head.args : argumentsOf(l, syntax), ...lambdas];
  if (callee.kind === "name" && callee.name === "with" && args.length === 2) return run(l, args[0]!.value, args[1]!);
  return (args.length < 2 && lowerBlockCall(syntax, l, callee, args[0])) || l.call(callee, args);
}

/** Runs a block with an object as its `this`. */
function run(l: Lowerer, self: Node, block: Arg | Node): Node {
  return l.call(l.member(self, "run"), [block]);
}

/** A parameter such as `build: Route.() -> Unit` is called as `build()`, `build(route)` or `route.build()`. */
function lowerBlockCall(syntax: Syntax, l: Lowerer, callee: Node, argument: Arg | undefined): Node | undefined {
  const name = lastName(callee);
  let holder = syntax.parent;
  while (holder && holder.type !== "function_declaration") holder = holder.parent;
  const parameters = partsOfKind(partsOfKind(holder, "function_value_parameters")[0], "parameter");
  const parameter = parameters.find((it) => l.text(parts(it)[0]) === name);
  if (!isBlockType(parts(parameter)[1])) return undefined;
  const self = argument?.value ?? (callee.kind === "member" ? callee.of : l.name(syntax, "this"));
  return run(l, self, l.name(syntax, name));
}

/** Whether a type is that of a function with an object and no parameters. */
function isBlockType(type: Syntax | undefined): boolean {
  const [first, second] = type?.type === "function_type"
    ? parts(type).filter((it) => it.type !== "type_modifiers")
    : [];
  return first?.type !== "function_type_parameters" && second?.type === "function_type_parameters" &&
    parts(second).length === 0;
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
    if (piece.type === "interpolation") {
      flush();
      pieces.push(l.inner(piece));
    } else text += l.text(piece);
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
  if (hasChild(syntax, "*")) return l.wildcard(syntax, target);
  return l.hoisted(syntax, l.text(alias ?? parts(path).at(-1) ?? path), target);
}

function lowerCast(syntax: Syntax, l: Lowerer): Node {
  const type = l.of(syntax, "right");
  const mayFail = hasChild(syntax, "as?");
  return l.cast(l.of(syntax, "left"), mayFail ? l.nullable(syntax, type) : type);
}

/** A property `by lazy { }` is what its block gives. */
function lowerDelegate(syntax: Syntax, l: Lowerer): Node {
  const delegate = l.inner(syntax);
  const block = delegate.kind === "call" && lastName(delegate) === "lazy" ? delegate.args.at(-1)?.value : undefined;
  return block?.kind === "function" ? l.call(block) : delegate;
}

function lowerCatch(syntax: Syntax, l: Lowerer): Node {
  const [name, type] = parts(syntax).filter(({ type }) => type !== "annotation");
  return l.perhaps(syntax, [l.matched(name ?? syntax, l.optional(type)), ...l.statements(parts(syntax).at(-1))]);
}

/** `a to b` is a pair, which is read as a list of two. */
function lowerInfix(syntax: Syntax, l: Lowerer): Node {
  const [left, name, right] = parts(syntax);
  return l.text(name) === "to"
    ? l.list(syntax, [l.one(left), l.one(right)])
    : l.call(l.member(l.one(left), name), [l.one(right)]);
}

function lowerFor(syntax: Syntax, l: Lowerer): Node {
  const [variable, over, body] = parts(syntax);
  if (variable?.type !== "multi_variable_declaration") {
    return l.typedLoop(
      syntax,
      l.text(parts(variable)[0]),
      l.optional(parts(variable)[1]),
      l.one(over),
      l.statements(body),
    );
  }
  const item = l.temporary();
  return l.loop(syntax, item, l.one(over), [...destructure(l, variable, l.name(syntax, item)), ...l.statements(body)]);
}

const CONSTANTS = new Map([["null", null], ["true", true], ["false", false]]);

const RULES = rules<Lowerer>({
  "identifier": (it, l) =>
    CONSTANTS.has(l.text(it)) ? l.literal(it, CONSTANTS.get(l.text(it))!) : l.name(it, undisguised(l.text(it))),
  "this_expression super_expression": (it, l) => l.name(it, it.type.split("_")[0]),
  "string_literal multiline_string_literal": lowerString,
  "number_literal float_literal": (it, l) => l.number(it),
  "collection_literal": (it, l) => l.list(it, l.each(parts(it))),
  "navigation_expression": (it, l) => l.member(lowerReceiver(l, parts(it)[0]), parts(it).at(-1)),
  "callable_reference": (it, l) => parts(it).length > 1 ? l.member(l.inner(it), parts(it).at(-1)) : l.inner(it),
  "index_expression": (it, l) => l.index(l.inner(it), l.one(parts(it)[1])),
  "user_type": lowerUserType,
  "nullable_type": (it, l) => l.nullable(it, l.inner(it)),
  "call_expression constructor_invocation": lowerCall,
  "infix_expression": lowerInfix,
  "binary_expression": lowerBinary,
  "unary_expression": lowerUnary,
  "property_delegate": lowerDelegate,
  "as_expression": lowerCast,
  "is_expression": (it, l) => typeTest(l, it, l.of(it, "left")),
  "function_type": lowerFunctionType,
  "parenthesized_expression explicit_delegation parenthesized_type non_nullable_type": (it, l) => l.inner(it),
  "type_projection labeled_expression annotated_expression": (it, l) => l.one(parts(it).at(-1)),
  "lambda_literal": lowerLambda,
  "anonymous_function": lowerFunction,
  "object_literal": lowerClass,

  "package_header file_annotation": () => [],
  "import": lowerImport,
  "type_alias": lowerTypeAlias,
  "function_declaration": (it, l) => l.declare(lowerFunction(it, l)),
  "class_declaration object_declaration": (it, l) => l.declare(lowerClass(it, l)),
  "property_declaration": lowerProperty,
  "assignment": (it, l) => l.assignment(it),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "try_expression finally_block ERROR": (it, l) => l.block(it),
  "catch_block": lowerCatch,
  "if_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(parts(it)[1]), l.statements(parts(it)[2])),
  "when_expression": lowerWhen,
  "for_statement": lowerFor,
  // These often stand after `?:`, whose right side is evaluated whatever the left gives.
  "return_expression throw_expression": (it, l) => {
    const value = it.type === "return_expression" ? l.optional(parts(it).at(-1)) : undefined;
    return it.parent?.type === "binary_expression" ? l.literal(it, null) : l.return(it, value);
  },
});
