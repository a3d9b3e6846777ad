// Puts a repository's facts below its name, and takes them out again.
import { REFERENCE_PREFIX } from "../../inventory/schemas.ts";

/** Gives another path, or another name of a schema. */
export type Rename = (text: string) => string;

/** Fields that hold paths in whatever they stand. An endpoint's `path` is none. */
const PATH_FIELDS = new Set(["file", "project", "manifests", "members", "configFiles", "passive"]);
/** Lists whose items have a `path` that is one in the tree. */
const PLACED_LISTS = new Set(["files", "projects", "workspaces", "agentComponents"]);

export function below(repository: string): Rename {
  return (path) => path === "." ? repository : `${repository}/${path}`;
}

export function outOf(repository: string): Rename {
  return (path) => path.slice(repository.length + 1) || ".";
}

/** A copy of any part of an inventory, with other paths and other references to schemas. The ends of links stay. */
export function moved<T>(facts: T, pathOf: Rename, schemaNameOf: Rename = (name) => name): T {
  function copy(value: unknown, field: string): unknown {
    if (typeof value === "string") {
      if (field === "$ref") return REFERENCE_PREFIX + schemaNameOf(value.slice(REFERENCE_PREFIX.length));
      return PATH_FIELDS.has(field) ? pathOf(value) : value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, field));
    const record = value as Record<string, unknown>;
    const result: Record<string, unknown> = {};
    for (const key in record) {
      if (key === "__proto__" || record[key] === undefined) continue;
      result[key] = copy(record[key], key === "path" && PLACED_LISTS.has(field) ? "file" : key);
    }
    return result;
  }
  return copy(facts, "") as T;
}
