import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert";
import { contextDocuments, indexDocuments, memoryFileSystem, scan, stackDocuments } from "../mod.ts";
import { withDocuments } from "./support/documents.ts";
import { parseValid } from "./support/schemas.ts";

const ARCHITECTURE = "docs/context/architecture.md";
const manifest = (dependencies, more = {}) =>
  JSON.stringify({ dependencies: Object.fromEntries(dependencies.split(" ").map((name) => [name, "1"])), ...more });
const server = (...paths) =>
  `const app = require("express")();\n${paths.map((it) => `app.get("${it}", h);`).join("\n")}\napp.listen(80);\n`;

async function contextOf(files) {
  const [json, architecture] = await contextDocuments(memoryFileSystem(files, "shop"));
  return { stack: parseValid("context", json.text).tech_stack, text: architecture.text };
}

for (const [packages, page, framework] of [["next react", "pages/_app.js", "Next.js"], ["nuxt", "app.vue", "Nuxt"]]) {
  Deno.test(`the front end is ${framework}, not a library in it, the documentation or the mail's templates`, async () => {
    const { stack } = await contextOf({
      "api/requirements.txt": "flask\njinja2",
      "api/templates/page.html": "",
      "docs/package.json": manifest("astro"),
      "docs/src/pages/index.astro": "",
      "docs/src/pages/more.astro": "",
      "web/package.json": manifest(packages),
      [`web/${page}`]: "",
    });
    equal(stack.frontend.framework, framework);
  });
}

Deno.test("a back end has its own database, ORM and authentication, and each service a row", async () => {
  const { stack, text } = await contextOf({
    "gateway/package.json": manifest("express", { devDependencies: { sqlite3: "5", jsonwebtoken: "9" } }),
    "gateway/app.js": server("/a", "/b"),
    "users/package.json": manifest("express mongoose passport"),
    "users/app.js": server("/users"),
    "e2e/package.json": manifest("pg users react"),
    "e2e/login.js": "",
  });
  const { frontend, backend, database, services } = stack;
  deepStrictEqual([frontend.framework, backend.orm, backend.auth, database.engine], [null, null, null, null]);
  deepStrictEqual(services.map(({ project }) => project), ["gateway", "users"]);
  match(text, /^\| `users` \| server \| JavaScript \| Express \| MongoDB \| Mongoose \| Passport \|$/m);
  doesNotMatch(/```mermaid[^`]*/.exec(text)[0], /e2e|PostgreSQL/);
});

for (
  const [what, opening] of [
    [
      "a notice",
      "> **Note**: This is the old version. Please move on.\n\nA newer version of Shop is available elsewhere.",
    ],
    ["an alert", "> [!WARNING]\n> Shop is a moving target in these weeks."],
    ["links", "[Our home page](a) [The whole manual](b) [A demo that runs](c)"],
    [
      "a sponsor",
      "Acme Cloud proudly supports this project with its servers.\n\n## Sponsors\n\nAcme is a maker of anvils.\n\n## About",
    ],
    ["a slogan", '<h1><img src="a.png"></h1>\n<p>Because life is too short for bags</p>'],
  ]
) {
  Deno.test(`${what} is not the overview`, async () => {
    const { text } = await contextOf({
      "README.md": `# Shop\n\n${opening}\n\nShop is a store for **loose** [tea](a).`,
    });
    match(text, /## System Overview\n\nShop is a store for loose tea\.\n/);
  });
}

Deno.test("without a sentence to quote, the overview is built from the facts", async () => {
  const { text } = await contextOf({
    "package.json": manifest("express pg", { description: "shop" }),
    "README.md": "# Shop\n\n## Configuration\n\nThe variables are read from a file at the start.",
    "app.js": server("/api/teas", "/api/teas/:id", "/api/pots"),
  });
  match(
    text,
    /`shop` is a service built with Express\. It serves `\/api\/teas` and `\/api\/pots`, and keeps data in PostgreSQL\./,
  );
});

Deno.test("each project has its commands, from scripts, task runners, CI and its toolchain", async () => {
  const { text } = await contextOf({
    "Makefile": "include tools/lint.mk\nFLAGS := a:b\ndefine HELP\ntest: no rule\nendef\nbuild run: deps\n\techo\n",
    "tools/lint.mk": "lint:\n\techo\n",
    "web/package.json": '{"scripts": {"dev": "vite", "test": "echo \\"Error: no test specified\\""}}',
    "web/justfile": "set shell := ['sh']\n@test suite flags='-a b':\n  x\n[private]\nlint:\n  x\n",
    "web/Taskfile.dist.yml": "tasks:\n  build: {}\n  lint: { internal: true }\n",
    "api/requirements.txt": "flask",
    "jobs/go.mod": "module jobs",
    "jobs/a_test.go": "package jobs",
    ".github/workflows/ci.yml": `jobs:
  api:
    defaults: { run: { working-directory: api } }
    steps:
      - run: pip install pytest && uv run pytest -q
      - run: pytest \${{ matrix.flags }}
      - { run: pytest gone, working-directory: gone }`,
    ".circleci/config.yml": `jobs:
  go:
    working_directory: ~/shop/jobs
    steps: [{ checkout: { path: ~/shop } }, { run: go test -race ./... }, { run: mvn verify deploy }]`,
    ".gitlab-ci.yml": "style:\n  script:\n    - cd api\n    - ruff check .\n",
  });
  deepStrictEqual(text.slice(text.indexOf("| Folder")).split("\n").slice(2, 6), [
    "| `.` | `make build` | `make run` | — | `make lint` |",
    "| `api` | — | — | `uv run pytest -q` | `ruff check .` |",
    "| `jobs` | `go build ./...` | — | `go test -race ./...` | `go vet ./...` |",
    "| `web` | `task build` | `npm run dev` | `just test SUITE` | — |",
  ]);
});

Deno.test("a header has the language of the sources near it", async () => {
  const paths = ["app/src/a.cpp", "app/include/a.h", "zlib/z.c", "zlib/zconf.h", "ios/View.m", "ios/View.h"];
  const { files } = await scan(memoryFileSystem(Object.fromEntries(paths.map((path) => [path, ""]))));
  deepStrictEqual(files.filter(({ path }) => path.endsWith(".h")).map(({ language }) => language), [
    "C++",
    "Objective-C",
    "C",
  ]);
});

Deno.test("a program that waits on a queue is a worker, and one that fills it is not", async () => {
  const program = (body) => `import boto3\nif __name__ == "__main__":\n    ${body}\n`;
  const { projects: [{ entryPoints }] } = await scan(memoryFileSystem({
    "requirements.txt": "boto3\nredis",
    "resize.py": program("queue.receive_messages()"),
    "mail_worker.py": program("loop()"),
    "send.py": program("queue.send_message()"),
  }));
  deepStrictEqual(entryPoints.map(({ file, type }) => `${file} ${type}`), [
    "mail_worker.py worker",
    "resize.py worker",
    "send.py cli",
  ]);
});

Deno.test("a correction holds in every document and in the page, and an endpoint is no technology", () =>
  withDocuments({ "package.json": manifest("express pg"), "app.js": server("/teas", "/debug") }, async (documents) => {
    const corrections = ["database is MySQL", "add POST /orders/:id for placing an order", "remove GET /debug"];
    documents.files["reposcan.json"] = JSON.stringify({ corrections });
    const stale = await documents.drifted();
    const written = (await documents.run()).filter((path) => !path.endsWith("written.json"));
    deepStrictEqual([written.length, stale.length], [7, 7]);
    const textOf = (end) => documents.files[written.find((path) => path.endsWith(end))].split("<!-- Written by")[0];
    const facts = /id="inventory">([^<]*)/.exec(documents.files["docs/context/design.html"])[1];
    for (
      const text of [...["context.json", ARCHITECTURE, "/stack.md", "tech-stack.md", "shop.md"].map(textOf), facts]
    ) {
      match(text, /MySQL/);
      doesNotMatch(text, /PostgreSQL|\/debug|\| POST \||"name": ?"POST"/);
    }
    for (const text of [...["context.json", "registry.json", "shop.md"].map(textOf), facts]) {
      match(text, /\/orders\/\{id\}/);
    }
    deepStrictEqual([await documents.drifted(), await documents.run()], [[], []]);
  }));

Deno.test("a file or a port is not counted for what it only resembles", async () => {
  const folder = memoryFileSystem({
    "web/package.json": manifest("express"),
    "web/app.js": server("/teas"),
    "web/Dockerfile.playwright": "FROM node",
    "web/config/migrate/settings.js": "",
    "compose.yml":
      "services:\n  playwright:\n    build: { context: web, dockerfile: Dockerfile.playwright }\n    ports: [9323]",
    ".github/workflows/test-docker-compose.yml": "on: push",
  });
  match((await stackDocuments(folder))[0].text, /1 compose file/);
  doesNotMatch((await contextDocuments(folder))[1].text, /9323/);
  doesNotMatch((await indexDocuments(folder))[1].text, /migration file/);
});
