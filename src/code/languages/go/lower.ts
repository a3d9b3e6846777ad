import { type Arg, lastName, type Node, type Outline } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { lowerArms } from "../switches.ts";
import { GoLowerer } from "./go_lowerer.ts";
import { usualName } from "./imports.ts";
import { NEW_OF_VALUE } from "./new_values.ts";
import { lowerFunction } from "./signatures.ts";
import { TYPE_RULES } from "./types.ts";
import { VARIABLE_RULES } from "./variables.ts";

const MAX_LENGTH_OF_A_DEFAULT = 300;
const GIVES_DEFAULT =
  /^if (?:([\w.]{1,80})|strings\.TrimSpace\(([\w.]{1,80})\)) == "" \{\s{1,40}([\w.]{1,80}) = "\/[^"\n]{0,100}"\s{1,40}\}$/;
/** The keys of these are values, and not the names of fields. */
const NAME_OF_A_MAP = /^(\w+\.H|(echo|fiber|iris|g)\.Map|bson\.M)$/;
const NAME_OF_A_TYPE = /^([A-Z]\w*|any|bool|byte|error|rune|string|u?int\d{0,2}|float\d\d)$/;

export function lowerGo(root: Syntax, text: string, path: string): Outline {
  const l = new GoLowerer(text, path, RULES);
  // The order of a package's declarations means nothing.
  return { body: l.block(root).map((node) => node.kind === "bind" ? { ...node, hoisted: true } : node) };
}

function lowerImport(syntax: Syntax, l: Lowerer): Node {
  const path = l.text(field(syntax, "path")).slice(1, -1);
  const name = l.text(field(syntax, "name")) || usualName(path);
  return name === "." ? l.wildcard(syntax, l.import(syntax, path)) : l.hoisted(syntax, name, l.import(syntax, path));
}

function declareFunction(syntax: Syntax, l: Lowerer): Node {
  const node = lowerFunction(syntax, l);
  if (node.receiver) return l.declare(node, `${lastName(node.receiver.type)}.${node.name}`);
  // A package may have any number of functions named `init`.
  return l.declare(node, node.name === "init" ? l.temporary() : node.name);
}

/** A composite literal. The items of a list and the values of a map may leave their type out. */
function lowerComposite(l: Lowerer, body: Syntax, type: Syntax | undefined): Node {
  const kind = type?.type ?? "";
  const inner = field(type, "element") ?? (kind === "map_type" ? field(type, "value") : undefined);
  const isMap = kind === "map_type" || NAME_OF_A_MAP.test(l.text(type).slice(0, 20));
  const valueOf = (element: Syntax | undefined) => {
    const value = element?.type === "literal_element" ? parts(element)[0] : element;
    return value?.type === "literal_value" ? lowerComposite(l, value, inner) : l.one(value);
  };
  const entries = parts(body).map((item): Arg => {
    if (item.type !== "keyed_element") return { value: valueOf(item) };
    const [key, value] = parts(item);
    return isMap || key!.children[0]?.type.endsWith("string_literal")
      ? { key: valueOf(key), value: valueOf(value) }
      : l.entry(key!, valueOf(value));
  });
  // Without items, only its type says what a list holds.
  if (kind === "slice_type" && entries.length === 0) return l.cast(l.list(body, []), l.one(type));
  if (/slice|array/.test(kind)) return l.list(body, entries);
  return l.record(body, entries, kind === "map_type" ? undefined : l.optional(type));
}

/**
 * The grammar reads `list[User](a, b)` as the call of an item. What is named like a type, or declared as one beside it,
 * is taken to be one.
 */
function lowerCallee(l: GoLowerer, call: Syntax): Node {
  const target = field(call, "function");
  const callee = l.withTypeArgs(l.one(target), l.each(parts(field(call, "type_arguments"))));
  if (target?.type !== "index_expression" || callee.kind !== "member") return callee;
  const { of, key } = callee;
  const isType = (key.kind === "name" || key.kind === "member") &&
    (NAME_OF_A_TYPE.test(lastName(key)) || l.declaresType(lastName(key)));
  const isPointer = field(target, "index")?.type === "unary_expression";
  return isType ? l.withTypeArgs(of, [isPointer ? l.pointerTo(key) : key]) : callee;
}

/** The grammar reads `list[User](a)` as a conversion. A call of a type is one too. */
function lowerConversion(syntax: Syntax, l: Lowerer): Node {
  const [type, operand] = [l.of(syntax, "type"), l.of(syntax, "operand")];
  return field(syntax, "type")?.type === "generic_type" ? l.call(type, [operand]) : l.cast(operand, type);
}

function lowerCall(syntax: Syntax, l: GoLowerer): Node {
  const callee = lowerCallee(l, syntax);
  const given = parts(field(syntax, "arguments"));
  const builtin = callee.kind === "name" ? callee.name : "";
  if (builtin === "panic") return l.return(syntax);
  if (builtin === "new" && given[0]) return l.record(syntax, [], l.one(given[0]));
  if (builtin === "make") {
    return l.cast(given[0]?.type === "map_type" ? l.record(syntax, []) : l.list(syntax, []), l.optional(given[0]));
  }
  return l.call(
    builtin === NEW_OF_VALUE ? l.name(syntax, "new") : callee,
    given.map((item) =>
      item.type === "variadic_argument" ? { value: l.inner(item), spread: true } : { value: l.one(item) }
    ),
  );
}

function lowerUnary(syntax: Syntax, l: Lowerer): Node {
  const [operator, operand] = [l.text(field(syntax, "operator")), l.of(syntax, "operand")];
  if (operator === "!") return l.op(syntax, "not", operand);
  if (operator === "-" || operator === "^") return l.negated(syntax, operand);
  if (operator === "<-") return l.index(operand, l.unknown(syntax));
  const isVariable = operand.kind === "name" || operand.kind === "member";
  return operator === "&" && isVariable ? l.op(syntax, "address", operand) : operand;
}

/** A loop without a range runs over what is not known, but the calls in its condition count. */
function conditionOf(l: Lowerer, loop: Syntax): Node {
  const [head] = parts(loop).filter(({ type }) => type !== "block");
  const condition = head?.type === "for_clause" ? field(head, "condition") : head;
  return l.unknown(loop, l.statements(condition));
}

function lowerFor(syntax: Syntax, l: Lowerer): Node {
  const [range] = partsOfKind(syntax, "range_clause");
  const [key, item] = parts(field(range, "left")).map((name) => l.text(name));
  const over = range ? l.of(range, "right") : conditionOf(l, syntax);
  return l.loop(syntax, item ?? l.temporary(), over, l.block(field(syntax, "body")), key);
}

/** `if prefix == "" { prefix = "/api" }` gives a value its default. */
function lowerDefault(syntax: Syntax, l: Lowerer): Node | undefined {
  const text = syntax.endIndex - syntax.startIndex < MAX_LENGTH_OF_A_DEFAULT ? l.text(syntax) : "";
  const [, plain, trimmed, target] = GIVES_DEFAULT.exec(text) ?? [];
  if (target === undefined || target !== (plain ?? trimmed)) return undefined;
  const [assignment] = l.block(field(syntax, "consequence"));
  return assignment?.kind === "assign"
    ? l.assign(assignment.target, l.op(syntax, "either", assignment.target, assignment.value))
    : undefined;
}

function lowerSwitch(syntax: Syntax, l: Lowerer): Node {
  const arms = partsOfKind(syntax, "expression_case", "default_case").map((arm) => {
    const statements = parts(arm).slice(arm.type === "default_case" ? 0 : 1)
      .flatMap((it) => it.type === "statement_list" ? parts(it) : it);
    return {
      values: l.each(parts(field(arm, "value"))),
      body: statements.flatMap((statement) => l.statements(statement)),
      fallsThrough: statements.at(-1)?.type === "fallthrough_statement",
    };
  });
  return l.scoped(syntax, [
    ...l.statements(field(syntax, "initializer")),
    ...lowerArms(l, syntax, l.optional(field(syntax, "value")), arms),
  ]);
}

/** In a case of one type, the variable is of that type. */
function lowerTypeSwitch(syntax: Syntax, l: Lowerer): Node {
  const [alias, subject] = [l.text(field(syntax, "alias")), l.temporary()];
  const arms = partsOfKind(syntax, "type_case", "default_case").map((arm) => {
    const types = arm.childrenForFieldName("type").filter(({ isNamed }) => isNamed);
    const value = l.cast(l.name(arm, subject), types.length === 1 ? l.one(types[0]) : undefined);
    const body = parts(arm).slice(types.length).flatMap((statement) => l.statements(statement));
    return l.perhaps(arm, [
      ...alias ? [l.bind(arm, alias, value, { modifiers: ["pattern"] })] : l.each(types),
      ...body,
    ]);
  });
  return l.scoped(syntax, [
    ...l.statements(field(syntax, "initializer")),
    l.bind(syntax, subject, l.of(syntax, "value")),
    ...arms,
  ]);
}

const RULES = rules<GoLowerer>({
  ...TYPE_RULES,
  ...VARIABLE_RULES,

  "identifier type_identifier package_identifier": (it, l) => l.name(it),
  "interpreted_string_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "raw_string_literal": (it, l) => l.literal(it, l.text(it).slice(1, -1)),
  "int_literal float_literal": (it, l) => l.numberOrOctal(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "nil": (it, l) => l.literal(it, null),
  "selector_expression": (it, l) => l.member(l.of(it, "operand"), field(it, "field")),
  "index_expression": (it, l) => l.index(l.of(it, "operand"), l.of(it, "index")),
  "composite_literal": (it, l) => lowerComposite(l, field(it, "body")!, field(it, "type")),
  "call_expression": lowerCall,
  "binary_expression": (it, l) => l.infix(it),
  "unary_expression": lowerUnary,
  "type_assertion_expression": (it, l) => l.cast(l.of(it, "operand"), l.of(it, "type")),
  "type_conversion_expression": lowerConversion,
  "parenthesized_expression go_statement defer_statement": (it, l) => l.inner(it),
  "expression_list": (it, l) => it.namedChildren.length === 1 ? l.inner(it) : l.list(it, l.each(parts(it))),
  "func_literal": lowerFunction,

  "package_clause": (it, l) => l.unknown(it),
  "import_spec": lowerImport,
  "function_declaration method_declaration": declareFunction,
  "import_declaration import_spec_list type_declaration var_declaration var_spec_list statement_list expression_statement labeled_statement ERROR":
    (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "if_statement": (it, l) =>
    lowerDefault(it, l) ?? l.scoped(it, [
      ...l.statements(field(it, "initializer")),
      l.branch(it, l.of(it, "condition"), l.block(field(it, "consequence")), l.statements(field(it, "alternative"))),
    ]),
  "for_statement": lowerFor,
  "expression_switch_statement": lowerSwitch,
  "type_switch_statement": lowerTypeSwitch,
  "communication_case default_case": (it, l) => l.perhaps(it, l.block(it)),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_statement": (it, l) => l.continue(it),
});
