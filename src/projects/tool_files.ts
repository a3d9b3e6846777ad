// What version managers beside a manifest say about its project.
import { baseName } from "../folder/paths.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { logicalLines } from "../formats/lines.ts";
import type { Runtime } from "../inventory/types.ts";
import { runtimeFrom } from "./manifests/manifest.ts";

const RUNTIME_NAMES = new Map(Object.entries({
  nvmrc: "Node.js",
  node: "Node.js",
  nodejs: "Node.js",
  python: "Python",
  ruby: "Ruby",
  java: "Java",
  go: "Go",
  golang: "Go",
  php: "PHP",
  deno: "Deno",
  bun: "Bun",
  rust: "Rust",
}));

/** The versions that the files of version managers in a folder pin. */
export function pinnedRuntimes(tree: Tree, folder: string): Runtime[] {
  return tree.filesIn(folder).flatMap(({ path }) => {
    const name = baseName(path);
    if (name === "global.json") return runtimeFrom(".NET SDK", path, tree.data(path).get("sdk", "version"));
    if (name === "rust-toolchain.toml") return runtimeFrom("Rust", path, tree.data(path).get("toolchain", "channel"));
    const runtime = RUNTIME_NAMES.get(/^\.(\w+)(-version)?$/.exec(name)?.[1] ?? "");
    if (!runtime && name !== ".tool-versions") return [];
    return logicalLines(tree.text(path) ?? "").flatMap(({ text, line }) => {
      const words = text.split(/\s+/);
      const tool = runtime ?? RUNTIME_NAMES.get(words.shift()!);
      return tool ? runtimeFrom(tool, path, { text: words[0], line }) : [];
    });
  });
}
