import { deepStrictEqual, equal, match, ok } from "node:assert";
import { Validator } from "npm:@seriousme/openapi-schema-validator@2.11.0";
import { FROM_SOURCE, runProgram, TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { parseValid } from "./support/schemas.ts";

const SHOP = readFixture("express");

Deno.test("scan prints a plain summary, and JSON that fits its schema", async () => {
  using folder = new TestFolder(SHOP);
  const { code, stdout } = await folder.reposcan(["scan"]);
  equal(code, 0);
  match(stdout, /^GET \/api\/v1\/orders +orders\.js:12$/m);
  equal(stdout.includes("\x1b"), false);
  const { endpoints } = parseValid("inventory", (await folder.reposcan(["scan", "--format", "json"])).stdout);
  const { handler, description, evidence } = endpoints.find(({ path }) => path === "/api/v1/orders");
  deepStrictEqual([handler, description], ["listOrders", "Lists the orders of a customer."]);
  deepStrictEqual(evidence.slice(0, 2), [{ file: "orders.js", line: 12 }, { file: "app.js", line: 10 }]);
});

for (
  const [args, cause] of [
    [["scan", "absent"], /absent/],
    [["scan", "--wrong"], /--wrong/],
    [["scan", "--format", "x"], /format/],
    [["sacn"], /sacn/],
    [["diff", "package.json", "."], /package\.json.*inventory/],
  ]
) {
  Deno.test(`reposcan ${args.join(" ")} exits with 2 and one line`, async () => {
    using folder = new TestFolder(SHOP);
    const { code, stdout, stderr } = await folder.reposcan(args);
    deepStrictEqual([code, stdout, stderr.trim().split("\n").length], [2, "", 1]);
    match(stderr, cause);
  });
}

Deno.test("an empty folder says so", async () => {
  using folder = new TestFolder();
  const { code, stdout } = await folder.reposcan(["scan"]);
  equal(code, 0);
  match(stdout, /empty|no files/i);
});

Deno.test("a folder in place of a command says how to scan it", async () => {
  using folder = new TestFolder({ "shop/README.md": "" });
  const { code, stderr } = await folder.reposcan(["shop"]);
  equal(code, 2);
  match(stderr, /reposcan scan shop/);
});

Deno.test("--strict fails on a gap, which --exclude can leave out", async () => {
  using folder = new TestFolder({ ...SHOP, "old/package.json": "{" });
  equal((await folder.reposcan(["scan", "--strict"])).code, 1);
  equal((await folder.reposcan(["scan", "--strict", "--exclude", "old/**"])).code, 0);
});

Deno.test("a validator accepts the OpenAPI document", async () => {
  using folder = new TestFolder(SHOP);
  const document = JSON.parse((await folder.reposcan(["scan", "--format", "openapi"])).stdout);
  deepStrictEqual(await new Validator().validate(document), { valid: true });
  ok(document.paths["/api/v1/orders/{id}"].delete);
});

Deno.test("explain quotes the route and its mount", async () => {
  using folder = new TestFolder(SHOP);
  const { stdout } = await folder.reposcan(["explain", "GET /api/v1/orders"]);
  match(stdout, /router\.get\("\/", listOrders\)[^]*app\.use\(/);
  parseValid("explain", (await folder.reposcan(["explain", "/health", "--format", "json"])).stdout);
});

Deno.test("diff ignores moved code, sees a lost guard, and fails on a removed endpoint", async () => {
  using before = new TestFolder(SHOP);
  using after = new TestFolder({ ...SHOP, "app.js": `\n\n${SHOP["app.js"]}` });
  const compare = () => after.reposcan(["diff", before.path, ".", "--format", "json", "--fail-on", "breaking"]);
  const changesOf = (
    { code, stdout },
  ) => [
    code,
    ...parseValid("diff", stdout).changes.filter(({ kind }) => kind !== "authentication").map((it) =>
      `${it.change} ${it.name}`
    ).sort(),
  ];
  deepStrictEqual(changesOf(await compare()), [0]);
  after.write("orders.js", SHOP["orders.js"].replace('"/:id", requireAuth,', '"/:id",'));
  deepStrictEqual(changesOf(await compare()), [0, "removed requireAuth"]);
  equal((await after.reposcan(["diff", before.path, ".", "--fail-on", "risky"])).code, 1);
  after.write("app.js", SHOP["app.js"].replace(/.*\/health.*/, ""));
  deepStrictEqual(changesOf(await compare()), [1, "removed GET /health", "removed requireAuth"]);
});

Deno.test("find puts first the project that a ticket is about", async () => {
  const under = (prefix, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
  using folder = new TestFolder({ ...under("a/", SHOP), ...under("b/", readFixture("nest")) });
  const { stdout } = await folder.reposcan(["find", "Lending a book fails", "--format", "json"]);
  equal(parseValid("find", stdout)[0].project, "b");
});

Deno.test("components reads frontmatter that is not valid YAML", async () => {
  using folder = new TestFolder({
    ".claude/agents/review.md": "---\nname: review\ndescription: Use when: a diff is ready\ntools: Read, Grep\n---\n",
  });
  const [{ type, description, tools }] = parseValid(
    "components",
    (await folder.reposcan(["components", "--format", "json"])).stdout,
  );
  deepStrictEqual([type, description, tools.toSorted()], ["agent", "Use when: a diff is ready", ["Grep", "Read"]]);
});

Deno.test("a closed pipe ends quietly, and a slow one loses nothing", async () => {
  using folder = new TestFolder({
    "app.js": `${SHOP["app.js"]}${Array.from({ length: 900 }, (_, n) => `app.get("/r${n}", h);`).join("\n")}`,
  });
  const piped = (reader) =>
    runProgram(["sh", "-c", `"$@" scan --format json | ${reader}`, "sh", ...FROM_SOURCE], { cwd: folder.path });
  deepStrictEqual(await piped("head -n 1"), { code: 0, stdout: "{\n", stderr: "" });
  equal(JSON.parse((await piped("(sleep 2; cat)")).stdout).endpoints.length, 903);
});

Deno.test("diff refuses an inventory from a newer schema, and does not call a hidden endpoint removed", async () => {
  using folder = new TestFolder(SHOP);
  using saved = new TestFolder({ "newer.json": '{"schemaVersion":2}' });
  const refusal = await saved.reposcan(["diff", "newer.json", folder.path]);
  deepStrictEqual([refusal.code, /newer (schema|version|reposcan)/.test(refusal.stderr)], [2, true], refusal.stderr);
  await saved.reposcan(["scan", folder.path, "--format", "json", "--output", "old.json"]);
  folder.write("orders.js", SHOP["orders.js"] + "// padding\n".repeat(100_000));
  const { code, stdout } = await saved.reposcan([
    "diff",
    "old.json",
    folder.path,
    "--format",
    "json",
    "--fail-on",
    "breaking",
  ]);
  deepStrictEqual([code, ...JSON.parse(stdout).changes.map(({ change }) => change)], [0, "hidden", "hidden"]);
});

Deno.test("--project and --only narrow every format", async () => {
  using folder = new TestFolder({
    "a/package.json": "{}",
    "a/app.js": SHOP["app.js"],
    "b/package.json": "{}",
    "b/app.js": SHOP["app.js"].replace("/health", "/alive"),
  });
  for (const format of ["summary", "json", "markdown", "html", "mermaid", "csv", "openapi"]) {
    const { stdout } = await folder.reposcan(["scan", "--format", format, "--project", "a", "--only", "endpoints"]);
    deepStrictEqual([format, stdout.includes("/health"), stdout.includes("/alive")], [format, true, false]);
  }
});

Deno.test("text that is cut keeps its characters whole", async () => {
  for (const pad of ["", "x"]) {
    const long = pad + "🍵".repeat(160) + pad;
    using folder = new TestFolder({
      "package.json": '{"dependencies": {"express": "4"}}',
      [`${"🍵".repeat(40)}${pad}.js`]: `require("express")().get("/${long}", (req, res) => res.end());`,
    });
    for (const args of [["scan"], ["explain", "GET"], ["impact", long]]) {
      const { stdout, stderr } = await folder.reposcan(args);
      match(stdout + stderr, /^[^\ufffd]*🍵…[^\ufffd]*$/);
    }
  }
});

Deno.test("--strict and --only gaps see the gaps of schemas, unless the scan is to be quick", async () => {
  using folder = new TestFolder({
    "main.go": `package main
import "net/http"
import "encoding/json"
type Box[T any] struct{ A *Box[[]T]; B *Box[map[string]T] }
func main() { http.HandleFunc("POST /a", func(w http.ResponseWriter, r *http.Request) {
  var in Box[int]; json.NewDecoder(r.Body).Decode(&in) }) }`,
  });
  const scan = (...flags) => folder.reposcan(["scan", ...flags]);
  equal((await scan("--strict", "--format", "json")).code, 1);
  equal((await scan("--strict")).code, 1);
  equal((await scan("--strict", "--only", "models", "--format", "json")).code, 1);
  equal((await scan("--strict", "--quick")).code, 0);
  for (const format of ["summary", "json"]) {
    match((await scan("--only", "gaps", "--format", format)).stdout, /1 limit|"limit"/);
  }
  match((await scan()).stdout, /^Gaps +none\n.*--only gaps/m);
});
