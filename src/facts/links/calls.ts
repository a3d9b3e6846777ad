// Links from the clients and the addresses in code.
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Link } from "../../inventory/types.ts";
import type { AddressPart, OutgoingRequest } from "../findings.ts";
import { type Address, type AddressBook, isThisMachine, parseAddress } from "./addresses.ts";
import type { LinkInput } from "./find_links.ts";

const SERVICE_URL = /["'`](?:https?|https\+http|lb|grpc|wss?):\/\/[\w.-]+(?::\d+)?/g;

/** Each URL in code whose host is a service of the tree. */
export function writtenLinks({ tree, map }: LinkInput, book: AddressBook): Link[] {
  if (map.projects.length < 2) return [];
  const files = tree.files.filter(isCode).map(({ path }) => path);
  return searchCode(tree, files, SERVICE_URL).flatMap(({ match, at }) => {
    const address = parseAddress(match[0].slice(1));
    return address && !isThisMachine(address) ? book.link(map.projectOf(at.file), address, at) : [];
  });
}

/** A call whose target is not in the folder keeps the host or the service that it asked for. */
export function requestLinks(input: LinkInput, book: AddressBook): Link[] {
  const { requests, endpoints } = input.findings;
  const servers = groupBy(endpoints.filter(({ protocol }) => protocol === "grpc"), ({ path }) => path.split("/")[0]!);
  const targetsOf = (request: OutgoingRequest) => {
    if (request.service) return servers.get(request.service)?.map(({ project }) => project) ?? [request.service];
    const address = parseAddress(filledAddress(request, input));
    if (!address) return [leadingVariable(request)];
    const { project, technology } = book.ownerAt(address);
    return [project ?? technology ?? outsideName(address)];
  };
  return requests.flatMap((request): Link[] => {
    const { protocol, evidence } = request;
    const from = (request.from && book.ownerAt({ host: request.from }).project) || request.project;
    return [...new Set(targetsOf(request))].flatMap((to) =>
      to && to !== from ? { from, to, kind: "calls", via: [protocol], evidence } : []
    );
  });
}

/** A lone word may be no host at all, and this machine without a port says nothing. */
function outsideName(address: Address): string | undefined {
  const { scheme, host, port } = address;
  if (isThisMachine(address)) return port ? `${host}:${port}` : undefined;
  return scheme || port || host.includes(".") ? host : undefined;
}

/** `$NAME`, where the address starts with a variable. */
function leadingVariable({ address }: OutgoingRequest): string | undefined {
  const first = address.find((part) => part !== "");
  return typeof first === "object" && "variable" in first ? `$${first.variable}` : undefined;
}

/** The address up to its first part that is not known. A host that is cut short is none. */
function filledAddress({ address, project }: OutgoingRequest, { configuration }: LinkInput): string {
  const valueOf = (part: AddressPart) => {
    if (typeof part === "string") return part;
    if (!("variable" in part)) return undefined;
    return (configuration.environment(project, part.variable) ?? configuration.setting(project, part.variable))
      ?.value ?? part.fallback;
  };
  const values = address.map(valueOf);
  const known = values.slice(0, values.includes(undefined) ? values.indexOf(undefined) : undefined).join("");
  return values.includes(undefined) && !/\/\/[^/]+[/:?]|\/\/[\w.-]+\.[a-z]{2,}$/.test(known) ? "" : known;
}
