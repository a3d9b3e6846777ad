// Finds the calls that hand arguments to a wrapper of a request.
import { type CallNode, canTake, lastName } from "../../code/ir/nodes.ts";
import { blockOf, type CodeSymbol, enclosing } from "../../code/symbols/block.ts";
import { type FunctionSymbol, spotsOf } from "../../code/symbols/flow.ts";
import { implementersOf } from "../../code/symbols/hierarchy.ts";
import { spotsAround } from "../../code/symbols/hinted_spots.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import { spotOf } from "../../code/symbols/spot_index.ts";
import { isCalled, type Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { callsWithArguments } from "../../code/symbols/uses.ts";
import { groupBy } from "../../inventory/group_by.ts";

const CALL_WITH_PATH = /\(\s{0,80}["'`][^"'`\s]{0,200}\//g;
const CALLEE_AT_END = /(\w{1,60})(?:<[^()]{0,100}>)?$/;
const MAX_CALLEE_LENGTH = 120;

export function callersOf(s: Symbols, callee: FunctionSymbol): Spot<CallNode>[] {
  return s.remember("callers", callee, [], () => {
    const type = callee.name === "constructor" ? enclosing(callee.block, "class") : undefined;
    const called = type ?? heldBy(s, callee) ?? callee;
    const isNameless = called.name === "" && called.block.parent !== undefined;
    const calls = (isNameless ? [] : callsWithArguments(s, called)).flatMap((use) => {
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
    const fits = ({ node }: Spot<CallNode>) => !s.language.overloads || canTake(callee.node.params, node.args.length);
    return [...calls, ...inherited, ...callsInMarkup(s, called, calls)].filter(fits);
  });
}

/** The calls with a path that stand in JSX, which is not lowered with the code around it. */
function callsInMarkup(s: Symbols, callee: CodeSymbol, known: Spot<CallNode>[]): Spot<CallNode>[] {
  if (s.language.id !== "javascript" || !/^\w+$/.test(callee.name)) return [];
  const places = new Set(known.map(({ node, block }) => `${node.line}:${block.file}`));
  const hints = groupBy(callsWithPaths(s).get(callee.name) ?? [], ({ file }) => file);
  return [...hints].flatMap(([file, same]) =>
    spotsAround(s, file, same.map(({ offset }) => offset)).filter((it): it is Spot<CallNode> =>
      it.node.kind === "call" && lastName(it.node) === callee.name && !places.has(`${it.node.line}:${file}`) &&
      resolve(s, it.node.callee, it.block) === callee
    )
  );
}

/** Where the files that may have JSX call something with a path, by the name that is called. */
function callsWithPaths(s: Symbols): Map<string, { file: string; offset: number }[]> {
  return s.remember("calls with paths", s, new Map(), () => {
    const found = s.sources.files.filter((file) => /\.(jsx?|tsx)$/.test(file)).flatMap((file) =>
      [...s.sources.text(file).matchAll(CALL_WITH_PATH)].flatMap(({ input, index }) => {
        const callee = CALLEE_AT_END.exec(input.slice(Math.max(index - MAX_CALLEE_LENGTH, 0), index));
        return callee ? { name: callee[1]!, file, offset: index - callee[0].length } : [];
      })
    );
    return groupBy(found, ({ name }) => name);
  });
}

/** The variable of `const send = useCallback((url) => …)`. */
function heldBy(s: Symbols, { node, block, name }: FunctionSymbol): CodeSymbol | undefined {
  const call = name === "" ? spotOf(s, block.file, node)?.parent : undefined;
  const holder = call?.parent?.node;
  const keepsIt = call?.node.kind === "call" &&
    /^(useCallback|debounce|throttle|memoize|cache)$/.test(lastName(call.node));
  return keepsIt && holder?.kind === "bind" ? block.symbolOf(holder) : undefined;
}
