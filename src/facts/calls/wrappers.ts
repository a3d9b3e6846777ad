// Follows a request out through the project's own functions, up to the calls that say where it goes.
import { type CallNode, lastName } from "../../code/ir/nodes.ts";
import { type Blank, isText, shown, type Spelling } from "../../code/strings/spelling.ts";
import { type Given, Values, withArguments } from "../../code/strings/values.ts";
import { enclosing, isSymbol } from "../../code/symbols/block.ts";
import type { FunctionSymbol } from "../../code/symbols/flow.ts";
import type { ClassSymbol } from "../../code/symbols/hierarchy.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { hasOwnWord, NAMES_A_PATH } from "./address.ts";
import { callersOf } from "./callers.ts";
import { originsOf, OTHER_LIBRARY } from "./receivers.ts";
import { type Reading, readRequest, type Sink } from "./request.ts";
import { isVerbName, shapeOf } from "./shapes.ts";

/** A request, with the calls that lead to its sink, the outermost first. */
export interface Traced extends Reading {
  sink: Sink;
  chain: Spot<CallNode>[];
}

const MAX_WRAPPERS = 6;
const MAX_READINGS = 10_000;
/** What a parameter or its member is called where it passes an address on. Others hold data, which no caller spells. */
const PASSES_ADDRESS =
  /ur[il]|path|end_?point|route|href|resource|action|api|entity|suffix|operation|address|target|method|command|segment|part|^(u|p|s|e|ep|to|key|link|dest\w*|input|info|re[ql]\w*|location|service|controller|call|query|params|opt\w*|config|args?|#\w*|)$/i;
/** Where only a call's shape suggests a request, as in `cache.get(key)`, the name has to say more. */
const NAMES_AN_ADDRESS = /ur[il]|path|end_?point|route|href|resource|^(opt\w*|config|#\w*|)$/i;

/** Each request that goes through a sink. `isCut` says that the bound on their number was reached. */
export function trace(s: Symbols, sink: Sink): { requests: Traced[]; isCut: boolean } {
  let readings = 0;
  const passesAddress = sink.client || sink.isNamedLikeClient ? PASSES_ADDRESS : NAMES_AN_ADDRESS;
  function outward(given: Given, chain: Spot<CallNode>[], entered: FunctionSymbol[]): Traced[] {
    const reading = ++readings > MAX_READINGS ? undefined : readRequest(new Values(s, given, classesOf(chain)), sink);
    if (!reading) return [];
    const here = { ...reading, sink, chain };
    const part = reading.addresses.map(openPart).find(Boolean);
    const isAtClient = sink.client !== undefined && entered.length === 0;
    const isSetUp = part?.open?.block.holder?.name === "constructor";
    const holdsData = part !== undefined && !isSetUp && !passesAddress.test(part.openAs ?? "");
    if (holdsData && !isAtClient) return [here];
    const open = part?.open ?? (isAtClient || reading.addresses.some(hasOwnWord) ? reading.openMethod : undefined);
    const wrapper = open?.block.holder;
    if (wrapper?.kind !== "function" || !givesArguments(wrapper, chain[0]!)) return [here];
    const isInside = (call: Spot) => [wrapper, ...entered].includes(enclosing(call.block, "function")!);
    // A constructor adds nothing to the chain, so constructors that make each other's objects would never end.
    const isDeep = chain.length > MAX_WRAPPERS || entered.includes(wrapper);
    const isOther = (call: Spot<CallNode>) =>
      isInside(call) || (isVerbName(wrapper.name) && isNamesake(s, call, holdsData));
    const callers = isDeep ? [] : callersOf(s, wrapper).filter((it) => !isOther(it));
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

/** A map's `get(key)` is no call of a wrapper's `get(path)`, nor an unknown client's `delete(path)` of a `delete(id)`. */
function isNamesake(s: Symbols, call: Spot<CallNode>, takesData: boolean): boolean {
  if (isSymbol(resolve(s, call.node.callee, call.block))) return false;
  const key = call.node.args[0]?.value;
  const isKey = key?.kind === "literal" ? !lastName(key).includes("/") : !NAMES_AN_ADDRESS.test(lastName(key));
  if (takesData || (isKey && !shapeOf(call.node, () => false)?.isNamedLikeClient)) return true;
  return originsOf(new Values(s), call).some((it) => OTHER_LIBRARY.test(it));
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

/** The blank of a parameter that gives more of a path than one of its values. */
function openPart(address: Spelling): Blank | undefined {
  const isSpelt = hasOwnWord(address);
  return address.findLast((piece, index): piece is Blank => {
    if (isText(piece) || !piece.open) return false;
    if (!isSpelt) return true;
    const before = address[index - 1];
    return index > 0 &&
      (NAMES_A_PATH.test(piece.name) ||
        (isText(before) && /\w$/.test(before.text) && !/query|param|search|qs/i.test(piece.name)));
  });
}
