import type { Evidence, Inventory } from "../inventory/types.ts";
import { contractOf, type EndpointContract } from "./contract.ts";
import { allFacts, type AnyFact, searchFacts } from "./facts.ts";
import { reachedBy } from "./request_paths.ts";

/** A fact, or what became of a place, with the source text of each line that led to it. */
export interface Explanation extends Omit<AnyFact, "kind" | "steps"> {
  /** A `site` is a place that is shaped like a fact. A `place` is any other, and says why it gives none. */
  kind: AnyFact["kind"] | "site" | "place";
  /** What became of a site: a fact `claimed` it, it was `dismissed`, `degraded` to a doubtful fact, or is in a `gap`. */
  state?: "claimed" | "dismissed" | "degraded" | "gap";
  steps: (Evidence & { role: string; text?: string })[];
  /** Of an endpoint, where the query means only a few. */
  contract?: EndpointContract;
}

const MAX_CONTRACTS = 6;

/** The file, and perhaps the line, that a query would mean as a place. */
export function placeIn(query: string): { file: string; line?: number } {
  const [, file = "", line] = /^(?:\.\/)?(.*?)(?::(\d{1,9})(?::\d{1,9})?)?$/.exec(query.trim()) ?? [];
  return { file: file.replaceAll("\\", "/"), line: line === undefined ? undefined : Number(line) };
}

/**
 * The facts that a query means: those of exactly that name, else those of that file or `file:line`,
 * else the endpoints that a request's path reaches, else those that hold its words.
 */
export function explainFacts(
  inventory: Inventory,
  query: string,
  textAt: (at: Evidence) => string | undefined,
): Explanation[] {
  const facts = allFacts(inventory);
  const wanted = query.trim();
  const { file, line } = placeIn(query);
  const isNamed = (title: string) =>
    [title, title.slice(title.indexOf(" ") + 1)].some((it) => it.toLowerCase() === wanted.toLowerCase());
  const attempts = [
    () => facts.filter(({ kind, title }) => kind !== "entry point" && kind !== "call" && isNamed(title)),
    () => facts.filter(({ steps }) => steps.some((at) => at.file === file && (!line || at.line === line))),
    () => reachedBy(wanted, facts.filter(({ kind }) => kind === "endpoint"), ({ title }) => title),
    () => facts.filter(({ kind, title }) => kind === "call" && isNamed(title)),
    () => searchFacts(facts, wanted.replace(/^gaps$/, "gap")),
  ];
  const found = attempts.reduce<AnyFact[]>((found, attempt) => found.length > 0 ? found : attempt(), []);
  // The endpoints are the first of all facts, in the Inventory's order.
  const endpoints = new Map(inventory.endpoints.map((endpoint, index) => [facts[index], endpoint]));
  const areFew = found.filter((fact) => endpoints.has(fact)).length <= MAX_CONTRACTS;
  return found.map((fact) => ({
    ...fact,
    steps: fact.steps.map((step) => ({ ...step, text: textAt(step)?.trim() })),
    ...areFew && endpoints.has(fact) && { contract: contractOf(endpoints.get(fact)!, inventory) },
  }));
}
