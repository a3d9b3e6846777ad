// What each function does with all that it calls, worked out once, and the shortest way to each effect.
import { groupBy } from "../../inventory/group_by.ts";
import type { Doubt, Effect, Evidence } from "../../inventory/types.ts";
import { componentsOf } from "./components.ts";
import type { Vertex } from "./graph.ts";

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
  isCut: boolean;
  unfollowed: Evidence[];
}

/** A function with the calls of it. */
interface Callee {
  vertex: Vertex;
  calls: { caller: Callee; line?: number; isGuess: boolean }[];
  /** The last search that reached it. */
  searchedFor?: Deed[];
}

/** How a function comes to do something: itself, or through one call. */
interface Way {
  from: Callee;
  deed: Deed;
  isGuess: boolean;
  /** How many calls it has. Of a long way, those at its two ends are kept. */
  length: number;
  line?: number;
  rest?: Way;
}

const keyOf = ({ kind, target }: Deed) => `${kind} ${target}`;

export class Summaries {
  readonly #summaries = new Map<Vertex, Summary>();
  readonly #callees = new Map<Vertex, Callee>();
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
    for (const vertex of vertices) this.#callees.set(vertex, { vertex, calls: [], searchedFor: undefined });
    for (const [{ edges }, caller] of this.#callees) {
      for (const { to, line, isGuess = false } of edges) this.#callees.get(to)!.calls.push({ caller, line, isGuess });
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
    const all = [...members, ...below];
    const summary = {
      reached,
      commits: all.some((it) => it.commits),
      isCut: all.some((it) => it.isCut),
      unfollowed: [],
    };
    for (const member of members) this.#summaries.set(member, summary);
  }

  #isActive(vertex: Vertex): boolean {
    const { reached, isCut } = this.#summaries.get(vertex)!;
    return isCut || vertex.unfollowed.length > 0 || [...reached.keys()].some((key) => !key.startsWith("changes "));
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
      this.#search(deeds, (way) => {
        const { vertex } = way.from;
        if (!starts.has(vertex)) return;
        const { reached, commits } = this.#summaries.get(vertex)!;
        if (commits || way.deed.kind !== "changes") effects.get(vertex)!.push(toEffect(way, reached.get(key)!));
      });
    }
    return effects;
  }

  /** A search from the deeds to their callers. Ways with a guess in them wait until the others are spent. */
  #search(deeds: Deed[], found: (way: Way) => void): void {
    const queues: Way[][] = [[], []];
    for (const deed of deeds) {
      const isGuess = deed.uncertain?.includes("inferred") ?? false;
      queues[Number(isGuess)]!.push({ from: this.#callees.get(deed.vertex)!, deed, length: 0, isGuess });
    }
    for (const queue of queues) {
      for (const way of queue) {
        if (way.from.searchedFor === deeds) continue;
        way.from.searchedFor = deeds;
        found(way);
        for (const { caller: from, line, isGuess: isGuessed } of way.from.calls) {
          if (from.searchedFor === deeds) continue;
          const rest = line !== undefined && way.length >= MAX_CALLS_SHOWN ? way.rest! : way;
          const isGuess = way.isGuess || isGuessed;
          queues[Number(isGuess)]!.push({ from, deed: way.deed, length: rest.length + 1, isGuess, line, rest });
        }
      }
    }
  }
}

function add(reached: Reached, key: string, columns: ReadonlySet<string> | null): void {
  const known = reached.get(key);
  if (known === undefined || columns === null) reached.set(key, columns);
  else if (known && known !== columns && [...columns].some((it) => !known.has(it))) {
    reached.set(key, new Set([...known, ...columns]));
  }
}

function toEffect(way: Way, columns: ReadonlySet<string> | null): Effect {
  const { vertex, kind, target, line, uncertain = [] } = way.deed;
  const calls: Evidence[] = [];
  for (let step: Way | undefined = way; step; step = step.rest) {
    if (step.line !== undefined) calls.unshift({ file: step.from.vertex.file, line: step.line });
  }
  const evidence = [{ file: vertex.file, line }, ...calls];
  return {
    kind: kind === "changes" ? "writes" : kind,
    target,
    columns: columns ? [...columns] : undefined,
    evidence,
    uncertain: way.isGuess ? [...uncertain, "inferred"] : uncertain,
  };
}
