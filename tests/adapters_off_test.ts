// With its adapter switched off, a framework is one that reposcan does not know, and whose routes the fixtures do.
import { deepStrictEqual, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem } from "../mod.ts";
import { LANGUAGES } from "../src/adapters/language_list.ts";
import { scanTree } from "../src/scan.ts";
import { FIXTURES, readFixture } from "./support/fixtures.ts";

const scanOf = async (files, experiment) => (await scanTree(memoryFileSystem(files), {}, experiment)).inventory;
const isRoute = ({ protocol }) => protocol === "http" || protocol === "websocket";
const labelOf = ({ method, path, evidence: [{ file, line }] }) => `${file}:${line} ${method} ${path}`;

/** A route that no code declares has no site. The gap for its framework stands for it. */
function isAccountedFor(route, { endpoints, gaps, files }) {
  const [{ file }] = route.evidence;
  const isCode = files.find(({ path }) => path === file).language !== undefined;
  return endpoints.some((it) => labelOf(it) === labelOf(route)) ||
    gaps.some((gap) => isCode ? route.evidence.some((at) => at.file === gap.file) : gap.kind === "unsupported");
}

for (const name of readdirSync(FIXTURES)) {
  const files = readFixture(name);
  if (!Object.values(files).some((text) => /expect: (GET|POST|PUT|PATCH|DELETE|ANY|WS) /.test(text))) continue;

  Deno.test(`${name} loses no route in silence when an adapter is switched off`, async () => {
    const whole = await scanOf(files);
    const present = LANGUAGES.filter(({ names }) => whole.languages.some(({ name }) => names.includes(name)));
    const adapters = (await Promise.all(present.map(({ load }) => load()))).flatMap(([, { adapters }]) => adapters);
    const text = Object.values(files).join("\n");
    const packages = whole.projects.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
    const isUsed = (it) =>
      !it.packages || packages.some((name) => it.packages.test(name)) ||
      (it.imports && new RegExp(it.imports, "m").test(text));
    const [silent, changed] = [[], []];
    for (const { name: withoutAdapter } of adapters.filter((it) => it.finds.includes("endpoints") && isUsed(it))) {
      const partial = await scanOf(files, { withoutAdapter });
      if (partial.contentHash !== whole.contentHash) changed.push(withoutAdapter);
      const lost = whole.endpoints.filter((route) => isRoute(route) && !isAccountedFor(route, partial));
      silent.push(...lost.map((route) => `without ${withoutAdapter}: ${labelOf(route)}`));
    }
    ok(changed.length > 0, "No adapter that was switched off made a difference.");
    deepStrictEqual(silent, []);
  });
}
