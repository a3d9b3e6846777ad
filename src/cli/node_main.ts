import process from "node:process";
import { loadViewer } from "../../web/load_viewer.ts";
import { nodeHost } from "../hosts/node_host.ts";
import { runCli } from "./run_cli.ts";

process.exit(await runCli(process.argv.slice(2), { host: nodeHost(), loadViewer }));
