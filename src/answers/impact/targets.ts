// Finds what a user means by a target, or says what they could mean.
import { baseName } from "../../folder/paths.ts";
import { startOfText } from "../../formats/cut_text.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { InputError } from "../../inventory/input_error.ts";
import { nearestWords } from "../../inventory/nearest_word.ts";
import { pathShape, withoutTrailingSlash } from "../../inventory/path_template.ts";
import { definitionIn } from "../../inventory/schemas.ts";
import type { Inventory } from "../../inventory/types.ts";
import { projectsNamed } from "../filter.ts";
import { nearestProject } from "../project_reach.ts";
import { isCatchAll, reachedBy, segmentsOf } from "../request_paths.ts";
import { type Node, plainName, type SystemGraph } from "./system_graph.ts";

const KINDS = ["endpoint", "call", "model", "column", "schema", "event", "file"] as const;
const QUALIFIED = new RegExp(`^(?:(${KINDS.join("|")}) )?(.*?)(?: in (\\S+))?$`, "s");
const MAX_CANDIDATES = 10;
const MAX_QUOTED = 300;
const MAX_LENGTH = 2000;

/** One thing that a target can name. */
export interface Meaning {
  kind: typeof KINDS[number];
  name: string;
  project: string;
  /** Absent for a schema and a file. */
  node?: Node;
  column?: string;
}

/** Thrown for a target that names nothing, or several things. */
class TargetError extends InputError {
  constructor(problem: string, readonly candidates: string[], rest = 0) {
    const listed = candidates.map((it) => `"${shortened(it)}"`).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
    super(candidates.length > 0 ? `${problem} ${listed}.` : problem);
  }
}

/** Case, the style of a path's parameters and its last slash tell no two targets apart, unless both exist. */
export function looseKey(name: string): string {
  return withoutTrailingSlash(pathShape(name.replace(/(?<=\/)(:\w+|<[\w:]+>|\[\w+\])/g, "{}"))).toLowerCase();
}

/** The names of which one is known where a target is, and the paths that may say where that is. */
export function readingsOf(target: string): { names: string[]; places: string[] } {
  const written = writtenForm(target);
  const [, , name = "", project] = QUALIFIED.exec(written)!;
  const names = [written, name].flatMap((it) => [it, it.replace(/\.[^.]*$/, ""), baseName(pathIn(it))]);
  return { names: names.filter(Boolean), places: project ? [project] : [] };
}

function writtenForm(target: string): string {
  return target.trim().slice(0, MAX_LENGTH).replace(/\s+/g, " ");
}

const withoutVerb = (name: string) => name.slice(name.indexOf(" ") + 1);
const routeOf = (name: string) => segmentsOf(withoutVerb(name));

export class Targets {
  readonly #meanings: Meaning[];
  readonly #byKey: Map<string, Meaning[]>;
  readonly #projects: Set<string>;

  constructor(private readonly inventory: Inventory, graph: SystemGraph) {
    const { schemas = {}, projects } = inventory;
    this.#projects = new Set(projects.map(({ path }) => path));
    this.#meanings = [
      ...graph.nodes.flatMap((node): Meaning[] => {
        const isAnswered = node.kind === "call" && node.fact.endpoint;
        return node.kind === "schedule" || isAnswered
          ? []
          : [{ kind: node.kind, name: node.name, project: node.project, node }];
      }),
      ...Object.entries(schemas).map(([name, schema]): Meaning => (
        { kind: "schema", name, project: nearestProject(schema["x-source"]?.file ?? ".", this.#projects) }
      )),
    ];
    this.#byKey = groupBy(this.#meanings, ({ name }) => looseKey(name));
  }

  /** The meanings of one thing. A target may start with its kind, and end with `in PROJECT`. */
  resolve(target: string): Meaning[] {
    const written = writtenForm(target);
    const [, kind, name = "", project] = QUALIFIED.exec(written)!;
    const whole = name === written ? [] : this.#lookUp(written, () => true);
    const projects = project === undefined ? undefined : this.#projectsNamed(project);
    const fits = (it: Meaning) => (!kind || it.kind === kind) && (!projects || projects.has(it.project));
    const found = whole.length > 0 ? whole : this.#lookUp(name, fits);
    if (found.length === 0) throw this.#unknown(written, name);
    const things = distinctThings(found);
    if (things.length === 1) return found;
    const candidates = things.slice(0, MAX_CANDIDATES).map(([it]) => spelled(it!, things));
    const problem = `"${shortened(written)}" means ${things.length} things. Name one of:`;
    throw new TargetError(problem, candidates, things.length - candidates.length);
  }

  #projectsNamed(name: string): Set<string> {
    return new Set(this.#projects.has(name) ? [name] : projectsNamed(this.inventory, name));
  }

  /** The first way of reading a name that finds something. */
  #lookUp(name: string, fits: (meaning: Meaning) => boolean): Meaning[] {
    const key = looseKey(name);
    const ways = [
      () => this.#byKey.get(key)?.filter((it) => it.name === name && it.kind !== "call") ?? [],
      () => this.#files((path) => path === pathIn(name)),
      () => this.#byKey.get(key)?.filter(({ kind }) => kind !== "call") ?? [],
      () => this.#columns(name),
      () => this.#meanings.filter((it) => otherNamesOf(it).some((other) => other && looseKey(other) === key)),
      () => this.#renamedSchemas(name),
      () => this.#answering(name).filter((it) => this.#isSurelyMeant(it.name, name)),
      () => this.#byKey.get(key) ?? [],
      () => this.#files((path) => path.endsWith(`/${pathIn(name)}`)),
    ];
    for (const way of name ? ways : []) {
      const found = way().filter(fits);
      if (found.length > 0) return found;
    }
    return [];
  }

  /** A merge puts the repository's name before that of a schema which others have too. */
  #renamedSchemas(name: string): Meaning[] {
    const renamed = this.inventory.repositories?.flatMap((it) => it.ownSchemaNames.filter(([, own]) => own === name));
    return renamed?.flatMap(([merged]) => this.#byKey.get(looseKey(merged)) ?? []) ?? [];
  }

  #files(test: (path: string) => boolean): Meaning[] {
    return this.inventory.files.filter(({ path }) => test(path))
      .map(({ path }) => ({ kind: "file", name: path, project: nearestProject(path, this.#projects) }));
  }

  /** What `Owner.part` has before its last dot. */
  #ownersIn(name: string): Meaning[] {
    const key = looseKey(name.slice(0, Math.max(0, name.lastIndexOf("."))));
    const isTable = ({ node }: Meaning) => node?.kind === "model" && node.fact.table?.toLowerCase() === key;
    return key ? [...new Set([...this.#byKey.get(key) ?? [], ...this.#meanings.filter(isTable)])] : [];
  }

  #partsOf({ kind, name, node }: Meaning): string[] {
    if (kind === "schema") return Object.keys(definitionIn(this.inventory.schemas, name)?.properties ?? {});
    return node?.kind === "model" ? node.fact.columns.map(({ name }) => name) : [];
  }

  /** A field of a schema stands for its schema. */
  #columns(name: string): Meaning[] {
    const wanted = plainName(name.slice(name.lastIndexOf(".") + 1));
    const found = this.#ownersIn(name).flatMap((owner): Meaning[] => {
      const column = this.#partsOf(owner).find((it) => plainName(it) === wanted);
      if (column === undefined) return [];
      return [owner.kind === "schema" ? owner : { ...owner, kind: "column", name: `${owner.name}.${column}`, column }];
    });
    const columns = found.filter(({ kind }) => kind === "column");
    return columns.length > 0 ? columns : found;
  }

  /** The endpoints that a request such as `GET /users/7` reaches. A literal segment wins over a parameter. */
  #answering(request: string): Meaning[] {
    const found = reachedBy(request, this.#endpoints(), ({ name }) => name);
    const holes = ({ name }: Meaning) => name.split("{").length;
    const fewest = found.reduce((least, it) => Math.min(least, holes(it)), Infinity);
    return found.filter((it) => holes(it) === fewest);
  }

  #endpoints(): Meaning[] {
    return this.#meanings.filter(({ kind }) => kind === "endpoint");
  }

  /** A catch-all takes words too, unless the request is as long as another path below it, which it may misspell. */
  #isSurelyMeant(endpoint: string, request: string): boolean {
    const [route, given] = [routeOf(endpoint), routeOf(request)];
    if (route.length === given.length && isFilledWithValues(route, given)) return true;
    const isRival = (other: string[]) =>
      other.length === given.length && !isCatchAll(other) && route.slice(0, -1).every((it, at) => it === other[at]);
    return isCatchAll(route) && !this.#endpoints().some(({ name }) => isRival(routeOf(name)));
  }

  #unknown(written: string, name: string): TargetError {
    const columns = this.#ownersIn(name).flatMap((owner) =>
      this.#partsOf(owner).map((part) => `${owner.name}.${part}`)
    );
    const files = /\.\w+$/.test(name) ? this.inventory.files.map(({ path }) => path) : [];
    const names = [...new Set([...columns, ...this.#meanings.map((it) => it.name), ...files])];
    const piece = withoutVerb(name).toLowerCase();
    const holding = piece
      ? names.filter((it) => it.toLowerCase().includes(piece)).sort((a, b) => a.length - b.length)
      : [];
    const similar = nearestWords(name, names).slice(0, MAX_CANDIDATES / 2);
    const answering = this.#answering(name).map((it) => it.name);
    const candidates = [...new Set([...similar, ...answering, ...holding, ...columns])].slice(0, MAX_CANDIDATES);
    const problem = `No endpoint, model, column, schema, event or file is named "${shortened(written)}".`;
    return new TargetError(candidates.length > 0 ? `${problem} The nearest are:` : problem, candidates);
  }
}

function shortened(name: string): string {
  return name.length > MAX_QUOTED ? `${startOfText(name, MAX_QUOTED)}…` : name;
}

/** A word in a parameter's place may as well be a misspelt segment of another path. */
function isFilledWithValues(route: string[], given: string[]): boolean {
  return route.every((segment, index) => !segment.includes("{") || /^\d|\d\D{0,40}\d|@/.test(given[index]!));
}

function pathIn(name: string): string {
  return name.replaceAll("\\", "/").replace(/^\.\//, "");
}

function otherNamesOf({ node, name }: Meaning): (string | undefined)[] {
  if (node?.kind === "model") return [node.fact.table];
  return node?.kind === "endpoint" ? [withoutVerb(name), node.fact.handler] : [];
}

/** An event is one thing in all projects. A schema goes with the model or the event that has its name. */
function distinctThings(meanings: Meaning[]): Meaning[][] {
  const keyOf = ({ kind, name, project }: Meaning) =>
    [kind, name, kind === "event" || kind === "call" ? "" : project].join("\0");
  const others = meanings.filter(({ kind }) => kind !== "schema");
  return [...groupBy(others.length > 0 ? others : meanings, keyOf).values()];
}

/** A target that names one of several things alone. */
function spelled({ kind, name, project }: Meaning, things: Meaning[][]): string {
  const namesakes = things.map(([it]) => it!).filter((it) => it.name === name);
  const isKindTelling = namesakes.some((it) => it.kind !== kind);
  const isProjectTelling = namesakes.filter((it) => it.kind === kind).length > 1;
  return `${isKindTelling ? `${kind} ` : ""}${name}${isProjectTelling ? ` in ${project}` : ""}`;
}
