// Reads one request from a call: its verb and its address.
import type { Client, Sender } from "../../code/adapter/clients.ts";
import { type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { joinedPaths, spell, verbNamed } from "../../code/strings/spell.ts";
import { type Blank, isText, shown, type Spelling } from "../../code/strings/spelling.ts";
import { beside, returnedBy, type Value, type Values } from "../../code/strings/values.ts";
import type { CodeSymbol } from "../../code/symbols/block.ts";
import { spotsOf } from "../../code/symbols/flow.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import { basesOf, receiverOf } from "./receivers.ts";
import { isVerbName, verbIn } from "./shapes.ts";

/** A call that sends a request. */
export interface Sink {
  spot: Spot<CallNode>;
  sender: Sender;
  /** Absent where only its shape shows it. */
  client?: Client;
  isNamedLikeClient?: boolean;
}

/** What a sink sends under some arguments. */
export interface Reading {
  methods: string[];
  addresses: Spelling[];
  /** What its client was made with. */
  bases: Spelling[];
  /** The parameter that gives the verb. */
  openMethod?: CodeSymbol;
}

const COMMON_BASES = "baseURL baseUrl base_url base_uri prefixUrl BaseAddress";

export function readRequest(values: Values, { spot, sender, client }: Sink): Reading | undefined {
  const call = { node: spot.node, block: spot.block };
  if (isRuledOut(values, spot)) return undefined;
  const places = sender.address.split(" ");
  const place = places.find((it) => valuesAt(values, spot, it).some(({ node }) => node.kind !== "opaque")) ??
    places.at(-1)!;
  const given = valuesAt(values, spot, place);
  // A request that is handed over whole was read where it was made.
  if (
    given.flatMap((it) => values.of(it, false)).some(({ node }) =>
      /Request(Message)?$/.test(node.kind === "call" ? lastName(node) : "")
    )
  ) return undefined;
  const addresses = given.flatMap((it) => spell(values, it)).filter((it) => it.length > 0 && !isUnset(it, call));
  const own = (sender.base?.split(" ") ?? []).flatMap((it) => valuesAt(values, spot, it)).filter(({ node }) =>
    node.kind !== "opaque"
  );
  const bases = own.length > 0
    ? own.flatMap((it) => spell(values, it))
    : client && !client.bases
    ? []
    : basesOf(values, receiverOf(call), (client?.bases ?? COMMON_BASES).split(" "));
  const verb = readVerb(values, spot, sender, place);
  return verb && { ...verb, addresses, bases };
}

/** An empty address that stands apart from its call is a default which says that there is none. */
function isUnset(address: Spelling, call: Value): boolean {
  return address.every((it) => isText(it) && it.text === "" && it.at.line < call.node.line - 1);
}

/** Whether the arguments keep a wrapper out of the branch that a call stands in. */
function isRuledOut(values: Values, call: Spot): boolean {
  if (values.given.size === 0) return false;
  for (let spot = call; spot.parent; spot = spot.parent) {
    const { node, block } = spot.parent;
    if (node.kind !== "branch" || node.test === spot.node) continue;
    if (values.holds({ node: node.test, block }) === !node.then.includes(spot.node)) return true;
  }
  return false;
}

/** What stands at a place of a call. The entry of an object that is not known is opaque. */
function valuesAt(values: Values, { node, block, parent }: Spot<CallNode>, place: string): Value[] {
  const call = { node, block };
  const [first, ...keys] = place.split(".") as [string, ...string[]];
  if (first === "this") return [receiverOf(call)];
  const initialized = parent?.node.kind === "record" && parent.node.of === node ? parent.node.entries : [];
  const argument = /^\d/.test(first)
    ? node.args.filter(({ key }) => !key)[Number(first)]
    : [...node.args, ...initialized].find(({ key }) => lastName(key) === first);
  if (keys[0]?.endsWith("()")) {
    return argument ? givenInBlock(values, beside(call, argument.value), keys[0].slice(0, -2)) : [];
  }
  const results = (value: Value) => value.node.kind === "function" ? returnedBy(beside(value, value.node)) : [value];
  return keys.reduce<Value[]>(
    (objects, key) => objects.flatMap(results).flatMap((it) => values.entries(it, key)),
    argument ? [beside(call, argument.value)] : [],
  );
}

/** What a builder's block hands to a function of some name. */
function givenInBlock({ s }: Values, { node, block }: Value, name: string): Value[] {
  const spots = node.kind === "function" ? spotsOf(s, block.symbolOf(node)) : [];
  return spots.flatMap(({ node, block }) => {
    const first = node.kind === "call" && lastName(node) === name ? node.args[0]?.value : undefined;
    return first && first.kind !== "function" ? { node: first, block } : [];
  });
}

/** Undefined where a builder's chain sends nothing. */
function readVerb(
  values: Values,
  spot: Spot<CallNode>,
  sender: Sender,
  addressPlace: string,
): Pick<Reading, "methods" | "openMethod"> | undefined {
  const { callee } = spot.node;
  if (callee.kind === "member" && callee.key.kind !== "literal") {
    return verbsOf(values, [{ node: callee.key, block: spot.block }]);
  }
  const named = verbIn(lastName(callee) === "new" && callee.kind === "member" ? lastName(callee.of) : lastName(callee));
  for (const place of sender.method?.split(" ") ?? []) {
    if (/^[A-Z]+$/.test(place)) return { methods: [place] };
    // The address itself has no entries.
    if (
      place.startsWith(`${addressPlace}.`) && !valuesAt(values, spot, place).some(({ node }) => node.kind !== "opaque")
    ) continue;
    const found = place.startsWith("chain")
      ? verbInChain(values, spot)
      : verbsOf(values, valuesAt(values, spot, place));
    if (found && !(named && found.methods[0] === "ANY")) return found;
    if (place === "chain!") return undefined;
  }
  return named ? { methods: [named] } : verbInChain(values, spot) ?? { methods: ["GET"] };
}

function verbsOf(values: Values, given: Value[]): Pick<Reading, "methods" | "openMethod"> | undefined {
  const spellings = given.flatMap((it) => spell(values, it));
  if (spellings.length === 0) return undefined;
  const verbOf = (spelling: Spelling): string => {
    const [first] = spelling;
    if (first && !isText(first)) return verbNamed(first) ?? (first.fallback ? verbOf(first.fallback) : "ANY");
    return isVerbName(shown(spelling)) ? shown(spelling).toUpperCase() : "ANY";
  };
  const openMethod = spellings.flat().find((it): it is Blank => !isText(it) && it.open !== undefined)?.open;
  const methods = [...new Set(spellings.map(verbOf))];
  return { methods: methods.length > 1 ? methods.filter((it) => it !== "ANY") : methods, openMethod };
}

/** The verb of `client.post().uri(…)`, `builder.url(…).put(body)` and `client.method(verb).uri(…)`. */
function verbInChain(values: Values, spot: Spot<CallNode>): ReturnType<typeof verbsOf> {
  const calls: CallNode[] = [];
  for (let at: Spot | undefined = spot; at?.parent?.node.kind === "member" && at.parent.parent?.node.kind === "call";) {
    at = at.parent.parent;
    calls.push(at.node as CallNode);
  }
  const before: CallNode[] = [];
  for (let node: Node = spot.node; node.kind === "call" && node.callee.kind === "member";) {
    node = node.callee.of;
    if (node.kind === "call") before.push(node);
  }
  const call = [...before, ...calls].find((it) => isVerbName(lastName(it)) || lastName(it) === "method");
  if (!call || lastName(call) !== "method") return call && { methods: [lastName(call).toUpperCase()] };
  return verbsOf(values, call.args.slice(0, 1).map(({ value }) => ({ node: value, block: spot.block })));
}

/** An address below each base. One that has a host, or starts with what may be one, stands alone. */
export function belowBases(address: Spelling, bases: Spelling[], place: Value): Spelling[] {
  const [first] = address;
  const standsAlone = isText(first) ? /^(\w+:)?\/\//.test(first.text) : address.length > 1;
  return standsAlone || bases.length === 0 ? [address] : joinedPaths([bases, [address]], place);
}
