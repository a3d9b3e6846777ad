// https://protobuf.dev/reference/protobuf/proto3-spec/#service_definition
import type { Tree } from "../../folder/tree/tree.ts";
import { singular } from "../../formats/inflection.ts";
import { lineFinder } from "../../formats/lines.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { capped } from "../../inventory/guard.ts";
import type { Evidence } from "../../inventory/types.ts";

/** A method of a service. */
export interface Rpc {
  service: string;
  name: string;
  /** The name of the message that it takes. */
  request: string;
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
  hasBody?: boolean;
  at: Evidence;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[\w.]+|[{}]/g;
const VERB = /^(?:\.)?(get|put|post|patch|delete)$/;
const MAX_COMMENT_LENGTH = 400;

interface Token {
  text: string;
  line: number;
  /** How many braces are open. */
  depth: number;
  /** The comment that ends on the line above. */
  comment?: string;
}

/** Each service's RPCs, from all copies of its proto file. Generators capitalise its name, so the key is in lower case. */
export type Services = Map<string, Rpc[]>;

export function declaredServices(tree: Tree): Services {
  const protos = tree.files.filter(({ path, language, role }) =>
    language === "Protocol Buffers" && role === "source" && !/(^|\/)(grpc\/health|google)\//.test(path)
  );
  const rpcs = protos.flatMap(({ path }) => rpcsIn(tree.text(path) ?? "", path));
  const services = groupBy(rpcs, ({ service }) => service.toLowerCase());
  services.delete("health");
  return services;
}

/** The RPCs of a proto file. */
function rpcsIn(text: string, file: string): Rpc[] {
  if (!text.includes("rpc")) return [];
  const tokens = tokenize(text);
  const rpcs: Rpc[] = [];
  let service: string | undefined;
  let rpc: Rpc | undefined;
  tokens.forEach(({ text, line, depth, comment }, index) => {
    const after = (distance: number) => tokens[index + distance]?.text ?? "";
    if (depth === 0) {
      rpc = undefined;
      if (after(2) === "{") service = text === "service" ? after(1) : undefined;
    } else if (depth === 1 && service && text === "rpc") {
      const request = after(2) === "stream" ? after(3) : after(2);
      rpcs.push(rpc = { service, name: after(1), request, comment, routes: [], at: { file, line } });
    } else if (depth === 1 && text === "option") rpc = undefined;
    else if (depth > 1 && rpc) readOption(rpc, text, after, { file, line });
  });
  return rpcs;
}

function readOption(rpc: Rpc, key: string, after: (distance: number) => string, at: Evidence): void {
  const value = /^["'](.*)["']$/.exec(after(1))?.[1];
  const method = VERB.exec(key)?.[1] ?? (key === "path" && after(-2) === "kind" ? after(-1).slice(1, -1) : undefined);
  if (method && value?.startsWith("/")) rpc.routes.push({ method: method.toUpperCase(), path: toPath(value), at });
  else if (/^\.?body$/.test(key) && value && rpc.routes.length > 0) rpc.routes.at(-1)!.hasBody = true;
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

function tokenize(source: string): Token[] {
  const lineAt = lineFinder(source);
  const tokens: Token[] = [];
  let depth = 0;
  let comment = { text: "", lastLine: -1 };
  for (const { 0: text, index } of source.matchAll(TOKEN)) {
    const line = lineAt(index);
    const above = comment.lastLine === line - 1 ? comment.text : "";
    if (!text.startsWith("/")) {
      if (text === "}") depth = Math.max(0, depth - 1);
      tokens.push({ text, line, depth, comment: above ? capped(above) : undefined });
      if (text === "{") depth++;
    } else if (tokens.at(-1)?.line !== line) {
      const words = text.slice(0, MAX_COMMENT_LENGTH).replace(/^\/[/*]+|\*\/$|^[ \t]{0,40}\*(?!\/)/gm, "");
      const joined = `${above} ${words}`.replace(/\s+/g, " ").trim().slice(0, MAX_COMMENT_LENGTH);
      comment = { text: joined, lastLine: lineAt(index + text.length - 1) };
    }
  }
  return tokens;
}
