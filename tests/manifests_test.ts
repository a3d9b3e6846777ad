import { deepStrictEqual, equal } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";
import { DEPENDENCIES, WORKSPACES } from "./support/manifests.ts";

for (const [files, expected] of DEPENDENCIES) {
  Deno.test(`dependencies of ${Object.keys(files).join(" with ")}: ${expected}`, async () => {
    const { projects: [{ dependencies }], gaps } = await scan(memoryFileSystem(files));
    const words = dependencies.map((it) => `${it.scope === "development" ? "*" : ""}${it.name} ${it.constraint}`);
    equal(words.join(", "), expected);
    deepStrictEqual(gaps, []);
  });
}

for (const files of WORKSPACES) {
  Deno.test(`${Object.keys(files)[0]} names the members of its workspace`, async () => {
    deepStrictEqual((await scan(memoryFileSystem(files))).workspaces.map(({ members }) => members), [["api"]]);
  });
}

Deno.test("a technology comes from a dependency, an image or a scheme, and never from prose", async () => {
  const { technologies } = await scan(memoryFileSystem({
    "README.md": "We thought of Kafka and MongoDB.",
    "package.json": '{"dependencies":{"react":"19.0.0"}}',
    "compose.yaml": "services:\n  db:\n    image: postgres:16-alpine\n",
    ".env.example": "CACHE_URL=redis://cache:6379\n",
  }));
  const versions = new Map(technologies.map(({ name, version }) => [name, version]));
  deepStrictEqual([versions.get("React"), versions.get("PostgreSQL"), versions.has("Redis")], ["19.0.0", "16", true]);
  deepStrictEqual([...versions.keys()].filter((name) => /Kafka|Mongo/.test(name)), []);
});

Deno.test("the words of a Java package do not make its server a tool", async () => {
  const { projects: [{ entryPoints }] } = await scan(memoryFileSystem({
    "build.gradle": "dependencies { implementation 'org.springframework.boot:spring-boot-starter-web' }",
    "src/main/java/com/example/ClinicApp.java":
      "@SpringBootApplication class ClinicApp { public static void main(String[] a) {} }",
  }));
  deepStrictEqual(entryPoints.map(({ type, command }) => [type, command]), [["server", "gradle bootRun"]]);
});

Deno.test("a Gradle plugin takes its version from the catalog, and has none where that is unknown", async () => {
  const script = { "build.gradle.kts": 'plugins { id("org.springframework.boot") version libs.versions.boot.get() }' };
  const versionIn = async (files) =>
    (await scan(memoryFileSystem(files))).technologies.find(({ name }) => name === "Spring Boot").version;
  equal(await versionIn({ ...script, "gradle/libs.versions.toml": '[versions]\nboot="3.5.0"' }), "3.5.0");
  equal(await versionIn(script), undefined);
});
