// deno task release: the binary for each target, the page, the licences and their checksums, in dist/release.
import { createHash } from "node:crypto";
import { finishBundling, prepareBundling } from "./build/bundle.ts";
import { bundledLicences } from "./build/licences.ts";
import { ROOT } from "./build/run.ts";
import { buildPage, buildScript, compile, compileWithConda } from "./build/targets.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];
const FOLDER = `${ROOT}dist/release`;

await prepareBundling();
await buildScript();
await buildPage();
await finishBundling();
await Deno.mkdir(FOLDER, { recursive: true });
// conda-forge's runtime serves only this machine's own target.
if (Deno.args.includes("--conda")) await compileWithConda(`${FOLDER}/reposcan-${Deno.build.target}`);
else for (const target of TARGETS) await compile(`${FOLDER}/reposcan-${target}`, target);
await Deno.copyFile(`${ROOT}dist/reposcan.html`, `${FOLDER}/reposcan.html`);
await Deno.writeTextFile(`${FOLDER}/LICENSES.txt`, await bundledLicences());

const names = [...Deno.readDirSync(FOLDER)].map(({ name }) => name).filter((name) => name !== "SHA256SUMS").sort();
const sumOf = (name: string) => createHash("sha256").update(Deno.readFileSync(`${FOLDER}/${name}`)).digest("hex");
await Deno.writeTextFile(`${FOLDER}/SHA256SUMS`, names.map((name) => `${sumOf(name)}  ${name}\n`).join(""));
