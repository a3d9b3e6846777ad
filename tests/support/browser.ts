import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "npm:playwright-core@1.66.1";
import { MISSING_BINARY, ROOT } from "./cli.ts";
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

/** Drops a folder or a file of the disk on the page, which gives it a real handle. */
export async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}

export async function downloadJson(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download JSON").click()]);
  return Deno.readTextFile(await download.path());
}
