// Finds the calls of a file that send requests. Text chooses what is parsed.
import type { Client, Sender } from "../../code/adapter/clients.ts";
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { Values } from "../../code/strings/values.ts";
import { spotsAround } from "../../code/symbols/hinted_spots.ts";
import { offsetsOf, type Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { lineFinder } from "../../formats/lines.ts";
import { originsOf, OTHER_LIBRARY } from "./receivers.ts";
import type { Sink } from "./request.ts";
import { isVerbName, SHAPE_HINT, shapeOf } from "./shapes.ts";

/** Stands among a sender's names for the call of a client that is itself a function. */
const INSTANCE = "()";
const MADE_INSTANCE = /\bconst (\w{1,60})(?:: \w{1,60})? = [\w$]{1,60}\.(?:create|extend)\(/g;

/** Makes a function that gives a file's sinks. `isRoute` says whether a line declares an endpoint. */
export function sinkFinder(
  s: Symbols,
  clients: Client[],
  isRoute: (file: string, line: number) => boolean,
): (file: string) => Sink[] {
  const hints = new Map(clients.map((client) => [client, hintOf(client)]));
  return (file) => {
    const text = s.sources.text(file);
    const mentioned = clients.filter(({ mention }) => mention.test(text));
    const instances = mentioned.length > 0 ? [...text.matchAll(MADE_INSTANCE)].map((match) => match[1]!) : [];
    const matches = [SHAPE_HINT, ...mentioned.map((it) => hints.get(it)!), ...instances.map(callsOf)].flatMap((hint) =>
      offsetsOf(hint, text)
    );
    if (matches.length === 0) return [];
    const lineAt = lineFinder(text);
    const offsets = matches.filter((offset) => !isRoute(file, lineAt(offset))).sort((a, b) => a - b);
    return spotsAround(s, file, offsets).flatMap((spot) => {
      const isCandidate = spot.node.kind === "call" && !isRoute(file, spot.node.line) && !isAnnotation(spot);
      return isCandidate ? sinkAt(s, spot as Spot<CallNode>, clients, mentioned, instances) ?? [] : [];
    });
  };
}

function callsOf(name: string): RegExp {
  return new RegExp(`\\b${name}[(<]`, "g");
}

function hintOf({ senders }: Client): RegExp {
  const names = senders.flatMap(({ names }) => names.split(" ")).filter((it) => it !== INSTANCE);
  const computed = "(?:axios|[hH]ttp|[cC]lient|[aA]pi)\\[\\w{1,40}";
  return new RegExp(
    `(?<![\\w$])(?:${names.join("|").replaceAll("$", "\\$")})(?:[(<]|\\.new\\b| [{"'\\w])|${computed}`,
    "g",
  );
}

function isAnnotation({ node, parent }: Spot): boolean {
  return parent !== undefined && "annotations" in parent.node && parent.node.annotations.includes(node);
}

function sinkAt(
  s: Symbols,
  spot: Spot<CallNode>,
  clients: Client[],
  mentioned: Client[],
  instances: string[],
): Sink | undefined {
  const { node, block } = spot;
  const { callee } = node;
  const isComputed = callee.kind === "member" && callee.key.kind !== "literal";
  const name = lastName(callee) === "new" && callee.kind === "member"
    ? lastName(callee.of)
    : isComputed
    ? "get"
    : lastName(callee);
  const shape = shapeOf(isComputed ? asVerbCall(node) : node, isWrittenVerb);
  const senderOf = ({ senders }: Client, name: string): Sender | undefined =>
    senders.find(({ names }) => names.split(" ").includes(name));
  const candidates = (shape ? clients : mentioned).flatMap((client) => {
    const sender = senderOf(client, name) ??
      (callee.kind === "name" && (shape || instances.includes(name)) ? senderOf(client, INSTANCE) : undefined);
    return sender ? { client, sender } : [];
  });
  if (!shape && candidates.length === 0) return undefined;
  const values = new Values(s);
  const isOwn = values.functionOf({ node, block })?.node.body !== undefined;
  const origins = isOwn ? [] : originsOf(values, { node, block });
  const known = candidates.find(({ client }) =>
    client.origin ? origins.some((it) => client.origin!.test(it)) : mentioned.includes(client) && !isOwn
  );
  // SuperAgent takes a verb before the address.
  if (known) return { spot, ...known, ...shape?.sender.method === "0" ? { sender: shape.sender } : {} };
  const isOther = origins.some((it) => OTHER_LIBRARY.test(it));
  return shape && !isOther && (!isComputed || shape.isNamedLikeClient) ? { spot, ...shape } : undefined;
}

function asVerbCall(call: CallNode): CallNode {
  const { callee, line } = call;
  return callee.kind === "member"
    ? { ...call, callee: { ...callee, key: { kind: "literal", line, value: "get" } } }
    : call;
}

function isWrittenVerb(node: Node): boolean {
  if (node.kind === "literal") return isVerbName(lastName(node));
  if (node.kind === "name") return /^(http_?)?(method|verb)$/i.test(node.name);
  const constant = node.kind === "member" ? /Method\.?(\w{1,10})$/.exec(namePath(node).join("."))?.[1] : undefined;
  return constant !== undefined && isVerbName(constant);
}
