import { withoutCredentials } from "./credentials.ts";
import { type GuardLevel, isSuspicious, REDACTED } from "./guard.ts";
import { withoutKnownTokens } from "./secrets/shapes.ts";
import type { ScanGap } from "./gaps.ts";
import type { Evidence, Inventory } from "./types.ts";

/** The kind of the gap that stands for a withheld value. */
export const REDACTION = "redacted";

/** Fields that hold only our own words, or a hash that we verified. */
const OWN_FIELDS = new Set([
  "role",
  "language",
  "scope",
  "ecosystem",
  "kind",
  "protocol",
  "direction",
  "in",
  "commit",
  "stems",
  "$ref",
]);

/** A copy of facts without credentials, suspicious values and absent fields. Each withheld value is reported. */
export function sanitize<T>(facts: T, level: GuardLevel, report: (gap: ScanGap) => void): T {
  const known = new Map<string, string>();
  const paths = pathsIn(facts);
  // A path has to lead to its file, however random it looks.
  const withoutSecrets = (text: string) => paths.has(text) ? withoutKnownTokens(text) : withoutCredentials(text);

  function cleanText(text: string, field: string, at?: Partial<Evidence>): string {
    let result = known.get(text);
    if (result === undefined) known.set(text, result = isSuspicious(text, level) ? REDACTED : withoutSecrets(text));
    if (result === REDACTED && text !== REDACTED) {
      const place = at?.file && !isSuspicious(at.file, level) ? at : {};
      const remedy = "Read the text in its file, and reword it if it is not meant as an order to a model.";
      report({ kind: REDACTION, message: `A value of "${field}" was withheld as suspicious`, remedy, ...place });
    }
    return result;
  }

  function clean(value: unknown, field: string, at?: Partial<Evidence>): unknown {
    if (typeof value === "string") return OWN_FIELDS.has(field) ? value : cleanText(value, field, at);
    if (Array.isArray(value)) return value.map((item) => clean(item, field, at));
    if (typeof value !== "object" || value === null || field === "lookup") return value;
    const record = value as Record<string, unknown>;
    const copy: Record<string, unknown> = {};
    const place = placeOf(record) ?? at;
    const hasForeignKeys = field === "properties";
    for (const key in record) {
      if (record[key] === undefined || key === "__proto__") continue;
      copy[hasForeignKeys ? cleanText(key, field, place) : key] = clean(
        record[key],
        hasForeignKeys || field === "schemas" ? "schema" : key,
        place,
      );
    }
    return copy;
  }

  return clean(facts, "value") as T;
}

/** The paths of an inventory's files and projects, or those of a list of components. */
function pathsIn(facts: unknown): Set<string | undefined> {
  const { files = [], projects = [] } = facts as Partial<Inventory>;
  const placed: { path?: string }[] = Array.isArray(facts) ? facts : [...files, ...projects];
  return new Set(placed.map(({ path }) => path));
}

function placeOf(record: { evidence?: Evidence[]; manifests?: string[]; id?: string; path?: string }) {
  const file = record.manifests?.[0] ?? (record.id && record.path);
  return record.evidence?.[0] ?? (file ? { file } : undefined);
}
