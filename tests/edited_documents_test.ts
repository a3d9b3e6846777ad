import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import * as fc from "npm:fast-check@5.0.1";
import { format } from "npm:prettier@3.10.3";
import { runProgram, TestFolder } from "./support/cli.ts";
import { Documents, withDocuments } from "./support/documents.ts";
import { parseValid } from "./support/schemas.ts";

const STACK = "specs/docs/technology/stack.md";
const CONTEXT = "docs/context/context.json";
const ARCHITECTURE = "docs/context/architecture.md";
const DESIGN = "docs/context/design.html";
const PAGE = ".repo-orchestrator/context/shop.md";
const REGISTRY = ".repo-orchestrator/registry.json";
const MARKDOWN = [STACK, ARCHITECTURE, "docs/context/tech-stack.md", PAGE, ".claude/agents/repo-shop.md"];

const SHOP = {
  "README.md":
    `# Shop\n\nSells _tea_ & "pots" for $5 * 2 to people who'd brew it at home, and ships it to each of them.`,
  "requirements.txt": "flask==3.0.0\npsycopg2\ntyping_extensions==4.*\n",
  "app.py": `import os
from flask import Flask
app = Flask(__name__)
KEY = os.environ["SHOP_KEY"]
@app.get("/teas/<tea_id>")
def show_tea(tea_id):
    """Shows a | b, __all__ of <it>."""
@app.post("/orders")
def place_order(): ...
`,
  "db/schema.sql": "CREATE TABLE teas (id int, name text);\nCREATE TABLE pots (id int);",
};

function changeCode(documents) {
  documents.edit("app.py", "/orders", "/refunds");
  documents.edit("requirements.txt", "psycopg2", "redis");
}

for (
  const [what, path, old, replacement, drifted] of [
    ["an endpoint", "app.py", "/orders", "/carts", "context.json architecture.md design.html registry.json shop.md"],
    ["a dependency", "requirements.txt", "4.*", "5.*", "stack.md architecture.md design.html"],
    ["a column", "db/schema.sql", "name", "title", "context.json design.html shop.md"],
    ["a variable", "app.py", "SHOP_KEY", "SHOP_ID", "design.html shop.md"],
  ]
) {
  Deno.test(`${what} is drift in the edited documents that show it, until the next run`, () =>
    withDocuments(SHOP, async (documents) => {
      for (const it of [...MARKDOWN, DESIGN]) documents.files[it] += "\nOur note.\n";
      deepStrictEqual(await documents.drifted(), []);
      documents.edit(path, old, replacement);
      equal((await documents.drifted()).join(" "), drifted);
      await documents.run();
      deepStrictEqual(await documents.drifted(), []);
      for (const it of [...MARKDOWN, DESIGN]) match(documents.files[it], /\nOur note\.\n/);
    }));
}

Deno.test("another folder name, stray files, counts, moved lines and CRLF are no drift", () =>
  withDocuments(SHOP, async (documents) => {
    documents.name = "workspace";
    deepStrictEqual(await documents.run(), []);
    for (const path of [...MARKDOWN, CONTEXT, DESIGN, REGISTRY]) documents.edit(path, /\n/g, "\r\n");
    deepStrictEqual(await documents.run(), []);
    const strays = [
      ".DS_Store",
      "db/.DS_Store",
      "tmp/run.log",
      ".env",
      "tests/test_a.py",
      "services/a.py",
      "a.py",
      "b.py",
      "try.sh",
    ];
    for (const path of strays) documents.files[path] = "\n";
    documents.edit("app.py", "import os", "# A comment.\n\nimport os");
    deepStrictEqual(await documents.drifted(), []);
    await documents.run();
    match(documents.files[STACK], /\| Python \| 5 \|/);
    deepStrictEqual(JSON.parse(documents.files[REGISTRY]).repos.map((it) => [it.name, it.userEdited]), [[
      "shop",
      false,
    ]]);
  }));

const FORMATTERS = {
  Prettier: (filepath, text) => format(text, { filepath }),
  "Prettier that wraps": (filepath, text) =>
    format(text, { filepath, proseWrap: "always", printWidth: 40, singleQuote: true, useTabs: true }),
  async "deno fmt"(path, text) {
    const command = [Deno.execPath(), "fmt", "--no-config", "--ext", path.split(".").at(-1), "-"];
    const { code, stdout, stderr } = await runProgram(command, { stdin: text });
    equal(code, 0, stderr);
    return stdout;
  },
};

for (const [name, formatted] of Object.entries(FORMATTERS)) {
  Deno.test(`what ${name} does is neither drift nor an edit`, () =>
    withDocuments(SHOP, async (documents) => {
      const scriptOf = (html) => /<script type="module">([^]*?)<\/script>/.exec(html)[1];
      const untouched = new Documents({ ...documents.files });
      const paths = Object.keys(documents.files).filter((path) => !(path in SHOP));
      for (const path of paths) documents.files[path] = await formatted(path, documents.files[path]);
      ok(
        scriptOf(documents.files[DESIGN]) === scriptOf(untouched.files[DESIGN]),
        "The policy would refuse the script.",
      );
      deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
      for (const it of [documents, untouched]) changeCode(it), await it.run();
      for (const path of paths) {
        equal(await formatted(path, documents.files[path]), await formatted(path, untouched.files[path]));
      }
    }));
}

Deno.test("people's text stays in its place, and a line that they reworded or deleted does not come back", () =>
  withDocuments(SHOP, async (documents) => {
    documents.edit(PAGE, "## Purpose\n\n", "## Why we exist\n\nAsk Ana.\n\n");
    documents.edit(PAGE, "\n\n### Events\n\nNone identified.", "\n\nAll need a key.\n\n#### Limits\n\n- Ten\n$&");
    documents.edit(PAGE, "## Glossary\n\nNone identified.", "## Glossary\n\nPot: holds tea.");
    documents.edit(PAGE, "| Place order |", "| Takes the money |");
    documents.files["app.py"] += '@app.get("/zones")\ndef list_zones(): ...\n';
    await documents.run();
    const page = documents.files[PAGE];
    match(
      page,
      /# `shop` — context\n\n## Why we exist\n\nAsk Ana\.\n\nSells.*\n\nThe repository.*3 endpoints.*\n\n## Arch/,
    );
    match(
      page,
      /--- \|\n.*Takes the money.*\n.*\/teas.*\n.*\/zones.*\n\nAll need a key\.\n\n#### Limits\n\n- Ten\n+### Events/,
    );
    match(page, /## Glossary\n\nPot: holds tea\.\n\n<!--/);
    doesNotMatch(page, /Place order/);
  }));

Deno.test("edits at random places lose no word, the facts are fresh, and a second run changes nothing", () =>
  withDocuments(SHOP, async (written) => {
    const forms = ["\nW\n", "\n\nW\n\n", "\n\n## W\n\n", "\n- W\n", "\n| W | x |\n", " W ", "\n\n```\nW\n```\n\n"];
    const edit = fc.tuple(fc.constantFrom(...MARKDOWN), fc.nat(), fc.constantFrom(...forms));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 16 }), async (edits) => {
      const documents = new Documents({ ...written.files });
      for (const [index, [path, choice, form]] of edits.entries()) {
        const text = documents.files[path];
        const places = [...text.slice(0, text.indexOf("<!--")).matchAll(form === " W " ? /(?<=\w) /g : /\n/g)];
        const at = places[choice % places.length].index;
        documents.files[path] = text.slice(0, at) + form.replace("W", `word${index}x`) + text.slice(at + 1);
      }
      changeCode(documents);
      await documents.run();
      for (const [index, [path]] of edits.entries()) equal(documents.files[path].split(`word${index}x`).length, 2);
      match(documents.files[PAGE], /^\| `POST \/refunds`/m);
      match(documents.files[STACK], /^- `redis`$/m);
      doesNotMatch(documents.files[STACK], /^- `psycopg2`$/m);
      deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
    });
    await fc.assert(property, {
      seed: Number(Deno.env.get("FUZZ_SEED") ?? 1),
      numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 15),
    });
  }));

Deno.test("in context.json what a person changed, added or deleted stays over many runs, and the rest follows", () =>
  withDocuments(SHOP, async (documents) => {
    const context = parseValid("context", documents.files[CONTEXT]);
    context.tech_stack.backend.auth = "SAML";
    context.api_endpoints[1].description = "Our words";
    context.database_schema.teas.push("virtual");
    delete context.database_schema.pots;
    documents.files[CONTEXT] = `\ufeff${JSON.stringify({ ...context, team: { lead: "Ana" } }, null, 4)}`
      .replace('"SAML",', "$& // By the gateway.").replace('"team"', "/* Ours. */ $&").replaceAll("\n", "\r\n");
    deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
    for (const round of [1, 2, 3]) {
      documents.edit("app.py", /orders\d?/, `orders${round}`);
      documents.edit("requirements.txt", /3\.\d/, `3.${round}`);
      documents.edit("db/schema.sql", /name\d?/, `name${round}`);
      await documents.run();
      match(documents.files[CONTEXT], /\/\/ By the gateway\.\n +"auth"[^]*\/\* Ours\. \*\/\n +"team"/);
      const { tech_stack: { backend }, ...next } = JSON.parse(documents.files[CONTEXT].replace(/^ *\/[/*].*/gm, ""));
      deepStrictEqual([backend.auth, backend.version, next.team], ["SAML", `==3.${round}.0`, { lead: "Ana" }]);
      deepStrictEqual(next.api_endpoints.map((it) => [it.path, it.description]), [
        [`/orders${round}`, "Place order"],
        ["/teas/{tea_id}", "Our words"],
      ]);
      deepStrictEqual(Object.entries(next.database_schema).flat(2).sort(), ["id", `name${round}`, "teas", "virtual"]);
    }
  }));

Deno.test("the command fails a stale edited document, mends it, and replaces it under --force", async () => {
  using folder = new TestFolder(SHOP);
  await folder.reposcan(["stack"]);
  folder.write(STACK, folder.read(STACK).replace("`psycopg2`", "$&, for the old reports"));
  folder.write("requirements.txt", "flask==3.0.0\nredis");
  const { code, stdout } = await folder.reposcan(["stack", "--check"]);
  deepStrictEqual([code, stdout.includes("+ - `redis`")], [1, true]);
  match((await folder.reposcan(["stack"])).stderr, /a line that a person had edited/);
  match(folder.read(STACK), /for the old reports/);
  equal((await folder.reposcan(["stack", "--check"])).code, 0);
  await folder.reposcan(["stack", "--force"]);
  doesNotMatch(folder.read(STACK), /old reports/);
});
