import { deepStrictEqual, doesNotMatch, equal, match, notEqual } from "node:assert";
import { contextDocuments, memoryFileSystem } from "../mod.ts";
import { FROM_SOURCE, runProgram, TestFolder } from "./support/cli.ts";
import { parseValid } from "./support/schemas.ts";
import { findProgram, testUnless } from "./support/skip.ts";

const CONTEXT = "docs/context/context.json";
const SHOP = {
  "README.md": "# Shop\n\n[![Build](a.svg)](b)\n\nSells tea to people who brew it at home.\n\n## License\n\nMIT",
  "docs/adr/0001-one-database.md": "# 1. Keep one database",
  ".claude/skills/fastapi/SKILL.md": "Text.",
  "web/package.json": '{"dependencies": {"react": "^18.2.0"}}',
  "web/src/components/Cart.jsx": "export const Cart = () => <p />;",
  "api/requirements.txt": "fastapi==0.110.0\nsqlalchemy\npsycopg2\npyjwt\n",
  "api/main.py": `from fastapi import FastAPI
from sqlalchemy import Column, Integer
from sqlalchemy.orm import declarative_base
app = FastAPI()
class Tea(declarative_base()):
    __tablename__ = "teas"
    id = Column(Integer, primary_key=True)
@app.get("/teas")
def list_teas(): ...
`,
};
const stackOf = (folder) => JSON.parse(folder.read(CONTEXT)).tech_stack;
const onDay = (day) => ({ env: { SOURCE_DATE_EPOCH: String(1_700_000_000 + day * 86_400) } });

Deno.test("the context has the stack, the endpoints and the tables, and each document its sections", async () => {
  const files = await contextDocuments(
    memoryFileSystem({ ...SHOP, "ui.md": "Text.", "reposcan.json": '{"skills": {"react": "ui.md", "JWT": "no.md"}}' }),
  );
  deepStrictEqual(files.map(({ path }) => path.split("/").at(-1)), [
    "context.json",
    "architecture.md",
    "tech-stack.md",
    "design.html",
  ]);
  const { tech_stack: { frontend, backend, database }, ...context } = parseValid("context", files[0].text);
  deepStrictEqual([frontend.framework, backend.framework, backend.orm, backend.auth, database.engine], [
    "React",
    "FastAPI",
    "SQLAlchemy",
    "JWT",
    "PostgreSQL",
  ]);
  deepStrictEqual(context.api_endpoints, [{
    method: "GET",
    path: "/teas",
    description: "List teas",
    authentication: "unknown",
  }]);
  deepStrictEqual([context.database_schema, context.file_structure.frontend.components], [{ teas: ["id"] }, 1]);
  equal(
    files[1].text.match(/(?<=^## ).*/gm).join(),
    "System Overview,Tech Stack,Component Diagram,Data Flow,Key Decisions,File Structure,Dependencies,Deployment",
  );
  match(files[1].text, /Sells tea[^]*```mermaid\nflowchart[^]*- Keep one database/);
  match(files[2].text, /\| React \|.*`ui\.md`/);
  match(files[2].text, /\| FastAPI \|.*`\.claude\/skills\/fastapi\/SKILL\.md`/);
  for (const name of ["PostgreSQL", "JWT"]) match(files[2].text, new RegExp(`^\\| ${name} \\|.*\\| — \\|$`, "m"));
});

Deno.test("a licence is not quoted as the purpose", async () => {
  const readme = "# Shop\n\n- Tea\n\n## License\n\nAll of this code may be used by anybody for anything.";
  doesNotMatch((await contextDocuments(memoryFileSystem({ "README.md": readme })))[1].text, /anybody/);
});

Deno.test("context under 7 days old is reused, unless the facts changed", async () => {
  using folder = new TestFolder(SHOP);
  match((await folder.reposcan(["context"], onDay(0))).stderr, /DETECTED ARCHITECTURE:[^]*Backend: +Python FastAPI/);
  const first = folder.read(CONTEXT);
  const second = await folder.reposcan(["context", "--format", "json"], onDay(6));
  match(second.stderr, /reused/);
  deepStrictEqual(new Set(parseValid("written", second.stdout).files.map((it) => it.status)), new Set(["unchanged"]));
  doesNotMatch((await folder.reposcan(["context"], onDay(8))).stderr, /reused/);
  notEqual(folder.read(CONTEXT), first);
  folder.write("api/main.py", SHOP["api/main.py"].replace("/teas", "/leaves"));
  await folder.reposcan(["context"], onDay(9));
  match(folder.read(CONTEXT), /\/leaves/);
});

Deno.test("corrections are saved and survive a rescan; other text is refused", async () => {
  using folder = new TestFolder(SHOP);
  const corrections = ["database is MySQL, not PostgreSQL", "add Redis for caching", "remove JWT"];
  await folder.reposcan(["context", ...corrections.flatMap((it) => ["--correct", it])]);
  await folder.reposcan(["context", "--force"]);
  const { database, additional, backend } = stackOf(folder);
  deepStrictEqual([database.engine, additional, backend.auth], [
    "MySQL",
    [{ name: "Redis", purpose: "caching" }],
    null,
  ]);
  const { code, stderr } = await folder.reposcan(["context", "--correct", "make it nicer"]);
  deepStrictEqual([code, JSON.parse(folder.read("reposcan.json"))], [2, { corrections }]);
  match(stderr, /X is Y/);
});

const MISSING_SCRIPT = Deno.build.os === "linux" && findProgram("script") ? undefined : "needs Linux's script command";

testUnless(MISSING_SCRIPT, "a terminal is asked, until it approves", async () => {
  using folder = new TestFolder(SHOP);
  const command = [...FROM_SOURCE, "context"].map((word) => `'${word}'`).join(" ");
  const stdin = "what?\nauth is OAuth\nok\n";
  const { stdout } = await runProgram(["script", "-qec", command, "/dev/null"], { cwd: folder.path, stdin });
  match(stdout, /Changes\?[^]*not understood[^]*Authentication: OAuth/);
  equal(stackOf(folder).backend.auth, "OAuth");
});

Deno.test("a seed is filled with the defaults, and invents no endpoint or table", async () => {
  using folder = new TestFolder({ "seed.yaml": "project_name: Teas\ntech_stack:\n  frontend: Vue\n" });
  await folder.reposcan(["context", "--seed", "seed.yaml"]);
  const { tech_stack: { frontend, backend, database }, ...context } = parseValid("context", folder.read(CONTEXT));
  equal(
    [context.project_name, frontend.framework, backend.language, backend.framework, backend.auth, database.engine]
      .join(),
    "Teas,Vue,Python,FastAPI,JWT,PostgreSQL",
  );
  deepStrictEqual([context.planned, context.api_endpoints, context.database_schema], [true, [], {}]);
  match(folder.read("docs/context/architecture.md"), /app\/routes\//);
});

for (const [file, args] of [["seed.json", ["--seed", "seed.json"]], ["reposcan.json", []]]) {
  Deno.test(`a corrupt ${file} is named with its line, and nothing is written`, async () => {
    using folder = new TestFolder({ [file]: '{\n"a": [' });
    const { code, stderr } = await folder.reposcan(["context", ...args]);
    deepStrictEqual([code, stderr.includes(`${file}:2: `), folder.has("docs")], [2, true, false]);
  });
}

Deno.test("a document is replaced whole, never written in place or through a link", async () => {
  using folder = new TestFolder(SHOP);
  await folder.reposcan(["context"], onDay(0));
  const before = folder.read(CONTEXT);
  // A second name for the old file shows that no write touched it, so a kill cannot leave it in part.
  Deno.linkSync(`${folder.path}/${CONTEXT}`, `${folder.path}/../old.json`);
  await folder.reposcan(["context"], onDay(8));
  deepStrictEqual([folder.read("../old.json") === before, folder.read(CONTEXT) === before], [true, false]);
  Deno.removeSync(`${folder.path}/docs/context`, { recursive: true });
  Deno.symlinkSync("../web", `${folder.path}/docs/context`);
  match((await folder.reposcan(["context"])).stderr, /symbolic link/);
  equal(folder.has("web/context.json"), false);
});

Deno.test("tables of one name in several projects keep their own columns", async () => {
  const project = (name, column) => ({
    [`${name}/requirements.txt`]: "psycopg2",
    [`${name}/schema.sql`]: `CREATE TABLE users (id int, ${column} text);`,
  });
  const files = { ...project("auth", "password"), ...project("mail", "email"), ...project("shop", "email") };
  const [{ data }] = await contextDocuments(memoryFileSystem(files));
  deepStrictEqual(data.database_schema, { "users": ["id", "email"], "users (auth)": ["id", "password"] });
});

Deno.test("a correction that confirms a value keeps its version", async () => {
  const backendAfter = async (correction) =>
    (await contextDocuments(memoryFileSystem(SHOP), { corrections: [correction] }))[0].data.tech_stack.backend;
  const [confirmed, replaced] = [await backendAfter("backend is fastapi"), await backendAfter("backend is Flask")];
  deepStrictEqual([confirmed.framework, confirmed.version, replaced.version], ["FastAPI", "==0.110.0", null]);
});

Deno.test("a seed's back end may be a language, a framework or both", async () => {
  const cases = {
    "Kotlin": ["Kotlin", null, "src/main/kotlin/controller/"],
    "Kotlin/Spring Boot": ["Kotlin", "Spring Boot", "src/main/kotlin/controller/"],
    "Spring Boot": ["Java", "Spring Boot", "src/main/java/controller/"],
    "JavaScript": ["JavaScript", null, "src/routes/"],
    "{ language: Gleam }": ["Gleam", null, "src/"],
    "Chisel": [null, "Chisel", "src/"],
  };
  for (const [written, expected] of Object.entries(cases)) {
    const seed = { name: "seed.yaml", text: `tech_stack:\n  backend: ${written}` };
    const [{ data: { tech_stack: { backend }, file_structure } }] = await contextDocuments(memoryFileSystem({}), {
      seed,
    });
    deepStrictEqual([backend.language, backend.framework, file_structure.expected_layout[0]], expected);
  }
});
