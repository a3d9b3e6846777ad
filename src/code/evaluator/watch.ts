import type { Node } from "../ir/nodes.ts";
import type { Activation } from "./scope.ts";
import type { CallSite } from "./values.ts";

/** One time that evaluation came to a watched call. */
export interface Visit {
  call: CallSite;
  activation: Activation;
  /** Whether an adapter knew what the call does. */
  isAnswered: boolean;
}

/** What became of some calls during evaluation. They always run. */
export class Watch {
  readonly #visits = new Map<Node, Visit[]>();
  readonly #listeners = new Map<Node, ((call: CallSite) => void)[]>();
  readonly #passedOver = new Set<Node>();

  /** `listener` is told each time that evaluation comes to the call. */
  add(node: Node, listener?: (call: CallSite) => void): void {
    this.#visits.set(node, []);
    if (listener) this.#listeners.set(node, [...this.#listeners.get(node) ?? [], listener]);
  }

  has(node: Node | undefined): boolean {
    return node !== undefined && this.#visits.has(node);
  }

  /** Notes a call, and gives whether it is watched. */
  visit(call: CallSite, activation: Activation): boolean {
    const visits = call.node && this.#visits.get(call.node);
    if (!visits) return false;
    visits.push({ call, activation, isAnswered: false });
    for (const listener of this.#listeners.get(call.node!) ?? []) listener(call);
    return true;
  }

  answered({ node }: CallSite): void {
    const latest = node && this.#visits.get(node)?.at(-1);
    if (latest) latest.isAnswered = true;
  }

  /** The visits from runs that still stand. */
  visitsOf(node: Node): Visit[] {
    return this.#visits.get(node)?.filter(({ activation }) => !activation.root.isDropped) ?? [];
  }

  /** Notes statements that a known test, or a return, kept from running. */
  passOver(statements: Node[]): void {
    for (const node of statements) this.#passedOver.add(node);
  }

  wasPassedOver(node: Node): boolean {
    return this.#passedOver.has(node);
  }
}
