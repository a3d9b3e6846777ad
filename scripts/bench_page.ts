// deno task bench:page: how long each action blocks the page, with 10,000 endpoints and 100,000 files.
import { chromium } from "npm:playwright-core@1.66.1";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { findProgram } from "../tests/support/skip.ts";

const WATCH = `globalThis.longest = 0;
new PerformanceObserver((list) => list.getEntries().forEach((it) => longest = Math.max(longest, it.duration)))
  .observe({ type: "longtask" });`;

async function largeInventory(): Promise<string> {
  const files: Record<string, string> = { "package.json": '{"dependencies":{"express":"5"}}' };
  for (let n = 0; n < 100_000; n++) files[`assets/${n % 50}/${n % 1000}/${n}.png`] = "";
  for (let n = 0; n < 100; n++) {
    const routes = Array.from({ length: 100 }, (_, route) => `app.get("/area${n}/item${route}/:id", show);`);
    files[`app${n}.js`] = `const app = require("express")();\n${routes.join("\n")}\napp.listen(80);`;
  }
  const inventory = await scan(memoryFileSystem(files));
  console.log(
    `${inventory.endpoints.length} endpoints, ${inventory.files.length} files. Tasks under 50 ms count as 0.`,
  );
  return render(inventory, "json");
}

const saved = await Deno.makeTempFile({ suffix: ".json" });
await Deno.writeTextFile(saved, await largeInventory());
const browser = await chromium.launch({ executablePath: findProgram("chromium", "chromium-browser", "google-chrome") });
const page = await browser.newPage();
await page.goto(new URL("../dist/reposcan.html", import.meta.url).href);
await page.locator('input[accept=".json"]').setInputFiles(saved);
await page.getByRole("tablist").waitFor();
await page.evaluate(WATCH);

async function measure(action: () => Promise<unknown>): Promise<number> {
  await page.evaluate("longest = 0");
  await action();
  await page.waitForTimeout(100);
  return page.evaluate("longest");
}

for (const tab of await page.getByRole("tab").all()) {
  const [search, sorter] = [page.getByRole("searchbox"), page.locator("th button").first()];
  const times = [`switch ${await measure(() => tab.click())}`];
  if (await sorter.count()) times.push(`sort ${await measure(() => sorter.click())}`);
  times.push(`keystroke ${await measure(async () => (await search.pressSequentially("a17"), search.clear()))}`);
  console.log(`${(await tab.innerText()).padEnd(18)} ${times.join(" ms, ")} ms`);
}
await browser.close();
await Deno.remove(saved);
