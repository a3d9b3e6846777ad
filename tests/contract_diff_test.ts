import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert";
import { diff, memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import {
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

const UNKNOWN = { "x-unknown": "it was not read" };
const text = (rest) => ({ type: "string", ...rest });
const serving = (rest, schemas = {}) => inventoryOf({ endpoints: [endpoint("POST /teas", "api", rest)], schemas });
const inWords = (before, after) =>
  diff(before, after).changes.map((it) => `${it.id} ${it.name}${it.breaking ? "!" : ""}`);

/** The old field, the new field, what happened to it, and on which side that breaks. */
const FIELD_CASES = [
  [{}, { a: "string" }, "added-required", "request"],
  [{}, { "a?": "string" }, "added", ""],
  [{ a: "string" }, {}, "removed", "response"],
  [{ "a?": "string" }, {}, "removed", "response"],
  [{ "a?": "string" }, { a: "string" }, "became-required", "request"],
  [{ a: "string" }, { "a?": "string" }, "became-optional", "response"],
  ...[
    ["string", "integer", "type-changed", "request response"],
    ["integer", "number", "type-widened", "response"],
    ["number", "integer", "type-narrowed", "request"],
    ["string", { anyOf: [text(), object({})] }, "type-widened", "response"],
    ["string", { type: ["string", "null"] }, "became-nullable", "response"],
    [{ anyOf: [text(), { type: "null" }] }, "string", "became-non-null", "request"],
    [text({ enum: ["x"] }), text({ enum: ["x", "y"] }), "value-added", "response"],
    [text({ enum: ["x", "y"] }), text({ enum: ["y"] }), "value-removed", "request"],
    ["string", text({ enum: ["x"] }), "limit-tightened", "request"],
    [text({ maxLength: 9 }), text({ maxLength: 8 }), "limit-tightened", "request"],
    [{ type: "integer", minimum: 1 }, "integer", "limit-loosened", "response"],
    ["string", text({ pattern: "^a" }), "pattern-changed", "request"],
    [text({ format: "date" }), text({ format: "uuid" }), "format-changed", "request response"],
    [{ type: "integer", format: "int32" }, { type: "integer", format: "int64" }, "format-changed", "response"],
    [text({ default: "x" }), text({ default: "y" }), "default-changed", ""],
  ].map(([was, now, ...rest]) => [{ a: was }, { a: now }, ...rest]),
];

Deno.test("requests and responses break in opposite directions, and so do consumed and emitted payloads", () => {
  const carrying = (direction) => (schema) => inventoryOf({ events: [event(direction, "brewed", "api", { schema })] });
  const holders = [
    ["request", "request", (schema) => serving(takes(schema))],
    ["response", "response", (schema) => serving(gives(schema))],
    ["payload", "request", carrying("consumes")],
    ["payload", "response", carrying("emits")],
  ];
  for (const [was, now, aspect, broken] of FIELD_CASES) {
    for (const [stem, side, holding] of holders) {
      const expected = `${stem}-field-${aspect} a${broken.includes(side) ? "!" : ""}`;
      deepStrictEqual(inWords(holding(object(was)), holding(object(now))), [expected]);
    }
  }
});

Deno.test("what is unknown, or only spelled otherwise, is no change", () => {
  const [cat, dog] = [object({ kind: text({ enum: ["cat"] }) }), object({ kind: text({ enum: ["dog"] }) })];
  const pairs = [
    [object({ a: "string" }), UNKNOWN],
    [object({ a: "string" }), {}],
    [object({ a: "string" }), { type: "object" }],
    [object({ a: "string" }), object({ a: UNKNOWN })],
    [object({ a: "string" }), { ...object({}), ...UNKNOWN }],
    [{ anyOf: [text(), UNKNOWN] }, { anyOf: [{ type: "integer" }, UNKNOWN] }],
    [{ type: ["string", "null"] }, { anyOf: [{ type: "null" }, text({ description: "A name", minLength: 0 })] }],
    [text({ enum: ["x", "y"] }), { anyOf: [text({ enum: ["y"] }), text({ enum: ["x"] })] }],
    [{ anyOf: [cat, dog] }, { anyOf: [dog, cat] }],
  ];
  for (const pair of pairs) {
    const [one, other] = pair.map((schema) => serving({ ...takes(schema), ...gives(schema) }));
    deepStrictEqual([...inWords(one, other), ...inWords(other, one)], []);
  }
});

Deno.test("a read-only field is no part of a request, nor a write-only one of a response", () => {
  const both = (schema) => serving({ ...takes(schema), ...gives(schema) });
  const fields = object({ id: text({ readOnly: true }), password: text({ writeOnly: true }) });
  deepStrictEqual(inWords(both(fields), both(object({}))), [
    "request-field-removed password",
    "response-field-removed id!",
  ]);
});

Deno.test("renamed and recursive schemas are compared by structure, and a shared one changes once", () => {
  const shop = (name, fields) =>
    inventoryOf({
      endpoints: ["GET /a", "GET /b"].map((it) =>
        endpoint(it, "api", { ...gives({ type: "array", items: ref(name) }), ...takes(ref(name)), body: name })
      ),
      schemas: { [name]: object({ ...fields, "parent?": ref(name) }) },
    });
  deepStrictEqual(inWords(shop("Tea", {}), shop("Brew", {})), []);
  const { changes } = diff(shop("Tea", { price: object({ cents: "integer" }) }), shop("Brew", { price: object({}) }));
  deepStrictEqual(
    changes.filter((it) => it.breaking).map(({ name, parent, otherParents }) => [name, parent, otherParents]),
    [["Brew.price.cents", "GET /a", ["GET /b"]]],
  );
});

Deno.test("neither many ways to one schema nor two long cycles multiply the work", () => {
  const chain = (length, last) => {
    const links = Array.from({ length }, (_, n) => [`S${n}`, object({ a: ref(`S${n + 1}`), b: ref(`S${n + 1}`) })]);
    return serving(gives(ref("S0")), { ...Object.fromEntries(links), [`S${length}`]: last });
  };
  deepStrictEqual(inWords(chain(20_000, object({ end: "string" })), chain(20_000, object({}))), [
    "response-field-removed S20000.end!",
  ]);
  deepStrictEqual(inWords(chain(2000, ref("S0")), chain(2001, ref("S0"))), []);
});

Deno.test("statuses, bodies and parameters", () => {
  const replies = (...statuses) => ({ responses: statuses.map((status) => ({ status })) });
  const query = (type, schema) => ({ parameters: [{ name: "page", in: "query", required: false, type, schema }] });
  const cases = [
    [replies(200, 404), replies(201), "response-status-changed 200!", "response-removed 404"],
    [replies(200, 204), replies(200, 409), "response-removed 204!", "response-added 409"],
    [replies(200, 404), replies(404)],
    [gives(text()), {}],
    [gives(text()), replies(200), "response-media-type-changed 200!"],
    [replies(200), { ...replies(200), ...takes(object({ a: "string" })) }, "request-added-required body!"],
    [{}, takes(object({ a: "string" }))],
    [query("String", text()), query("List", { type: "array", items: text() }), "parameter-type-widened page"],
    [query("int", { type: "integer" }), query("long", { type: "integer" })],
    [
      query("int", { type: "integer" }),
      query("int", { type: "integer", maximum: 9 }),
      "parameter-limit-tightened page!",
    ],
  ];
  for (const [was, now, ...expected] of cases) deepStrictEqual(inWords(serving(was), serving(now)), expected);
});

Deno.test("GraphQL refuses an argument that is gone, and a call without a new one", async () => {
  const served = (field) =>
    scan(
      memoryFileSystem({
        "package.json": '{"dependencies":{"graphql-yoga":"5"}}',
        "a.graphql": `type Query { ${field}: Int }`,
      }),
    );
  const [without, withOne] = [await served("teas"), await served("teas(first: Int!)")];
  deepStrictEqual(inWords(without, withOne), ["request-field-added-required first!"]);
  deepStrictEqual(inWords(withOne, without), ["request-field-removed first!"]);
});

Deno.test("states of authentication", () => {
  const inState = (state) => serving({ authentication: { state, by: [] } });
  const cases = {
    "required none": "lost authentication",
    "required optional": "lost authentication",
    "none required": "became-required authentication!",
    "none optional": "changed authentication",
    "required unknown": "became-unknown authentication",
    "unknown required": "",
    "none unknown": "",
  };
  for (const [states, expected] of Object.entries(cases)) {
    equal(inWords(...states.split(" ").map(inState)).join(), expected && `authentication-${expected}`);
  }
});

Deno.test("what a quick scan or the first release could not hold is no change", () => {
  const cookie = { name: "session", in: "cookie", required: true };
  const whole = serving({
    ...takes(object({ a: "string" })),
    ...gives(text()),
    parameters: [cookie],
    authentication: { state: "required", by: [] },
  });
  whole.calls = [call("POST /teas", "web/a.ts:1", "api")];
  whole.links = [{ from: "web", to: "api", kind: "calls", via: ["http"], evidence: whole.calls[0].evidence }];
  const quick = {
    ...serving({ parameters: [cookie], authentication: { state: "required", by: [] } }),
    quick: true,
    schemas: undefined,
    calls: undefined,
  };
  const released = { ...serving({ authentication: undefined }), schemas: undefined, calls: undefined };
  for (const lesser of [quick, released]) deepStrictEqual([...inWords(lesser, whole), ...inWords(whole, lesser)], []);
});

Deno.test("a lost authentication leads the report, and each break says who is hit, in any project", async () => {
  const shop = (isNew) =>
    inventoryOf({
      endpoints: [
        ...isNew ? [] : [endpoint("GET /gone", "api")],
        endpoint("GET /teas", "api", {
          ...gives(object(isNew ? {} : { "<b>": "string" })),
          effects: [effect("reads", "Tea", ["api/store.ts:7"])],
        }),
        endpoint("GET /users", "api", { authentication: { state: isNew ? "none" : "required", by: [] } }),
      ],
      calls: [call("GET /gone", "web/a.ts:3", isNew ? undefined : "api"), call("GET /teas", "web/b.ts:4", "api")],
      models: [model("Tea", "api", ...isNew ? [] : ["price"])],
      events: [...isNew ? [] : [event("emits", "brewed", "api")], event("consumes", "brewed", "mail")],
    });
  using folder = new TestFolder({ "old.json": JSON.stringify(shop(false)), "new.json": JSON.stringify(shop(true)) });
  const report = (...flags) => folder.reposcan(["diff", "old.json", "new.json", "--project", "api", ...flags]);
  const { stdout, code } = await report("--fail-on", "breaking");
  equal(code, 1);
  match(stdout, /^Lost authentication\n {2}- removed authentication of GET \/users \(required → none\)/);
  match(stdout, /removed endpoint GET \/gone .*, and still called from web\/a\.ts:3$/m);
  match(stdout, /removed response field <b> of GET \/teas .*, and still called from web\/b\.ts:4$/m);
  match(stdout, /removed column price of Tea .*, and still used at api\/store\.ts:7$/m);
  match(stdout, /removed event emits brewed .*, and still consumed at mail\/events\.ts:1$/m);
  const markdown = (await report("--format", "markdown")).stdout;
  match(markdown, /^### Lost authentication[^]*^### Breaking[^]*removed, and still called from `web\/a\.ts:3`/m);
  doesNotMatch(markdown, /[^`]<b>/);
  equal(parseValid("diff", (await report("--format", "json")).stdout).changes[0].id, "authentication-lost");
});
