// Which files are product code. In each tree, a path that starts with `+` is source and one with `-` is not.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";
import { openWithSettings } from "../src/scan.ts";
import { FIXTURES, readFixture } from "./support/fixtures.ts";

const TREES = {
  "Python": {
    "+main.py": "from routers import (\n  users,\n  lab_test,  # results\n)\nimport shop.tests.api as api",
    "+routers/lab_test.py": "from .test_kits import kits\n@router.get('/a')\ndef test_results(): ...",
    "+routers/test_kits.py": "",
    "+user_stories.py": "",
    "+product_spec.py": "",
    "+shop/tests/__init__.py": "",
    "+shop/tests/api.py": "from ..fixtures import matches\nfrom . import test_api",
    "+shop/fixtures/matches.py": "",
    "-shop/tests/test_api.py": "import pytest",
    "-shop/tests/server.py": "",
    "-routers/test_users.py": "def test_list(): ...",
    "-test_server.py": "app = Flask(__name__)",
    "-worker/test.py": "import unittest",
    "-conftest.py": "from shop.tests import server",
    "+shop/settings/test.py": "from shop.tests import server",
    "+alembic/versions/3f2a_add_ab_test.py": "",
  },
  "Django": {
    "+site/settings.py": 'INSTALLED_APPS = [\n  "lab.tests.apps.Config",\n]',
    "+site/urls.py": 'urlpatterns = [path("", include("lab.tests.urls"))]',
    "+lab/tests/__init__.py": "",
    "+lab/tests/apps.py": "",
    "+lab/tests/urls.py": "from . import views",
    "+lab/tests/views.py": "",
    "+lab/tests/models.py": "",
    "+lab/tests/migrations/0001_initial.py": "",
    "-lab/tests/tests.py": "from django.test import TestCase",
    "-other/tests/models.py": "",
  },
  "JavaScript": {
    "+src/app.ts": 'import a from "./tests/index.js";\nimport b from "@/specs/b";\nconst c = require("./lab-test");\n' +
      'import("./testing/mock-server");\nimport "./__mocks__/db";\n// import "./e2e/old";\nimport "./order.spec";',
    "+src/tests/index.ts": 'export * from "./results";',
    "+src/tests/results.ts": "",
    "-src/tests/results.test.ts": 'describe("a", () => {});',
    "-src/tests/server.ts": "",
    "+src/specs/b.ts": "",
    "+src/lab-test.js": "",
    "+src/order.spec.ts": "export const spec = {};",
    "-src/testing/mock-server.ts": "",
    "-src/__mocks__/db.ts": "",
    "-src/e2e/old.ts": "",
    "-src/deno_test.ts": "Deno.test(function a() {});",
    "-src/Button.stories.tsx": "export default {};",
    "+src/setupTests.ts": 'import "./tests/server";',
    "+src/render.ts": 'import { vi } from "vitest";\nimport "./tests/server";',
    "-vitest.config.ts": 'import "./src/tests/server";',
    "+migrations/create_stories.js": "",
    "+pages/api/ab-test.ts": "export default handler;",
    "-pages/api/ab.test.ts": 'test("a", () => {});',
    "+app/tests/[id]/route.ts": "",
    "+routes/fixtures/index.js": "",
  },
  "folders that are named like suites": {
    "+lab-tests/controller.ts": "",
    "+lab-tests/service.ts": "",
    "-lab-tests/service.spec.ts": 'describe("a", () => {});',
    "+ab_test/models.py": "",
    "-checkout-tests/pay.js": 'describe("a", () => {});',
    "-checkout-tests/server.js": "",
    "-load-tests/run.js": "",
  },
  "copies of libraries": {
    "+app.js": ["vendor/orders", "vendor/chart", "vendor/router/index", "third_party/sso/routes", "public/vendor/a"]
      .map((name) => `require("./${name}");`).join("\n") + "\n// Copyright 2024 Shop",
    "+vendor/orders.js": "// Copyright 2021 Shop",
    "-vendor/chart.js": "/*! Chart v4 */",
    "-vendor/unused.js": "",
    "-vendor/router/index.js": "",
    "-vendor/router/LICENSE": "",
    "+third_party/sso/routes.js": "",
    "-third_party/admin/app.py": "",
    "-public/vendor/a.js": "",
  },
  "Go": {
    "-go.mod": "module example.com/shop",
    "+main.go": 'package main\nimport (\n\tlab "example.com/shop/internal/tests"\n\t"example.com/other/testing"\n)',
    "+user_stories.go": "",
    "+product_spec.go": "",
    "+internal/tests/routes.go": 'import "example.com/shop/fixtures"',
    "+fixtures/matches.go": "",
    "-internal/tests/routes_test.go": "",
    "-handlers/lab_test.go": "",
    "-testing/server.go": "",
    "+vendor/routes.go": "",
  },
  "Java and Kotlin": {
    "+app/Main.java": "import lab.tests.Routes;",
    "+lab/tests/Routes.java": "class Routes { Result result; }",
    "+lab/tests/Result.java": "",
    "-lab/tests/Stand.java": "",
    "+app/App.kt": "import lab.specs.routes",
    "+lab/specs/Routes.kt": "",
    "+src/main/java/shop/tests/LabTest.java": "",
    "-src/test/java/shop/Server.java": "",
  },
  "C#": {
    "-Lab/Lab.csproj": "<Project />",
    "+Lab/Models/LabTest.cs": "",
    "+Lab/Features/Tests/Controller.cs": "",
    "-Lab/OrderTests.cs": "using Xunit;",
    "-Checks/Checks.csproj": '<Project><PackageReference Include="xunit" /></Project>',
    "-Checks/BaseTest.cs": "",
    "-Lab.Tests/Server.cs": "",
  },
  "PHP": {
    "+app/Models/LabTest.php": "",
    "+app/Http/Controllers/Tests/ResultController.php": "",
    "+routes/web.php": "<?php use Lab\\Specs\\{Sheet};\nrequire __DIR__ . '/../testing/routes.php';",
    "+Specs/Sheet.php": "",
    "-composer.json": '{"autoload":{"psr-4":{"Match\\\\":"fixtures/"}},"autoload-dev":{"psr-4":{"T\\\\":"tests/"}}}',
    "+fixtures/Game.php": "",
    "+testing/routes.php": "",
    "-app/OrderTest.php": "<?php class OrderTest extends TestCase {}",
    "-src/Tests/OrderTest.php": "<?php use PHPUnit\\Framework\\TestCase;",
    "-src/Tests/Kernel.php": "",
    "-tests/LabTest.php": "",
  },
  "Ruby": {
    "+app/models/lab_test.rb": "",
    "+app/controllers/tests/results_controller.rb": "",
    "+db/migrate/20200101000000_create_lab_test.rb": "",
    "+app.rb": 'require_relative "specs/sheet"',
    "+specs/sheet.rb": "",
    "-app/components/card_spec.rb": "RSpec.describe Card do\nend",
    "-test/models/lab_test.rb": "",
    "-spec/dummy/app/models/post.rb": "",
  },
  "Rust": {
    "+src/main.rs": "mod lab_test;\npub mod specs;\n#[cfg(test)]\nmod tests;",
    "+src/lab_test.rs": "",
    "+src/specs/mod.rs": "mod sheet;",
    "+src/specs/sheet.rs": "",
    "-src/tests/mod.rs": "",
  },
  "SQL": {
    "+db/003_create_ab_test.sql": "",
    "+migrations/add_product_spec.sql": "",
    "-db/schema-test.sql": "",
    "-db/001_users_test.sql": "SELECT plan(1);",
    "-tests/migrations/001_users.sql": "",
  },
};

/** The same files, given only after a wait, as a browser gives them. */
function delayed(disk) {
  const later = (method) => (...args) => Promise.resolve().then(() => disk[method](...args));
  return {
    name: disk.name,
    list: later("list"),
    read: later("read"),
    readRange: later("readRange"),
    stat: later("stat"),
  };
}

for (const [name, tree] of Object.entries(TREES)) {
  Deno.test(`${name}: product code is source, and tests and copies are not`, async () => {
    const disk = memoryFileSystem(
      Object.fromEntries(Object.entries(tree).map(([path, text]) => [path.slice(1), text])),
    );
    const inventory = await scan(disk);
    const found = inventory.files.map(({ path, role }) => (role === "source" ? "+" : "-") + path);
    deepStrictEqual(found.sort(), Object.keys(tree).sort());
    deepStrictEqual(await scan(delayed(disk)), inventory);
  });
}

Deno.test("a vendor folder that a package manager filled is not entered", async () => {
  const { files } = await scan(memoryFileSystem({
    "api/go.mod": "module shop",
    "api/vendor/github.com/lib/pq/conn.go": "",
    "web/composer.json": "{}",
    "web/vendor/autoload.php": "",
  }));
  deepStrictEqual(files.map(({ path }) => path), ["api/go.mod", "web/composer.json"]);
});

/** Real tests, and folders that give no routes under another name. */
const FIXED_NAME = /^test$|\/src\/(pages|routes)$|supabase\/functions$|\/server\/api$/;

/** The fixture with one folder renamed, and with the imports of that folder following it. */
function renamed(files, folder, name) {
  const old = folder.split("/").at(-1).replace(/\W/g, "\\$&");
  const target = folder.replace(/[^/]+$/, name);
  const imports = new RegExp(`(?<=\\./|__dirname, "|example\\.com/\\w+/)${old}(?=["/])`, "g");
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path.startsWith(`${folder}/`) ? target + path.slice(folder.length) : path,
      text.replace(imports, name),
    ]),
  );
}

for (const fixture of readdirSync(FIXTURES)) {
  Deno.test(`${fixture} keeps its product code when a folder is named vendor or lab-tests`, async () => {
    const files = readFixture(fixture);
    const parents = (path) => path.split("/").slice(0, -1).map((_, last, names) => names.slice(0, last + 1).join("/"));
    const rolesOf = async (folder, name) => {
      const { tree } = await openWithSettings(memoryFileSystem(renamed(files, folder, name)), {});
      return tree.files.map(({ path, role }) => `${path.replace(name, "…")} ${role}`).sort();
    };
    for (const folder of new Set(Object.keys(files).flatMap(parents))) {
      if (FIXED_NAME.test(folder)) continue;
      const expected = await rolesOf(folder, "renamed");
      for (const name of ["vendor", "lab-tests"]) {
        deepStrictEqual(await rolesOf(folder, name), expected, `${folder} as ${name}`);
      }
    }
  });
}
