import type { Shape, Site } from "../../code/sites/site.ts";
import type { Evidence } from "../../inventory/types.ts";

/** What became of a place that is shaped like a fact. */
export interface Outcome {
  /** `claimed` by a fact, `dismissed` as none, `degraded` to a fact with a doubt, or in a `gap`. */
  state: "claimed" | "dismissed" | "degraded" | "gap";
  /** Why, as the end of a sentence. */
  reason: string;
}

/** A site with its outcome. */
export interface AccountedSite extends Outcome, Evidence {
  looksLike: "endpoint" | "mount" | "entity" | "message";
  /** The line of its last argument, or of the declaration that it annotates. */
  lastLine: number;
}

export function withOutcome(site: Site, outcome: Outcome): AccountedSite {
  const { node } = site.spot;
  const parts = [node, ...node.kind === "call" ? node.args.map(({ value }) => value) : []];
  const subject = "subject" in site && site.subject ? [site.subject] : [];
  const lastLine = [...parts, ...subject].reduce((last, { line }) => Math.max(last, line), 0);
  return { ...site.at, lastLine, looksLike: looksLike(site), ...outcome };
}

export function looksLike({ form }: Shape): AccountedSite["looksLike"] {
  return form === "mount" || form === "entity" || form === "message" ? form : "endpoint";
}

export function dismissed(reason: string): Outcome {
  return { state: "dismissed", reason };
}
