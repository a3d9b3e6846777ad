// The requests in one language's code. No evaluation is needed, so only the code around them is parsed.
import type { Clients } from "../../code/adapter/clients.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { orAccept } from "../../inventory/remedies.ts";
import type { Findings, FoundCall } from "../findings.ts";
import type { CodeInput } from "../from_code/read_language.ts";
import { guardedFiles } from "../from_code/read_declared.ts";
import { ConfiguredBases } from "./configured_bases.ts";
import { declaredRequests } from "./declared_clients.ts";
import { generatedRequests } from "./generated_clients.ts";
import { rpcCallFinder } from "./grpc_calls.ts";
import { httpRequests } from "./http_requests.ts";
import { UNKNOWN } from "./paths.ts";
import type { Sink } from "./request.ts";
import { sinkFinder } from "./sinks.ts";
import { toCall } from "./spelt_request.ts";
import { typedRequests } from "./typed_clients.ts";
import { trace, type Traced } from "./wrappers.ts";

const MAX_MEAN_LINE_LENGTH = 200;
const GENERATED_CLIENT = /client|sdk|api|service|endpoint|\.gen\.|generated/i;
const OF_PROTOBUF_OR_GRAPHQL = /pb2?(_grpc)?\.|\.pb\.|grpc|graphql|\.d\.ts$|\.min\./i;

export function readCalls(s: Symbols, clients: Clients, input: CodeInput): void {
  const { tree, map, findings, services } = input;
  const eachFile = guardedFiles(tree);
  const written = s.sources.files.filter((path) => isCode(tree.file(path)!) || path.endsWith(".html"));
  const files = [...written, ...s.sources.files.filter((path) => isGeneratedClient(tree, path))];
  const bases = new ConfiguredBases(s, files, clients.configures);
  const sinksIn = sinkFinder(s, clients.called, routeTest(findings));
  const hasTrpc = map.projects.some(({ dependencies }) => dependencies.some(({ name }) => name.includes("trpc")));
  const generated = eachFile(files, (file) => generatedRequests(s, file));
  const read = new Set(generated.map(({ chain }) => chain[0]!.file));
  const traced = eachFile(
    files.filter((it) => !read.has(it)),
    (file) => sinksIn(file).flatMap((sink) => followed(s, sink, tree)),
  );
  const requests = [
    ...generated,
    ...eachFile(["."], () => httpRequests(traced, bases)),
    ...eachFile(files, (file) => declaredRequests(s, file, clients.declared ?? [], bases)),
    ...s.language.id === "javascript" ? eachFile(written, (file) => typedRequests(s, file, hasTrpc)) : [],
  ];
  const stubs = stubsByProject(input);
  const rpcs = stubs.size > 0 ? eachFile(written, rpcCallFinder(s, tree, services, stubs)) : [];
  findings.calls = [
    ...findings.calls,
    ...requests.flatMap((it) => toCall(it, input) ?? []).filter((it) => !isPlumbing(it, tree)),
    ...rpcs,
  ];
}

function followed(s: Symbols, sink: Sink, tree: Tree): Traced[] {
  const { requests, isCut } = trace(s, sink);
  if (isCut) {
    const { node: { line }, block: { file } } = sink.spot;
    const message = "This request has too many callers to follow, so some calls are not listed";
    tree.gap({
      kind: "limit",
      message,
      remedy: orAccept("Scan each project alone", "limit", file),
      affects: ["calls"],
      file,
      line,
    });
  }
  return requests;
}

/** The core of a generated client sends only what its other files spell. */
function isPlumbing({ path, sentAt: { file } }: FoundCall, tree: Tree): boolean {
  return path === UNKNOWN && (tree.file(file)?.role === "generated" || /\.gen\.|generated/.test(file));
}

/** A bundle is generated too, but its lines are long. */
function isGeneratedClient(tree: Tree, path: string): boolean {
  if (tree.file(path)!.role !== "generated" || !GENERATED_CLIENT.test(path) || OF_PROTOBUF_OR_GRAPHQL.test(path)) {
    return false;
  }
  const text = tree.text(path, { quietly: true }) ?? "";
  return text.length / text.split("\n").length < MAX_MEAN_LINE_LENGTH && !text.includes("__webpack_require__");
}

function routeTest({ endpoints }: Findings): (file: string, line: number) => boolean {
  const places = new Set(endpoints.map(({ evidence: [at] }) => `${at!.line}:${at!.file}`));
  return (file, line) => places.has(`${line}:${file}`);
}

function stubsByProject({ findings, map }: CodeInput): Map<string, Set<string>> {
  const clients = groupBy(
    findings.serviceUses.filter(({ role }) => role === "client"),
    ({ at }) => map.projectOf(at.file),
  );
  return new Map([...clients].map(([project, uses]) => [project, new Set(uses.map(({ service }) => service))]));
}
