// https://grpc.io/docs/languages/. The generators of all languages name things after the service, so a service's
// name is enough to find who registers it and who calls it. A proto file proves nothing: clients hold copies too.
import { folderOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { camelCase, snakeCase } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { orAccept } from "../../inventory/remedies.ts";
import type { Endpoint, Evidence } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings } from "../findings.ts";
import { searchSources, sourceFiles } from "../source_search.ts";
import { type Rpc, rpcsIn } from "./protobuf.ts";

/** In each of these patterns, the first group that matches is the service's name. */
const SERVER = anyOf(
  /\bRegister(\w+)Server\(/, // Go
  /connect\.New(\w+)Handler\(/, // Connect for Go
  /\badd_(\w+)Servicer_to_server\(/, // Python
  /(?:extends |: )(?:\w+\.){0,8}(\w+?)(?:Coroutine)?ImplBase\b/, // Java and Kotlin
  /: (?:\w+\.){0,8}(?<base>\w+)\.\k<base>Base\b/, // C#
  /\baddService\(\s*(?:[\w[\]'"]+\.){0,8}(\w+?)(?:\.service\b|Service,|Definition,)/, // grpc-js
  /\.add\(\s*(\w+)Definition,/, // nice-grpc
  /\.service\(\s*(\w+),/, // Connect for Node.js
  /@Grpc(?:Stream)?(?:Method|Call)\(\s*["'](\w+)|@(\w+)ControllerMethods\(/, // NestJS
  /\bclass (\w+)[^{}]{0,200}\{(?=[^]{0,2000}?@GrpcMethod\(\))/, // NestJS, where the class names the service
  /\b(\w+)Server::(?:new|with_interceptor|from_arc)\(/, // Rust
  /(?:<|: public) (?:\w+::){0,8}(\w+)::(?:Async|Callback)?Service\b/, // Ruby and C++
);
const CLIENT = anyOf(
  /\bNew(\w+)Client\(/, // Go
  /\b(\w+)Grpc\.new\w*Stub\(/, // Java
  /\b(\w+?)(?:Blocking|Coroutine|Future)?Stub[( ]/, // Python, Java and Kotlin
  /\b(?<client>\w+)\.\k<client>Client\b|AddGrpcClient<(?:\w+\.){0,8}(\w+)Client>/, // C#
  /\bnew (?:\w+\.){0,8}(\w+?)(?:Client)?\([^()\n]{0,200}[cC]redentials/, // grpc-js
  /\bcreate(?:Promise|Callback)?Client\(\s*(\w+),/, // Connect for JavaScript
  /\.getService(?:<\w+>)?\(\s*["'](\w+)/, // NestJS
  /\b(\w+)Client::(?:connect|new|with_interceptor)\(/, // Rust
  /\b(\w+)::Stub\.new/, // Ruby
);
/** gRPC-Gateway and Kratos serve a service's HTTP rules. Their functions are often handed to a helper. */
const GATEWAY = /\bRegister(\w+?)(?:Handler(?:Server|Client|FromEndpoint)?|HTTPServer)[(,)]/g;
/** These serve the HTTP rules of all services of their project. */
const TRANSCODER =
  /^(Microsoft\.AspNetCore\.Grpc\.JsonTranscoding|connectrpc\.com\/vanguard|com\.linecorp\.armeria:armeria-grpc)$/;
const CODE = ["Go", "Python", "Java", "Kotlin", "C#", "JavaScript", "TypeScript", "Rust", "Ruby", "C++"];

/** A place in code that serves or calls a service. */
interface Use {
  /** The service's RPCs, from all copies of its proto file. */
  rpcs: Rpc[];
  project: string;
  at: Evidence;
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "g");
}

/** Adds each RPC under the project that registers its service, and a request for each client of a service. */
export function readGrpc(tree: Tree, map: ProjectMap, findings: Findings): void {
  const protos = sourceFiles(tree, "Protocol Buffers").filter((file) => !/(^|\/)(grpc\/health|google)\//.test(file));
  // Generators capitalise a service's name.
  const services = groupBy(protos.flatMap((it) => rpcsIn(tree.text(it) ?? "", it)), (it) => it.service.toLowerCase());
  services.delete("health");
  if (services.size === 0) return;
  const code = groupBy(sourceFiles(tree, ...CODE), map.projectOf);
  const names = new RegExp([...services.keys()].join("|"), "i");
  const relevant = [...code.values()].flat().filter((file) => names.test(tree.text(file, { quietly: true }) ?? ""));
  const uses = (pattern: RegExp) =>
    searchSources(tree, relevant, pattern).flatMap(({ match, at }): Use | [] => {
      const rpcs = services.get(match.slice(1).find(Boolean)!.toLowerCase());
      return rpcs ? { rpcs, project: map.projectOf(at.file), at } : [];
    });
  const served = (use: Use) => rpcEndpoints(tree, ownCopy(tree, map, use), use, code.get(use.project)!);

  const [servers, gateways, clients] = [uses(SERVER), uses(GATEWAY), uses(CLIENT)];
  for (const server of servers) {
    const isTranscoded = map.visibleDependencies(server.project).some(({ name }) => TRANSCODER.test(name));
    for (const [rpc, endpoint] of served(server)) {
      findings.endpoints.push(endpoint, ...isTranscoded ? httpEndpoints(rpc, endpoint) : []);
    }
  }
  for (const [rpc, endpoint] of gateways.flatMap(served)) findings.endpoints.push(...httpEndpoints(rpc, endpoint));
  for (const { rpcs, project, at } of clients) {
    findings.requests.push({ project, protocol: "grpc", address: [], service: rpcs[0]!.service, evidence: [at] });
  }
  if (servers.length + gateways.length + clients.length > 0) return;
  const [first] = [...services.values()][0]!;
  const message = "No code was seen to serve or call the services of the proto files, so their RPCs are not listed";
  const remedy = orAccept("Scan the folder that also holds their server", "unresolved", first!.at.file);
  tree.gap({ kind: "unresolved", message, remedy, affects: ["endpoints"], ...first!.at });
}

/** Of the proto files that declare a service of one name: that which the code imports, else the project's own. */
function ownCopy(tree: Tree, map: ProjectMap, { rpcs, project, at }: Use): Rpc[] {
  const text = tree.text(at.file, { quietly: true }) ?? "";
  const rank = (file: string) => {
    const folders = folderOf(file).split("/").slice(-2);
    const isImported = folders.length === 2 && ["/", ".", "::"].some((mark) => text.includes(folders.join(mark)));
    return 2 * Number(isImported) + Number(map.projectOf(file) === project);
  };
  return [...groupBy(rpcs, (rpc) => rpc.at.file)].sort(([a], [b]) => rank(b) - rank(a) || a.length - b.length)[0]![1];
}

function rpcEndpoints(tree: Tree, rpcs: Rpc[], { project, at }: Use, code: string[]): [Rpc, Endpoint][] {
  const definitions = searchSources(tree, [at.file, ...code], definitionOf(rpcs.flatMap(spellings)));
  const byName = groupBy(definitions, ({ match }) => match[1]!);
  return rpcs.map((rpc) => {
    const named = spellings(rpc).flatMap((name) => byName.get(name) ?? []);
    // A store or a client often has a method of the same name, but takes no request message.
    const handler = named.find(({ match }) => match[2]!.includes(rpc.request.split(".").at(-1)!)) ??
      named.find((it) => it.at.file === at.file) ?? named[0];
    return [rpc, {
      protocol: "grpc",
      method: "RPC",
      path: `${rpc.service}/${rpc.name}`,
      project,
      handler: handler?.match[1],
      handlerAt: handler?.at,
      description: rpc.comment,
      deprecated: rpc.deprecated,
      guards: [],
      body: rpc.request,
      parameters: [],
      evidence: [rpc.at, at],
    }];
  });
}

function httpEndpoints({ routes }: Rpc, rpc: Endpoint): Endpoint[] {
  return routes.map(({ method, path, hasBody, at }) => ({
    ...rpc,
    protocol: "http",
    method,
    path,
    body: hasBody ? rpc.body : undefined,
    parameters: [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name]) => ({ name: name!, in: "path", required: true })),
    evidence: [at, ...rpc.evidence.slice(1)],
  }));
}

function spellings({ name }: Rpc): string[] {
  return [name, camelCase(name), snakeCase(name)];
}

/** Gives the name of a function that has one of these names, and the start of its parameters. */
function definitionOf(names: string[]): RegExp {
  const keyword = /^func \([^()]*\) |\b(?:def|fn|fun|function|void|async) |\boverride [\w<>. ]{1,80} /.source;
  return new RegExp(`(?:${keyword})(${names.join("|")})(?:Handler)? ?\\((?=([^{]{0,200}))`, "gm");
}
