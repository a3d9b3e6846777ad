// What the manifests of Python's tools share.
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Dependency, EntryPoint } from "../../inventory/types.ts";
import { declaredAt, scopeOf } from "./manifest.ts";
import { includedRequirements, pythonDependency } from "./requirements_txt.ts";

type Scope = Dependency["scope"];

export function fromFiles(tree: Tree, manifest: string, paths: string[], extra?: string): Dependency[] {
  const reading = { folder: folderOf(manifest), scope: scopeOf(extra ?? ""), group: extra };
  return paths.flatMap((path) => includedRequirements(tree, joinPath(reading.folder, path), reading));
}

export function listed(file: string, list: Data, scope: Scope, group?: string): Dependency[] {
  return list.items.flatMap((item) =>
    pythonDependency(item.text?.split(" #")[0] ?? "", { scope, group, ...declaredAt(file, item) })
  );
}

export function extras(file: string, table: Data): Dependency[] {
  return table.entries.flatMap(([extra, list]) => listed(file, list, scopeOf(extra), extra));
}

/** The form that Poetry and Pipenv share: a name, then a constraint or a table. */
export function tabled(file: string, table: Data, scope: Scope, group?: string): Dependency[] {
  return table.entries.filter(([name]) => name !== "python").map(([name, value]) => {
    const details = Array.isArray(value.value) ? value.items[0] ?? value : value;
    const extras = details.get("extras").texts;
    return {
      name,
      constraint: details.text ?? details.get("version").text,
      scope,
      ecosystem: "pypi",
      group,
      extras: extras.length > 0 ? extras : undefined,
      marker: details.get("markers").text,
      ...declaredAt(file, value),
    };
  });
}

/** The entry point of `command = package.module:function`, if that module is in the project. */
export function consoleScript(tree: Tree, manifest: string, script: string, line: number): EntryPoint[] {
  const [command, module] = script.split(/[=:]/).map((part) => part.trim());
  const path = module?.replaceAll(".", "/");
  const file = [`${path}.py`, `${path}/__init__.py`, `src/${path}.py`, `src/${path}/__init__.py`]
    .map((candidate) => joinPath(folderOf(manifest), candidate))
    .find((candidate) => tree.file(candidate));
  return file ? [{ file, type: "cli", command, ...declaredAt(manifest, { line }) }] : [];
}
