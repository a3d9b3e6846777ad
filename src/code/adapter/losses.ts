// What an adapter can lose. Each kind says which facts are affected, and what a user can do about it.
import type { ScanGap } from "../../inventory/gaps.ts";
import { COMMIT_SCHEMA, DOCUMENT_THEM, orAccept, sayPrefix } from "../../inventory/remedies.ts";
import type { AffectedKind, Evidence } from "../../inventory/types.ts";

const SPELL_IT = "Write it out here, or in a constant";

const LOSSES = {
  "routes in a library": { affects: "endpoints", advice: DOCUMENT_THEM },
  /** They are declared in a way that the adapter does not read. */
  "unread routes": { affects: "endpoints", advice: DOCUMENT_THEM },
  /** A name, a path or a router is known only at run time. */
  "computed routes": { affects: "endpoints", advice: `${DOCUMENT_THEM}, write this out in the code` },
  /** The routes are listed, perhaps without a prefix. */
  "prefix": { affects: "endpoints", advice: undefined },
  "tables in a library": { affects: "models", advice: COMMIT_SCHEMA },
  "unread tables": { affects: "models", advice: COMMIT_SCHEMA },
  "computed tables": { affects: "models", advice: SPELL_IT },
  "computed events": { affects: "events", advice: SPELL_IT },
} satisfies Record<string, { affects: AffectedKind; advice: string | undefined }>;

export type Loss = keyof typeof LOSSES;

/** `projectFiles` is a glob of the files in the site's project. */
export function gapFor(loss: Loss, message: string, site: Evidence, projectFiles: string): ScanGap {
  const { affects, advice } = LOSSES[loss];
  const remedy = advice ? orAccept(advice, "unresolved", site.file) : sayPrefix(projectFiles);
  return { kind: "unresolved", message, remedy, affects: [affects], ...site };
}
