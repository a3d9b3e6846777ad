// `released/version-1` is what commit 82d28cd wrote for a small shop, and what a user then added. It never changes.
import { deepStrictEqual, equal, match, ok } from "node:assert";
import { TestFolder } from "./support/cli.ts";
import { readFolder } from "./support/fixtures.ts";
import { parseValid } from "./support/schemas.ts";

const SHOP = readFolder("tests/released/version-1/shop");
const INVENTORY = readFolder("tests/released/version-1")["inventory.json"];
const REGISTRY = ".repo-orchestrator/registry.json";

Deno.test("a released inventory opens, and has every fact that a scan of its tree has today", async () => {
  using folder = new TestFolder({ ...SHOP, "../inventory.json": INVENTORY });
  parseValid("inventory", INVENTORY);
  const { code, stdout } = await folder.reposcan(["diff", "../inventory.json", ".", "--fail-on", "any"]);
  deepStrictEqual([code, stdout], [0, "No changes.\n"]);
});

Deno.test("released documents and settings are built upon, and keep what the user added", async () => {
  using folder = new TestFolder({ ...SHOP, "app.js": `${SHOP["app.js"]}app.get("/refunds", listRefunds);\n` });
  for (const args of [["stack"], ["context", "--correct", "add Stripe"], ["index"]]) {
    equal((await folder.reposcan(args)).code, 0);
  }
  const context = parseValid("context", folder.read("docs/context/context.json"));
  deepStrictEqual(context.tech_stack.additional.map(({ name }) => name), ["Redis", "Stripe"]);
  ok(context.api_endpoints.some(({ path }) => path === "/refunds"));
  match(folder.read("reposcan.yaml"), /^# The old prototype is kept[^]*- prototype\n/);
  match(folder.read("specs/docs/technology/stack.md"), /3 endpoints/);
  match(folder.read("docs/context/design.html"), /\/refunds/);
  match(folder.read("docs/context/architecture.md"), /We keep prices in cents/);
  match(folder.read(".repo-orchestrator/context/shop.md"), /"?loyalty"?\n[^]*Orders placed at midnight/);
  const [{ owns, userEdited }] = parseValid("registry", folder.read(REGISTRY)).repos;
  deepStrictEqual([owns[0], userEdited], ["loyalty", true]);
});
