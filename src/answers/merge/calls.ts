// Gives the calls that their own repositories do not answer the endpoints of others.
import { isHttp, TAKES_REST } from "../../facts/calls/endpoint_index.ts";
import { type Match, matchEndpoints } from "../../facts/calls/match.ts";
import { commonnessOf, segmentsOf } from "../../facts/calls/paths.ts";
import { isThisMachine, parseAddress } from "../../facts/links/address.ts";
import { protocolOf } from "../../facts/links/answered.ts";
import { baseName } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { doubtList } from "../../inventory/merge_facts.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Call } from "../../inventory/types.ts";
import { looseKey, serviceKey } from "../../projects/containers/owners.ts";
import { nearestProject } from "../project_reach.ts";
import type { Addresses, Bridge } from "./addresses.ts";
import { clientOf, countRequests, mayBeKin, type Member } from "./outline.ts";

/** A call that another repository answers. */
export interface Answer {
  call: Call;
  /** Its number among the calls of its own inventory. A guess has none. */
  number?: number;
  bridge?: Bridge;
}

interface Attempt {
  member: Member;
  call: Call;
  number?: number;
  /** The call from its service, to a host that holds for all. */
  sent: Call;
  match?: Match;
}

/** The share of a client's requests that others have to answer. A GraphQL field is one word, and says less than a path. */
const LEAST_SHARE = { paths: 0.5, fields: 0.8 };
/** A file, or what a standard puts at the same path everywhere. */
const OF_ANY_SITE = /\.[a-z]{2,11}$|\/(\.well-known|oauth2?|openid-connect)\//i;

/** Tells whether an address already leads from one repository to another. */
type IsLinked = (from: string, to: string) => boolean;

const addressAt = (host: string) => parseAddress(`http://${host}`);

export function answerCalls(members: Member[], addresses: Addresses, isLinked: IsLinked): Answer[] {
  const attempts = members.flatMap((member) => attemptsOf(member, addresses));
  const projectOf = new Map<string, string>();
  const endpoints = members.flatMap((member) => {
    const serviceOf = servicesOf(member);
    return member.endpoints.map(({ method, path, project, file }) => {
      const service = serviceOf(file, project);
      projectOf.set(service, project);
      return { method, path, project: service };
    });
  });
  const routes = members.flatMap((member) =>
    member.routes.flatMap((route) => {
      const address = addresses.forAll(route.address, member);
      return address ? { ...route, address } : [];
    })
  );
  matchEndpoints(attempts.map(({ sent }) => sent), { endpoints, routes, names: addresses.names })
    .forEach((match, index) => attempts[index]!.match = match);
  return [...groupBy(attempts, ({ call }) => clientOf(call)).values()]
    .flatMap((ofClient) => supported(ofClient, addresses, isLinked))
    .map((attempt) => answerOf(attempt, projectOf));
}

function attemptsOf(member: Member, addresses: Addresses): Attempt[] {
  const serviceOf = servicesOf(member);
  return [...member.calls, ...member.guesses].flatMap((call, index) => {
    const address = call.host === undefined ? undefined : addressAt(call.host);
    const shared = address && addresses.forAll(address, member);
    if (address && !shared) return [];
    const host = shared === address ? call.host : shared!.host;
    const sent = { ...call, host, project: serviceOf(call.evidence.at(-1)!.file, call.project) };
    return { member, call, number: member.numbers[index], sent };
  });
}

/** The programs of one project answer under names of their own. */
function servicesOf({ names, projects }: Member): (file: string, project: string) => string {
  const paths = new Set(projects.map(({ path }) => path));
  const programs = new Set(names.flatMap(({ owner: { project } }) => project && !paths.has(project) ? project : []));
  return (file, project) => {
    const program = programs.size > 0 ? nearestProject(file, programs) : ".";
    return program.startsWith(`${project}/`) ? program : project;
  };
}

/**
 * Among many repositories some will serve any path. So where no name says who is meant, most requests of the client have to
 * be answered by others, and those that its own answers count against that.
 */
function supported(ofClient: Attempt[], addresses: Addresses, isLinked: IsLinked): Attempt[] {
  const { member, call: first } = ofClient[0]!;
  const matched = ofClient.filter(({ match }) => match && repositoryOf(match.endpoint.project) !== member.name);
  if (matched.length === 0) return [];
  const ownClient = clientOf({ ...first, project: first.project.slice(member.name.length + 1) || "." });
  const counted = ofClient.filter(({ match, number, call }) =>
    match || (number !== undefined && !call.uncertain?.includes("partial"))
  );
  const requests = countRequests(counted.map(({ call }) => call)) +
    (member.answeredAtHome.find(([client]) => client === ownClient)?.[1] ?? 0);
  const share = countRequests(matched.map(({ call }) => call)) / requests;
  const mostlyFits = share > (isHttp(first.method) ? LEAST_SHARE.paths : LEAST_SHARE.fields);
  // One request to no named place, from a repository that serves, is likely to be for a route of its own that was not read.
  const isForItself = member.endpoints.length > 0 && !first.host && (first.base ?? "?") === "?" && requests < 2;
  return [...groupBy(matched, ({ match }) => repositoryOf(match!.endpoint.project))].flatMap(([target, same]) => {
    if (isLinked(member.name, target)) return same;
    if (!mayBeKin(member, addresses.memberAt(target))) return [];
    return mostlyFits && !isForItself && same.some(hasTellingPath) ? same : same.filter(isNamed);
  });
}

/** A port of this machine names nobody, and the name of the caller's file only beside a telling path. */
function isNamed(attempt: Attempt): boolean {
  const { match, call: { method, base }, sent } = attempt;
  if (method === "RPC") return true;
  if (!match!.isAddressed) return false;
  const address = sent.host && addressAt(sent.host);
  if (address) return !isThisMachine(address);
  const name = looseKey(baseName(match!.gateway ?? match!.endpoint.project)).replace(/s$/, "");
  return base === undefined || serviceKey(base).includes(name) || hasTellingPath(attempt);
}

/** An endpoint that takes all the rest of a path fits the requests of any client. */
function hasTellingPath({ call: { path }, match }: Attempt): boolean {
  const takesAny = TAKES_REST.test(segmentsOf(match!.endpoint.path).at(-1)?.replace("{slug}", "") ?? "");
  return commonnessOf(segmentsOf(path)) === "rare" && !OF_ANY_SITE.test(path) && !takesAny;
}

function answerOf({ member, call, number, sent, match }: Attempt, projectOf: Map<string, string>): Answer {
  const { endpoint, gateway, isAssumed } = match!;
  const { evidence, uncertain: doubts = [], ...request } = call;
  const uncertain = doubtList([...doubts, ...isAssumed ? ["assumed" as const] : []]);
  const answered = { ...endpoint, project: projectOf.get(endpoint.project)! };
  const bridge: Bridge = {
    from: sent.project,
    to: gateway ?? endpoint.project,
    kind: "calls",
    via: [protocolOf(call.method)],
    evidence: evidence.slice(0, 1),
    replaces: { from: sent.project, to: outsideNameOf(call) },
  };
  return {
    call: { ...request, endpoint: answered, evidence, ...uncertain && { uncertain } },
    number,
    bridge: member.passive.includes(sent.project) || bridge.to === bridge.from ? undefined : bridge,
  };
}

/** What a link calls the other end of a call that its own repository does not answer. */
function outsideNameOf({ host, base }: Call): string {
  const address = host && addressAt(host);
  if (!address) return `$${base}`;
  return isThisMachine(address) ? host : address.host;
}
