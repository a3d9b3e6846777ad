import { deepStrictEqual, equal, ok } from "node:assert";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Validator } from "npm:@seriousme/openapi-schema-validator@2.11.0";
import { Ajv2020 } from "npm:ajv@8.20.0/dist/2020.js";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { endpoint, event, gives, inventoryOf, object, ref, takes } from "./support/made_up_facts.ts";

const documentOf = (inventory) => JSON.parse(render(inventory, "openapi"));
const idsOf = (...addresses) =>
  Object.values(documentOf(inventoryOf({ endpoints: addresses.map((it) => endpoint(it, "api")) })).paths)
    .flatMap((item) => Object.values(item).map(({ operationId }) => operationId));

const SHOP = inventoryOf({
  endpoints: [
    endpoint("ANY /teas/{id}", "api", {
      ...takes(ref("shop/Tea")),
      authentication: { state: "required", by: ["JwtGuard"] },
    }),
    endpoint("GET /open", "api", {
      responses: [{ status: 204 }, { status: 0 }],
      authentication: { state: "none", by: [] },
    }),
    endpoint("GET /either", "api", {
      ...gives({ type: "string", pattern: "(?i)\\Atea" }),
      parameters: [{ name: "X-Api-Key", in: "header", required: false }],
      authentication: { state: "optional", by: ["identify"] },
    }),
    endpoint("GET /unknown", "api"),
  ],
  events: [event("emits", "brewed", "api", { schema: ref("Brewed") })],
  schemas: { "shop/Tea": object({ "blend?": ref("shop/Tea"), $ref: "string" }), Brewed: object({}) },
});

Deno.test("a validator accepts a document with components, and each state of authentication has its security", async () => {
  const document = documentOf(SHOP);
  deepStrictEqual(await new Validator().validate(structuredClone(document)), { valid: true });
  deepStrictEqual(
    Object.values(document.paths).map(({ get }) => get.security),
    [[{ bearer: [] }], [], [{ "header.X-Api-Key": [] }, {}], undefined],
  );
  const { get, put } = document.paths["/teas/{id}"];
  deepStrictEqual([get.requestBody, Object.keys(document.components.schemas)], [undefined, ["shop_2f_Tea"]]);
  equal(put.requestBody.content["application/json"].schema.$ref, "#/components/schemas/shop_2f_Tea");
  equal(document.paths["/either"].get.responses[200].content["application/json"].schema.pattern, undefined);
});

Deno.test("an operation's ID is its own, whatever else is served", () => {
  const paths = "/ /a/b /a-b /a_b /aB /a.b /a/b/ /a/{b} /a/ByB /a/{b}.json /a-1 /a1 /é /ü".split(" ").map((it) =>
    `GET ${it}`
  );
  const ids = idsOf(...paths);
  deepStrictEqual(ids, paths.flatMap((it) => idsOf(it)));
  equal(new Set(ids).size, paths.length);
  deepStrictEqual(idsOf("GET /users/{id}/api-keys"), ["get_users_ById_apiKeys"]);
});

Deno.test("Backstage's definitions hold the schemas of bodies and payloads", () => {
  const catalog = render(SHOP, "backstage");
  ok(catalog.includes("#/components/schemas/shop_2f_Tea") && catalog.includes("#/components/schemas/Brewed"));
});

const SERVER = `
import { Hono } from "npm:hono@4.13.28";
import { z } from "npm:zod@4.6.7";

interface Tea { id: number; name: string; kind: "green" | "black"; note?: string; blend: Tea[]; origin: string | null }
interface Page<T> { items: T[]; total: number }
const NewTea = z.object({ name: z.string().min(2), kind: z.enum(["green", "black"]), note: z.string().optional() });
const teas: Tea[] = [{ id: 1, name: "Sencha", kind: "green", blend: [], origin: null }];

export const app = new Hono();
app.onError((error, c) => c.text("Invalid", 400));
app.get("/teas", (c) => {
  const page: Page<Tea> = { items: teas, total: teas.length };
  return c.json(page);
});
app.get("/teas/:id", (c) => {
  const tea: Tea | undefined = teas.find((it) => it.id === Number(c.req.param("id")));
  if (!tea) return c.json({ error: "No such tea" }, 404);
  return c.json(tea);
});
app.post("/teas", async (c) => {
  const given = NewTea.parse(await c.req.json());
  const tea: Tea = { ...given, id: teas.length + 1, blend: [teas[0]], origin: "Assam" };
  teas.push(tea);
  return c.json(tea, 201);
});
`;

Deno.test("a real server takes and answers what the schemas that were read from its source say", async () => {
  using folder = new TestFolder({ "server.ts": SERVER });
  const document = documentOf(await scan(memoryFileSystem({ "deno.json": "{}", "server.ts": SERVER })));
  const { app } = await import(pathToFileURL(join(folder.path, "server.ts")).href);
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, app.fetch);
  const ajv = new Ajv2020({ strict: false });
  const fits = ({ content }, value) =>
    ajv.validate({ ...content["application/json"].schema, components: document.components }, value);
  async function send(path, body) {
    const response = await fetch(
      `http://127.0.0.1:${server.addr.port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    return { status: response.status, text: await response.text() };
  }
  const [list, one] = [document.paths["/teas"], document.paths["/teas/{id}"]];
  const bodies = [{ name: "Assam", kind: "black", note: "Malty" }, { name: "A", kind: "black" }, {
    name: "Mate",
    kind: "herbal",
  }, { kind: "green" }];
  for (const body of bodies) {
    equal((await send("/teas", body)).status === 201, fits(list.post.requestBody, body), JSON.stringify(body));
  }
  for (
    const [operation, path, body] of [[list.post, "/teas", bodies[0]], [list.get, "/teas"], [one.get, "/teas/1"], [
      one.get,
      "/teas/9",
    ]]
  ) {
    const { status, text } = await send(path, body);
    ok(fits(operation.responses[status], JSON.parse(text)), `${path}: ${ajv.errorsText()}`);
    ok(!fits(operation.responses[status], {}), `${path} admits anything`);
  }
});
