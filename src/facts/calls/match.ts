// Matches calls with the endpoints that answer them. All is plain data, so saved inventories can be matched too.
import { baseName, sharedFolders, stemOf } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Call } from "../../inventory/types.ts";
import { looseKey } from "../../projects/containers/owners.ts";
import { type Address, isThisMachine, parseAddress } from "../links/address.ts";
import { AddressBook } from "../links/match_calls.ts";
import type { ProxyRoute } from "../links/proxies/proxy_route.ts";
import type { ReachedName } from "../links/reached_names.ts";
import { EndpointIndex, type Fit, isHttp, type Served } from "./endpoint_index.ts";
import { Forwarding } from "./forwarding.ts";
import { commonnessOf, isGenericSegment, isParameter, segmentsOf, wordsOf } from "./paths.ts";

/** What calls are matched against. */
export interface Network {
  endpoints: Served[];
  names: ReachedName[];
  routes: ProxyRoute[];
}

export interface Match {
  endpoint: Served;
  /** The first gateway on the way, where that is a service of its own. */
  gateway?: string;
  /** True where the start of the path, or the verb, was taken from the endpoint. */
  isAssumed: boolean;
  /** False where nothing but the path speaks for the endpoint. */
  isAddressed: boolean;
}

interface Candidate extends Fit {
  gateway?: string;
  /** Whether a host, a proxy, a name, or being the page's own server says that this project is meant. */
  isAddressed: boolean;
  /** Where it counts only if most calls beside it agree: how many at least. */
  leastPeers?: number;
}

const RUNS_IN_BROWSER = /\.([cm]?[jt]sx?|vue|svelte|astro|(cs|go)?html|razor|twig|erb|ejs|hbs|jinja)$/;
const WORDS_OF_NO_SERVICE =
  /^(url|uri|base|host|api|service|svc|client|server|endpoint|addr|address|http|rest|app|public|next|vite|react|impl|index|main)$/;
/** So many calls have to agree on a project to speak for one more. */
const MIN_PEERS = 2;
const MIN_PEERS_AT_HOST = 6;

/** The match of each call, in their order. */
export function matchEndpoints(calls: Call[], network: Network): (Match | undefined)[] {
  const matcher = new Matcher(network);
  const candidates = calls.map((call) => matcher.candidatesOf(call));
  const votes = new Votes(calls, candidates);
  return calls.map((call, index) => {
    const supported = candidates[index]!.filter((it) => it.isAddressed || isSupported(call, it, votes));
    const ranked = supported.map((it) => ({ it, rank: rankOf(call, it, votes) })).sort((a, b) =>
      compareText(b.rank, a.rank)
    );
    const [best, ...others] = ranked.filter(({ rank }) => rank === ranked[0]!.rank).map(({ it }) => it);
    const isRival = ({ endpoint, missing }: Candidate) =>
      endpoint.project !== best!.endpoint.project || endpoint.method !== best!.endpoint.method ||
      wordsOf(missing).join() !== wordsOf(best!.missing).join();
    if (!best || others.some(isRival)) return undefined;
    const isAssumed = best.missing.length > 0 || (call.method === "ANY" && best.endpoint.method !== "ANY");
    return { endpoint: best.endpoint, gateway: best.gateway, isAssumed, isAddressed: best.isAddressed };
  });
}

/** Compared as text: the higher, the better. */
function rankOf(call: Call, { endpoint, missing, closeness, isAddressed, gateway }: Candidate, votes: Votes): string {
  const digits = (count: number) => String(Math.max(0, Math.min(count, 9999))).padStart(4, "0");
  const isGeneric = missing.every(isGenericSegment);
  return [
    Number(isGeneric),
    Number(isAddressed),
    closeness.padEnd(32, "0"),
    digits(votes.for(call, endpoint.project, missing)),
    digits(99 - missing.length),
    endpoint.method === call.method ? 2 : Number(endpoint.method === "GET"),
    digits(sharedFolders(call.project, endpoint.project)),
    Number(endpoint.path.endsWith("/") === call.path.endsWith("/")),
    Number(gateway !== undefined),
  ].join("");
}

/** Whether a path alone, or with the calls beside it, shows who answers. */
function isSupported(call: Call, { endpoint, missing, leastPeers }: Candidate, votes: Votes): boolean {
  if (leastPeers) return votes.mostlyGoTo(call, endpoint.project, leastPeers);
  if (!isHttp(call.method)) return call.method === "RPC" || votes.mostlyGoTo(call, endpoint.project, 1);
  const segments = segmentsOf(call.path);
  const commonness = commonnessOf(segments);
  if (commonness === "everywhere") return false;
  const startsAtApi = segments[0] === "api" && missing.length === 0;
  const isPage = isFromBrowser(call) && (startsAtApi || !call.base || call.base === "?");
  // A server seldom calls itself, so such a path is more likely that of an outside service.
  const isToItself = endpoint.project === call.project && !isPage;
  const hasPeers = votes.mostlyGoTo(call, endpoint.project, MIN_PEERS + Number(isToItself));
  if (!missing.every(isGenericSegment)) return hasPeers && votes.for(call, endpoint.project, missing) >= MIN_PEERS;
  if (hasPeers || (isPage && startsAtApi && !call.base)) return true;
  return commonness === "rare" && !isToItself &&
    (votes.mostlyGoTo(call, undefined, 1) || wordsOf(segments).length > 1 || segments[0] === "api");
}

function tellingWords(name: string): string[] {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/);
  return words.filter((it) => !WORDS_OF_NO_SERVICE.test(it));
}

function isFromBrowser({ evidence }: Call): boolean {
  return RUNS_IN_BROWSER.test(evidence[0]!.file);
}

/** Where the calls of one file, and those of one project, can go. */
class Votes {
  readonly #counts = new Map<string, number>();

  constructor(calls: Call[], candidates: Candidate[][]) {
    const seen = new Set<string>();
    calls.forEach((call, index) => {
      const id = `${fileOf(call)}\0${call.method} ${call.path}`;
      if (seen.has(id) || call.uncertain?.includes("partial")) return;
      seen.add(id);
      const own = candidates[index]!;
      const keys = [fileOf(call), groupOf(call)].flatMap((group) => [
        group,
        ...own.length > 0 ? [`${group}\0`] : [],
        ...own.flatMap((
          { endpoint: { project }, missing },
        ) => [`${group}\0${project}`, `${group}\0${project}\0${missing}`]),
      ]);
      for (const key of new Set(keys)) this.#counts.set(key, this.#count(key) + 1);
    });
  }

  #count(key: string): number {
    return this.#counts.get(key) ?? 0;
  }

  /** How many calls like this one fit a project below the same start. Those of its own file count most. */
  for(call: Call, project: string, missing: string[]): number {
    const [inFile, inGroup] = [fileOf(call), groupOf(call)].map((group) =>
      this.#count(`${group}\0${project}\0${missing}`)
    );
    return inGroup! + 10 * Math.max(inFile! - 1, 0);
  }

  /** Whether at least some of the calls beside this one, and more than half, fit a project, or any. */
  mostlyGoTo(call: Call, project: string | undefined, least: number): boolean {
    const shareIn = (group: string) => [this.#count(`${group}\0${project ?? ""}`), this.#count(group)] as const;
    const [[inFile, ofFile], [inGroup, ofGroup]] = [shareIn(fileOf(call)), shareIn(groupOf(call))];
    const isMost = (count: number, all: number) => count >= least && 2 * count > all;
    return isMost(inFile, ofFile) || (isMost(inGroup, ofGroup) && 2 * inFile >= ofFile);
  }
}

function groupOf({ project, base, host, method }: Call): string {
  return `${project}\u0001${host ?? base ?? ""}\u0001${isHttp(method)}`;
}

function fileOf(call: Call): string {
  return `${groupOf(call)}\u0001${call.evidence[0]!.file}`;
}

class Matcher {
  readonly #index: EndpointIndex;
  readonly #book: AddressBook;
  readonly #forwarding: Forwarding;
  /** The serving projects by their first folder, which in a merged inventory is the repository. */
  readonly #neighbours: Map<string, string[]>;
  /** The serving projects by the last word of their names that tells, if there are several. */
  readonly #byWord: Map<string, string[]>;

  constructor({ endpoints, names, routes }: Network) {
    this.#index = new EndpointIndex(endpoints);
    this.#book = new AddressBook(names);
    this.#forwarding = new Forwarding(routes, this.#book);
    const serving = [...new Set(endpoints.map(({ project }) => project))];
    this.#neighbours = groupBy(serving, (it) => it.split("/")[0]!);
    this.#byWord = groupBy(serving.length > 1 ? serving : [], (it) => tellingWords(baseName(it)).at(-1) ?? it);
  }

  candidatesOf(call: Call): Candidate[] {
    if (!isHttp(call.method)) return this.#anywhere(call, call.path, false);
    const address = call.host === undefined ? undefined : parseAddress(`http://${call.host}`);
    if (call.host !== undefined) return address ? this.#atHost(call, address) : [];
    const isOpen = call.base !== undefined;
    const named = this.#namedBy(call).flatMap((project) => this.#at(call, project, isOpen));
    const own = isFromBrowser(call) || !isOpen ? this.#at(call, call.project, isOpen) : [];
    // What stands before the path may be another server's address, and a project's own routes may mirror that server's.
    const mayBeElsewhere = isOpen && call.base !== "?";
    const elsewhere = this.#unaddressed(call, isOpen);
    const isMirrored = mayBeElsewhere && elsewhere.some(({ endpoint }) => endpoint.project !== call.project);
    const isOwnServer = (it: Candidate) =>
      it.endpoint.project !== call.project || (!mayBeElsewhere && it.missing.every(isGenericSegment));
    return [
      ...named,
      ...own.filter(isOwnServer),
      ...elsewhere.filter(({ endpoint }) => !isMirrored || endpoint.project !== call.project),
    ];
  }

  #atHost(call: Call, address: Address): Candidate[] {
    const { project, technology } = this.#book.ownerAt(address);
    const isLocal = isThisMachine(address);
    const found = project ? this.#at(call, project, false) : this.#through(call, this.#forwarding.entering(address));
    if (found.length > 0 || technology || (project && !isLocal)) return found;
    // A default for a developer's machine may be stale, and a deployment may give a name that no file here does.
    const mayBeInside = isLocal || !address.host.includes(".") || /\.(svc|local|internal)$/.test(address.host);
    if (mayBeInside) return this.#unaddressed(call, false);
    // A client may default to the address at which its own server is published.
    return this.#anywhere(call, call.path, false)
      .filter(({ endpoint }) => isFromBrowser(call) || endpoint.project !== call.project)
      .map((it) => ({ ...it, leastPeers: MIN_PEERS_AT_HOST }));
  }

  /** What a project answers itself, or passes on. */
  #at(call: Call, project: string, isOpen: boolean): Candidate[] {
    const own = this.#fits(call, call.path, isOpen, [project]).map((fit) => ({
      ...fit,
      isAddressed: wordsOf(fit.missing).length === 0 || project !== call.project,
    }));
    return [...own, ...this.#through(call, this.#forwarding.of(project), isOpen)];
  }

  #through(call: Call, routes: ProxyRoute[], isOpen = false, isAddressed = true): Candidate[] {
    const paths = isOpen && !call.path.startsWith("/api/") ? [call.path, `/api${call.path}`] : [call.path];
    return paths.flatMap((sent) => this.#forwarding.follow(routes, sent)).flatMap(
      ({ project, path, gateway, isExact }) => {
        const fits = project
          ? this.#fits(call, path, isOpen || !isExact, [project])
          : this.#anywhere(call, path, isOpen || !isExact);
        return fits.map((fit) => ({
          ...fit,
          gateway: gateway === call.project ? undefined : gateway,
          isAddressed: isAddressed && project !== undefined,
        }));
      },
    );
  }

  #unaddressed(call: Call, isOpen: boolean): Candidate[] {
    const direct = this.#anywhere(call, call.path, isOpen);
    const gateways = isFromBrowser(call) || call.host || direct.length === 0
      ? this.#through(call, this.#forwarding.starting(call.path), isOpen, false)
      : [];
    if (direct.length + gateways.length > 0) return [...direct, ...gateways];
    return [...this.#belowOwnName(call), ...this.#withOtherStart(call)];
  }

  /** A proxy that is not in the tree may take `/api` off, and an interceptor may put a tenant after it. */
  #withOtherStart(call: Call): Candidate[] {
    const segments = call.path.split("/").filter(Boolean);
    const start = segments.findIndex((it) => !isGenericSegment(it));
    if (start <= 0 || !isFromBrowser(call)) return [];
    const isVersion = (it: string) => /^v\d/.test(it);
    const version = segments.slice(0, start).find(isVersion);
    return this.#anywhere(call, `/${segments.slice(start).join("/")}`, true)
      .filter(({ missing }) => wordsOf(missing).length === 0 && missing.filter(isVersion).every((it) => it === version))
      .filter(({ missing }) => missing.length === 0 || missing.some(isParameter))
      .map((it) => ({ ...it, leastPeers: MIN_PEERS + 1 }));
  }

  /** A gateway whose routes are not in the tree mostly offers each service below its name. */
  #belowOwnName(call: Call): Candidate[] {
    const segments = segmentsOf(call.path);
    const start = segments.findIndex((it) => !isGenericSegment(it));
    const [project, other] = this.#byWord.get(looseKey(segments[start] ?? "")) ?? [];
    if (!project || other || project === call.project || !isHttp(call.method)) return [];
    const path = `/${call.path.split("/").filter(Boolean).slice(start + 1).join("/")}`;
    return this.#fits(call, path, true, [project]).filter(({ missing }) => missing.every(isGenericSegment))
      .map((fit) => ({ ...fit, isAddressed: false }));
  }

  #anywhere(call: Call, path: string, isOpen: boolean): Candidate[] {
    const all = this.#fits(call, path, isOpen);
    const near = all.length > 0
      ? all
      : this.#fits(call, path, isOpen, this.#neighbours.get(call.project.split("/")[0]!)?.slice(0, 64) ?? []);
    return near.map((fit) => ({ ...fit, isAddressed: false }));
  }

  #fits({ method }: Call, path: string, isOpen: boolean, projects?: string[]): Fit[] {
    const hasWord = !isHttp(method) || wordsOf(segmentsOf(path)).length > 0;
    return this.#index.fits(method, path, projects).filter(({ missing }) =>
      missing.length === 0 ? hasWord || !isOpen : isOpen && hasWord
    );
  }

  /** The projects that a call's base, or else its file, is named after: `ORDERS_URL`, `OrdersClient`. */
  #namedBy({ base, evidence, project }: Call): string[] {
    if (base === undefined) return [];
    return [base, stemOf(evidence[0]!.file)].flatMap((name) => {
      const key = tellingWords(name).join("");
      const owner = key &&
        [key, `${key}s`].map((host) => this.#book.ownerAt({ host, scheme: "http" }).project).find(Boolean);
      return owner && owner !== project ? owner : [];
    }).slice(0, 1);
  }
}
