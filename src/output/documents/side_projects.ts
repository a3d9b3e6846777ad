import { filesByProject, testProjects } from "../../answers/project_kinds.ts";
import { foldersUpFrom } from "../../folder/paths.ts";
import type { Endpoint, Inventory } from "../../inventory/types.ts";

const BESIDE_THE_PRODUCT = /^(\.\w{1,30}|docs?|documentation|examples?|samples?)(\/|$)|\/(examples?|samples?)\//;

/** The projects that are not the product: tests, examples, its documentation site and scripts of its CI. */
export function sideProjects(inventory: Inventory, projectFiles = filesByProject(inventory)): Set<string> {
  const tests = testProjects(inventory, projectFiles);
  const withCode = [...projectFiles]
    .filter(([path, files]) => !tests.has(path) && files.some(({ role, language }) => role === "source" && language));
  const isBeside = (path: string) => BESIDE_THE_PRODUCT.test(path);
  // A repository of examples has nothing else to describe.
  if (withCode.every(([path]) => isBeside(path))) return tests;
  return new Set([...tests, ...inventory.projects.map(({ path }) => path).filter(isBeside)]);
}

/** The endpoints that the product serves. A library has none of those that its examples declare through it. */
export function productEndpoints({ endpoints }: Inventory, aside: Set<string>): Endpoint[] {
  const isAside = (file: string) => aside.size > 0 && foldersUpFrom(file).some((it) => aside.has(it));
  return endpoints.filter(({ project, evidence }) =>
    !aside.has(project) && !evidence.some(({ file }) => isAside(file))
  );
}
