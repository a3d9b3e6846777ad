import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import axe from "npm:axe-core@4.14.1";
import { diff } from "../mod.ts";
import {
  button,
  collisions,
  drawn,
  drop,
  dropInventory,
  MISSING_BROWSER,
  openTab,
  settled,
  withInventory,
  withPage,
} from "./support/browser.ts";
import { TestFolder } from "./support/cli.ts";
import { monolithOf, shopOf } from "./support/inventories.ts";
import { testUnless } from "./support/skip.ts";

const rows = (page) => page.locator("tbody tr").allInnerTexts();

function compareWith(page, inventory) {
  return page.getByRole("tabpanel").locator("input[type=file]").evaluate((input, text) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([text], "old.json"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));
  }, JSON.stringify(inventory));
}

function earlierShop(tag = "") {
  const shop = shopOf(tag);
  shop.endpoints[1].authentication = { state: "required", by: ["requireLogin"] };
  shop.endpoints.push({ ...shop.endpoints[1], path: `/coupons${tag}` });
  shop.schemas.NewOrder.required = [];
  return shop;
}

/** Calls `check` on each tab, on a chosen service, on a search, and on the first fact of each kind. */
async function onEachView(page, tag, check) {
  await openTab(page, "Compare");
  await compareWith(page, earlierShop(tag));
  await page.locator("tbody").waitFor();
  const tabs = await page.getByRole("tab").all();
  equal(tabs.length, 10);
  for (const tab of tabs) {
    await tab.click();
    await settled(page);
    await check();
  }
  const facts = [
    `endpoint:cart:POST /orders${tag}`,
    `call:checkout:POST /orders${tag}`,
    `model:cart:User${tag}`,
    `event:cart:order.placed${tag}`,
    `link:checkout:checkout calls cart${tag}`,
    `gap::These routes are attached at run time${tag}`,
    "schema::NewOrder",
  ];
  for (const place of [{ tab: "architecture", project: "cart" }, { query: "r" }, ...facts.map((fact) => ({ fact }))]) {
    await page.goto(`${page.url().split("#")[0]}#${new URLSearchParams(place)}`);
    await page.locator(place.fact ? "dialog section" : ".profile, .results").first().waitFor();
    await settled(page);
    await check();
  }
}

testUnless(
  MISSING_BROWSER,
  "an endpoint shows its contract, and impact can be walked both ways",
  () =>
    withInventory(shopOf(), async (page) => {
      const dialog = page.getByRole("dialog");
      const follow = async (name) => {
        await button(dialog, name).first().click();
        await page.getByRole("dialog", { name }).waitFor();
        return dialog.innerText();
      };
      await openTab(page, "API Endpoints");
      await button(page, "/orders").click();
      const text = await dialog.innerText();
      match(text, /required by requireLogin[^]*dryRun boolean in query · default false/);
      match(text, /body NewOrder required[^]*couponCode string or null[^]*lines list of Line required/);
      match(text, /201 list of Line[^]*quantity integer ≥ 1[^]*409 no body[^]*reads User email\s+cart\/store\.go:21/);
      await button(dialog, "Fields of lines").click();
      equal(await dialog.getByText("quantity").count(), 2);

      match(await follow("User"), /Read by\s+POST \/orders/);
      await follow("POST /orders");
      match(await follow("NewOrder"), /Used by\s+POST \/orders/);
      await follow("POST /orders");
      match(await follow("order.placed"), /Sent while handling\s+POST \/orders[^]*Consumers[^]*mailer\/listen\.go:8/);
      await follow("POST /orders");
      match(await follow("POST /orders"), /Answered by[^]*Sent while handling\s+POST \/pay/);
      match(await follow("POST /pay"), /unknown not understood: mystery[^]*calls POST \/orders/);
    }),
);

testUnless(
  MISSING_BROWSER,
  "endpoints can be filtered by authentication",
  () =>
    withInventory(shopOf(), async (page) => {
      await openTab(page, "API Endpoints");
      for (const [name, paths] of [["none", "/prices"], ["unknown", "/pay"], ["any", "/orders,/prices,/pay"]]) {
        await page.getByRole("radio", { name }).check();
        equal((await page.locator("tbody .link").allInnerTexts()).join(), paths);
      }
    }),
);

testUnless(
  MISSING_BROWSER,
  "each relation is drawn once, in its direction, and many start at one model",
  () =>
    withInventory(shopOf(), async (page) => {
      await openTab(page, "Data Models");
      deepStrictEqual(await drawn(page, "handle"), [
        "Alias is many to one with Tag: aliases",
        "Invoice is one to one with Order: order_id",
        "Order is many to many with Tag: tags",
        "Order is many to one with User: buyer",
        "Order is many to one with User: seller_id",
        "User is many to one with User: manager",
      ]);
      deepStrictEqual(await collisions(page), []);
      equal(await page.locator(".canvas .many-end").count(), 6);
      await button(page.locator(".diagram"), "Invoice").click();
      deepStrictEqual(await drawn(page, "box"), ["Invoice", "Order"]);

      await dropInventory(page, monolithOf(100));
      await openTab(page, "Data Models");
      await button(page.locator(".diagram"), "Record50").click();
      deepStrictEqual(await drawn(page, "box"), ["Record0", "Record16", "Record49", "Record50", "Record51"]);
    }),
);

testUnless(
  MISSING_BROWSER,
  "a gap says what it hides, and its setting can be copied",
  () =>
    withInventory(shopOf(), async (page) => {
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await openTab(page, "Gaps");
      match((await rows(page))[0], /attached at run time[^]*cart\/plugins\.go:5[^]*endpoints · 3 places[^]*Say where/);
      await button(page, "Copy").click();
      await button(page, "Copied").waitFor();
      const setting = JSON.parse(`{${await page.evaluate("navigator.clipboard.readText()")}}`);
      deepStrictEqual(setting, { mounts: [{ files: "plugins/**", prefix: "/PREFIX" }] });
    }),
);

testUnless(
  MISSING_BROWSER,
  "one search finds each kind of fact by the words that people type, on any tab",
  () =>
    withInventory(shopOf(), async (page) => {
      await openTab(page, "Agent Components");
      const best = page.getByRole("region", { name: "Search results" }).getByRole("button").first();
      const searches = {
        "coupon codes": "NewOrder.couponCode",
        "dry run": "dryRun",
        "smtp host": "SMTP_HOST",
        "orders placed": "order.placed",
        "price": "GET /prices",
        "nginx": "gateway/nginx.conf",
        "attached routes": "These routes are attached at run time",
        "usersEmail": "users.email",
        "user email": "users.email",
      };
      for (const [query, title] of Object.entries(searches)) {
        await page.getByRole("searchbox").fill(query);
        await best.getByText(title).waitFor();
      }
      await best.click();
      await page.getByRole("dialog", { name: "User" }).waitFor();
    }),
);

testUnless(
  MISSING_BROWSER,
  "two inventories are compared as diff compares them",
  () =>
    withInventory(shopOf(), async (page) => {
      await openTab(page, "Compare");
      await compareWith(page, { name: "no inventory" });
      match(await page.getByRole("alert").innerText(), /old\.json is not an inventory/);
      await compareWith(page, earlierShop());
      const { changes } = diff(earlierShop(), shopOf());
      await page.getByText(`${changes.length} changes, ${changes.filter((it) => it.breaking).length} breaking.`)
        .waitFor();
      const shown = await rows(page);
      equal(shown.length, changes.length);
      ok(shown.some((row) => /removed\s+endpoint\s+GET \/coupons\s+breaking/.test(row)));
      ok(shown.some((row) => /request field[^]*lines[^]*breaking[^]*checkout\/client\.go:44/.test(row)));
      await button(page, "Swap").click();
      await page.locator("tr", { hasText: /added.*\/coupons/ }).waitFor();
    }),
);

testUnless(
  MISSING_BROWSER,
  "a copied address reopens the same view, and Back steps back",
  () =>
    withInventory(shopOf(), async (page) => {
      await openTab(page, "API Endpoints");
      await button(page, "Path").click();
      await button(page, "Path").click();
      await button(page, "/orders").click();
      await button(page.getByRole("dialog"), "User").click();
      await button(page.getByRole("dialog"), "Back").click();
      await page.getByRole("dialog", { name: "POST /orders" }).waitFor();
      const address = page.url();
      await page.goBack();
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await page.goBack();
      await page.locator("th[aria-sort=ascending]").waitFor();

      await page.goto("about:blank");
      await page.goto(address);
      await dropInventory(page, shopOf());
      await page.getByRole("dialog", { name: "POST /orders" }).waitFor();
      deepStrictEqual(await page.locator("tbody .link").allInnerTexts(), ["/prices", "/pay", "/orders"]);
      await page.goto(`${address.split("#")[0]}#fact=arrows:%25&group=x&model=y&sort=z&tab=models`);
      await page.getByRole("dialog", { name: "No such fact" }).waitFor();
    }),
);

testUnless(
  MISSING_BROWSER,
  "an inventory of the first release shows whole, and claims nothing that it lacks",
  async () => {
    const shop = shopOf();
    const endpoints = shop.endpoints.map(({ request: _, responses: _r, authentication: _a, effects: _e, ...rest }) => (
      { ...rest, body: "NewOrder", parameters: [{ name: "page", in: "query", type: "int", required: false }] }
    ));
    const gaps = [{ kind: "skipped", message: "Too large" }];
    const events = shop.events.map((it) => ({ ...it, schema: undefined }));
    using folder = new TestFolder({
      "old.json": JSON.stringify({ ...shop, endpoints, events, gaps, schemas: undefined, calls: undefined }),
    });
    await withPage(async (page) => {
      await drop(page, `${folder.path}/old.json`);
      await openTab(page, "Gaps");
      match((await rows(page))[0], /Too large/);
      await openTab(page, "Architecture");
      await button(page, /^checkout calls cart/).click();
      await page.getByRole("dialog").getByText("checkout/client.go:12").waitFor();
      await page.keyboard.press("Escape");
      await openTab(page, "API Endpoints");
      equal(await page.getByRole("radio").count(), 0);
      await button(page, "/orders").click();
      const text = await page.getByRole("dialog").innerText();
      match(text, /NewOrder[^]*page int in query[^]*cart\/routes\.go:7/);
      doesNotMatch(text, /Effects|Callers|Responses|Authentication/);
    });
  },
);

testUnless(
  MISSING_BROWSER,
  "no view has a serious fault of accessibility, in either theme",
  () =>
    withInventory(shopOf(), async (page) => {
      await page.evaluate(axe.source);
      await onEachView(page, "", async () => {
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
          const serious = violations.filter(({ impact }) => /serious|critical/.test(impact));
          deepStrictEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], page.url());
        }
      });
    }),
);

testUnless(MISSING_BROWSER, "each view keeps long markup as text, and fits a narrow window", () => {
  const tag = `<img/src=x/onerror=alert(1)>${"x".repeat(80)}`;
  return withInventory(shopOf(tag), async (page) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await onEachView(page, tag, async () => {
      equal(await page.locator("img").count(), 0);
      const overflowing = await page.locator("html, dialog, .table").evaluateAll((all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.tagName)
      );
      deepStrictEqual(overflowing, [], page.url());
    });
  });
});
