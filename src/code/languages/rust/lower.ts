import { type Arg, CASE_NAME, lastName, namePath, type Node, type Outline } from "../../ir/nodes.ts";
import { field, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { unmarked } from "./attributes.ts";
import { ITEM_RULES, lowerFunction, lowerItems, lowerModuleItems } from "./items.ts";
import { destructure } from "./patterns.ts";
import { rowsInTokens, rowsOfArm } from "./route_rows.ts";
import { RustLowerer } from "./rust_lowerer.ts";
import { lowerMacro, tokenArguments } from "./token_tree.ts";
import { TYPE_RULES, typeArgumentsOf } from "./types.ts";

/** These wrap, unwrap or copy a value, and leave it the same for a scan. */
const WRAPS = /^(Ok|Some|(Box|Arc|Rc|Mutex)::new|String::from)$/;
const KEEPS = /^(unwrap|expect|clone|into|to_string|to_owned|as_str|as_ref|ok|map_err|context|with_context|boxed)$/;
const ITERATES = /^(iter|iter_mut|into_iter)$/;

export function lowerRust(root: Syntax, text: string, path: string): Outline {
  return { body: lowerModuleItems(new RustLowerer(text, path, RULES), root) };
}

function lowerCall(syntax: Syntax, l: RustLowerer): Node {
  const target = field(syntax, "function");
  const [callee, args] = [l.one(target), l.each(unmarked(field(syntax, "arguments")))];
  if (target?.type === "field_expression" && callee.kind === "member") {
    return lowerStandardMethod(syntax, l, callee.of, lastName(callee), args) ??
      l.call({ ...callee, isMethod: true }, args);
  }
  return args[0] && WRAPS.test(namePath(callee).join("::")) ? args[0] : l.call(callee, args);
}

function lowerStandardMethod(at: Syntax, l: RustLowerer, self: Node, name: string, args: Node[]): Node | undefined {
  const [first, second] = args;
  if (KEEPS.test(name)) return name === "ok" ? tolerated(self) : self;
  if (!first) return undefined;
  if (name === "push_str") return l.assign(self, l.op(at, "concat", self, first));
  // `Vec::append` moves all the items of another vector.
  if (name === "append" && !second) return l.call(l.member(self, "extend"), args);
  if (/^unwrap_or(_else)?$/.test(name)) {
    return l.op(at, "either", self, first.kind === "function" ? l.call(first) : first);
  }
  if (name !== "fold" || !second) return undefined;
  const [total, item] = [l.temporary(), l.temporary()];
  const step = l.assign(l.name(at, total), l.call(second, [l.name(at, total), l.name(at, item)]));
  return l.scoped(at, [l.bind(at, total, first), l.loop(at, item, self, [step]), l.name(at, total)]);
}

function tolerated(value: Node): Node {
  return value.kind === "call" ? { ...value, isTolerated: true } : value;
}

/** `if let Ok(user) = verify()` goes on where the call fails. */
function lowerLetCondition(syntax: Syntax, l: RustLowerer): Node {
  const [pattern, value] = [field(syntax, "pattern"), l.of(syntax, "value")];
  const isLenient = l.text(pattern).startsWith("Ok(") && !field(syntax.parent, "alternative");
  return l.unknown(syntax, destructure(l, pattern, isLenient ? tolerated(value) : value));
}

/** `Query::<Page>::parse` is a member of a type with arguments. */
function lowerPath(syntax: Syntax, l: RustLowerer): Node {
  const [path, holder] = [l.pathOf(syntax, l.segments(syntax)), field(syntax, "path")];
  if (holder?.type !== "generic_type" || path.kind !== "member" || path.of.kind === "import") return path;
  return { ...path, of: l.withTypeArgs(path.of, l.each(typeArgumentsOf(holder) ?? [])) };
}

function lowerUnary(syntax: Syntax, l: RustLowerer): Node {
  const [sign, operand] = [l.source[syntax.startIndex], l.inner(syntax)];
  if (sign === "!") return l.op(syntax, "not", operand);
  return sign === "-" ? l.negated(syntax, operand) : operand;
}

function lowerReference(syntax: Syntax, l: RustLowerer): Node {
  const value = l.of(syntax, "value");
  const isVariable = value.kind === "name" || value.kind === "member";
  return isVariable && partsOfKind(syntax, "mutable_specifier").length > 0 ? l.op(syntax, "address", value) : value;
}

/** The variable of an arm is used on the line that declares it. */
function asPattern(node: Node): Node {
  return node.kind === "bind" ? { ...node, modifiers: ["pattern"] } : node;
}

function lowerLet(syntax: Syntax, l: RustLowerer): Node[] {
  const [value, otherwise] = [l.of(syntax, "value"), field(syntax, "alternative")];
  const nodes = destructure(l, field(syntax, "pattern"), value, l.optional(field(syntax, "type")));
  return otherwise ? [...nodes, l.perhaps(otherwise, l.statements(otherwise))] : nodes;
}

function lowerFor(syntax: Syntax, l: RustLowerer): Node {
  const [item, value] = [l.temporary(), l.of(syntax, "value")];
  const isIterator = value.kind === "call" && ITERATES.test(lastName(value));
  const over = isIterator && value.callee.kind === "member" ? value.callee.of : value;
  const taken = destructure(l, field(syntax, "pattern"), l.name(syntax, item));
  return l.loop(syntax, item, over, [...taken, l.of(syntax, "body")]);
}

function lowerStructLiteral(syntax: Syntax, l: RustLowerer): Node {
  const entries = unmarked(field(syntax, "body")).map((item): Arg => {
    if (item.type === "base_field_initializer") return { value: l.inner(item), spread: true };
    return l.entry(field(item, "field") ?? item, l.optional(field(item, "value")) ?? l.name(item));
  });
  return l.record(syntax, entries, l.of(syntax, "name"));
}

/** `text[a..b]` is a slice, whose end may count back from `text.len()`. */
function lowerIndex(syntax: Syntax, l: RustLowerer): Node {
  const [whole, key] = parts(syntax);
  const dots = key?.type === "range_expression" ? key.children.find(({ type }) => type === "..") : undefined;
  if (!dots) return l.index(l.one(whole), l.one(key));
  const from = parts(key).find(({ startIndex }) => startIndex < dots.startIndex);
  const to = parts(key).find(({ startIndex }) => startIndex > dots.startIndex);
  const [length, less] = l.text(to).split(" - ");
  const countsBack = length === `${l.text(whole)}.len()` && Number(less) > 0;
  const end = countsBack ? l.literal(syntax, -Number(less)) : l.optional(to);
  return l.call(l.member(l.one(whole), "slice"), [l.optional(from) ?? l.literal(syntax, 0), ...end ? [end] : []]);
}

/** A method that tells the variants of its enum apart gives the value of one. No other match is decided. */
function testOfArm(l: RustLowerer, match: Syntax, arm: Syntax): Node {
  const [subject, pattern] = [l.text(field(match, "value")), field(arm, "pattern")];
  const written = /^[*&]?self$/.test(subject) && !field(pattern, "condition") ? l.text(pattern).split("|") : [""];
  const variants = written.flatMap((it) => /^[\w:]{1,200}::(\w{1,100})$/.exec(it.trim())?.[1] ?? []);
  if (variants.length < written.length) return l.unknown(arm);
  const names = l.list(arm, variants.map((it) => l.literal(arm, it)));
  return l.op(arm, "among", l.member(l.name(arm, "self"), CASE_NAME), names);
}

function lowerMatch(syntax: Syntax, l: RustLowerer): Node[] {
  const subject = l.temporary();
  const arms = partsOfKind(field(syntax, "body"), "match_arm").map((arm) => ({
    tests: [testOfArm(l, syntax, arm)],
    body: [
      ...rowsOfArm(l, arm),
      ...destructure(l, parts(field(arm, "pattern"))[0], l.name(arm, subject)).map(asPattern),
      l.of(arm, "value"),
    ],
  }));
  return [l.bind(syntax, subject, l.of(syntax, "value")), ...l.cases(syntax, undefined, arms)];
}

const RULES = rules<RustLowerer>({
  "identifier type_identifier primitive_type scoped_type_identifier": (it, l) => l.pathOf(it, l.segments(it)),
  "scoped_identifier": lowerPath,
  "self": (it, l) => l.name(it),
  "string_literal char_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "raw_string_literal": (it, l) => l.literal(it, l.text(parts(it)[0])),
  "integer_literal float_literal": (it, l) => l.number(it),
  "boolean_literal": (it, l) => l.literal(it, l.text(it) === "true"),
  "array_expression tuple_expression": (it, l) => l.list(it, l.each(unmarked(it))),
  "struct_expression": lowerStructLiteral,
  "field_expression": (it, l) => l.member(l.of(it, "value"), field(it, "field")),
  "index_expression": lowerIndex,
  "call_expression": lowerCall,
  "macro_invocation": (it, l) => {
    const [tokens] = partsOfKind(it, "token_tree");
    return [...rowsInTokens(l, tokens), lowerMacro(l, it, l.segments(field(it, "macro")).at(-1)!, tokens)];
  },
  "attribute": (it, l) =>
    l.call(l.name(it, l.segments(parts(it)[0]).at(-1)), tokenArguments(l, field(it, "arguments"))),
  "closure_expression": lowerFunction,
  "binary_expression": (it, l) => l.infix(it),
  "unary_expression": lowerUnary,
  "assignment_expression": (it, l) => l.assign(l.of(it, "left"), l.of(it, "right")),
  "compound_assignment_expr": (it, l) => l.assignment(it),
  "await_expression": (it, l) => l.awaited(l.inner(it)),
  "type_cast_expression": (it, l) => l.cast(l.of(it, "value"), l.of(it, "type")),
  "try_expression parenthesized_expression async_block unsafe_block": (it, l) => l.inner(it),
  "reference_expression": lowerReference,

  ...TYPE_RULES,
  ...ITEM_RULES,
  "let_declaration": lowerLet,
  "let_condition": lowerLetCondition,
  "expression_statement else_clause ERROR": (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, lowerItems(l, it)),
  "if_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "match_expression": lowerMatch,
  "for_expression": lowerFor,
  "return_expression": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_expression": (it, l) => l.continue(it),
});
