// Who calls whom: from clients in code, addresses in settings and deployments, and the routes of gateways.
import type { AddressPart, OutgoingRequest } from "../facts/findings.ts";
import { groupBy } from "../inventory/group_by.ts";
import type { Evidence, Link } from "../inventory/types.ts";
import { ownFilesNamed } from "../projects/own_files.ts";
import { searchSources, sourceFiles } from "../readers/source_search.ts";
import { type Address, AddressBook, isThisMachine, parseAddress } from "./addresses.ts";
import type { LinkInput } from "./find_links.ts";

/** An address under such a key is handed to a browser or compared, and not called. */
const NOT_CALLED =
  /callback|redirect|swagger|openapi|cors|origin|allowed|public(?!.*api)|audience|frontend|client(s?[._]|_?url|$)|site_?url|(app|web|ui)_?(url|host)|hostname|advertis|domain/i;
const STILL_CALLED = /_addr$|eureka|feign|rest.?client|grpc.client|admin\.client/i;
const NAMES_A_HOST = /(host|addr|address|server|service|endpoint|target|service.?id)s?$/i;
const SERVICE_URL = /["'`](?:https?|https\+http|lb|grpc|wss?):\/\/[\w.-]+(?::\d+)?/g;
const PROXY_TARGET =
  /\b(?:proxy_pass|grpc_pass|fastcgi_pass|uwsgi_pass|reverse_proxy|server|address:)[ \t]+["']?((?:\w+:\/\/)?[a-z][\w.-]*(?::\d+)?)/g;

export function callLinks(input: LinkInput): Link[] {
  const { tree, map, configuration, findings } = input;
  const book = new AddressBook(tree, map, configuration, findings.serviceNames);
  const toProject = (from: string, address: Address | undefined, at: Evidence): Link[] => {
    const to = address && book.projectAt(address);
    const technology = address && book.technologyAt(address);
    if (to) return to === from ? [] : [{ from, to, kind: "calls", via: protocolOf(address), evidence: [at] }];
    return technology ? [{ from, to: technology, kind: "uses", via: [], evidence: [at] }] : [];
  };

  const configured = map.projects.flatMap(({ path }) =>
    [...configuration.settings(path), ...configuration.variables(path)]
      .filter(({ key, value, at }) =>
        (!NOT_CALLED.test(key) || STILL_CALLED.test(key)) && (value.includes(":") || NAMES_A_HOST.test(key)) &&
        !isSharedExample(path, at, input)
      )
      .flatMap(({ value, at }) => value.split(",").flatMap((part) => toProject(path, parseAddress(part), at)))
  );
  const written = map.projects.length < 2
    ? []
    : searchSources(tree, sourceFiles(tree), SERVICE_URL).flatMap(({ match, at }) => {
      const address = parseAddress(match[0].slice(1));
      return address && !isThisMachine(address) ? toProject(map.projectOf(at.file), address, at) : [];
    });
  const proxied = searchSources(
    tree,
    ownFilesNamed(tree, /\.conf(\.template)?$|^Caddyfile$|^envoy[\w.-]*\.ya?ml$/),
    PROXY_TARGET,
  )
    .flatMap(({ match, at }) => toProject(map.projectOf(at.file), parseAddress(match[1]!), at));
  return [...requestLinks(input, book), ...configured, ...written, ...proxied];
}

/** An example above several projects does not say which of them reads a variable. */
function isSharedExample(project: string, at: Evidence, { map }: LinkInput): boolean {
  return /env[.-]\w+$|\.env$/.test(at.file) && map.projectOf(at.file) !== project;
}

function protocolOf({ scheme }: Address): string[] {
  return scheme === undefined ? [] : [/^(https?|lb)/.test(scheme) ? "http" : scheme];
}

/** A call whose target is not in the folder keeps the host or the service that it asked for. */
function requestLinks(input: LinkInput, book: AddressBook): Link[] {
  const { requests, endpoints } = input.findings;
  const servers = groupBy(endpoints.filter(({ protocol }) => protocol === "grpc"), ({ path }) => path.split("/")[0]!);
  return requests.flatMap((request): Link[] => {
    const { protocol, service, evidence } = request;
    const from = (request.from && book.projectAt({ host: request.from })) || request.project;
    const address = parseAddress(filledAddress(request, input));
    const variable = request.address.find((part) => typeof part === "object" && "variable" in part);
    const isSure = address?.scheme ?? address?.port ?? address?.host.includes(".");
    const outside = address
      ? isSure && (isThisMachine(address) ? address.port && `${address.host}:${address.port}` : address.host)
      : variable && variable === request.address.find((it) => it !== "") && `$${variable.variable}`;
    const targets = service
      ? servers.get(service)?.map(({ project }) => project) ?? [service]
      : [(address && (book.projectAt(address) ?? book.technologyAt(address))) ?? outside];
    return [...new Set(targets)].flatMap((to) =>
      to && to !== from ? { from, to, kind: "calls", via: [protocol], evidence } : []
    );
  });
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
