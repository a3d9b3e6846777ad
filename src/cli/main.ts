import { loadViewer } from "../../web/load_viewer.ts";
import { denoHost } from "../hosts/deno_host.ts";
import { runCli } from "./run_cli.ts";

Deno.exit(await runCli(Deno.args, { host: denoHost(), loadViewer }));
