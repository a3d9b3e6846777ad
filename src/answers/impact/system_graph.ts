// The facts of an Inventory, joined in the direction of cause: a call leads to its endpoint, that to its effects, and
// an emitted event to its consumers.
import { Listeners } from "../../facts/links/events.ts";
import { sharedFolders } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { pathShape } from "../../inventory/path_template.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Call, DataModel, Effect, Endpoint, Inventory, MessageEvent, Schedule } from "../../inventory/types.ts";
import { lineKey } from "../line_keys.ts";
import { importClosure, type Imports, importsIn, nearestProject } from "../project_reach.ts";

interface NodeOf<Kind, T> {
  kind: Kind;
  /** As a target or an effect names it. */
  name: string;
  project: string;
  fact: T;
}

export type Node =
  | NodeOf<"endpoint", Endpoint>
  | NodeOf<"call", Call>
  | NodeOf<"model", DataModel>
  | NodeOf<"event", MessageEvent>
  | NodeOf<"schedule", Schedule>;

/** One without an effect leads from a call to its endpoint, or from an emitted event to a consumer. */
export interface Edge {
  from: Node;
  to: Node;
  effect?: Effect;
}

export function endpointKey({ project, method, path }: Pick<Endpoint, "project" | "method" | "path">): string {
  return `${project}\0${method} ${pathShape(path)}`;
}

/** A column's name as code and SQL would both write it. */
export function plainName(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

export function touchesColumn({ columns }: Effect, column: string): boolean {
  return columns?.some((it) => plainName(it) === plainName(column)) ?? true;
}

const KIND_OF_TARGET = { reads: "model", writes: "model", emits: "event", calls: "call" } as const;

export class SystemGraph {
  readonly nodes: Node[];
  readonly #byFact: Map<object, Node>;
  readonly #outgoing = new Map<Node, Edge[]>();
  readonly #incoming = new Map<Node, Edge[]>();
  /** What an effect can name, by kind and name, and by those and its project. */
  readonly #named: Map<string, Node[]>;
  readonly #ownNamed: Map<string, Node[]>;
  readonly #nearest = new Map<string, Node[]>();
  readonly #projects: Set<string>;
  readonly #importsOf: Imports;
  readonly #listeners: Listeners;
  /** Each event that a link carries, with the link's ends. */
  readonly #carried: Set<string>;
  #emitted?: MessageEvent[];

  constructor(private readonly inventory: Inventory) {
    this.nodes = nodesOf(inventory);
    this.#byFact = new Map(this.nodes.map((node) => [node.fact, node]));
    const targets = this.nodes.filter((it) =>
      it.kind === "event" ? it.fact.direction === "emits" : it.kind !== "endpoint"
    );
    this.#named = groupBy(targets, ({ kind, name }) => `${kind} ${name}`);
    this.#ownNamed = groupBy(targets, ({ kind, name, project }) => `${kind} ${name}\0${project}`);
    this.#projects = new Set(inventory.projects.map(({ path }) => path));
    this.#importsOf = importsIn(inventory);
    this.#carried = new Set(inventory.links.flatMap(({ from, to, via }) => via.map((it) => `${from}\0${to}\0${it}`)));
    this.#listeners = new Listeners(inventory.events);
    const served = groupBy(inventory.endpoints, endpointKey);
    for (const node of this.nodes) {
      if (node.kind === "model") continue;
      if (node.kind === "call") {
        const { endpoint } = node.fact;
        const same = endpoint ? served.get(endpointKey(endpoint)) ?? [] : [];
        const answering = same.find(({ path }) => path === endpoint!.path) ?? same[0];
        if (answering) this.#join({ from: node, to: this.nodeOf(answering) });
        continue;
      }
      for (const effect of node.fact.effects ?? []) {
        for (const to of this.#targetsOf(effect, node.project)) this.#join({ from: node, to, effect });
      }
    }
  }

  nodeOf(fact: Node["fact"]): Node {
    return this.#byFact.get(fact)!;
  }

  /** The ends of events are joined when asked for: with a topic that many projects share, there are too many pairs. */
  edgesFrom(node: Node): Edge[] {
    if (node.kind !== "event" || node.fact.direction === "consumes") return this.#outgoing.get(node) ?? [];
    return this.otherEndsOf(node.fact).map((it) => ({ from: node, to: this.nodeOf(it) }));
  }

  edgesTo(node: Node): Edge[] {
    if (node.kind !== "event" || node.fact.direction === "emits") return this.#incoming.get(node) ?? [];
    return this.otherEndsOf(node.fact).map((it) => ({ from: this.nodeOf(it), to: node }));
  }

  /** The consumers of an emitted event, or the emitters of a consumed one. The event may be of another inventory. */
  otherEndsOf(event: MessageEvent): MessageEvent[] {
    if (event.direction === "emits") return this.#listeners.of(event).filter((it) => this.#canReach(event, it));
    const alone = new Listeners([event]);
    const candidates = alone.hasPatterns
      ? this.#emitted ??= this.inventory.events.filter(({ direction }) => direction === "emits")
      : (this.#named.get(`event ${event.name}`) ?? []).map(({ fact }) => fact as MessageEvent);
    return candidates.filter((it) => alone.of(it).length > 0 && this.#canReach(it, event));
  }

  /** An event within a process reaches the projects that are built into one program with its own. */
  #canReach({ transport, name, project: from }: MessageEvent, { project: to }: MessageEvent): boolean {
    if (this.#areApart(from, to)) return transport !== "in-process" && this.#carried.has(`${from}\0${to}\0${name}`);
    return transport !== "in-process" || this.withImports(from).has(to) || this.withImports(to).has(from);
  }

  /** A project, and those whose code it is built with. */
  withImports(project: string): Set<string> {
    return importClosure([project], this.#importsOf);
  }

  /** Between repositories, only what the merge has joined counts. */
  #areApart(one: string, other: string): boolean {
    return this.inventory.repositories !== undefined && repositoryOf(one) !== repositoryOf(other);
  }

  #join(edge: Edge): void {
    if (!this.#outgoing.get(edge.from)?.push(edge)) this.#outgoing.set(edge.from, [edge]);
    if (!this.#incoming.get(edge.to)?.push(edge)) this.#incoming.set(edge.to, [edge]);
  }

  /** An effect gives only a name. Of the facts that have it, it means those nearest to the line that does it. */
  #targetsOf({ kind, target, evidence }: Effect, actor: string): Node[] {
    const key = `${KIND_OF_TARGET[kind]} ${target}`;
    const doer = nearestProject(evidence[0]!.file, this.#projects);
    const found = this.#ownNamed.get(`${key}\0${doer}`) ?? this.#ownNamed.get(`${key}\0${actor}`) ??
      this.#elsewhere(key, doer);
    if (found.length < 2) return found;
    const lines = new Set(evidence.map(lineKey));
    const onTheWay = found.filter(({ fact }) => fact.evidence.some((at) => lines.has(lineKey(at))));
    return onTheWay.length > 0 ? onTheWay : found;
  }

  #elsewhere(key: string, project: string): Node[] {
    const own = `${key}\0${project}`;
    if (!this.#nearest.has(own)) {
      const imported = [...this.withImports(project)].map((it) => this.#ownNamed.get(`${key}\0${it}`)).find(Boolean);
      const namesakes = () => this.#named.get(key)?.filter((it) => !this.#areApart(it.project, project)) ?? [];
      this.#nearest.set(own, imported ?? nearestTo(project, namesakes()));
    }
    return this.#nearest.get(own)!;
  }
}

function nearestTo(project: string, nodes: Node[]): Node[] {
  const shared = nodes.map((it) => sharedFolders(it.project, project));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return nodes.filter((_, index) => shared[index] === most);
}

function nodesOf({ endpoints, calls = [], models, events, projects }: Inventory): Node[] {
  const addressOf = ({ method, path }: Endpoint | Call) => `${method} ${path}`;
  return [
    ...endpoints.map((fact): Node => ({ kind: "endpoint", name: addressOf(fact), project: fact.project, fact })),
    ...calls.map((fact): Node => ({ kind: "call", name: addressOf(fact), project: fact.project, fact })),
    ...models.map((fact): Node => ({ kind: "model", name: fact.name, project: fact.project, fact })),
    ...events.map((fact): Node => ({ kind: "event", name: fact.name, project: fact.project, fact })),
    ...projects.flatMap(({ path: project, schedules }) =>
      schedules.map((fact): Node => ({ kind: "schedule", name: fact.handler ?? fact.expression, project, fact }))
    ),
  ];
}
