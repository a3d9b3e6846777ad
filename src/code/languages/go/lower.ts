import { type Arg, type FunctionNode, lastName, type Node, type Outline, type Param } from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { NEW_OF_VALUE } from "./new_values.ts";
import { lowerType } from "./types.ts";
import { startsEmpty } from "./zero_values.ts";

const MAX_VALUES_OF_A_CASE = 16;
const EMPTY_LIST_OF_FUNCTIONS = /^(make\()?\[\]func\(.{0,400}(, 0\)|\{\})$/;

export function lowerGo(root: Syntax, text: string, path: string): Outline {
  const l = new Lowerer(text, path, RULES);
  // The order of a package's declarations means nothing.
  return { body: l.block(root).map((node) => node.kind === "bind" ? { ...node, hoisted: true } : node) };
}

function lowerImport(syntax: Syntax, l: Lowerer): Node {
  const path = l.text(field(syntax, "path")).slice(1, -1);
  const usual = path.replace(/\/v\d+$|\.v\d+$|[.-]go$/, "").split("/").at(-1)!.replace(/^go-/, "");
  const name = l.text(field(syntax, "name")) || usual;
  return name === "."
    ? { kind: "wildcard", line: syntax.line, of: l.import(syntax, path) }
    : l.hoisted(syntax, name, l.import(syntax, path));
}

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  return parts(list).flatMap((item) => {
    const declared = {
      type: l.of(item, "type"),
      rest: item.type.startsWith("variadic") ? "positional" as const : undefined,
    };
    const names = item.childrenForFieldName("name").map((name) => l.text(name));
    return (names.length > 0 ? names : [l.temporary()]).map((name) => l.param(item, name, declared));
  });
}

function lowerFunction(syntax: Syntax, l: Lowerer): FunctionNode {
  const [body, result] = [field(syntax, "body"), field(syntax, "result")];
  const results = result?.type === "parameter_list" ? lowerParameters(l, result) : [];
  const named = results.filter(({ name }) => !name.startsWith("#")).map(({ name }) => name);
  const values = named.map((name) => l.name(syntax, name));
  return l.function(syntax, {
    params: lowerParameters(l, field(syntax, "parameters")),
    receiver: lowerParameters(l, field(syntax, "receiver"))[0],
    type: results.length > 0 ? undefined : l.optional(result),
    body: body && (() => [
      ...named.map((name) => l.bind(syntax, name)),
      ...l.block(body).filter((node) => named.length === 0 || node.kind !== "return" || node.value),
      ...named.length > 0 ? [l.return(syntax, values.length === 1 ? values[0] : l.list(syntax, values))] : [],
    ]),
  });
}

function declareFunction(syntax: Syntax, l: Lowerer): Node {
  const node = lowerFunction(syntax, l);
  const name = node.receiver
    ? `${lastName(node.receiver.type)}.${node.name}`
    : node.name === "init"
    ? l.temporary()
    : node.name;
  return l.declare(node, name);
}

/** Stores values in targets, one each, or all from the results of one call. */
function storeAll(l: Lowerer, targets: Syntax[], values: Node[], store: (target: Syntax, value: Node) => Node): Node[] {
  if (targets.length === values.length) return targets.map((target, index) => store(target, values[index]!));
  if (!values[0] || !targets[0]) return [];
  const all = l.temporary();
  return [
    l.bind(targets[0], all, values[0]),
    ...targets.map((target, index) => store(target, l.result(l.name(target, all), index))),
  ];
}

function lowerSpec(syntax: Syntax, l: Lowerer): Node[] {
  const [names, type] = [syntax.childrenForFieldName("name").filter(({ isNamed }) => isNamed), field(syntax, "type")];
  const values = l.each(parts(field(syntax, "value")));
  const declared = { start: syntax.startIndex, end: syntax.endIndex, type: l.optional(type) };
  const isRegistry = EMPTY_LIST_OF_FUNCTIONS.test(l.text(field(syntax, "value"))) && !isLocal(syntax);
  if (isRegistry) return names.map((name) => l.bind(name, l.text(name), l.unknown(syntax)));
  if (values.length > 0) {
    return storeAll(l, names, values, (name, value) => l.bind(name, l.text(name), value, declared));
  }
  return names.map((name) => l.bind(name, l.text(name), zeroOf(l, syntax, l.text(name)), { type: l.optional(type) }));
}

/** Any file of a package may change its variable, so only a local one is known to start empty. */
function isLocal(spec: Syntax): boolean {
  const above = spec.parent?.parent;
  return above?.type !== "source_file" && above?.parent?.type !== "source_file";
}

function zeroOf(l: Lowerer, spec: Syntax, name: string): Node | undefined {
  const type = field(spec, "type");
  if (type?.type === "slice_type") return isLocal(spec) ? l.list(spec, []) : l.unknown(spec);
  return isLocal(spec) && startsEmpty(l, spec, name) ? l.literal(spec, "") : undefined;
}

/** A composite literal. The items of a list and the values of a map may leave their type out. */
function lowerComposite(l: Lowerer, body: Syntax, type: Syntax | undefined): Node {
  const kind = type?.type ?? "";
  const inner = field(type, "element") ?? (kind === "map_type" ? field(type, "value") : undefined);
  const valueOf = (element: Syntax | undefined) => {
    const value = element?.type === "literal_element" ? parts(element)[0] : element;
    return value?.type === "literal_value" ? lowerComposite(l, value, inner) : l.one(value);
  };
  const entries = parts(body).map((item): Arg => {
    if (item.type !== "keyed_element") return { value: valueOf(item) };
    const [key, value] = parts(item);
    return kind === "map_type" ? { key: valueOf(key), value: valueOf(value) } : l.entry(key!, valueOf(value));
  });
  if (/slice|array/.test(kind)) return l.list(body, entries);
  return l.record(body, entries, kind === "map_type" ? undefined : l.optional(type));
}

/** The grammar reads `list[User](a, b)` as the call of an item. Types are taken to be what starts with a capital. */
function withoutTypeArguments(l: Lowerer, callee: Syntax | undefined): Syntax | undefined {
  const isGeneric = callee?.type === "index_expression" && /^\*?(\w+\.)?[A-Z]\w*$/.test(l.text(field(callee, "index")));
  return isGeneric ? field(callee, "operand") : callee;
}

/** The grammar reads `list[User](a)` as a conversion. A call of a type is one too. */
function lowerConversion(syntax: Syntax, l: Lowerer): Node {
  const [type, operand] = [field(syntax, "type"), l.of(syntax, "operand")];
  return type?.type === "generic_type" ? l.call(l.inner(type), [operand]) : operand;
}

function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const callee = l.one(withoutTypeArguments(l, field(syntax, "function")));
  const given = parts(field(syntax, "arguments"));
  const builtin = callee.kind === "name" ? callee.name : "";
  if (builtin === "panic") return l.return(syntax);
  if (builtin === "new" && given[0]) return l.record(syntax, [], l.one(given[0]));
  if (builtin === "make") return given[0]?.type === "map_type" ? l.record(syntax, []) : l.list(syntax, []);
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
  const isVariable = operand.kind === "name" || operand.kind === "member";
  return operator === "&" && isVariable ? l.op(syntax, "address", operand) : operand;
}

function lowerFor(syntax: Syntax, l: Lowerer): Node {
  const [range] = partsOfKind(syntax, "range_clause");
  const [key, item] = parts(field(range, "left")).map((name) => l.text(name));
  const over = range ? l.of(range, "right") : l.unknown(syntax);
  return l.loop(syntax, item ?? l.temporary(), over, l.block(field(syntax, "body")), key);
}

function lowerSwitch(syntax: Syntax, l: Lowerer): Node {
  const [subject, name] = [l.optional(field(syntax, "value")), l.temporary()];
  const testOf = (value: Node) => subject ? l.op(syntax, "equals", l.name(syntax, name), value) : value;
  const arms = partsOfKind(syntax, "expression_case", "default_case").map((arm) => {
    const tests = l.each(parts(field(arm, "value"))).map(testOf);
    const isDecidable = tests.length > 1 && tests.length <= MAX_VALUES_OF_A_CASE;
    return {
      tests: isDecidable ? [tests.reduce((left, right) => l.op(arm, "either", left, right))] : tests,
      body: parts(arm).slice(arm.type === "default_case" ? 0 : 1).flatMap((statement) => l.statements(statement)),
    };
  });
  return l.scoped(syntax, [
    ...l.statements(field(syntax, "initializer")),
    ...subject ? [l.bind(syntax, name, subject)] : [],
    ...l.cases(syntax, undefined, arms),
  ]);
}

function lowerTypeSwitch(syntax: Syntax, l: Lowerer): Node {
  const [alias, subject] = [l.text(field(syntax, "alias")), l.of(syntax, "value")];
  return l.scoped(syntax, [
    ...l.statements(field(syntax, "initializer")),
    alias ? l.bind(syntax, alias, subject) : subject,
    ...l.each(partsOfKind(syntax, "type_case", "default_case")),
  ]);
}

const RULES = rules<Lowerer>({
  "identifier type_identifier package_identifier": (it, l) => l.name(it),
  "interpreted_string_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "raw_string_literal": (it, l) => l.literal(it, l.text(it).slice(1, -1)),
  "int_literal float_literal": (it, l) => l.number(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "nil": (it, l) => l.literal(it, null),
  "selector_expression": (it, l) => l.member(l.of(it, "operand"), field(it, "field")),
  "qualified_type": (it, l) => l.member(l.of(it, "package"), field(it, "name")),
  "index_expression": (it, l) => l.index(l.of(it, "operand"), l.of(it, "index")),
  "generic_type type_instantiation_expression": (it, l) =>
    l.withTypeArgs(l.inner(it), l.each(parts(field(it, "type_arguments")))),
  "slice_type array_type": (it, l) => l.arrayOf(it, l.of(it, "element")),
  "struct_type": (it, l) => lowerType(l, it, it, lowerFunction),
  "composite_literal": (it, l) => lowerComposite(l, field(it, "body")!, field(it, "type")),
  "call_expression": lowerCall,
  "binary_expression": (it, l) => l.binary(it, l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right")),
  "unary_expression": lowerUnary,
  "type_assertion_expression": (it, l) => l.of(it, "operand"),
  "type_conversion_expression": lowerConversion,
  "parenthesized_expression pointer_type parenthesized_type type_elem go_statement defer_statement": (it, l) =>
    l.inner(it),
  "expression_list": (it, l) => it.namedChildren.length === 1 ? l.inner(it) : l.list(it, l.each(parts(it))),
  "func_literal": lowerFunction,

  "package_clause function_type map_type interface_type channel_type": (it, l) => l.unknown(it),
  "import_spec": lowerImport,
  "function_declaration method_declaration": declareFunction,
  "type_spec": (it, l) => l.declare(lowerType(l, it, field(it, "type")!, lowerFunction) as FunctionNode),
  "type_alias": (it, l) => l.hoisted(it, l.text(field(it, "name")), l.of(it, "type")),
  "var_spec const_spec": lowerSpec,
  "import_declaration import_spec_list type_declaration var_declaration var_spec_list const_declaration statement_list expression_statement labeled_statement ERROR":
    (it, l) => l.block(it),
  "short_var_declaration": (it, l) =>
    storeAll(
      l,
      parts(field(it, "left")),
      l.each(parts(field(it, "right"))),
      (name, value) => l.bind(name, l.text(name), value),
    ),
  "assignment_statement": (it, l) =>
    storeAll(l, parts(field(it, "left")), l.each(parts(field(it, "right"))), (target, value) => {
      const operator = l.text(field(it, "operator"));
      return l.assign(l.one(target), operator === "=" ? value : l.binary(it, operator, l.one(target), value));
    }),
  "block": (it, l) => l.scoped(it, l.block(it)),
  "if_statement": (it, l) =>
    l.scoped(it, [
      ...l.statements(field(it, "initializer")),
      l.branch(it, l.of(it, "condition"), l.block(field(it, "consequence")), l.statements(field(it, "alternative"))),
    ]),
  "for_statement": lowerFor,
  "expression_switch_statement": lowerSwitch,
  "type_switch_statement": lowerTypeSwitch,
  "type_case communication_case default_case": (it, l) => l.perhaps(it, l.block(it)),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_statement": (it, l) => l.continue(it),
});
