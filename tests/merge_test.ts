import { deepStrictEqual, equal, match, ok } from "node:assert";
import * as fc from "npm:fast-check@5.0.1";
import { impact, memoryFileSystem, merge, openFolder, render, scan } from "../mod.ts";
import { ROOT, TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";
import { kafka, manifest, saved, savedAll, server, SHOP, sideBySide } from "./support/repositories.ts";
import { parseValid } from "./support/schemas.ts";

const shop = await savedAll(SHOP);
const released = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/released/version-1/inventory.json`));
const json = (inventory) => render(inventory, "json");
const linksOf = ({ links }) => links.map(({ from, kind, to }) => `${from} ${kind} ${to}`).sort();
const answersOf = ({ calls }) =>
  calls.map((it) => `${it.project} ${it.method} ${it.path} ${it.endpoint?.project}`).sort();
const namesOf = ({ repositories }) => repositories.map(({ name }) => name);
const pathsOf = ({ endpoints }) => endpoints.map(({ path }) => path);
const at = (remote, committed?) => ({ remote, commit: "1".repeat(40), committed });
const service = (name, ...routes) => ({ "package.json": manifest(name, "express"), "server.js": server(...routes) });
const client = (name, ...addresses) => ({
  "package.json": manifest(name),
  "index.js": addresses.map((it) => `await fetch(\`${it}\`);\n`).join(""),
});

function between({ links, repositories }) {
  const names = new Set(repositories.map(({ name }) => name));
  const home = (path) => path.split("/")[0];
  return linksOf({ links: links.filter(({ from, to }) => names.has(home(to)) && home(to) !== home(from)) });
}

const linksBetween = async (repositories) => between(await merge(await savedAll(repositories)));

Deno.test("a merge finds the links and answers of a scan side by side", async () => {
  const [merged, whole] = [await merge(shop), await scan(memoryFileSystem(sideBySide(SHOP)))];
  deepStrictEqual(between(merged), [
    "edge calls orders",
    "orders calls billing",
    "orders calls stock",
    "orders event mailer",
    "orders imports money",
    "quotes calls rates",
    "storefront calls edge",
  ]);
  deepStrictEqual(linksOf(merged), linksOf(whole).filter((it) => !it.endsWith("$STOCK_URL")));
  deepStrictEqual(answersOf(merged), answersOf(whole));
  deepStrictEqual(impact(merged, "GET /orders/{id}").calls.map(({ project }) => project), ["storefront"]);
  deepStrictEqual(parseValid("inventory", json(merged)), merged);
});

Deno.test("each path starts with its repository, and schemas of one name stay apart", async () => {
  const merged = await merge([...shop, released]);
  const names = namesOf(merged);
  JSON.stringify(merged, (key, value) => {
    if (/^(file|project)$/.test(key) && typeof value === "string") ok(names.includes(value.split("/")[0]), value);
    return value;
  });
  const { files, projects, gaps } = merged;
  for (const path of [...[...files, ...projects].map((it) => it.path), ...gaps.map((it) => it.file)]) {
    ok(names.includes(path.split("/")[0]), path);
  }
  const fieldsAt = (path) => {
    const { $ref } = merged.endpoints.find((it) => it.path === path).request.schema;
    return Object.keys(merged.schemas[$ref.split("/").at(-1)].properties);
  };
  deepStrictEqual([fieldsAt("/invoices"), fieldsAt("/reservations")], [["amount"], ["shelf"]]);
  deepStrictEqual(Object.keys(merged.schemas).filter((it) => it.endsWith("Item")), ["billing.Item", "stock.Item"]);
});

Deno.test("a common path, host or port links nothing by itself", async () => {
  const ledger = { ...service("ledger", "GET /health", "GET /status"), ".env.example": "PORT=8080\n" };
  const compose = "services:\n  api:\n    build: .\n";
  deepStrictEqual(
    await linksBetween({
      ledger: { ...ledger, Dockerfile: "FROM node\n", "compose.yaml": compose },
      probe: client("probe", "${process.env.TARGET}/health", "http://localhost:8080/health", "http://api/status"),
    }),
    [],
  );
  deepStrictEqual(await linksBetween({ ledger, probe: client("probe", "http://ledger/health") }), [
    "probe calls ledger",
  ]);
  deepStrictEqual(
    await linksBetween({ ledger, probe: { ...client("probe"), ".env.example": "LEDGER_URL=http://localhost:8080\n" } }),
    ["probe calls ledger"],
  );
});

Deno.test("a path alone links a client whose requests mostly fit one repository", async () => {
  const ledger = service("ledger", "GET /api/accounts/:id", "GET /api/transfers");
  const asking = (...paths) => client("desk", ...paths.map((it) => `\${process.env.BACKEND}/api/${it}`));
  deepStrictEqual(await linksBetween({ ledger, desk: asking("accounts/${id}", "transfers") }), ["desk calls ledger"]);
  deepStrictEqual(await linksBetween({ ledger, desk: asking("transfers", "planes", "pilots") }), []);
  const site = {
    site: service("site", "GET /service-worker.js"),
    desk: client("desk", "${process.env.BASE}/service-worker.js"),
  };
  deepStrictEqual(await linksBetween(site), []);
  deepStrictEqual(await linksBetween({ ledger, twin: ledger, desk: asking("transfers") }), []);
});

Deno.test("a catch-all, a stray request, a file's name and a folder that serves nothing link nothing", async () => {
  const attic = {
    "monitoring/package.json": manifest("monitoring", "express"),
    "monitoring/server.js": server("GET /metrics", "GET /accounts/signin", "GET /assets/:path"),
    "hooks/package.json": manifest("hooks"),
  };
  const callers = {
    one: client("one", "${process.env.CDN}/assets/logo"),
    two: { ...service("two", "GET /own"), "a.js": 'await fetch("/accounts/signin");\n' },
    three: { "package.json": manifest("three"), "monitoring.js": "await fetch(`${process.env.BASE}/metrics`);\n" },
    four: client("four", "https://hooks"),
  };
  deepStrictEqual(await linksBetween({ attic, ...callers }), []);
});

Deno.test("a host that a repository has itself, or that two others have, leads to no other", async () => {
  const deploying = (name) => ({
    ...service(name, "GET /search"),
    Dockerfile: "FROM node\n",
    "compose.yaml": "services:\n  finder:\n    build: .\n",
  });
  const asking = client("desk", "http://finder/search");
  deepStrictEqual(await linksBetween({ one: deploying("one"), desk: asking }), ["desk calls one"]);
  deepStrictEqual(await linksBetween({ one: deploying("one"), two: deploying("two"), desk: asking }), []);
  deepStrictEqual(
    await linksBetween({ one: deploying("one"), two: { ...deploying("two"), "a.js": asking["index.js"] } }),
    [],
  );
});

Deno.test("events cross repositories only under a telling name, and never from within a process", async () => {
  const using = (name, emits, consumes) => ({
    "package.json": manifest(name, "kafkajs"),
    "a.js": kafka(emits, consumes),
  });
  deepStrictEqual(await linksBetween({ one: using("one", ["events"]), two: using("two", [], ["events"]) }), []);
  const whole = (name) => using(name, ["invoice.paid"], ["invoice.paid"]);
  deepStrictEqual(await linksBetween({ one: whole("one"), two: whole("two") }), []);
  deepStrictEqual(await linksBetween({ one: whole("one"), two: using("two", [], ["invoice.paid"]) }), [
    "one event two",
  ]);
  const inProcess = shop.map((it) => ({
    ...it,
    events: it.events.map((one) => ({ ...one, transport: "in-process" })),
  }));
  ok(!between(await merge(inProcess)).includes("orders event mailer"));
  const { events } = impact(
    await merge(await savedAll({ one: using("one", ["events"]), two: using("two", [], ["events"]) })),
    "one/a.js",
  );
  deepStrictEqual(events.map(({ project }) => project), ["one"]);
});

Deno.test("a dependency links to the maker of a package, and not to a copy or a namesake", async () => {
  const user = { "package.json": manifest("desk", "express", "left-pad", "utils", "ledger-client") };
  const maker = { "package.json": manifest("ledger"), "client/package.json": manifest("ledger-client") };
  const others = {
    express: { "package.json": manifest("express") },
    utils: { "package.json": manifest("utils") },
    attic: { "package.json": manifest("attic"), "libs/pad/package.json": manifest("left-pad") },
  };
  deepStrictEqual(await linksBetween({ desk: user, ledger: maker, ...others }), ["desk imports ledger/client"]);
  const strangers = [
    await saved("desk", user, at("github.com/acme/desk")),
    await saved("ledger", maker, at("github.com/zed/ledger")),
  ];
  deepStrictEqual(between(await merge(strangers)), []);
  const fork = await saved("pad", { "go.mod": "module github.com/zed/pad\n" }, at("github.com/acme/pad"));
  const goUser = await saved("desk", { "go.mod": "module desk\n\nrequire github.com/zed/pad v1.0.0\n" });
  deepStrictEqual(between(await merge([fork, goUser])), []);
  deepStrictEqual(between(await merge([{ ...fork, source: at("github.com/zed/pad") }, goUser])), ["desk imports pad"]);
});

Deno.test("generated stubs stand in for proto files that are kept elsewhere", async () => {
  const stub =
    '// Code generated by protoc-gen-go-grpc. DO NOT EDIT.\npackage gen\nconst Name = "/shop.Rates/Convert"\n';
  const generated = ({ "rates.proto": _, ...files }) => ({ ...files, "gen/rates_grpc.pb.go": stub });
  const merged = await merge(await savedAll({ rates: generated(SHOP.rates), quotes: generated(SHOP.quotes) }));
  deepStrictEqual(answersOf(merged), ["quotes RPC Rates/Convert rates"]);
});

Deno.test("two repositories of one name stay apart", async () => {
  const api = (remote, name, path) => saved("api", service(name, `GET ${path}`), remote && at(remote));
  const byRemote = await merge([
    await api("github.com/acme/api", "api", "/a"),
    await api("github.com/zed/api", "api", "/b"),
  ]);
  deepStrictEqual(byRemote.endpoints.map(({ project }) => project), ["acme-api", "zed-api"]);
  deepStrictEqual(pathsOf(await merge([await api(undefined, "one", "/a"), await api(undefined, "two", "/b")])).sort(), [
    "/a",
    "/b",
  ]);
});

Deno.test("namesakes without a remote stay apart where they have little in common", async () => {
  const [one, other] = [
    await saved("api", SHOP.billing),
    await saved("api", { "go.mod": "module api\n", "main.go": "package main\n" }),
  ];
  equal(new Set(namesOf(await merge([one, other]))).size, 2);
  equal(json(await merge([await merge([one]), other])), json(await merge([other, one])));
});

Deno.test("the later commit counts, also within one second and from a folder of another name", async () => {
  using folder = new TestFolder();
  const editions = [];
  for (const [path, date] of [["/a", "2024-01-01"], ["/b", "2024-02-01"], ["/c", "2024-02-01"]]) {
    await commit(folder, service("shop", `GET ${path}`), `${date}T00:00:00Z`);
    if (editions.length === 0) await git(folder.path, ["remote", "add", "origin", "https://example.com/acme/shop.git"]);
    editions.push(await scan(openFolder(folder.path)));
  }
  const [first, second, third] = editions;
  deepStrictEqual(pathsOf(await merge([second, { ...first, name: "old-clone" }])), ["/b"]);
  deepStrictEqual(pathsOf(await merge([third, second])), ["/c"]);
  const warnings = [];
  deepStrictEqual(pathsOf(await merge([await merge([third]), first], { onWarning: (it) => warnings.push(it) })), [
    "/c",
  ]);
  match(warnings.join(), /Inventory 2 is left out.*later commit/);
});

Deno.test("without dates a fresh inventory updates a merged one, and its old links go", async () => {
  const fresh = await saved("orders", service("orders", "GET /orders/:id"));
  const expected = json(await merge([fresh, ...shop.filter(({ name }) => name !== "orders")]));
  equal(json(await merge([await merge(shop), fresh])), expected);
  equal(json(await merge([fresh, await merge(shop)])), expected);
});

Deno.test("quick inventories and those of the first release are merged, with a gap that says what they lack", async () => {
  const quick = await Promise.all(
    Object.entries(SHOP).map(([name, files]) => saved(name, files, undefined, { quick: true })),
  );
  const merged = await merge([...quick, released]);
  deepStrictEqual(
    between(merged),
    between(await merge([...shop, released])).filter((it) => it !== "orders calls stock"),
  );
  equal(merged.gaps.filter(({ message }) => message.includes("holds no schemas")).length, quick.length + 1);
  equal(merged.endpoints.filter(({ project }) => project.startsWith(released.name)).length, released.endpoints.length);
  deepStrictEqual(parseValid("inventory", json(await merge(quick))), await merge(quick));
  const rescanned = await saved(released.name, service("new", "GET /new"), at("github.com/acme/shop"));
  deepStrictEqual(pathsOf(await merge([released, rescanned])), ["/new"]);
});

Deno.test("the order and the grouping of merges change no byte", async () => {
  const pool = [
    ...shop,
    released,
    await saved("tools", service("tools", "GET /t"), undefined, { quick: true }),
    await saved("billing", SHOP.stock, at("github.com/zed/billing")),
    await saved("desk", client("desk", "http://orders/orders/1"), at("github.com/acme/desk", "2024-01-01T00:00:00Z")),
    await saved("desk", client("desk", "http://rates/none"), at("github.com/acme/desk", "2025-01-01T00:00:00Z")),
  ];
  const chosen = fc.shuffledSubarray(pool, { minLength: 1 });
  const property = fc.asyncProperty(chosen, fc.nat(), fc.nat(), async (some, one, other) => {
    const expected = json(await merge(pool.filter((it) => some.includes(it))));
    const [left, right] = [one % (some.length + 1), other % (some.length + 1)].sort((a, b) => a - b);
    const reread = async (inventories) => JSON.parse(json(await merge(inventories)));
    equal(json(await merge(some)), expected);
    equal(json(await merge([await reread(some.slice(0, left)), ...some.slice(left)])), expected);
    equal(json(await merge([await reread(some.slice(0, right)), await merge(some.slice(left))])), expected);
    equal(json(await merge([...some, await reread(some), ...some])), expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

Deno.test("the command takes files and folders, and names and skips what it cannot read", async () => {
  using folder = new TestFolder(Object.fromEntries(shop.map((it) => [`all/${it.name}.json`, json(it)])));
  const expected = json(await merge(shop));
  deepStrictEqual(await folder.reposcan(["merge", "all"]), { code: 0, stdout: expected, stderr: "" });
  await folder.reposcan(["merge", "all/orders.json", "all/billing.json", "all/edge.json", "--output", "some.json"]);
  folder.write("all/cut.json", expected.slice(0, 5000));
  folder.write("all/future.json", JSON.stringify({ ...shop[0], schemaVersion: 2 }));
  folder.write("all/broken.json", expected.replace('"guards":[]', '"guards":7'));
  folder.write("all/notes.txt", "no inventory");
  const { code, stderr } = await folder.reposcan(["merge", "some.json", "all", "absent.json", "--output", "some.json"]);
  equal(code, 1);
  deepStrictEqual(stderr.match(/\w+\.json/g), ["broken.json", "cut.json", "future.json", "absent.json"]);
  equal(folder.read("some.json"), expected);
  folder.write("pretty.json", JSON.stringify(JSON.parse(expected), null, 2));
  equal((await folder.reposcan(["merge", "pretty.json"])).stdout, expected);
  equal((await folder.reposcan(["merge", "all/cut.json"])).code, 2);
});

Deno.test("of two files that no commit orders, the one that was written later counts, with a warning", async () => {
  using folder = new TestFolder({
    "a.json": json(await saved("shop", service("shop", "GET /a"))),
    "b.json": json(await saved("shop", service("shop", "GET /b"))),
  });
  for (const [later, earlier] of ["ab", "ba"]) {
    Deno.utimeSync(`${folder.path}/${later}.json`, 2000, 2000);
    Deno.utimeSync(`${folder.path}/${earlier}.json`, 1000, 1000);
    const { stdout, stderr } = await folder.reposcan(["merge", "."]);
    deepStrictEqual(pathsOf(JSON.parse(stdout)), [`/${later}`]);
    match(stderr, new RegExp(`${earlier}.json is left out`));
  }
});

Deno.test("the ends of an inventory hold no secret", async () => {
  const { ends } = await saved("shop", {
    ...client("shop", "http://bob:hunter2x@ledger:8080/a?token=hunter3x"),
    ".env.example":
      "BASIC_AUTH=hunter4x:48213\nDB_PASSWORD=hunter5x:48214\nQUEUE_URL=amqp://u:hunter6x@rabbit/\nLOGIN=bob:48215\n",
  });
  deepStrictEqual(JSON.stringify(ends).match(/hunter|4821/g), null);
  ok(ends.addresses.some(({ address }) => address.host === "ledger"));
});
