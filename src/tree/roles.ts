import { baseName } from "../fs/paths.ts";
import type { FileRole } from "../inventory/types.ts";

/** What a file is for, by its path. */
export function roleOf(path: string, language: string | undefined): FileRole {
  const name = baseName(path);
  if (/(^|\/)(tests?|__tests__|spec|e2e|testdata|fixtures)\/|[._](test|spec)\.\w+$/.test(path)) return "test";
  if (/\.lock$|-lock\.(json|yaml)$|^go\.sum$/.test(name)) return "lock";
  if (/^(package\.json|pom\.xml|go\.mod|Cargo\.toml|pyproject\.toml|Gemfile|composer\.json)$|\.csproj$/.test(name)) {
    return "manifest";
  }
  if (language) return "source";
  return /\.(md|rst)$/.test(name) ? "documentation" : "config";
}
