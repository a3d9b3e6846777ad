import { deepStrictEqual, doesNotMatch, equal, match, ok } from "node:assert";
import { components, explain, find, impact, indexDocuments, memoryFileSystem, merge, render, scan } from "../mod.ts";
import { ROOT, TestFolder } from "./support/cli.ts";
import { manifest, saved, savedAll, server, SHOP, sideBySide } from "./support/repositories.ts";

const FILES = {
  ...sideBySide(SHOP),
  "mailer/retry.js": "// The courier backs off after a bounce.\n",
  "orders/.claude/agents/clerk.md": "---\nname: clerk\ndescription: Checks orders\n---\n",
  ".repo-orchestrator/context/stock.md": '---\nname: stock\npath: ./stock\nowns: ["pallets"]\n---\n',
};
const withoutQuotes = (text) => JSON.parse(text, (key, value) => key === "text" ? undefined : value);
const withoutFingerprints = (text) => text.replace(/sha256:\w+/g, "");

async function savedFolder() {
  const folder = new TestFolder(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`all/${path}`, text])));
  await folder.reposcan(["scan", "all", "--format", "json", "--output", "saved.json"]);
  return folder;
}

Deno.test("each reading command answers from a saved inventory as from its folder", async () => {
  using folder = await savedFolder();
  const both = (words, options?) =>
    Promise.all(
      ["all", "saved.json"].map((it) => folder.reposcan(words.map((word) => word === "DIR" ? it : word), options)),
    );
  const commands = [
    ["scan", "DIR", "--format", "json"],
    ["scan", "DIR", "--format", "markdown", "--project", "orders"],
    ["find", "the courier loses a basket", "DIR", "--format", "json"],
    ["impact", "POST /invoices", "DIR"],
    ["uses", "kafkajs", "DIR"],
    ["components", "DIR", "--format", "json"],
    ["diff", "all/orders", "DIR"],
  ];
  for (const words of commands) {
    const [ofFolder, ofFile] = await both(words);
    deepStrictEqual(ofFile, { ...ofFolder, code: 0 });
  }
  const [quoted, plain] = await both(["explain", "orders/server.js:3", "DIR", "--format", "json"]);
  deepStrictEqual(JSON.parse(plain.stdout), withoutQuotes(quoted.stdout));
  match(plain.stdout, /claimed/);

  const calls = [["overview", { project: "orders" }], ["list_links", {}], ["search", { query: "pallets" }], ["impact", {
    target: "order.placed",
  }]];
  const stdin = calls.map(([name, input], id) =>
    JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: input } })
  ).join("\n");
  const [served, fromFile] = (await both(["mcp", "DIR"], { stdin })).map(({ stdout }) => stdout.split("\n").sort());
  deepStrictEqual(fromFile, served);
  match(served.join(), /Projects: stock/);

  equal((await folder.reposcan(["index", "saved.json"])).code, 2);
  equal((await folder.reposcan(["scan", "saved.json", "--exclude", "orders"])).code, 2);
  equal((await folder.reposcan(["index", "saved.json", "--out", "index"])).code, 0);
  match(folder.read("index/.repo-orchestrator/context/orders.md"), /Takes a basket/);
});

Deno.test("the library answers from an Inventory as from its folder", async () => {
  for (const files of [FILES, SHOP.orders]) {
    const folder = memoryFileSystem(files, "shop");
    const inventory = JSON.parse(render(await scan(folder), "json"));
    for (const ticket of ["bounce", "shelf", "pallets", "purchase", "invoices"]) {
      deepStrictEqual(await find(inventory, ticket), await find(folder, ticket));
    }
    for (const query of ["POST /orders", "gaps", "orders/server.js", "server.js:4", "absent.js"]) {
      deepStrictEqual(
        withoutQuotes(JSON.stringify(await explain(inventory, query))),
        withoutQuotes(JSON.stringify(await explain(folder, query))),
      );
    }
    deepStrictEqual(await components(inventory), await components(folder));
    const options = { now: new Date(0), existing: () => undefined };
    const textsOf = async (it) =>
      (await indexDocuments(it, options)).filter(({ path }) => !path.endsWith("written.json")).map(({ text }) =>
        withoutFingerprints(text)
      );
    deepStrictEqual(await textsOf(inventory), await textsOf(folder));
  }
});

Deno.test("find searches source words, schema fields, calls and a person's keywords, and saves no word of the source", async () => {
  const inventory = await scan(memoryFileSystem(FILES));
  const firstFor = async (ticket) => (await find(inventory, ticket)).map((it) => `${it.project} ${it.matches[0].kind}`);
  deepStrictEqual(await firstFor("courier"), ["mailer file"]);
  deepStrictEqual(await firstFor("shelf"), ["stock field"]);
  deepStrictEqual(await firstFor("pallets"), ["stock owns"]);
  ok((await find(inventory, "reservations"))[1].matches.some(({ kind }) => kind === "call"));
  doesNotMatch(render(inventory, "json"), /courier/);
});

Deno.test("a merged file that is read in parts answers as the whole of it does", async () => {
  const others = await Promise.all(
    Array.from(
      { length: 55 },
      (_, n) =>
        saved(`part${n}`, { "package.json": manifest(`part${n}`, "express"), "a.js": server(`GET /things/${n}`) }),
    ),
  );
  const merged = await merge([...await savedAll(SHOP), ...others]);
  using folder = new TestFolder({ "merged.json": render(merged, "json") });
  const ask = async (...words) =>
    JSON.parse((await folder.reposcan([...words, "merged.json", "--format", "json"])).stdout);
  const plain = (value) => JSON.parse(JSON.stringify(value));
  for (const target of ["GET /orders/7", "order.placed", "schema Item in stock", "billing/main.py", "POST /invoices"]) {
    deepStrictEqual(await ask("impact", target), plain(impact(merged, target)));
  }
  const found = await ask("find", "things on a shelf");
  deepStrictEqual(found, await find(merged, "things on a shelf"));
  equal(found[0].project, "stock");
  equal((await ask("uses", "express")).length, 56);
  const { files } = await ask("index", "--out", "index");
  const { repos } = files.find(({ path }) => path.endsWith("registry.json")).data;
  deepStrictEqual(repos.find(({ name }) => name === "orders").dependsOn.filter((it) => it !== "mailer"), [
    "billing",
    "money",
    "stock",
  ]);
});

Deno.test("an inventory of the first release is searched, explained and indexed", async () => {
  const released = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/released/version-1/inventory.json`));
  const { method, path, project } = released.endpoints.at(-1);
  ok((await find(released, path)).some((it) => it.project === project));
  equal((await explain(released, `${method} ${path}`))[0].kind, "endpoint");
  ok((await indexDocuments(released)).some(({ text }) => text.includes(path)));
});
