// The requests that go through sinks. Of several readings of one call, the best counts.
import { lastName } from "../../code/ir/nodes.ts";
import { isText, shown, type Spelling } from "../../code/strings/spelling.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { hasOwnWord } from "./address.ts";
import type { ConfiguredBases } from "./configured_bases.ts";
import { belowBases, type Sink } from "./request.ts";
import type { SpeltRequest } from "./spelt_request.ts";
import type { Traced } from "./wrappers.ts";

export function httpRequests(traced: Traced[], configured: ConfiguredBases): SpeltRequest[] {
  const usable = traced.map((it) => ({ ...it, addresses: it.addresses.filter((address) => isAddress(address, it)) }))
    .filter(({ addresses }) => addresses.length > 0);
  // A wrapper that was followed to its callers is no request of its own.
  const inner = new Set(usable.flatMap(({ chain }) => chain.slice(1).map(({ node }) => node)));
  const outermost = usable.filter(({ chain, addresses }) => !inner.has(chain[0]!.node) || addresses.some(hasOwnWord));
  const placeOf = ({ chain: [call] }: Traced) => `${call!.block.file}:${call!.node.line}:${lastName(call!.node)}`;
  return [...groupBy(outermost, placeOf).values()].flatMap((readings) => {
    const best = Math.max(...readings.map(qualityOf));
    return readings.filter((it) => qualityOf(it) === best).flatMap((it) => requestsOf(it, configured));
  });
}

function qualityOf({ addresses, methods, sink, chain }: Traced): number {
  const marks = [addresses.some(hasOwnWord), !methods.includes("ANY"), sink.client !== undefined];
  return marks.reduce((sum, mark) => 2 * sum + Number(mark), 0) * 16 + (sink.client ? 0 : chain.length);
}

/** A call of an unknown library needs an address that looks like one. */
function isAddress(address: Spelling, { sink, bases }: Traced): boolean {
  if (sink.client && !sink.client.takesKeys) return true;
  if (!hasOwnWord(address) || hasQueryFunction(sink)) return false;
  const hasSlash = address.some((it) => isText(it) && it.text.includes("/"));
  const mayBeWord = sink.client ? !hasOwnFetcher(sink) : sink.isNamedLikeClient === true;
  return hasSlash || (mayBeWord && (bases.length > 0 || /^[\w{}-]+\??$/.test(shown(address))));
}

/** Its own function sends the request, and is read by itself. */
function hasQueryFunction({ spot }: Sink): boolean {
  const options = spot.node.args[0]?.value;
  return options?.kind === "record" && options.entries.some(({ key }) => lastName(key) === "queryFn");
}

/** The key of a cache is a path where a shared function fetches it. */
function hasOwnFetcher({ spot }: Sink): boolean {
  return spot.node.args[1]?.value.kind === "function";
}

function requestsOf({ methods, addresses, bases, sink, chain }: Traced, configured: ConfiguredBases): SpeltRequest[] {
  const { spot, client, isNamedLikeClient } = sink;
  const isConfigurable = bases.length === 0 && (!client || client.bases !== undefined) && !client?.isLiteral;
  const known = isConfigurable ? configured.of(spot.block) : bases;
  const places = chain.map(({ node, block }) => ({ file: block.file, line: node.line }));
  return addresses.flatMap((own) => {
    const isWord = !shown(own).includes("/");
    const isSure = client && !(client.takesKeys && isWord);
    const doubt = isSure ? undefined : isNamedLikeClient && !isWord ? "inferred" as const : "guess" as const;
    return belowBases(own, known, spot).flatMap((address) =>
      methods.map((method) => ({
        method,
        address,
        mayHaveBase: !client?.isLiteral && !isRooted(known),
        chain: places,
        doubt,
      }))
    );
  });
}

/** Whether bases are written out, so that nothing more stands before them. */
function isRooted(bases: Spelling[]): boolean {
  return bases.length > 0 && bases.every(([first]) => isText(first) && /\w/.test(first.text));
}
