// What a tree calls and does not hold, and how it is reached, for a merge with other trees.
import { mergeFacts } from "../../inventory/merge_facts.ts";
import { secrecyOf } from "../../inventory/secrets/names.ts";
import type { Address, EndAddress, Ends, ReachedName } from "../../inventory/types.ts";
import { listedCalls } from "../calls/join_calls.ts";
import { isThisMachine } from "./address.ts";
import { passiveProjects } from "./answered.ts";
import type { Surroundings } from "./find_links.ts";
import type { AddressBook, OutgoingCall } from "./match_calls.ts";

/** A store's address leads to no repository, and may lie beside a password. */
const OF_A_SERVICE = /^(https?(\+https?)?|lb|grpcs?|wss?|dns|tcp|h2c)$/;
/** No deployment gives a service such a name. */
const ON_THE_INTERNET = /\.(com|org|net|io|dev|ai|co|me|gov|edu|info|[a-z]{2}|\d+)$/;

export function openEnds({ sources, routes, names }: Surroundings, calls: OutgoingCall[], book: AddressBook): Ends {
  const addresses = calls.filter((call) => isOpen(call, book)).map(toEnd);
  const keyOf = ({ project, sender, address, rpc, protocol }: EndAddress) => [
    project,
    sender,
    rpc,
    address?.host,
    address?.port,
    address?.scheme,
    protocol,
  ];
  return {
    names: distinctNames(names),
    addresses: mergeFacts(addresses, keyOf).map((it) => ({ ...it, evidence: it.evidence.slice(0, 1) })),
    routes,
    guesses: listedCalls(sources.findings.guesses).filter(({ uncertain }) => !uncertain?.includes("partial")),
    passive: [...passiveProjects(sources)].sort(),
  };
}

function isOpen({ address, rpc, key, protocol, isOnlyForStores }: OutgoingCall, book: AddressBook): boolean {
  if (rpc) return book.serversOf(rpc).length === 0;
  if (!address || isOnlyForStores || (key && secrecyOf(key))) return false;
  const { project, technology } = book.ownerAt(address);
  return !project && !technology && (protocol !== undefined || mayBeAService(address));
}

function mayBeAService(address: Address): boolean {
  if (!OF_A_SERVICE.test(address.scheme ?? "http")) return false;
  return isThisMachine(address) ? address.port !== undefined : !ON_THE_INTERNET.test(address.host);
}

/** What follows a word and a colon may be a password, so a port is kept only where it tells who is meant. */
function toEnd(
  { from: project, sender, address, rpc, protocol, outsideName, key, evidence }: OutgoingCall,
): EndAddress {
  const kept = address && !isThisMachine(address) ? { ...address, port: undefined } : address;
  return { project, sender, address: kept, rpc, protocol, outsideName, key, evidence };
}

/** Of equal ones the last stays, since a later host is the stronger. */
function distinctNames(names: ReachedName[]): ReachedName[] {
  const telling = names.filter(({ kind, name, owner }) =>
    name !== "." && (kind === "namespace" || owner.project || owner.technology)
  );
  const keyOf = ({ kind, name, owner }: ReachedName) => [kind, name, owner.project, owner.technology].join("\0");
  return [...new Map(telling.toReversed().map((it) => [keyOf(it), it])).values()].reverse();
}
