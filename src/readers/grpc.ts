// https://grpc.io/docs/languages/. The generators of all languages name things after the service, so a service's
// name is enough to find who registers it and who calls it. A proto file proves nothing: clients hold copies too.
import type { Findings } from "../facts/findings.ts";
import { camelCase, snakeCase } from "../formats/inflection.ts";
import { lineFinder } from "../formats/lines.ts";
import { groupBy } from "../inventory/group_by.ts";
import { capped } from "../inventory/guard.ts";
import type { Evidence } from "../inventory/types.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import type { Tree } from "../tree/tree.ts";
import { searchSources, sourceFiles } from "./source_search.ts";

const DECLARATION = /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bservice\s+(\w+)\s*\{|\brpc\s+(\w+)\s*\(\s*(?:stream\s+)?([\w.]+)/g;
const SERVER =
  /\bRegister(\w+)Server\(|\badd_(\w+)Servicer_to_server\(|(?:extends |: )(?:\w+\.){0,8}(\w+?)(?:Coroutine)?ImplBase\b|: (?:\w+\.){0,8}(\w+)\.\4Base\b|\baddService\(\s*(?:[\w[\]'"]+\.){0,8}(\w+?)(?:\.service\b|Service,|Definition,)|\b(\w+)Server::(?:new|with_interceptor)\(|@Grpc(?:Stream)?Method\(\s*["'](\w+)|@(\w+)ControllerMethods\(|(?:<|: public) (?:\w+::){0,8}(\w+)::(?:Async|Callback)?Service\b|connect\.New(\w+)Handler\(/g;
const CLIENT =
  /\bNew(\w+)Client\(|\b(\w+)Grpc\.new\w*Stub\(|\b(\w+?)(?:Blocking|Coroutine|Future)?Stub[( ]|\b(\w+)\.\4Client\b|\b(\w+)Client::(?:connect|new)\(|\bnew (?:\w+\.){0,8}(\w+?)(?:Client)?\([^()\n]{0,200}[cC]redentials|\.getService(?:<\w+>)?\(\s*["'](\w+)|\b(\w+)::Stub\.new|AddGrpcClient<(?:\w+\.){0,8}(\w+)Client>/g;
const CODE = ["Go", "Python", "Java", "Kotlin", "C#", "JavaScript", "TypeScript", "Rust", "Ruby", "C++"];

interface Rpc {
  service: string;
  name: string;
  request: string;
  comment?: string;
  at: Evidence;
}

/** Adds each RPC under the project that registers its service, and a request for each client of a service. */
export function readGrpc(tree: Tree, map: ProjectMap, findings: Findings): void {
  const protos = sourceFiles(tree, "Protocol Buffers").filter((file) => !/(^|\/)(grpc\/health|google)\//.test(file));
  const services = groupBy(protos.flatMap((file) => rpcsIn(tree.text(file) ?? "", file)), keyOf);
  services.delete("health");
  if (services.size === 0) return;
  const code = groupBy(sourceFiles(tree, ...CODE), map.projectOf);
  const names = new RegExp([...services.keys()].join("|"), "i");
  const relevant = [...code.values()].flat().filter((file) => names.test(tree.text(file, { quietly: true }) ?? ""));
  const uses = (pattern: RegExp) =>
    searchSources(tree, relevant, pattern).map(({ match, at }) => ({
      service: services.get(keyOf({ service: match.slice(1).find(Boolean)! }))?.[0]?.service ?? "",
      project: map.projectOf(at.file),
      at,
    }))
      .filter(({ service }) => service);

  for (const { service, project, at } of uses(SERVER)) {
    // Of the copies of a proto file, the project's own is the one that it was built from.
    const copies = [...groupBy(services.get(keyOf({ service }))!, (rpc) => rpc.at.file).values()];
    for (
      const rpc of copies.find(([first]) => map.projectOf(first!.at.file) === project) ??
        copies.sort((a, b) => a[0]!.at.file.length - b[0]!.at.file.length)[0]!
    ) {
      const [handler] = searchSources(tree, [at.file, ...code.get(project)!], definitionOf(rpc.name));
      findings.endpoints.push({
        protocol: "grpc",
        method: "RPC",
        path: `${service}/${rpc.name}`,
        project,
        handler: handler?.match[1],
        handlerAt: handler?.at,
        description: rpc.comment,
        guards: [],
        body: rpc.request,
        parameters: [],
        evidence: [rpc.at, at],
      });
    }
  }
  for (const { service, project, at } of uses(CLIENT)) {
    findings.requests.push({ project, protocol: "grpc", address: [], service, evidence: [at] });
  }
}

/** Generators capitalise a service's name. */
function keyOf({ service }: Pick<Rpc, "service">): string {
  return service.toLowerCase();
}

function definitionOf(rpc: string): RegExp {
  const names = [rpc, camelCase(rpc), snakeCase(rpc)].join("|");
  return new RegExp(
    `(?:^func \\([^()]*\\) |\\b(?:def|fn|fun|function|void|async) |\\boverride [\\w<>. ]{1,80} )(${names})(?:Handler)? ?\\(`,
    "gm",
  );
}

function rpcsIn(text: string, file: string): Rpc[] {
  const lineAt = lineFinder(text);
  let service = "";
  let comment: { text: string; lastLine: number } | undefined;
  return [...text.matchAll(DECLARATION)].flatMap(({ 0: whole, 1: opened, 2: name, 3: request, index }) => {
    const line = lineAt(index);
    const above = comment?.lastLine === line - 1 ? comment.text : undefined;
    if (whole.startsWith("//")) {
      comment = { text: `${above ?? ""} ${whole.slice(2).trim()}`.trim().slice(0, 400), lastLine: line };
    }
    service = opened ?? service;
    return name && service
      ? { service, name, request: request!, comment: above && capped(above), at: { file, line } }
      : [];
  });
}
