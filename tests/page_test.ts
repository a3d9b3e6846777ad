import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { unzipSync } from "npm:fflate@0.8.4";
import { openFolder, render, scan } from "../mod.ts";
import {
  button,
  downloaded,
  downloadJson,
  drop,
  dropInventory,
  MISSING_BROWSER,
  openTab,
  STATIC_HOST,
  withPage,
} from "./support/browser.ts";
import { ROOT, TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { fleetOf, shopOf } from "./support/inventories.ts";
import { testUnless } from "./support/skip.ts";

const SHOP = readFixture("express");

/** Runs code in the next scan's worker, before the worker's own. */
function startNextWorkerWith(page, code) {
  return page.evaluate((code) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (script) => {
      URL.createObjectURL = createObjectURL;
      return createObjectURL(new Blob([`{${code}}\n`, script], { type: script.type }));
    };
  }, code);
}

testUnless(MISSING_BROWSER, "the page shows evidence, keeps markup as text, rescans, and goes back", async () => {
  using folder = new TestFolder(SHOP);
  await withPage(async (page) => {
    await drop(page, folder.path);
    await openTab(page, "API Endpoints");
    await page.getByRole("button", { name: "/api/v1/orders", exact: true }).click();
    await page.getByText("app.use(`${API}/orders`, orders);").waitFor();
    await page.keyboard.press("Escape");
    folder.write("app.js", `${SHOP["app.js"]}app.get("/<img src=x>", handler);\n`);
    await page.getByText("Rescan").click();
    await page.getByText("/<img src=x>").waitFor();
    equal(await page.locator("img").count(), 0);
    await openTab(page, "Gaps");
    await page.goBack();
    await page.getByRole("tab", { name: "API Endpoints", selected: true }).waitFor();
  });
});

testUnless(MISSING_BROWSER, "a wrong file or several items get a message, and a way back to the start", async () => {
  using folder = new TestFolder(SHOP);
  await withPage(async (page) => {
    await drop(page, `${folder.path}/package.json`);
    match(await page.getByRole("alert").innerText(), /package\.json is not an inventory.*Download JSON/);
    await drop(page, folder.path, `${folder.path}/package.json`);
    await page.getByText("2 items were dropped, and none was opened").waitFor();
    await drop(page, folder.path);
    await openTab(page, "API Endpoints");
    await drop(page, `${folder.path}/app.js`);
    await page.getByText("app.js is not an inventory").waitFor();
    await button(page, "/health").click();
    await page.locator("dialog pre", { hasText: "/health" }).first().waitFor();
    await page.keyboard.press("Escape");
    await button(page, "Back to the start").click();
    await button(page, "Try the example").click();
    await page.getByRole("heading", { name: "bakery" }).waitFor();
  });
});

testUnless(MISSING_BROWSER, "a folder that may lie inside a repository says which rules it misses", async () => {
  using folder = new TestFolder({ ".git/HEAD": "ref: refs/heads/main\n", "part/app.js": SHOP["app.js"] });
  await withPage(async (page) => {
    await drop(page, `${folder.path}/part`);
    await page.getByRole("status").getByText("cannot read the ignore rules above it").waitFor();
    await button(page, "Open another").click();
    await drop(page, folder.path);
    await openTab(page, "Gaps");
    equal(await page.getByText("ignore rules above it").count(), 0);
  });
});

testUnless(MISSING_BROWSER, "what is opened last stays, and starts without the last search and tab", async () => {
  using folder = new TestFolder(SHOP);
  await withPage(async (page) => {
    await dropInventory(page, fleetOf(3));
    await openTab(page, "API Endpoints");
    await page.getByRole("searchbox").fill("area1");
    await startNextWorkerWith(page, "FileSystemFileHandle.prototype.getFile = () => new Promise(() => {});");
    const [scanner] = await Promise.all([page.waitForEvent("worker"), drop(page, folder.path)]);
    await Promise.all([scanner.waitForEvent("close"), dropInventory(page, shopOf())]);
    await page.getByRole("tab", { name: "Overview", selected: true }).waitFor();
    equal(await page.getByRole("searchbox").inputValue(), "");
    equal(await page.getByRole("alert").count(), 0);
    equal(JSON.parse(await downloadJson(page)).name, "shop");
  });
});

testUnless(MISSING_BROWSER, "many documents are downloaded as one archive", async () => {
  const names = Array.from({ length: 12 }, (_, n) => `service${n}`);
  using folder = new TestFolder(
    Object.fromEntries(names.map((name) => [`${name}/package.json`, `{"name":"${name}"}`])),
  );
  await withPage(async (page) => {
    await drop(page, folder.path);
    const { name, bytes } = await downloaded(page, "Download the index");
    match(name, /-index\.zip$/);
    const paths = Object.keys(unzipSync(bytes));
    deepStrictEqual(names.filter((it) => !paths.includes(`.repo-orchestrator/context/${it}.md`)), []);
    equal((await downloaded(page, "Download stack.md")).name, "stack.md");
  });
});

testUnless(MISSING_BROWSER, "design.html is small, works offline, and downloads what scan prints", async () => {
  using folder = new TestFolder(SHOP);
  await folder.reposcan(["context", "--yes"]);
  ok(folder.read("docs/context/design.html").length < 1_000_000);
  // What only `merge` and `find` need would change the committed file with each edit.
  const { ends: _ends, notes: _notes, ...inventory } = await scan(openFolder(folder.path));
  await withPage(async (page) => {
    await openTab(page, "Architecture");
    await button(page, "Clients call /health").click();
    await page.getByRole("dialog").getByText(/app\.js:\d+/).waitFor();
    await page.keyboard.press("Escape");
    await openTab(page, "API Endpoints");
    await page.getByRole("searchbox").fill("health");
    await page.getByText("/terms").waitFor({ state: "detached" });
    equal(await page.locator("tbody tr").count(), 1);
    const labels = {
      json: "JSON",
      summary: "the summary",
      markdown: "Markdown",
      mermaid: "Mermaid",
      csv: "CSV",
      openapi: "OpenAPI",
      backstage: "the Backstage catalog",
    };
    for (const [format, label] of Object.entries(labels)) {
      equal((await downloaded(page, `Download ${label}`)).text, render(inventory, format), format);
    }
    folder.write("copy.html", (await downloaded(page, "Download this view as HTML")).text);
    await page.goto(`${pathToFileURL(`${folder.path}/copy.html`)}#tab=architecture`);
    await button(page, "Clients call /health").waitFor();
  }, `${folder.path}/docs/context/design.html`);
});

testUnless(
  MISSING_BROWSER,
  "a cancelled picker, a refusal, an empty folder and a crashed worker each say so",
  async () => {
    using empty = new TestFolder();
    using folder = new TestFolder(SHOP);
    await withPage(async (page) => {
      for (const [error, message] of [["AbortError", "No folder was chosen"], ["NotAllowedError", "did not allow"]]) {
        await page.evaluate(`void (showDirectoryPicker = () => Promise.reject(new DOMException("", "${error}")))`);
        await page.getByText("Choose a folder").click();
        await page.getByText(message).waitFor();
      }
      await drop(page, empty.path);
      await page.getByText(/empty|no files/i).waitFor();
      await startNextWorkerWith(page, "throw new Error('crash');");
      await drop(page, folder.path);
      await page.getByText("stopped unexpectedly").waitFor();
      await drop(page, folder.path);
      match(await downloadJson(page), /\/health/);
    });
  },
);

testUnless(
  MISSING_BROWSER,
  "a rescan keeps its worker, has a gap for a file that vanishes, and can be cancelled",
  async () => {
    using folder = new TestFolder(SHOP);
    await withPage(async (page) => {
      const runInWorkers = (code) => Promise.all(page.workers().map((it) => it.evaluate(`{${code}}; undefined`)));
      await drop(page, folder.path);
      await openTab(page, "Gaps");
      await runInWorkers(
        `const { getFile } = FileSystemFileHandle.prototype;
      FileSystemFileHandle.prototype.getFile = function () {
        return this.name === "orders.js" ? Promise.reject(new DOMException("", "NotFoundError")) : getFile.call(this);
      };`,
      );
      await page.getByText("Rescan").click();
      await page.getByText("This file cannot be read").waitFor();
      await runInWorkers("FileSystemFileHandle.prototype.getFile = () => new Promise(() => {});");
      await page.getByText("Rescan").click();
      await page.getByRole("button", { name: "Cancel" }).click();
      await page.getByText("The scan was cancelled").waitFor();
      await openTab(page, "API Endpoints");
      await button(page, "/health").click();
      await page.locator("dialog pre", { hasText: "/health" }).first().waitFor();
      await page.keyboard.press("Escape");
      await page.getByText("Rescan").click();
      await button(page, "/api/v1/orders").waitFor();
    });
  },
);

testUnless(
  MISSING_BROWSER,
  "a directory input gives the same facts, with secrets masked, on a narrow screen",
  async () => {
    using folder = new TestFolder({
      ...SHOP,
      "app.js": SHOP["app.js"].replace("\n// app.get", '\nconst password = "hunter2"; // app.get'),
    });
    const { stdout } = await folder.reposcan(["scan", "--format", "json"]);
    await withPage(async (page) => {
      await page.setViewportSize({ width: 360, height: 700 });
      await page.locator("input[webkitdirectory]").setInputFiles(folder.path);
      equal(await downloadJson(page), stdout);
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
      }
      await openTab(page, "API Endpoints");
      await page.getByRole("button", { name: "/health", exact: true }).click();
      doesNotMatch(await page.getByText("const password").first().innerText(), /hunter2/);
    });
  },
);

testUnless(MISSING_BROWSER, "the page saves documents into the folder, and keeps what a person wrote", async () => {
  // Only the origin's private file system can be written to without a prompt, and a page from disk has none.
  const html = Deno.readFileSync(`${ROOT}dist/reposcan.html`);
  await withPage(async (page) => {
    await page.route("**/*", (route) => route.fulfill({ body: Buffer.from(html), contentType: "text/html" }));
    await page.goto(STATIC_HOST);
    await page.evaluate(async (app) => {
      const root = await navigator.storage.getDirectory();
      globalThis.showDirectoryPicker = () => Promise.resolve(root);
      globalThis.open = async (...names) => {
        let folder = root;
        for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
        return folder.getFileHandle(names.at(-1), { create: true });
      };
      for (const [path, text] of [["app.js", app], ["docs/context/architecture.md", "Ours."]]) {
        const stream = await (await open(...path.split("/"))).createWritable();
        await stream.write(text);
        await stream.close();
      }
    }, SHOP["app.js"]);
    await page.getByText("Choose a folder").click();
    await page.getByText("More", { exact: true }).click();
    await page.getByText("Save the project context into the folder").click();
    await page.getByText("architecture.md: kept").waitFor();
    const read = (name) =>
      page.evaluate(async (name) => (await (await open("docs", "context", name)).getFile()).text(), name);
    equal(await read("architecture.md"), "Ours.");
    match(await read("context.json"), /\/health/);
    const edited = (await read("context.json")).replace('"auth": null', '"auth": "SAML"');
    await page.evaluate(async (files) => {
      for (const [path, text] of files) {
        const stream = await (await open(...path.split("/"))).createWritable();
        await stream.write(text);
        await stream.close();
      }
    }, [["docs/context/context.json", edited], ["app.js", SHOP["app.js"].replace("/health", "/pulse")]]);
    await page.getByText("Rescan").click();
    await page.getByText("architecture.md: kept").waitFor({ state: "detached" });
    await page.getByText("More", { exact: true }).click();
    await page.getByText("Save the project context into the folder").click();
    await page.getByText("context.json: written").waitFor();
    match(await read("context.json"), /"SAML"[^]*\/pulse/);
  });
});
