// A rewrite that keeps a fixture's meaning keeps its facts. `REWRITE_RUNS` tries more seeds.
import { deepStrictEqual, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";
import { FIXTURES, foundFacts, readFixture } from "./support/fixtures.ts";
import { picker, REWRITES } from "./support/rewrites.ts";

const RUNS = Number(Deno.env.get("REWRITE_RUNS") ?? 2);
const fixtures = readdirSync(FIXTURES).map((name) => [name, readFixture(name)]);

async function factsOf(files) {
  const inventory = await scan(memoryFileSystem(files));
  return [
    ...foundFacts(inventory).map((fact) => fact.replace(/^\S+ | ~conditional/g, "")),
    ...inventory.envVars.map(({ name }) => `env ${name}`),
    ...inventory.gaps.map(({ message }) => `gap ${message}`),
  ];
}

const without = (some, others) => some.filter((fact) => !others.includes(fact));
const originals = new Map();

for (const [rewriteName, rewrite] of Object.entries(REWRITES)) {
  Deno.test(`no fixture's facts change with ${rewriteName}`, async () => {
    const faults = [];
    let changed = 0;
    for (const [name, files] of fixtures) {
      if (!originals.has(name)) originals.set(name, await factsOf(files));
      const tried = new Set([JSON.stringify(files)]);
      for (let seed = 1; seed <= RUNS; seed++) {
        const rewritten = rewrite(files, picker(seed));
        if (tried.has(JSON.stringify(rewritten))) continue;
        tried.add(JSON.stringify(rewritten));
        changed++;
        const [before, after] = [originals.get(name), await factsOf(rewritten)];
        const differences = [...without(before, after).map((it) => `-${it}`), ...without(after, before)];
        if (differences.length > 0) faults.push(`${name}, seed ${seed}: ${differences.join(", ")}`);
      }
    }
    ok(changed >= 10, `Only ${changed} trees were changed.`);
    deepStrictEqual(faults, []);
  });
}
