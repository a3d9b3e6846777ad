// Matches what services call with the names under which services are reached. Both are plain data, and no file is read.
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence, Link } from "../../inventory/types.ts";
import { looseKey, type Owner, serviceKey } from "../../projects/containers/owners.ts";
import { recognize, storeShownBy } from "../../projects/technologies/table.ts";
import { type Address, isThisMachine } from "./address.ts";
import type { ReachedName } from "./reached_names.ts";

/** What a service calls, before it is known who answers. */
export interface OutgoingCall {
  from: string;
  /** The name of the service that calls, where `from` only wires the call for one that is not in the tree. */
  sender?: string;
  address?: Address;
  /** The gRPC service that it asks for. */
  rpc?: string;
  /** Where a client in code shows it. Otherwise the address's scheme tells. */
  protocol?: string;
  /** What the link names if nothing known answers. Without it, such a call gives no link. */
  outsideName?: string;
  /** The variable or the setting that holds the address. */
  key?: string;
  /** True where the address shows the use of a store, but proves no call to another service. */
  isOnlyForStores?: boolean;
  evidence: Evidence[];
}

export function matchCalls(calls: OutgoingCall[], book: AddressBook): Link[] {
  return calls.flatMap((call) => linksOf(call, book)).filter(({ from, to }) => from !== to);
}

function linksOf(call: OutgoingCall, book: AddressBook): Link[] {
  const { from, address, rpc, protocol, outsideName, evidence } = call;
  const { project, technology } = address ? book.ownerAt(address) : {} as Owner;
  if (protocol) {
    const known = rpc ? book.serversOf(rpc) : [project ?? technology ?? []].flat();
    const targets = known.length > 0 ? known : [outsideName ?? []].flat();
    return targets.map((to) => ({ from, to, kind: "calls", via: [protocol], evidence }));
  }
  const used = technology ?? (project && storeShownBy(recognize("scheme", address?.scheme ?? "")));
  if (used) return [{ from, to: used, kind: "uses", via: [], evidence }];
  const via = address?.scheme ? [address.scheme.replace(/^(http.*|lb)$/, "http")] : [];
  return project && !call.isOnlyForStores ? [{ from, to: project, kind: "calls", via, evidence }] : [];
}

/** Tells who answers at an address. */
export class AddressBook {
  readonly #byHost = new Map<string, Owner>();
  readonly #byFolder: Map<string, ReachedName[]>;
  readonly #byLooseName: Map<string, ReachedName[]>;
  readonly #byPort: Map<string, ReachedName[]>;
  readonly #byRpc: Map<string, ReachedName[]>;
  readonly #namespaces: Set<string>;

  constructor(names: ReachedName[]) {
    const ofKind = (kind: ReachedName["kind"]) => names.filter((it) => it.kind === kind);
    for (const { name, owner } of ofKind("host")) this.#addHost(name.toLowerCase(), owner);
    this.#byFolder = groupBy(ofKind("folder"), ({ name }) => serviceKey(name));
    this.#byLooseName = groupBy([...ofKind("folder"), ...ofKind("host")], ({ name }) => looseKey(name));
    this.#byPort = groupBy(ofKind("port"), ({ name }) => name);
    this.#byRpc = groupBy(ofKind("rpc"), ({ name }) => name);
    this.#namespaces = new Set(["default", ...ofKind("namespace").map(({ name }) => name)]);
  }

  /** Where files disagree on a host, a project outranks an image from elsewhere. */
  #addHost(host: string, owner: Owner): void {
    if (owner.project || (owner.technology && !this.#byHost.get(host)?.project)) this.#byHost.set(host, owner);
  }

  /** On this machine only the port can tell, and only if one service has it. */
  ownerAt(address: Address): Owner {
    if (isThisMachine(address)) return { project: onlyProject(this.#byPort.get(String(address.port))) };
    const host = this.#withoutNamespace(address.host);
    const isSure = (address.scheme !== undefined || address.port !== undefined) && !host.includes(".");
    return this.#byHost.get(host) ?? { project: isSure ? this.#named(host) : undefined };
  }

  /** Those that register a gRPC service, else the one that is named after it, whose language may not be read. */
  serversOf(rpc: string): string[] {
    const servers = projectsOf(this.#byRpc.get(rpc));
    return servers.length > 0 ? servers : [this.#named(rpc) ?? []].flat();
  }

  #named(name: string): string | undefined {
    return onlyProject(this.#byFolder.get(serviceKey(name)) ?? this.#byLooseName.get(looseKey(name)));
  }

  // https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/
  #withoutNamespace(host: string): string {
    const parts = host.replace(/\.cluster\.local\.?$/, "").split(".");
    if (parts.length > 2 && parts.at(-1) === "svc") return parts.at(-3)!;
    if (host.endsWith(".service.consul")) return parts.at(-3)!;
    return parts.length === 2 && this.#namespaces.has(parts[1]!) ? parts[0]! : host;
  }
}

function projectsOf(names: ReachedName[] = []): string[] {
  return [...new Set(names.flatMap(({ owner }) => owner.project ?? []))];
}

function onlyProject(names: ReachedName[] | undefined): string | undefined {
  const [only, other] = projectsOf(names);
  return other ? undefined : only;
}
