// Times `merge` on copies of real inventories, and questions to its result.
import { join } from "node:path";
import type { Inventory } from "../../mod.ts";
import { renderJson } from "../../src/output/formats/json.ts";
import { ROOT } from "../build/run.ts";
import type { Cost } from "./command.ts";

const TICKET = "A refund of a cancelled order is paid twice when the customer changes the address";

export async function reportMerges(folder: string, counts: number[], scratch: string): Promise<void> {
  const originals = [...Deno.readDirSync(folder)].map(({ name }) => join(folder, name)).filter((it) =>
    it.endsWith(".json")
  ).sort();
  const costs: Cost[] = [];
  for (const count of counts) {
    const [copies, merged] = [join(scratch, `copies-${count}`), join(scratch, `merged-${count}.json`)];
    const { bytes, target } = writeCopies(originals, count, copies);
    console.log(`${count} inventories, ${megabytes(bytes)}`);
    costs.push(report("merge", ["merge", copies, "--output", merged]));
    await Deno.remove(copies, { recursive: true });
    console.log(`  The result has ${megabytes(Deno.statSync(merged).size)}`);
    report("find", ["find", TICKET, merged]);
    report(`impact "${target}"`, ["impact", target, merged]);
    report("uses", ["uses", "express", merged]);
    report("merge of one more", ["merge", merged, originals[0]!, "--output", merged]);
    await Deno.remove(merged);
  }
  if (costs.length > 1) console.log(`${(costs.at(-1)!.processor / costs[0]!.processor).toFixed(1)} times the CPU time`);
}

/** Each round of copies has names and an owner of its own. The target is the endpoint with the most callers. */
function writeCopies(originals: string[], count: number, folder: string): { bytes: number; target: string } {
  Deno.mkdirSync(folder);
  const callers = new Map<string, number>();
  let bytes = 0;
  for (let number = 0; number < count; number++) {
    const original: Inventory = JSON.parse(Deno.readTextFileSync(originals[number % originals.length]!));
    const name = `${original.name}-${number}`;
    const remote = `github.com/team-${Math.floor(number / originals.length)}/${name}`;
    const text = renderJson({ ...original, name, source: { ...original.source, remote } });
    Deno.writeTextFileSync(join(folder, `${number}.json`), text);
    bytes += text.length;
    for (const { project, method, path } of original.calls?.flatMap(({ endpoint }) => endpoint ?? []) ?? []) {
      const target = `endpoint ${method} ${path} in ${project === "." ? name : `${name}/${project}`}`;
      callers.set(target, (callers.get(target) ?? 0) + 1);
    }
  }
  return { bytes, target: [...callers].reduce((a, b) => b[1] > a[1] ? b : a, ["", 0])[0] };
}

function report(label: string, words: string[]): Cost {
  const args = ["run", "--quiet", "--allow-all", `${ROOT}scripts/bench/command.ts`, ...words];
  const { stdout, stderr } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  const cost: Cost | undefined = JSON.parse(new TextDecoder().decode(stdout) || "null");
  if (cost?.status !== 0) throw new Error(`${label} failed: ${new TextDecoder().decode(stderr)}`);
  const { wall, processor, peakMegabytes } = cost;
  console.log(`  ${label}: ${wall.toFixed(1)} s, ${processor.toFixed(1)} s of CPU, ${Math.round(peakMegabytes)} MB`);
  return cost;
}

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}
