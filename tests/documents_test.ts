import { deepStrictEqual, equal, match } from "node:assert";
import { TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { parseValid } from "./support/schemas.ts";

const SHOP = readFixture("express");
const COMMANDS = [
  { args: ["stack"], page: "specs/docs/technology/stack.md" },
  { args: ["context", "--yes"], page: "docs/context/architecture.md", data: ["context", "docs/context/context.json"] },
  {
    args: ["index"],
    page: ".repo-orchestrator/context/shop.md",
    data: ["registry", ".repo-orchestrator/registry.json"],
  },
];

for (const { args, page, data } of COMMANDS) {
  Deno.test(`${args[0]} writes once, and --check passes after a comment and fails after a route`, async () => {
    using folder = new TestFolder(SHOP);
    equal((await folder.reposcan(args)).code, 0);
    const written = folder.read(page);
    match(written, /Express/);
    if (data) parseValid(data[0], folder.read(data[1]));
    await folder.reposcan(args);
    equal(folder.read(page), written);
    folder.write("app.js", `// A comment.\n${SHOP["app.js"]}`);
    equal((await folder.reposcan([...args, "--check"])).code, 0);
    folder.write("app.js", `${SHOP["app.js"]}app.get("/new", handler);\n`);
    equal((await folder.reposcan([...args, "--check"])).code, 1);
    equal(folder.read(page), written);
  });

  Deno.test(`${args[0]} keeps what a person wrote, and says so`, async () => {
    using folder = new TestFolder({ ...SHOP, [page]: "Our own notes.\n" });
    const { stdout, stderr } = await folder.reposcan(args);
    match(stdout + stderr, /kept/);
    equal(folder.read(page), "Our own notes.\n");
  });

  if (!data) continue;
  Deno.test(`${args[0]} names a corrupt ${data[1]} and leaves it`, async () => {
    using folder = new TestFolder({ ...SHOP, [data[1]]: "{ broken" });
    const { code, stderr } = await folder.reposcan(args);
    deepStrictEqual([code, stderr.includes(data[1]), folder.read(data[1])], [2, true, "{ broken"]);
  });
}
