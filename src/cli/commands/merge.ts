import { type Entry, entryOf, mergeEntries, ownInventories } from "../../answers/merge/merge.ts";
import { joinPath } from "../../folder/paths.ts";
import type { Host } from "../../hosts/host.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { MergedFile } from "../../inventory/merged_file.ts";
import { sanitize } from "../../inventory/sanitize.ts";
import type { Inventory } from "../../inventory/types.ts";
import { MergedJson } from "../../output/formats/merged_json.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { isSavedFile, SavedFile } from "../saved_file.ts";
import { showProgress, warn } from "../terminal.ts";

/** `reposcan merge`: joins saved inventories. Each is read twice, so that only one is in memory at a time. */
export async function run({ host, operands, flags: { output, guard } }: Invocation): Promise<ExitStatus> {
  const paths = [...new Set((await Promise.all(operands.map((it) => filesAt(host, it, output)))).flat())];
  const entries: Entry[] = [];
  let skipped = 0;
  for (const [index, path] of paths.entries()) {
    showProgress(host, `Reading ${index + 1}/${paths.length}`);
    try {
      if (!isSavedFile(host, path)) throw new InputError(`There is no file or folder ${path}.`);
      entries.push(...await entriesIn(new SavedFile(host, path)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped++;
      showProgress(host, "");
      warn(host, `${error.message} It is skipped.`);
    }
  }
  showProgress(host, "");
  if (entries.length === 0) {
    throw new InputError(`There is no inventory to merge in ${operands.slice(0, 3).join(", ")}.`);
  }
  const { header, slices } = await mergeEntries(entries, { onWarning: (message) => warn(host, message) });
  const json = new MergedJson(header, (text) => new TextEncoder().encode(text));
  for await (const slice of slices) json.add(guard ? sanitize(slice, guard, () => {}) : slice);
  if (output !== undefined) host.writeFile(output, json.pieces());
  else for (const piece of json.pieces()) host.stdout.write(new TextDecoder().decode(piece));
  return skipped > 0 ? 1 : 0;
}

/** A folder stands for the JSON files in and below it, but for hidden ones and the one that is being written. */
async function filesAt(host: Host, path: string, output?: string): Promise<string[]> {
  if (host.kindOf(path, { followLinks: true }) !== "directory") return [path];
  const files: string[] = [];
  for (const { name, kind } of await host.openFolder(path).list(".")) {
    const inner = `${path.replace(/[\\/]$/, "")}/${name}`;
    if (name.startsWith(".")) continue;
    if (kind === "directory") files.push(...await filesAt(host, inner, output));
    else if (/\.json$/i.test(name) && !isSameFile(host, inner, output)) files.push(inner);
  }
  return files.sort();
}

function isSameFile(host: Host, one: string, other: string | undefined): boolean {
  const plain = (path: string) => joinPath(host.resolve(path).replaceAll("\\", "/"));
  return other !== undefined && plain(one) === plain(other);
}

async function entriesIn(file: SavedFile): Promise<Entry[]> {
  const origin = { label: file.path, savedAt: await file.naming(() => file.savedAt()) };
  async function ofMerged(merged: MergedFile): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const number of merged.all) {
      const read = () => file.naming(async () => ownInventories(await merged.part([number]))[0]!);
      entries.push(entryOf(await read(), { ...origin, wasMerged: true }, read));
    }
    return entries;
  }
  function ofWhole(inventory: Inventory): Entry[] {
    if (!inventory.repositories) {
      return [entryOf(inventory, { ...origin, wasMerged: false }, rereader(file, origin.savedAt))];
    }
    return ownInventories(inventory).map((own) => entryOf(own, { ...origin, wasMerged: true }, () => own));
  }
  return await file.read(ofMerged, ofWhole);
}

/** Made apart from the inventory that was read, so that it does not keep that in memory. */
function rereader(file: SavedFile, savedAt: number): () => Promise<Inventory> {
  return () => file.again(savedAt);
}
