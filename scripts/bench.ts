import { execFileSync } from "node:child_process";
import { basename, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { AXES, generate } from "./bench/generate.ts";
import type { Measurement } from "./bench/measure.ts";
import { reportMerges } from "./bench/merges.ts";
import { deno, ROOT } from "./build/run.ts";

const USAGE = `deno task bench FOLDER...                     times a scan of each folder, beside codesight
deno task bench --growth [AXIS...]            compares made-up trees with ones of ten times the size
deno task bench --ref REVISION REPOSITORY...  compares a scan of a commit with one of its checkout
deno task bench --merge FOLDER [COUNT...]     merges copies of the inventories in a folder: 100, then 1,000
deno task bench --generate AXIS SIZE FOLDER   writes a made-up tree

The axes are: ${Object.keys(AXES).join(", ")}.`;
const ROUNDS = 3;

const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(2)} s`;

/** The fastest of some cold scans. */
function measure(...args: string[]): Measurement {
  const script = ["run", "--quiet", "--allow-all", `${ROOT}scripts/bench/measure.ts`, ...args];
  return Array.from({ length: ROUNDS }, (): Measurement => {
    const { success, stdout } = new Deno.Command(Deno.execPath(), { args: script, stderr: "inherit" }).outputSync();
    if (!success) Deno.exit(1);
    return JSON.parse(new TextDecoder().decode(stdout));
  }).reduce((a, b) => a.processor <= b.processor ? a : b);
}

/** The fastest of some runs of a program, from its start to its end. */
function wallTime(program: string, args: string[]): string {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    try {
      if (!new Deno.Command(program, { args, stdout: "null" }).outputSync().success) return "failed";
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return "is absent";
      throw error;
    }
    best = Math.min(best, performance.now() - start);
  }
  return seconds(best);
}

function reportFolder(folder: string, scratch: string): void {
  const { total, phases, peakMegabytes, files, filesParsed, charactersParsed, facts, gaps } = measure(folder);
  const binary = wallTime(`${ROOT}dist/reposcan`, ["scan", folder, "--format", "json"]);
  const peer = wallTime("codesight", ["--json", "-o", relative(folder, scratch), folder]);
  console.log(`${folder}: ${files} files, ${facts} facts, ${gaps} gaps`);
  console.log(`  The binary ${binary}; codesight ${peer}`);
  console.log(`  From source ${seconds(total)} and ${Math.round(peakMegabytes)} MB at the peak`);
  console.log(`  Parsed ${Math.round(charactersParsed / 1000)} kB of ${filesParsed} files`);
  for (const [phase, time] of Object.entries(phases)) console.log(`    ${seconds(time)}  ${phase}`);
}

/** Git makes the checkout, which borrows the repository's objects and leaves it as it is. */
function reportRevision(repository: string, revision: string, scratch: string): void {
  const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8" }).trim();
  const checkout = join(Deno.makeTempDirSync({ dir: scratch }), basename(repository, ".git"));
  const commit = git("-C", repository, "rev-parse", `${revision}^{commit}`);
  git("clone", "--quiet", "--shared", "--no-checkout", repository, checkout);
  git("-C", checkout, "checkout", "--quiet", "--detach", commit);
  const [onDisk, inCommit] = [measure(checkout), measure(repository, "", revision)];
  Deno.removeSync(checkout, { recursive: true });
  const ratio = (inCommit.processor / onDisk.processor).toFixed(2);
  console.log(`${repository}: ${inCommit.files} files, ${onDisk.digest === inCommit.digest ? "equal" : "OTHER"} JSON`);
  console.log(`  CPU time ${seconds(inCommit.processor)}, ${ratio} times the checkout's ${seconds(onDisk.processor)}`);
}

async function reportGrowth(axis: string, scratch: string): Promise<void> {
  const results: Measurement[] = [];
  for (const size of [AXES[axis]!.base, AXES[axis]!.base * 10]) {
    const folder = join(scratch, `${axis}${size}`);
    // In a process of its own, because a child's peak memory starts from its parent's.
    await deno("run", "--allow-all", import.meta.filename!, "--generate", axis, String(size), folder);
    const result = measure(folder, axis === "commits" ? "history" : "");
    const { total, peakMegabytes, facts, gaps } = result;
    console.log(`${size} ${axis}: ${seconds(total)}, ${Math.round(peakMegabytes)} MB, ${facts} facts, ${gaps} gaps`);
    results.push(result);
  }
  console.log(`  ${(results[1]!.total / results[0]!.total).toFixed(1)} times the time`);
}

async function main(scratch: string): Promise<void> {
  const options = {
    growth: { type: "boolean" },
    generate: { type: "boolean" },
    merge: { type: "boolean" },
    ref: { type: "string" },
  } as const;
  const { values, positionals: words } = parseArgs({ args: Deno.args, options, allowPositionals: true });
  const place = (path: string) => path.startsWith("/") ? path : join(Deno.env.get("INIT_CWD") ?? ".", path);
  if (values.growth && words.every((axis) => axis in AXES)) {
    for (const axis of words.length > 0 ? words : Object.keys(AXES)) await reportGrowth(axis, scratch);
  } else if (values.merge && words.length > 0) {
    await reportMerges(place(words[0]!), words.length > 1 ? words.slice(1).map(Number) : [100, 1000], scratch);
  } else if (values.generate && words.length === 3 && words[0]! in AXES) {
    await generate(words[0]!, Number(words[1]), place(words[2]!));
  } else if (!values.growth && !values.generate && words.length > 0) {
    for (const folder of words.map((word) => Deno.realPathSync(place(word)))) {
      if (values.ref) reportRevision(folder, values.ref, scratch);
      else reportFolder(folder, scratch);
    }
  } else {
    console.error(USAGE);
    Deno.exitCode = 2;
  }
}

const scratch = Deno.makeTempDirSync({ prefix: "reposcan-bench-" });
await main(scratch).finally(() => Deno.removeSync(scratch, { recursive: true }));
