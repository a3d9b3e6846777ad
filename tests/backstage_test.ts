import { deepStrictEqual, equal, ok } from "node:assert";
import * as model from "npm:@backstage/catalog-model@1.10.3";
import * as fc from "npm:fast-check@5.0.1";
import { loadAll } from "npm:js-yaml@5.6.1";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { SAMPLES } from "./support/samples.ts";

const VALIDATORS = {
  Component: model.componentEntityV1alpha1Validator,
  API: model.apiEntityV1alpha1Validator,
  Resource: model.resourceEntityV1alpha1Validator,
};
const POLICY = model.EntityPolicies.allOf([
  new model.SchemaValidEntityPolicy(),
  new model.NoForeignRootFieldsEntityPolicy(),
  new model.FieldFormatEntityPolicy(),
]);

/** The entities by reference, once Backstage has accepted each, and each relation is known to lead to one. */
async function accepted(text) {
  const list = loadAll(text);
  const entities = new Map(list.map((entity) => [model.stringifyEntityRef(entity), entity]));
  equal(entities.size, list.length, "Two entities have one name.");
  for (const entity of list) {
    ok(await POLICY.enforce(entity) && await VALIDATORS[entity.kind].check(entity));
    const { owner, providesApis = [], consumesApis = [], dependsOn = [] } = entity.spec;
    ok(model.makeValidator().isValidEntityName(model.parseEntityRef(owner, { defaultKind: "group" }).name), owner);
    for (const reference of [...providesApis, ...consumesApis, ...dependsOn]) {
      ok(entities.has(model.stringifyEntityRef(model.parseEntityRef(reference, { defaultKind: "api" }))), reference);
    }
  }
  return entities;
}

const catalogOf = async (files) => accepted(render(await scan(memoryFileSystem(files)), "backstage"));

Deno.test("the catalog has each project's owner, APIs and relations", async () => {
  const kafka = 'const kafka = new (require("kafkajs").Kafka)({});\n';
  using folder = new TestFolder({
    CODEOWNERS: "/cart/ @ann @acme/Checkout_Team\n/web/ bob@example.com\n",
    "cart/package.json": '{ "name": "@acme/cart", "dependencies": { "express": "4", "pg": "8", "kafkajs": "2" } }',
    "cart/app.js": `${kafka}const app = require("express")();\napp.get("/items/:id", h);\napp.listen(80);
      kafka.producer().send({ topic: "cart.paid", messages: [] });`,
    "web/package.json": '{ "name": "web", "dependencies": { "money": "1", "kafkajs": "2" } }',
    "web/main.js": `${kafka}fetch("http://cart/items/1");\nkafka.consumer({}).subscribe({ topic: "cart.paid" });`,
    "money/package.json": '{ "name": "money" }',
    "compose.yaml": "services:\n  cart: { build: cart }\n  web: { build: web }\n",
  });
  const entities = await accepted((await folder.reposcan(["scan", "--format", "backstage"])).stdout);
  const specOf = (kind, name) => entities.get(`${kind}:default/${name}`).spec;
  deepStrictEqual(specOf("component", "acme-cart"), {
    type: "service",
    lifecycle: "unknown",
    owner: "group:Checkout_Team",
    providesApis: ["acme-cart-api", "acme-cart-events"],
    dependsOn: ["resource:shop-kafka", "resource:shop-postgresql"],
  });
  const { owner, consumesApis, dependsOn } = specOf("component", "web");
  deepStrictEqual([owner, consumesApis], ["user:bob", ["acme-cart-api", "acme-cart-events"]]);
  deepStrictEqual(dependsOn, ["component:acme-cart", "component:money", "resource:shop-kafka"]);
  deepStrictEqual(specOf("resource", "shop-postgresql"), { type: "database", owner: "group:Checkout_Team" });
  deepStrictEqual(Object.keys(JSON.parse(specOf("api", "acme-cart-api").definition).paths), ["/items/{id}"]);
  await accepted((await folder.reposcan(["scan", "--format", "backstage", "--project", "web"])).stdout);
});

Deno.test("Backstage accepts the catalog of each sample", async () => {
  for (const files of Object.values(SAMPLES)) await catalogOf(files);
});

Deno.test("any names give valid entities that differ", async () => {
  const odd = [
    "api",
    "API",
    "api-2",
    "p1",
    "商店",
    "---",
    "null",
    "1.0",
    "x".repeat(80),
    `${"x".repeat(62)}-y`,
    "a\n---\nb",
  ];
  const names = fc.array(fc.oneof(fc.constantFrom(...odd), fc.string({ unit: "binary" })), { minLength: 1 });
  const isAccepted = async (names) => {
    const files = names.flatMap((name, n) => [
      [`p${n}/package.json`, JSON.stringify({ name, description: name, dependencies: { express: "4" } })],
      [`p${n}/app.js`, 'const app = require("express")();\napp.get("/a", h);\napp.listen(80);'],
    ]);
    const entities = await catalogOf(Object.fromEntries([...files, ["CODEOWNERS", `* @${names[0]}`]]));
    equal(entities.size, names.length * 2);
  };
  await fc.assert(fc.asyncProperty(names, isAccepted), { seed: 1, numRuns: 40 });
});
