// The RPCs that code serves and calls. A proto file alone proves nothing: clients hold copies too.
import { folderOf } from "../../folder/paths.ts";
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { orAccept } from "../../inventory/remedies.ts";
import type { Endpoint } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings, ServiceUse } from "../findings.ts";
import { spellings } from "./grpc_uses.ts";
import { ProtoContracts } from "./proto_json.ts";
import type { Rpc, Services } from "./protobuf.ts";

/** These serve the HTTP rules of all services of their project. */
const TRANSCODER =
  /^(Microsoft\.AspNetCore\.Grpc\.JsonTranscoding|connectrpc\.com\/vanguard|com\.linecorp\.armeria:armeria-grpc)$/;
const CPP_SERVER = /: public (?:\w+::){0,8}(\w+)::(?:Async|Callback)?Service\b/g;
const CPP_CLIENT = /\b(\w{1,100})::NewStub\(/g;
const CPP_INCLUDE = /^#include ["<]([^\n">]{1,200})/gm;

interface GrpcInput {
  tree: Tree;
  map: ProjectMap;
  services: Services;
  findings: Findings;
  quick: boolean;
}

/** Adds each RPC under the project that registers its service, and a request for each client of a service. */
export function readGrpc({ tree, map, services, findings, quick }: GrpcInput): void {
  if (services.size === 0) return;
  const uses = [...findings.serviceUses, ...usesInCpp(tree).filter(({ service }) => services.has(service))]
    .filter((use) => !isInGeneratedCode(tree, use, services.get(use.service)!));
  const contracts = new ProtoContracts(tree, quick ? undefined : findings.schemas);
  for (const use of uses) {
    const [rpcs, project] = [services.get(use.service)!, map.projectOf(use.at.file)];
    if (use.role === "client") {
      findings.requests.push({ project, protocol: "grpc", address: [], service: rpcs[0]!.service, evidence: [use.at] });
      continue;
    }
    const servesHttp = use.role === "gateway" ||
      map.visibleDependencies(project).some(({ name }) => TRANSCODER.test(name));
    for (const [rpc, endpoint] of rpcEndpoints(ownCopy(rpcs, use, map), use, project)) {
      if (use.role === "server") findings.endpoints.push({ ...endpoint, ...contracts.ofRpc(rpc) });
      if (servesHttp) findings.endpoints.push(...httpEndpoints(rpc, endpoint, contracts));
    }
  }
  const first = [...services.values()].flat().find(({ request }) => request);
  if (uses.length > 0 || !first) return;
  const message = "No code was seen to serve or call the services of the proto files, so their RPCs are not listed";
  const remedy = orAccept("Scan the folder that also holds their server", "unresolved", first.at.file);
  tree.gap({ kind: "unresolved", message, remedy, affects: ["endpoints"], ...first.at });
}

/** Generated code builds its own clients and servers, used or not. It spells out the path of every RPC on the wire. */
function isInGeneratedCode(tree: Tree, { role, at }: ServiceUse, rpcs: Rpc[]): boolean {
  const text = tree.text(at.file, { quietly: true }) ?? "";
  const own = rpcs.filter((rpc) => rpc.at.file === rpcs[0]!.at.file);
  const spellsPaths = own.every(({ service, name }) => text.includes(`${service}/${name}`));
  return spellsPaths && (/generated/i.test(text.slice(0, 1000)) || (role === "client" && own.length > 1));
}

/** C++ has no grammar here, so it is read as text. */
function usesInCpp(tree: Tree): ServiceUse[] {
  const files = tree.files.filter((file) => file.language === "C++" && isCode(file)).map(({ path }) => path);
  const uses = (role: ServiceUse["role"], pattern: RegExp) =>
    searchCode(tree, files, pattern).map(({ match, at }) => {
      const imports = searchCode(tree, [at.file], CPP_INCLUDE).map(({ match }) => match[1]!);
      return { role, service: match[1]!.toLowerCase(), at, imports, methods: [] };
    });
  return [...uses("server", CPP_SERVER), ...uses("client", CPP_CLIENT)];
}

/** Of the proto files that declare a service of one name: that which the code imports, else the project's own. */
function ownCopy(rpcs: Rpc[], { imports, at }: ServiceUse, map: ProjectMap): Rpc[] {
  const rank = (file: string) => {
    const folders = folderOf(file).split("/").slice(-2);
    const isImported = folders.length === 2 && imports.some((path) => path.includes(folders.join("/")));
    return 2 * Number(isImported) + Number(map.projectOf(file) === map.projectOf(at.file));
  };
  return [...groupBy(rpcs, (rpc) => rpc.at.file)].sort(([a], [b]) => rank(b) - rank(a) || a.length - b.length)[0]![1];
}

function rpcEndpoints(rpcs: Rpc[], { methods, at }: ServiceUse, project: string): [Rpc, Endpoint][] {
  const byName = groupBy(methods, ({ name }) => name);
  return rpcs.map((rpc) => {
    const named = spellings(rpc).flatMap((name) => byName.get(name) ?? []);
    const nearestFirst = [...named.filter((it) => it.at.file === at.file), ...named];
    // A store or a client often has a method of the same name, but takes no request message.
    const request = rpc.request.split(".").at(-1)!;
    const handler = nearestFirst.find(({ types }) => types.some((type) => type.includes(request))) ?? nearestFirst[0];
    return [rpc, {
      protocol: "grpc",
      method: "RPC",
      path: `${rpc.service}/${rpc.name}`,
      project,
      handler: handler?.name,
      handlerAt: handler?.at,
      description: rpc.comment,
      deprecated: rpc.deprecated,
      guards: [],
      body: rpc.request || undefined,
      parameters: [],
      evidence: [rpc.at, at],
    }];
  });
}

function httpEndpoints(rpc: Rpc, endpoint: Endpoint, contracts: ProtoContracts): Endpoint[] {
  return rpc.routes.map((rule) => ({
    ...endpoint,
    protocol: "http",
    method: rule.method,
    path: rule.path,
    body: rule.body && endpoint.body,
    ...contracts.ofHttpRule(rpc, rule),
    evidence: [rule.at, ...endpoint.evidence.slice(1)],
  }));
}
