import { deepStrictEqual } from "node:assert";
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
