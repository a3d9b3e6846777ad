// The links that calls prove: the code sends a request, and an endpoint of another service answers it.
import type { Link } from "../../inventory/types.ts";
import { fromUsers, librariesOf } from "./library_users.ts";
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

/** The projects that send no request by themselves. */
export function passiveProjects(sources: LinkSources): Set<string> {
  return new Set([...librariesOf(sources), ...sources.services.umbrellas]);
}

export function answeredLinks(sources: LinkSources): Link[] {
  const { findings, services } = sources;
  const passive = passiveProjects(sources);
  const links = findings.calls.flatMap(({ reaches: to, project, method, sentAt, evidence }) => {
    const from = services.ofFile(sentAt.file, project);
    if (!to || to === from) return [];
    return { from, to, kind: "calls" as const, via: [protocolOf(method)], evidence: [evidence[0]!] };
  });
  return fromUsers(links, sources).filter(({ from }) => !passive.has(from));
}
