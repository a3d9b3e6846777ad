// The tasks of Make, just and Task, and the processes of a Procfile.
import { baseName, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Command } from "../../inventory/types.ts";
import { declaredAt } from "../manifests/manifest.ts";

type Reader = (tree: Tree, file: string, folder: string) => Command[];

const READERS: [RegExp, Reader][] = [
  [/^(gnu)?makefile$/i, makeTargets],
  [/^\.?justfile$/i, justRecipes],
  [/^taskfile(\.dist)?\.ya?ml$/i, taskfileTasks],
  [/^procfile$/i, processes],
];

/** The targets of a rule. An assignment, also one to a target's own variable, is none. */
const MAKE_RULE = /^([A-Za-z][\w./ -]{0,300})::?(?![:=])(?![^=;#]{0,200}=)/;
const JUST_RECIPE =
  /^@?([A-Za-z][\w-]{0,100})((?: +[+*$]{0,2}[\w-]{1,100}(?:=(?:"[^"]{0,200}"|'[^']{0,200}'|[^\s:"']{1,200}))?){0,20}) *:(?!=)/;

/** The tasks that the files in a folder define. */
export function taskCommands(tree: Tree, folder: string): Command[] {
  return tree.filesIn(folder).flatMap(({ path }) =>
    READERS.find(([name]) => name.test(baseName(path)))?.[1](tree, path, folder) ?? []
  );
}

function linesOf(tree: Tree, file: string): string[] {
  return (tree.text(file, { quietly: true }) ?? "").split(/\r?\n/);
}

/** A Makefile's targets, with those of the files that it includes by a plain path. */
function makeTargets(tree: Tree, file: string, folder: string): Command[] {
  const included = linesOf(tree, file).flatMap((text) => /^-?include (.+)/.exec(text)?.[1]?.split(/\s+/) ?? [])
    .map((path) => joinPath(folder, path)).filter((path) => tree.file(path));
  return [file, ...included].flatMap((path) => {
    const lines = linesOf(tree, path);
    let isInDefinition = false;
    return lines.flatMap((text, index) => {
      if (/^(define|endef)\b/.test(text)) isInDefinition = text.startsWith("define");
      if (isInDefinition || lines[index - 1]?.endsWith("\\")) return [];
      const targets = MAKE_RULE.exec(text)?.[1]?.split(" ").filter((name) => /^[A-Za-z][\w-]*$/.test(name)) ?? [];
      return targets.map((name) => ({ name, command: `make ${name}`, ...declaredAt(path, { line: index + 1 }) }));
    });
  });
}

/** The public recipes of a justfile. A parameter without a default is shown in capitals. */
function justRecipes(tree: Tree, file: string): Command[] {
  const lines = linesOf(tree, file);
  return lines.flatMap((text, index) => {
    const [, name, parameters = ""] = JUST_RECIPE.exec(text) ?? [];
    if (!name || /^\[.*\bprivate\b/.test(lines[index - 1] ?? "")) return [];
    const required = parameters.replace(/"[^"]*"|'[^']*'/g, "").split(" ").filter((it) => /^[+$]*[\w-]+$/.test(it));
    const command = ["just", name, ...required.map((it) => it.replace(/^[+$]+/, "").toUpperCase())].join(" ");
    return { name, command, ...declaredAt(file, { line: index + 1 }) };
  });
}

function taskfileTasks(tree: Tree, file: string): Command[] {
  return tree.data(file).get("tasks").entries.filter(([, task]) => task.get("internal").text !== "true")
    .map(([name, task]) => ({ name, command: `task ${name}`, ...declaredAt(file, task) }));
}

function processes(tree: Tree, file: string): Command[] {
  return linesOf(tree, file).flatMap((text, index) => {
    const [, name, command] = /^([A-Za-z][\w-]*) ?:(.+)/.exec(text) ?? [];
    return name ? { name, command: command!.trim(), ...declaredAt(file, { line: index + 1 }) } : [];
  });
}
