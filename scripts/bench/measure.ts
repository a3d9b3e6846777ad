// Runs one scan from source, in a process of its own, and prints a `Measurement` as JSON.
import process from "node:process";
import { components, openFolder, openRevision } from "../../mod.ts";
import { sha256 } from "../../src/inventory/content_hash.ts";
import { scanTree } from "../../src/scan.ts";

/** Times are in milliseconds. */
export interface Measurement {
  total: number;
  /** The CPU time of the same span, in all threads. */
  processor: number;
  /** Of the Inventory's JSON without the remote, which differs between a repository and its clone. */
  digest: string;
  phases: Record<string, number>;
  peakMegabytes: number;
  files: number;
  filesParsed: number;
  charactersParsed: number;
  facts: number;
  gaps: number;
}

const [path, extra, revision] = Deno.args;
const phases: Record<string, number> = {};
const start = performance.now();
const startUsage = process.cpuUsage();
let current = { phase: "reading settings", since: start };

function enter(phase: string): void {
  const now = performance.now();
  phases[current.phase] = (phases[current.phase] ?? 0) + now - current.since;
  current = { phase, since: now };
}

const folder = revision ? await openRevision(openFolder(path!), revision) : openFolder(path!);
const { inventory, effort } = await scanTree(folder, { onProgress: ({ phase }) => enter(phase) });
if (extra === "history") {
  enter("reading history");
  await components(folder);
}
enter("done");
const total = performance.now() - start;
const { user, system } = process.cpuUsage(startUsage);

const { files, endpoints, models, events, agentComponents, gaps } = inventory;
console.log(JSON.stringify(
  {
    total,
    processor: (user + system) / 1000,
    digest: await sha256(JSON.stringify({ ...inventory, source: inventory.source?.commit })),
    phases,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    files: files.length,
    ...effort,
    facts: endpoints.length + models.length + events.length + agentComponents.length,
    gaps: gaps.length,
  } satisfies Measurement,
));
