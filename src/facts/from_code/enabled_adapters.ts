import type { Model } from "../../code/adapter/adapter.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

/** Imports stand at the top of a file. */
const HEAD_LENGTH = 3000;

/** One language's source files in a project, and the models that apply to them. */
export interface ProjectCode {
  path: string;
  files: string[];
  models: Model[];
}

/** A model is enabled by a dependency, or by an import of its library, so that a folder needs no manifest. */
export function enableModels(tree: Tree, map: ProjectMap, files: string[], models: Model[]): ProjectCode[] {
  return [...groupBy(files, map.projectOf)].map(([path, own]) => {
    const names = [...map.visibleDependencies(path), ...map.plugins(path)].map(({ name }) => name);
    const enabled = new Set(
      models.filter(({ packages, imports }) => !(packages ?? imports) || names.some((name) => packages?.test(name))),
    );
    let open = models.filter((model) => model.imports && !enabled.has(model));
    let anyImport = anyOf(open.map(({ imports }) => imports!));
    for (const file of own) {
      const head = tree.text(file)?.slice(0, HEAD_LENGTH) ?? "";
      if (!anyImport.test(head)) continue;
      for (const model of open) if (anyOf([model.imports!]).test(head)) enabled.add(model);
      open = open.filter((model) => !enabled.has(model));
      anyImport = anyOf(open.map(({ imports }) => imports!));
    }
    return { path, files: own, models: models.filter((model) => enabled.has(model)) };
  });
}

const unions = new Map<string, RegExp>();

/** One pattern that matches where any of several does. */
export function anyOf(patterns: RegExp[], flags = ""): RegExp {
  const source = [...new Set(patterns.map(({ source }) => source))].join("|") || "(?!)";
  if (!unions.has(flags + source)) unions.set(flags + source, new RegExp(source, `m${flags}`));
  return unions.get(flags + source)!;
}
