// Each folder of fixtures/ is a small application. All that it does not `expect:` is a decoy.
import { deepStrictEqual, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";
import { scanTree } from "../src/scan.ts";
import {
  expectedDetails,
  expectedFacts,
  FIXTURES,
  foundDetails,
  foundFacts,
  misplacedHandlers,
  readFixture,
} from "./support/fixtures.ts";

const SAVED_AS = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16": (text) => new Uint8Array(Uint16Array.from(`\uFEFF${text}`.split(""), (it) => it.charCodeAt(0)).buffer),
  "no final newline": (text) => text.trimEnd(),
};

for (const name of readdirSync(FIXTURES)) {
  const files = readFixture(name);

  Deno.test(`${name} gives the facts that its comments expect, and no gap`, async () => {
    const inventory = await scan(memoryFileSystem(files));
    ok(expectedFacts(files).length > 0);
    deepStrictEqual(foundFacts(inventory), expectedFacts(files));
    deepStrictEqual(inventory.gaps, []);
    deepStrictEqual(misplacedHandlers(inventory, files), []);
    const details = foundDetails(inventory);
    deepStrictEqual(expectedDetails(files).filter((it) => !details.includes(it)), []);
    for (const { from, kind, to } of inventory.links.filter(({ kind }) => kind === "calls" || kind === "event")) {
      ok(expectedDetails(files).some((it) => it.endsWith(` link ${from} ${kind} ${to}`)), `${from} ${kind} ${to}`);
    }
  });

  Deno.test(`${name} gives the same facts however its files are saved, and without triggers`, async () => {
    const clean = await scan(memoryFileSystem(files));
    for (const [way, save] of Object.entries(SAVED_AS)) {
      const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
      deepStrictEqual(await scan(memoryFileSystem(saved)), clean, `It differs with ${way}.`);
    }
    const { inventory } = await scanTree(memoryFileSystem(files), {}, { seedEverything: true });
    deepStrictEqual(foundFacts(inventory), foundFacts(clean));
  });
}
