// What endpoints, consumers and jobs do, as small trees in `tests/effects`. A tree lists all effects, each as
// `GET /a reads User(id name)`, with `?` after one that is inferred; and `unfollowed` or `nothing` where that applies.
import { deepStrictEqual, equal } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { parseValid } from "./support/schemas.ts";
import { readTrees } from "./support/trees.ts";

function linesOf(label, { effects, unfollowed }) {
  const lines = (effects ?? []).map(({ kind, target, columns, uncertain }) =>
    `${kind} ${target}${columns ? `(${columns.join(" ")})` : ""}${uncertain?.includes("inferred") ? "?" : ""}`
  );
  if (unfollowed) lines.push("unfollowed");
  return (effects && lines.length === 0 ? ["nothing"] : lines).map((line) => `${label} ${line}`);
}

for (const file of readdirSync(new URL("effects/", import.meta.url))) {
  for (const { name, files, expected } of readTrees(`effects/${file}`)) {
    Deno.test(name, async () => {
      const inventory = await scan(memoryFileSystem(files));
      const found = [
        ...inventory.endpoints.flatMap((it) => linesOf(`${it.method} ${it.path}`, it)),
        ...inventory.events.flatMap((it) => linesOf(`on ${it.name}`, it)),
        ...inventory.projects.flatMap(({ schedules }) => schedules).flatMap((it) => linesOf("job", it)),
        ...inventory.gaps.filter(({ kind }) => kind === "internal").map(({ message }) => message),
      ];
      const lacking = (some, others) => some.filter((line) => !others.includes(line));
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
      parseValid("inventory", render(inventory, "json"));
    });
  }
}

const chainOf = (length) =>
  memoryFileSystem({
    "schema.sql": "CREATE TABLE users (id int);",
    "app.js": [
      `const app = require("express")();`,
      `app.get("/a", () => f0());`,
      ...Array.from({ length }, (_, n) => `function f${n}() { return f${n + 1}(); }`),
      `function f${length}() { db.query("DELETE FROM users"); return f0(); }`,
    ].join("\n"),
  });

Deno.test("an effect's evidence is the line that does it, then the calls back to the handler", async () => {
  const { endpoints: [{ effects }] } = await scan(chainOf(2));
  deepStrictEqual(effects[0].evidence.map(({ line }) => line), [5, 4, 3, 2]);
});

Deno.test("a cycle of 5,000 functions is followed to its end", async () => {
  const { endpoints: [{ effects }], gaps } = await scan(chainOf(5000));
  deepStrictEqual([effects.map(({ target }) => target), gaps.filter(({ kind }) => kind === "internal")], [
    ["users"],
    [],
  ]);
});

Deno.test("a quick scan has no effects", async () => {
  equal((await scan(chainOf(1), { quick: true })).endpoints[0].effects, undefined);
});
