// The requests that code sends, as small trees in `tests/calls`. A call is written `VERB host[base]/path => project /path`,
// and a link `from -> to`. A tree that expects one call, link or place expects all of that kind.
import { deepStrictEqual, equal, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, render, scan } from "../mod.ts";
import { matchEndpoints } from "../src/facts/calls/match.ts";
import { parseValid } from "./support/schemas.ts";
import { readTrees } from "./support/trees.ts";

function linesOf({ calls, links }) {
  return {
    calls: calls.map(({ method, host = "", base, path, endpoint }) =>
      `${method} ${host}${base ? `[${base}]` : ""}${path}${endpoint ? ` => ${endpoint.project} ${endpoint.path}` : ""}`
    ),
    places: calls.map(({ path, evidence: [{ file, line }] }) => `${path} at ${file}:${line}`),
    links: links.filter(({ kind }) => kind === "calls").map(({ from, to }) => `${from} -> ${to}`),
  };
}

const kindOf = (line) => line.includes(" -> ") ? "links" : line.includes(" at ") ? "places" : "calls";

for (const file of readdirSync(new URL("calls/", import.meta.url))) {
  for (const { name, files, expected } of readTrees(`calls/${file}`)) {
    Deno.test(name, async () => {
      const inventory = await scan(memoryFileSystem(files));
      const lines = linesOf(inventory);
      const found = [...new Set(expected.map(kindOf))].flatMap((kind) => lines[kind]);
      const lacking = (some, others) => some.filter((line) => !others.includes(line));
      ok(expected.length > 0);
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
      deepStrictEqual(inventory.gaps.filter(({ kind }) => kind === "internal"), []);
      parseValid("inventory", render(inventory, "json"));
    });
  }
}

Deno.test("a quick scan lists no calls", async () => {
  const folder = memoryFileSystem({ "a.js": `fetch("/api/users")` });
  deepStrictEqual([(await scan(folder)).calls.length, (await scan(folder, { quick: true })).calls], [1, undefined]);
});

Deno.test("no query, credential or secret gets into a call", async () => {
  const { calls } = await scan(memoryFileSystem({
    "a.js": `const token = "hunter2hunter2";
      fetch("https://admin:hunter2@db.example.com/rows?key=hunter2#hunter2");
      fetch(\`https://chat.example.com/bot\${token}/send\`);
      fetch(\`https://chat.example.com/hooks/\${process.env.HOOK_SECRET ?? "hunter2"}\`);
      fetch("https://hooks.slack.com/services/T01ABCDEF/B01ABCDEF/hunter2hunter2hunter2abc");`,
  }));
  equal(calls.length, 4);
  ok(!JSON.stringify(calls).includes("hunter2"), JSON.stringify(calls));
});

Deno.test("among 1,000 repositories, a shared path needs a host and a rare one does not", () => {
  const projects = Array.from({ length: 1000 }, (_, n) => `repo${n}`);
  const endpoints = projects.flatMap((project, n) =>
    ["/health", "/api/users/{id}", `/api/things${n}`].map((path) => ({ project, method: "GET", path }))
  );
  const names = projects.map((project) => ({ kind: "host", name: project, owner: { project } }));
  const calls = projects.flatMap((project, n) => {
    const next = (n + 1) % 1000;
    const call = { project, method: "GET", evidence: [{ file: `${project}/main.go`, line: 1 }] };
    return [
      { ...call, path: "/health", base: "?" },
      { ...call, path: "/api/users/{id}", base: "?" },
      { ...call, path: "/health", host: `repo${next}:80` },
      { ...call, path: `/api/things${next}`, base: "?" },
      { ...call, path: `/api/things${next}`, host: "api.example.com" },
    ];
  });
  deepStrictEqual(
    matchEndpoints(calls, { endpoints, names, routes: [] }).map((match) => match?.endpoint.project),
    projects.flatMap((_, n) => [undefined, undefined, projects[(n + 1) % 1000], projects[(n + 1) % 1000], undefined]),
  );
});
