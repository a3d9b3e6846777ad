// The ties between facts, in both directions. An Inventory gives each by name, and from one side only.
import { partsOf, referredBy } from "../../../src/inventory/schemas.ts";
import type * as Types from "../../../src/inventory/types.ts";
import { forEach, type Work } from "../sliced.ts";

export type Actor = Types.Endpoint | Types.MessageEvent | Types.Schedule;
type Target = Types.DataModel | Types.MessageEvent | Types.Call;

class Lists<Key, Item> {
  readonly #lists = new Map<Key, Item[]>();

  add(key: Key, item: Item): void {
    if (!this.#lists.get(key)?.push(item)) this.#lists.set(key, [item]);
  }

  get(key: Key): Item[] {
    return this.#lists.get(key) ?? [];
  }
}

const routeOf = ({ method, path }: { method: string; path: string }) => `${method} ${path}`;
const keyOf = (project: string, name: string) => `${project}\0${name}`;

export class Trails {
  readonly #named = new Lists<string, Target>();
  readonly #endpoints = new Map<string, Types.Endpoint>();
  readonly #callers = new Lists<string, Types.Call>();
  readonly #causes = new Lists<Target, { actor: Actor; effect: Types.Effect }>();
  readonly #schemaUsers = new Lists<string, object>();
  readonly #imports = new Lists<string, string>();

  static *of(inventory: Types.Inventory): Work<Trails> {
    const trails = new Trails();
    const { models, events, calls = [], endpoints, projects, schemas = {}, links } = inventory;
    yield* forEach(links, ({ kind, from, to }) => kind === "imports" && trails.#imports.add(from, to));
    yield* forEach(models, (model) => {
      trails.#name("model", model.name, model);
      if (model.table) trails.#name("table", model.table, model);
    });
    yield* forEach(events, (event) => trails.#name(event.direction, event.name, event));
    yield* forEach(calls, (call) => {
      trails.#name("calls", routeOf(call), call);
      if (call.endpoint) trails.#callers.add(keyOf(call.endpoint.project, routeOf(call.endpoint)), call);
    });
    yield* forEach(endpoints, (endpoint) => {
      const { project, parameters, request = {}, responses = [] } = endpoint;
      trails.#endpoints.set(keyOf(project, routeOf(endpoint)), endpoint);
      trails.#addEffects(endpoint, project);
      trails.#addUser(endpoint, [...parameters, request, ...responses]);
    });
    yield* forEach(events, (event) => (trails.#addEffects(event, event.project), trails.#addUser(event, [event])));
    yield* forEach(projects, ({ path, schedules }) => schedules.forEach((it) => trails.#addEffects(it, path)));
    yield* forEach(Object.values(schemas), (schema) => trails.#addUser(schema, [{ schema }]));
    return trails;
  }

  #name(kind: string, name: string, target: Target): void {
    this.#named.add(`${kind} ${name}`, target);
    this.#named.add(keyOf(target.project, `${kind} ${name}`), target);
  }

  #addEffects(actor: Actor, project: string): void {
    for (const effect of actor.effects ?? []) {
      const target = this.targetOf(effect, project);
      if (target) this.#causes.add(target, { actor, effect });
    }
  }

  #addUser(user: object, holders: { schema?: Types.Schema }[]): void {
    const parts = holders.flatMap(({ schema }) => schema ?? []);
    for (const part of parts) for (const inner of partsOf(part)) parts.push(inner);
    for (const name of new Set(parts.map(referredBy))) if (name !== undefined) this.#schemaUsers.add(name, user);
  }

  /** What a name can mean in a project: its own, else that of a project which it imports, else the only one. */
  #inSight(name: string, project: string): Target[] {
    const reached = new Set([project]);
    for (const path of reached) {
      const found = this.#named.get(keyOf(path, name));
      if (found.length > 0) return found;
      for (const imported of this.#imports.get(path)) reached.add(imported);
    }
    const all = this.#named.get(name);
    return all.length === 1 ? all : [];
  }

  modelNamed(name: string, project: string): Types.DataModel | undefined {
    const [model = this.#inSight(`table ${name}`, project)[0]] = this.#inSight(`model ${name}`, project);
    return model as Types.DataModel | undefined;
  }

  targetOf({ kind, target, evidence: [at] }: Types.Effect, project: string): Target | undefined {
    if (kind === "reads" || kind === "writes") return this.modelNamed(target, project);
    const found = this.#inSight(`${kind} ${target}`, project);
    const isThere = ({ evidence }: Target) => evidence.some(({ file, line }) => file === at?.file && line === at.line);
    return found.find(isThere) ?? found[0];
  }

  /** The effects that reach a model, an emitted event or a call. */
  causesOf(target: Target): { actor: Actor; effect: Types.Effect }[] {
    return this.#causes.get(target);
  }

  callersOf(endpoint: Types.Endpoint): Types.Call[] {
    return this.#callers.get(keyOf(endpoint.project, routeOf(endpoint)));
  }

  answerTo({ endpoint }: Types.Call): Types.Endpoint | undefined {
    return endpoint && this.#endpoints.get(keyOf(endpoint.project, routeOf(endpoint)));
  }

  eventsNamed(name: string, direction: Types.MessageEvent["direction"]): Types.MessageEvent[] {
    return this.#named.get(`${direction} ${name}`) as Types.MessageEvent[];
  }

  /** The endpoints, events and named schemas that refer to a schema. */
  usersOf(schemaName: string): object[] {
    return this.#schemaUsers.get(schemaName);
  }
}
