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
