import { readFileSync } from "node:fs";

/** The small trees of a file in `tests`. `=== name` starts a tree, `--- path` a file, and `>>> ` a list of what it gives. */
export function readTrees(path) {
  return readFileSync(new URL(`../${path}`, import.meta.url), "utf8").split(/^=== /m).slice(1).map((tree) => {
    const [source, ...lists] = tree.split(/^>>> /m);
    const [name, ...parts] = source.split(/^--- /m);
    return {
      name: name.trim(),
      files: Object.fromEntries(parts.map((part) => /(.*)\n([^]*)/.exec(part).slice(1))),
      expected: lists.flatMap((list) => list.trim().split(", ")),
    };
  });
}
