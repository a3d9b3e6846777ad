// What the clients and the addresses in code call.
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { projectsByName, serviceKey } from "../../projects/containers/owners.ts";
import { runtimeImports, withImporters } from "../../projects/local_imports.ts";
import type { AddressPart, OutgoingRequest } from "../findings.ts";
import { type Address, isThisMachine, parseAddress } from "./address.ts";
import type { LinkSources } from "./link_input.ts";
import type { OutgoingCall } from "./match_calls.ts";
import { isCalledInCode, isLogged } from "./not_called.ts";

/** A URL, or `host:port` as a whole string. */
const WRITTEN_ADDRESS =
  /["'`]((?:https?|https\+http|lb|grpc|wss?|dns):\/\/\/?[\w.-]{1,253}(?::\d{1,5})?|[a-z][\w.-]{0,100}:\d{2,5}(?=["'`]))/g;
/** The default of a variable or a setting for a host. */
const DEFAULT_HOST = /(?:HOST|Host|_host)(?:["'`]\)?\]?)? ?(?:,|\|\||\?\?|\?:|or|:?=|:) ?["']([a-z][\w.-]{1,100})["']/g;
/** The start of a constant's declaration. A variable may be read by a framework, under another spelling. */
const CONSTANT = /\b(?:const|final String|const string|const val|readonly string) (\w{1,80}) ?= ?$/;
/** A host that something follows, or that ends in a top-level domain. */
const WHOLE_HOST = /\/\/[^/]+[/:?]|\/\/[\w.-]+\.[a-z]{2,}$/;
const MAX_DECLARATION = 160;
const HEAD_LENGTH = 8000;

// https://docs.dapr.io/developing-applications/building-blocks/service-invocation/howto-invoke-discover-services/
const DAPR_INVOCATION =
  /(?:\/v1\.0\/invoke\/|(?:InvokeMethod\w{0,9}Async|CreateInvoke\w{1,20}|invoke_method|invoker\.invoke|dapr-app-id["'])(?:<[\w<>,. ]{1,200}>)?[(:,]\s{0,40}(?:HttpMethod\.\w{1,9},\s{0,40})?(?<quote>["']?))(?<id>[\w-]{1,100})/g;

/** Each address that is written out in code. */
export function writtenCalls(sources: LinkSources): OutgoingCall[] {
  const { tree, map, services } = sources;
  const imports = runtimeImports(map.projects);
  const usersOf = (file: string) => [...withImporters(new Set([map.projectOf(file)]), imports)];
  const files = tree.files.filter(isCode).map(({ path }) => path);
  const found = [WRITTEN_ADDRESS, DEFAULT_HOST, DAPR_INVOCATION].flatMap((pattern) => searchCode(tree, files, pattern));
  return found.flatMap(({ match, at }) => {
    const address = parseAddress(match.groups ? `http://${daprIdIn(match)}` : match[1]!);
    if (!address || !isCalledInCode(match.input, match.index) || isLogged(match.input, match.index)) return [];
    // Scripts start and probe services on this machine, and a server names its own address to listen on.
    if (isThisMachine(address) && (!address.scheme || tree.file(at.file)!.language === "Shell")) return [];
    const mayBeInside = isThisMachine(address) || !address.host.includes(".");
    if (mayBeInside && isIdleConstant(match, at.file, usersOf(at.file), tree)) return [];
    return { from: services.ofFile(at.file), address, evidence: [at] };
  });
}

/** The ID of an application is written in the call, or in a constant at the top of its file. */
function daprIdIn({ input, groups }: RegExpExecArray): string {
  const { quote, id } = groups!;
  return quote === ""
    ? new RegExp(`\\b${id} ?= ?["']([\\w-]{1,100})["']`).exec(input.slice(0, HEAD_LENGTH))?.[1] ?? ""
    : id!;
}

/** Services often get a copy of one list of addresses, of which each uses a few. */
function isIdleConstant({ input, index }: RegExpExecArray, file: string, users: string[], tree: Tree): boolean {
  const lead = input.slice(Math.max(index - MAX_DECLARATION, 0), index).split("\n").at(-1)!;
  const name = CONSTANT.exec(lead)?.[1];
  if (!name || input.indexOf(name) !== input.lastIndexOf(name)) return false;
  return !users.flatMap((project) => tree.filesBelow(project)).some(({ path, role }) =>
    path !== file && role === "source" && tree.text(path, { quietly: true })?.includes(name)
  );
}

/** A call whose target is not in the folder keeps the host or the service that it asked for. */
export function requestCalls(sources: LinkSources): OutgoingCall[] {
  const { map, findings, services } = sources;
  const byName = projectsByName(map);
  const orchestrated = new Map(findings.serviceNames.map((it) => [it.name, byName.get(serviceKey(it.project))]));
  return findings.requests.map((request): OutgoingCall => {
    const { protocol, evidence, service: rpc, project } = request;
    const wired = orchestrated.get(request.from ?? "");
    const from = wired ?? services.ofFile(evidence[0]!.file, project);
    if (rpc) return { from, protocol, rpc, outsideName: rpc, evidence };
    const address = parseAddress(filledAddress(request, sources));
    return {
      from,
      sender: wired
        ? undefined
        : findings.serviceNames.find(({ name }) => name === request.from)?.project ?? request.from,
      protocol,
      address,
      outsideName: address ? outsideName(address) : leadingVariable(request),
      evidence,
    };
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
function filledAddress({ address, project }: OutgoingRequest, { configuration }: LinkSources): string {
  const valueOf = (part: AddressPart) => {
    if (typeof part === "string") return part;
    if (!("variable" in part)) return undefined;
    return (configuration.environment(project, part.variable) ?? configuration.setting(project, part.variable))
      ?.value ?? part.fallback;
  };
  const values = address.map(valueOf);
  if (!values.includes(undefined)) return values.join("");
  const known = values.slice(0, values.indexOf(undefined)).join("");
  return WHOLE_HOST.test(known) ? known : "";
}
