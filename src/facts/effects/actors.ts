// The facts that have effects, each with what leads to its code.
import type { Acting, Endpoint } from "../../inventory/types.ts";
import type { Findings } from "../findings.ts";
import type { Start } from "./graph.ts";

export interface Actor {
  fact: Acting;
  /** Equal for facts that the Inventory merges. */
  identity: string;
  start: Start;
}

export function actorsIn({ endpoints, events, schedules, consumersAt }: Findings): Actor[] {
  const consumers = events.filter(({ direction }) => direction === "consumes").map((fact) => ({
    fact,
    identity: ["event", fact.project, fact.name, fact.transport].join("\0"),
    start: { handler: fact.handler, handlerAt: consumersAt.get(fact), site: fact.evidence[0], project: fact.project },
  }));
  const tasks = new Map(consumers.map(({ fact, start }) => [fact.name, start]));
  return [
    ...endpoints.map((fact) => {
      const { project, protocol, method, path, handler, handlerAt, guards, evidence: [site] } = fact;
      const start = isDeclaredInCode(fact)
        ? { handler, handlerAt, site, verb: method, guards }
        : { handler, handlerAt };
      return { fact, identity: [project, protocol, method, path].join("\0"), start };
    }),
    ...consumers,
    ...schedules.map((fact) => ({
      fact,
      identity: ["job", fact.project, fact.expression, fact.handler].join("\0"),
      start: tasks.get(fact.handler ?? "") ?? { handler: fact.handler, site: fact.evidence[0] },
    })),
  ];
}

/** A schema or an API document was not at hand when the code of its handlers was read. */
function isDeclaredInCode({ protocol, handlerAt, uncertain, evidence: [site] }: Endpoint): boolean {
  if (!site || /\.(proto|graphqls?|gql)$/.test(site.file) || uncertain?.includes("documented")) return false;
  return !(protocol === "graphql" && handlerAt);
}

/** Those of the actors so far, and of the resolvers and methods that a schema may make endpoints of. */
export function startsIn(findings: Findings): Start[] {
  const methods = new Set(findings.serviceUses.flatMap(({ methods }) => methods));
  return [
    ...actorsIn(findings).map(({ start }) => start),
    ...[...findings.resolvers, ...findings.operationHandlers].map(({ handler, at }) => ({ handler, handlerAt: at })),
    ...[...methods].map(({ name, at }) => ({ handler: name, handlerAt: at })),
  ];
}
