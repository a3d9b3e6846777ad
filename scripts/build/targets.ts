// What a build can write into `dist/`.
import { htmlPage } from "../../src/output/formats/html.ts";
import { bundleForBrowser, inlineAssets } from "../../web/inline_assets.ts";
import { loadViewer } from "../../web/load_viewer.ts";
import { bundle, bundleInParts } from "./bundle.ts";
import { deno, ROOT, run } from "./run.ts";

const COMPILE = [
  "compile",
  "--quiet",
  "--no-check",
  "--no-config",
  "--no-lock",
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-env",
];
/** A scan is over before that runtime's defaults pay off. Each flag was measured on it, and newer ones may lack them. */
const CONDA_V8_FLAGS = [
  "--maglev",
  "--no-incremental-marking",
  "--no-concurrent-sparkplug",
  "--no-baseline-batch-compilation",
  "--invocation-count-for-feedback-allocation=3",
  "--min-semi-space-size=16",
  "--initial-old-space-size=256",
  "--heap-growing-percent=25",
  "--no-flush-bytecode",
  "--no-turbo-inlining",
  "--no-regexp-tier-up",
  "--wasm-lazy-validation",
  "--wasm-tiering-budget=20000000",
];
const PARTS = `${ROOT}dist/.parts`;
/** The last Deno that can serve as its own runtime when it compiles. */
const CONDA_DENO = "deno=1.41.0";

/** `dist/reposcan.js`, for `deno run`, and the same in parts, for compiling. */
export async function buildScript(): Promise<void> {
  await Deno.writeTextFile(`${ROOT}dist/reposcan.js`, await bundle("src/cli/main.ts"));
  await bundleInParts("src/cli/main.ts", PARTS);
}

/** `dist/reposcan.html`. */
export async function buildPage(): Promise<void> {
  const [script, style] = await Promise.all(
    ["main.tsx", "page.css"].map((name) => bundleForBrowser(new URL(`../../web/page/${name}`, import.meta.url))),
  );
  const parts = JSON.stringify({ worker: await bundle("web/page/worker.ts", "iife"), viewer: await loadViewer() })
    .replaceAll("<", "\\u003c");
  const head = [
    await inlineAssets({ script: script!, style: style!, scans: true }),
    `<script type="application/json" id="parts">${parts}</script>`,
  ];
  await Deno.writeTextFile(`${ROOT}dist/reposcan.html`, htmlPage("reposcan", head));
}

/** `dist/npm`: the command, the library and its types. */
export async function buildPackage(): Promise<void> {
  await Deno.mkdir(`${ROOT}dist/npm`, { recursive: true });
  await Deno.writeTextFile(`${ROOT}dist/npm/cli.js`, `#!/usr/bin/env node\n${await bundle("src/cli/node_main.ts")}`, {
    mode: 0o755,
  });
  await Deno.writeTextFile(`${ROOT}dist/npm/mod.js`, await bundle("node_mod.ts"));
  const options =
    "--declaration --emitDeclarationOnly --noCheck --allowImportingTsExtensions --resolveJsonModule --target esnext --module preserve --rootDir . --outDir dist/npm/types";
  await deno(
    "run",
    "--quiet",
    "--allow-all",
    "npm:typescript@5.9.3/bin/tsc",
    ...options.split(" "),
    "node_mod.ts",
  );
}

/** A binary with Deno's own runtime, which Deno downloads. */
export function compile(output: string, target?: string): Promise<void> {
  return deno(...COMPILE, ...target ? ["--target", target] : [], "--output", output, `${PARTS}/main.js`);
}

/** A binary with the runtime from conda-forge, for a machine that cannot download Deno's. */
export async function compileWithConda(output: string): Promise<void> {
  const prefix = `${ROOT}dist/.conda`;
  const runtime = `${prefix}/bin/deno`;
  if (!await Deno.stat(runtime).catch(() => undefined)) {
    await run("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", CONDA_DENO]);
  }
  await run(runtime, [...COMPILE, `--v8-flags=${CONDA_V8_FLAGS}`, "--output", output, `${PARTS}/main.js`], {
    DENORT_BIN: runtime,
    DENO_DIR: `${prefix}/cache`,
  });
}
