import { internalGap, type ScanGap } from "../../inventory/gaps.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Language, Sources } from "../ir/language.ts";
import type { FunctionNode, Node } from "../ir/nodes.ts";
import type { Symbols } from "../symbols/symbols.ts";
import type { Libraries } from "./libraries.ts";
import { type Activation, Root, startAt } from "./scope.ts";
import { SourceFile } from "./source_files.ts";
import {
  type CallSite,
  type ClassValue,
  type Deferred,
  type Forced,
  type FunctionValue,
  UNKNOWN,
  type Value,
} from "./values.ts";
import { Watch } from "./watch.ts";

/** Every bound is a count, so that the result is the same on every machine. */
export const LIMITS = {
  callDepth: 24,
  iterations: 256,
  /** For a loop that is followed because it may declare something, as one over a table of all routes does. */
  declaringIterations: 2048,
  stepsPerRoot: 200_000,
  stepsInAll: 20_000_000,
  nesting: 400,
};

const SIMPLIFY = "Declare the routes, models or events here more directly, or in smaller parts.";

/** How the running function or loop has ended so far. */
export interface Flow {
  results: Value[];
  exit?: "function" | "iteration";
}

/** The state of evaluating one language's files. */
export class Machine {
  readonly language: Language;
  readonly sources: Sources;
  readonly #tables = new Map<string, Map<unknown, unknown>>();
  readonly #files = new Map<string, SourceFile>();
  libraries!: Libraries;

  activation: Activation = startAt(new Root("."), false);
  flow: Flow = { results: [] };
  /** The values that the open branch has overwritten. */
  journal: Map<Map<string, Value>, Map<string, Value | undefined>> | undefined;
  /** The library call that an adapter is answering. */
  site: Evidence = { file: ".", line: 1 };

  /** Names that make a call run in hot code: those of adapters' methods and of hot functions. */
  readonly knownNames = new Set<string>();
  /** Calls that are known to lead to a hot function, under whatever name. */
  readonly wanted = new Set<Node>();
  readonly watch = new Watch();
  /** Runs the code that adds to the collection which an expression names. */
  fillCollection: (node: Node, file: string) => void = () => {};
  /** The classes below one of a name, in any file. */
  classesExtending: (name: string) => ClassValue[] = () => [];
  /** Hot methods by name, for calls whose receiver is not known. */
  readonly hotMethods = new Map<string, FunctionValue[]>();
  /** Calls that have not run, by name. A later round may learn that the name matters. */
  readonly postponed = new Map<string, (() => void)[]>();
  /** Calls that hand an adapted object to an unknown receiver. */
  readonly waiting: { call: CallSite; activation: Activation }[] = [];
  /** The roots from which a real call has entered each function. */
  readonly entries = new Map<FunctionNode, Set<Root>>();
  readonly sweeps = new Map<FunctionNode, Root[]>();
  /** Values whose members are being searched, which may spread each other. */
  readonly searching = new Set<Value[]>();
  /** The annotations whose own annotations are being searched. */
  readonly composing: Node[] = [];

  #nesting = 0;
  #stepsLeft = 0;
  #stepsInAll = 0;

  constructor(readonly symbols: Symbols, readonly gap: (gap: ScanGap) => void) {
    this.language = symbols.language;
    this.sources = symbols.sources;
  }

  /** A table that a part of the evaluator keeps for this run. */
  table<K, V>(name: string): Map<K, V> {
    return (this.#tables.get(name) ?? this.#tables.set(name, new Map()).get(name)) as Map<K, V>;
  }

  /** The entry of such a table, which is made when it is first asked for. */
  once<V>(name: string, key: unknown, make: () => V): V {
    const table = this.table<unknown, V>(name);
    return table.get(key) ?? (table.has(key) ? table : table.set(key, make())).get(key)!;
  }

  file(path: string): SourceFile {
    return this.#files.get(path) ?? this.#files.set(path, new SourceFile(path, this.sources.text(path))).get(path)!;
  }

  /** Unlike `file`, this keeps nothing for a file that never runs. */
  isSeed(path: string): boolean {
    return this.#files.get(path)?.isSeed ?? false;
  }

  /** Keeps some work for when a call's name turns out to matter. */
  postpone(name: string, retry: () => void): void {
    if (!this.postponed.get(name)?.push(retry)) this.postponed.set(name, [retry]);
  }

  /** Whether a real call that still stands has entered a function. */
  hasEntered(node: FunctionNode): boolean {
    for (const root of this.entries.get(node) ?? []) if (!root.isDropped) return true;
    return false;
  }

  /** Counts a step and goes one level deeper. False, with a gap, past a limit. After true, call `leave`. */
  enter(file: string, line: number): boolean {
    if (this.#nesting === 0) this.#stepsLeft = LIMITS.stepsPerRoot;
    const isExhausted = --this.#stepsLeft < 0 || ++this.#stepsInAll > LIMITS.stepsInAll;
    if (!isExhausted && this.#nesting < LIMITS.nesting) return ++this.#nesting > 0;
    if (!isExhausted) this.limit(`Values nested over ${LIMITS.nesting} deep are not followed`, { file, line });
    else if (this.#stepsLeft === -1 || this.#stepsInAll === LIMITS.stepsInAll + 1) {
      this.limit("Evaluation stopped here after too many steps", { file, line });
    }
    return false;
  }

  leave(): void {
    this.#nesting--;
  }

  /** Runs something that reports the facts of a place. */
  at<T>(site: Evidence, run: () => T): T {
    const outer = this.site;
    this.site = site;
    try {
      return run();
    } finally {
      this.site = outer;
    }
  }

  /** Reports that a bound was reached. Tracing loses no fact by it. */
  limit(message: string, site: Evidence): void {
    if (!this.activation.isTracing) this.gap({ kind: "limit", message, remedy: SIMPLIFY, ...site });
  }

  /** Runs one piece of work, so that code which defeats the scanner costs only its own facts. */
  guarded<T>(file: string, line: number | undefined, run: () => T): T | undefined {
    try {
      return this.under(this.activation, run);
    } catch (error) {
      this.gap(internalGap(error, { file, line }));
    }
  }

  /** Runs code under other circumstances, apart from the open branch and the running function. */
  under<T>(activation: Activation, run: () => T): T {
    const { activation: outer, flow, journal } = this;
    this.activation = activation;
    this.flow = { results: [] };
    if (activation.root !== outer.root || !activation.condition) this.journal = undefined;
    try {
      return run();
    } finally {
      this.activation = outer;
      this.flow = flow;
      this.journal = journal;
    }
  }

  /** Sets a variable or a field, so that the open branch can undo it. */
  write(holder: Map<string, Value>, name: string, value: Value): void {
    if (this.journal) {
      const earlier = this.journal.get(holder) ?? this.journal.set(holder, new Map()).get(holder)!;
      if (!earlier.has(name)) earlier.set(name, holder.get(name));
    }
    holder.set(name, value);
  }

  defer(compute: () => Value, isCheap?: () => boolean, call?: CallSite, file?: string): Deferred {
    return { kind: "deferred", compute, result: undefined, activation: this.activation, isCheap, call, file };
  }

  /** Works out one layer of a deferred value. One that depends on itself is unknown. */
  step(value: Deferred): Value {
    const { compute } = value;
    if (compute && this.enter(value.activation.root.file, 1)) {
      value.compute = undefined;
      try {
        value.result = this.under(value.activation, compute);
      } finally {
        this.leave();
      }
    }
    return value.result ?? UNKNOWN;
  }

  force(value: Value): Forced {
    for (let hops = 0; value.kind === "deferred"; hops++) value = hops > LIMITS.nesting ? UNKNOWN : this.step(value);
    return value.kind === "unknown" && value.adopted ? value.adopted : value;
  }

  /** The value, as far as it can be had without parsing a further file or running a call. */
  peek(value: Value): Value {
    for (let hops = 0; value.kind === "deferred" && hops < LIMITS.nesting; hops++) {
      if (!value.result && !(value.compute && this.#isCheap(value))) return value;
      value = this.step(value);
    }
    return value.kind === "unknown" && value.adopted ? value.adopted : value;
  }

  #isCheap({ isCheap }: Deferred): boolean {
    if (!isCheap || this.#nesting >= LIMITS.nesting) return false;
    this.#nesting++;
    try {
      return isCheap();
    } finally {
      this.#nesting--;
    }
  }

  /** Each thing that a value may be. */
  alternatives(value: Value, depth = 0): Forced[] {
    const forced = this.force(value);
    if (forced.kind !== "oneOf") return [forced];
    return depth > 3
      ? [UNKNOWN]
      : [...new Set(forced.options.flatMap((option) => this.alternatives(option, depth + 1)))];
  }
}

/** Whether a deferred value is being worked out, so that asking for it would go in a circle. */
export function isUnderway(value: Value | undefined): boolean {
  for (let hops = 0; value?.kind === "deferred" && hops < 8; hops++) {
    if (!value.result) return !value.compute;
    value = value.result;
  }
  return false;
}
