import { withoutCredentials } from "./credentials.ts";
import { type GuardLevel, isSuspicious, REDACTED } from "./guard.ts";
import type { Evidence, Gap } from "./types.ts";

/** The kind of the gap that stands for a withheld value. */
export const REDACTION = "redacted";

/** Fields that hold only our own words. */
const OWN_FIELDS = new Set(["role", "language", "scope", "ecosystem", "kind", "protocol", "direction", "in"]);

/** A copy of facts without credentials, suspicious values and absent fields. Each withheld value is reported. */
export function sanitize<T>(facts: T, level: GuardLevel, report: (gap: Gap) => void): T {
  const known = new Map<string, string>();

  function cleanText(text: string, field: string, at?: Partial<Evidence>): string {
    let result = known.get(text);
    if (result === undefined) known.set(text, result = isSuspicious(text, level) ? REDACTED : withoutCredentials(text));
    if (result === REDACTED && text !== REDACTED) {
      const place = at?.file && !isSuspicious(at.file, level) ? at : {};
      report({ kind: REDACTION, message: `A value of "${field}" was withheld as suspicious`, ...place });
    }
    return result;
  }

  function clean(value: unknown, field: string, at?: Partial<Evidence>): unknown {
    if (typeof value === "string") return OWN_FIELDS.has(field) ? value : cleanText(value, field, at);
    if (Array.isArray(value)) return value.map((item) => clean(item, field, at));
    if (typeof value !== "object" || value === null) return value;
    const record = value as Record<string, unknown>;
    const copy: Record<string, unknown> = {};
    const place = placeOf(record) ?? at;
    for (const key in record) if (record[key] !== undefined) copy[key] = clean(record[key], key, place);
    return copy;
  }

  return clean(facts, "value") as T;
}

function placeOf(record: { evidence?: Evidence[]; manifests?: string[]; id?: string; path?: string }) {
  const file = record.manifests?.[0] ?? (record.id && record.path);
  return record.evidence?.[0] ?? (file ? { file } : undefined);
}
