import { deepStrictEqual, doesNotMatch, equal, match, ok, throws } from "node:assert";
import { explain, impact, InputError, render } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import {
  at,
  call,
  effect,
  endpoint,
  event,
  gives,
  inventoryOf,
  model,
  object,
  ref,
  takes,
} from "./support/made_up_facts.ts";
import { parseValid } from "./support/schemas.ts";

/** A page calls a gateway, which calls the orders, whose event billing consumes. */
const SHOP = inventoryOf({
  endpoints: [
    endpoint("POST /checkout", "gateway", { effects: [effect("calls", "POST /orders", ["gateway/client.ts:5"])] }),
    endpoint("POST /orders", "orders", {
      ...takes(ref("Cart")),
      authentication: { state: "required", by: ["jwt"] },
      effects: [
        effect("writes", "Order", ["orders/store.ts:8", "orders/routes.ts:2"], ["total_price"]),
        effect("emits", "order.made", ["orders/events.ts:1"]),
      ],
    }),
    endpoint("GET /orders/{id}", "orders", {
      ...gives(ref("Line")),
      effects: [effect("reads", "Order", ["orders/read.ts:3"], ["note"])],
    }),
    endpoint("GET /orders/all", "orders", { effects: [effect("reads", "Order", ["orders/read.ts:9"])] }),
    endpoint("GET /health", "orders", { unfollowed: at("orders/health.ts:4") }),
    endpoint("GET /health", "billing"),
  ],
  calls: [
    call("POST /checkout", "web/pay.ts:12", "gateway"),
    call("POST /orders", "gateway/client.ts:5", "orders"),
    call("GET /orders/{id}", "web/order.ts:2", "orders"),
    call("GET /rates", "web/rates.ts:6"),
  ],
  models: [model("Order", "orders", "totalPrice", "note"), model("Invoice", "billing"), model("Invoice", "archive")],
  events: [
    event("emits", "order.made", "orders", { schema: ref("Made") }),
    event("consumes", "order.*", "billing", { effects: [effect("writes", "Invoice", ["billing/bill.ts:7"])] }),
    event("consumes", "order.made", "archive", { transport: "nats", effects: [] }),
  ],
  schemas: {
    Cart: { ...object({ lines: { type: "array", items: ref("Line") } }), "x-source": at("orders/types.ts:1")[0] },
    Line: { ...object({ count: "integer" }), "x-source": at("orders/types.ts:5")[0] },
    Made: { ...object({}), "x-source": at("orders/made.ts:1")[0] },
  },
  gaps: [
    { kind: "unresolved", message: "An address is not known", affects: ["calls"], file: "web/x.ts", line: 1 },
    { kind: "skipped", message: "A link", file: "orders/.claude/skills/a" },
    { kind: "syntax", message: "Elsewhere", file: "archive/x.ts" },
  ],
});

function reached(target, inventory = SHOP) {
  const { endpoints, calls, models, events, schemas } = impact(inventory, target);
  return [
    ...endpoints.map((it) => `${it.method} ${it.path}`),
    ...calls.map((it) => `call of ${it.project}`),
    ...models.map((it) => `${it.project}.${it.name}`),
    ...events.map((it) => `${it.direction} ${it.name}`),
    ...schemas,
  ].join(", ");
}

Deno.test("an impact runs across projects in both directions, and never sideways", () => {
  const callers = "POST /orders, POST /checkout, call of gateway, call of web";
  const expected = {
    "POST /checkout":
      "POST /checkout, POST /orders, call of web, call of gateway, orders.Order, billing.Invoice, emits order.made, consumes order.*",
    "GET /orders/{id}": "GET /orders/{id}, call of web, orders.Order, Line",
    "Order.total_price": "POST /orders, GET /orders/all, POST /checkout, call of gateway, call of web, orders.Order",
    "Order.note": "GET /orders/{id}, GET /orders/all, call of web, orders.Order",
    "Invoice in billing": `${callers}, billing.Invoice, consumes order.*, emits order.made`,
    "Invoice in archive": "archive.Invoice",
    "Line": "GET /orders/{id}, POST /orders, POST /checkout, call of web, call of gateway, call of web, Line, Cart",
    "Made": `${callers}, billing.Invoice, emits order.made, consumes order.*, Made`,
    "./orders/store.ts": `${callers}, orders.Order`,
    "order.ts": "GET /orders/{id}, call of web, orders.Order",
    "GET /rates": "call of web",
  };
  for (const [target, facts] of Object.entries(expected)) equal(reached(target), facts, target);
});

Deno.test("a target may be written as people write it", () => {
  for (
    const target of [
      "get /orders/:orderId",
      "/orders/<int:id>/",
      "GET /orders/7",
      "endpoint GET /orders/{id} in orders",
    ]
  ) {
    equal(impact(SHOP, target).target, "GET /orders/{id}");
  }
  const withPayload = { ...SHOP, schemas: { ...SHOP.schemas, "order.made": object({}) } };
  equal(impact(withPayload, "order.made").events.length, 3);
  equal(impact(SHOP, "/orders/all").target, "GET /orders/all");
});

Deno.test("an ambiguous or misspelt target lists candidates, each of which is a target", () => {
  const cases = {
    "GET /health": "GET /health in billing",
    "Invoice": "Invoice in archive",
    "Ordr": "Order",
    "GET /orders/al": "GET /orders/all",
    "Order.notes": "Order.note",
    "POST /order": "POST /orders",
    "order.maid": "order.made",
  };
  for (const [target, candidate] of Object.entries(cases)) {
    throws(
      () => impact(SHOP, target),
      (error) => error instanceof InputError && error.message.includes(`"${candidate}"`),
    );
    ok(impact(SHOP, candidate));
  }
  for (const target of ["", "constructor", "__proto__.x"]) throws(() => impact(SHOP, target), InputError);
});

Deno.test("an impact names the gaps and the unfollowed calls that could hide more, and only those", () => {
  const { gaps, unfollowed } = impact(SHOP, "Order");
  deepStrictEqual([gaps.map(({ file }) => file), unfollowed], [["web/x.ts"], at("orders/health.ts:4")]);
  deepStrictEqual(impact(SHOP, "GET /orders/all").unfollowed, []);
  match(impact({ ...SHOP, schemas: undefined, calls: undefined }, "Order").gaps[0].remedy, /--quick/);
});

Deno.test("a ring of 1,000 repositories with the same names is walked once, each name within its repository", async () => {
  const names = Array.from({ length: 1000 }, (_, n) => `r${n}`);
  const ring = inventoryOf({
    endpoints: names.map((name, n) =>
      endpoint(`GET /${name}`, `${name}/api`, {
        effects: [
          effect("calls", `GET /r${(n + 1) % 1000}`, [`${name}/api/next.ts`]),
          effect("reads", "User", [`${name}/api/a.ts`]),
        ],
      })
    ),
    calls: names.map((name, n) => call(`GET /r${(n + 1) % 1000}`, `${name}/api/next.ts`, `r${(n + 1) % 1000}/api`)),
    models: names.map((name) => model("User", `${name}/data`)),
  });
  const { endpoints, models } = impact(ring, "User in r7/data");
  deepStrictEqual([endpoints.length, endpoints[0].path, models.length], [1000, "/r7", 1]);
  using folder = new TestFolder({ "ring.json": JSON.stringify(ring) });
  const { stdout } = await folder.reposcan(["impact", "GET /r7", "ring.json"]);
  ok(stdout.split("\n").length < 45, stdout);
  match(stdout, /In all: 1000 endpoints.*--all/);
});

Deno.test("impact prints a tree with places and owners, JSON that fits its schema, and exits with 2 for no target", async () => {
  using folder = new TestFolder({ "shop.json": JSON.stringify(SHOP) });
  const ask = (...words) => folder.reposcan(["impact", ...words, "shop.json"]);
  const tree = `endpoint POST /orders in orders  orders/routes.ts:1
  called from gateway  gateway/client.ts:5
    sent by POST /checkout  gateway/client.ts:5
      called from web  web/pay.ts:12
  emits order.made  orders/events.ts:1
    consumed in billing as order.*  billing/events.ts:1
      writes Invoice  billing/bill.ts:7
  writes Order (total_price)  orders/store.ts:8
`;
  const { stdout } = await ask("POST /orders");
  equal(stdout.slice(0, tree.length), tree);
  match(stdout, /Owners: @orders \(orders\), @gateway[^]*1 gap could hide more:\n {2}web\/x\.ts:1/);
  equal(parseValid("impact", (await ask("--format", "json", "Order")).stdout).target, "Order");
  match((await ask("Invoice in archive")).stdout, /No endpoint, consumer or job was seen to read or write it/);
  const { code, stderr } = await ask("Ordr");
  deepStrictEqual([code, /nearest are: "Order"/.test(stderr)], [2, true]);
});

Deno.test("scan lists the endpoints of one state, those that nothing calls, and the calls that nothing answers", async () => {
  using folder = new TestFolder({ "shop.json": JSON.stringify(SHOP) });
  const list = async (...flags) => (await folder.reposcan(["scan", "shop.json", ...flags])).stdout;
  match(await list(), /Authentication +1 required, 0 optional, 0 none, 5 unknown/);
  equal(await list("--authentication", "required"), "POST /orders  orders/routes.ts:1  required (jwt)\n1 endpoint\n");
  match(await list("--uncalled", "--project", "orders"), /^GET \/orders\/all .*\nGET \/health .*\n2 endpoints\n$/);
  equal(await list("--unanswered"), "GET /rates  web/rates.ts:6\n1 call\n");
  equal((await folder.reposcan(["scan", "--uncalled", "--quick"])).code, 2);
});

Deno.test("Markdown has each endpoint's contract, effects and callers, and CSV has calls", () => {
  const markdown = render(SHOP, "markdown");
  match(
    markdown,
    /`POST \/orders`: takes `Cart`; writes `Order \(total_price\)`; emits `order.made`; called at `gateway\/client.ts:5`/,
  );
  match(markdown, /`Cart`: `\{ lines: Line\[\] \}`/);
  doesNotMatch(render(SHOP, "markdown", { maxTokens: 150 }), /lines: Line/);
  match(render(SHOP, "csv"), /^call,web,POST,\/checkout,answered by POST \/checkout of gateway,web\/pay.ts,12,$/m);
});

Deno.test("a request reaches a catch-all last, and a parameter only with the text around it", async () => {
  const routes = ["/{wildcard}", "/files/{path}", "/files/raw/{rest}", "/files/{id}/meta", "/a/{id}.json", "/p/{slug}"];
  const inventory = inventoryOf({ endpoints: routes.map((path) => endpoint(`GET ${path}`, "api")) });
  const explained = async (path) => (await explain(inventory, `GET ${path}`)).map(({ title }) => title);
  const cases = {
    "/files/a": "/files/{path}",
    "/files/a/b/c": "/files/{path}",
    "/files/raw/a/b": "/files/raw/{rest}",
    "/files/7/meta": "/files/{id}/meta",
    "/a/7.json": "/a/{id}.json",
  };
  for (const [path, route] of Object.entries(cases)) {
    deepStrictEqual([impact(inventory, `GET ${path}`).target, ...await explained(path)], Array(2).fill(`GET ${route}`));
  }
  for (const path of ["/a/7.xml", "/p/7/8", "/fils/a/b"]) deepStrictEqual(await explained(path), []);
  for (const path of ["/a/7.xml", "/fils", "/fils/a/b", "/files/7/mta"]) {
    throws(() => impact(inventory, `GET ${path}`), InputError);
  }
});
