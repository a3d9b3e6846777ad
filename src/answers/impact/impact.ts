// Answers "what does a change to this reach?", from an Inventory alone.
import { groupBy } from "../../inventory/group_by.ts";
import { definitionIn } from "../../inventory/schemas.ts";
import type { Effect, Evidence, Inventory } from "../../inventory/types.ts";
import { schemaNamesIn } from "../contract.ts";
import { gapsAround, unfollowedAround } from "./blind_spots.ts";
import { SchemaUses } from "./schema_uses.ts";
import { type Node, SystemGraph, touchesColumn } from "./system_graph.ts";
import { type Meaning, Targets } from "./targets.ts";
import type { Impact } from "./types.ts";
import { BOTH_WAYS, type Leg, Walk } from "./walk.ts";

const BACKWARD: Leg = { direction: "backward" };
const FORWARD: Leg = { direction: "forward" };

/**
 * What a change to an endpoint (`POST /orders`), a model, a column (`Order.total`), a schema, an event or a file
 * reaches, across projects. Throws an `InputError` that lists candidates for a target that is unknown or ambiguous.
 */
export function impact(inventory: Inventory, target: string): Impact {
  return new ImpactIndex(inventory).of(target);
}

/** Answers many questions about one Inventory. */
export class ImpactIndex {
  readonly #graph: SystemGraph;
  readonly #targets: Targets;
  #schemaUses?: SchemaUses;

  constructor(private readonly inventory: Inventory) {
    this.#graph = new SystemGraph(inventory);
    this.#targets = new Targets(inventory, this.#graph);
  }

  of(target: string): Impact {
    const meanings = this.#targets.resolve(target);
    const walk = new Walk(this.#graph);
    const schemas = meanings.flatMap((meaning) => this.#start(meaning, walk));
    walk.finish();
    const nodes = groupBy(walk.nodes, ({ kind }) => kind);
    const factsOf = <Kind extends Node["kind"]>(kind: Kind) =>
      (nodes.get(kind) ?? []).map(({ fact }) => fact as Extract<Node, { kind: Kind }>["fact"]);
    const owners = new Map(this.inventory.projects.map(({ path, owners }) => [path, owners]));
    const projects = [...new Set(walk.steps.map(({ project }) => project))];
    return {
      target: meanings[0]!.name,
      endpoints: factsOf("endpoint"),
      calls: factsOf("call"),
      models: factsOf("model"),
      events: factsOf("event"),
      schedules: factsOf("schedule"),
      schemas: [...new Set(schemas)],
      steps: walk.steps,
      projects: projects.map((path) => ({ path, owners: owners.get(path) ?? [] })),
      unfollowed: unfollowedAround(walk, this.#graph),
      gaps: gapsAround(walk, this.inventory),
    };
  }

  /** Puts the first steps on a walk, and gives the names of the schemas that they concern. */
  #start(meaning: Meaning, walk: Walk): string[] {
    const { kind, name, node, column } = meaning;
    if (kind === "file") return this.#startAtFile(meaning, walk);
    if (!node) return this.#startAtSchema(meaning, walk);
    if (column !== undefined) {
      walk.visit(node, [{ ...BACKWARD, only: (effect) => touchesColumn(effect, column) }], { kind: "column", name });
    } else if (node.kind === "model") {
      const parent = walk.visit(node, [BACKWARD]);
      for (const other of this.#referringTo(node)) walk.visit(other, [], { parent, relation: "referred to by" });
    } else if (!this.#followsFromNamesake(node)) walk.visit(node, BOTH_WAYS);
    if (node.kind === "endpoint") return schemaNamesIn({ endpoints: [node.fact] }, this.inventory);
    return node.kind === "event" ? schemaNamesIn({ events: [node.fact] }, this.inventory) : [];
  }

  /** A consumer stands below the place that emits its event. */
  #followsFromNamesake(node: Node): boolean {
    return node.kind === "event" && node.fact.direction === "consumes" &&
      this.#graph.otherEndsOf(node.fact).some(({ name }) => name === node.name);
  }

  #referringTo({ name, project, fact }: Node): Node[] {
    return this.inventory.models
      .filter((it) => it !== fact && it.project === project && it.columns.some(({ references }) => references === name))
      .map((it) => this.#graph.nodeOf(it));
  }

  #startAtSchema({ name, project }: Meaning, walk: Walk, parent?: number): string[] {
    const uses = this.#schemaUses ??= new SchemaUses(this.inventory);
    const at = definitionIn(this.inventory.schemas, name)?.["x-source"] ?? { file: project, line: 1 };
    const link = parent !== undefined && { parent, relation: "declares" };
    const own = walk.note({ ...link, kind: "schema", name, project, at });
    const holders = uses.holdersOf(name);
    for (const { fact, relation, through } of uses.factsWith(holders)) {
      // A payload travels from its emitter to its consumers, and a body no further than its endpoint's callers.
      const legs = "direction" in fact ? BOTH_WAYS : [BACKWARD];
      const detail = through === name ? undefined : `in ${through}`;
      walk.visit(this.#graph.nodeOf(fact), legs, { parent: own, relation, detail });
    }
    return holders;
  }

  #startAtFile({ name: file, project }: Meaning, walk: Walk): string[] {
    const parent = walk.note({ kind: "file", name: file, project, at: { file, line: 1 } });
    const here = (places: (Evidence | undefined)[]) => places.find((at) => at?.file === file);
    const passesHere = ({ evidence }: Effect) => here(evidence) !== undefined;
    for (const node of this.#graph.nodes) {
      const { evidence } = node.fact;
      const handlerAt = node.kind === "endpoint" ? node.fact.handlerAt : undefined;
      const declared = here([handlerAt, ...evidence]);
      const passing = "effects" in node.fact ? node.fact.effects?.find(passesHere) : undefined;
      if (declared) walk.visit(node, BOTH_WAYS, { parent, relation: relationToFile(node, declared), at: declared });
      else if (passing) {
        const legs = [BACKWARD, { ...FORWARD, only: passesHere }];
        walk.visit(node, legs, { parent, relation: "is run by", at: here(passing.evidence) });
      }
    }
    return Object.entries(this.inventory.schemas ?? {}).filter(([, schema]) => here([schema["x-source"]]))
      .flatMap(([name]) => this.#startAtSchema({ kind: "schema", name, project }, walk, parent));
  }
}

function relationToFile(node: Node, at: Evidence): string {
  if (node.kind === "call") return "calls";
  if (node.kind === "event") return node.fact.direction;
  if (node.kind !== "endpoint" || at === node.fact.evidence[0]) return "declares";
  return at === node.fact.handlerAt ? "handles" : "mounts";
}
