// Bundles an entry point with the WebAssembly and the viewer built in.
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { WASM_FILES, type WasmName } from "../../wasm/grammars.ts";
import { loadWasm } from "../../wasm/load.ts";
import { loadViewer } from "../../web/load_viewer.ts";
import { deno, ROOT } from "./run.ts";

const WORK = `${ROOT}dist/.work`;

/** Writes the modules that replace those which read Deno's cache or bundle at run time, and a configuration that swaps them in. */
export async function prepareBundling(): Promise<void> {
  const packed = Object.keys(WASM_FILES).map((name) => {
    const bytes = loadWasm(name as WasmName);
    return [name, [deflateSync(bytes, { level: 9 }).toString("base64"), bytes.length]];
  });
  await Deno.mkdir(WORK, { recursive: true });
  await Deno.writeTextFile(
    `${WORK}/wasm.js`,
    `import { unpack } from "../../wasm/unpack.ts";
    export const loadWasm = (name) => unpack(...${JSON.stringify(Object.fromEntries(packed))}[name]);`,
  );
  await Deno.writeTextFile(
    `${WORK}/viewer.js`,
    `export const loadViewer = async () => ${JSON.stringify(await loadViewer())};`,
  );
  const imports = {
    [pathToFileURL(`${ROOT}wasm/load.ts`).href]: "./wasm.js",
    [pathToFileURL(`${ROOT}web/load_viewer.ts`).href]: "./viewer.js",
  };
  await Deno.writeTextFile(`${WORK}/imports.json`, JSON.stringify({ imports }));
}

/** One minified script that Deno 1.41, Node 20 and browsers can run. */
export async function bundle(entry: string, format: "esm" | "iife" = "esm"): Promise<string> {
  const [raw, lowered] = [`${WORK}/raw.js`, `${WORK}/lowered.js`];
  const external = ["fs/promises", "module", "node:*"].flatMap((name) => ["--external", name]);
  await deno(
    "bundle",
    "--quiet",
    "--import-map",
    `${WORK}/imports.json`,
    "--platform",
    "browser",
    ...external,
    "--output",
    raw,
    entry,
  );
  // A worker from a blob is a classic script, which has no `import.meta`.
  const meta = format === "iife" ? ['--define:import.meta.url="about:blank"'] : [];
  await deno(
    "run",
    "--quiet",
    "--allow-all",
    "npm:esbuild@0.28.2",
    raw,
    "--target=es2022",
    "--minify",
    `--format=${format}`,
    ...meta,
    `--outfile=${lowered}`,
  );
  return Deno.readTextFile(lowered);
}

export function finishBundling(): Promise<void> {
  return Deno.remove(WORK, { recursive: true });
}
