// What the lowerings of all languages share.
import { table } from "../../inventory/table.ts";
import type { Syntax } from "../../../wasm/syntax.ts";
import {
  type Arg,
  type BindNode,
  childrenOf,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Operator,
  type Param,
} from "../ir/nodes.ts";
import { boundTo, boundToKey } from "../ir/secret_literals.ts";

export type { Syntax };

/** Lowers one kind of syntax into a node, or into several statements. */
export type Rule<L> = (syntax: Syntax, l: L) => Node | Node[];

const COUNTER = /\b(\w{1,40})(?:\+\+|--| [-+]= \d)|(?:\+\+|--)\$(\w{1,40})/g;
/** Deeper syntax is cut, so that lowering cannot overflow the stack. Each call of a chain is two levels. */
const MAX_DEPTH = 600;
const MAX_CASES = 150;
const OPERATORS = table<Operator>({
  "+ +=": "concat",
  "|| ||= ?? ??= ?: or": "either",
  "&& and": "and",
  "== === is": "equals",
});
const INEQUALITIES = ["!=", "!==", "is not"];
const WITH_BASE = /^0(?:x[\da-f]+|o[0-7]+|b[01]+)/i;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", "\r\n": "" };

/** Spreads each rule over kinds of syntax that are separated by spaces. */
export function rules<L>(byKinds: Record<string, Rule<L>>): Map<string, Rule<L>> {
  return table(byKinds);
}

/** The named children, without comments. */
export function parts(syntax: Syntax | undefined): Syntax[] {
  return syntax ? syntax.children.filter((child) => child.isNamed && (!child.isExtra || child.type === "ERROR")) : [];
}

/** The named children of some kinds. */
export function partsOfKind(syntax: Syntax | undefined, ...kinds: string[]): Syntax[] {
  return syntax ? syntax.children.filter((child) => child.isNamed && kinds.includes(child.type)) : [];
}

export function field(syntax: Syntax | undefined, name: string): Syntax | undefined {
  return syntax?.childForFieldName(name);
}

/** Whether a child is of one of some kinds, which may be keywords or signs. */
export function hasChild(syntax: Syntax, ...kinds: string[]): boolean {
  return syntax.children.some(({ type }) => kinds.includes(type));
}

/** In the body of a class, a function or a class that is declared is itself the member. */
export function asMember(node: Node): Node {
  return node.kind === "bind" && node.hoisted ? node.value! : node;
}

/** A function whose result is worked out at most once. */
export function once<T>(compute: () => T): () => T {
  let result: T | undefined;
  return () => result ??= compute();
}

/** Resolves the escapes that matter to a path or a name. */
export function unescape(text: string): string {
  return text.includes("\\")
    ? text.replace(/\\(\r?\n|[ntr\\"'`$/])/g, (_, character) => ESCAPES[character] ?? character)
    : text;
}

/** Lowers the syntax of one file by a table of rules, and builds nodes at its lines. */
export class Lowerer {
  #depth = 0;
  #temporaries = 0;

  // deno-lint-ignore no-explicit-any
  constructor(readonly source: string, readonly path: string, private readonly table: Map<string, Rule<any>>) {}

  text(syntax: Syntax | undefined): string {
    return syntax ? this.source.slice(syntax.startIndex, syntax.endIndex) : "";
  }

  /** Syntax without a rule has an unknown value, but the calls inside it still count. */
  statements(syntax: Syntax | undefined): Node[] {
    if (!syntax) return [];
    if (this.#depth >= MAX_DEPTH) return [this.cut(syntax)];
    this.#depth++;
    try {
      const rule = this.table.get(syntax.type);
      const lowered = rule ? rule(syntax, this) : this.unknown(syntax, this.block(syntax));
      return Array.isArray(lowered) ? lowered : [lowered];
    } finally {
      this.#depth--;
    }
  }

  /** The statements that a node's children make. */
  block(syntax: Syntax | undefined): Node[] {
    const nodes: Node[] = [];
    for (const child of parts(syntax)) {
      for (const node of this.statements(child)) nodes.push(node);
      child.release();
    }
    return nodes;
  }

  /** Syntax as one expression. */
  one(syntax: Syntax | undefined): Node {
    const nodes = this.statements(syntax);
    if (nodes.length === 1) return nodes[0]!;
    return syntax && nodes.length > 0 ? this.scoped(syntax, nodes) : this.unknown(syntax ?? { line: 1 });
  }

  optional(syntax: Syntax | undefined): Node | undefined {
    return syntax ? this.one(syntax) : undefined;
  }

  of(syntax: Syntax, name: string): Node {
    return this.one(field(syntax, name));
  }

  /** The first child as an expression, for syntax that only wraps one. */
  inner(syntax: Syntax): Node {
    return this.one(parts(syntax)[0]);
  }

  each(syntaxes: Syntax[]): Node[] {
    return syntaxes.map((syntax) => this.one(syntax));
  }

  /** A value that is not known. The calls among its children still count. */
  unknown(at: { line: number }, children: Node[] = []): Node {
    return { kind: "opaque", line: at.line, children };
  }

  /** Stands for syntax that is nested too deep. */
  cut(at: Syntax): Node {
    return { kind: "opaque", line: at.line, children: [], isCut: true };
  }

  literal(at: Syntax, value: string | number | boolean | null): Node {
    return { kind: "literal", line: at.line, value };
  }

  /** A number in any base, without the suffix that names its type. */
  number(syntax: Syntax): Node {
    const digits = this.text(syntax).replaceAll("_", "");
    const whole = WITH_BASE.exec(digits)?.[0];
    if (!whole) return this.literal(syntax, parseFloat(digits) || 0);
    const isHexFloat = /[.p]/i.test(digits);
    return isHexFloat ? this.unknown(syntax) : this.literal(syntax, Number(whole));
  }

  /** A number of a language in which `017` is octal. */
  numberOrOctal(syntax: Syntax): Node {
    const digits = /^0([0-7_]+)[lL]?$/.exec(this.text(syntax))?.[1];
    return digits ? this.literal(syntax, parseInt(digits.replaceAll("_", ""), 8)) : this.number(syntax);
  }

  /** `-1`. Any other operation on one operand is unknown. */
  negated(syntax: Syntax, operand: Node): Node {
    const isNumber = operand.kind === "literal" && typeof operand.value === "number";
    return isNumber && this.source[syntax.startIndex] === "-"
      ? this.literal(syntax, -operand.value!)
      : this.unknown(syntax, [operand]);
  }

  name(at: Syntax, name = this.text(at), typeArgs?: Node[]): Node {
    return { kind: "name", line: at.line, name, typeArgs };
  }

  /** A member. Its line is its key's, so that each call of a chain has its own. */
  member(of: Node, key: Syntax | string | undefined): Node {
    const line = typeof key === "object" ? key.line : of.line;
    return {
      kind: "member",
      line,
      of,
      key: { kind: "literal", line, value: typeof key === "object" ? this.text(key) : key ?? "" },
    };
  }

  index(of: Node, key: Node): Node {
    return { kind: "member", line: of.line, of, key };
  }

  call(callee: Node, args: (Arg | Node)[] = []): Node {
    return {
      kind: "call",
      line: callee.line,
      callee,
      args: args.map((arg) => "kind" in arg ? { value: arg } : boundToKey(arg)),
    };
  }

  withTypeArgs(node: Node, typeArgs: Node[]): Node {
    return typeArgs.length > 0 && (node.kind === "name" || node.kind === "member" || node.kind === "import")
      ? { ...node, typeArgs }
      : node;
  }

  op(at: Syntax, op: Operator, ...operands: Node[]): Node {
    // A long chain of one operator would otherwise nest as deep as it is long.
    const flat = op === "concat" || op === "union"
      ? operands.flatMap((it) => it.kind === "op" && it.op === op ? it.operands : it)
      : operands;
    return { kind: "op", line: at.line, op, operands: flat };
  }

  /** A binary operator by its usual spelling. */
  binary(at: Syntax, operator: string, left: Node, right: Node): Node {
    const op = OPERATORS.get(operator);
    if (op) return this.op(at, op, left, right);
    if (INEQUALITIES.includes(operator)) return this.op(at, "not", this.op(at, "equals", left, right));
    return this.unknown(at, [left, right]);
  }

  /** The operation of syntax that has a `left`, an `operator` and a `right`. */
  infix(syntax: Syntax, operator = this.text(field(syntax, "operator"))): Node {
    return this.binary(syntax, operator, this.of(syntax, "left"), this.of(syntax, "right"));
  }

  /** `a = b` or `a += b`, where one kind of syntax has both. */
  assignment(syntax: Syntax): Node {
    const [operator, value] = [this.text(field(syntax, "operator")), this.of(syntax, "right")];
    const target = () => this.of(syntax, "left");
    return this.assign(target(), operator === "=" ? value : this.binary(syntax, operator, target(), value));
  }

  /** A string of literal pieces and expressions. */
  template(at: Syntax, pieces: (string | Node)[]): Node {
    if (pieces.every((piece) => typeof piece === "string")) return this.literal(at, pieces.join(""));
    return this.op(
      at,
      "concat",
      this.literal(at, ""),
      ...pieces.map((it) => typeof it === "string" ? this.literal(at, it) : it),
    );
  }

  list(at: Syntax, items: (Arg | Node)[]): Node {
    return { kind: "list", line: at.line, items: items.map((item) => "kind" in item ? { value: item } : item) };
  }

  record(at: Syntax, entries: Arg[], of?: Node): Node {
    return { kind: "record", line: at.line, entries: entries.map(boundToKey), of };
  }

  /** A keyword argument or an entry. */
  entry(key: Syntax, value: Node, name = this.text(key)): Arg {
    return { key: this.literal(key, name), value };
  }

  import(at: Syntax, from: string): Node {
    return { kind: "import", line: at.line, from: this.literal(at, from) };
  }

  /** Brings all the names of a module into scope. */
  wildcard(at: Syntax, module: Node): Node {
    return { kind: "wildcard", line: at.line, of: module };
  }

  nullable(at: Syntax, type: Node): Node {
    return this.op(at, "union", type, this.literal(at, null));
  }

  arrayOf(at: Syntax, type: Node): Node {
    return this.name(at, "Array", [type]);
  }

  /** A map's type from its key and value, a tuple's from its items, or a function's from its parameters and result. */
  type(at: Syntax, form: "map" | "tuple" | "function", parts: Node[]): Node {
    return { kind: "type", line: at.line, form, parts };
  }

  pointerTo(type: Node): Node {
    return type.kind === "name" || type.kind === "member" || type.kind === "import"
      ? { ...type, isPointer: true }
      : type;
  }

  cast(value: Node, type: Node | undefined): Node {
    return type ? { kind: "cast", line: value.line, value, type } : value;
  }

  /** The variable of a pattern, such as `user` in `x is User user`. */
  matched(name: Syntax, type: Node | undefined, value = this.unknown(name)): BindNode {
    return this.bind(name, this.text(name), value, { type, modifiers: ["pattern"] });
  }

  /** A loop whose variable may have a declared type. */
  typedLoop(at: Syntax, item: string, type: Node | undefined, over: Node, body: Node[]): Node {
    if (!type) return this.loop(at, item, over, body);
    const each = this.temporary();
    return this.loop(at, each, over, [this.bind(at, item, this.name(at, each), { type }), ...body]);
  }

  /** A loop whose head and body are followed once. The variables of its head change, so only their types are known. */
  openLoop(syntax: Syntax, ...headFields: string[]): Node {
    const [head, body] = [headFields.flatMap((name) => syntax.childrenForFieldName(name)), field(syntax, "body")];
    const changing = (node: Node): Node =>
      node.kind === "bind" ? { ...node, value: this.unknown(node, childrenOf(node)) } : node;
    const before = head.flatMap((it) => this.statements(it)).filter(({ kind }) => kind !== "assign").map(changing);
    return this.loop(syntax, this.temporary(), this.unknown(syntax), [...before, ...this.statements(body)]);
  }

  awaited(value: Node): Node {
    return value.kind === "call" ? { ...value, isAwaited: true } : value;
  }

  bind(at: Syntax, name: string, value?: Node, rest: Partial<BindNode> = {}): BindNode {
    const bound = boundTo(rest.name ?? name, value);
    return { kind: "bind", line: at.line, name, value: bound, annotations: [], modifiers: [], ...rest };
  }

  /** A name that is there before the code around it runs. With no span it is evaluated only when it is read. */
  hoisted(at: Syntax, name: string, value: Node): BindNode {
    return this.bind(at, name, value, { hoisted: true });
  }

  /** A function or a class under its own name. */
  declare(node: FunctionNode | ClassNode, name = node.name, hoisted = true): BindNode {
    const { line, start, end } = node;
    return { kind: "bind", line, name, value: node, annotations: [], modifiers: [], start, end, hoisted };
  }

  assign(target: Node, value: Node): Node {
    return { kind: "assign", line: target.line, target, value: boundTo(lastName(target), value) };
  }

  /** A name that no source can spell. */
  temporary(): string {
    return `#${this.#temporaries++}`;
  }

  /** One of several results. */
  result(of: Node, position: number): Node {
    return {
      kind: "member",
      line: of.line,
      of,
      key: { kind: "literal", line: of.line, value: position },
      isResult: true,
    };
  }

  branch(at: Syntax, test: Node, then: Node[], otherwise: Node[] = []): Node {
    return { kind: "branch", line: at.line, test, then, else: otherwise };
  }

  /** Statements that may or may not run. */
  perhaps(at: Syntax, nodes: Node[]): Node {
    return this.branch(at, this.unknown(at), nodes);
  }

  /** A block with variables of its own. */
  scoped(at: Syntax, nodes: Node[]): Node {
    return this.branch(at, this.literal(at, true), nodes);
  }

  /** The arms of a switch. One without tests is the default. */
  cases(at: Syntax, subject: Node | undefined, arms: { tests: Node[]; body: Node[] }[]): Node[] {
    const name = this.temporary();
    const testOf = (test: Node) => subject ? this.op(at, "equals", this.name(at, name), test) : test;
    const anyOf = (tests: Node[]) => tests.length === 1 ? testOf(tests[0]!) : this.unknown(at, tests.map(testOf));
    const tested = arms.filter(({ tests }) => tests.length > 0);
    const otherwise = arms.find(({ tests }) => tests.length === 0)?.body ?? [];
    const chain = tested.slice(0, MAX_CASES)
      .reduceRight((rest, { tests, body }) => [this.branch(at, anyOf(tests), body, rest)], otherwise);
    // A longer chain would nest too deep, so each further arm stands alone.
    const further = tested.slice(MAX_CASES).map(({ body }) => this.perhaps(at, body));
    return [...subject ? [this.bind(at, name, subject)] : [], ...chain, ...further];
  }

  loop(at: Syntax, item: string, over: Node, body: Node[], key?: string): Node {
    return { kind: "loop", line: at.line, item, key, over, body };
  }

  /** A loop that runs while a test holds. Its body is followed once, and what it counts with is not known there. */
  repeated(syntax: Syntax): Node[] {
    const counters = [...this.text(syntax).matchAll(COUNTER)].map((match) => (match[1] ?? match[2])!);
    return [
      ...this.statements(field(syntax, "initialize")),
      ...counters.map((name) => this.bind(syntax, name, this.unknown(syntax))),
      this.of(syntax, "condition"),
      ...syntax.childrenForFieldName("body").flatMap((it) => this.statements(it)),
    ];
  }

  return(at: Syntax, value?: Node): Node {
    return { kind: "return", line: at.line, value };
  }

  continue(at: Syntax): Node {
    return { kind: "return", line: at.line, onlyLoop: true };
  }

  param(at: Syntax, name: string, rest: Partial<Param> = {}): Param {
    return { name, line: at.line, annotations: [], modifiers: [], ...rest, value: boundTo(name, rest.value) };
  }

  /** The place of a declaration. Its line is its name's, below any annotations. */
  span(syntax: Syntax, name = field(syntax, "name")): { name: string; line: number; start: number; end: number } {
    return { name: this.text(name), line: (name ?? syntax).line, start: syntax.startIndex, end: syntax.endIndex };
  }

  function(syntax: Syntax, rest: Partial<FunctionNode>): FunctionNode {
    const body = rest.body && once(rest.body);
    return { kind: "function", ...this.span(syntax), params: [], annotations: [], modifiers: [], ...rest, body };
  }

  class(syntax: Syntax, rest: Partial<ClassNode> & Pick<ClassNode, "members">): ClassNode {
    return {
      kind: "class",
      ...this.span(syntax),
      bases: [],
      annotations: [],
      modifiers: [],
      ...rest,
      members: once(rest.members),
    };
  }

  /** `this.name = name`, for each parameter. */
  storesInFields(at: Syntax, params: Param[]): Node[] {
    return params.map(({ name }) => this.assign(this.member(this.name(at, "this"), name), this.name(at, name)));
  }

  /** A constructor that only calls its base's and stores its parameters in fields of their names. */
  storingConstructor(
    at: Syntax,
    params: Param[],
    before: () => Node[] = () => [],
    after: () => Node[] = () => [],
  ): FunctionNode {
    const stores = this.storesInFields(at, params);
    return this.function(at, {
      name: "constructor",
      params,
      body: () => [...before(), ...stores, ...after()],
      end: at.startIndex,
    });
  }
}
