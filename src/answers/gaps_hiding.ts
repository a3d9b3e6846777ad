// The gaps that could make an answer incomplete.
import { foldersUpFrom } from "../folder/paths.ts";
import type { AffectedKind, Gap, Inventory } from "../inventory/types.ts";
import { importClosure, importsIn, nearestProject } from "./project_reach.ts";

/** The gaps that could hide facts of some kinds in some projects. Either is all of them when it is absent. */
export function gapsHiding(inventory: Inventory, kinds?: AffectedKind[], projects?: string[]): Gap[] {
  const isAsked = (kind: AffectedKind) => kinds?.includes(kind) ?? true;
  const ofKind = inventory.gaps.filter(({ affects }) => affects?.some(isAsked) ?? true);
  if (!projects) return ofKind;
  const all = new Set(inventory.projects.map(({ path }) => path));
  const above = new Set(projects.flatMap(foldersUpFrom));
  // A project's routes and models may be declared in a library that it imports.
  const sources = importClosure(projects, importsIn(inventory));
  return ofKind.filter(({ file = "." }) => above.has(file) || sources.has(nearestProject(file, all)));
}

/** A gap that names its kinds surely bears on an answer, and a skipped file seldom does. */
export function byRelevance(gaps: Gap[]): Gap[] {
  const relevance = ({ affects, kind }: Gap) => affects ? 2 : kind === "skipped" ? 0 : 1;
  return gaps.toSorted((a, b) => relevance(b) - relevance(a));
}
