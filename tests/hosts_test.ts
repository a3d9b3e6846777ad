import { equal, match } from "node:assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { downloadJson, drop, MISSING_BROWSER, withPage } from "./support/browser.ts";
import { BINARY, ROOT, runProgram, TestFolder } from "./support/cli.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { testUnless } from "./support/skip.ts";

const SCRIPT = `import { openFolder, render, scan } from "${pathToFileURL(join(ROOT, "mod.ts"))}";
await Deno.writeTextFile("out.json", render(await scan(openFolder(Deno.args[0])), "json"));`;

testUnless(
  MISSING_BROWSER,
  "the source, the binary, mod.ts from another folder and the page give the same bytes",
  async () => {
    using elsewhere = new TestFolder({ "script.ts": SCRIPT });
    // Outside our own repository, whose commit a page cannot see from a folder inside it.
    const fixtures = join(elsewhere.path, "../fixtures");
    cpSync(FIXTURES, fixtures, { recursive: true });
    const args = ["scan", fixtures, "--format", "json"];
    const { stdout } = await elsewhere.reposcan(args);
    match(stdout, /"\/gin\/items\/\{id\}"/);
    equal((await runProgram([BINARY, ...args])).stdout, stdout);
    await runProgram([Deno.execPath(), "run", "--allow-all", "script.ts", fixtures], { cwd: elsewhere.path });
    equal(elsewhere.read("out.json"), stdout);
    await withPage(async (page) => {
      await drop(page, fixtures);
      equal(await downloadJson(page), stdout);
    });
  },
);
