import process from "node:process";
import { isMainThread } from "node:worker_threads";
import { loadViewer } from "../../web/load_viewer.ts";
import { nodeHost } from "../hosts/node_host.ts";
import { nodeWorkers, serveJob } from "../hosts/node_workers.ts";
import { runCli } from "./run_cli.ts";

if (isMainThread) {
  const surroundings = { host: nodeHost(), workers: nodeWorkers(import.meta.url), loadViewer };
  process.exit(await runCli(process.argv.slice(2), surroundings));
} else serveJob();
