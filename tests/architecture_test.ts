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

Deno.test("each part of src imports only what the table in docs/architecture.md allows", () => {
  const rows = read("docs/architecture.md").matchAll(/^\| `([\w.]+)\/?` +\|[^|]+\|([^|]+)\|$/gm);
  const allowed = new Map([...rows].map(([, part, others]) => [part, [part, ...others.trim().split(", ")]]));
  const forbidden = sources.flatMap((file) =>
    [...read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, target]) => join(dirname(file), target))
      .filter((target) => !allowed.get(partOf(file))?.includes(partOf(target))).map((target) => `${file}: ${target}`)
  );
  deepStrictEqual(forbidden, []);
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
