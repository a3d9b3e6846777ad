import { type Arg, type BindNode, type FunctionNode, lastName, type Node, type Outline } from "../../ir/nodes.ts";
import { field, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { declareDefinition, lowerParameters } from "./definitions.ts";
import { discoveryCall, joinedPath, ownName, pathProperty, subclassesOf } from "./discovery.ts";
import { PythonLowerer, TYPING_MODULE } from "./lowerer.ts";
import {
  asType,
  bracketedParams,
  generic,
  lowerSubscript,
  noteTypeVariable,
  typeOf,
  unlessEmpty,
  variablesIn,
} from "./types.ts";

/** A test for one of so many literals is a chain of comparisons. */
const MAX_CASES = 16;
const MEMBERSHIP = /^(not )?in$/;
const CLASS_NAME = /^[A-Z]{1,5}[a-z]/;

export function lowerPython(root: Syntax, text: string, path: string): Outline {
  return { body: new PythonLowerer(text, path, RULES).block(root) };
}

function argumentsOf(l: PythonLowerer, list: Syntax | undefined): Arg[] {
  if (list?.type === "generator_expression") return [{ value: l.one(list) }];
  return parts(list).map((item) => {
    if (item.type === "keyword_argument") return l.entry(field(item, "name")!, l.of(item, "value"));
    if (item.type === "pair") return { key: l.of(item, "key"), value: l.of(item, "value") };
    return /_splat$/.test(item.type) ? { value: l.inner(item), spread: true } : { value: l.one(item) };
  });
}

function lowerString(syntax: Syntax, l: PythonLowerer): Node {
  const prefix = l.text(syntax.children[0]).toLowerCase();
  const content = (piece: Syntax) => {
    const text = prefix.includes("r") ? l.text(piece) : unescape(l.text(piece));
    return prefix.includes("f") ? text.replace(/([{}])\1/g, "$1") : text;
  };
  const pieces = partsOfKind(syntax, "string_content", "interpolation");
  return l.template(
    syntax,
    pieces.map((piece) => piece.type === "interpolation" ? l.of(piece, "expression") : content(piece)),
  );
}

function store(l: PythonLowerer, target: Syntax, value: Node): Node[] {
  if (target.type === "identifier") return [l.bind(target, l.text(target), value)];
  if (!/pattern|tuple|list/.test(target.type)) return [l.assign(l.one(target), value)];
  const whole = l.temporary();
  return [
    l.bind(target, whole, value),
    ...parts(target).flatMap((item, position) => store(l, item, l.result(l.name(item, whole), position))),
  ];
}

function lowerAssignment(syntax: Syntax, l: PythonLowerer): Node[] {
  const left = field(syntax, "left")!;
  const [value, type] = [l.optional(field(syntax, "right")), typeOf(l, field(syntax, "type"))];
  if (left.type !== "identifier") return value ? store(l, left, l.cast(value, type)) : [];
  const span = l.span(syntax, left);
  noteTypeVariable(l, syntax, span.name, value);
  const isAlias = value && type && l.nameInTyping(type) === "TypeAlias";
  if (isAlias) return [l.bind(syntax, "", asType(l, syntax, value), { ...span, ...aliasOf(l, value) })];
  const isType = !type && value && (value.kind === "type" || ("typeArgs" in value && value.typeArgs));
  return [l.bind(syntax, "", value, { ...span, type, ...isType && aliasOf(l, value) })];
}

/** An alias is generic in the type variables that it holds. */
function aliasOf(l: PythonLowerer, type: Node): Partial<BindNode> {
  return { modifiers: ["type"], typeParams: unlessEmpty(variablesIn(l, [type])) };
}

function lowerTypeStatement(syntax: Syntax, l: PythonLowerer): Node {
  const head = parts(field(syntax, "left"))[0];
  const [name = head, list] = parts(head);
  const rest = { modifiers: ["type"], typeParams: bracketedParams(l, list) };
  return l.bind(syntax, l.text(name), typeOf(l, field(syntax, "right")), rest);
}

/** `except Refused as error` and `case Order() as order` give a variable a type. */
function lowerClause(syntax: Syntax, l: PythonLowerer): Node {
  const [head] = parts(syntax);
  const pattern = head?.type === "case_pattern" ? parts(head)[0] : head;
  const body = l.block(parts(syntax).at(-1));
  if (pattern?.type !== "as_pattern") return l.perhaps(syntax, body);
  const [matched, name] = parts(pattern);
  const [made] = partsOfKind(matched, "class_pattern");
  const type = syntax.type === "except_clause" ? l.optional(matched) : l.optional(parts(made)[0]);
  return l.perhaps(syntax, [l.bind(pattern, l.text(name), l.unknown(pattern), { type }), ...body]);
}

function lowerFromImport(syntax: Syntax, l: PythonLowerer): Node[] {
  const from = l.text(field(syntax, "module_name"));
  const module = l.import(syntax, from);
  const note = (name: string, original: string) => TYPING_MODULE.test(from) && l.fromTyping.set(name, original);
  if (partsOfKind(syntax, "wildcard_import").length > 0) {
    note("*", "*");
    return [l.wildcard(syntax, module)];
  }
  return syntax.childrenForFieldName("name").map((item) => {
    const [name, original] = [l.text(field(item, "alias") ?? item), field(item, "name") ?? item];
    note(name, l.text(original));
    return l.bind(item, name, l.member(module, original));
  });
}

function lowerImport(syntax: Syntax, l: PythonLowerer): Node[] {
  return syntax.childrenForFieldName("name").map((item) => {
    const [alias, path] = [field(item, "alias"), l.text(field(item, "name") ?? item)];
    if (TYPING_MODULE.test(path)) l.fromTyping.set(l.text(alias) || path, "");
    return alias
      ? l.bind(item, l.text(alias), l.import(item, path))
      : l.bind(item, path.split(".")[0]!, l.import(item, path.split(".")[0]!));
  });
}

function lowerLoop(l: PythonLowerer, syntax: Syntax, body: Node[]): Node {
  const item = l.temporary();
  const left = field(syntax, "left")!;
  return l.loop(syntax, item, l.of(syntax, "right"), [...store(l, left, l.name(left, item)), ...body]);
}

function lowerComprehension(syntax: Syntax, l: PythonLowerer): Node {
  return partsOfKind(syntax, "for_in_clause", "if_clause").reduceRight(
    (body, clause) =>
      clause.type === "if_clause"
        ? l.branch(clause, lowerFilter(parts(clause)[0]!, l), [body], [l.continue(clause)])
        : lowerLoop(l, clause, [body]),
    l.of(syntax, "body"),
  );
}

/** The test of a comprehension, in which membership is decided. */
function lowerFilter(test: Syntax, l: PythonLowerer): Node {
  const operator = operatorOf(test, l);
  if (!MEMBERSHIP.test(operator)) return l.one(test);
  return inOrNotIn(test, l, l.op(test, "among", ...l.each(parts(test))));
}

function operatorOf(comparison: Syntax, l: PythonLowerer): string {
  return comparison.childrenForFieldName("operators").map((it) => l.text(it)).join(" ");
}

function inOrNotIn(comparison: Syntax, l: PythonLowerer, isAmong: Node): Node {
  return operatorOf(comparison, l) === "in" ? isAmong : l.op(comparison, "not", isAmong);
}

function lowerIf(syntax: Syntax, l: PythonLowerer): Node[] {
  return l.cases(
    syntax,
    undefined,
    [syntax, ...syntax.childrenForFieldName("alternative")].map((arm) => ({
      tests: l.each(arm.childrenForFieldName("condition")),
      body: l.block(field(arm, "consequence") ?? field(arm, "body")),
    })),
  );
}

function lowerComparison(syntax: Syntax, l: PythonLowerer): Node {
  const [left, right] = l.each(parts(syntax)) as [Node, Node];
  const operator = operatorOf(syntax, l);
  const cases = operator.endsWith("in") && right.kind === "list" ? right.items.map(({ value }) => value) : [];
  if (cases.length > 0 && cases.length <= MAX_CASES && cases.every(({ kind }) => kind === "literal")) {
    const among = cases.map((it) => l.op(syntax, "equals", left, it)).reduce((a, b) => l.op(syntax, "either", a, b));
    return inOrNotIn(syntax, l, among);
  }
  const isOwnField = left.kind === "member" && left.of.kind === "name" && left.of.name === "self";
  if (isOwnField && MEMBERSHIP.test(operator)) return inOrNotIn(syntax, l, l.op(syntax, "among", left, right));
  // Any other membership is not decided, but a traced value learns what it is compared with.
  const compared = l.unknown(left, [l.op(syntax, "equals", left, right)]);
  return /\bin$/.test(operator) ? compared : l.binary(syntax, operator, left, right);
}

/** `%` fills a template by position, or by the keys of a dictionary. */
function lowerFormatting(l: PythonLowerer, at: Syntax, template: Node, given: Node): Node {
  const pieces = template.kind === "literal" ? String(template.value).split(/%\((\w+)\)[sd]/) : [];
  if (pieces.length < 2) return l.call(l.member(template, "format"), given.kind === "list" ? given.items : [given]);
  return l.template(at, pieces.map((piece, index) => index % 2 === 0 ? piece : l.member(given, piece)));
}

function lowerBinary(syntax: Syntax, l: PythonLowerer): Node {
  const [operator, left, right] = [l.text(field(syntax, "operator")), l.of(syntax, "left"), l.of(syntax, "right")];
  if (operator === "/" && l.findsModules) return joinedPath(syntax, l, left, right);
  // Classes are joined so, where numbers would have their bits masked.
  if (operator === "&" && [left, right].some((it) => CLASS_NAME.test(lastName(it)))) {
    return l.op(syntax, "and", left, right);
  }
  if (operator === "%") return lowerFormatting(l, syntax, left, right);
  return operator === "|" ? l.op(syntax, "union", left, right) : l.binary(syntax, operator, left, right);
}

function lowerCall(syntax: Syntax, l: PythonLowerer): Node {
  const [callee, args] = [l.of(syntax, "function"), argumentsOf(l, field(syntax, "arguments"))];
  if (callee.kind === "name" && callee.name === "super") return callee;
  if (callee.kind === "member" && lastName(callee) === "__subclasses__") return subclassesOf(syntax, l, callee.of);
  const finding = l.findsModules && discoveryCall(syntax, l, callee, args.map((it) => it.value));
  if (finding) return finding;
  const [type, value] = args;
  if (type && value && !type.key && l.nameInTyping(callee) === "cast") {
    return l.cast(value.value, asType(l, syntax, type.value));
  }
  const isBaseConstructor = callee.kind === "member" && callee.of.kind === "name" && callee.of.name === "super" &&
    lastName(callee) === "__init__";
  return l.call(isBaseConstructor ? callee.of : callee, args);
}

function lowerAttribute(syntax: Syntax, l: PythonLowerer): Node {
  const [object, name] = [l.of(syntax, "object"), field(syntax, "attribute")];
  return (l.findsModules && pathProperty(syntax, l, object, l.text(name))) || l.member(object, name);
}

/** A slice with bounds that are written out, as in `name[:-3]`. */
function lowerSlice(syntax: Syntax, l: PythonLowerer): Node | undefined {
  const bounds = /^(-?\d{0,4}):(-?\d{0,4})$/.exec(l.text(field(syntax, "subscript")));
  if (!bounds) return undefined;
  const given = [bounds[1] || "0", bounds[2]].filter(Boolean).map((it) => l.literal(syntax, Number(it)));
  return l.call(l.member(l.of(syntax, "value"), "slice"), given);
}

const RULES = rules<PythonLowerer>({
  "identifier": (it, l) => (l.findsModules && ownName(it, l)) || l.name(it),
  "string": lowerString,
  "concatenated_string": (it, l) => l.op(it, "concat", ...l.each(parts(it))),
  "integer float": (it, l) => l.number(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "none": (it, l) => l.literal(it, null),
  "ellipsis": (it, l) => l.name(it, "Ellipsis"),
  "list tuple set expression_list": (it, l) => l.list(it, argumentsOf(l, it)),
  "dictionary": (it, l) => l.record(it, argumentsOf(l, it)),
  "list_comprehension generator_expression set_comprehension": lowerComprehension,
  "dictionary_comprehension": (it, l) => l.call(l.name(it, "dict"), [lowerComprehension(it, l)]),
  "pair": (it, l) => l.list(it, [{ value: l.of(it, "key") }, { value: l.of(it, "value") }]),
  "attribute": lowerAttribute,
  "subscript": (it, l) => lowerSlice(it, l) ?? lowerSubscript(it, l),
  "generic_type": (it, l) => generic(l, it, l.inner(it), l.each(parts(parts(it)[1]))),
  "union_type": (it, l) => l.op(it, "union", ...l.each(parts(it))),
  "member_type": (it, l) => l.member(l.inner(it), parts(it)[1]),
  "call": lowerCall,
  "binary_operator boolean_operator": lowerBinary,
  "comparison_operator": lowerComparison,
  "unary_operator": (it, l) => l.negated(it, l.of(it, "argument")),
  "not_operator": (it, l) => l.op(it, "not", l.of(it, "argument")),
  "conditional_expression": (it, l) => {
    const [then, test, otherwise] = l.each(parts(it));
    return l.branch(it, test!, [then!], otherwise ? [otherwise] : []);
  },
  "named_expression": (it, l) => l.bind(it, l.text(field(it, "name")), l.of(it, "value")),
  "parenthesized_expression type": (it, l) => l.inner(it),
  "await": (it, l) => l.awaited(l.inner(it)),
  "dotted_name": (it, l) => parts(it).slice(1).reduce((of, name) => l.member(of, name), l.inner(it)),
  "lambda": (it, l): FunctionNode =>
    l.function(it, {
      params: lowerParameters(l, field(it, "parameters")),
      body: () => [l.return(it, l.of(it, "body"))],
    }),

  "assignment": lowerAssignment,
  "augmented_assignment": (it, l) => l.assign(l.of(it, "left"), l.infix(it)),
  "type_alias_statement": lowerTypeStatement,
  "function_definition class_definition decorated_definition": declareDefinition,
  "import_statement": lowerImport,
  "import_from_statement": lowerFromImport,
  "expression_statement block else_clause finally_clause with_statement with_clause try_statement ERROR": (it, l) =>
    l.block(it),
  "with_item": (it, l) => {
    const value = field(it, "value")!;
    return value.type === "as_pattern" ? l.bind(it, l.text(field(value, "alias")), l.inner(value)) : l.one(value);
  },
  "if_statement": lowerIf,
  "for_statement": (it, l) => lowerLoop(l, it, l.block(field(it, "body"))),
  "while_statement": (it, l) => l.loop(it, l.temporary(), l.unknown(it), l.block(field(it, "body"))),
  "except_clause case_clause": lowerClause,
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "yield": (it, l) => l.perhaps(it, [l.return(it, l.optional(parts(it)[0]))]),
  "raise_statement": (it, l) => [...l.each(parts(it).slice(0, 1)), l.return(it)],
  "continue_statement": (it, l) => l.continue(it),
});
