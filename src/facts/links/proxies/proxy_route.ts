import type { ProxyRoute } from "../../../inventory/types.ts";
import { parseAddress } from "../address.ts";

export type { ProxyRoute };

/** A route as a reader finds it, with its target as it is written. */
export type WrittenRoute = Pick<ProxyRoute, "prefix" | "forwardedAs" | "at"> & { target: string };

/** The routes whose target is an address. A port or a path that is not known leaves the host. */
export function routesOf(project: string, written: WrittenRoute[]): ProxyRoute[] {
  return written.flatMap(({ target, ...route }) => {
    // Dapr's sidecar passes such a path on to the application that it names.
    const [, application, path] = /^\/v1\.0\/invoke\/([\w-]+)\/method(.*)/.exec(route.forwardedAs ?? "") ?? [];
    if (application) {
      return { ...route, project, forwardedAs: path, address: { scheme: "http", host: application.toLowerCase() } };
    }
    const address = parseAddress(target.replace(/:?[${].*/, ""));
    return address ? { ...route, project, address } : [];
  });
}

/** What a path pattern or a regular expression has before its first wildcard, group or parameter. */
export function literalStart(pattern: string): string {
  return /^[\w/.~@%-]*/.exec(pattern.replace(/^\^/, "").replace(/\\([/.-])/g, "$1").replace(/\.[*+].*/, ""))![0];
}

/**
 * A prefix after the replacement of a regular expression. It is known where the expression is a literal start, and then
 * at most one group that the replacement ends with. The expression is never run: it comes from the scanned folder.
 */
export function rewritten(prefix: string, pattern: string, replacement: string): string | undefined {
  const [removed, added] = [literalStart(pattern), literalStart(replacement)];
  const groups = pattern.match(/\((?!\?:|\/\|\$|\/\)\?)/g)?.length ?? 0;
  const keepsRest = groups === 0
    ? added === replacement
    : groups === 1 && /^\$\\?\{?\w+\}?$/.test(replacement.slice(added.length));
  if (!keepsRest) return undefined;
  if (prefix.startsWith(removed)) return joined(added, prefix.slice(removed.length));
  return removed === `${prefix}/` ? added.replace(/\/$/, "") : undefined;
}

/** Two parts of a path, with no doubled slash between them. */
export function joined(start: string, rest: string): string {
  return rest.startsWith("/") ? start.replace(/\/$/, "") + rest : start + rest;
}

/** A prefix without its first segments, if it has so many. */
export function withoutSegments(prefix: string, count: number): string | undefined {
  const segments = prefix.split("/").slice(1);
  if (segments.filter(Boolean).length < count) return undefined;
  return segments.slice(count).map((segment) => `/${segment}`).join("");
}
