const CASELESS = ["pypi", "nuget", "composer"];

/** One spelling for all that a registry takes for the same package. */
export function normalPackageName(ecosystem: string, name: string): string {
  if (!CASELESS.includes(ecosystem)) return name;
  return ecosystem === "pypi" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name.toLowerCase();
}
