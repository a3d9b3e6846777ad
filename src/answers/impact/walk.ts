// Walks from a target to what it causes, and back to what causes it. The two never mix: an endpoint that reads a model
// does not reach the other readers.
import type { Effect, Evidence } from "../../inventory/types.ts";
import type { Edge, Node, SystemGraph } from "./system_graph.ts";
import type { ImpactStep } from "./types.ts";

/** Which edges of a node to take. */
export interface Leg {
  direction: "forward" | "backward";
  only?(effect: Effect): boolean;
}

export const BOTH_WAYS: Leg[] = [{ direction: "backward" }, { direction: "forward" }];

const PASSIVES = { reads: "read", writes: "written", emits: "emitted", calls: "sent" };
/** What crosses into other code comes first, and what only reads comes last. */
const ORDER: Effect["kind"][] = ["emits", "calls", "writes", "reads"];

export class Walk {
  readonly steps: ImpactStep[] = [];
  /** In the order met. */
  readonly nodes = new Set<Node>();
  readonly entered = { forward: new Set<Node>(), backward: new Set<Node>() };
  readonly #indexes = new Map<string, number>();
  readonly #queue: { node: Node; step: number; leg: Leg }[] = [];

  constructor(private readonly graph: SystemGraph) {}

  /** Gives the step's index. Calls of one line to several hosts are one step. */
  note(step: ImpactStep): number {
    const { parent, relation, kind, name, project, at } = step;
    const key = [parent, relation, kind, name, project, at.file, at.line].join("\0");
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.steps.push(step) - 1);
    return this.#indexes.get(key)!;
  }

  /** Adds a node's step. A node that was entered before is listed again, but not followed again. */
  visit(node: Node, legs: Leg[], link: Partial<ImpactStep> = {}): number {
    const { kind, name, project, fact } = node;
    const detail = link.detail ?? detailOf(node);
    const step = this.note({ kind, name, project, at: fact.evidence[0]!, ...link, detail });
    this.nodes.add(node);
    for (const leg of legs.filter(({ direction }) => !this.entered[direction].has(node))) {
      if (!leg.only || node.kind === "model") this.entered[leg.direction].add(node);
      this.#queue.push({ node, step, leg });
    }
    return step;
  }

  /** Follows all that was visited, the nearest first. */
  finish(): void {
    for (const { node, step: parent, leg: { direction, only } } of this.#queue) {
      const isForward = direction === "forward";
      const edges = (isForward ? this.graph.edgesFrom(node) : this.graph.edgesTo(node))
        .filter(({ effect }) => !effect || !only || only(effect));
      for (const [far, effects] of byFarEnd(edges, isForward)) {
        const isOtherEnd = node.kind === "event" && effects.length === 0;
        if (isOtherEnd && this.entered[direction].has(far)) continue;
        const relation = relationOf(far, effects, isForward);
        this.visit(far, [{ direction }], { parent, relation, ...placeOf(effects), detail: columnsOf(effects) });
      }
    }
    this.#queue.length = 0;
  }
}

/** The nodes at the other end of some edges, each with the effects that lead there. */
function byFarEnd(edges: Edge[], isForward: boolean): Map<Node, Effect[]> {
  const rankOf = ({ effect }: Edge) => effect ? ORDER.indexOf(effect.kind) : -1;
  const ends = new Map<Node, Effect[]>();
  for (const { from, to, effect } of edges.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const far = isForward ? to : from;
    ends.set(far, [...ends.get(far) ?? [], ...effect ? [effect] : []]);
  }
  return ends;
}

function relationOf(far: Node, effects: Effect[], isForward: boolean): string {
  const kinds = [...new Set(effects.map(({ kind }) => kind))].sort();
  if (kinds.length > 0) return isForward ? kinds.join(" and ") : `${kinds.map((it) => PASSIVES[it]).join(" and ")} by`;
  if (far.kind === "event") return isForward ? "consumed in" : "emitted in";
  return isForward ? "answered by" : "called from";
}

function placeOf([first]: Effect[]): { at?: Evidence } {
  return first ? { at: first.evidence[0]! } : {};
}

/** Absent where one of the effects takes whole rows. */
function columnsOf(effects: Effect[]): string | undefined {
  const columns = effects.every(({ columns }) => columns) ? effects.flatMap(({ columns }) => columns!) : [];
  return [...new Set(columns)].join(", ") || undefined;
}

function detailOf(node: Node): string | undefined {
  if (node.kind === "call") return node.fact.endpoint ? undefined : node.fact.host ?? "nothing here answers it";
  if (node.kind === "schedule") return node.fact.handler && node.fact.expression;
  return node.kind === "event" && node.fact.direction === "consumes" ? node.fact.handler : undefined;
}
