// The functions that handlers reach, as plain data that outlives the symbols of their language.
import type { Mentions } from "../../code/adapter/effects.ts";
import type { Evidence } from "../../inventory/types.ts";

/** What a function does itself. A row that it `changes` is written only where something commits. */
export interface Touch {
  kind: "reads" | "writes" | "changes";
  /** An entity's name or a table's. */
  name: string;
  line: number;
  /** Absent for whole rows. */
  columns?: Mentions;
  /** Whether the text that names it may be no SQL, so that a name of no model means nothing. */
  isTentative?: boolean;
  isGuess?: boolean;
  /** Whether a library declares the model, so that the Inventory lacks it. */
  isOfLibrary?: boolean;
}

export interface Edge {
  to: Vertex;
  /** Absent for the step from a route to its handler. */
  line?: number;
  /** Whether the callee is known by its name alone. */
  isGuess?: boolean;
}

/** One function under one meaning of its object and its parameters. */
export class Vertex {
  readonly touches: Touch[] = [];
  readonly edges: Edge[] = [];
  /** Calls that may run these functions. One is unfollowed if such a function has effects. */
  readonly doubts: Required<Omit<Edge, "isGuess">>[] = [];
  /** The lines of the calls that were not followed. */
  readonly unfollowed: number[] = [];
  commits = false;
  /** Whether a bound kept its code from being read. */
  isCut = false;
  /** The file of the class of its object. */
  classFile: string | undefined;
  /** The lines of the code that can run. */
  lines: number[] = [];

  constructor(readonly file: string) {}
}

/** What tells the handler of an endpoint, a consumer or a job from all others. */
export interface Start {
  handler?: string;
  handlerAt?: Evidence;
  /** The line that declares the fact. */
  site?: Evidence;
  /** Tells apart handlers of one name whose site lies in a library that their projects share. */
  project?: string;
  verb?: string;
  guards?: string[];
}

export function keyOfStart({ handler, handlerAt, site, project, verb }: Start): string {
  return [handler, handlerAt?.file, handlerAt?.line, site?.file, site?.line, project, verb].join("\0");
}

/** A graph whose edges end in numbers: copying one of references to another thread would overflow the stack. */
export interface PackedGraph {
  vertices: (Omit<Vertex, "edges" | "doubts"> & Record<"edges" | "doubts", (Omit<Edge, "to"> & { to: number })[]>)[];
  starts: [key: string, vertex: number][];
}

export class CallGraph {
  readonly vertices: Vertex[] = [];
  /** By `keyOfStart`. */
  readonly starts = new Map<string, Vertex>();

  add(file: string): Vertex {
    this.vertices.push(new Vertex(file));
    return this.vertices.at(-1)!;
  }

  packed(): PackedGraph {
    const numbers = new Map(this.vertices.map((vertex, number) => [vertex, number]));
    const pack = (edges: Edge[]) => edges.map((edge) => ({ ...edge, to: numbers.get(edge.to)! }));
    return {
      vertices: this.vertices.map((it) => ({ ...it, edges: pack(it.edges), doubts: pack(it.doubts) })),
      starts: [...this.starts].map(([key, vertex]) => [key, numbers.get(vertex)!]),
    };
  }

  join({ vertices, starts }: PackedGraph): void {
    const added = vertices.map(({ file }) => this.add(file));
    const unpack = (edges: { to: number }[]) => edges.map((edge) => ({ ...edge, to: added[edge.to]! }));
    vertices.forEach((it, n) => Object.assign(added[n]!, it, { edges: unpack(it.edges), doubts: unpack(it.doubts) }));
    for (const [key, number] of starts) this.starts.set(key, added[number]!);
  }
}
