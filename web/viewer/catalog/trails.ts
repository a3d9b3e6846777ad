// The ties between facts, in both directions. An Inventory gives each by name, and from one side only.
import { SystemGraph } from "../../../src/answers/impact/system_graph.ts";
import { partsOf, referredBy } from "../../../src/inventory/schemas.ts";
import type {
  Call,
  DataModel,
  Effect,
  Endpoint,
  Inventory,
  MessageEvent,
  Schedule,
  Schema,
} from "../../../src/inventory/types.ts";
import { forEach, type Work } from "../sliced.ts";

export type Actor = Endpoint | MessageEvent | Schedule;
export type Target = DataModel | MessageEvent | Call;

/** Walks the graph that `impact` walks, so that the page and the command agree. */
export class Trails {
  readonly #schemaUsers = new Map<string, object[]>();

  private constructor(private readonly graph: SystemGraph) {}

  static *of(inventory: Inventory): Work<Trails> {
    const trails = new Trails(new SystemGraph(inventory));
    yield;
    yield* forEach(
      inventory.endpoints,
      (it) => trails.#addUser(it, [...it.parameters, it.request ?? {}, ...it.responses ?? []]),
    );
    yield* forEach(inventory.events, (event) => trails.#addUser(event, [event]));
    yield* forEach(Object.values(inventory.schemas ?? {}), (schema) => trails.#addUser(schema, [{ schema }]));
    return trails;
  }

  #addUser(user: object, holders: { schema?: Schema }[]): void {
    const parts = holders.flatMap(({ schema }) => schema ?? []);
    for (const part of parts) for (const inner of partsOf(part)) parts.push(inner);
    for (const name of new Set(parts.flatMap((part) => referredBy(part) ?? []))) {
      if (!this.#schemaUsers.get(name)?.push(user)) this.#schemaUsers.set(name, [user]);
    }
  }

  targetOf(effect: Effect, actor: Actor): Target | undefined {
    return this.graph.edgesFrom(this.graph.nodeOf(actor)).find((edge) => edge.effect === effect)?.to.fact as
      | Target
      | undefined;
  }

  modelsTouchedBy(actor: Actor): DataModel[] {
    const edges = actor.effects ? this.graph.edgesFrom(this.graph.nodeOf(actor)) : [];
    return edges.flatMap(({ to }) => to.kind === "model" ? to.fact : []);
  }

  /** The effects that reach a model, an emitted event or a call. */
  causesOf(target: Target): { actor: Actor; effect: Effect }[] {
    const edges = this.graph.edgesTo(this.graph.nodeOf(target));
    return edges.flatMap(({ from, effect }) => effect ? { actor: from.fact as Actor, effect } : []);
  }

  callersOf(endpoint: Endpoint): Call[] {
    return this.graph.edgesTo(this.graph.nodeOf(endpoint)).map(({ from }) => from.fact as Call);
  }

  answersTo(call: Call): Endpoint[] {
    return this.graph.edgesFrom(this.graph.nodeOf(call)).map(({ to }) => to.fact as Endpoint);
  }

  otherEndsOf(event: MessageEvent): MessageEvent[] {
    return this.graph.otherEndsOf(event);
  }

  /** The endpoints, events and named schemas that refer to a schema. */
  usersOf(schemaName: string): object[] {
    return this.#schemaUsers.get(schemaName) ?? [];
  }
}
