import { equal, match, ok, rejects } from "node:assert";
import { JSDOM } from "npm:jsdom@31.3.0";
import { contextDocuments, memoryFileSystem } from "../mod.ts";
import { readFixture } from "./support/fixtures.ts";
import { fortyServices } from "./support/systems.ts";

// Mermaid cleans each label with DOMPurify, which wants a window from the moment that it is imported.
globalThis.window = new JSDOM("").window;
const { default: mermaid } = await import("npm:mermaid@13.0.0");

async function diagramsOf(files) {
  const { text } = (await contextDocuments(memoryFileSystem(files)))[1];
  const diagrams = [...text.matchAll(/^```mermaid\n([^]*?)^```$/gm)].map(([, diagram]) => diagram);
  for (const diagram of diagrams) await mermaid.parse(diagram);
  return diagrams;
}

Deno.test("Mermaid refuses a broken diagram, so that its silence counts", async () => {
  await rejects(() => mermaid.parse('flowchart LR\n  a["b"c"] --> d'));
  await rejects(() => mermaid.parse("erDiagram\n  a {\n int 1st\n }"));
});

for (const fixture of ["express", "node-data", "node-events", "go-services"]) {
  Deno.test(`Mermaid parses the diagrams of ${fixture}`, async () => {
    ok((await diagramsOf(readFixture(fixture))).length > 0);
  });
}

Deno.test("Mermaid parses the diagrams of an empty folder, and of names that are its own syntax", async () => {
  equal((await diagramsOf({})).length, 1);
  const diagrams = await diagramsOf({
    "package.json": JSON.stringify({ name: 'end "x"] --> %% direction TB', dependencies: { express: "4" } }),
    "app.js": 'require("express")().get("/a\\"|b;`c", h);',
    "schema.sql":
      `CREATE TABLE "end" (pk int PRIMARY KEY, "1st" numeric(3, 2), "größe {x}" text[], direction text, tb int);
CREATE TABLE "a %% b" ("fk" int REFERENCES "end"(pk), style text, class text);`,
  });
  match(diagrams[1], /^erDiagram[^]*int _pk PK[^]*m\d \}o--o\| m\d/);
});

Deno.test("the diagram of 40 services has each of them, and a count in place of the lines to what they share", async () => {
  const [diagram] = await diagramsOf(fortyServices());
  equal(new Set(diagram.match(/service-\d+/g)).size, 40);
  match(diagram, /PostgreSQL<br\/>used by 40 projects/);
  ok(diagram.match(/ (-->|-\.->|---)/g).length <= 70);
  match(diagram, /Not drawn: 1 node and 40 links/);
});

Deno.test("a flow through 40 services fits on a page", async () => {
  const flows = (await diagramsOf(fortyServices())).filter((it) => it.startsWith("sequenceDiagram"));
  equal(flows.length, 3);
  for (const flow of flows) {
    ok(flow.match(/^ {2}(participant|actor) /gm).length <= 9);
    ok(flow.split("\n").length <= 40);
  }
});

Deno.test("names that are a sequence diagram's own syntax stay one message each", async () => {
  const name = "end; a->>b: <b>x</b> %% #1 wrap: style:#f; @{y}";
  const diagrams = await diagramsOf({
    "package.json": JSON.stringify({ name, dependencies: { express: "4", kafkajs: "2" } }),
    "schema.sql": 'CREATE TABLE "loop" (id int);',
    "app.js": `const kafka = new (require("kafkajs").Kafka)({});
require("express")().post("/a;b/:id", () => {
  db.query('DELETE FROM "loop"');
  kafka.producer().send({ topic: ${JSON.stringify(`${name}\nNote over p1: x`)} });
});`,
  });
  const flow = diagrams.find((it) => it.startsWith("sequenceDiagram"));
  const statements = flow.trim().split("\n").slice(1).map((line) => line.replace(/#\d+;/g, ""));
  equal(statements.length, 6);
  for (const line of statements) match(line, /^ {2}(\w+ \w+ as|\w+->>\w+:|Note over p1:) [^;:#%<>{}]+$/);
});
