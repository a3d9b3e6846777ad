// Which frames are read, and in which order: the nearest to a handler first, and what is only possible last.
import type { CallGraph, Vertex } from "./graph.ts";
import type { Frame } from "./held.ts";

/** Beyond both so many calls from a handler and so many frames, effects that are incomplete anyway are left so. */
const NEAR = 6;
const MANY_FRAMES = 2500;
/** How many frames are read only to learn whether a call that may run them matters. */
const MAX_DOUBTED = 600;

interface Doubt {
  line: number;
  frames(): Frame[];
}

/** Does some work for a vertex. False where that fails. */
type Guard = (file: string, work: () => void) => boolean;

export class Agenda {
  #unread: Frame[] = [];
  #count = 0;
  readonly #doubts = new Map<Vertex, Doubt[]>();

  constructor(
    private readonly graph: CallGraph,
    private readonly read: (frame: Frame) => void,
    private readonly guarded: Guard,
  ) {}

  vertexOf(frame: Frame): Vertex {
    if (!frame.vertex) this.#unread.push(frame);
    return frame.vertex ??= this.graph.add(frame.symbol.block.file);
  }

  /** Notes that a call may run some frames. */
  doubt(vertex: Vertex, line: number, frames: Doubt["frames"]): void {
    if (!this.#doubts.get(vertex)?.push({ line, frames })) this.#doubts.set(vertex, [{ line, frames }]);
  }

  work(starts: Vertex[]): void {
    for (let level = 0, review = NEAR; this.#unread.length > 0; level++) {
      if (level >= review && this.#count > MANY_FRAMES) {
        const wanted = belowComplete(starts);
        this.#keep(({ vertex }) => wanted.has(vertex!));
        review = 2 * level;
      }
      this.#readLevel();
    }
    // A doubt can only mark effects as incomplete.
    for (const vertex of belowComplete(starts)) this.#raiseDoubts(vertex);
    for (const limit = this.#count + MAX_DOUBTED; this.#unread.length > 0; this.#readLevel()) {
      this.#keep((_, position) => this.#count + position < limit);
    }
  }

  #readLevel(): void {
    this.#count += this.#unread.length;
    for (const frame of this.#unread.splice(0)) {
      const vertex = frame.vertex!;
      if (!this.guarded(vertex.file, () => this.read(frame))) vertex.unfollowed.push(frame.symbol.node.line);
    }
  }

  /** The other frames stay unread, and count as unfollowed. */
  #keep(isWanted: (frame: Frame, position: number) => boolean): void {
    for (const [position, frame] of this.#unread.splice(0).entries()) {
      if (isWanted(frame, position)) this.#unread.push(frame);
      else Object.assign(frame.vertex!, { isCut: true, unfollowed: [frame.symbol.node.line] });
    }
  }

  #raiseDoubts(vertex: Vertex): void {
    for (const { line, frames } of this.#doubts.get(vertex) ?? []) {
      const raise = () => frames().forEach((it) => vertex.doubts.push({ to: this.vertexOf(it), line }));
      if (!this.guarded(vertex.file, raise)) vertex.unfollowed.push(line);
    }
  }
}

/** What those starts reach that lead to no unfollowed call. */
function belowComplete(starts: Vertex[]): Set<Vertex> {
  const callees = ({ edges }: Vertex) => edges.map(({ to }) => to);
  const all = [...reachedFrom(starts, callees)];
  const callers = new Map(all.map((it): [Vertex, Vertex[]] => [it, []]));
  for (const vertex of all) for (const { to } of vertex.edges) callers.get(to)!.push(vertex);
  const incomplete = reachedFrom(all.filter(({ unfollowed }) => unfollowed.length > 0), (it) => callers.get(it)!);
  return reachedFrom(starts.filter((it) => !incomplete.has(it)), callees);
}

function reachedFrom(vertices: Vertex[], next: (vertex: Vertex) => Vertex[]): Set<Vertex> {
  const reached = new Set(vertices);
  for (const vertex of reached) for (const other of next(vertex)) reached.add(other);
  return reached;
}
