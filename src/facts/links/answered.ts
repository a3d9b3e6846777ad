// The links that calls prove: the code sends a request, and an endpoint of another service answers it.
import type { Link } from "../../inventory/types.ts";
import { localImports } from "../../projects/local_imports.ts";
import type { LinkSources } from "./link_input.ts";

const PROTOCOLS: Record<string, string> = {
  RPC: "grpc",
  WS: "websocket",
  QUERY: "graphql",
  MUTATION: "graphql",
  SUBSCRIPTION: "graphql",
};

/** A library calls nothing by itself, and which of its users sends its requests is not known. */
export function answeredLinks({ findings, map, services }: LinkSources): Link[] {
  const serving = new Set(findings.endpoints.map(({ project }) => project));
  const libraries = new Set(localImports(map.projects).map(({ to }) => to).filter((it) => !serving.has(it)));
  return findings.calls.flatMap(({ reaches: to, project, method, sentAt, evidence }) => {
    const from = services.ofFile(sentAt.file, project);
    if (!to || to === from || libraries.has(from) || services.umbrellas.has(from)) return [];
    return { from, to, kind: "calls" as const, via: [PROTOCOLS[method] ?? "http"], evidence: [evidence[0]!] };
  });
}
