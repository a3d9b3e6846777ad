import { deepStrictEqual, equal } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateSchemas } from "../scripts/schemas.ts";
import { supportTable } from "../scripts/support_table.ts";
import * as template from "../src/output/documents/index/template.ts";
import { ROOT } from "./support/cli.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const sources = readdirSync(join(ROOT, "src"), { recursive: true }).filter((path) => path.endsWith(".ts"))
  .map((path) => `src/${path}`);
const partOf = (path) => path.replace(/^src\//, "").split("/")[0];

const importsOf = (file) =>
  [...read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, target]) => join(dirname(file), target));
const importsWhere = (test) =>
  sources.flatMap((file) => importsOf(file).filter((target) => test(file, target)).map((it) => `${file}: ${it}`));

Deno.test("each part of src imports only parts above it in the table of docs/architecture.md", () => {
  const parts = read("docs/architecture.md").split("| Part |")[1].split("\n\n")[0].match(/(?<=^\| `)[\w.]+/gm);
  deepStrictEqual(new Set(sources.map(partOf)), new Set(parts));
  deepStrictEqual(importsWhere((file, target) => parts.indexOf(partOf(target)) > parts.indexOf(partOf(file))), []);
  deepStrictEqual(importsWhere((file, target) => partOf(target) === "web" && !file.endsWith("main.ts")), []);
});

Deno.test("only the hosts and the CLI know which runtime they are on", () => {
  const core = sources.filter((file) => !["hosts", "cli"].includes(partOf(file)));
  deepStrictEqual(core.filter((file) => /from "node:|[ (]Deno\.\w+\(/.test(read(file))), []);
});

Deno.test("the generated files are current", async () => {
  for (const [path, text] of generateSchemas()) equal(read(path), text, `Run deno task schemas for ${path}.`);
  equal(read("docs/support.md"), await supportTable(), "Run deno task support.");
  equal(read("schemas/context-template.md"), Object.values(template)[0]);
});
