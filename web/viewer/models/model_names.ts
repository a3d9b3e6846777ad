import { groupBy } from "../../../src/inventory/group_by.ts";
import type { DataModel, Inventory } from "../../../src/inventory/types.ts";

/** What a relation or a foreign key of a model points to: a model, or just the name if the Inventory has none. */
export type FindModel = (name: string, from: DataModel) => DataModel | string;

/** Looks in the model's own project, then in those that it imports or is imported by. */
export function modelFinder({ models, links }: Inventory): FindModel {
  const byName = groupBy(models, ({ project, name }) => `${project}\0${name}`);
  const byTable = groupBy(models, ({ project, table }) => `${project}\0${table}`);
  const imports = links.filter(({ kind }) => kind === "imports");
  const [imported, importing] = [groupBy(imports, ({ from }) => from), groupBy(imports, ({ to }) => to)];
  const within = (project: string, name: string) =>
    (byName.get(`${project}\0${name}`) ?? byTable.get(`${project}\0${name}`))?.[0];
  return (name, { project }) => {
    const reached = new Set([project]);
    for (const path of reached) {
      const model = within(path, name);
      if (model) return model;
      for (const { to } of imported.get(path) ?? []) reached.add(to);
    }
    return importing.get(project)?.map(({ from }) => within(from, name)).find(Boolean) ?? name;
  };
}
