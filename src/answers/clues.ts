// The texts by which `find` knows a project.
import { groupBy } from "../inventory/group_by.ts";
import { definitionIn } from "../inventory/schemas.ts";
import type { FileEntry, Inventory, Project } from "../inventory/types.ts";
import { schemaNamesIn } from "./contract.ts";
import { filesByProject } from "./project_kinds.ts";

/** The kinds of fact that `find` searches. */
export type ClueKind =
  | "owns"
  | "name"
  | "description"
  | "endpoint"
  | "model"
  | "column"
  | "event"
  | "field"
  | "call"
  | "technology"
  | "variable"
  | "file"
  | "label"
  | "readme";

/** A fact about a project, with the text that is searched. */
export interface Clue {
  project: string;
  kind: ClueKind;
  /** What a result shows. */
  fact: string;
  text: string;
  /** The stems that it has of those that are searched for, where its text is not known. */
  stems?: string[];
  /** How strongly a word of `text` says that the project owns the thing. */
  weight: number;
  file?: string;
}

/** What a person calls that which a verb does. */
const ACTIONS: Record<string, string> = {
  POST: "create add",
  PUT: "update save",
  PATCH: "update save",
  DELETE: "delete",
};

/** Every searchable fact. */
export function cluesOf(inventory: Inventory, projectFiles = filesByProject(inventory)): Clue[] {
  const clues: Clue[] = inventory.projects.flatMap((project) =>
    nameClues(project, inventory.repositories ? project.path.split("/")[0]! : inventory.name)
  );
  const add = (
    { project, evidence }: { project: string; evidence: { file: string }[] },
    kind: ClueKind,
    weight: number,
    fact: string,
    text = fact,
  ) => clues.push({ project, kind, fact, text, weight, file: evidence[0]?.file });

  for (const endpoint of inventory.endpoints) {
    const { protocol, method, path, handler = "", description = "" } = endpoint;
    add(endpoint, "endpoint", protocol === "http" ? 2.5 : 3, `${method} ${path}`, path);
    add(endpoint, "endpoint", 1.5, `${method} ${path}`, `${handler} ${description} ${ACTIONS[method] ?? ""}`);
  }
  for (const model of inventory.models) {
    add(model, "model", 3, model.name, `${model.name} ${model.table ?? ""}`);
    for (const { name } of model.columns) add(model, "column", 2, `${model.name}.${name}`, name);
  }
  for (const event of inventory.events) {
    // The sender of an event owns its subject; a listener only follows it.
    add(event, "event", event.direction === "emits" ? 3 : 1.5, `${event.direction} ${event.name}`, event.name);
  }
  for (const technology of inventory.technologies) add(technology, "technology", 1.5, technology.name);
  for (const variable of inventory.envVars) add(variable, "variable", 1, variable.name);
  // A caller shows what it asks for, and may be where a fault is seen; what answers owns it.
  for (const call of inventory.calls ?? []) add(call, "call", 1, `${call.method} ${call.path}`, call.path);
  return [...clues, ...fieldClues(inventory), ...fileClues(projectFiles)];
}

/** The fields of the bodies and payloads of each project. A schema may be declared in a file that many share. */
function fieldClues(inventory: Inventory): Clue[] {
  const { endpoints, events, schemas } = inventory;
  const emitted = events.filter(({ direction }) => direction === "emits");
  const eventsOf = groupBy(emitted, ({ project }) => project);
  const endpointsOf = groupBy(endpoints, ({ project }) => project);
  return [...new Set([...endpointsOf.keys(), ...eventsOf.keys()])].flatMap((project) => {
    const facts = { endpoints: endpointsOf.get(project), events: eventsOf.get(project) };
    return schemaNamesIn(facts, inventory).flatMap((name) => {
      const { properties = {}, "x-source": at } = definitionIn(schemas, name) ?? {};
      return Object.keys(properties).map((text): Clue => (
        { project, kind: "field", fact: `${name}.${text}`, text, weight: 1.2, file: at?.file }
      ));
    });
  });
}

function nameClues({ path: project, name, description, manifests: [file] }: Project, repository: string): Clue[] {
  const whole = `${name.replace(/^@[^/]*\//, "")} ${project.split("/").at(-1)}`;
  // In `Shop.Host`, the first part is the whole product's name.
  const isProductName = (part: string) =>
    project !== "." && repository.toLowerCase().endsWith(part.toLowerCase()) && whole.includes(`${part}.`);
  const text = whole.split(/[. ]/).filter((part) => !isProductName(part)).join(" ");
  const clues: Clue[] = [{ project, kind: "name", fact: name, text, weight: 5, file }];
  if (description) clues.push({ project, kind: "description", fact: description, text: description, weight: 2, file });
  return clues;
}

/** File names are all that is known of a front end's screens and of a worker's jobs. */
function fileClues(projectFiles: Map<string, FileEntry[]>): Clue[] {
  return [...projectFiles].flatMap(([project, files]) =>
    files.filter(({ role }) => role === "source").map(({ path }): Clue => {
      const text = path.slice(project === "." ? 0 : project.length).replace(/\.\w+$/, "");
      return { project, kind: "file", fact: path, text, weight: 1.2, file: path };
    })
  );
}
