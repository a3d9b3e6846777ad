/**
 * A test that needs something which a machine may lack. `missing` says what is absent, or is undefined.
 * The test is then skipped with that reason in its name; under `CI=true` it fails instead.
 */
export function testUnless(missing: string | undefined, name: string, fn: (t: Deno.TestContext) => unknown): void {
  const run = async (t: Deno.TestContext) => {
    if (missing) throw new Error(`This test may not be skipped under CI=true: ${missing}`);
    await fn(t);
  };
  const ignore = missing !== undefined && Deno.env.get("CI") !== "true";
  Deno.test({ name: ignore ? `${name} (skipped: ${missing})` : name, ignore, fn: run });
}

/** The path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(Deno.build.os === "windows" ? ";" : ":");
  return names.flatMap((name) => folders.map((folder) => `${folder}/${name}`)).find(exists);
}

/** Whether anything is at the path. */
export function exists(path: string): boolean {
  try {
    Deno.statSync(path);
    return true;
  } catch {
    return false;
  }
}
