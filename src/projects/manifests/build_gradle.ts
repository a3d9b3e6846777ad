// https://docs.gradle.org/current/userguide/declaring_dependencies.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../fs/paths.ts";
import type { Dependency } from "../../inventory/types.ts";
import type { Tree } from "../../tree/tree.ts";
import { perPath } from "../memo.ts";
import type { Plugin } from "../project_map.ts";
import { type Coordinates, fromCatalog, versionFromCatalog } from "./gradle_catalog.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";
import { ScriptText } from "./script_text.ts";

const CONFIGURATION =
  /(?:^|[{;])[ \t]{0,40}"?(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor)|(?:kapt|ksp)\w{0,20}|developmentOnly|classpath)"?[ (]/gm;
const PLUGIN =
  /\b(?:id|apply plugin:|apply\(plugin =|(kotlin))[ (]{1,2}["']([\w.-]+)["']\)?(?: version[ (](["'])?([^"'\s()]+))?/g;
const JAVA_VERSION =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility ?=? ?(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/;
const ASSIGNMENT = /\b(\w+)(?:["'][\])]?|: String)? ?(?:=|,|:|by extra\() ?["']([^"'\n$]*)["']/g;

const scriptAt = perPath((tree, file) => new ScriptText(tree.text(file) ?? "", "//"));

export const buildGradle: ManifestReader = {
  fileName: /^build\.gradle(\.kts)?$/,
  read(tree, file) {
    const script = scriptAt(tree, file)!;
    const declared = dependenciesIn(tree, file);
    const isPlugin = ({ group }: Dependency) => group === "classpath";
    const java = script.find(JAVA_VERSION);
    const name = rootProjectName(tree, folderOf(file)) ?? (file.includes("/") ? baseName(folderOf(file)) : undefined);
    return {
      name,
      description: script.find(/^description ?= ?["']([^"'\n]*)/m).text,
      package: name ? { name: `:${name}`, ecosystem: "maven" } : undefined,
      dependencies: declared.filter((it) => !isPlugin(it)),
      plugins: [
        ...pluginsIn(tree, file),
        ...declared.filter(isPlugin).map(({ name, constraint, evidence }) => (
          { name, version: constraint, ecosystem: "maven", evidence }
        )),
      ],
      runtimes: runtimeFrom("Java", file, { ...java, text: java.text?.replace("_", ".") }),
    };
  },
};

// https://docs.gradle.org/current/userguide/multi_project_builds.html
export const settingsGradle: ManifestReader = {
  fileName: /^settings\.gradle(\.kts)?$/,
  onlyGroups: true,
  read(tree, file) {
    const script = scriptAt(tree, file)!;
    const members = [...script.text.matchAll(/\binclude[ (](?:[\s,]{0,80}["'][\w:./-]+["'])+/g)]
      .flatMap(({ 0: statement, index }) => script.strings(index, index + statement.length));
    const patterns = members.map(({ text }) => joinPath(text.replaceAll(":", "/")));
    return { workspace: members[0] && { tool: "Gradle", patterns, line: members[0].line } };
  },
};

function rootProjectName(tree: Tree, folder: string): string | undefined {
  return ["settings.gradle", "settings.gradle.kts"]
    .map((name) => scriptAt(tree, joinPath(folder, name))!.find(/rootProject\.name ?= ?["']([^"'\n]+)/).text)
    .find(Boolean);
}

function dependenciesIn(tree: Tree, file: string): Dependency[] {
  const script = scriptAt(tree, file)!;
  return [...script.text.matchAll(CONFIGURATION)].flatMap(({ 0: head, 1: configuration, index }) => {
    const start = index + head.length;
    const statement = /^(?:[^\n,]|,\s{0,80})*/.exec(script.text.slice(start, start + 2000).trimStart())![0];
    const isDevelopment = /test|^(kapt|ksp|developmentOnly)|annotationProcessor/i.test(configuration!);
    return coordinatesIn(statement, tree, folderOf(file)).map(({ name, version }): Dependency => ({
      name: expand(name, tree, file),
      constraint: version && expand(version, tree, file),
      scope: isDevelopment ? "development" : "runtime",
      ecosystem: "maven",
      group: configuration,
      ...declaredAt(file, { line: script.lineAt(start - 1) }),
    }));
  });
}

/** Reads each way of naming a dependency: a project, a Kotlin module, a map, a string, a catalog's accessor. */
function coordinatesIn(statement: string, tree: Tree, folder: string): Coordinates[] {
  const project = /\bproject\((?:path ?[:=] ?)?["']([^"']+)|\bprojects\.([\w.]+)/.exec(statement);
  if (project) return [{ name: `:${(project[1] ?? project[2]!).split(/[:.]/).at(-1)}` }];
  const kotlin = /\bkotlin\("([\w-]+)"/.exec(statement)?.[1];
  if (kotlin) return [{ name: `org.jetbrains.kotlin:kotlin-${kotlin}` }];
  const named = (key: string) => new RegExp(`\\b${key} ?[:=] ?(?:["']([^"']*)|(\\w+))`).exec(statement);
  const [group, artifact, version] = [named("group"), named("name"), named("version")];
  if (group && artifact) {
    return [{ name: `${group[1]}:${artifact[1]}`, version: version ? version[1] ?? `$${version[2]}` : undefined }];
  }
  const strings = [...statement.matchAll(/["']([\w.${}-]+:[\w.${}-]+)(?::((?:\$\{[^{}]*\}|[^"':@])*))?/g)];
  if (strings.length > 0) return strings.map(([, name, version]) => ({ name: name!, version: version || undefined }));
  return (statement.match(/\b\w+(?:\.\w+)+/g) ?? []).flatMap((accessor) => fromCatalog(tree, folder, accessor));
}

function pluginsIn(tree: Tree, file: string): Plugin[] {
  const script = scriptAt(tree, file)!;
  const plugin = ({ name, version }: Coordinates, index: number): Plugin => (
    { name, version, ecosystem: "gradle", ...declaredAt(file, { line: script.lineAt(index) }) }
  );
  return [
    ...[...script.text.matchAll(PLUGIN)].map(({ 1: kotlin, 2: id, 3: quote, 4: version, index }) =>
      plugin(
        {
          name: kotlin ? `org.jetbrains.kotlin.${id}` : id!,
          version: version && expand(quote ? version : `$${version}`, tree, file),
        },
        index,
      )
    ),
    ...[...script.text.matchAll(/\balias\(([\w.]+)\)/g)].flatMap(({ 1: accessor, index }) =>
      fromCatalog(tree, folderOf(file), accessor!).map((coordinates) => plugin(coordinates, index))
    ),
  ];
}

/** The literal values that a folder's build script and `gradle.properties` assign. */
const variablesIn = perPath((tree, folder) => {
  const properties = tree.data(joinPath(folder, "gradle.properties")).entries;
  const assignments = ["build.gradle", "build.gradle.kts"]
    .flatMap((name) => [...scriptAt(tree, joinPath(folder, name))!.text.matchAll(ASSIGNMENT)]);
  return new Map([
    ...properties.map(([name, { text }]) => [name, text] as const),
    ...assignments.map(([, name, value]) => [name!, value] as const),
  ]);
});

/** Fills in `$name` and `${name}`. One that has no literal value stays as written. */
function expand(text: string, tree: Tree, file: string): string {
  return text.replace(/\$\{([^{}]*)\}|\$([\w.]+)/g, (written, braced, bare) => {
    const cataloged = versionFromCatalog(tree, folderOf(file), braced ?? bare);
    if (cataloged) return cataloged;
    const name = ((braced ?? bare) as string).match(/\w+/g)?.at(-1) ?? "";
    return foldersUpFrom(folderOf(file)).map((folder) => variablesIn(tree, folder)!.get(name)).find(Boolean) ?? written;
  });
}
