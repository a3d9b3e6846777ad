import {
  type Arg,
  type CallNode,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Outline,
  type Param,
} from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { generic, GENERIC_TYPE, typeOf } from "./types.ts";

export function lowerPython(root: Syntax, text: string, path: string): Outline {
  return { body: new Lowerer(text, path, RULES).block(root) };
}

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  if (list?.type === "generator_expression") return [{ value: l.one(list) }];
  return parts(list).map((item) => {
    if (item.type === "keyword_argument") return l.entry(field(item, "name")!, l.of(item, "value"));
    if (item.type === "pair") return { key: l.of(item, "key"), value: l.of(item, "value") };
    return /_splat$/.test(item.type) ? { value: l.inner(item), spread: true } : { value: l.one(item) };
  });
}

function lowerString(syntax: Syntax, l: Lowerer): Node {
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

function store(l: Lowerer, target: Syntax, value: Node): Node[] {
  if (target.type === "identifier") return [l.bind(target, l.text(target), value)];
  if (!/pattern|tuple|list/.test(target.type)) return [l.assign(l.one(target), value)];
  const whole = l.temporary();
  return [
    l.bind(target, whole, value),
    ...parts(target).flatMap((item, position) => store(l, item, l.result(l.name(item, whole), position))),
  ];
}

function lowerAssignment(syntax: Syntax, l: Lowerer): Node[] {
  const left = field(syntax, "left")!;
  const value = l.optional(field(syntax, "right"));
  if (left.type !== "identifier") return value ? store(l, left, value) : [];
  return [l.bind(syntax, "", value, { ...l.span(syntax, left), type: typeOf(l, field(syntax, "type")) })];
}

function lowerGeneric(l: Lowerer, at: Syntax, base: Syntax, args: Node[]): Node {
  return generic(l, at, l.one(base), l.text(base).split(".").at(-1)!, args);
}

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  return parts(list).filter(({ type }) => !type.endsWith("_separator")).map((item) => {
    const target = field(item, "name") ?? (item.type === "typed_parameter" ? parts(item)[0]! : item);
    const rest = { list_splat_pattern: "positional" as const, dictionary_splat_pattern: "named" as const }[target.type];
    return l.param(item, l.text(target).replace(/^\*+/, ""), {
      type: typeOf(l, field(item, "type")),
      value: l.optional(field(item, "value")),
      rest,
    });
  });
}

function docstring(l: Lowerer, body: Syntax | undefined): string | undefined {
  const start = body?.startIndex ?? 0;
  return body && /^r?("""|''')([^]*?)(?:\1|$)/.exec(l.source.slice(start, start + 1000))?.[2];
}

/** A function or a class, with the decorators around it. */
function lowerDefinition(outer: Syntax, l: Lowerer, inClass = false): Node {
  const syntax = field(outer, "definition") ?? outer;
  const decorators = partsOfKind(outer, "decorator");
  const body = field(syntax, "body");
  const declared = {
    start: outer.startIndex,
    annotations: decorators.map((it) => l.inner(it)),
    doc: docstring(l, body),
  };
  if (syntax.type === "class_definition") {
    const heritage = argumentsOf(l, field(syntax, "superclasses"));
    const options = heritage.filter(({ key }) => key);
    if (options.length > 0) declared.annotations.push(l.call(l.name(syntax, "class"), options));
    return l.class(syntax, {
      ...declared,
      bases: heritage.filter(({ key }) => !key).map(({ value }) => value),
      members: () => lowerMembers(l, body),
    });
  }
  const marks = decorators.map((it) => l.text(it).slice(1).trim());
  const params = lowerParameters(l, field(syntax, "parameters"));
  const name = l.text(field(syntax, "name"));
  const modifiers = marks.flatMap((mark) =>
    /property$/.test(mark)
      ? "getter"
      : mark === "staticmethod"
      ? "static"
      : mark === "classmethod"
      ? ["static", mark]
      : []
  );
  const receiver = inClass && !marks.includes("staticmethod") && !params[0]?.rest ? params.shift() : undefined;
  return l.function(syntax, {
    ...declared,
    name: inClass && name === "__init__" ? "constructor" : name,
    params,
    receiver,
    modifiers,
    type: typeOf(l, field(syntax, "return_type")),
    body: () =>
      keepGlobals(l.block(body), partsOfKind(body, "global_statement").flatMap(parts).map((it) => l.text(it))),
  });
}

function declareDefinition(syntax: Syntax, l: Lowerer): Node[] {
  const node = lowerDefinition(syntax, l) as FunctionNode | ClassNode;
  return node.kind === "class" ? declareClass(syntax, node, l) : declareFunction(syntax, node, l);
}

/** A function under `functools.wraps` passes for the one that it wraps. */
function declareFunction(syntax: Syntax, node: FunctionNode, l: Lowerer): Node[] {
  const mark = node.annotations.find((it) => it.kind === "call" && lastName(it) === "wraps") as CallNode | undefined;
  const wrapped = mark?.args[0]?.value;
  const declared = l.declare(node, undefined, false);
  return wrapped
    ? [declared, l.bind(syntax, node.name, l.op(syntax, "either", wrapped, l.name(syntax, node.name)))]
    : [declared];
}

/** Bases are worked out late. One whose name the class itself takes has to be kept under another name until then. */
function declareClass(syntax: Syntax, node: ClassNode, l: Lowerer): Node[] {
  const isShadowed = (base: Node) => base.kind === "name" && base.name === node.name;
  if (!node.bases.some(isShadowed)) return [l.declare(node, undefined, false)];
  const earlier = l.temporary();
  const bases = node.bases.map((base) => isShadowed(base) ? l.name(syntax, earlier) : base);
  return [l.bind(syntax, earlier, l.name(syntax, node.name)), l.declare({ ...node, bases }, undefined, false)];
}

function keepGlobals(body: Node[], names: string[]): Node[] {
  return body.map((node): Node =>
    node.kind === "bind" && node.value && names.includes(node.name)
      ? {
        kind: "assign",
        line: node.line,
        target: { kind: "name", line: node.line, name: node.name },
        value: node.value,
      }
      : node
  );
}

function lowerMembers(l: Lowerer, body: Syntax | undefined): Node[] {
  return parts(body).flatMap((member) =>
    member.type.endsWith("_definition") ? lowerDefinition(member, l, true) : l.statements(member)
  );
}

function lowerFromImport(syntax: Syntax, l: Lowerer): Node[] {
  const module = l.import(syntax, l.text(field(syntax, "module_name")));
  if (partsOfKind(syntax, "wildcard_import").length > 0) {
    return [{ kind: "wildcard", line: syntax.line, of: module }];
  }
  return syntax.childrenForFieldName("name").map((item) =>
    l.bind(item, l.text(field(item, "alias") ?? item), l.member(module, field(item, "name") ?? item))
  );
}

function lowerImport(syntax: Syntax, l: Lowerer): Node[] {
  return syntax.childrenForFieldName("name").map((item) => {
    const [alias, path] = [field(item, "alias"), l.text(field(item, "name") ?? item)];
    return alias
      ? l.bind(item, l.text(alias), l.import(item, path))
      : l.bind(item, path.split(".")[0]!, l.import(item, path.split(".")[0]!));
  });
}

function lowerLoop(l: Lowerer, syntax: Syntax, body: Node[]): Node {
  const item = l.temporary();
  const left = field(syntax, "left")!;
  return l.loop(syntax, item, l.of(syntax, "right"), [...store(l, left, l.name(left, item)), ...body]);
}

function lowerComprehension(syntax: Syntax, l: Lowerer): Node {
  return partsOfKind(syntax, "for_in_clause", "if_clause").reduceRight(
    (body, clause) =>
      clause.type === "if_clause"
        ? l.branch(clause, lowerFilter(parts(clause)[0]!, l), [body], [l.continue(clause)])
        : lowerLoop(l, clause, [body]),
    l.of(syntax, "body"),
  );
}

/** The test of a comprehension, in which membership is decided. */
function lowerFilter(test: Syntax, l: Lowerer): Node {
  const operator = test.childrenForFieldName("operators").map((it) => l.text(it)).join(" ");
  if (!/^(not )?in$/.test(operator)) return l.one(test);
  const among = l.op(test, "among", ...l.each(parts(test)));
  return operator === "in" ? among : l.op(test, "not", among);
}

function lowerIf(syntax: Syntax, l: Lowerer): Node[] {
  return l.cases(
    syntax,
    undefined,
    [syntax, ...syntax.childrenForFieldName("alternative")].map((arm) => ({
      tests: l.each(arm.childrenForFieldName("condition")),
      body: l.block(field(arm, "consequence") ?? field(arm, "body")),
    })),
  );
}

function lowerComparison(syntax: Syntax, l: Lowerer): Node {
  const [left, right] = l.each(parts(syntax)) as [Node, Node];
  const operator = syntax.childrenForFieldName("operators").map((it) => l.text(it)).join(" ");
  // Membership is never decided, but a traced value learns what it is compared with.
  const compared: Node = { kind: "opaque", line: left.line, children: [l.op(syntax, "equals", left, right)] };
  return /\bin$/.test(operator) ? compared : l.binary(syntax, operator, left, right);
}

/** `%` fills a template by position, or by the keys of a dictionary. */
function lowerFormatting(l: Lowerer, at: Syntax, template: Node, given: Node): Node {
  const pieces = template.kind === "literal" ? String(template.value).split(/%\((\w+)\)[sd]/) : [];
  if (pieces.length < 2) return l.call(l.member(template, "format"), given.kind === "list" ? given.items : [given]);
  return l.template(at, pieces.map((piece, index) => index % 2 === 0 ? piece : l.member(given, piece)));
}

function lowerBinary(syntax: Syntax, l: Lowerer): Node {
  const [operator, left, right] = [l.text(field(syntax, "operator")), l.of(syntax, "left"), l.of(syntax, "right")];
  if (operator === "%") return lowerFormatting(l, syntax, left, right);
  return operator === "|" ? l.op(syntax, "union", left, right) : l.binary(syntax, operator, left, right);
}

function lowerCall(syntax: Syntax, l: Lowerer): Node {
  const [callee, args] = [l.of(syntax, "function"), argumentsOf(l, field(syntax, "arguments"))];
  if (callee.kind === "name" && callee.name === "super") return callee;
  const isBaseConstructor = callee.kind === "member" && callee.of.kind === "name" && callee.of.name === "super" &&
    l.text(field(syntax, "function")).endsWith("__init__");
  return l.call(isBaseConstructor ? callee.of : callee, args);
}

const RULES = rules<Lowerer>({
  "identifier": (it, l) => l.name(it),
  "string": lowerString,
  "concatenated_string": (it, l) => l.op(it, "concat", ...l.each(parts(it))),
  "integer float": (it, l) => l.number(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "none": (it, l) => l.literal(it, null),
  "ellipsis": (it, l) => l.name(it, "Ellipsis"),
  "list tuple set expression_list": (it, l) => l.list(it, argumentsOf(l, it)),
  "dictionary": (it, l) => l.record(it, argumentsOf(l, it)),
  "list_comprehension generator_expression set_comprehension": lowerComprehension,
  "attribute": (it, l) => l.member(l.of(it, "object"), field(it, "attribute")),
  "subscript": (it, l) => {
    const [base, keys] = [field(it, "value")!, l.each(it.childrenForFieldName("subscript"))];
    return GENERIC_TYPE.test(l.text(base).slice(-100))
      ? lowerGeneric(l, it, base, keys)
      : l.index(l.one(base), keys[0] ?? l.unknown(it));
  },
  "generic_type": (it, l) => lowerGeneric(l, it, parts(it)[0]!, l.each(parts(parts(it)[1]))),
  "union_type": (it, l) => l.op(it, "union", ...l.each(parts(it))),
  "member_type": (it, l) => l.member(l.inner(it), parts(it)[1]),
  "call": lowerCall,
  "binary_operator boolean_operator": lowerBinary,
  "comparison_operator": lowerComparison,
  "not_operator": (it, l) => l.op(it, "not", l.of(it, "argument")),
  "conditional_expression": (it, l) => {
    const [then, test, otherwise] = l.each(parts(it));
    return l.branch(it, test!, [then!], otherwise ? [otherwise] : []);
  },
  "named_expression": (it, l) => l.bind(it, l.text(field(it, "name")), l.of(it, "value")),
  "parenthesized_expression await type": (it, l) => l.inner(it),
  "lambda": (it, l): FunctionNode =>
    l.function(it, {
      params: lowerParameters(l, field(it, "parameters")),
      body: () => [l.return(it, l.of(it, "body"))],
    }),

  "assignment": lowerAssignment,
  "augmented_assignment": (it, l) =>
    l.assign(l.of(it, "left"), l.binary(it, l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right"))),
  "type_alias_statement": (it, l) => l.bind(it, l.text(field(it, "left")), l.of(it, "right")),
  "function_definition class_definition decorated_definition": declareDefinition,
  "import_statement": lowerImport,
  "import_from_statement": lowerFromImport,
  "expression_statement block else_clause finally_clause with_statement with_clause ERROR": (it, l) => l.block(it),
  "with_item": (it, l) => {
    const value = field(it, "value")!;
    return value.type === "as_pattern" ? l.bind(it, l.text(field(value, "alias")), l.inner(value)) : l.one(value);
  },
  "if_statement": lowerIf,
  "for_statement": (it, l) => lowerLoop(l, it, l.block(field(it, "body"))),
  "while_statement": (it, l) => l.loop(it, l.temporary(), l.unknown(it), l.block(field(it, "body"))),
  "try_statement": (it, l) => l.block(it),
  "except_clause case_clause": (it, l) => l.perhaps(it, l.block(parts(it).at(-1))),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "yield": (it, l) => l.perhaps(it, [l.return(it, l.optional(parts(it)[0]))]),
  "raise_statement": (it, l) => l.return(it),
  "continue_statement": (it, l) => l.continue(it),
});
