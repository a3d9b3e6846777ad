import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert";
import { Buffer } from "node:buffer";
import axe from "npm:axe-core@4.14.1";
import { downloadJson, drop, MISSING_BROWSER, STATIC_HOST, withPage } from "./support/browser.ts";
import { ROOT, TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { testUnless } from "./support/skip.ts";

const SHOP = readFixture("express");
const openTab = (page, name) => page.getByRole("tab", { name }).click();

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

testUnless(
  MISSING_BROWSER,
  "no tab of the example has a serious fault of accessibility, in either theme",
  () =>
    withPage(async (page) => {
      await page.getByText("Try the example").click();
      await openTab(page, "Overview");
      await page.evaluate(axe.source);
      const tabs = await page.getByRole("tab").all();
      equal(tabs.length, 9);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        for (const tab of tabs) {
          await tab.click();
          const { violations } = await page.evaluate("axe.run()");
          const serious = violations.filter(({ impact }) => /serious|critical/.test(impact));
          deepStrictEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
        }
      }
    }),
);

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

testUnless(MISSING_BROWSER, "a file that is no inventory gives a message, and the page still works", async () => {
  using folder = new TestFolder(SHOP);
  await withPage(async (page) => {
    await drop(page, `${folder.path}/package.json`);
    match(await page.getByRole("alert").innerText(), /package\.json is .*inventory/);
    await drop(page, folder.path);
    await openTab(page, "Overview");
  });
});

testUnless(MISSING_BROWSER, "design.html works offline", async () => {
  using folder = new TestFolder(SHOP);
  await folder.reposcan(["context", "--yes"]);
  await withPage(async (page) => {
    await openTab(page, "Architecture");
    await page.locator(".diagram .box.project").waitFor();
    await openTab(page, "API Endpoints");
    await page.getByRole("searchbox").fill("health");
    await page.getByText("/terms").waitFor({ state: "detached" });
    equal(await page.locator("tbody tr").count(), 1);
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

testUnless(MISSING_BROWSER, "a scan can be cancelled, and a file that vanishes during one is a gap", async () => {
  using folder = new TestFolder(SHOP);
  await withPage(async (page) => {
    await drop(page, folder.path);
    await openTab(page, "Gaps");
    await startNextWorkerWith(
      page,
      `const { getFile } = FileSystemFileHandle.prototype;
      FileSystemFileHandle.prototype.getFile = function () {
        return this.name === "orders.js" ? Promise.reject(new DOMException("", "NotFoundError")) : getFile.call(this);
      };`,
    );
    await page.getByText("Rescan").click();
    await page.getByText("This file cannot be read").waitFor();
    await startNextWorkerWith(page, "FileSystemFileHandle.prototype.getFile = () => new Promise(() => {});");
    await page.getByText("Rescan").click();
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByText("The scan was cancelled").waitFor();
  });
});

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
      await page.getByRole("button", { name: "/health" }).click();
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
