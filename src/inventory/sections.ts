// A merged inventory is the lists of its repositories, one after the other. A slice is a merged inventory of one of them.
import { groupBy } from "./group_by.ts";
import type { Inventory } from "./types.ts";

/** The fields to which each repository adds its own, in the order in which they are written. */
export const SECTIONS = [
  "repositories",
  "files",
  "projects",
  "workspaces",
  "technologies",
  "endpoints",
  "schemas",
  "calls",
  "models",
  "events",
  "envVars",
  "links",
  "agentComponents",
  "gaps",
  "notes",
] as const;

export type Section = typeof SECTIONS[number];

/** What one repository adds. */
export type Slice = Required<Pick<Inventory, Section>>;

/** What a merged inventory has once. */
export type Header = Omit<Inventory, Section>;

/** The repository of a path in a merged inventory. */
export function repositoryOf(path: string): string {
  const slash = path.indexOf("/");
  return slash < 0 ? path : path.slice(0, slash);
}

export function joinSlices(header: Header, slices: Partial<Slice>[]): Inventory {
  const joined = (section: Section) =>
    section === "schemas"
      ? Object.fromEntries(slices.flatMap(({ schemas = {} }) => Object.entries(schemas)))
      : slices.flatMap((slice): unknown[] => slice[section] ?? []);
  const sections = SECTIONS.filter((it) => !header.quick || (it !== "schemas" && it !== "calls"));
  return { ...header, ...Object.fromEntries(sections.map((it) => [it, joined(it)])) } as Inventory;
}

export function headerOf({ schemaVersion, name, contentHash, languages, quick }: Header): Header {
  return { schemaVersion, name, contentHash, languages, ...quick && { quick } };
}

/** The slices of a merged inventory, in the order of its repositories. */
export function slicesOf(merged: Inventory): Slice[] {
  const homeOf = ({ project, from, path, file, name }: Record<string, string>) =>
    repositoryOf(project ?? from ?? path ?? file ?? name ?? "");
  const lists = SECTIONS.filter((it) => it !== "schemas")
    .map((section) => [section, groupBy((merged[section] ?? []) as never[], homeOf)] as const);
  const schemas = groupBy(Object.entries(merged.schemas ?? {}), ([, it]) => repositoryOf(it["x-source"]?.file ?? ""));
  return (merged.repositories ?? []).map(({ name }) =>
    ({
      ...Object.fromEntries(lists.map(([section, byHome]) => [section, byHome.get(name) ?? []])),
      schemas: Object.fromEntries(schemas.get(name) ?? []),
    }) as Slice
  );
}
