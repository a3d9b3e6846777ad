import { filterInventory } from "../../../src/answers/filter.ts";
import { filesByProject } from "../../../src/answers/project_kinds.ts";
import type { DataModel, FileEntry, Inventory, Project } from "../../../src/inventory/types.ts";
import { buildSystem, type System } from "../map/system.ts";
import { type FindModel, modelFinder } from "../models/model_names.ts";
import { findTies, type Tie } from "../models/ties.ts";
import { forEach, type Work } from "../sliced.ts";
import { draftsOf, type Entry } from "./entries.ts";
import { Trails } from "./trails.ts";

/** An Inventory with all that the viewer looks up in it, worked out once. */
export class Catalog {
  readonly entries: Entry[] = [];
  readonly projects: Map<string, Project>;
  readonly #byId = new Map<string, Entry>();
  readonly #byFact = new Map<object, Entry>();
  readonly #namesakes = new Map<string, number>();

  private constructor(
    readonly whole: Inventory,
    readonly system: System,
    readonly trails: Trails,
    readonly findModel: FindModel,
    readonly ties: Tie[],
    private readonly files: Map<string, FileEntry[]>,
  ) {
    this.projects = new Map(whole.projects.map((project) => [project.path, project]));
  }

  static *of(whole: Inventory): Work<Catalog> {
    const files = filesByProject(whole);
    yield;
    const system = yield* buildSystem(whole, files);
    const trails = yield* Trails.of(whole);
    const findModel = modelFinder(whole);
    const catalog = new Catalog(whole, system, trails, findModel, yield* findTies(whole.models, findModel), files);
    yield* forEach(draftsOf(whole, (end) => catalog.nameOf(end)), (draft) => catalog.#add(draft as Entry));
    return catalog;
  }

  #add(entry: Entry): void {
    this.entries.push(entry);
    if (entry.parent) return void (entry.id = this.entryOf(entry.parent).id);
    const name = [entry.kind, entry.project ?? "", entry.title].join(":");
    const count = this.#byId.has(name) ? (this.#namesakes.get(name) ?? 1) + 1 : 1;
    if (count > 1) this.#namesakes.set(name, count);
    entry.id = count > 1 ? `${name}~${count}` : name;
    this.#byId.set(entry.id, entry);
    this.#byFact.set(entry.fact, entry);
  }

  withId(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  /** The entry of one of the Inventory's own objects. */
  entryOf(fact: object): Entry {
    return this.#byFact.get(fact)!;
  }

  tiesOf(model: DataModel): Tie[] {
    return this.ties.filter(({ from, to }) => from === model || to === model);
  }

  /** What to call a project, or another end of a link. */
  nameOf(end: string): string {
    return this.system.members.get(end)?.label ?? end;
  }

  /** The facts of one project; for any other path, all. */
  within(path: string): Inventory {
    if (!this.projects.has(path)) return this.whole;
    return filterInventory({ ...this.whole, files: this.files.get(path)!, schemas: undefined }, { projects: [path] });
  }
}
