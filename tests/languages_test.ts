// What the evaluator has to follow in every language. Each case is one way in which a route reaches its application.
import { deepStrictEqual, match } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";

const CASES = [
  "constant", // a path in an imported constant
  "argument", // a router that is handed to a function in another file
  "field", // a router that an object keeps
  "factory", // a router that a function in another file makes
  "table", // routes in a loop over an imported list
  "caller", // a prefix from a caller that no trigger matches
  "inherited", // a route that a base class or an embedded type declares
  "cycle", // functions that call each other
];

for (const language of ["javascript", "python", "java", "kotlin", "csharp", "go", "rust", "ruby", "php"]) {
  Deno.test(`${language} passes the shared suite`, async () => {
    const { endpoints } = await scan(memoryFileSystem(readFixture(`suite-${language}`)));
    const sure = endpoints.filter(({ uncertain = [] }) => uncertain.every((doubt) => doubt === "conditional"));
    deepStrictEqual(sure.map(({ path }) => path).sort(), CASES.map((name) => `/${name}`).sort());
  });

  Deno.test(`explain quotes the line of a ${language} route, and that of its prefix`, async () => {
    using folder = new TestFolder(readFixture(`suite-${language}`));
    const { stdout } = await folder.reposcan(["explain", "GET /factory"]);
    match(stdout, /expect: GET \/factory/);
    match(stdout, /["']\/?factory["']/);
  });
}
