import type { FunctionNode } from "../ir/nodes.ts";
import type { SourceFile } from "./source_files.ts";
import type { CallSite, ClassValue, FunctionValue, Value } from "./values.ts";

/** The variables of a file, a class, a call or a block. */
export class Scope {
  readonly variables = new Map<string, Value>();
  /** Values whose members are visible here as names. */
  wildcards: Value[] | undefined;

  constructor(
    readonly file: SourceFile,
    readonly parent?: Scope,
    /** The object at hand. */
    readonly self?: Value,
    /** The class whose code this is. */
    readonly owner?: ClassValue,
    /** Whether the owner's members are visible as names whatever the language, as they are in a class's body. */
    readonly isClassBody = false,
  ) {}

  child(): Scope {
    return new Scope(this.file, this);
  }

  /** The nearest scope that passes a test. */
  nearest(test: (scope: Scope) => unknown): Scope | undefined {
    return test(this) ? this : this.parent?.nearest(test);
  }
}

/** Where evaluation started: a file's top level, or a sweep of a function that nothing was seen to call. */
export class Root {
  #isDropped = false;

  constructor(
    /** The file whose project owns the events that are found from here. */
    readonly file: string,
    readonly swept?: FunctionValue,
    /** The root that made the swept closure. */
    readonly parent?: Root,
  ) {}

  /** Withdraws its facts, since a real caller has been found. */
  drop(): void {
    this.#isDropped = true;
  }

  get isDropped(): boolean {
    return this.#isDropped || (this.parent?.isDropped ?? false);
  }

  /** Whether it, or a root that made its closure, sweeps a function. */
  isSweepOf(node: FunctionNode): boolean {
    return this.swept?.node === node || (this.parent?.isSweepOf(node) ?? false);
  }

  descendsFrom(other: Root): boolean {
    return this === other || (this.parent?.descendsFrom(other) ?? false);
  }
}

/** A call in progress. */
export interface Frame {
  callee: FunctionValue;
  /** Absent for a sweep. */
  call: CallSite | undefined;
  caller: Frame | undefined;
  depth: number;
}

/** One run of a branch whose test is not known, inside others. */
export interface Condition {
  readonly outer: Condition | undefined;
}

/** The circumstances under which code runs. A deferred value keeps those of the place that made it. */
export interface Activation {
  readonly root: Root;
  readonly frame: Frame | undefined;
  readonly condition: Condition | undefined;
  /** In code that matches a trigger or was handed an adapted object. Only there does a name alone make a call run. */
  readonly isHot: boolean;
  /** Run only to see how it uses a traced value. */
  readonly isTracing: boolean;
}

/** The activation of a root's own code. */
export function startAt(root: Root, isHot: boolean): Activation {
  return { root, frame: undefined, condition: undefined, isHot, isTracing: false };
}

/** The activation of code that only may run. */
export function perhaps(activation: Activation): Activation {
  return { ...activation, condition: { outer: activation.condition } };
}

/** How often a function is on the stack. */
export function timesEntered(frame: Frame | undefined, node: FunctionNode): number {
  return frame ? Number(frame.callee.node === node) + timesEntered(frame.caller, node) : 0;
}
