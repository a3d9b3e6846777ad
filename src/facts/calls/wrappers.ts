// Follows a request out through the project's own functions, up to the calls that say where it goes.
import { type CallNode, lastName } from "../../code/ir/nodes.ts";
import { type Blank, isText, shown, type Spelling } from "../../code/strings/spelling.ts";
import { type Given, Values, withArguments } from "../../code/strings/values.ts";
import { blockOf, type CodeSymbol, enclosing } from "../../code/symbols/block.ts";
import { type FunctionSymbol, spotsOf } from "../../code/symbols/flow.ts";
import { type ClassSymbol, implementersOf } from "../../code/symbols/hierarchy.ts";
import { spotsAround } from "../../code/symbols/hinted_spots.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import { isCalled, offsetsOf, type Spot, spotOf } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { usesOf } from "../../code/symbols/uses.ts";
import { hasOwnWord, NAMES_A_PATH } from "./address.ts";
import { type Reading, readRequest, type Sink } from "./request.ts";

/** A request, with the calls that lead to its sink, the outermost first. */
export interface Traced extends Reading {
  sink: Sink;
  chain: Spot<CallNode>[];
}

const MAX_WRAPPERS = 4;
const MAX_READINGS = 10_000;

/** Each request that goes through a sink. `isCut` says that the bound on their number was reached. */
export function trace(s: Symbols, sink: Sink): { requests: Traced[]; isCut: boolean } {
  let readings = 0;
  function outward(given: Given, chain: Spot<CallNode>[], entered: FunctionSymbol[]): Traced[] {
    const reading = ++readings > MAX_READINGS ? undefined : readRequest(new Values(s, given, classesOf(chain)), sink);
    if (!reading) return [];
    const here = { ...reading, sink, chain };
    const open = reading.addresses.map(openPart).find(Boolean) ?? reading.openMethod;
    const wrapper = open?.block.holder;
    if (wrapper?.kind !== "function" || !givesArguments(wrapper, chain[0]!)) return [here];
    const isInside = (call: Spot) => [wrapper, ...entered].includes(enclosing(call.block, "function")!);
    const callers = chain.length > MAX_WRAPPERS ? [] : callersOf(s, wrapper).filter((it) => !isInside(it));
    if (callers.length === 0) {
      return [{
        ...here,
        addresses: reading.addresses.filter(hasOwnWord),
      }];
    }
    const outer = callers.flatMap((call) => {
      const further = withArguments(given, wrapper, { node: call.node, block: call.block });
      // A constructor's caller gives a part of the address, but sends nothing.
      return outward(further, wrapper.name === "constructor" ? chain : [call, ...chain], [wrapper, ...entered]);
    });
    // An address that no caller spells is listed once, near its sink.
    const isSpelt = ({ addresses }: Traced) => addresses.some((it) => hasOwnWord(it) || shown(it).includes("://"));
    if (!outer.some(isSpelt)) return outer.some(({ addresses }) => addresses.length > 0) ? [here] : [];
    return outer.filter((it) => isSpelt(it) || it.chain.length === chain.length + 1);
  }
  return { requests: outward(new Map(), [sink.spot], []), isCut: readings > MAX_READINGS };
}

/** Only a function around a call, or a constructor, has callers that say what the call sends. */
function givesArguments(wrapper: FunctionSymbol, call: Spot): boolean {
  let around = enclosing(call.block, "function");
  while (around && around !== wrapper) around = enclosing(around.block, "function");
  return around !== undefined || wrapper.name === "constructor";
}

function classesOf(chain: Spot[]): ClassSymbol[] {
  return chain.flatMap(({ block }) => enclosing(block, "class") ?? []);
}

/** The parameter that gives more of a path than one of its values. */
function openPart(address: Spelling): CodeSymbol | undefined {
  const isSpelt = hasOwnWord(address);
  return address.findLast((piece, index): piece is Blank => {
    if (isText(piece) || !piece.open) return false;
    if (!isSpelt) return true;
    const before = address[index - 1];
    return index > 0 &&
      (NAMES_A_PATH.test(piece.name) ||
        (isText(before) && /\w$/.test(before.text) && !/query|param|search|qs/i.test(piece.name)));
  })?.open;
}

function callersOf(s: Symbols, callee: FunctionSymbol): Spot<CallNode>[] {
  return s.remember("callers", callee, [], () => {
    const type = callee.name === "constructor" ? enclosing(callee.block, "class") : undefined;
    const called = type ?? heldBy(s, callee) ?? callee;
    const isNameless = called.name === "" && called.block.parent !== undefined;
    const calls = (isNameless ? [] : usesOf(s, called)).flatMap((use) => {
      const named = use.parent?.node.kind === "member" && lastName(use.parent.node) === "new" ? use.parent : use;
      return isCalled(named) ? named.parent as Spot<CallNode> : [];
    });
    const constructors = (type ? implementersOf(s, type) : []).flatMap((it) =>
      blockOf(it).declared.get("constructor") ?? []
    );
    const inherited = constructors.flatMap((it) => it.kind === "function" ? spotsOf(s, it) : [])
      .filter((it): it is Spot<CallNode> =>
        it.node.kind === "call" && /^(super|__init__)$/.test(lastName(it.node)) && it.node.args.length > 0
      );
    const fits = ({ node: { args } }: Spot<CallNode>) => {
      const { params } = callee.node;
      const required = params.filter(({ value, rest }) => !value && !rest).length;
      const takesAll = args.length <= params.length || params.some(({ rest }) => rest);
      return !s.language.overloads || (takesAll && args.length >= required);
    };
    return [...calls, ...inherited, ...callsInMarkup(s, called, calls)].filter(fits);
  });
}

/** The calls with a path that stand in JSX, which is not lowered with the code around it. */
function callsInMarkup(s: Symbols, callee: CodeSymbol, known: Spot<CallNode>[]): Spot<CallNode>[] {
  if (s.language.id !== "javascript" || !/^\w+$/.test(callee.name)) return [];
  const places = new Set(known.map(({ node, block }) => `${node.line}:${block.file}`));
  const hint = new RegExp(`\\b${callee.name}(?:<[^()]{0,200}>)?\\(\\s{0,80}["'\`][^"'\`\\s]{0,200}/`, "g");
  return s.sources.files.filter((file) => /\.(jsx?|tsx)$/.test(file)).flatMap((file) =>
    spotsAround(s, file, offsetsOf(hint, s.sources.text(file))).filter((it): it is Spot<CallNode> =>
      it.node.kind === "call" && lastName(it.node) === callee.name && !places.has(`${it.node.line}:${file}`) &&
      resolve(s, it.node.callee, it.block) === callee
    )
  );
}

/** The variable of `const send = useCallback((url) => …)`. */
function heldBy(s: Symbols, { node, block, name }: FunctionSymbol): CodeSymbol | undefined {
  const call = name === "" ? spotOf(s, block.file, node)?.parent : undefined;
  const holder = call?.parent?.node;
  const keepsIt = call?.node.kind === "call" &&
    /^(useCallback|debounce|throttle|memoize|cache)$/.test(lastName(call.node));
  return keepsIt && holder?.kind === "bind" ? block.symbolOf(holder) : undefined;
}
