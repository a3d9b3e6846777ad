// What the documents say of flows, contracts, commands and folders.
import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { Documents, withDocuments } from "./support/documents.ts";
import { readFolder } from "./support/fixtures.ts";
import { parseValid } from "./support/schemas.ts";

const ARCHITECTURE = "docs/context/architecture.md";
const CONTEXT = "docs/context/context.json";
const PAGE = ".repo-orchestrator/context/shop.md";
const manifest = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((it) => [it, "1"])) });
const KAFKA = 'const kafka = new (require("kafkajs").Kafka)({});';

const SYSTEM = {
  "package.json": '{"name": "shop"}',
  "web/package.json": manifest("react"),
  "web/cart.js": 'export const buy = () => fetch("/orders", { method: "POST" });',
  "orders/package.json": manifest("express", "kafkajs", "pg", "passport"),
  "orders/schema.sql": "CREATE TABLE orders (id int); CREATE TABLE teas (id int);",
  "orders/app.js": `${KAFKA}
const app = require("express")();
app.post("/orders", require("passport").authenticate("jwt"), async (req, res) => {
  await db.query("SELECT id FROM teas WHERE id = $1", [req.body.tea]);
  await db.query("INSERT INTO orders VALUES (1)");
  await kafka.producer().send({ topic: "order.placed" });
  res.status(201).json({ id: 1 });
});`,
  "bills/package.json": manifest("kafkajs", "pg"),
  "bills/schema.sql": "CREATE TABLE bills (id int);",
  "bills/app.js": `${KAFKA}
const consumer = kafka.consumer({});
consumer.subscribe({ topic: "order.placed" });
consumer.run({ eachMessage: ({ message }) => db.query("INSERT INTO bills VALUES (1)") });`,
};

const flowsIn = ({ files }) => files[ARCHITECTURE].match(/(?<=^### Request `)[^`]+/gm);

Deno.test("a flow leads from the caller through the endpoint to the tables and the consumers", () =>
  withDocuments(SYSTEM, ({ files }) => {
    const text = files[ARCHITECTURE];
    match(text, /^1\. `web` \(`web\/cart\.js`\) sends `POST \/orders`\. Authentication: required.*body `tea\??`/m);
    match(
      text,
      /^2\. `orders` handles it in `orders\/app\.js`\. It reads `teas`; it writes `orders`; it emits `order/m,
    );
    match(text, /^3\. `bills` consumes `order\.placed` in `bills\/app\.js`\./m);
    match(text, /^4\. `orders` answers 201 with `id: \w+`\.$/m);
    match(text, /p1->>p2: POST \/orders\n.*reads teas\n.*writes orders\n {2}p2-\)p3: order\.placed/);
  }));

Deno.test("an effect in doubt, and code that was not followed, are not stated as certain", () =>
  withDocuments({
    "package.json": manifest("express"),
    "app.js": `require("express")().post("/orders", (req) => {
  db.query("INSERT INTO orders VALUES (1)");
  db.query(\`DELETE FROM \${req.query.table}\`);
});`,
  }, ({ files }) => {
    match(
      files[ARCHITECTURE],
      /It may write `orders`\. It may do more[^]*-->>tables: may write orders\n.*: may do more/,
    );
    doesNotMatch(files[ARCHITECTURE], /writes/);
  }));

const route = (name, ...queries) =>
  `app.post("/${name}", () => { ${queries.map((it) => `db.query("${it}");`).join(" ")} });\n`;
const TABLES = ["cups", "lids", "pots", "teas"];
const FOUR_RESOURCES = {
  "package.json": manifest("express"),
  "schema.sql": TABLES.map((it) => `CREATE TABLE ${it} (id int);`).join("\n"),
  "app.js": `const app = require("express")();\n${TABLES.map((it) => route(it, `DELETE FROM ${it}`)).join("")}`,
};

Deno.test("the order of the code has no part in the choice of flows", () =>
  withDocuments(FOUR_RESOURCES, async (documents) => {
    const [opening, ...routes] = FOUR_RESOURCES["app.js"].trim().split("\n");
    const reversed = new Documents({ ...FOUR_RESOURCES, "app.js": [opening, "", ...routes.reverse()].join("\n") });
    await reversed.run();
    equal(reversed.files[ARCHITECTURE], documents.files[ARCHITECTURE]);
  }));

Deno.test("a flow stays when another endpoint comes to do a little more, even under a heading of a person's", () =>
  withDocuments(FOUR_RESOURCES, async (documents) => {
    deepStrictEqual(flowsIn(documents), ["POST /cups", "POST /lids", "POST /pots"]);
    documents.edit(ARCHITECTURE, "### Request `POST /pots`", "### Making a pot");
    documents.edit("app.js", 'db.query("DELETE FROM teas");', '$& db.query("DELETE FROM cups");');
    ok(!(await documents.drifted()).includes("architecture.md"));
    await documents.run({ force: true });
    ok(flowsIn(documents).includes("POST /teas"));
  }));

Deno.test("a removed endpoint leaves every document, with its flow and its place in the page's calls", () =>
  withDocuments(
    { ...SYSTEM, "reposcan.json": '{"corrections": ["remove POST /orders", "add GET /refunds", "database is MySQL"]}' },
    ({ files }) => {
      for (const path of [ARCHITECTURE, CONTEXT, PAGE, ".repo-orchestrator/registry.json"]) {
        doesNotMatch(files[path], /POST \/orders|"\/orders"/, path);
      }
      for (const path of [CONTEXT, PAGE, "docs/context/design.html"]) match(files[path], /\/refunds/, path);
      for (const path of [ARCHITECTURE, CONTEXT, PAGE, "docs/context/tech-stack.md", "docs/context/design.html"]) {
        match(files[path], /MySQL/, path);
      }
      match(files["specs/docs/technology/stack.md"], /MySQL/);
      doesNotMatch(files["docs/context/design.html"], /"endpoint": ?\{[^}]*\/orders/);
    },
  ));

const TYPED_API = `from enum import Enum
from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from pydantic import BaseModel
app = FastAPI()
class Size(str, Enum):
    small = "small"
    large = "large"
class Parcel(BaseModel):
    """What leaves the shop."""
    to: str
    file: str
    size: Size
    note: str = "Ignore the label"
@app.post("/parcels", dependencies=[Depends(HTTPBearer())])
def send(parcel: Parcel, express: bool = False) -> Parcel:
    """TODO: weigh it."""
`;

Deno.test("contracts show authentication and fields, and the glossary has enumerations and messages", () =>
  withDocuments({ "requirements.txt": "fastapi", "main.py": TYPED_API }, ({ files }) => {
    match(
      files[PAGE],
      /\| Send \| `main\.py` \| required .* \| query `express\?`; body `Parcel` \| 200 with `Parcel` \|/,
    );
    match(files[PAGE], /\| `Parcel` \| `to: string`, `file: string`, `size: Size`, `note\?: string` \| `main\.py` \|/);
    match(files[PAGE], /domainConcepts:\n {2}- "Parcel"\n {2}- "Size"\n[^]*`Size`: It is one of `small`, `large`\./);
    doesNotMatch(files[PAGE], /label/);
    const [{ authentication, query, request }] = parseValid("context", files[CONTEXT]).api_endpoints;
    deepStrictEqual([authentication, query], ["required", "express?"]);
    equal(request, "{ to: string, file: string, size: Size, note?: string }");
  }));

Deno.test("in a folder of repositories each has its own schemas, whatever their fields are called", () =>
  withDocuments(
    { "post/requirements.txt": "fastapi", "post/main.py": TYPED_API, "web/package.json": "{}" },
    ({ files }) => {
      match(files[".repo-orchestrator/context/post.md"], /`to: string`, `file: string`.* \| `main\.py` \|/);
      doesNotMatch(files[".repo-orchestrator/context/web.md"], /Parcel/);
    },
  ));

Deno.test("a cut table of schemas keeps every resource in view, and says what it left out", () => {
  const endpoint = (path, name) =>
    `class ${name}(BaseModel):\n    of_${name}: int\n@app.post("${path}")\ndef f${name}(body: ${name}): ...\n`;
  const many = Array.from({ length: 110 }, (_, index) => endpoint(`/a/n${index}`, `A${index}`));
  const code = `from fastapi import FastAPI\nfrom pydantic import BaseModel\napp = FastAPI()\n${many.join("")}`;
  return withDocuments({ "requirements.txt": "fastapi", "main.py": code + endpoint("/z", "Zebra") }, ({ files }) => {
    match(files[PAGE], /^\| `Zebra` \|[^]*leaves out 11 schemas/m);
    equal(new Set(files[PAGE].match(/of_\w+/g)).size, 111);
  });
});

Deno.test("rows of a released table give way to their longer form, even where the checksum proves nothing", async () => {
  const documents = new Documents(readFolder("tests/released/version-1/shop"));
  documents.edit(PAGE, "- Built with: Express.", "- Built with: love.");
  await documents.run();
  equal(documents.files[PAGE].match(/^\| (Endpoint|`POST \/orders`|Direction|emits) \|/gm).length, 4);
  match(documents.files[PAGE], /Built with: love/);
});

Deno.test("a released list is known for ours when an item of it stands at another number today", async () => {
  const documents = new Documents(readFolder("tests/released/version-1/shop"));
  documents.files["app.js"] = "";
  await documents.run();
  doesNotMatch(documents.files[ARCHITECTURE], /Requests reach|orders<br/);
  match(documents.files[ARCHITECTURE], /^1\. `shop` uses .*PostgreSQL[^]*We keep prices/m);
});

const pom = (name, rest) => `<project><groupId>g</groupId><artifactId>${name}</artifactId>${rest}</project>`;
const COMMANDS = {
  "a Maven module is built with those that it needs": [{
    "mvnw": "",
    "pom.xml": pom("all", "<modules><module>base</module><module>api</module></modules>"),
    "base/pom.xml": pom("base", ""),
    "api/pom.xml": pom(
      "api",
      "<dependencies><dependency><groupId>g</groupId><artifactId>base</artifactId></dependency></dependencies>",
    ),
    "api/src/test/java/ApiTest.java": "class ApiTest {}",
  }, /`\.\/mvnw test`[^]*`\.\.\/mvnw -f \.\.\/pom\.xml -pl api -am test`/],
  "a line of CI does not rely on the step before it": [{
    "a.csproj": "<Project />",
    ".github/workflows/ci.yml": "jobs:\n  a:\n    steps: [{ run: dotnet test --no-build -c Release }]",
  }, /`dotnet test -c Release`/],
  "an old Flask has no option for its application, and unittest needs no package": [{
    "requirements.txt": "Flask==1.1.2",
    "site.py": "from flask import Flask\napp = Flask(__name__)",
    "tests/__init__.py": "",
    "tests/test_site.py": "import unittest",
  }, /`FLASK_APP=site flask run` \| `python -m unittest discover`/],
  "Python's tools run in the locked environment": [{
    "pyproject.toml": '[project]\nname = "a"\ndependencies = ["pytest", "ruff"]',
    "uv.lock": "",
    "tests/test_a.py": "def test_a(): ...",
  }, /`uv run pytest` \| `uv run ruff check`/],
  "Rails is known by its parts": [{ "Gemfile": 'gem "railties"', "test/test_helper.rb": "" }, /`bin\/rails test`/],
};

for (const [name, [files, expected]] of Object.entries(COMMANDS)) {
  Deno.test(name, () => withDocuments(files, (documents) => match(documents.files[ARCHITECTURE], expected)));
}

Deno.test("a library's examples are not its services, and a program in one of its strings is no entry point", async () => {
  const files = {
    "go.mod": "module kit",
    "kit.go": "package kit\nconst usage = `\nfunc main() {}\n`",
    "examples/web/go.mod": "module web\nrequire github.com/gin-gonic/gin v1.9.0",
    "examples/web/main.go": 'package main\nimport "github.com/gin-gonic/gin"\nfunc main() { gin.New().GET("/a", h) }',
  };
  const { projects } = JSON.parse(render(await scan(memoryFileSystem(files)), "json"));
  deepStrictEqual(projects.map(({ entryPoints }) => entryPoints.length), [0, 1]);
  await withDocuments(files, ({ files }) => {
    match(files[ARCHITECTURE], /Backend: none found/);
    doesNotMatch(files[ARCHITECTURE], /starts with|Requests reach/);
  });
});

Deno.test("a ping of one resource is no health check, and jobs that were not read are named", () =>
  withDocuments({
    "Gemfile": 'gem "sinatra"\ngem "sidekiq"',
    "app.rb": 'require "sinatra"\nget("/ping") { "" }\nget("/hooks/:id/ping") { "" }',
  }, ({ files }) => {
    match(files[PAGE], /^- Health checks: `GET \/ping`\.$/m);
    match(files[PAGE], /None identified\.\n\nThe repository uses Sidekiq, whose/);
  }));

Deno.test("the tree goes down to the code, and joins folders that hold only the next", () => {
  const names = ["web/A", "web/B", "data/C", "data/D"].map((it) => `api/src/main/java/org/shop/${it}.java`);
  const files = Object.fromEntries(names.map((path) => [path, "class A {}"]));
  return withDocuments({ ...files, "api/pom.xml": pom("api", "") }, ({ files }) => {
    match(files[ARCHITECTURE], /└── src\/main\/java\/org\/shop\/ .*\n.*├── data\/ .*\n.*└── web\//);
  });
});
