// What a local variable may hold at one of its uses, by the order and the branches of its function.
import { groupBy } from "../../inventory/group_by.ts";
import { lastName, namePath, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, enclosing } from "../symbols/block.ts";
import { type FunctionSymbol, spotsOf } from "../symbols/flow.ts";
import type { Spot } from "../symbols/spots.ts";
import type { Symbols } from "../symbols/symbols.ts";

/** A statement that gives a variable a value. */
interface Store {
  name: string;
  value: Node;
  spot: Spot;
}

interface Stores {
  byName: Map<string, Store[]>;
  /** Each node of the function, with its place in the order of the text. */
  places: Map<Node, { spot: Spot; index: number }>;
}

const APPENDS = /^(append|Append|push_str|WriteString)$/;
const PATH_OF_URL = /^(Path|pathname|path|RawPath)$/;

/** The values that reach a use. Undefined where the variable is not local to a function. */
export function valuesAt(s: Symbols, symbol: CodeSymbol, use: Node): { node: Node; block: Block }[] | undefined {
  const { holder } = symbol.block;
  if (holder?.kind !== "function") return undefined;
  const { byName, places } = s.remember("stores", holder, undefined!, () => storesIn(s, holder));
  const here = places.get(use);
  const around = here ? ancestorsOf(here.spot) : new Set<Node>();
  const isBefore = ({ spot: { node } }: Store) =>
    here ? places.get(node)!.index <= here.index && !around.has(node) : node.line <= use.line;
  const stores = (byName.get(symbol.name) ?? []).filter(({ spot }) =>
    spot.node.kind !== "bind" || spot.block === symbol.block
  );
  const reaching: Store[] = [];
  for (const store of stores.filter(isBefore).reverse()) {
    const certainty = certaintyOf(store.spot, around);
    if (certainty !== "never") reaching.unshift(store);
    if (certainty === "always") return reaching.map(placed);
  }
  // A parameter keeps what it was given unless it is surely assigned, and a closure may run after a later declaration.
  if (symbol.kind === "parameter") return [{ node: use, block: symbol.block }, ...reaching.map(placed)];
  return (reaching.length > 0 ? reaching : stores.filter(({ spot }) => !around.has(spot.node))).map(placed);
}

function placed({ value, spot }: Store): { node: Node; block: Block } {
  return { node: value, block: spot.block };
}

function ancestorsOf(spot: Spot | undefined): Set<Node> {
  const nodes = new Set<Node>();
  for (; spot; spot = spot.parent) nodes.add(spot.node);
  return nodes;
}

/** Whether a statement has run, given the nodes around a later use. */
function certaintyOf(statement: Spot, around: Set<Node>): "always" | "perhaps" | "never" {
  let certainty: "always" | "perhaps" = "always";
  for (let spot = statement; spot.parent; spot = spot.parent) {
    const outer = spot.parent.node;
    if (around.has(outer)) {
      const otherArm = outer.kind !== "branch" ? [] : outer.then.includes(spot.node) ? outer.else : outer.then;
      const isTest = outer.kind === "branch" && outer.test === spot.node;
      return !isTest && otherArm.some((it) => around.has(it)) ? "never" : certainty;
    }
    const isPlainBlock = outer.kind === "branch" && outer.test.kind === "literal";
    if (!isPlainBlock && /^(branch|loop|function)$/.test(outer.kind)) certainty = "perhaps";
  }
  return certainty;
}

function storesIn(s: Symbols, holder: FunctionSymbol): Stores {
  const spots = spotsOf(s, holder);
  const places = new Map(spots.map((spot, index) => [spot.node, { spot, index }]));
  const stores = spots.flatMap((spot) => {
    const store = storeAt(spot);
    if (!store) return [];
    // What a store reads of its own variable stands where the store does.
    if (store.earlier) {
      places.set(store.earlier, { ...places.get(spot.node)!, spot: { ...spot, node: store.earlier, parent: spot } });
    }
    return { ...store, spot };
  });
  return { places, byName: groupBy(stores, ({ name }) => name) };
}

function storeAt({ node, parent }: Spot): { name: string; value: Node; earlier?: Node } | undefined {
  const { line } = node;
  const after = (name: string, pieces: Node[]) => {
    const earlier: Node = { kind: "name", line, name };
    return { name, earlier, value: { kind: "op", op: "concat", line, operands: [earlier, ...pieces] } satisfies Node };
  };
  if (node.kind === "bind") return node.value && { name: node.name, value: node.value };
  if (node.kind === "assign") {
    const { target, value } = node;
    if (target.kind === "name") return { name: target.name, value };
    const isPath = target.kind === "member" && target.of.kind === "name" && PATH_OF_URL.test(lastName(target));
    return isPath && /ur[il]|^u$|endpoint/i.test(lastName(target.of)) ? after(lastName(target.of), [value]) : undefined;
  }
  if (node.kind !== "call" || parent?.node.kind === "member") return undefined;
  const pieces: Node[] = [];
  let start: Node = node;
  for (
    ;
    start.kind === "call" && start.callee.kind === "member" && APPENDS.test(lastName(start));
    start = start.callee.of
  ) {
    if (start.args.length !== 1) return undefined;
    pieces.unshift(start.args[0]!.value);
  }
  return start.kind === "name" && pieces.length > 0 ? after(start.name, pieces) : undefined;
}

/** What a class's constructors assign to a field. */
export function constructedValues(s: Symbols, field: CodeSymbol): { node: Node; block: Block }[] {
  const type = enclosing(field.block, "class");
  const isField = (node: Node) => namePath(node).join(".").replace(/^this\./, "") === field.name;
  const constructors = (type && blockOf(type).declared.get("constructor")) ?? [];
  return constructors.flatMap((it) => it.kind === "function" ? spotsOf(s, it) : []).flatMap(({ node, block }) => {
    if (node.kind === "assign") return isField(node.target) ? { node: node.value, block } : [];
    if (node.kind !== "call" || namePath(node).join(".") !== "Object.assign") return [];
    const [target, ...added] = node.args;
    const first = field.kind === "variable" && field.node.value ? [{ value: field.node.value }] : [];
    const merged: Node = { kind: "record", line: node.line, entries: [...first, ...added] };
    return target && isField(target.value) ? { node: merged, block } : [];
  });
}
