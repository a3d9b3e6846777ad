import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "npm:playwright-core@1.66.1";
import { MISSING_BINARY, ROOT, TestFolder } from "./cli.ts";
import { findProgram } from "./skip.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

export const MISSING_BROWSER = MISSING_BINARY ?? (executablePath ? undefined : "Chromium is not on the PATH");

/** An address that a test answers itself, from inside the browser. */
export const STATIC_HOST = "https://reposcan.test/";

/** Opens an HTML file from disk. Any request to a network and any console error fails the test. */
export async function withPage(use, file = join(ROOT, "dist/reposcan.html")) {
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 } });
    const faults = [];
    page.on(
      "request",
      (it) => /^(file|blob|data):/.test(it.url()) || it.url() === STATIC_HOST || faults.push(it.url()),
    );
    page.setDefaultTimeout(30_000);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(pathToFileURL(file).href);
    await use(page);
    deepStrictEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/** Drops folders or files of the disk on the page, which gives it real handles. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Drops an inventory on the page as a saved file, and waits until it shows. */
export async function dropInventory(page, inventory) {
  using folder = new TestFolder({ "inventory.json": JSON.stringify(inventory) });
  await drop(page, `${folder.path}/inventory.json`);
  await page.locator("h1", { hasText: inventory.name }).waitFor();
}

/** The page with an inventory open. */
export function withInventory(inventory, use) {
  return withPage(async (page) => {
    await dropInventory(page, inventory);
    await use(page);
  });
}

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

/** Waits for a diagram's layout. */
export function settled(page) {
  return page.locator("[aria-busy=true]").waitFor({ state: "detached" });
}

export async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

/** The names of a diagram's boxes or arrows, sorted. */
export async function drawn(page, what: "box" | "handle") {
  await settled(page);
  const names = await page.locator(`.diagram .${what}`).evaluateAll((all) =>
    all.map((it) => it.firstChild.textContent)
  );
  return names.map((name) => what === "box" ? name.split(":")[0] : name).sort();
}

/** Each arrow that runs through a box, and each box or arrow's button that lies on another, as they are painted. */
export async function collisions(page) {
  await settled(page);
  return page.evaluate(() => {
    const shapes = (selector) =>
      [...document.querySelectorAll(selector)].map((it) => ({
        name: it.parentElement.firstChild.textContent,
        area: it.getBoundingClientRect(),
      }));
    const overlap = (a, b) =>
      a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const [boxes, solids] = [shapes(".box rect"), shapes(".box rect, .handle rect")];
    const found = new Set();
    for (const line of document.querySelectorAll(".canvas .line")) {
      for (let length = 0; length < line.getTotalLength(); length += 4) {
        const { x, y } = line.getPointAtLength(length).matrixTransform(line.getScreenCTM());
        const box = boxes.find(({ area }) => overlap(area, { left: x, right: x, top: y, bottom: y }));
        if (box) found.add(`${line.parentElement.textContent} crosses ${box.name}`);
      }
    }
    for (const [index, one] of solids.entries()) {
      for (const other of solids.slice(0, index)) {
        if (overlap(one.area, other.area)) found.add(`${one.name} covers ${other.name}`);
      }
    }
    return [...found];
  });
}

/** The file that a button downloads. One that is out of sight is looked for in the menu. */
export async function downloaded(page, name) {
  await page.getByRole("tablist").waitFor();
  if (await button(page, name).count() === 0) await page.getByText("More", { exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const bytes = await Deno.readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: new TextDecoder().decode(bytes) };
}

export async function downloadJson(page) {
  return (await downloaded(page, "Download JSON")).text;
}
