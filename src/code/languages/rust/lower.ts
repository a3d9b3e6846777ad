import { type Arg, lastName, type Node, type Outline } from "../../ir/nodes.ts";
import { field, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { ITEM_RULES, lowerFunction, lowerItems, lowerModuleItems, unmarked } from "./items.ts";
import { RustLowerer } from "./rust_lowerer.ts";
import { macroCall, tokenArguments } from "./token_tree.ts";

/** These wrap, unwrap or copy a value, and leave it the same for a scan. */
const WRAPS = /^(Ok|Some|(Box|Arc|Rc|Mutex)::new|String::from)$/;
const KEEPS = /^(unwrap|expect|clone|into|to_string|to_owned|as_str|as_ref|ok|map_err|context|with_context|boxed)$/;

export function lowerRust(root: Syntax, text: string, path: string): Outline {
  return { body: lowerModuleItems(new RustLowerer(text, path, RULES), root) };
}

function destructure(l: RustLowerer, pattern: Syntax | undefined, value: Node): Node[] {
  if (!pattern || pattern.type === "identifier") return pattern ? [l.bind(pattern, l.text(pattern), value)] : [];
  if (pattern.type !== "tuple_pattern") {
    return /^(tuple_struct|mut|ref|reference)_pattern$/.test(pattern.type)
      ? destructure(l, parts(pattern).at(-1), value)
      : [value];
  }
  const whole = l.temporary();
  return [
    l.bind(pattern, whole, value),
    ...parts(pattern).flatMap((item, position) => destructure(l, item, l.result(l.name(item, whole), position))),
  ];
}

function lowerCall(syntax: Syntax, l: RustLowerer): Node {
  const target = field(syntax, "function");
  const [callee, args] = [l.one(target), l.each(unmarked(field(syntax, "arguments")))];
  if (target?.type === "field_expression") {
    return (callee.kind === "member" && lowerStandardMethod(syntax, l, callee.of, lastName(callee), args)) ||
      l.call(callee, args);
  }
  return args[0] && WRAPS.test(l.text(target)) ? args[0] : l.call(callee, args);
}

function lowerStandardMethod(at: Syntax, l: RustLowerer, self: Node, name: string, args: Node[]): Node | undefined {
  const [first, second] = args;
  if (KEEPS.test(name)) return self;
  if (!first) return undefined;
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

function lowerStructLiteral(syntax: Syntax, l: RustLowerer): Node {
  const entries = unmarked(field(syntax, "body")).map((item): Arg => {
    if (item.type === "base_field_initializer") return { value: l.inner(item), spread: true };
    return l.entry(field(item, "field") ?? item, l.optional(field(item, "value")) ?? l.name(item));
  });
  return l.record(syntax, entries, l.of(syntax, "name"));
}

const RULES = rules<RustLowerer>({
  "identifier type_identifier primitive_type scoped_identifier scoped_type_identifier": (it, l) =>
    l.pathOf(it, l.segments(it)),
  "self": (it, l) => l.name(it),
  "string_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "raw_string_literal": (it, l) => l.literal(it, l.text(parts(it)[0])),
  "integer_literal float_literal": (it, l) => l.number(it),
  "boolean_literal": (it, l) => l.literal(it, l.text(it) === "true"),
  "array_expression tuple_expression tuple_type": (it, l) => l.list(it, l.each(unmarked(it))),
  "struct_expression": lowerStructLiteral,
  "field_expression": (it, l) => l.member(l.of(it, "value"), field(it, "field")),
  "generic_type generic_function": (it, l) => {
    const [base, args] = [
      l.inner(it),
      l.each(parts(field(it, "type_arguments")).filter(({ type }) => type !== "lifetime")),
    ];
    return lastName(base) === "Option" && args[0] ? l.nullable(it, args[0]) : l.withTypeArgs(base, args);
  },
  "call_expression": lowerCall,
  "macro_invocation": (it, l) =>
    macroCall(l, it, l.segments(field(it, "macro")).at(-1)!, tokenArguments(l, partsOfKind(it, "token_tree")[0])),
  "attribute": (it, l) =>
    l.call(l.name(it, l.segments(parts(it)[0]).at(-1)), tokenArguments(l, field(it, "arguments"))),
  "closure_expression": lowerFunction,
  "binary_expression": (it, l) => l.binary(it, l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right")),
  "unary_expression": (it, l) => l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.inner(it),
  "assignment_expression": (it, l) => l.assign(l.of(it, "left"), l.of(it, "right")),
  "await_expression try_expression parenthesized_expression type_cast_expression async_block unsafe_block": (it, l) =>
    l.inner(it),
  "reference_expression reference_type": (it, l) => l.one(parts(it).at(-1)),

  ...ITEM_RULES,
  "let_declaration": (it, l) => destructure(l, field(it, "pattern"), l.of(it, "value")),
  "let_condition": (it, l) => ({
    kind: "opaque",
    line: it.line,
    children: destructure(l, field(it, "pattern"), l.of(it, "value")),
  }),
  "expression_statement else_clause ERROR": (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, lowerItems(l, it)),
  "if_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "match_expression": (it, l) => {
    const subject = l.temporary();
    const arms = partsOfKind(field(it, "body"), "match_arm").map((arm) => ({
      tests: [l.unknown(arm)],
      body: [...destructure(l, parts(field(arm, "pattern"))[0], l.name(arm, subject)), l.of(arm, "value")],
    }));
    return [l.bind(it, subject, l.of(it, "value")), ...l.cases(it, undefined, arms)];
  },
  "for_expression": (it, l) => {
    const item = l.temporary();
    return l.loop(it, item, l.of(it, "value"), [
      ...destructure(l, field(it, "pattern"), l.name(it, item)),
      l.of(it, "body"),
    ]);
  },
  "return_expression": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_expression": (it, l) => l.continue(it),
});
