import type { Declared } from "../ir/nodes.ts";
import type { Activation, Root, Scope } from "./scope.ts";
import type { ClassValue, FunctionValue } from "./values.ts";

/** A file of the language, and what the evaluator has done with it. */
export class SourceFile {
  /** Where triggers match, in order. */
  #hotOffsets: number[] = [];
  /** Present once its top level has started to run. */
  scope: Scope | undefined;
  /** The root of its own run. */
  root: Root | undefined;
  /** Whether an include of it is running. */
  isIncluded = false;
  /** The functions and classes that running it has made, each with the circumstances. */
  readonly definitions: { value: FunctionValue | ClassValue; activation: Activation }[] = [];

  constructor(readonly path: string, readonly text: string) {}

  /** Whether a trigger matches anywhere in it. */
  get isSeed(): boolean {
    return this.#hotOffsets.length > 0;
  }

  /** Marks the places where a trigger matches. */
  mark(offsets: number[]): void {
    this.#hotOffsets = [...this.#hotOffsets, ...offsets].sort((a, b) => a - b);
  }

  /** Makes a declaration hot, and those around it. Without one, only the top level. */
  heat(declaration: Declared | undefined): void {
    const offset = declaration ? declaration.end! - 1 : this.text.length;
    const next = this.#hotOffsets.findIndex((it) => it >= offset);
    if (this.#hotOffsets[next] !== offset) this.#hotOffsets.splice(next < 0 ? Infinity : next, 0, offset);
  }

  /** Whether a trigger matches inside a declaration. */
  isHot({ start = 0, end = 0 }: Declared): boolean {
    let [low, high] = [0, this.#hotOffsets.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#hotOffsets[middle]! < start) low = middle + 1;
      else high = middle;
    }
    return (this.#hotOffsets[low] ?? Infinity) < end;
  }
}
