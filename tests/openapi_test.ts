import { deepStrictEqual, equal, ok } from "node:assert";
import { Validator } from "npm:@seriousme/openapi-schema-validator@2.11.0";
import { Ajv2020 } from "npm:ajv@8.20.0/dist/2020.js";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { endpoint, event, gives, inventoryOf, object, ref, takes } from "./support/inventories.ts";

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
