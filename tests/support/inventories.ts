// Made-up inventories for the page's tests and its benchmark.
import type { DataModel, Endpoint, Inventory, Link, Project, Relation } from "../../src/inventory/types.ts";

export const at = (file: string, line = 1) => [{ file, line }];
export const ref = (name: string) => ({ $ref: `#/schemas/${name}` });

export function inventoryOf(facts: Partial<Inventory>): Inventory {
  const empty = { files: [], languages: [], projects: [], workspaces: [], technologies: [], endpoints: [], models: [] };
  const more = { events: [], envVars: [], links: [], agentComponents: [], gaps: [] };
  return { schemaVersion: 1, name: "shop", contentHash: "sha256:0", ...empty, ...more, ...facts };
}

export function projectAt(path: string, facts: Partial<Project> = {}): Project {
  const entryPoints = [{ file: `${path}/main.go`, type: "server" as const, evidence: at(`${path}/main.go`) }];
  const empty = { manifests: [], packages: [], dependencies: [], runtimes: [], commands: [], images: [], ports: [] };
  return { path, name: path.split("/").at(-1)!, ...empty, entryPoints, schedules: [], owners: [], ...facts };
}

export function endpointOf(project: string, route: string, facts: Partial<Endpoint> = {}): Endpoint {
  const [method, path] = route.split(" ") as [string, string];
  return {
    protocol: "http",
    method,
    path,
    project,
    guards: [],
    parameters: [],
    evidence: at(`${project}/routes.go`, 7),
    ...facts,
  };
}

export function modelOf(project: string, name: string, facts: Partial<DataModel> = {}): DataModel {
  return { name, project, columns: [], relations: [], evidence: at(`${project}/models.go`, 3), ...facts };
}

export function linkOf(from: string, kind: Link["kind"], to: string, via: string[] = []): Link {
  return { from, to, kind, via, evidence: at(`${from}/client.go`, 12) };
}

/** A system from lines such as `web calls cart orders`. What is only used is no project. */
export function systemOf(lines: string): Inventory {
  const links = lines.trim().split("\n").flatMap((line) => {
    const [from, kind, ...ends] = line.trim().split(" ");
    return ends.map((to) => linkOf(from!, kind as Link["kind"], to, kind === "uses" ? [] : ["grpc"]));
  });
  const paths = new Set(links.flatMap(({ from, to, kind }) => kind === "uses" ? [from] : [from, to]));
  return inventoryOf({ links, projects: [...paths].map((path) => projectAt(path)) });
}

const TEAMS = "payments search identity catalog shipping billing growth platform support data".split(" ");
const AREAS = "api worker gateway admin sync export".split(" ");
const STATES = ["required", "required", "none", "optional", "unknown"] as const;

/** A merged inventory: each repository has ten endpoints and a model, and calls mostly those of its own team. */
export function fleetOf(size: number): Inventory {
  const nameOf = (n: number) => `${TEAMS[n % TEAMS.length]}-${AREAS[Math.floor(n / TEAMS.length) % AREAS.length]}-${n}`;
  const each = <T>(make: (name: string, n: number) => T | T[]) =>
    Array.from({ length: size }, (_, n) => make(nameOf(n), n)).flat() as T[];
  const calledBy = (n: number) =>
    [...new Set([(n + 10) % size, (n + 60) % size, n % 4 === 0 ? (n * 7 + 1) % size : 2])].filter((it) => it !== n);
  const columns = ["id", "email", "title", "state", "created_at"].map((name) => ({ name, type: "text" }));
  return inventoryOf({
    name: "fleet",
    files: each((name) =>
      Array.from({ length: 100 }, (_, n) => ({ path: `${name}/src/${n % 5}/file${n}.go`, role: "source" as const }))
    ),
    projects: each((name, n) => projectAt(name, { owners: [`@acme/${TEAMS[n % TEAMS.length]}`] })),
    technologies: each((project) => ({
      name: "PostgreSQL",
      category: "database",
      role: "Database",
      project,
      evidence: at(`${project}/go.mod`),
    })),
    endpoints: each((name, n) =>
      Array.from({ length: 10 }, (_, route) =>
        endpointOf(name, `GET /area${n}/item${route}/{id}`, {
          authentication: { state: STATES[route % STATES.length]!, by: [] },
          responses: [{ status: 200, mediaType: "application/json", schema: ref(`Record${n}`) }],
          effects: [{ kind: "reads", target: `Record${n}`, evidence: at(`${name}/store.go`, 9) }],
        }))
    ),
    schemas: Object.fromEntries(
      each((_, n) => ({ n })).map((
        { n },
      ) => [`Record${n}`, { type: "object", properties: { id: { type: "string" } } }]),
    ),
    calls: each((project, n) =>
      calledBy(n).map((other) => {
        const route = { method: "GET", path: `/area${other}/item0/{id}` };
        return {
          ...route,
          project,
          endpoint: { ...route, project: nameOf(other) },
          evidence: at(`${project}/client.go`, 12),
        };
      })
    ),
    models: each((name, n) => modelOf(name, `Record${n}`, { table: `records_${n}`, columns })),
    links: each((
      name,
      n,
    ) => [
      ...calledBy(n).map((other) => linkOf(name, "calls", nameOf(other), ["http"])),
      linkOf(name, "uses", "PostgreSQL"),
    ]),
  });
}

/** One server with the fleet's endpoints. Each of its models points to two earlier ones, and every fifth to the first. */
export function monolithOf(size: number): Inventory {
  const fleet = fleetOf(size);
  const relationsOf = (n: number) =>
    [...new Set([n - 1, Math.floor(n / 3), n % 5 === 0 ? 0 : n - 1])].filter((other) => other >= 0 && other !== n)
      .map((other): Relation => ({ name: `record${other}`, kind: "many-to-one", target: `Record${other}` }));
  return inventoryOf({
    name: "monolith",
    files: fleet.files,
    projects: [projectAt(".", { name: "monolith" })],
    endpoints: fleet.endpoints.map((it) => ({ ...it, project: "." })),
    schemas: fleet.schemas,
    calls: [],
    models: fleet.models.map((it, n) => ({ ...it, project: ".", relations: relationsOf(n) })),
  });
}

/** A small system with one of everything, in which `tag` ends most names. */
export function shopOf(tag = ""): Inventory {
  const [cart, orders, placed, user] = ["cart", "/orders", "order.placed", "User"].map((name) => name + tag) as [
    string,
    string,
    string,
    string,
  ];
  const route = { method: "POST", path: orders };
  const setting = `"mounts": [{"files": "plugins/**${tag}", "prefix": "/PREFIX"}]`;
  return inventoryOf({
    name: `shop${tag}`,
    files: ["gateway/nginx.conf", "checkout/client.go", `cart/routes.go${tag}`].map((path) => ({
      path,
      role: "source",
    })),
    projects: [
      projectAt("cart", { name: cart, owners: [`@acme/carts${tag}`], description: `Keeps carts${tag}` }),
      projectAt("checkout"),
      projectAt("mailer"),
      projectAt("shared", { entryPoints: [] }),
      projectAt("e2e", { entryPoints: [] }),
    ],
    technologies: [{ name: "Redis", category: "cache", role: "Cache", project: "cart", evidence: at("cart/go.mod") }],
    endpoints: [
      endpointOf("cart", `POST ${orders}`, {
        description: `Places an order${tag}`,
        parameters: [{
          name: `dryRun${tag}`,
          in: "query",
          required: false,
          schema: { type: "boolean", default: false },
        }],
        request: { mediaType: "application/json", required: true, schema: ref("NewOrder") },
        responses: [{ status: 201, mediaType: "application/json", schema: { type: "array", items: ref("Line") } }, {
          status: 409,
        }],
        authentication: { state: "required", by: [`requireLogin${tag}`] },
        effects: [
          { kind: "reads", target: user, columns: ["email"], evidence: at("cart/store.go", 21) },
          { kind: "emits", target: placed, evidence: at("cart/bus.go", 30) },
        ],
      }),
      endpointOf("cart", "GET /prices", { authentication: { state: "none", by: [] } }),
      endpointOf("checkout", "POST /pay", {
        authentication: { state: "unknown", by: ["mystery"] },
        effects: [{ kind: "calls", target: `POST ${orders}`, evidence: at("checkout/client.go", 44) }],
      }),
    ],
    schemas: {
      Line: {
        type: "object",
        properties: { quantity: { type: "integer", minimum: 1 }, parts: { type: "array", items: ref("Line") } },
      },
      NewOrder: {
        type: "object",
        properties: {
          [`couponCode${tag}`]: { type: ["string", "null"] },
          lines: { type: "array", items: ref("Line") },
        },
        required: ["lines"],
      },
    },
    calls: [{
      ...route,
      project: "checkout",
      endpoint: { ...route, project: "cart" },
      evidence: at("checkout/client.go", 44),
    }],
    models: [
      modelOf("cart", user, {
        table: "users",
        columns: [{ name: "id", type: "uuid", primaryKey: true }, { name: `email${tag}`, type: "text", unique: true }],
        relations: [{ name: "purchases", kind: "one-to-many", target: "Order" }, {
          name: `manager${tag}`,
          kind: "many-to-one",
          target: user,
        }],
      }),
      modelOf("cart", "Order", {
        columns: [{ name: "buyer_id", references: user }, { name: "seller_id", references: user }],
        relations: [{ name: "buyer", kind: "many-to-one", target: user }, {
          name: "tags",
          kind: "many-to-many",
          target: "Tag",
        }],
      }),
      modelOf("cart", "Tag", {
        relations: [{ name: "orders", kind: "many-to-many", target: "Order" }, {
          name: "aliases",
          kind: "one-to-many",
          target: "Alias",
        }],
      }),
      modelOf("cart", "Invoice", { columns: [{ name: "order_id", references: "Order", unique: true }] }),
    ],
    events: [
      {
        direction: "emits",
        name: placed,
        transport: "kafka",
        project: "cart",
        schema: ref("Line"),
        evidence: at("cart/bus.go", 30),
      },
      {
        direction: "consumes",
        name: placed,
        transport: "kafka",
        project: "mailer",
        evidence: at("mailer/listen.go", 8),
      },
    ],
    envVars: [{ name: "SMTP_HOST", hasDefault: false, project: "mailer", evidence: at("mailer/main.go") }],
    links: [
      linkOf("gateway", "calls", "checkout", ["http"]),
      linkOf("checkout", "calls", "cart", [`http${tag}`]),
      linkOf("cart", "event", "mailer", [placed]),
      linkOf("cart", "uses", "Redis"),
      linkOf("cart", "imports", "shared"),
      linkOf("e2e", "calls", "checkout"),
    ],
    gaps: [{
      kind: "unresolved",
      message: `These routes are attached at run time${tag}`,
      remedy: `Say where they are served with the setting \`${setting}\`.`,
      affects: ["endpoints"],
      count: 3,
      file: "cart/plugins.go",
      line: 5,
    }],
  });
}
