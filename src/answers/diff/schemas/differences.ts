// How two schemas differ at their own level, and for whom that matters.
import type { Scalar, Schema } from "../../../inventory/types.ts";
import type { Aspect } from "../types.ts";

/** Who writes the value. The other side has to take all that the writer may send. */
export type Writer = "client" | "server";

/** One difference. It `narrows` where some value was valid and is not, and `widens` for the opposite. */
export interface Difference {
  aspect: Aspect;
  detail?: string;
  narrows?: boolean;
  widens?: boolean;
}

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
/** The formats of numbers, each within those after it. */
const SIZES = ["int8", "int16", "int32", "int64", "float", "double"];
const MAX_LISTED = 8;

/** A client breaks when it may send less than before, or has to take more. */
export function breaks({ narrows = false, widens = false }: Difference, writer: Writer): boolean {
  return writer === "client" ? narrows : widens;
}

const arrow = (was: unknown, now: unknown) => `${was ?? "none"} → ${now ?? "none"}`;

/** Of two schemas of one type. */
export function valueDifferences(was: Schema, now: Schema, isNumber: boolean): Difference[] {
  return [
    ...enumDifferences(was.enum, now.enum),
    ...formatDifference(was.format, now.format, isNumber),
    ...LOWER_BOUNDS.flatMap((key) => boundDifference(key, was, now, 1)),
    ...UPPER_BOUNDS.flatMap((key) => boundDifference(key, was, now, -1)),
    ...was.pattern === now.pattern ? [] : [restriction("pattern-changed", was.pattern, now.pattern)],
  ];
}

/** What is said of a field or a parameter, whatever its type. */
export function noteDifferences(was: Schema, now: Schema): Difference[] {
  const [before, after] = [was, now].map((it) => it.default === undefined ? undefined : JSON.stringify(it.default));
  return [
    ...before === after ? [] : [{ aspect: "default-changed" as const, detail: `default: ${arrow(before, after)}` }],
    ...now.deprecated && !was.deprecated ? [{ aspect: "deprecated" as const, detail: "deprecated" }] : [],
  ];
}

export function requirednessDifference(isRequired: boolean): Difference {
  return isRequired
    ? { aspect: "became-required", detail: "optional → required", narrows: true }
    : { aspect: "became-optional", detail: "required → optional", widens: true };
}

/** A rule that came, went or was replaced. Of two rules, neither is known to hold the other. */
function restriction(aspect: Aspect, was: string | undefined, now: string | undefined): Difference {
  const detail = `${aspect.split("-")[0]}: ${arrow(was, now)}`;
  return { aspect, detail, narrows: now !== undefined, widens: was !== undefined };
}

function formatDifference(was: string | undefined, now: string | undefined, isNumber: boolean): Difference[] {
  if (was === now || (isNumber && !(was && now))) return [];
  const [from, to] = [SIZES.indexOf(was ?? ""), SIZES.indexOf(now ?? "")];
  const difference = restriction("format-changed", was, now);
  return [from < 0 || to < 0 ? difference : { ...difference, narrows: to < from, widens: to > from }];
}

/** `inward` is the sign of a step that admits less. */
function boundDifference(
  key: typeof LOWER_BOUNDS[number] | typeof UPPER_BOUNDS[number],
  was: Schema,
  now: Schema,
  inward: 1 | -1,
): Difference[] {
  const none = key === "minLength" || key === "minItems" ? 0 : -inward * Infinity;
  const [before, after] = [was[key] ?? none, now[key] ?? none];
  if (before === after) return [];
  const detail = `${key}: ${arrow(was[key], now[key])}`;
  return inward * after > inward * before
    ? [{ aspect: "limit-tightened", detail, narrows: true }]
    : [{ aspect: "limit-loosened", detail, widens: true }];
}

function enumDifferences(was: Scalar[] | undefined, now: Scalar[] | undefined): Difference[] {
  const [before, after] = [was, now].map((values) => values && new Set(values.filter((it) => it !== null)));
  if (!before && after) return [{ aspect: "limit-tightened", detail: `only ${listed([...after])}`, narrows: true }];
  if (before && !after) {
    return [{ aspect: "limit-loosened", detail: `${listed([...before])} → any value`, widens: true }];
  }
  const gone = [...before ?? []].filter((it) => !after!.has(it));
  const added = [...after ?? []].filter((it) => !before!.has(it));
  return [
    ...gone.length > 0 ? [{ aspect: "value-removed" as const, detail: `lost ${listed(gone)}`, narrows: true }] : [],
    ...added.length > 0 ? [{ aspect: "value-added" as const, detail: `gained ${listed(added)}`, widens: true }] : [],
  ];
}

function listed(values: Scalar[]): string {
  const rest = values.length > MAX_LISTED ? ` and ${values.length - MAX_LISTED} more` : "";
  return values.slice(0, MAX_LISTED).map((it) => JSON.stringify(it)).join(", ") + rest;
}
