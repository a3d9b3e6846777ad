import { CATEGORY } from "../../../inventory/categories.ts";
import { InputError } from "../../../inventory/input_error.ts";
import type { Inventory, Technology } from "../../../inventory/types.ts";
import { contentHashOfHtml, renderHtml } from "../../formats/html.ts";
import { renderJson } from "../../formats/json.ts";
import { type DocumentFile, seal } from "../document.ts";
import { architectureText, type Quotes } from "./architecture.ts";
import { applyCorrections } from "./corrections.ts";
import { techStackText } from "./tech_stack.ts";
import type { ProjectContext, TechStack } from "./types.ts";

export const CONTEXT_PATH = "docs/context/context.json";

const FRESH_MILLISECONDS = 7 * 24 * 3600 * 1000;
const SCANNED_AT = /"scanned_at": "[^"]*"/;

/** What the four documents are made from. */
export interface ContextInput {
  context: ProjectContext;
  inventory: Inventory;
  quotes: Quotes;
  corrections: string[];
  skills: Record<string, string>;
  viewer: string;
  /** The existing `context.json`. */
  existing?: string;
}

/** The four files of `docs/context`. `isReused` says that the existing context is fresh and still true. */
export function buildContextDocuments(
  input: ContextInput,
): { files: DocumentFile[]; context: ProjectContext; isReused: boolean } {
  const context = structuredClone(input.context);
  const inventory = withStack(input.inventory, context, applyCorrections(context.tech_stack, input.corrections));
  const earlier = input.existing === undefined ? undefined : parseContext(input.existing);
  const age = Date.parse(context.scanned_at) - Date.parse(earlier?.scanned_at ?? "");
  const isReused = age < FRESH_MILLISECONDS &&
    renderJson({ ...context, scanned_at: earlier!.scanned_at }) === renderJson(earlier);
  if (isReused) context.scanned_at = earlier!.scanned_at;
  const files: DocumentFile[] = [
    {
      path: CONTEXT_PATH,
      text: renderJson(context),
      data: context,
      comparable: (text) => text.replace(SCANNED_AT, ""),
      isOurs: (text) => /"content_hash":/.test(text),
    },
    {
      path: "docs/context/architecture.md",
      text: seal(architectureText(context, inventory, input.quotes)),
      userMayOwn: true,
    },
    { path: "docs/context/tech-stack.md", text: seal(techStackText(inventory, input.skills)) },
    {
      path: "docs/context/design.html",
      text: seal(renderHtml(inventory, input.viewer)),
      comparable: (text) => contentHashOfHtml(text) ?? "",
    },
  ];
  return { files, context, isReused };
}

function parseContext(text: string): ProjectContext {
  let value: Partial<ProjectContext> | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError(`${CONTEXT_PATH} is not valid JSON. --force replaces it.`);
  }
  if (typeof value?.tech_stack !== "object") {
    throw new InputError(`${CONTEXT_PATH} has no "tech_stack". --force replaces it.`);
  }
  return value as ProjectContext;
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
