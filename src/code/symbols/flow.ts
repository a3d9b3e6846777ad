// Where a value comes from, by the code as it is written: through variables, branches, and the project's own helpers.
import { isOnlyForTests } from "../../folder/tree/test_signs.ts";
import { type CallNode, lastName, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, isSymbol, type Referent, type SymbolOf } from "./block.ts";
import { overridesOf } from "./hierarchy.ts";
import { argumentBindings, overloadFor, returnedIn, typeOf } from "./infer.ts";
import { lookUp, resolve } from "./resolve.ts";
import { EVERYWHERE, type Spot, visit } from "./spots.ts";
import type { Symbols } from "./symbols.ts";
import { type Bindings, substitute, typeName, type TypeRef, withoutNull, writtenType } from "./types.ts";

const MAX_CALL_DEPTH = 4;
const MAX_CALLS_OF_HELPER = 200;
const MAX_HOPS = 12;
const MAX_SOURCES = 16;
/** Types that any value has. */
const ANY_TYPE = /^(any|Any|unknown|object|Object|interface|mixed|dynamic)$/;

export type FunctionSymbol = SymbolOf<"function">;

/** One call of a function, which says what its parameters stand for. */
export interface Entry {
  callee: FunctionSymbol;
  args: Map<CodeSymbol, Placed>;
  types: Bindings;
  depth: number;
  /** The call itself. */
  from: Placed<CallNode>;
}

/** An expression where it stands, in one call of the function around it. */
export interface Placed<N extends Node = Node> {
  node: N;
  block: Block;
  entry?: Entry;
}

export function isVague(whole: TypeRef): boolean {
  const type = withoutNull(whole);
  return type.kind === "unknown" || type.kind === "parameter" || ANY_TYPE.test(typeName(type));
}

/** Each node of a function's body, those of its closures too. */
export function spotsOf(s: Symbols, symbol: FunctionSymbol): Spot[] {
  return s.remember("spots of function", symbol, [], () => {
    const spots: Spot[] = [];
    visit(blockOf(symbol).statements(), blockOf(symbol), EVERYWHERE, (spot) => spots.push(spot));
    return spots;
  });
}

/** The project's function that a call runs. For an abstract method, that is its only implementation. */
export function calleeOf(s: Symbols, { node, block }: Placed<CallNode>): FunctionSymbol | undefined {
  const found = overloadFor(s, resolve(s, node.callee, block), node);
  if (found?.kind !== "function" || found.node.body) return found?.kind === "function" ? found : undefined;
  return soleImplementation(s, found);
}

/** The one method that implements an abstract one. Stand-ins for tests do not count. */
export function soleImplementation(s: Symbols, method: FunctionSymbol): FunctionSymbol | undefined {
  const [only, other] = overridesOf(s, method).filter(({ block }) => !isOnlyForTests(block.file));
  return only?.kind === "function" && !other ? only : undefined;
}

/** Steps into a call. Undefined where its code is not in the tree, or is too many calls away. */
export function enter(s: Symbols, call: Placed<CallNode>): Entry | undefined {
  const depth = (call.entry?.depth ?? 0) + 1;
  const callee = depth <= MAX_CALL_DEPTH ? calleeOf(s, call) : undefined;
  if (!callee || callee === call.entry?.callee) return undefined;
  const { node, block } = call;
  const positional = node.args.filter(({ key }) => !key);
  const args = new Map<CodeSymbol, Placed>();
  for (const symbol of blockOf(callee).signature.filter((it) => it.kind === "parameter")) {
    const given = symbol.node === callee.node.receiver
      ? node.callee.kind === "member" && node.callee.of
      : (node.args.find(({ key }) => lastName(key) === symbol.name) ?? positional.shift())?.value;
    if (given) args.set(symbol, { ...call, node: given });
  }
  const written = ("typeArgs" in node.callee && node.callee.typeArgs || []).map((it) => writtenType(s, it, block));
  const outer = call.entry?.types ?? new Map();
  const types = [...argumentBindings(s, callee, node, written, block)].map(([key, it]) =>
    [key, substitute(it, outer)] as const
  );
  return { callee, args, types: new Map(types), depth, from: call };
}

/** What a function returns. */
export function resultsOf(callee: FunctionSymbol, entry?: Entry): Placed[] {
  const block = blockOf(callee);
  const statements = block.statements();
  const last = callee.node.yieldsLast ? lastValues(statements) : [];
  return [...returnedIn(statements), ...last].map((node) => ({ node, block, entry }));
}

function lastValues(statements: Node[]): Node[] {
  const last = statements.at(-1);
  if (last?.kind === "branch") return [...lastValues(last.then), ...lastValues(last.else)];
  return last && last.kind !== "return" && last.kind !== "loop" ? [last] : [];
}

/** The expressions that one may stand for. Calls are not entered. */
export function sourcesOf(s: Symbols, placed: Placed, hops = 0): Placed[] {
  const nearer = hops < MAX_HOPS ? stepBack(s, placed) : undefined;
  return nearer?.length
    ? nearer.slice(0, MAX_SOURCES).flatMap((it) => sourcesOf(s, it, hops + nearer.length))
    : [placed];
}

function stepBack(s: Symbols, placed: Placed): Placed[] | undefined {
  const { node, block } = placed;
  const here = (nodes: Node[]) => nodes.map((it) => ({ ...placed, node: it }));
  switch (node.kind) {
    case "op":
      return node.op === "address" || node.op === "either" ? here(node.operands) : undefined;
    case "branch":
      return here(lastValues([node]));
    case "assign":
      return here([node.value]);
    case "cast":
      return isVague(writtenType(s, node.type, block)) || lastName(node.type) === "const"
        ? here([node.value])
        : undefined;
    case "name":
      return valuesOfName(s, placed);
    case "member":
      return node.isResult && node.of.kind === "call" ? resultAt(s, placed, node) : undefined;
  }
}

function valuesOfName(s: Symbols, { node, block, entry }: Placed): Placed[] | undefined {
  const symbol = variableAt(s, node, block);
  if (!isSymbol(symbol)) return undefined;
  if (symbol.kind === "parameter") {
    const given = entry?.args.get(symbol);
    // A declared type says more than an argument of which nothing is known.
    return given && (isVague(typeOf(s, node, block)) || !isVague(typeAt(s, given))) ? [given] : undefined;
  }
  if (symbol.kind !== "variable" || symbol.block.holder?.kind === "class") return undefined;
  const filled = withAssignedKeys(s, symbol);
  if (filled) return [{ node: filled, block: symbol.block, entry }];
  if (symbol.node.type && !isVague(writtenType(s, symbol.node.type, symbol.block))) return undefined;
  const { value } = symbol.node;
  const isEmpty = !value || (value.kind === "literal" && value.value === null);
  const values = isEmpty ? assignmentsTo(s, symbol) : [{ node: value, block: symbol.block }];
  return values.map((it) => ({ ...it, entry: symbol.block.holder ? entry : undefined }));
}

/** What a name refers to. A local variable that holds a member of a library's object is still a variable. */
function variableAt(s: Symbols, node: Node, block: Block): Referent | undefined {
  const referent = resolve(s, node, block);
  const local = referent?.kind === "library" && node.kind === "name" && lookUp(s, node.name, block, node.line);
  return local && local.kind === "variable" && local.block.holder?.kind === "function" ? local : referent;
}

/** The literal that a local variable starts as, with the keys that its function assigns afterwards. */
function withAssignedKeys(s: Symbols, symbol: SymbolOf<"variable">): Node | undefined {
  const { node: { value: written }, block: { holder } } = symbol;
  const value = written?.kind === "cast" ? written.value : written;
  const isLiteral = value?.kind === "record" || (value?.kind === "list" && value.items.length === 0);
  if (!isLiteral || holder?.kind !== "function") return undefined;
  return s.remember("assigned keys", symbol, undefined, () => {
    const added = spotsOf(s, holder).flatMap(({ node, block }) => {
      if (node.kind !== "assign" || node.target.kind !== "member" || block !== symbol.block) return [];
      const { of, key } = node.target;
      const isOwn = of.kind === "name" && of.name === symbol.name && resolve(s, of, block) === symbol;
      return isOwn && key.kind === "literal" && typeof key.value === "string" ? { key, value: node.value } : [];
    });
    const start = value.kind === "record" ? value : { kind: "record" as const, line: value.line, entries: [] };
    return added.length > 0 ? { ...start, entries: [...start.entries, ...added] } : undefined;
  });
}

function assignmentsTo(s: Symbols, symbol: CodeSymbol): Placed[] {
  const { holder } = symbol.block;
  return (holder?.kind === "function" ? spotsOf(s, holder) : []).flatMap(({ node, block }) =>
    node.kind === "assign" && node.target.kind === "name" && node.target.name === symbol.name
      ? { node: node.value, block }
      : []
  );
}

/** One of a helper's several results, where its declared type says nothing. */
function resultAt(s: Symbols, placed: Placed, { of, key }: Extract<Node, { kind: "member" }>): Placed[] | undefined {
  const position = key.kind === "literal" ? Number(key.value) : 0;
  if (!isVague(typeOf(s, placed.node, placed.block))) return undefined;
  const entry = enter(s, { ...placed, node: of as CallNode });
  return entry && resultsOf(entry.callee, entry).flatMap(({ node, ...place }) => {
    const part = node.kind === "list" ? node.items[position]?.value : position === 0 ? node : undefined;
    return part ? { ...place, node: part } : [];
  });
}

/** The type of an expression, with what the callers gave for parameters and for type parameters. */
export function typeAt(s: Symbols, { node, block, entry }: Placed): TypeRef {
  const own = entry ? substitute(typeOf(s, node, block), entry.types) : typeOf(s, node, block);
  const named = node.kind === "op" && node.op === "address" ? node.operands[0]! : node;
  const symbol = entry && named.kind === "name" && isVague(own) ? resolve(s, named, block) : undefined;
  const given = isSymbol(symbol) ? entry!.args.get(symbol) : undefined;
  return given ? typeAt(s, given) : own;
}

/** The calls in a function, and in the helpers that it hands one of its own parameters to. */
export function callsWithin(s: Symbols, root: FunctionSymbol): (Spot<CallNode> & Placed<CallNode>)[] {
  const isCarried = (placed: Placed): boolean => {
    const symbol = placed.node.kind === "name" ? resolve(s, placed.node, placed.block) : undefined;
    if (symbol?.kind !== "parameter") return false;
    const given = placed.entry?.args.get(symbol);
    return given ? isCarried(given) : !placed.entry && symbol.node !== root.node.receiver;
  };
  function within(symbol: FunctionSymbol, entry?: Entry): (Spot<CallNode> & Placed<CallNode>)[] {
    return spotsOf(s, symbol).filter((it): it is Spot<CallNode> => it.node.kind === "call").flatMap((spot) => {
      const call = { ...spot, entry };
      const { callee, args } = spot.node;
      const handed = [...args.map(({ value }) => value), ...callee.kind === "member" ? [callee.of] : []];
      const isHelper = handed.some((node) => isCarried({ ...call, node }));
      const inner = isHelper && (entry?.depth ?? 0) < MAX_CALL_DEPTH - 1 ? enter(s, call) : undefined;
      return inner ? [call, ...within(inner.callee, inner).slice(0, MAX_CALLS_OF_HELPER)] : [call];
    });
  }
  return s.remember("calls within", root, [], () => within(root));
}
