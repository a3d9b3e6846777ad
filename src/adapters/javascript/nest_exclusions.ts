// https://docs.nestjs.com/faq/global-prefix
import type { Operand } from "../../code/adapter/views.ts";
import { verbsIn } from "../shared/handlers.ts";

/** `*rest`, `{*rest}`, `{/*rest}`, and before version 11 `(.*)`. */
const WILDCARD = /\{\/?\*|\(\.\*\)|\*/;

/** Routes that the global prefix leaves out. */
export interface Exclusion {
  verbs: string[];
  segments: string[];
  /** How many further segments a wildcard needs. Absent where there is none. */
  further?: number;
}

const segmentsOf = (path: string) => path.split("/").filter(Boolean);

export function exclusionOf(entry: Operand): Exclusion {
  const path = (entry.kind === "object" ? entry.get("path") : entry).word ?? "?";
  const verbs = verbsIn(entry.get("method"), ["ANY"]);
  const [fixed = "", rest] = path.split(WILDCARD);
  const segments = segmentsOf(fixed);
  if (rest === undefined) return { verbs, segments };
  return { verbs, segments, further: segments.length > 0 && fixed.endsWith("/") ? 1 : 0 };
}

export function excludes({ verbs, segments, further }: Exclusion, verb: string, path: string): boolean {
  const given = segmentsOf(path);
  const fits = further === undefined ? given.length === segments.length : given.length >= segments.length + further;
  return fits && (verbs.includes("ANY") || verbs.includes(verb)) &&
    segments.every((part, index) => part === given[index] || part.startsWith(":"));
}
