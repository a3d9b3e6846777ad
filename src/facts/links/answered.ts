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

export function protocolOf(method: string): string {
  return PROTOCOLS[method] ?? "http";
}

/** A library calls nothing by itself, and which of its users sends its requests is not known. */
export function passiveProjects({ findings, map, services }: LinkSources): Set<string> {
  const serving = new Set(findings.endpoints.map(({ project }) => project));
  const libraries = localImports(map.projects).map(({ to }) => to).filter((it) => !serving.has(it));
  return new Set([...libraries, ...services.umbrellas]);
}

export function answeredLinks(sources: LinkSources): Link[] {
  const { findings, services } = sources;
  const passive = passiveProjects(sources);
  return findings.calls.flatMap(({ reaches: to, project, method, sentAt, evidence }) => {
    const from = services.ofFile(sentAt.file, project);
    if (!to || to === from || passive.has(from)) return [];
    return { from, to, kind: "calls" as const, via: [protocolOf(method)], evidence: [evidence[0]!] };
  });
}
