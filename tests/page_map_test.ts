import { deepStrictEqual, equal, match, notEqual, ok } from "node:assert";
import {
  button,
  collisions,
  downloaded,
  drawn,
  dropInventory,
  MISSING_BROWSER,
  openTab,
  settled,
  withInventory,
  withPage,
} from "./support/browser.ts";
import { fleetOf, inventoryOf, projectAt, shopOf, systemOf } from "./support/inventories.ts";
import { testUnless } from "./support/skip.ts";

/** How the services of Google's microservices-demo and of .NET's eShop are linked. */
const REAL_SYSTEMS = {
  "microservices-demo": `loadgenerator calls frontend
    frontend calls ads cart checkout currency catalog recommendation shipping assistant
    checkout calls cart currency email payment catalog shipping
    recommendation calls catalog
    cart uses Spanner PostgreSQL Redis
    catalog uses AlloyDB PostgreSQL
    assistant uses AlloyDB Gemini`,
  eShop: `WebApp calls Basket Catalog Identity Ordering
    WebApp uses OpenAI
    ClientApp calls Basket
    WebhookClient calls Identity Webhooks
    Basket calls Identity
    Basket uses RabbitMQ Redis
    Catalog event Ordering Webhooks
    Catalog uses OpenAI PostgreSQL RabbitMQ
    Identity uses PostgreSQL
    OrderProcessor event Ordering
    OrderProcessor uses PostgreSQL RabbitMQ
    Ordering calls Identity
    Ordering event Basket Catalog PaymentProcessor WebApp Webhooks
    Ordering uses PostgreSQL RabbitMQ
    PaymentProcessor event Ordering
    PaymentProcessor uses RabbitMQ
    Webhooks calls Identity
    Webhooks uses PostgreSQL RabbitMQ`,
};

const onMap = (inventory, use) =>
  withInventory(inventory, async (page) => (await openTab(page, "Architecture"), use(page)));
const box = (page, label) => page.locator(".diagram").getByRole("button", { name: new RegExp(`^${label}(:|$)`) });
const view = (page) => page.locator(".canvas").getAttribute("transform");

testUnless(
  MISSING_BROWSER,
  "an arrow opens its calls or events, with file and line",
  () =>
    onMap(shopOf(), async (page) => {
      const dialog = page.getByRole("dialog");
      await button(page, /^checkout calls cart/).click();
      match(await dialog.innerText(), /POST \/orders[^]*checkout\/client\.go:44/);
      await button(dialog, "Close").click();
      await button(page, /^cart sends events to mailer/).click();
      match(await dialog.innerText(), /order\.placed[^]*cart\/bus\.go:30[^]*mailer\/listen\.go:8/);
      await button(dialog, "Close").click();
      await button(page, /^gateway calls checkout/).click();
      match(await dialog.innerText(), /gateway\/client\.go:12/);
    }),
);

testUnless(
  MISSING_BROWSER,
  "a chosen service shows with its neighbours, and what it has",
  () =>
    onMap(shopOf(), async (page) => {
      await box(page, "cart").click();
      deepStrictEqual(await drawn(page, "box"), ["Redis", "cart", "checkout", "mailer"]);
      const profile = await page.getByRole("region", { name: "cart" }).innerText();
      match(profile, /@acme\/carts[^]*Callers\s+checkout[^]*POST \/orders[^]*User[^]*order\.placed/);
      await box(page, "Redis").click();
      deepStrictEqual(await drawn(page, "box"), ["Redis", "cart"]);
      await button(page, "Whole system").click();
      await box(page, "gateway").click();
      deepStrictEqual(await drawn(page, "box"), ["checkout", "gateway"]);
    }),
);

testUnless(
  MISSING_BROWSER,
  "kinds of arrow can be switched off, and tests and libraries start so",
  () =>
    onMap(shopOf(), async (page) => {
      deepStrictEqual(await drawn(page, "box"), ["Redis", "cart", "checkout", "gateway", "mailer"]);
      for (const name of ["Libraries", "Test projects"]) await page.getByRole("checkbox", { name }).check();
      for (const name of ["Events", "Uses"]) await page.getByRole("checkbox", { name }).uncheck();
      deepStrictEqual(await drawn(page, "handle"), [
        "cart imports shared",
        "checkout calls cart: http",
        "e2e calls checkout",
        "gateway calls checkout: http",
      ]);
    }),
);

testUnless(MISSING_BROWSER, "no arrow crosses a box, and no label covers another", () =>
  withPage(async (page) => {
    for (const [name, lines] of Object.entries(REAL_SYSTEMS)) {
      const system = { ...systemOf(lines), name };
      await dropInventory(page, system);
      await openTab(page, "Architecture");
      equal((await drawn(page, "handle")).length, system.links.length);
      deepStrictEqual(await collisions(page), []);
      await box(page, "(frontend|Ordering)").click();
      deepStrictEqual(await collisions(page), []);
    }
  }));

testUnless(
  MISSING_BROWSER,
  "hundreds of repositories start grouped, and open on demand",
  () =>
    onMap(fleetOf(300), async (page) => {
      equal((await drawn(page, "box")).length, 10);
      await button(page, /^@acme\/search calls @acme\/identity: 30 links/).click();
      await button(page.getByRole("dialog"), "search-api-1 calls identity-api-2").click();
      await page.getByRole("dialog").getByText("/area2/item0/{id}").waitFor();
      await page.keyboard.press("Escape");
      await box(page, "@acme/search").click();
      equal((await drawn(page, "box")).filter((name) => name.startsWith("search-")).length, 30);
      await page.getByLabel("Project", { exact: true }).selectOption("identity-api-2");
      ok((await drawn(page, "box")).includes("@acme/billing"), "its many callers are grouped too");

      const projects = Array.from({ length: 200 }, (_, n) => projectAt(`repo${1000 + n}`));
      await dropInventory(page, inventoryOf({ name: "unowned", projects }));
      await openTab(page, "Architecture");
      await box(page, "repo1000 to repo1016").click();
      equal((await drawn(page, "box")).length, 17);
    }),
);

testUnless(
  MISSING_BROWSER,
  "the wheel scrolls the page, and zooms only with Ctrl",
  () =>
    onMap(systemOf(REAL_SYSTEMS.eShop), async (page) => {
      const before = await view(page);
      await page.mouse.move(640, 400);
      await page.mouse.wheel(0, 60);
      while (await page.evaluate("scrollY") === 0) await page.waitForTimeout(20);
      equal(await view(page), before);
      await page.keyboard.down("Control");
      await page.mouse.wheel(0, -100);
      await page.locator(`.canvas:not([transform="${before}"])`).waitFor();
    }),
);

testUnless(MISSING_BROWSER, "the map can be used by keyboard", () =>
  onMap(shopOf(), async (page) => {
    const focused = () => page.evaluate("document.activeElement.firstChild.textContent");
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("group", { name: "Architecture diagram" }).focus();
    const before = await view(page);
    await press("+", "+", "+", "ArrowRight", "ArrowRight");
    notEqual(await view(page), before);
    await press("Tab");
    match(await focused(), /^gateway: /);
    ok((await box(page, "gateway").boundingBox()).x > 0, "what has the focus is in sight");
    await press("Tab", "Enter");
    await page.getByRole("dialog", { name: "gateway calls checkout" }).waitFor();
    await press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    match(await focused(), /^gateway calls checkout/);
    await press("Tab", "Space");
    await page.getByRole("region", { name: "checkout" }).waitFor();
    await settled(page);
    match(await focused(), /^checkout: /);
  }));

testUnless(
  MISSING_BROWSER,
  "the saved picture is whole, and scanned text stays text in it",
  () =>
    onMap(shopOf("<script>&\x01</script>"), async (page) => {
      await button(page, "Zoom in").click();
      const { name, text } = await downloaded(page, "Save as SVG");
      match(name, /-map\.svg$/);
      const picture = await page.evaluate((text) => {
        const all = [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*")];
        const texts = all.filter((it) => it.tagName === "text").map((it) => it.textContent);
        return { tags: [...new Set(all.map((it) => it.tagName))].sort(), texts };
      }, text);
      deepStrictEqual(picture.tags, ["g", "path", "rect", "svg", "text", "title"]);
      ok(picture.texts.includes("cart<script>&\\u{1}</script>") && picture.texts.includes("Redis"));
      match(text, /<path [^>]*stroke="rgb\(26, 86, 196\)"/);
    }),
);
