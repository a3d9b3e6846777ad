import { groupBy } from "../inventory/group_by.ts";
import { definitionIn, holdersIn, namesReached } from "../inventory/schemas.ts";
import type { Call, Endpoint, Inventory, Schema } from "../inventory/types.ts";

/** What an endpoint takes, returns, requires and does, and who calls it. */
export interface EndpointContract
  extends Pick<Endpoint, "parameters" | "request" | "responses" | "authentication" | "effects" | "unfollowed"> {
  /** The named schemas that it refers to, the nearest first. */
  schemas: Record<string, Schema>;
  /** Absent where the scan has no calls. */
  callers?: Call[];
}

type Address = NonNullable<Call["endpoint"]>;

const keyOf = ({ project, method, path }: Address) => `${project}\0${method} ${path}`;

/** Makes a function that gives the calls which an endpoint answers. */
export function callersIn({ calls = [] }: Inventory): (endpoint: Address) => Call[] {
  const answered = groupBy(calls.filter(({ endpoint }) => endpoint), ({ endpoint }) => keyOf(endpoint!));
  return (endpoint) => answered.get(keyOf(endpoint)) ?? [];
}

/** The named schemas that some facts refer to, the nearest first. */
export function schemaNamesIn(
  { endpoints = [], events = [] }: Partial<Pick<Inventory, "endpoints" | "events">>,
  { schemas }: Inventory,
): string[] {
  const roots = holdersIn({ endpoints, events }).flatMap(({ schema }) => schema ?? []);
  return [...namesReached(roots, (name) => definitionIn(schemas, name))];
}

export function contractOf(endpoint: Endpoint, inventory: Inventory): EndpointContract {
  const { parameters, request, responses, authentication, effects, unfollowed } = endpoint;
  const names = schemaNamesIn({ endpoints: [endpoint] }, inventory);
  const schemas = Object.fromEntries(names.map((name) => [name, definitionIn(inventory.schemas, name) ?? {}]));
  const callers = inventory.calls && callersIn(inventory)(endpoint);
  return { authentication, parameters, request, responses, schemas, effects, unfollowed, callers };
}
