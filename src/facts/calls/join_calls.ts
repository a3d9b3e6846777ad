// Gives each call the endpoint that answers it, once all endpoints are known.
import { groupBy } from "../../inventory/group_by.ts";
import { doubtList } from "../../inventory/merge_facts.ts";
import type { Call } from "../../inventory/types.ts";
import type { AddressPart, FoundCall, OutgoingRequest } from "../findings.ts";
import type { Surroundings } from "../links/find_links.ts";
import { documentedCalls } from "./documented_calls.ts";
import { graphqlCalls } from "./graphql_calls.ts";
import { matchEndpoints } from "./match.ts";
import { toCall } from "./spelt_request.ts";

export async function joinCalls({ sources, names, routes }: Surroundings): Promise<void> {
  const { tree, map, findings, services } = sources;
  const taught = findings.requests.flatMap((it) => it.method ? toCall(speltOf(it), sources) ?? [] : []);
  const taughtAt = new Set(taught.map(placeOf));
  const calls = [
    ...taught,
    ...findings.calls.filter((it) => !taughtAt.has(placeOf(it))),
    ...documentedCalls(tree, map, findings),
    ...await graphqlCalls(tree, map),
  ];
  // The programs of one project answer under names of their own.
  const endpoints = findings.endpoints.map((it) => ({
    method: it.method,
    path: it.path,
    project: services.serving(it),
  }));
  const projectOf = new Map(endpoints.map((it, index) => [it.project, findings.endpoints[index]!.project]));
  const sent = calls.map((call) => ({ ...call, project: services.ofFile(call.sentAt.file, call.project) }));
  const matches = matchEndpoints(sent, { endpoints, names, routes });
  const joined = calls.flatMap((call, index): FoundCall | [] => {
    const match = matches[index];
    if (!match) return call.isGuess ? [] : call;
    const { endpoint, gateway, isAssumed } = match;
    return {
      ...call,
      endpoint: { ...endpoint, project: projectOf.get(endpoint.project)! },
      reaches: gateway ?? endpoint.project,
      uncertain: doubtList([...call.uncertain ?? [], ...isAssumed ? ["assumed" as const] : []]),
    };
  });
  findings.guesses = calls.filter(({ isGuess }, index) => isGuess && !matches[index]);
  findings.calls = [...groupBy(joined, placeOf).values()].flatMap(withoutOtherBases);
}

function placeOf({ sentAt: { file, line } }: FoundCall): string {
  return `${line}:${file}`;
}

/** A call has a reading for each base and each verb that it may have. Where one is answered, the others add nothing. */
function withoutOtherBases(calls: FoundCall[]): FoundCall[] {
  const isRepeat = (call: FoundCall, { method, path, evidence }: FoundCall) =>
    (method === call.method || path === call.path) && evidence[0]!.line === call.evidence[0]!.line &&
    evidence[0]!.file === call.evidence[0]!.file &&
    (path.endsWith(call.path) || call.path.endsWith(path) || path.startsWith(call.path));
  const answered = calls.filter(({ endpoint }) => endpoint);
  // A base that is empty in one mode says less than the address that it has in another.
  const addressed = answered.filter(({ host }) => host);
  const strongerThan = (call: FoundCall) => !call.endpoint ? answered : call.base && !call.host ? addressed : [];
  return calls.filter((call) => !strongerThan(call).some((other) => isRepeat(call, other)));
}

function speltOf({ method, address, evidence }: OutgoingRequest): Parameters<typeof toCall>[0] {
  const at = evidence[0]!;
  const pieceOf = (part: AddressPart) => {
    if (typeof part === "string") return { text: part, at };
    if (!("variable" in part)) return { name: "" };
    return {
      name: part.variable.replace(/\W/g, "_"),
      variable: part.variable,
      fallback: part.fallback ? [{ text: part.fallback, at }] : undefined,
    };
  };
  return { method: method!, address: address.map(pieceOf), mayHaveBase: true, chain: [at] };
}

/** The calls as an Inventory lists them. */
export function listedCalls(calls: FoundCall[]): Call[] {
  return calls.map(({ method, path, project, host, base, endpoint, evidence, uncertain }) => (
    { method, path, project, host, base, endpoint, evidence, uncertain }
  ));
}
