// What version managers and task runners beside a manifest say about its project.
import { baseName } from "../folder/paths.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { logicalLines } from "../formats/lines.ts";
import type { Command, Runtime } from "../inventory/types.ts";
import { declaredAt, runtimeFrom } from "./manifests/manifest.ts";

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

/** The targets of a folder's Makefile, justfile, Taskfile and Procfile. */
export function taskCommands(tree: Tree, folder: string): Command[] {
  return tree.filesIn(folder).flatMap(({ path }): Command[] => {
    const name = baseName(path).toLowerCase();
    if (/^taskfile\.ya?ml$/.test(name)) {
      return tree.data(path).get("tasks").entries.map(([name, task]) => (
        { name, command: `task ${name}`, ...declaredAt(path, task) }
      ));
    }
    if (!["makefile", "justfile", "procfile"].includes(name)) return [];
    return (tree.text(path) ?? "").split("\n").flatMap((text, index) => {
      const [, target, rest] = /^([A-Za-z][\w-]*) ?:(?![:=])(.*)/.exec(text) ?? [];
      if (!target) return [];
      const command = name === "procfile" ? rest!.trim() : `${name.replace("file", "")} ${target}`;
      return { name: target, command, ...declaredAt(path, { line: index + 1 }) };
    });
  });
}
