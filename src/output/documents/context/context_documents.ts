import { CATEGORY } from "../../../inventory/categories.ts";
import type { Inventory, Technology } from "../../../inventory/types.ts";
import { renderHtml } from "../../formats/html.ts";
import type { DocumentFile } from "../document.ts";
import { reviseMarkdown, writtenTest } from "../edits/markdown.ts";
import { revisePage } from "../edits/page.ts";
import { architectureText, type Quotes } from "./architecture.ts";
import { CONTEXT_PATH, reviseContext } from "./context_json.ts";
import { correctedInventory } from "./corrected_inventory.ts";
import { correctedContext, type Correction } from "./corrections.ts";
import { servicesOf } from "./slots.ts";
import { techStackText } from "./tech_stack.ts";
import type { ProjectContext, TechStack } from "./types.ts";

export const ARCHITECTURE_PATH = "docs/context/architecture.md";
export const TECH_STACK_PATH = "docs/context/tech-stack.md";
export const DESIGN_PATH = "docs/context/design.html";

/** What the four documents are made from. */
export interface ContextInput {
  context: ProjectContext;
  inventory: Inventory;
  quotes: Quotes;
  corrections: Correction[];
  /** The file that holds the corrections. */
  settingsFile: string;
  skills: Record<string, string>;
  viewer: string;
  /** The text of each document that exists, by its path. */
  existing: Map<string, string | undefined>;
  /** What earlier runs may have detected, for a `context.json` without checksums. */
  earlierContexts: ProjectContext[];
}

/** The four files of `docs/context`. `isReused` says that the existing context is fresh and still true. */
export async function buildContextDocuments(
  input: ContextInput,
): Promise<{ files: DocumentFile[]; context: ProjectContext; isReused: boolean }> {
  const { existing, corrections, settingsFile } = input;
  const context = correctedContext(input.context, corrections);
  const inventory = context.planned
    ? plannedInventory(input.inventory, context)
    : await correctedInventory(input.inventory, corrections, settingsFile);
  if (context.tech_stack.services) context.tech_stack.services = servicesOf(inventory);
  const likelyWritten = [
    context,
    ...[input.context, ...input.earlierContexts].flatMap((it) => stagesOf(it, corrections)),
  ];
  const json = reviseContext(context, existing.get(CONTEXT_PATH), likelyWritten);
  const markdown = (path: string, text: string, userMayOwn = false) => ({
    path,
    ...reviseMarkdown(text, existing.get(path), { subject: context.project_name, userMayOwn }).revision,
  });
  const wasWritten = writtenTest(existing.get(ARCHITECTURE_PATH));
  // A page that named its commit would be out of date once it is committed. What only a merge or an
  // index reads goes too: it changes with a clone's folder and with any README.
  const { source: _source, ends: _ends, notes: _notes, ...shown } = inventory;
  const files: DocumentFile[] = [
    { path: CONTEXT_PATH, ...json.revision, data: json.context },
    markdown(ARCHITECTURE_PATH, architectureText(context, inventory, input.quotes, wasWritten), true),
    markdown(TECH_STACK_PATH, techStackText(inventory, input.skills)),
    { path: DESIGN_PATH, ...revisePage(renderHtml(shown, input.viewer), existing.get(DESIGN_PATH)) },
  ];
  return { files, context: { ...context, scanned_at: json.context.scanned_at }, isReused: json.isReused };
}

/** A context before any correction, and after each, as version 1 stored it. */
function stagesOf(context: ProjectContext, corrections: Correction[]): ProjectContext[] {
  const asStored = corrections.flatMap(stepsInVersion1);
  return Array.from({ length: asStored.length + 1 }, (_, count) => correctedContext(context, asStored.slice(0, count)));
}

/** Version 1 took "add POST /orders" for a technology, and emptied a part before it set it, even to the same name. */
function stepsInVersion1(correction: Correction): Correction[] {
  if (correction.kind === "add endpoint") return [{ kind: "add", name: correction.method, purpose: correction.path }];
  return correction.kind === "set" ? [{ ...correction, name: "" }, correction] : [correction];
}

/** The Inventory that a seed describes. Its facts cite `context.json`. */
function plannedInventory(inventory: Inventory, { tech_stack, project_name }: ProjectContext): Inventory {
  const evidence = [{ file: CONTEXT_PATH, line: 1 }];
  const added = namedIn(tech_stack).flatMap(([name, category, purpose]): Technology[] =>
    name ? [{ name, category, role: purpose ?? "Planned", project: ".", evidence }] : []
  );
  const project = {
    path: ".",
    name: project_name,
    manifests: [],
    packages: [],
    dependencies: [],
    entryPoints: [],
    runtimes: [],
    commands: [],
    images: [],
    ports: [],
    schedules: [],
    owners: [],
  };
  const stores = added.filter(({ category }) => category === CATEGORY.database).map(({ name }) => ({
    from: ".",
    to: name,
    kind: "uses" as const,
    via: [],
    evidence,
  }));
  return { ...inventory, name: project_name, projects: [project], technologies: added, links: stores };
}

function namedIn(
  { frontend, backend, database, additional }: TechStack,
): [name: string | null, category: string, purpose?: string | null][] {
  return [
    [frontend.framework, CATEGORY.uiFramework],
    [frontend.css, CATEGORY.styling],
    [frontend.state_management, CATEGORY.stateManagement],
    [backend.language, CATEGORY.language],
    [backend.framework, CATEGORY.serverFramework],
    [backend.orm, CATEGORY.orm],
    [backend.auth, CATEGORY.authentication],
    [database.engine, CATEGORY.database],
    [database.migration_tool, CATEGORY.migrations],
    ...additional.map(({ name, purpose }): [string, string, string | null] => [name, CATEGORY.library, purpose]),
  ];
}
