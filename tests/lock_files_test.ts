import { deepStrictEqual, equal, match } from "node:assert";
import * as fc from "npm:fast-check@5.0.1";
import semver from "npm:semver@7.8.6";
import { diff, memoryFileSystem, render, scan, uses } from "../mod.ts";
import { meets } from "../src/projects/locks/constraints.ts";
import { TestFolder } from "./support/cli.ts";
import { parseValid } from "./support/schemas.ts";
import { readTrees } from "./support/trees.ts";

const TREES = readTrees("lock_forms.txt");
const scanOf = (files) => scan(memoryFileSystem(files));

/** Each dependency that has a version as `project name version`, and each gap as `gap kind file`. */
function versionsIn({ projects, gaps }) {
  const locked = projects.flatMap(({ path, dependencies }) =>
    dependencies.flatMap(({ name, resolved, resolvedVariants }) =>
      resolved || resolvedVariants ? `${path} ${name} ${resolved ?? resolvedVariants.join("|")}` : []
    )
  );
  return [...locked, ...gaps.map(({ kind, file }) => `gap ${kind} ${file}`)].sort();
}

for (const { name, files, expected } of TREES) {
  Deno.test(`lock files: ${name}`, async () => {
    deepStrictEqual(versionsIn(parseValid("inventory", render(await scanOf(files), "json"))), expected.toSorted());
    const onWindows = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    deepStrictEqual(versionsIn(await scanOf(Object.fromEntries(onWindows))), expected.toSorted());
  });
}

Deno.test("a damaged lock file changes nothing but versions, and its gaps hide no fact", async () => {
  const withoutVersions = ({ projects }) =>
    JSON.stringify(projects, (key, it) => key.startsWith("resolved") ? undefined : it);
  const marks = fc.constantFrom("", "null", "[", "{", '"', "\n", "__proto__", "\n<<<<<<< HEAD\n");
  const survives = async ({ files }, at, length, mark) => {
    const damage = (text) => text.slice(0, at % text.length) + mark + text.slice(at % text.length + length);
    const damaged = Object.entries(files).map(([path, text]) => [path, /lock/.test(path) ? damage(text) : text]);
    const inventory = await scanOf(Object.fromEntries(damaged));
    equal(withoutVersions(inventory), withoutVersions(await scanOf(files)));
    deepStrictEqual(inventory.gaps.filter(({ affects, remedy }) => affects?.length !== 0 || !remedy), []);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...TREES), fc.nat(), fc.nat(300), marks, survives), {
    seed: 1,
    numRuns: 200,
  });
});

Deno.test("a range of npm allows the releases that npm's own library allows", async () => {
  const numbers = (minLength) => fc.array(fc.nat(2), { minLength, maxLength: 3 }).map((it) => it.join("."));
  const partial = fc.oneof(numbers(1), fc.constantFrom("1.x", "0.1.*", "1.x.x", "1.1.1-rc.1"));
  const clause = fc.tuple(fc.constantFrom("", "^", "~", ">", ">= ", "<", "<=", "=", "v"), partial).map((it) =>
    it.join("")
  );
  const range = fc.oneof(
    fc.array(clause, { minLength: 1, maxLength: 2 }).map((it) => it.join(" ")),
    fc.tuple(partial, partial).map((it) => it.join(" - ")),
  );
  const ranges = fc.array(range, { minLength: 1, maxLength: 2 }).map((it) => it.join(" || "));
  const agrees = (range, version) => equal(meets("npm", range, version), semver.satisfies(version, range));
  await fc.assert(fc.asyncProperty(ranges, numbers(3), async (...args) => await agrees(...args)), {
    seed: 1,
    numRuns: 3000,
  });
});

Deno.test("each ecosystem's constraints mean what its manual says", () => {
  const rows = [
    ["cargo", "1.2", "1.9.0", "2.0.0"],
    ["cargo", "0.0.3", "0.0.3", "0.0.4"],
    ["cargo", ">= 1.2, < 1.5", "1.4.9+wasi", "1.5.0"],
    ["cargo", "=1.0.0-rc.10", "1.0.0-rc.10", "1.0.0-rc.9"],
    ["pypi", "~=2.2", "2.9", "3.0"],
    ["pypi", "~=1.4.5", "1.4.9", "1.5.0"],
    ["pypi", "==1.1", "1.1.0+cpu", "1.1.1"],
    ["pypi", ">=1,!=1.3.*", "1.4", "1.3.2"],
    ["pypi", ">=2.1.0.post1", "2.1.0.post2", "2.1.0"],
    ["pypi", "~1.2", "1.2.7", "1.3.0"],
    ["rubygems", "~> 7.1", "7.2.1.1", "8.0.0"],
    ["rubygems", "~> 7.1.0, >= 7.1.3.2", "7.1.4", "7.1.3.1"],
    ["composer", "~1.2", "1.9.0", "2.0.0"],
    ["composer", "^6.4|7.1.*@dev", "7.1.3", "7.2.0"],
    ["maven", "5.3.1.RELEASE", "5.3.2.RELEASE", "5.3.0.RELEASE"],
    ["maven", "1.+", "1.7", "2.0"],
    ["maven", "[1.0, 2.0[", "1.7", "2.0"],
    ["maven", "1.7!!", "1.7", "1.8"],
  ];
  for (const [ecosystem, constraint, inside, outside] of rows) {
    deepStrictEqual([inside, outside].map((it) => meets(ecosystem, constraint, it)), [true, false], constraint);
  }
});

const lockedAt = (version, folder = ".", padding = "") => ({
  [`${folder}/package.json`]: '{ "dependencies": { "express": "^4.0.0" } }',
  [`${folder}/package-lock.json`]: JSON.stringify({ padding, packages: { "node_modules/express": { version } } }),
});

Deno.test("a lock file may be larger than other files", async () => {
  deepStrictEqual(versionsIn(await scanOf(lockedAt("4.1.0", ".", "x".repeat(3e6)))), [". express 4.1.0"]);
});

Deno.test("diff shows another locked version, and none that only one side knows", async () => {
  const [before, after] = [await scanOf(lockedAt("4.1.0")), await scanOf(lockedAt("4.2.0"))];
  deepStrictEqual(diff(before, after).changes.map(({ detail, breaking }) => [detail, breaking]), [[
    "resolved: 4.1.0 → 4.2.0",
    false,
  ]]);
  delete before.projects[0].dependencies[0].resolved;
  deepStrictEqual([diff(before, after).changes, diff(after, before).changes], [[], []]);
});

Deno.test("uses lists a package's projects, oldest version first, and warns of what it could not read", async () => {
  using folder = new TestFolder({
    ...lockedAt("4.10.0", "a"),
    ...lockedAt("4.9.0", "b"),
    ...lockedAt("3.0.0", "c"),
    "d/requirements.txt": "Typing_Extensions==4.0",
    "e/build.gradle": "dependencies { implementation 'com.google.guava:guava:33.0' }",
    CODEOWNERS: "/b/ @acme/cart",
  });
  const found = parseValid("uses", (await folder.reposcan(["uses", "express", "--format", "json"])).stdout);
  deepStrictEqual(found.map(({ project, resolved }) => [project, resolved]), [["b", "4.9.0"], ["a", "4.10.0"], [
    "c",
    undefined,
  ]]);
  const { stdout, stderr } = await folder.reposcan(["uses", "express"]);
  match(stdout, /4\.9\.0 +\^4\.0\.0 +express +b +runtime +b\/package\.json:1 +@acme\/cart/);
  match(stderr, /c\/package-lock\.json/);
  const inventory = JSON.parse((await folder.reposcan(["scan", "--format", "json"])).stdout);
  const projectsOf = (name) => uses(inventory, name).map(({ project }) => project);
  deepStrictEqual(["typing-extensions", "guava", "expres"].map(projectsOf), [["d"], ["e"], []]);
});
