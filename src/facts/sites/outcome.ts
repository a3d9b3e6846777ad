import type { Shape } from "../../code/sites/site.ts";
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
}

export function looksLike({ form }: Shape): AccountedSite["looksLike"] {
  return form === "mount" || form === "entity" || form === "message" ? form : "endpoint";
}

export function dismissed(reason: string): Outcome {
  return { state: "dismissed", reason };
}
