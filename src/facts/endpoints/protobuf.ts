// https://protobuf.dev/reference/protobuf/proto3-spec/#service_definition
import type { Tree } from "../../folder/tree/tree.ts";
import { singular } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { rpcsInStubs } from "./grpc_stubs.ts";
import { tokenize } from "./proto_tokens.ts";

/** A method of a service. */
export interface Rpc {
  service: string;
  name: string;
  /** The name of the message that it takes. Empty where only generated code shows the RPC. */
  request: string;
  response: string;
  takesStream: boolean;
  givesStream: boolean;
  comment?: string;
  deprecated?: boolean;
  /** What its `google.api.http` option maps to it. */
  routes: HttpRule[];
  at: Evidence;
}

/** https://cloud.google.com/endpoints/docs/grpc-service-config/reference/rpc/google.api#httprule */
export interface HttpRule {
  method: string;
  path: string;
  /** The field of the request that is the body, or `*` for all that the path leaves. */
  body?: string;
  responseBody?: string;
  at: Evidence;
}

const VERB = /^(?:\.)?(get|put|post|patch|delete)$/;

/** Each service's RPCs, from all copies of its proto file. Generators capitalise its name, so the key is in lower case. */
export type Services = Map<string, Rpc[]>;

export function declaredServices(tree: Tree): Services {
  const protos = tree.files.filter(({ path, language, role }) =>
    language === "Protocol Buffers" && role === "source" && !/(^|\/)(grpc\/health|google)\//.test(path)
  );
  const rpcs = protos.flatMap(({ path }) => rpcsIn(tree.text(path) ?? "", path));
  const services = groupBy(rpcs, ({ service }) => service.toLowerCase());
  for (const [name, generated] of groupBy(rpcsInStubs(tree), ({ service }) => service.toLowerCase())) {
    if (!services.has(name)) services.set(name, generated);
  }
  services.delete("health");
  return services;
}

/** The RPCs of a proto file. */
function rpcsIn(text: string, file: string): Rpc[] {
  if (!text.includes("rpc")) return [];
  const tokens = tokenize(text).filter(({ text }) => text !== ";");
  const rpcs: Rpc[] = [];
  let service: string | undefined;
  let rpc: Rpc | undefined;
  tokens.forEach(({ text, line, depth, comment }, index) => {
    const after = (distance: number) => tokens[index + distance]?.text ?? "";
    if (depth === 0) {
      rpc = undefined;
      if (after(2) === "{") service = text === "service" ? after(1) : undefined;
    } else if (depth === 1 && service && text === "rpc") {
      rpcs.push(rpc = { service, name: after(1), ...messagesOf(after), comment, routes: [], at: { file, line } });
    } else if (depth === 1 && text === "option") rpc = undefined;
    else if (depth > 1 && rpc) readOption(rpc, text, after, { file, line });
  });
  return rpcs;
}

/** Reads `rpc Name (stream Request) returns (stream Response)`. */
function messagesOf(after: (distance: number) => string) {
  const takesStream = after(2) === "stream";
  const returns = takesStream ? 4 : 3;
  const givesStream = after(returns + 1) === "stream";
  return { request: after(returns - 1), response: after(returns + (givesStream ? 2 : 1)), takesStream, givesStream };
}

function readOption(rpc: Rpc, key: string, after: (distance: number) => string, at: Evidence): void {
  const value = /^["'](.*)["']$/.exec(after(1))?.[1];
  const method = VERB.exec(key)?.[1] ?? (key === "path" && after(-2) === "kind" ? after(-1).slice(1, -1) : undefined);
  const rule = rpc.routes.at(-1);
  if (method && value?.startsWith("/")) rpc.routes.push({ method: method.toUpperCase(), path: toPath(value), at });
  else if (/^\.?body$/.test(key) && value && rule) rule.body = value;
  else if (/^\.?response_body$/.test(key) && value && rule) rule.responseBody = value;
  else if (key === "deprecated" && after(1) === "true") rpc.deprecated = true;
}

/** `{name=books/*}` matches `books/{name}`. Of several wildcards, each is named after the collection before it. */
function toPath(template: string): string {
  return template.replace(/\{([\w.]+)=([^{}]*)\}/g, (_, name: string, pattern: string) => {
    const segments = pattern.split("/");
    const isOnly = segments.filter((it) => it.startsWith("*")).length === 1;
    return segments.map((segment, index) => {
      const collection = segments[index - 1] ?? "*";
      return segment.startsWith("*") ? `{${isOnly || collection === "*" ? name : singular(collection)}}` : segment;
    }).join("/");
  });
}
