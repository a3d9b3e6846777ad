// Runs one command from source, in a process of its own, and prints a `Cost` as JSON in place of its output.
import process from "node:process";
import { runCli } from "../../src/cli/run_cli.ts";
import { denoHost } from "../../src/hosts/deno_host.ts";
import { webWorkers } from "../../src/hosts/web_workers.ts";

/** Times are in seconds, from the start of the process. */
export interface Cost {
  status: number;
  wall: number;
  /** In all threads. */
  processor: number;
  peakMegabytes: number;
}

const host = { ...denoHost(), stdout: { isTerminal: false, write() {} } };
const status = await runCli(Deno.args, {
  host,
  workers: webWorkers(import.meta.resolve("../../src/cli/main.ts"), "module"),
  loadViewer: () => Promise.resolve(""),
});
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
const processor = (userCPUTime + systemCPUTime) / 1e6;
console.log(
  JSON.stringify({ status, wall: performance.now() / 1000, processor, peakMegabytes: maxRSS / 1024 } satisfies Cost),
);
