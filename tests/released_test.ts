// `released/version-1` is what commit 82d28cd wrote for a small shop, and what a user then added. It never changes.
import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import * as fc from "npm:fast-check@5.0.1";
import { TestFolder } from "./support/cli.ts";
import { Documents } from "./support/documents.ts";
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

const PAGE = ".repo-orchestrator/context/shop.md";
const CONTEXT = "docs/context/context.json";

function changeCode(documents) {
  documents.edit("app.js", "/orders", "/refunds");
  documents.edit("app.js", "KAFKA_BROKER", "BROKERS");
  documents.edit("package.json", "^4.19.2", "^5.0.0");
}

Deno.test("released documents that were edited lose their stale facts, and nothing else", async () => {
  const documents = new Documents({ ...SHOP }, "clone");
  documents.edit(PAGE, "None identified.\n\n## Cross", "We retry twice.\n\n## Cross");
  documents.edit(PAGE, "| `GET /teas", "| `GET /proxied` | By the gateway | |\n$&");
  documents.edit(PAGE, "## Data stores\n\n", "$&- One\n- Two\n- Three\n- Four\n\n");
  documents.edit(CONTEXT, '"auth": null', '"auth": "SAML"');
  documents.edit(REGISTRY, '"dependsOn": []', '"dependsOn": ["billing"]');
  changeCode(documents);
  equal((await documents.drifted()).length, 8);
  await documents.run();
  for (const path of Object.keys(SHOP)) doesNotMatch(documents.files[path], /\/orders|4\.19\.2|KAFKA_BROKER/, path);
  match(
    documents.files[PAGE],
    /"loyalty"[^]*`POST \/refunds`[^]*By the gateway[^]*- Four[^]*twice\.\n\n## Cross[^]*midnight/,
  );
  match(documents.files["docs/context/architecture.md"], /We keep prices in cents/);
  equal(parseValid("context", documents.files[CONTEXT]).tech_stack.backend.auth, "SAML");
  const { repos } = parseValid("registry", documents.files[REGISTRY]);
  deepStrictEqual(repos.map(({ name, owns, dependsOn }) => [name, owns[0], dependsOn]), [["shop", "loyalty", [
    "billing",
  ]]]);
  deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
});

Deno.test("where a released file does not show who wrote a line or a value, it stays", async () => {
  const documents = new Documents({ ...SHOP });
  delete documents.files["docs/context/design.html"];
  documents.edit(PAGE, "| Show tea |", "| Our best page |");
  documents.edit(CONTEXT, '"Show tea"', '"Our best page"');
  changeCode(documents);
  await documents.run();
  for (const path of [PAGE, CONTEXT]) match(documents.files[path], /^(?=[^]*Our best page)(?=[^]*\/refunds)/);
  deepStrictEqual(JSON.parse(documents.files[REGISTRY]).repos[0].endpoints, ["POST /refunds", "GET /teas/{id}"]);
});

Deno.test("released documents that are edited at random places lose no word over two changes of the code", async () => {
  const pages = Object.keys(SHOP).filter((path) => path.endsWith(".md") && SHOP[path].includes("<!-- Written by"));
  const forms = ["\nW\n", "\n\nW\n\n", "\n\n## W\n\n", "\n- W\n", "\n| W | x |\n"];
  const edits = fc.array(fc.tuple(fc.constantFrom(...pages), fc.nat(), fc.constantFrom(...forms)), { maxLength: 6 });
  const property = fc.asyncProperty(edits, edits, async (...rounds) => {
    const documents = new Documents({ ...SHOP });
    const words = [];
    for (const [round, route] of ["/refunds", "/returns"].entries()) {
      for (const [path, choice, form] of rounds[round]) {
        const text = documents.files[path];
        const places = [...text.slice(0, text.indexOf("<!--")).matchAll(/\n/g)].filter((it) =>
          it.index > text.indexOf("# ")
        );
        const at = places[choice % places.length].index;
        words.push([path, `word${words.length}x`]);
        documents.files[path] = text.slice(0, at) + form.replace("W", words.at(-1)[1]) + text.slice(at + 1);
      }
      documents.edit("app.js", /\/orders|\/refunds/, route);
      await documents.run();
      for (const [path, word] of words) equal(documents.files[path].split(word).length, 2);
      ok(documents.files[PAGE].includes(`| \`POST ${route}\``));
      deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
    }
  });
  await fc.assert(property, {
    seed: Number(Deno.env.get("FUZZ_SEED") ?? 1),
    numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 8),
  });
});

Deno.test("a version that the release erased, when a correction named the same framework, is no user's edit", async () => {
  const documents = new Documents({ ...SHOP }, "clone");
  documents.edit("reposcan.yaml", /$/, '  - "backend is Express"\n');
  documents.edit(CONTEXT, '"version": "^4.19.2"', '"version": null');
  await documents.run();
  equal(parseValid("context", documents.files[CONTEXT]).tech_stack.backend.version, "^4.19.2");
});
