import { groupBy } from "../inventory/group_by.ts";
import type { Endpoint } from "../inventory/types.ts";
import { segmentsOf } from "./request_paths.ts";

/** What an endpoint is about: its gRPC service, or its path up to the first segment that names a resource. */
export function resourceOf({ protocol, path }: Pick<Endpoint, "protocol" | "path">): string {
  if (protocol === "graphql") return "GraphQL";
  if (protocol === "websocket") return "WebSocket";
  if (protocol === "grpc") return path.split("/")[0]!;
  const segments = segmentsOf(path);
  const resource = segments.findIndex((segment) => !/^(api|rest|v\d[\w.]*|v?\{.*\})$/i.test(segment));
  return `/${(resource < 0 ? segments : segments.slice(0, resource + 1)).join("/")}`;
}

const HEALTH = /\/(_?health(\w*|-check)|read(y|iness)z?|live(ness|z)?|alive)\/?$/;
/** Below a resource, a ping is an action on it. */
const PING = /(^|\/(api|rest|v\d{1,3}|health|status|system|server|actuator))\/ping\/?$/;

export function isHealthCheck(path: string): boolean {
  return HEALTH.test(path) || PING.test(path);
}

/**
 * At most `most` of some endpoints or event names, in their order. The groups that share a first word take turns, and
 * within each those that share a second, so that a common prefix hides no resource.
 */
export function spread(names: string[], most: number): string[] {
  if (names.length <= most) return names;
  const kept = new Set(inTurns(names.map((name) => ({ name, words: wordsOf(name) })), 0).slice(0, most));
  return names.filter((name) => kept.has(name));
}

const MAX_DEPTH = 6;

function wordsOf(name: string): string[] {
  const subject = name.replace(/^[A-Z]+ /, "");
  const words = subject.includes("/") ? subject.split("/") : subject.split(/[._:-]|(?<=[a-z])(?=[A-Z])/);
  return words.filter((word) => !/^(|api|rest|v\d[\w.]*|\{.*\}|get|list|create|update|delete)$/i.test(word));
}

function inTurns(items: { name: string; words: string[] }[], depth: number): string[] {
  if (depth === MAX_DEPTH || items.length === 1) return items.map(({ name }) => name);
  const groups = [...groupBy(items, ({ words }) => words[depth]?.toLowerCase() ?? "").values()];
  return groups.flatMap((group) => inTurns(group, depth + 1).map((name, turn) => ({ name, turn, size: group.length })))
    .sort((a, b) => a.turn - b.turn || b.size - a.size).map(({ name }) => name);
}
