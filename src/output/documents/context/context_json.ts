// The next version of `context.json`: what a person changed or added stays, and the rest follows the code.
import { InputError } from "../../../inventory/input_error.ts";
import { driftBetween, keptRevision, type Revision } from "../document.ts";
import { checksum } from "../edits/checksum.ts";
import {
  isObject,
  type JsonObject,
  mergeJson,
  readJson,
  reviseJson,
  statementsOf,
  type Written,
} from "../edits/json.ts";
import type { ProjectContext } from "./types.ts";

export const CONTEXT_PATH = "docs/context/context.json";

const FRESH_MILLISECONDS = 7 * 24 * 3600 * 1000;
/** These say when and what was scanned, and are always ours. */
const STAMPS = ["scanned_at", "content_hash", "checksums"];
const COUNT = /^file_structure\..*: \d+$/;
const UNATTRIBUTED = "values that differ from the code were kept as a person's. Delete the stale, or use --force.";

/** An existing `context.json`. */
function readContext(text: string): JsonObject {
  const value = readJson(CONTEXT_PATH, text);
  if (isObject(value) && typeof value.tech_stack === "object") return value;
  throw new InputError(`${CONTEXT_PATH} has no "tech_stack". --force replaces it.`);
}

/**
 * `isReused` says that the existing context is fresh and still true.
 * @param likelyWritten What we would have written, for a file of version 1, which has no checksums.
 */
export function reviseContext(
  fresh: ProjectContext,
  existing: string | undefined,
  likelyWritten: ProjectContext[],
): { revision: Revision; context: ProjectContext; isReused: boolean } {
  const stamps = {
    scanned_at: fresh.scanned_at,
    content_hash: fresh.content_hash,
    checksums: checksumsOf(fresh).join(" "),
  };
  const ours = { ...fresh, ...stamps };
  if (existing === undefined) return { revision: reviseJson(ours, undefined), context: ours, isReused: false };
  const earlier = readContext(existing);
  if (!("content_hash" in earlier)) return { revision: keptRevision(existing), context: ours, isReused: false };

  const written = writtenIn(earlier, [fresh, ...likelyWritten]);
  const merged = mergeJson({ ...earlier, ...stamps }, ours, written) as JsonObject;
  const age = Date.parse(fresh.scanned_at) - Date.parse(String(earlier.scanned_at));
  const asReused = { ...merged, scanned_at: earlier.scanned_at };
  const isReused = age < FRESH_MILLISECONDS && reviseJson(asReused, existing).status === "unchanged";
  const context = isReused ? asReused : merged;

  const unknown = factsOf(earlier).filter((fact) => !written.values.has(checksum(fact)));
  const hasNoEvidence = !earlier.checksums && !likelyWritten.some((it) => it.content_hash === earlier.content_hash);
  const doubtful = hasNoEvidence ? unknown : [];
  const revision = {
    ...reviseJson(context, existing),
    drift: driftBetween(factsOf(earlier), factsOf(merged)) ?? driftBetween(doubtful, []),
    notices: doubtful.length > 0 ? [UNATTRIBUTED] : [],
  };
  return { revision, context: context as unknown as ProjectContext, isReused };
}

function unstamped(context: object): JsonObject {
  return Object.fromEntries(Object.entries(context).filter(([key]) => !STAMPS.includes(key)));
}

function checksumsOf(context: object): string[] {
  return statementsOf(unstamped(context)).map(checksum);
}

function factsOf(context: JsonObject): string[] {
  return statementsOf(unstamped(context)).filter((statement) => !COUNT.test(statement));
}

function writtenIn(earlier: JsonObject, likelyWritten: ProjectContext[]): Written {
  if (typeof earlier.checksums === "string") {
    const recorded = new Set(earlier.checksums.split(" "));
    return { values: recorded, present: recorded };
  }
  const counts = statementsOf(earlier).filter((statement) => COUNT.test(statement)).map(checksum);
  // A plan came from a seed, which is not at hand, so all that has one of our keys is ours.
  const plan = earlier.planned ? Object.entries(earlier).filter(([key]) => key in likelyWritten[0]!) : [];
  const values = [...likelyWritten, Object.fromEntries(plan)].flatMap(checksumsOf);
  return { values: new Set([...values, ...counts]), present: new Set() };
}
