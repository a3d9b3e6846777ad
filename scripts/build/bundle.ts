// Bundles an entry point with the WebAssembly and the viewer built in.
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { WASM_FILES, type WasmName } from "../../wasm/grammars.ts";
import { findWasm } from "../../wasm/load.ts";
import { loadViewer } from "../../web/load_viewer.ts";
import { deno, ROOT } from "./run.ts";

const WORK = `${ROOT}dist/.work`;
/** Inflates with the runtime's own zlib, which is five times as fast as a cold script. A browser has none to call. */
const UNPACKERS = { server: "unpack_natively.ts", browser: "unpack.ts" };

/** Writes the modules that replace those which read Deno's cache or bundle at run time, and maps that swap them in. */
export async function prepareBundling(): Promise<void> {
  await Deno.remove(WORK, { recursive: true }).catch(() => {});
  await Deno.mkdir(WORK, { recursive: true });
  const write = (name: string, text: string) => Deno.writeTextFile(`${WORK}/${name}`, text);
  const names = Object.keys(WASM_FILES) as WasmName[];
  for (const name of names) {
    const bytes = (await findWasm(name))();
    const packed = [deflateSync(bytes, { level: 9 }).toString("base64"), bytes.length];
    await write(`${name}.js`, `export default ${JSON.stringify(packed)};`);
  }
  await write("viewer.js", `export const buildViewer = async () => ${JSON.stringify(await loadViewer())};`);
  for (const [platform, unpacker] of Object.entries(UNPACKERS)) {
    await write(
      `${platform}.js`,
      `import { unpack } from "../../wasm/${unpacker}";
      const modules = { ${names.map((name) => `${name}: () => import("./${name}.js")`)} };
      export const findWasm = (name) => modules[name]().then((packed) => () => unpack(...packed.default));`,
    );
    const imports = {
      [pathToFileURL(`${ROOT}wasm/load.ts`).href]: `./${platform}.js`,
      [pathToFileURL(`${ROOT}web/build_viewer.ts`).href]: "./viewer.js",
    };
    await write(`${platform}.json`, JSON.stringify({ imports }));
  }
}

/** One minified script that Deno 1.41 and Node 20 can run, or as `iife` a browser's worker. */
export async function bundle(entry: string, format: "esm" | "iife" = "esm"): Promise<string> {
  const [raw, lowered] = [`${WORK}/raw.js`, `${WORK}/lowered.js`];
  await resolveImports(entry, format === "esm" ? "server" : "browser", "--output", raw);
  // A worker from a blob is a classic script, which has no `import.meta`.
  const meta = format === "iife" ? ['--define:import.meta.url="about:blank"'] : [];
  await minify(raw, `--format=${format}`, ...meta, `--outfile=${lowered}`);
  return Deno.readTextFile(lowered);
}

/** The same as many modules in a folder, so that a run compiles only those that it needs. */
export async function bundleInParts(entry: string, folder: string): Promise<void> {
  await Deno.remove(folder, { recursive: true }).catch(() => {});
  await resolveImports(entry, "server", "--code-splitting", "--outdir", `${WORK}/parts`);
  await minify(`${WORK}/parts/*.js`, "--format=esm", `--outdir=${folder}`);
}

function resolveImports(entry: string, platform: keyof typeof UNPACKERS, ...output: string[]): Promise<void> {
  const external = ["fs/promises", "module", "node:*"].flatMap((name) => ["--external", name]);
  const options = ["--import-map", `${WORK}/${platform}.json`, "--platform", "browser", ...external];
  return deno("bundle", "--quiet", ...options, ...output, entry);
}

function minify(...args: string[]): Promise<void> {
  return deno("run", "--quiet", "--allow-all", "npm:esbuild@0.28.2", "--target=es2022", "--minify", ...args);
}

export function finishBundling(): Promise<void> {
  return Deno.remove(WORK, { recursive: true });
}
