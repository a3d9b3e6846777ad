import { equal, match } from "node:assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { FROM_SOURCE, ROOT, runProgram, TestFolder } from "./support/cli.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { testUnless } from "./support/skip.ts";

const SCAN = ["scan", FIXTURES, "--format", "json"];
const NOT_ASKED = Deno.env.get("CI") === "true" ? undefined : "it needs the npm registry; set CI=true";
const LIBRARY_USE = `import { openFolder, render, scan } from "reposcan";
process.stdout.write(render(await scan(openFolder(process.argv[1])), "json"));`;

async function run(words, cwd) {
  const { code, stdout, stderr } = await runProgram(words, { cwd });
  equal(code, 0, stderr);
  return stdout;
}

testUnless(NOT_ASKED, "each way to install gives the bytes that the source gives", async (t) => {
  const expected = await run([...FROM_SOURCE, ...SCAN]);
  match(expected, /"endpoints": \[\n/);
  // Packing builds, so it works on a copy, away from the dist/ that other tests read.
  using copy = new TestFolder();
  for (const entry of Deno.readDirSync(ROOT)) {
    if (!/^(dist|node_modules|\.git)$/.test(entry.name)) {
      cpSync(join(ROOT, entry.name), join(copy.path, entry.name), { recursive: true });
    }
  }
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Copy"]]) await run([...git, ...words], copy.path);
  const tarball = (await run(["npm", "pack", "--silent"], copy.path)).trim().split("\n").at(-1);

  for (
    const [way, source] of [["a tarball", join(copy.path, tarball)], ["a git URL", `git+${pathToFileURL(copy.path)}`]]
  ) {
    await t.step(`npm, from ${way}`, async () => {
      using home = new TestFolder({ "package.json": "{}" });
      await run(["npm", "install", "--no-audit", source], home.path);
      equal(await run([join(home.path, "node_modules/.bin/reposcan"), ...SCAN]), expected);
      equal(await run(["node", "--input-type=module", "-e", LIBRARY_USE, FIXTURES], home.path), expected);
    });
  }
  await t.step("deno install", async () => {
    using home = new TestFolder();
    const flags = "install --global --allow-read --allow-write --allow-env --unstable-bundle --name reposcan".split(
      " ",
    );
    await run([Deno.execPath(), ...flags, "--root", home.path, join(copy.path, "src/cli/main.ts")], home.path);
    equal(await run([join(home.path, "bin/reposcan"), ...SCAN]), expected);
  });
});
