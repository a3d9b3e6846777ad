// What each function does with all that it calls, worked out once, and the shortest way to each effect.
import { groupBy } from "../../inventory/group_by.ts";
import type { Doubt, Effect, Evidence } from "../../inventory/types.ts";
import { componentsOf } from "./components.ts";
import type { Edge, Vertex } from "./graph.ts";

const MAX_UNFOLLOWED = 5;
const MAX_CALLS_SHOWN = 19;

/** A function's own effect, on one of the Inventory's facts. */
export interface Deed {
  vertex: Vertex;
  kind: Effect["kind"] | "changes";
  target: string;
  line: number;
  columns?: string[];
  uncertain?: Doubt[];
}

/** The columns of each kind and target. Null stands for whole rows. */
type Reached = Map<string, ReadonlySet<string> | null>;

interface Summary {
  reached: Reached;
  commits: boolean;
  unfollowed: Evidence[];
}

/** How a function comes to do something: itself, or through one call. */
interface Way {
  deed: Deed;
  isGuess: boolean;
  /** How many calls it has. Of a long way, those at its two ends are kept. */
  length: number;
  call?: Evidence;
  rest?: Way;
}

const keyOf = ({ kind, target }: Deed) => `${kind} ${target}`;

export class Summaries {
  readonly #summaries = new Map<Vertex, Summary>();
  readonly #callers = new Map<Vertex, [Vertex, Edge][]>();
  readonly #deeds: Map<string, Deed[]>;

  constructor(vertices: Vertex[], deeds: Deed[]) {
    this.#deeds = groupBy(deeds, keyOf);
    const own = new Map(vertices.map((it): [Vertex, Deed[]] => [it, []]));
    for (const deed of deeds) own.get(deed.vertex)!.push(deed);
    const components = componentsOf(vertices);
    for (const members of components) this.#summarize(members, members.flatMap((it) => own.get(it)!));
    // Whether a doubt matters depends on what its function does, wherever that stands in the order.
    const doubted = new Map(vertices.map((it) => [it, it.doubts.filter(({ to }) => this.#isActive(to))]));
    for (const members of components) this.#gatherUnfollowed(members, doubted);
    for (const vertex of vertices) {
      for (const edge of vertex.edges) {
        if (!this.#callers.get(edge.to)?.push([vertex, edge])) this.#callers.set(edge.to, [[vertex, edge]]);
      }
    }
  }

  #below(members: Vertex[]): Summary[] {
    return [...new Set(members.flatMap(({ edges }) => edges.flatMap(({ to }) => this.#summaries.get(to) ?? [])))];
  }

  #summarize(members: Vertex[], deeds: Deed[]): void {
    const below = this.#below(members);
    const parts = [...new Set(below.map(({ reached }) => reached).filter(({ size }) => size > 0))];
    // A function that only passes a call on shares the table of its callee.
    const isShared = deeds.length === 0 && parts.length === 1;
    const reached: Reached = isShared ? parts[0]! : new Map();
    for (const part of isShared ? [] : parts) for (const [key, columns] of part) add(reached, key, columns);
    for (const deed of deeds) add(reached, keyOf(deed), deed.columns ? new Set(deed.columns) : null);
    const summary = { reached, commits: [...members, ...below].some(({ commits }) => commits), unfollowed: [] };
    for (const member of members) this.#summaries.set(member, summary);
  }

  #isActive(vertex: Vertex): boolean {
    const keys = [...this.#summaries.get(vertex)!.reached.keys()];
    return vertex.unfollowed.length > 0 || keys.some((key) => !key.startsWith("changes "));
  }

  #gatherUnfollowed(members: Vertex[], doubted: Map<Vertex, { line: number }[]>): void {
    const own = members.flatMap((it) =>
      [...it.unfollowed, ...doubted.get(it)!.map(({ line }) => line)].map((line) => ({ file: it.file, line }))
    );
    const all = [...own, ...this.#below(members).flatMap(({ unfollowed }) => unfollowed)];
    const distinct = new Map(all.map((it) => [`${it.line}:${it.file}`, it]));
    this.#summaries.get(members[0]!)!.unfollowed = [...distinct.values()].slice(0, MAX_UNFOLLOWED);
  }

  unfollowedFrom(vertex: Vertex): Evidence[] {
    return this.#summaries.get(vertex)!.unfollowed;
  }

  /** The effects of some functions. One may have a model twice, for its changes and its writes. */
  effectsOf(starts: Set<Vertex>): Map<Vertex, Effect[]> {
    const effects = new Map([...starts].map((it): [Vertex, Effect[]] => [it, []]));
    for (const [key, deeds] of this.#deeds) {
      for (const [vertex, way] of this.#waysTo(deeds)) {
        if (!starts.has(vertex)) continue;
        const { reached, commits } = this.#summaries.get(vertex)!;
        if (commits || way.deed.kind !== "changes") effects.get(vertex)!.push(toEffect(way, reached.get(key)!));
      }
    }
    return effects;
  }

  /** A search from the deeds to their callers. Ways with a guess in them wait until the others are spent. */
  #waysTo(deeds: Deed[]): Map<Vertex, Way> {
    const ways = new Map<Vertex, Way>();
    const queues: [Vertex, Way][][] = [[], []];
    const offer = (vertex: Vertex, way: Way) => ways.has(vertex) || queues[Number(way.isGuess)]!.push([vertex, way]);
    for (const deed of deeds) {
      offer(deed.vertex, { deed, length: 0, isGuess: deed.uncertain?.includes("inferred") ?? false });
    }
    for (const queue of queues) {
      for (const [vertex, way] of queue) {
        if (ways.has(vertex)) continue;
        ways.set(vertex, way);
        for (const [caller, { line, isGuess = false }] of this.#callers.get(vertex) ?? []) {
          const call = line === undefined ? undefined : { file: caller.file, line };
          const rest = call && way.length >= MAX_CALLS_SHOWN ? way.rest! : way;
          offer(caller, { deed: way.deed, isGuess: way.isGuess || isGuess, length: rest.length + 1, call, rest });
        }
      }
    }
    return ways;
  }
}

function add(reached: Reached, key: string, columns: ReadonlySet<string> | null): void {
  const known = reached.get(key);
  if (known === undefined || columns === null) reached.set(key, columns);
  else if (known && known !== columns) reached.set(key, new Set([...known, ...columns]));
}

function toEffect(way: Way, columns: ReadonlySet<string> | null): Effect {
  const { vertex, kind, target, line, uncertain = [] } = way.deed;
  const calls: Evidence[] = [];
  for (let step: Way | undefined = way; step; step = step.rest) if (step.call) calls.unshift(step.call);
  const evidence = [{ file: vertex.file, line }, ...calls];
  return {
    kind: kind === "changes" ? "writes" : kind,
    target,
    columns: columns ? [...columns] : undefined,
    evidence,
    uncertain: way.isGuess ? [...uncertain, "inferred"] : uncertain,
  };
}
