// deno task bench:page: how long each action blocks the page, with 10,000 endpoints, 1,000 models and 100,000 files,
// once in 1,000 repositories and once in one project. It fails where an action blocks for too long.
import { chromium, type Page } from "npm:playwright-core@1.66.1";
import type { Inventory } from "../mod.ts";
import { fleetOf, monolithOf } from "../tests/support/inventories.ts";
import { findProgram } from "../tests/support/skip.ts";

const SIZE = 1000;
const MAX_MILLISECONDS = 100;

type Action = [name: string, act: () => Promise<unknown>];

async function actionsOn(page: Page, saved: string): Promise<Action[]> {
  const click = (selector: string) => () => page.locator(selector).first().click();
  const escape = () => page.keyboard.press("Escape");
  const tab = (name: string) => () => page.getByRole("tab", { name }).click();
  const search = async () => {
    await page.getByRole("searchbox").pressSequentially("a17", { delay: 100 });
    await page.waitForTimeout(300);
    await page.getByRole("searchbox").clear();
  };
  const compare = async () => {
    await page.locator("#panel input[type=file]").setInputFiles(saved);
    await page.getByText("No changes.").waitFor();
  };
  const names = await page.getByRole("tab").allInnerTexts();
  return [
    ...names.flatMap((name): Action[] => [[`${name}: open`, tab(name)], [`${name}: search`, search]]),
    ["Compare: choose a file", compare],
    ["Download JSON", () => Promise.all([page.waitForEvent("download"), page.getByText("Download JSON").click()])],
    ["Endpoints: open", tab("API Endpoints")],
    ["Endpoints: sort", click("th:nth-child(2) button")],
    ["Endpoints: show more", click(".count button")],
    ["Endpoints: filter", () => page.getByRole("radio", { name: "none" }).check()],
    ["Endpoints: open one", click("tbody .link")],
    ["Endpoints: on to its model", click("dialog li:has(.tag:text('reads')) .link")],
    ["Endpoints: close it", escape],
    ["Models: open", tab("Data Models")],
    [
      "Models: choose one",
      async () =>
        await page.locator(".diagram").count() && page.getByLabel("Model", { exact: true }).selectOption({ index: 3 }),
    ],
    ["Map: open", tab("Architecture")],
    ["Map: open an arrow", click(".handle")],
    ["Map: close it", escape],
    ["Map: zoom", click("[aria-label='Zoom out']")],
    ["Map: save", () => Promise.all([page.waitForEvent("download"), page.getByText("Save as SVG").click()])],
    ...await page.getByLabel("Project", { exact: true }).count() === 0 ? [] : [
      ["Map: open a group", click(".box.group")],
      ["Map: switch a kind on", () => page.getByRole("checkbox", { name: "Uses" }).check()],
      ["Map: choose the most called", () => page.getByLabel("Project", { exact: true }).selectOption({ index: 3 })],
      ["Map: back", () => page.goBack()],
    ] as Action[],
  ];
}

/** The longest task of the page's own thread during an action, by the clock and in processor time. */
async function measure(page: Page, act: Action[1]): Promise<{ clock: number; processor: number }> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await act();
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
  await page.waitForTimeout(150);
  const events: { name: string; pid: number; tid: number; dur?: number; tdur?: number; args: { name?: string } }[] =
    JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const threads = new Set(
    events.filter(({ args }) => args?.name === "CrRendererMain").map(({ pid, tid }) => `${pid} ${tid}`),
  );
  const tasks = events.filter(({ pid, tid }) => threads.has(`${pid} ${tid}`));
  const longest = (key: "dur" | "tdur") =>
    Math.round(tasks.reduce((most, it) => Math.max(most, it[key] ?? 0), 0) / 1000);
  return { clock: longest("dur"), processor: longest("tdur") };
}

/** Prints each action's times, and gives the longest. */
async function bench(page: Page, inventory: Inventory): Promise<number> {
  const saved = await Deno.makeTempFile({ suffix: ".json" });
  await Deno.writeTextFile(saved, JSON.stringify(inventory));
  await page.goto(new URL("../dist/reposcan.html", import.meta.url).href);
  console.log(`\n${inventory.name.padEnd(30)}clock  processor, in ms`);
  let longest = 0;
  const run = async ([name, act]: Action) => {
    const { clock, processor } = await measure(page, act);
    console.log(`${name.padEnd(30)}${String(clock).padStart(5)}${String(processor).padStart(11)}`);
    longest = Math.max(longest, processor);
  };
  await run(["Open the inventory", async () => {
    await page.locator("input[accept]").setInputFiles(saved);
    await page.locator("[role=tablist]").waitFor();
  }]);
  for (const action of await actionsOn(page, saved)) await run(action);
  await Deno.remove(saved);
  return longest;
}

const browser = await chromium.launch({ executablePath: findProgram("chromium", "chromium-browser", "google-chrome") });
let longest = 0;
for (const inventory of [fleetOf(SIZE), monolithOf(SIZE)]) {
  const page = await browser.newPage();
  longest = Math.max(longest, await bench(page, inventory));
  await page.close();
}
await browser.close();
// On a busy machine the clock also counts the work of other programs.
console.log(`\nThe longest took ${longest} ms of the processor. The limit is ${MAX_MILLISECONDS} ms.`);
Deno.exit(longest > MAX_MILLISECONDS ? 1 : 0);
