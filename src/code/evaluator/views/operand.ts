import type { Evidence } from "../../../inventory/types.ts";
import type { Api } from "../../adapter/adapter.ts";
import type { Expression } from "../../adapter/expressions.ts";
import type { Args, Call, Declaration, Kind, Operand, Type } from "../../adapter/views.ts";
import { lastName, namePath, type Node } from "../../ir/nodes.ts";
import { defaultWordOf, type Text } from "../../ir/text.ts";
import { typeOf } from "../../symbols/infer.ts";
import { spotOf } from "../../symbols/spot_index.ts";
import { UNDECLARED, writtenType } from "../../symbols/types.ts";
import { perform } from "../calls.ts";
import { asDeclared, assignedStatics } from "../classes.ts";
import { evaluate } from "../evaluate.ts";
import { invoke } from "../invoke.ts";
import type { Machine } from "../machine.ts";
import { entriesOf, memberOf } from "../members.ts";
import { textsOf } from "../operators.ts";
import { escapedInto } from "../provenance.ts";
import { Scope } from "../scope.ts";
import {
  ABSENT,
  type CallSite,
  endsInOrigin,
  type Forced,
  isNull,
  lastSegment,
  type LibraryValue,
  MAX_ITEMS,
  oneOf,
  UNKNOWN,
  type Value,
} from "../values.ts";
import { viewOfCall } from "./args.ts";
import { viewOfDefinition } from "./declaration.ts";
import { viewOfExpression } from "./expression.ts";
import { viewOfType } from "./type.ts";
import { written } from "./written.ts";

/** The view of a value. `node` is the expression that gave it, where that is known. */
export function viewOf(m: Machine, value: Value, site: Evidence = m.site, node?: Node, scope?: Scope): Operand {
  return new OperandView(m, () => value, site, node, scope, value !== ABSENT);
}

/** The view of an expression of a declaration, which is evaluated only if more than its name is asked for. */
export function viewOfNode(m: Machine, node: Node | undefined, scope: Scope): Operand {
  const site = { file: scope.file.path, line: node?.line ?? 1 };
  if (!node) return viewOf(m, ABSENT, site);
  const parts = node.kind === "op" && node.op === "union" ? node.operands : [node];
  const present = parts.filter((part) => !(part.kind === "literal" && part.value === null));
  const shown = present.length === 1 ? present[0]! : node;
  const view = new OperandView(
    m,
    () => asDeclared(m, scope, () => evaluate(m, shown, scope)),
    site,
    shown,
    scope,
    true,
  );
  view.isNullable = parts.length > 1 && present.length < parts.length;
  return view;
}

/** The value behind a view. */
export function valueIn(operand: Operand): Value {
  return (operand as OperandView).value;
}

function isChainOfNames(node: Node): boolean {
  if (node.kind === "cast") return isChainOfNames(node.value);
  if (node.kind === "member") return node.key.kind === "literal" && isChainOfNames(node.of);
  return node.kind === "name" || node.kind === "import";
}

/** `User` for `User::class.java`. */
function withoutClassMembers(node: Node): Node {
  return node.kind === "member" && /^(class|java)$/.test(lastName(node)) ? withoutClassMembers(node.of) : node;
}

class OperandView implements Operand {
  isNullable = false;
  #value: Value | undefined;

  constructor(
    private readonly m: Machine,
    private readonly compute: () => Value,
    private readonly given: Evidence,
    private readonly node: Node | undefined,
    private readonly scope: Scope | undefined,
    readonly exists: boolean,
  ) {}

  get value(): Value {
    return this.#value ??= this.compute();
  }

  get #options(): Forced[] {
    return this.m.alternatives(this.value);
  }

  /** The most telling alternative. */
  get #forced(): Forced {
    const options = this.#options;
    return options.find((option) => option.kind !== "unknown" && !isNull(option)) ?? options[0] ?? UNKNOWN;
  }

  /** The library's value behind this one: itself, or the one that an object extends. */
  get #library(): LibraryValue | undefined {
    const forced = this.#forced;
    const library = forced.kind === "object" && forced.base ? this.m.force(forced.base) : forced;
    return library.kind === "library" ? library : undefined;
  }

  #part(value: Value, node?: Node): Operand {
    return viewOf(
      this.m,
      value,
      node && this.scope ? { file: this.scope.file.path, line: node.line } : this.site,
      node,
      this.scope,
    );
  }

  get site(): Evidence {
    if (this.node) return this.given;
    const known = this.m.peek(this.value);
    const call = known.kind === "object" && known.site ? undefined : this.#callSite();
    return call
      ? { file: call.scope.file.path, line: call.line }
      : (known.kind === "object" && known.site) || this.given;
  }

  get kind(): Kind {
    const forced = this.#forced;
    if (isNull(forced)) return "absent";
    if (forced.kind === "module") return "object";
    if (forced.kind === "handle" || forced.kind === "native") return "library";
    return forced.kind === "probe" || forced.kind === "oneOf" ? "unknown" : forced.kind;
  }

  get path(): string[] {
    return namePath(this.node ?? this.#callSite()?.node);
  }

  get isName(): boolean {
    return this.node ? isChainOfNames(this.node) : !this.#callSite() && this.name !== "";
  }

  get holder(): Operand | undefined {
    const node = this.node?.kind === "call" ? this.node.callee : this.node;
    return node?.kind === "member" && this.scope ? viewOfNode(this.m, node.of, this.scope) : undefined;
  }

  get choices(): Operand[] {
    return this.#sides("union");
  }

  get conjuncts(): Operand[] {
    return this.#sides("and");
  }

  #sides(operator: "union" | "and"): Operand[] {
    const { node, scope } = this;
    const isJoined = node?.kind === "op" && node.op === operator && scope;
    return isJoined ? node.operands.map((it) => viewOfNode(this.m, it, scope)) : [this];
  }

  get isListLiteral(): boolean {
    return this.node?.kind === "list";
  }

  get isAnonymous(): boolean {
    return this.node?.kind === "function" && !this.node.name;
  }

  get staticType(): Type {
    const { m, node } = this;
    const spot = node && spotOf(m.symbols, this.given.file, node);
    return viewOfType(m, spot ? typeOf(m.symbols, node, spot.block) : UNDECLARED);
  }

  get asType(): Type {
    const { m: { symbols }, scope } = this;
    const node = this.node && withoutClassMembers(this.node);
    const file = scope?.file.path ?? this.given.file;
    const type = node
      ? writtenType(symbols, node, spotOf(symbols, file, node)?.block ?? symbols.top(file))
      : UNDECLARED;
    const isUnresolved = type.kind === "unknown" ||
      (type.kind === "named" && type.target.kind === "library" && !type.args[0]);
    return (isUnresolved && this.declaration?.kind === "class" && this.declaration.asType) || viewOfType(this.m, type);
  }

  get expression(): Expression | undefined {
    const spot = this.node && spotOf(this.m.symbols, this.given.file, this.node);
    return spot && viewOfExpression(this.m, spot);
  }

  get label(): string {
    if (this.node && this.node.kind !== "literal") return written(this.node);
    const call = this.#callSite()?.node;
    return call ? written(call) : this.word ?? this.name;
  }

  get name(): string {
    const name = lastName(this.node);
    if (name) return name;
    const forced = this.#forced;
    if (forced.kind === "function" || forced.kind === "class") return forced.node.name;
    return forced.kind === "library"
      ? lastSegment(forced.origin)
      : (forced.kind === "object" && forced.type?.node.name) || "";
  }

  get texts(): Text[] {
    return textsOf(this.m, this.value);
  }

  get word(): string | undefined {
    const forced = this.#forced;
    return forced.kind === "text"
      ? defaultWordOf(forced.text)
      : forced.kind === "scalar" && typeof forced.value === "number"
      ? String(forced.value)
      : undefined;
  }

  get words(): string[] {
    return this.texts.flatMap((text) => defaultWordOf(text) ?? []);
  }

  get isSymbol(): boolean {
    return this.node?.kind === "literal" && this.node.isSymbol === true;
  }

  get flag(): boolean | undefined {
    const forced = this.#forced;
    return forced.kind === "scalar" && typeof forced.value === "boolean" ? forced.value : undefined;
  }

  get number(): number | undefined {
    const forced = this.#forced;
    return forced.kind === "scalar" && typeof forced.value === "number" ? forced.value : undefined;
  }

  get elements(): Operand[] {
    const options = this.#options.filter((option) => !isNull(option));
    if (options.length === 1 && options[0]!.kind !== "list") return [this];
    const nodes = this.node?.kind === "list" && !this.node.items.some(({ spread }) => spread) ? this.node.items : [];
    return options.flatMap((option) =>
      option.kind === "list"
        ? option.items.map((item, index) => this.#part(item, nodes[index]?.value))
        : this.#part(option)
    );
  }

  get items(): Operand[] {
    const items: Operand[] = [];
    const seen = new Set<Forced>();
    const visit = (view: OperandView) => {
      const lists = view.#options.filter(({ kind }) => kind === "list");
      if (items.length >= MAX_ITEMS || lists.some((list) => seen.has(list))) return;
      for (const list of lists) seen.add(list);
      for (const element of view.elements as OperandView[]) element === view ? items.push(view) : visit(element);
    };
    visit(this);
    return items;
  }

  get entries(): [string, Operand][] {
    const forced = this.#forced;
    const entries = forced.kind === "object"
      ? entriesOf(this.m, forced)
      : forced.kind === "library"
      ? [...forced.fields ?? []]
      : forced.kind === "class"
      ? assignedStatics(this.m, forced)
      : [];
    const { site, written = [] } = forced.kind === "object" ? forced : {};
    const lines = new Map(written.map(({ key }) => [lastName(key), key?.line]));
    return entries.map(([key, value]) => {
      const [node, line] = [this.#entryNode(key), lines.get(key)];
      return [key, !node && site && line ? viewOf(this.m, value, { ...site, line }) : this.#part(value, node)];
    });
  }

  get spreads(): Operand[] {
    const sources = new Set([this.#forced]);
    for (const source of sources) {
      for (const it of source.kind === "object" ? source.spreads?.toReversed() ?? [] : []) {
        for (const option of this.m.alternatives(it)) sources.add(option);
      }
    }
    return [...sources].slice(1).filter((it) => it.kind === "library" || it.kind === "unknown")
      .map((it) => this.#part(it));
  }

  get identity(): object {
    return this.#forced;
  }

  #entryNode(key: string): Node | undefined {
    return this.node?.kind === "record"
      ? this.node.entries.find((entry) => lastName(entry.key) === key)?.value
      : undefined;
  }

  get(key: string): Operand {
    const values = this.#options.map((option) => {
      if (option.kind === "library" || option.kind === "handle") return option.fields?.get(key) ?? ABSENT;
      const member = memberOf(this.m, option, key);
      const isInherited = member.kind === "library" && member.origin.endsWith(`.${key}`) && option.kind !== "module" &&
        !(option.kind === "object" && option.fields.has(key));
      return member === UNKNOWN || isInherited || option.kind === "unknown" ? ABSENT : member;
    }).filter((value) => value !== ABSENT);
    return this.#part(values.length > 0 ? oneOf(values) : ABSENT, this.#entryNode(key));
  }

  get origin(): string | undefined {
    const forced = this.#forced;
    return forced.kind === "handle" ? forced.origin : this.#library?.origin;
  }

  is(...origins: string[]): boolean {
    const origin = this.origin?.replace(/\(\)$/, "");
    return origin !== undefined && origins.some((pattern) => endsInOrigin(origin, pattern));
  }

  get chain(): Call[] {
    const chain: Call[] = [];
    for (let link = this.#library; link; link = link.from) {
      if (link.call) chain.unshift(viewOfCall(this.m, link.call, link.from));
    }
    return chain;
  }

  #callSite(): CallSite | undefined {
    for (let value: Value | undefined = this.value, hops = 0; value && hops < 32; hops++) {
      if (value.kind === "library" || (value.kind === "deferred" && value.call)) return value.call;
      value = value.kind === "deferred" ? this.m.step(value) : undefined;
    }
  }

  get call(): Args | undefined {
    const site = this.#callSite();
    return site && viewOfCall(this.m, site);
  }

  states<S>(api: Api<S>): S[] {
    return this.#options.map((option) => option.kind === "object" && option.base ? this.m.force(option.base) : option)
      .map((option) => option.kind === "unknown" ? escapedInto(this.m, this.value) ?? option : option)
      .flatMap((option) => option.kind === "handle" && option.api === api ? [option.state as S] : []);
  }

  get declaration(): Declaration | undefined {
    const forced = this.#forced;
    const definition = forced.kind === "object"
      ? forced.type
      : forced.kind === "function" || forced.kind === "class"
      ? forced
      : undefined;
    return definition && viewOfDefinition(this.m, definition);
  }

  get typeArgs(): Operand[] {
    const node = this.node?.kind === "call" ? this.node.callee : this.node;
    if (node && "typeArgs" in node && node.typeArgs && this.scope) {
      return node.typeArgs.map((it) => viewOfNode(this.m, it, this.scope!));
    }
    const { nodes, scope } = this.#library?.typeArgs ?? {};
    return nodes?.map((it) => viewOfNode(this.m, it, scope!)) ?? [];
  }

  invoke(args: Operand[] = [], self?: Operand): Operand {
    const results = this.#options.map((target) => {
      const call = this.#call("", args);
      if (target.kind !== "function") return perform(this.m, { ...call, target });
      return invoke(this.m, self ? { ...target, self: valueIn(self) } : target, call.args, call, { standIns: true });
    });
    return this.#part(oneOf(results));
  }

  send(method: string, args: Operand[] = []): Operand {
    const member = this.get(method);
    return member.kind === "function"
      ? member.invoke(args)
      : this.#part(perform(this.m, { ...this.#call(method, args), receiver: this.value }));
  }

  #call(name: string, args: Operand[]): CallSite {
    const scope = this.scope ?? new Scope(this.m.file(this.site.file));
    return { name, args: args.map((it) => ({ value: valueIn(it) })), scope, line: this.site.line };
  }
}
