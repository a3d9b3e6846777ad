import { CATEGORY } from "../../../inventory/categories.ts";
import type { Inventory, Technology } from "../../../inventory/types.ts";
import { renderHtml } from "../../formats/html.ts";
import type { DocumentFile } from "../document.ts";
import { reviseMarkdown } from "../edits/markdown.ts";
import { revisePage } from "../edits/page.ts";
import { architectureText, type Quotes } from "./architecture.ts";
import { CONTEXT_PATH, reviseContext } from "./context_json.ts";
import { applyCorrections } from "./corrections.ts";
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
  corrections: string[];
  skills: Record<string, string>;
  viewer: string;
  /** The text of each document that exists, by its path. */
  existing: Map<string, string | undefined>;
  /** What earlier runs may have detected, for a `context.json` without checksums. */
  earlierContexts: ProjectContext[];
}

/** The four files of `docs/context`. `isReused` says that the existing context is fresh and still true. */
export function buildContextDocuments(
  input: ContextInput,
): { files: DocumentFile[]; context: ProjectContext; isReused: boolean } {
  const context = structuredClone(input.context);
  const inventory = withStack(input.inventory, context, applyCorrections(context.tech_stack, input.corrections));
  const { existing } = input;
  const likelyWritten = [input.context, ...input.earlierContexts].flatMap((it) => stagesOf(it, input.corrections));
  const json = reviseContext(context, existing.get(CONTEXT_PATH), likelyWritten);
  const markdown = (path: string, text: string, userMayOwn = false) => ({
    path,
    ...reviseMarkdown(text, existing.get(path), { subject: context.project_name, userMayOwn }).revision,
  });
  // A page that named its commit would be out of date once it is committed.
  const { source: _, ...withoutSource } = inventory;
  const files: DocumentFile[] = [
    { path: CONTEXT_PATH, ...json.revision, data: json.context },
    markdown(ARCHITECTURE_PATH, architectureText(context, inventory, input.quotes), true),
    markdown(TECH_STACK_PATH, techStackText(inventory, input.skills)),
    { path: DESIGN_PATH, ...revisePage(renderHtml(withoutSource, input.viewer), existing.get(DESIGN_PATH)) },
  ];
  return { files, context: { ...context, scanned_at: json.context.scanned_at }, isReused: json.isReused };
}

/** A context before any correction, and after each. */
function stagesOf(context: ProjectContext, corrections: string[]): ProjectContext[] {
  return Array.from({ length: corrections.length + 1 }, (_, count) => {
    const tech_stack = structuredClone(context.tech_stack);
    applyCorrections(tech_stack, corrections.slice(0, count));
    return { ...context, tech_stack };
  });
}

/** The Inventory as the corrections or the seed describe it. What only they name cites `context.json`. */
function withStack(
  inventory: Inventory,
  { tech_stack, planned, project_name }: ProjectContext,
  removed: Set<string>,
): Inventory {
  const kept = inventory.technologies.filter(({ name }) => !removed.has(name.toLowerCase()));
  const evidence = [{ file: CONTEXT_PATH, line: 1 }];
  const added = namedIn(tech_stack).filter(([name]) =>
    name && !kept.some((it) => it.name.toLowerCase() === name.toLowerCase())
  )
    .map(([name, category, purpose]): Technology => ({
      name: name!,
      category,
      role: purpose ?? (planned ? "Planned" : "Named in a correction"),
      project: ".",
      evidence,
    }));
  const links = inventory.links.filter(({ to }) => !removed.has(to.toLowerCase()));
  if (!planned) return { ...inventory, technologies: [...kept, ...added], links };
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
