import { deepStrictEqual, ok } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";

const endpointsOf = async (files) => (await scan(memoryFileSystem(files))).endpoints;
const express = (body) => ({ "app.js": `const app = require("express")();\n${body}\napp.listen(80);` });

Deno.test("an application that the framework hands over belongs to the project that receives it", async () => {
  const endpoints = await endpointsOf({
    "cart/Cart.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
    "cart/Startup.cs": `public class Startup {
      public void Configure(IApplicationBuilder app) { app.UseEndpoints(it => it.MapGet("/", () => "")); }
    }`,
  });
  deepStrictEqual(endpoints.map(({ project }) => project), ["cart"]);
});

Deno.test("routes on an application that a shared package makes belong to the project that adds them", async () => {
  const endpoints = await endpointsOf({
    "kit/package.json": '{"name":"kit","dependencies":{"express":"4"}}',
    "kit/index.js": 'exports.createApp = () => require("express")();',
    "shop/package.json": '{"dependencies":{"kit":"*"}}',
    "shop/main.js": 'const app=require("kit").createApp();app.get("/teas",(req,res)=>res.end());',
  });
  deepStrictEqual(endpoints.map(({ project, path }) => `${project} ${path}`), ["shop /teas"]);
});

Deno.test("a description is the start of a long comment", async () => {
  const comment = `// Lists the notes.\n//\n${"// required: true\n".repeat(100)}`;
  const endpoints = await endpointsOf(express(`${comment}function list() {}\napp.get("/notes", list);`));
  deepStrictEqual(endpoints.map(({ description }) => description), ["Lists the notes."]);
});

Deno.test("what only run time knows is marked, and never guessed", async () => {
  const endpoints = await endpointsOf(express(`
    if (process.env.DEBUG) app.get("/debug", handler);
    app.get((process.env.BASE ?? "/v1") + "/users", handler);
    app.get("/hooks/" + require("secret-store").name() + "/ping", handler);`));
  deepStrictEqual(endpoints.map(({ path, uncertain }) => `${path} ${uncertain}`).sort(), [
    "/debug conditional",
    "/hooks/{?}/ping partial",
    "/v1/users assumed",
  ]);
});

Deno.test("a file with a syntax error gives the routes that can be read, and a gap", async () => {
  const broken = `app.get("/before", handler);\napp.get("/lost" handler, , {;\n\n\n}}\napp.get("/after", handler);`;
  const { endpoints, gaps } = await scan(memoryFileSystem(express(broken)));
  ok(endpoints.some(({ path }) => path === "/before"));
  ok(gaps.some(({ kind, file }) => kind === "syntax" && file === "app.js"));
});

Deno.test("a function is read the same whether its layout lets it be parsed apart or not", async () => {
  const body = `const brace = "}";\n  const padding = "${"x".repeat(100)}";\n  app.get("/inside", handler);`;
  for (
    const text of [`function add() {\n  ${body}\n}`, `function add() {\n${body}\n  }`, `function add() { ${body} }`]
  ) {
    const endpoints = await endpointsOf(express(`${text}\napp.get("/after", handler);`));
    deepStrictEqual(endpoints.map(({ path }) => path), ["/after", "/inside"]);
  }
});

Deno.test("a long chain of routes is read, and one past the limit is a gap", async () => {
  const chains = {
    "src/main.rs": (count) =>
      `use axum::{routing::get, Router};\nfn app() -> Router { Router::new()${
        calls(count, (n) => `.route("/r${n}", get(h))`)
      } }`,
    "app.ts": (count) =>
      `import { Hono } from "hono";\nexport default new Hono()${calls(count, (n) => `.get("/r${n}", h)`)};`,
  };
  const calls = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("\n");
  for (const [file, write] of Object.entries(chains)) {
    const [within, past] = await Promise.all(
      [280, 320].map((count) => scan(memoryFileSystem({ [file]: write(count) }))),
    );
    deepStrictEqual([within.endpoints.length, within.gaps, past.gaps[0].kind], [280, [], "limit"]);
  }
});

Deno.test("a fact that a shared function declares cites the line that names it", async () => {
  const [endpoint] = await endpointsOf(express(`function read(path) { app.get(path, h); }\nread("/notes");`));
  deepStrictEqual(endpoint.evidence.map(({ line }) => line), [3, 2]);
  const { events } = await scan(memoryFileSystem({
    "base.ts": `import { NatsConnection } from "nats";
      export abstract class Sender {
        abstract subject: string;
        constructor(private client: NatsConnection) {}
        send() { return new Promise(() => this.client.publish(this.subject)); }
      }`,
    "paid.ts": `import { Sender } from "./base";\nexport class Paid extends Sender { subject = "order.paid"; }`,
  }));
  deepStrictEqual(events.map(({ name, evidence }) => [name, evidence[0]]), [["order.paid", {
    file: "paid.ts",
    line: 2,
  }]]);
});
