// What matching knows of paths.

/** Stands for a part of a path that could not be worked out. */
export const UNKNOWN = "{?}";

const GENERIC = /^(_?api|rest|v\d+(\.\d+)?|v\{\w*\}|latest|trpc|public|internal|backend|wp-json)$/i;
const OF_EVERY_SERVICE =
  /^(health\w*|ready|readyz|readiness|live|livez|liveness|alive|ping|metrics|actuator|graphql|hc)$/;
const OF_MANY_SERVICES = /^(status|version|info|config|login|logout|token|me|search|docs|events?|ws|upload|check)$/;

/** Whether a segment says only that an API follows. */
export function isGenericSegment(segment: string): boolean {
  return GENERIC.test(segment);
}

export function segmentsOf(path: string): string[] {
  return path.toLowerCase().split("/").filter(Boolean);
}

export function isParameter(segment: string): boolean {
  return segment.includes("{");
}

/** The segments that name something. */
export function wordsOf(segments: string[]): string[] {
  return segments.filter((it) => !isParameter(it) && !isGenericSegment(it));
}

/** How little a path says about who serves it. */
export function commonnessOf(segments: string[]): "everywhere" | "common" | "rare" {
  const words = wordsOf(segments);
  if (words[0] === "actuator" || words.every((it) => OF_EVERY_SERVICE.test(it))) return "everywhere";
  return words.every((it) => OF_MANY_SERVICES.test(it) || OF_EVERY_SERVICE.test(it)) ? "common" : "rare";
}
