// https://docs.spring.io/spring-framework/docs/current/javadoc-api/org/springframework/util/AntPathMatcher.html
import type { Check, Target, Verdict } from "../../../code/adapter/contract.ts";

/** Whether something holds for all requests of an endpoint, for none, or perhaps for some. */
export type Match = "yes" | "no" | "maybe";

const MAX_SEGMENTS = 64;
const PARAMETER = /\{[^{}]{0,200}\}/g;

function segmentsOf(path: string): string[] {
  return path.replace(/\{\*\w*\}/g, "**").replace(PARAMETER, "*").split("/").filter(Boolean).slice(0, MAX_SEGMENTS);
}

/** A parameter of the path is met only by a wildcard, since a literal in its place is about another endpoint. */
function fitsSegment(pattern: string, segment: string): boolean {
  const pieces = pattern.split("*");
  if (pieces.length === 1) return pattern === segment;
  if (!segment.startsWith(pieces[0]!) || !segment.endsWith(pieces.at(-1)!)) return false;
  let from = 0;
  for (const piece of pieces) {
    const at = segment.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

export function fitsAnt(pattern: string, path: string): boolean {
  const segments = segmentsOf(path);
  let reached = new Set([0]);
  for (const part of segmentsOf(pattern)) {
    const first = Math.min(...reached);
    const fits = (at: number) =>
      part === "**" ? at >= first : reached.has(at - 1) && fitsSegment(part, segments[at - 1]!);
    reached = new Set([...segments.keys(), segments.length].filter(fits));
  }
  return reached.has(segments.length);
}

/** For a pattern in which a `*` at the end takes all the rest. */
export function fitsOpenEnded(pattern: string, path: string): boolean {
  return fitsAnt(pattern.replace(/\/?\*$/, "/**"), path);
}

export function anyOfMatches(matches: Match[]): Match {
  return matches.includes("yes") ? "yes" : matches.includes("maybe") ? "maybe" : "no";
}

export function bothOfMatches(first: Match, second: Match): Match {
  return first === "no" || second === "no" ? "no" : first === "yes" ? second : "maybe";
}

export function matchOfVerbs(verbs: string[], method: string): Match {
  if (verbs.length === 0 || verbs.includes(method === "WS" ? "GET" : method)) return "yes";
  return method === "ANY" && verbs.some((it) => it !== "OPTIONS") ? "maybe" : "no";
}

/** What the first of some rules says that matches. Those before it that may match have to agree. */
export function firstMatching(rules: { match: Match; check: Check }[], otherwise: Check): Check {
  const end = rules.findIndex(({ match }) => match === "yes");
  const open = (end < 0 ? rules : rules.slice(0, end)).filter(({ match }) => match === "maybe");
  return agreed([rules[end]?.check ?? otherwise, ...open.map(({ check }) => check)]);
}

/** The first of some checks, of which any may be the one in force. */
export function agreed([first, ...others]: Check[]): Check {
  const isOpen = (verdict: Verdict) => verdict === "waives" || verdict === "unrelated";
  const dissent = others.find(({ verdict }) =>
    verdict !== first!.verdict && !(isOpen(verdict) && isOpen(first!.verdict))
  );
  return dissent ? { verdict: "unknown", by: dissent.by } : first!;
}

/** `${key:value}` gives `value`. */
export function withFallback(setting: string | undefined): string | undefined {
  return setting?.replace(/^\$\{[^:}]*:(.*)\}$/, "$1");
}

/** A path as the application sees it. */
export function below(root: string | undefined, path: string): string {
  const prefix = `/${withFallback(root) ?? ""}/`.replace(/\/+/g, "/");
  return `${path}/`.startsWith(prefix) ? path.slice(prefix.length - 1) : path;
}

/** The path that a target's requests have. All fields of a GraphQL schema share one. */
export function requestPath({ method, path }: Target): string {
  return /^(QUERY|MUTATION|SUBSCRIPTION)$/.test(method) ? "/graphql" : path;
}
