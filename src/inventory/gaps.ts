import type { Evidence, Gap } from "./types.ts";

/** The gap for an error that reposcan did not expect. */
export function internalGap(error: unknown, place: Partial<Evidence>): Gap {
  const message = `The scanner failed on this code, so facts may be missing: ${(error as Error).message}`;
  return { kind: "internal", message, remedy: "Report this to reposcan's maintainers, with the code.", ...place };
}
