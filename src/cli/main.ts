import { loadViewer } from "../../web/load_viewer.ts";
import { denoHost } from "../hosts/deno_host.ts";
import { isWebWorker, serveJob, webWorkers } from "../hosts/web_workers.ts";
import { runCli } from "./run_cli.ts";

if (isWebWorker()) serveJob();
else {
  const surroundings = { host: denoHost(), workers: webWorkers(import.meta.url, "module"), loadViewer };
  Deno.exit(await runCli(Deno.args, surroundings));
}
