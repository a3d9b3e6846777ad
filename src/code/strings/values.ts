// What an expression may stand for: through variables, fields, objects' literals, branches and the project's functions.
import { type CallNode, lastName, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, enclosing, isSymbol } from "../symbols/block.ts";
import { calleeOf, type FunctionSymbol, resultsOf } from "../symbols/flow.ts";
import { type ClassSymbol, mayBeA, overridesOf, ownerOf } from "../symbols/hierarchy.ts";
import { lookUp, resolve } from "../symbols/resolve.ts";
import type { Symbols } from "../symbols/symbols.ts";
import { constructedValues, valuesAt } from "./assignments.ts";

/** What parameters are given. One that its call leaves out has `undefined`. */
export type Given = ReadonlyMap<CodeSymbol, Value | undefined>;

/** An expression where it stands. */
export interface Value<N extends Node = Node> {
  node: N;
  block: Block;
  /** Absent where the question's own arguments hold. */
  given?: Given;
  /** The parameter that it comes from, where no call says what that is. */
  open?: CodeSymbol;
  /** The setting that a framework puts there, as its annotation writes it. */
  injected?: string;
}

const MAX_VALUES = 48;
const MAX_DEPTH = 40;
const MAX_STEPS = 3000;
/** These give what they are handed, or what that returns. */
const HOLDS =
  /^(ref|shallowRef|computed|useMemo|useRef|unref|toValue|reactive|freeze|signal|\$derived|\$state|lazy|remember)$/;
/** Such a function gives an address, or a holder whose `value` is one. */
const GIVES_ADDRESS = /(ur[il]|path|endpoint)$/i;
const MERGES = /^(assign|merge|mergeConfig|defu|extend|array_merge)$/;
const INJECTS = /^(Value|ConfigProperty|Property)$/;

/** Answers the questions about one request, under one set of arguments. Its work is bounded. */
export class Values {
  #steps = 0;
  #depth = 0;
  readonly #choosing = new Set<Node>();

  readonly #open = new Map<Node, Set<Given | undefined>>();

  /** `within` are the classes whose methods lead to the request. */
  constructor(readonly s: Symbols, readonly given: Given = new Map(), readonly within: ClassSymbol[] = []) {}

  /** Runs a step on a value, unless that value depends on itself. */
  unlessCircular<T>({ node, given }: Value, otherwise: T, step: () => T): T {
    const open = this.#open.get(node) ?? this.#open.set(node, new Set()).get(node)!;
    if (open.has(given) || open.size > 1) return otherwise;
    open.add(given);
    const result = this.bounded(otherwise, step);
    open.delete(given);
    return result;
  }

  /** Runs a step, unless the bounds are reached. */
  bounded<T>(otherwise: T, step: () => T): T {
    if (this.#depth >= MAX_DEPTH || ++this.#steps > MAX_STEPS) return otherwise;
    this.#depth++;
    try {
      return step();
    } finally {
      this.#depth--;
    }
  }

  /** Empty for what is surely absent or null. `entersCalls` false leaves a call as it is. */
  of(value: Value, entersCalls = true): Value[] {
    if (value.open || value.injected) return [value];
    return this.bounded([value], () => {
      const nearer = this.#stepBack(value, entersCalls);
      return nearer?.slice(0, MAX_VALUES).flatMap((it) => this.of(it, entersCalls)).slice(0, MAX_VALUES) ?? [value];
    });
  }

  #stepBack(value: Value, entersCalls: boolean): Value[] | undefined {
    const { node } = value;
    switch (node.kind) {
      case "literal":
        return node.value === null ? [] : undefined;
      case "cast":
      case "assign":
      case "return":
        return node.value ? [beside(value, node.value)] : [];
      case "op":
        return node.op === "address" || node.op === "and"
          ? [beside(value, node.operands.at(-1)!)]
          : node.op === "either"
          ? this.#either(value, node.operands)
          : undefined;
      case "branch": {
        const holds = this.holds(beside(value, node.test));
        const arms = holds === undefined ? [node.then, node.else] : [holds ? node.then : node.else];
        return arms.flatMap((arm) => arm.slice(-1)).map((it) => beside(value, it));
      }
      case "name":
      case "import":
        return this.#ofSymbol(value);
      case "member":
        return this.#ofMember(value as Value<typeof node>, entersCalls);
      case "call":
        return entersCalls ? this.resultsOf(value as Value<CallNode>) : undefined;
    }
  }

  /** A choice whose first side is unknown stays one, since its other side is then a default. */
  #either(value: Value, [first, second]: Node[]): Value[] | undefined {
    // In `client ||= make()`, the first side is this choice again.
    if (this.#choosing.has(value.node)) return [];
    this.#choosing.add(value.node);
    const firsts = this.of(beside(value, first!), false);
    this.#choosing.delete(value.node);
    if (firsts.length === 0) return second ? [beside(value, second)] : [];
    if (firsts.every(isWritten)) return firsts;
    return second?.kind === "record" && second.entries.length === 0 ? firsts : undefined;
  }

  #ofSymbol(value: Value): Value[] | undefined {
    const symbol = localVariable(this.s, value) ?? resolve(this.s, value.node, value.block);
    if (!isSymbol(symbol)) return undefined;
    if (symbol.kind === "function") {
      return symbol.node.modifiers.includes("getter") ? this.#ofOverrides(symbol, value) : undefined;
    }
    if (symbol.kind !== "variable" && symbol.kind !== "parameter") return undefined;
    const injected = injectedInto(symbol);
    if (injected) return [{ ...value, injected }];
    if (symbol.block.holder?.kind === "class") return this.#ofOverrides(symbol, value);
    const isLocal = value.node.kind === "name" && value.node.name === symbol.name;
    const stored = isLocal ? valuesAt(this.s, symbol, value.node) : undefined;
    const own = (): Value[] =>
      symbol.kind === "parameter" ? this.#ofParameter(symbol, value) : this.#ofDeclared(symbol, value);
    const found = stored?.length
      ? stored.flatMap((it) => it.node === value.node ? own() : { ...it, given: value.given })
      : own();
    return found.length === 0 && symbol.kind === "variable" ? undefined : found;
  }

  #ofParameter(symbol: Extract<CodeSymbol, { kind: "parameter" }>, value: Value): Value[] {
    const given = value.given?.has(symbol) ? value.given : this.given;
    if (!given.has(symbol)) return [{ ...value, open: symbol }];
    const fallback = symbol.node.value && { node: symbol.node.value, block: symbol.block, given: value.given };
    return [given.get(symbol) ?? fallback ?? []].flat();
  }

  #ofDeclared(symbol: CodeSymbol, { given }: Value): Value[] {
    if (symbol.kind === "function") return resultsOf(symbol).map(({ node, block }) => ({ node, block, given }));
    if (symbol.kind !== "variable") return [];
    const constructed = symbol.block.holder?.kind === "class" ? constructedValues(this.s, symbol) : [];
    const declared = symbol.node.value ? [{ node: symbol.node.value, block: symbol.block }] : [];
    return (constructed.length > 0 ? constructed : declared).map((it) => ({ ...it, given }));
  }

  /** A member that its class leaves empty has the values that the classes below give it. */
  #ofOverrides(member: CodeSymbol, value: Value): Value[] | undefined {
    const own = this.#ofDeclared(member, value);
    const isEmpty = own.every(({ node }) => node.kind === "literal" && !node.value);
    const mayBeOverridden = isEmpty && /url|uri|path|endpoint|resource|route|entity|name|prefix/i.test(member.name);
    const below = mayBeOverridden ? this.#overridesAtHand(member).flatMap((it) => this.#ofDeclared(it, value)) : [];
    // An empty field is filled at run time.
    return below.length > 0 ? below : isEmpty ? undefined : own;
  }

  /** A request that a subclass starts is not sent with the values of its siblings. */
  #overridesAtHand(member: CodeSymbol): CodeSymbol[] {
    const owner = ownerOf(this.s, member);
    const own = this.within.findLast((it) => owner && it !== owner && mayBeA(this.s, it, owner));
    return overridesOf(this.s, member).filter(({ block }) => {
      const type = enclosing(block, "class");
      return !own || !type || mayBeA(this.s, type, own) || mayBeA(this.s, own, type);
    });
  }

  #ofMember(value: Value<Extract<Node, { kind: "member" }>>, entersCalls: boolean): Value[] | undefined {
    const { node } = value;
    const holder = beside(value, node.of);
    if (node.isResult) {
      const position = node.key.kind === "literal" ? Number(node.key.value) : 0;
      return this.of(holder, entersCalls).flatMap((it) =>
        it.node.kind === "list"
          ? itemOf(it, position)
          : position === 0
          ? it
          : beside(it, { kind: "opaque", line: node.line, children: [] })
      );
    }
    const [key, otherKey] = this.of(beside(value, node.key), false).map(({ node }) =>
      node.kind === "literal" ? String(node.value) : undefined
    );
    const isOwn = node.of.kind === "name" && /^(this|self|cls)$/.test(node.of.name);
    const holders = isOwn
      ? []
      : this.of(holder, node.of.kind === "call" || /^#/.test(lastName(node.of)) ? entersCalls : false);
    if (key !== undefined && otherKey === undefined && holders.length > 0) {
      if (
        /^(value|current)$/.test(key) &&
        holders.every(({ node }) =>
          node.kind === "call" && (HOLDS.test(lastName(node)) || GIVES_ADDRESS.test(lastName(node)))
        )
      ) return holders;
      const isReadable = holders.every((it) => it.open || it.node.kind === "record" || it.node.kind === "list");
      const found = isReadable ? holders.flatMap((it) => this.#entriesOf(it, key)) : undefined;
      const isDeclared = holders.some(({ open }) => open) && isSymbol(resolve(this.s, node, value.block));
      // An object that outlives the call may be given the member later.
      const isLasting = found?.length === 0 &&
        holders.some(({ block, node }) => block.holder?.kind !== "function" || (node.kind === "record" && node.of));
      if (found && !isDeclared && !isLasting) return found.map((it) => it.open ? { ...value, open: it.open } : it);
      if (isDeclared) return this.#ofSymbol(value) ?? [{ ...value, open: holders.find(({ open }) => open)!.open }];
    }
    if (!isOwn && holders.length === 0) return [];
    return this.#ofSymbol(value);
  }

  /** What an object has under a key. One that is not known stands for its own entry. */
  entries(object: Value, key: string): Value[] {
    return this.of(object).flatMap((it) => this.#entriesOf(it, key));
  }

  #entriesOf(object: Value, key: string): Value[] {
    const { node } = object;
    if (node.kind === "list") return /^\d+$/.test(key) ? itemOf(object, Number(key)) : [];
    const isMerge = node.kind === "call" && MERGES.test(lastName(node));
    if (node.kind !== "record" && !isMerge) {
      return isWritten(object) ? [] : [{ ...object, node: { kind: "opaque", line: node.line, children: [] } }];
    }
    const parts = node.kind === "record"
      ? node.entries
      : (node as CallNode).args.map((it) => ({ ...it, key: undefined }));
    let unknown: Value[] = [];
    for (const part of parts.toReversed()) {
      if (part.key) {
        if (lastName(part.key) === key && part.key.kind === "literal") return [beside(object, part.value)];
        continue;
      }
      // An entry that is written outranks a spread of which nothing is known.
      const spread = this.bounded([], () => this.entries(beside(object, part.value), key));
      const isToBeGiven = unknown.some(({ open }) => open) &&
        spread.every(({ node }) => node.kind === "literal" && !node.value);
      if (!isToBeGiven && spread.some(({ node }) => node.kind !== "opaque")) return spread;
      if (unknown.length === 0) unknown = spread;
    }
    return unknown;
  }

  /** What a call of the project's own function returns. Undefined for any other call. */
  resultsOf(call: Value<CallNode>): Value[] | undefined {
    const [first] = call.node.args;
    if (HOLDS.test(lastName(call.node)) && first) {
      const held = beside(call, first.value);
      return held.node.kind === "function" ? returnedBy(held as Value<typeof held.node>) : [held];
    }
    const declared = this.functionOf(call);
    const isClosure = !declared || enclosing(declared.block, "function") !== undefined;
    const handedOut = isClosure ? this.#handedOut(call) : undefined;
    const callee = declared ?? handedOut?.symbol;
    if (!callee?.node.body) return undefined;
    const given = withArguments(new Map([...call.given ?? [], ...handedOut?.given ?? []]), callee, call);
    const early = this.#earlyResult(callee, given);
    const results = early ? [early] : resultsOf(callee).map(({ node, block }) => ({ node, block, given }));
    return results.length > 0 ? results : undefined;
  }

  /** The function of `const { addressOf } = useAddresses("/pets")`, with what the function that made it was given. */
  #handedOut(call: Value<CallNode>): { symbol: FunctionSymbol; given?: Given } | undefined {
    const { callee } = call.node;
    if (callee.kind !== "name" || !GIVES_ADDRESS.test(callee.name)) return undefined;
    const [only, other] = this.of(beside(call, callee));
    if (!only || other) return undefined;
    const found = only.node.kind === "function"
      ? only.block.symbolOf(only.node)
      : resolve(this.s, only.node, only.block);
    return isSymbol(found) && found.kind === "function" ? { symbol: found, given: only.given } : undefined;
  }

  /** What a guard clause returns, where the arguments surely meet the function's first one. */
  #earlyResult(callee: FunctionSymbol, given: Given): Value | undefined {
    const block = blockOf(callee);
    const guard = block.statements().find(({ kind }) => kind === "branch");
    if (guard?.kind !== "branch" || !this.holds({ node: guard.test, block, given })) return undefined;
    let last = guard.then.at(-1);
    while (last?.kind === "branch" && last.test.kind === "literal") last = last.then.at(-1);
    return last?.kind === "return" && last.value ? { node: last.value, block, given } : undefined;
  }

  functionOf(call: Value<CallNode>): FunctionSymbol | undefined {
    return calleeOf(this.s, { node: call.node, block: call.block });
  }

  /** Whether a test is true, where the arguments tell. */
  holds(test: Value): boolean | undefined {
    const { node } = test;
    if (node.kind === "literal") return Boolean(node.value);
    if (node.kind === "op" && node.op === "not") {
      const inner = this.holds(beside(test, node.operands[0]!));
      return inner === undefined ? undefined : !inner;
    }
    if (node.kind === "op" && node.op === "either") {
      const sides = node.operands.map((it) => this.holds(beside(test, it)));
      return sides.includes(true) || (sides.includes(undefined) ? undefined : false);
    }
    if (node.kind === "call") return this.#startsWithSlash(beside(test, node));
    if (node.kind === "op" && node.op === "equals") {
      const [left, right] = node.operands.map((it) => this.#argumentIn(beside(test, it)));
      return typeof left === "string" && typeof right === "string"
        ? left.toUpperCase() === right.toUpperCase()
        : undefined;
    }
  }

  /** The test of `path.startsWith("/") ? path : "/" + path`. An ID has no slash. */
  #startsWithSlash(test: Value<CallNode>): boolean | undefined {
    const { callee, args: [prefix] } = test.node;
    if (callee.kind !== "member" || !/^starts_?with\??$/i.test(lastName(callee))) return undefined;
    const [only, other] = lastName(prefix?.value) === "/" ? this.of(beside(test, callee.of), false) : [];
    if (!only || other || !isWritten(only)) return undefined;
    const pieces = only.node.kind === "op" ? only.node.operands : [only.node];
    const first = pieces.find((it) => it.kind !== "literal" || it.value !== "");
    if (first?.kind === "literal") return lastName(first).startsWith("/");
    return /id$/i.test(lastName(first)) ? false : undefined;
  }

  /** Only literals and parameters count, since other variables change. */
  #argumentIn(value: Value): unknown {
    const { node, block } = value;
    const symbol = node.kind === "name" ? resolve(this.s, node, block) : undefined;
    const isStable = node.kind === "literal" ||
      (isSymbol(symbol) && (symbol.kind === "parameter" || /method|verb/i.test(symbol.name)));
    const [only, other] = isStable ? this.of(value, false) : [];
    return only?.node.kind === "literal" && !other ? only.node.value : undefined;
  }
}

/** Another node in the same place. */
export function beside<N extends Node>({ block, given }: Value, node: N): Value<N> {
  return { node, block, given };
}

export function returnedBy({ node, block, given }: Value<Extract<Node, { kind: "function" }>>): Value[] {
  return resultsOf(block.symbolOf(node)).map((it) => ({ node: it.node, block: it.block, given }));
}

/** Resolving would take `const { path } = options` for the field of the declared type, which has no value. */
function localVariable(s: Symbols, { node, block }: Value): CodeSymbol | undefined {
  const found = node.kind === "name" ? lookUp(s, node.name, block, node.line) : undefined;
  return found?.kind === "variable" && found.block.holder?.kind === "function" ? found : undefined;
}

function isWritten({ node }: Value): boolean {
  return /^(literal|record|list|function)$/.test(node.kind) || (node.kind === "op" && node.op === "concat");
}

function itemOf(list: Value, position: number): Value[] {
  const item = list.node.kind === "list" ? list.node.items[position] : undefined;
  return item ? [beside(list, item.value)] : [];
}

function injectedInto(symbol: Extract<CodeSymbol, { kind: "variable" | "parameter" }>): string | undefined {
  const annotation = symbol.node.annotations.find((it) => INJECTS.test(lastName(it)));
  const key = annotation?.kind === "call"
    ? annotation.args.find(({ key }) => !key || /^(name|value)$/.test(lastName(key)))
    : undefined;
  const text = key?.value.kind === "literal" ? lastName(key.value) : "";
  return text.includes("${") ? text : text ? `\${${text}}` : undefined;
}

/** Adds what a call gives to each parameter of its function. */
export function withArguments(given: Given, callee: FunctionSymbol, call: Value<CallNode>): Given {
  const all = new Map(given);
  const { args, callee: called } = call.node;
  const positional = args.filter(({ key }) => !key);
  const names = new Set(callee.node.params.map(({ name }) => name));
  // A method's first parameter takes its object, where the language writes that among the others.
  const isSelf = (symbol: CodeSymbol) => symbol.node === callee.node.params[0] && /^(self|cls)$/.test(symbol.name);
  let spread: Node | undefined;
  for (const symbol of blockOf(callee).signature) {
    if (symbol.kind !== "parameter" || isSelf(symbol)) continue;
    const { line } = call.node;
    let node: Node | undefined;
    if (symbol.node === callee.node.receiver) {
      if (called.kind !== "member" || /^(self|cls|this)$/.test(symbol.name) || callee.name.includes(".")) continue;
      node = called.of;
    } else if (symbol.node.rest === "positional") node = { kind: "list", line, items: positional.splice(0) };
    else if (symbol.node.rest === "named") {
      node = { kind: "record", line, entries: args.filter(({ key }) => key && !names.has(lastName(key))) };
    } else {
      const argument = args.find(({ key }) => lastName(key) === symbol.name) ?? positional.shift();
      if (argument?.spread) spread = { kind: "opaque", line, children: [] };
      node = spread ?? argument?.value;
    }
    all.set(symbol, node && beside(call, node));
  }
  return all;
}
