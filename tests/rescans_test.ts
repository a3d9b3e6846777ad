// Whatever a rescan keeps, it gives what a cold scan gives.
import { equal } from "node:assert";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { withNotes } from "../src/api/notes.ts";
import { rescanner } from "../src/api/rescans.ts";
import { picker } from "./support/rewrites.ts";
import { SAMPLES } from "./support/samples.ts";

const EDITS = [
  (files, path) => ({ ...files, [path]: `\n${files[path]}` }),
  (files, path) => ({ ...files, [path]: files[path].replace(/(["'])\//, "$1/edited/") }),
  (files, path, pick) => ({ ...files, [path]: files[path].replace(pick(files[path].split("\n")), "") }),
  (files, path, pick) => ({ ...files, [path]: files[pick(Object.keys(files))] }),
  ({ ...files }, path) => (delete files[path], files),
  ({ ...files }, path) => ((files[path.replace(/[^/]*$/, "moved/$&")] = files[path]), delete files[path], files),
];

Deno.test("after any edits, renames and deletions, a rescan equals a cold scan", async () => {
  const pick = picker(1);
  const rescan = rescanner();
  for (let round = 0; round < 8; round++) {
    const names = [1, 2, 3].map(() => pick(Object.keys(SAMPLES)));
    let files = Object.fromEntries(
      names.flatMap((name) => Object.entries(SAMPLES[name]).map(([path, text]) => [`${name}/${path}`, text])),
    );
    for (let step = 0; step < 6; step++) {
      const disk = memoryFileSystem(files);
      equal(
        render(await withNotes(await rescan(disk, {}), disk), "json"),
        render(await scan(disk), "json"),
        `${names}, step ${step}`,
      );
      files = pick(EDITS)(files, pick(Object.keys(files)), pick);
    }
  }
});
