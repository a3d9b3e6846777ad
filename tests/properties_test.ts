import { deepStrictEqual, doesNotMatch, equal } from "node:assert";
import * as fc from "npm:fast-check@5.0.1";
import { marked } from "npm:marked@16.4.1";
import {
  contextDocuments,
  diff,
  impact,
  indexDocuments,
  memoryFileSystem,
  render,
  scan,
  stackDocuments,
} from "../mod.ts";
import { explainFacts } from "../src/answers/explain.ts";
import { diffMarkdown, diffText } from "../src/output/formats/diff_report.ts";
import { renderExplanations } from "../src/output/formats/explanations.ts";
import { renderImpact } from "../src/output/formats/impact_tree.ts";
import { call, effect, endpoint, gives, inventoryOf, model, object, ref, takes } from "./support/made_up_facts.ts";
import { SAMPLES } from "./support/samples.ts";
import { parseValid } from "./support/schemas.ts";

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns });
const FORMATS = ["summary", "json", "markdown", "html", "mermaid", "csv", "openapi"];
const names = fc.constantFrom(...Object.keys(SAMPLES).filter((name) => name !== "agents"));
const moved = (name, folder) => Object.entries(SAMPLES[name]).map(([path, text]) => [`${folder}/${path}`, text]);

/** Some of the files of some samples, which may share folders. */
const trees = fc.array(fc.tuple(names, fc.constantFrom("a", "b", "a/c")), { minLength: 1, maxLength: 4 })
  .chain((parts) => fc.subarray(parts.flatMap(([name, folder]) => moved(name, folder)))).map(Object.fromEntries);

/** Every text that is made from a tree, by its name. */
async function outputsOf(files) {
  const disk = memoryFileSystem(files);
  const inventory = await scan(disk);
  const documents = await Promise.all([contextDocuments, indexDocuments, stackDocuments].map((make) => make(disk)));
  return [
    ...FORMATS.map((format) => [format, render(inventory, format, { viewer: "" })]),
    ...documents.flat().map(({ path, text }) => [path, text]),
  ];
}

Deno.test("any tree fits the schema, and has no diff with itself", () =>
  holds(40, trees, async (files) => {
    const inventory = await scan(memoryFileSystem(files));
    deepStrictEqual(diff(inventory, parseValid("inventory", render(inventory, "json"))).changes, []);
  }));

Deno.test("the order in which files are listed changes nothing", () =>
  holds(25, trees, async (files) => {
    const disk = memoryFileSystem(files);
    const reversed = { ...disk, list: async (folder) => (await disk.list(folder)).toReversed() };
    equal(render(await scan(reversed), "json"), render(await scan(disk), "json"));
  }));

Deno.test("a folder never yields less than a project inside it", () =>
  holds(120, names, names, async (one, other) => {
    const factsOf = ({ endpoints, models, events }) => [
      ...endpoints.map(({ method, path }) => `${method} ${path}`),
      ...models.map(({ name }) => name),
      ...events.map(({ direction, name }) => `${direction} ${name}`),
    ];
    const alone = await scan(memoryFileSystem(SAMPLES[one]));
    const whole = await scan(memoryFileSystem(Object.fromEntries([...moved(one, "a"), ...moved(other, "b")])));
    const isProject = (name) => whole.projects.some(({ path }) => path.startsWith(name));
    fc.pre(isProject("a"));
    deepStrictEqual([one, other, factsOf(alone).filter((fact) => !factsOf(whole).includes(fact))], [one, other, []]);
  }));

const PIECES = ["<img src=x>", "</script>", "[a](javascript:b)", "\x1b[2J", "\x9b", "\u202e", "\n# Heading", "```"];

/** Every text that is made from an endpoint with one text in its schemas, its effects and its callers. */
function outputsOfContract(text) {
  const shop = (field) =>
    inventoryOf({
      endpoints: [endpoint("POST /a", "api", {
        ...takes(object({ [text]: field })),
        ...gives(ref(text)),
        authentication: { state: field.enum ? "required" : "none", by: [text] },
        effects: [effect("writes", text, [`api/${text}`], [text])],
      })],
      calls: [{ ...call("POST /a", "web/a.ts", "api"), evidence: [{ file: text, line: 1 }] }, {
        ...call("GET /b", "web/a.ts"),
        path: text,
        host: text,
      }],
      models: [model(text, "api", text)],
      schemas: { [text]: object({ [text]: field }) },
    });
  const inventory = shop({ type: "string", enum: [text], default: text, pattern: text, description: text });
  const changes = diff(inventory, shop({ type: "string" }));
  return [
    ...FORMATS.map((format) => [format, render(inventory, format, { viewer: "" })]),
    ["explanation", renderExplanations(explainFacts(inventory, "/a", () => ""), 1)],
    ["impact", renderImpact(impact(inventory, "/a"))],
    ["diff", diffText(changes)],
    ["diff.md", diffMarkdown(changes)],
  ];
}

Deno.test("any text stays text in every format", () =>
  holds(30, fc.array(fc.constantFrom(...PIECES, ..."|`\"'\\*_=\r\n a"), { minLength: 1 }), async (pieces) => {
    const text = `x${pieces.join("")}`;
    const quoted = JSON.stringify(text);
    const outputs = await outputsOf({
      "package.json": JSON.stringify({ name: text, description: text, dependencies: { express: text, [text]: "1" } }),
      [`${text.replaceAll("/", "")}/app.js`]: `const app = require("express")();
        app.get("/" + ${quoted}, (request) => request.query[${quoted}]); app.listen(80);
        new (require("kafkajs").Kafka)({}).producer().send({ topic: ${quoted} });`,
      "schema.sql": `CREATE TABLE "${text.replaceAll('"', "")}" (id int);`,
    });
    for (const [name, output] of [...outputs, ...outputsOfContract(text)]) {
      // deno-lint-ignore no-control-regex
      if (!/html$/.test(name)) doesNotMatch(output, /[\x1b\x9b\u202e]/, name);
      if (/html$|mermaid/.test(name)) doesNotMatch(output, /<img src=x>/, name);
      if (/json|openapi/.test(name)) JSON.parse(output);
      if (!/(markdown|\.md)$/.test(name)) continue;
      const page = marked.parse(output.replace(/^---\n[^]*?\n---\n/, ""));
      doesNotMatch(page, /<img|<\/script|href="javascript|<h1>Heading/, name);
    }
  }));
