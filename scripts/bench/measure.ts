// Runs one scan from source, in a process of its own, and prints a `Measurement` as JSON.
import process from "node:process";
import { components, openFolder } from "../../mod.ts";
import { scanTree } from "../../src/scan.ts";

/** Times are in milliseconds. */
export interface Measurement {
  total: number;
  phases: Record<string, number>;
  peakMegabytes: number;
  files: number;
  filesParsed: number;
  charactersParsed: number;
  facts: number;
  gaps: number;
}

const folder = openFolder(Deno.args[0]!);
const phases: Record<string, number> = {};
const start = performance.now();
let current = { phase: "reading settings", since: start };

function enter(phase: string): void {
  const now = performance.now();
  phases[current.phase] = (phases[current.phase] ?? 0) + now - current.since;
  current = { phase, since: now };
}

const { inventory, effort } = await scanTree(folder, { onProgress: ({ phase }) => enter(phase) });
if (Deno.args[1] === "history") {
  enter("reading history");
  await components(folder);
}
enter("done");

const { files, endpoints, models, events, agentComponents, gaps } = inventory;
console.log(JSON.stringify(
  {
    total: performance.now() - start,
    phases,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    files: files.length,
    ...effort,
    facts: endpoints.length + models.length + events.length + agentComponents.length,
    gaps: gaps.length,
  } satisfies Measurement,
));
