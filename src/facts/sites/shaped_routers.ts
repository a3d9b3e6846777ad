// The routers that stand for the objects of a library without an adapter, with the prefixes that their shapes give.
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import type { Value } from "../../code/evaluator/values.ts";
import { valueIn } from "../../code/evaluator/views/operand.ts";
import { namePath } from "../../code/ir/nodes.ts";
import type { Text } from "../../code/ir/text.ts";
import { isCalled, type Spot } from "../../code/symbols/spots.ts";
import { usesOf } from "../../code/symbols/uses.ts";
import { isRouter, type RouteTree } from "../endpoints/route_tree.ts";
import { ANY_SYNTAX, chainOf, prefixOf } from "./infer_route.ts";
import { callsAt } from "./site_calls.ts";

const MAX_CALLERS = 3;

export class ShapedRouters {
  readonly #routers = new Map<Value, Router>();

  constructor(private readonly m: Machine, private readonly tree: RouteTree) {}

  /** The router that an adapter keeps for a value, or that stands for it already. */
  known(operand: Operand): Router | undefined {
    const value = this.m.force(valueIn(operand));
    return value.kind === "handle" && isRouter(value.state) ? value.state : this.#routers.get(value);
  }

  /** The router for a receiver, below the groups that the calls which made it give. */
  of(receiver: Operand, { site }: Args): Router {
    return chainOf(receiver).reduceRight((parent: Router | undefined, link) => {
      const known = this.known(link);
      if (known) return known;
      const prefixes = link.call && prefixOf(link.call);
      const base = parent ?? this.tree.router(ANY_SYNTAX, { site });
      const router = prefixes ? this.#group(base, prefixes, link.call!) : base;
      const value = this.m.force(valueIn(link));
      if (value.kind === "object" || (value.kind === "library" && value.call)) this.#routers.set(value, router);
      return router;
    }, undefined) ?? this.tree.router(ANY_SYNTAX, { site });
  }

  /** The router of a call, inside the groups whose blocks hold it. */
  around(spot: Spot, call: Call): Router {
    const groups = this.known(call.receiver) ? [] : this.#groupsAround(spot, MAX_CALLERS);
    if (groups.length === 0) return this.#group(this.of(call.receiver, call), [[""]], call);
    const inside = (parent: Router, group: Call) => this.#group(parent, prefixOf(group)!, group);
    return groups.reduce(inside, this.of(groups[0]!.receiver, call));
  }

  /** The outermost first. A function that one place calls stands in the groups around that place. */
  #groupsAround({ node, block, parent }: Spot, callers: number): Call[] {
    if (node.kind === "function" && node.name && parent?.node.kind !== "call") {
      const [only, other] = callers > 0 ? usesOf(this.m.symbols, block.symbolOf(node)).filter(isCalled) : [];
      return only && !other ? this.#groupsAround(only, callers - 1) : [];
    }
    if (!parent) return [];
    const isBlock = node.kind === "function" && parent.node.kind === "call" && namePath(parent.node).length > 0;
    const group = isBlock ? callsAt(this.m, parent).slice(0, 1).filter(prefixOf) : [];
    return [...this.#groupsAround(parent, callers), ...group];
  }

  #group(parent: Router, prefixes: Text[], { site }: Args): Router {
    const group = this.tree.router(ANY_SYNTAX, { site });
    this.tree.mount(parent, prefixes, group, { site });
    return group;
  }
}
