import { deepStrictEqual, equal, match } from "node:assert";
import axe from "npm:axe-core@4.14.1";
import { drop, MISSING_BROWSER, withPage } from "./support/browser.ts";
import { TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { testUnless } from "./support/skip.ts";

const SHOP = readFixture("express");
const openTab = (page, name) => page.getByRole("tab", { name }).click();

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
