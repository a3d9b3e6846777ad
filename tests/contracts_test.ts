// What endpoints take, return and require, as small trees in `tests/contracts`, in the notation of `support/contracts.ts`.
// A tree that expects one line of an aspect expects all of that aspect.
import { deepStrictEqual, doesNotMatch, equal, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { diff, memoryFileSystem, render, scan } from "../mod.ts";
import { aspectsOf } from "./support/contracts.ts";
import { parseValid } from "./support/schemas.ts";
import { readTrees } from "./support/trees.ts";

for (const file of readdirSync(new URL("contracts/", import.meta.url))) {
  for (const { name, files, expected } of readTrees(`contracts/${file}`)) {
    Deno.test(name, async () => {
      const inventory = await scan(memoryFileSystem(files));
      const asked = new Set(["gap", ...expected.map((line) => line.split(" ")[2])]);
      const found = aspectsOf(inventory).filter(({ aspect }) => asked.has(aspect)).map(({ line }) => line);
      const lacking = (some, others) => some.filter((line) => !others.includes(line));
      ok(expected.length > 0);
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
      parseValid("inventory", render(inventory, "json"));
    });
  }
}

const goApp = (types) => ({
  "main.go": `package main\nimport "net/http"\nimport "encoding/json"\n${types}
    func main() { http.HandleFunc("POST /a", func(w http.ResponseWriter, r *http.Request) {
      var in Root; json.NewDecoder(r.Body).Decode(&in) }) }`,
});

Deno.test("a quick scan has no schemas, and says so", async () => {
  const { quick, schemas, endpoints } = await scan(memoryFileSystem(goApp("type Root struct{ A int }")), {
    quick: true,
  });
  deepStrictEqual([quick, schemas, endpoints[0].request], [true, undefined, undefined]);
});

Deno.test("a type that expands without end, or has 10,000 fields, is a gap", async () => {
  const endless = "type Box[T any] struct{ A *Box[[]T]; B *Box[map[string]T] }\ntype Root struct{ In Box[int] }";
  const wide = `type Root struct{\n${Array.from({ length: 10_000 }, (_, n) => `F${n} int\n`).join("")}}`;
  for (const types of [endless, wide]) {
    const { gaps } = await scan(memoryFileSystem(goApp(types)));
    equal(gaps.map(({ kind, affects }) => `${kind} ${affects}`).join(), "limit schemas");
  }
});

Deno.test("a quick scan takes no schemas from GraphQL, proto files or API documents, and differs in nothing else", async () => {
  for (const { files } of readTrees("contracts/definitions.txt")) {
    const [quick, whole] = [await scan(memoryFileSystem(files), { quick: true }), await scan(memoryFileSystem(files))];
    doesNotMatch(JSON.stringify(quick), /"(schemas?|request|responses)":/);
    deepStrictEqual(diff(quick, whole).changes, []);
  }
});

Deno.test("a built schema that doubles at each step stays small, and one with 10,000 keys is a gap", async () => {
  const app = (schemas) => ({
    "app.ts": `import Fastify from "fastify"; import { z } from "zod"; ${schemas}
      Fastify().post("/a", { schema: { body: root } }, () => {});`,
  });
  const steps = Array.from(
    { length: 40 },
    (_, n) => `const s${n + 1} = z.union([z.array(s${n}), z.tuple([s${n}, s${n}])]);`,
  );
  const doubled = await scan(memoryFileSystem(app(`const s0 = z.string(); ${steps.join("\n")} const root = s40;`)));
  ok(doubled.endpoints[0].request && JSON.stringify(doubled).length < 1_000_000);
  const keys = Array.from({ length: 10_000 }, (_, n) => `k${n}: z.string()`);
  const { gaps } = await scan(memoryFileSystem(app(`const root = z.object({ ${keys.join(",\n")} });`)));
  equal(gaps.map(({ kind, affects }) => `${kind} ${affects}`).join(), "limit schemas");
});

Deno.test("a form that holds thirty of itself ends, with all of its own fields", async () => {
  const adds = Array.from({ length: 30 }, (_, index) => `$builder->add('f${index}', TreeType::class);`).join("\n");
  const { endpoints } = await scan(memoryFileSystem({
    "composer.json": `{"require": {"symfony/framework-bundle": "^7"}}`,
    "src/TreeType.php": `<?php namespace App; class TreeType { public function buildForm($builder) { ${adds} } }`,
    "src/TreeController.php": `<?php namespace App;
      use Symfony\\Component\\Routing\\Attribute\\Route;
      class TreeController { #[Route('/a', methods: ['POST'])]
        public function add($request) { $this->createForm(TreeType::class)->submit($request->toArray()); } }`,
  }));
  deepStrictEqual(Object.keys(endpoints[0].request.schema.properties).length, 30);
});
