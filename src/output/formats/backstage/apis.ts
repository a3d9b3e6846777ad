// https://backstage.io/docs/features/software-catalog/descriptor-format#kind-api
import { groupBy } from "../../../inventory/group_by.ts";
import type { Endpoint, Inventory, MessageEvent } from "../../../inventory/types.ts";
import { renderJson } from "../json.ts";
import { renderOpenApi } from "../openapi.ts";
import { Components } from "../openapi_schemas.ts";
import { printable } from "../terminal_text.ts";

/** What one project offers over one protocol. */
export interface Api {
  project: string;
  protocol: Endpoint["protocol"] | "events";
  /** Backstage's word for the form of the definition. */
  type: string;
  definition: string;
}

/** These events reach no other component through a broker. */
const LOCAL_TRANSPORT = "in-process";

/** The APIs of all projects. */
export function apisOf(inventory: Inventory, titleOf: (project: string) => string): Api[] {
  const served = [...groupBy(inventory.endpoints, ({ project, protocol }) => `${project}\0${protocol}`).values()];
  const emitted = inventory.events.filter((it) => it.direction === "emits" && it.transport !== LOCAL_TRANSPORT);
  return [
    ...served.map((endpoints): Api => {
      const { project, protocol } = endpoints[0]!;
      if (protocol !== "http") return { project, protocol, type: protocol, definition: listing(endpoints) };
      const definition = renderOpenApi({ ...inventory, name: titleOf(project), endpoints });
      return { project, protocol, type: "openapi", definition };
    }),
    ...Array.from(groupBy(emitted, ({ project }) => project), ([project, events]): Api => (
      { project, protocol: "events", type: "asyncapi", definition: asyncApi(titleOf(project), events, inventory) }
    )),
  ];
}

/** A definition is required, and an Inventory does not hold the source text of these protocols. So comments list the operations. */
function listing(endpoints: Endpoint[]): string {
  const comment = endpoints[0]!.protocol === "grpc" ? "//" : "#";
  return endpoints.map(({ method, path, evidence: [at] }) =>
    `${comment} ${printable(`${method} ${path} (${at!.file})`)}\n`
  ).join("");
}

/** https://v2.asyncapi.com/docs/reference/specification/v2.6.0: `subscribe` is what others can do. */
function asyncApi(title: string, events: MessageEvent[], inventory: Inventory): string {
  const components = new Components(inventory.schemas);
  const channels = events.map(({ name, transport, schema }) => [
    name,
    { subscribe: { message: schema && { payload: components.use(schema) } }, "x-transport": transport },
  ]);
  const { schemas } = components;
  return renderJson({
    asyncapi: "2.6.0",
    info: { title, version: "unknown" },
    channels: Object.fromEntries(channels),
    components: schemas && { schemas },
  });
}
