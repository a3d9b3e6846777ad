// https://docs.gradle.org/current/userguide/declaring_dependencies.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Dependency } from "../../inventory/types.ts";
import { perPath } from "../memo.ts";
import type { Plugin } from "../project_map.ts";
import { type Coordinates, fromCatalog } from "./gradle_catalog.ts";
import { conventionsOf } from "./gradle_conventions.ts";
import { expand, scriptAt, variableValue } from "./gradle_variables.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";
import type { ScriptText } from "./script_text.ts";
import { projectPathOf, referencedPath, rootProjectName, settingsAbove } from "./settings_gradle.ts";

const CONFIGURATION =
  /(?:^|[{;])[ \t]{0,40}(?:add\(["']|")?(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor)|(?:kapt|ksp)\w{0,20}|(?:testAndD|d)evelopmentOnly|classpath)(?:["'],|"?[ (])/gm;
const DEVELOPMENT = /test|^(kapt|ksp|developmentOnly)|annotationProcessor/i;
const PLUGIN =
  /\b(?:id|apply plugin:|apply\(plugin =|(kotlin))[ (]{1,2}["']([\w.-]+)["']\)?(?:[ .]version[ (](["'])?([^"'\s()]+))?/g;
const JAVA_VERSION =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility ?=? ?(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/;
/** A name alone, as in `implementation Libraries.guava`, that is no call and no file. */
const LONE_NAME = /^\(?([A-Za-z_]\w*(?:\.\w+)+)\)?\s*(?:[{}]|$)/;
const POSITIONAL = /^\(?"([\w.-]+)",\s{0,80}"([\w.-]+)"(?:,\s{0,80}(?:version = )?(?:"([^"]+)"|([\w.]+)))?/;
const LOOKED_UP = /\b(\w{1,40})\.find(Library|Bundle)\(["']([\w.-]+)/;
const RICH_VERSION = /^[^\n{]{1,200}\{\s{0,80}version ?\{\s{0,80}(?:strictly|require|prefer)[ (]{1,2}["']([^"'\n]+)/;
const OWN_OBJECT = /^(sourceSets|configurations|project|rootProject\.files|compose|tasks|it)\b/;

interface Declaration {
  configuration: string;
  statement: string;
  isConstraint: boolean;
  /** From a `version` block after it. */
  richVersion?: string;
  line: number;
}

export const buildGradle: ManifestReader = {
  fileName: /\.gradle(\.kts)?$/,
  read(tree, file) {
    if (!isBuildScript(tree, file)) return undefined;
    const script = scriptAt(tree, file)!;
    const scripts = [file, ...conventionsOf(tree, file)];
    const declared = scripts.flatMap((script) => dependenciesIn(tree, script)!);
    const isPlugin = ({ group }: Dependency) => group === "classpath";
    const java = script.find(JAVA_VERSION);
    const name = rootProjectName(tree, folderOf(file)) ?? (file.includes("/") ? baseName(folderOf(file)) : undefined);
    const path = projectPathOf(tree, folderOf(file));
    return {
      name,
      description: script.find(/^description ?= ?["']([^"'\n]*)/m).text,
      package: path ? { name: path, ecosystem: "maven" } : undefined,
      dependencies: declared.filter((it) => !isPlugin(it))
        .map((it) => ({ ...it, constraint: it.constraint ?? constrainedVersion(tree, scripts, it.name) })),
      plugins: [
        ...scripts.flatMap((script) => pluginsIn(tree, script)!).map((it) => ({
          ...it,
          version: it.version ?? versionAbove(tree, file, it.name),
        })),
        ...declared.filter(isPlugin).map(({ name, constraint, evidence }) => (
          { name, version: constraint, ecosystem: "maven", evidence }
        )),
      ],
      runtimes: runtimeFrom("Java", file, { ...java, text: java.text?.replace("_", ".") }),
    };
  },
};

/** Settings can give each project a script that is named after it. */
function isBuildScript(tree: Tree, file: string): boolean {
  const stem = baseName(file).replace(/\.gradle(\.kts)?$/, "");
  if (stem === "build") return true;
  const settings = settingsAbove(tree, folderOf(file));
  return stem.endsWith(baseName(folderOf(file))) && settings !== undefined &&
    scriptAt(tree, settings)!.text.includes("buildFileName");
}

/** Each declaration of a dependency: its configuration, and the text that follows. Constraints only bound versions. */
function declarationsIn(script: ScriptText): Declaration[] {
  const constraints = [...script.text.matchAll(/\bconstraints ?\{/g)]
    .map(({ index }) => [index, script.closingBracket(index)] as const);
  return [...script.text.matchAll(CONFIGURATION)]
    .map(({ 0: head, 1: configuration, index }) => {
      const start = index + head.length;
      const statement = /^(?:[^\n,]|,\s{0,80})*/.exec(script.text.slice(start, start + 2000).trimStart())![0];
      const isConstraint = constraints.some(([from, to]) => from < index && index < to);
      const richVersion = RICH_VERSION.exec(script.text.slice(start, start + 400))?.[1];
      return { configuration: configuration!, statement, isConstraint, richVersion, line: script.lineAt(start - 1) };
    });
}

/** The versions that a script's constraints, and its block for Spring's dependency management, give to names. */
const constraintsIn = perPath((tree, file) => {
  const script = scriptAt(tree, file)!;
  const statements = [
    ...declarationsIn(script).filter(({ isConstraint }) => isConstraint).map(({ statement }) => statement),
    ...script.text.match(/\bdependency[ (][^\n]{1,300}/g) ?? [],
  ];
  const found = statements.flatMap((statement) => coordinatesIn(statement, tree, file));
  return new Map(found.map(({ name, version }) => [name, version && expand(version, tree, file)]));
});

function constrainedVersion(tree: Tree, scripts: string[], name: string): string | undefined {
  return scripts.map((script) => constraintsIn(tree, script)!.get(name)).find(Boolean);
}

const dependenciesIn = perPath((tree, file): Dependency[] => {
  const declarations = declarationsIn(scriptAt(tree, file)!).filter(({ isConstraint }) => !isConstraint)
    .map((it) => ({ ...it, found: coordinatesIn(it.statement, tree, file) }));
  const unknown = declarations.filter(({ found, statement }) =>
    found.length === 0 && LONE_NAME.test(statement) && !OWN_OBJECT.test(statement)
  );
  if (unknown[0]) {
    const message = "Dependencies that are given by a name of unknown value are not listed";
    const remedy = "Declare them in a version catalog, or with their coordinates.";
    const place = { file, line: unknown[0].line, count: unknown.length };
    tree.gap({ kind: "unresolved", message, remedy, affects: ["dependencies"], ...place });
  }
  return declarations.flatMap(({ configuration, found, richVersion, line }) =>
    found.map(({ name, version = richVersion }): Dependency => ({
      name: expand(name, tree, file),
      constraint: version && expand(version, tree, file),
      scope: DEVELOPMENT.test(configuration) ? "development" : "runtime",
      ecosystem: "maven",
      group: configuration,
      ...declaredAt(file, { line }),
    }))
  );
});

/** Reads each way of naming a dependency: a project, a Kotlin module, a map, a string, a catalog's accessor, a variable. */
function coordinatesIn(statement: string, tree: Tree, file: string): Coordinates[] {
  const project = /\bproject\((?:path ?[:=] ?)?["']([^"']+)|\bprojects\.([\w.]+)/.exec(statement);
  if (project) return [{ name: referencedPath(tree, folderOf(file), project[1] ?? project[2]!) }];
  const [, kotlin, kotlinVersion] = /\bkotlin\("([\w-]+)"(?:, ?(?:version = )?"([^"]+))?/.exec(statement) ?? [];
  if (kotlin) return [{ name: `org.jetbrains.kotlin:kotlin-${kotlin}`, version: kotlinVersion }];
  const parts = POSITIONAL.exec(statement);
  if (parts) return [{ name: `${parts[1]}:${parts[2]}`, version: parts[3] ?? (parts[4] && `$${parts[4]}`) }];
  const [, catalog, table, alias] = LOOKED_UP.exec(statement) ?? [];
  if (alias) return fromCatalog(tree, folderOf(file), `${catalog}.${table === "Bundle" ? "bundles." : ""}${alias}`);
  const named = (key: string) => new RegExp(`\\b${key} ?[:=] ?(?:["']([^"']*)|(\\w+))`).exec(statement);
  const [group, artifact, version] = [named("group"), named("name"), named("version")];
  if (group && artifact) {
    return [{ name: `${group[1]}:${artifact[1]}`, version: version ? version[1] ?? `$${version[2]}` : undefined }];
  }
  const strings = coordinateStrings(statement);
  if (strings.length > 0) return strings;
  return (statement.match(/\b\w+(?:\.\w+)+|^\w+(?=\)?\s*$)/g) ?? []).flatMap((reference) => {
    const cataloged = fromCatalog(tree, folderOf(file), reference);
    return cataloged.length > 0
      ? cataloged
      : coordinateStrings(`"${variableValue(tree, file, reference, "libraries")}"`);
  });
}

function coordinateStrings(text: string): Coordinates[] {
  return [...text.matchAll(/["']([\w.${}-]+:[\w.${}-]+)(?::((?:\$\{[^{}]*\}|[^"':@])*))?/g)]
    .map(([, name, version]) => ({ name: name!, version: version || undefined }));
}

/** A plugin's version is given once for a build: by a project above, or by the settings. */
function versionAbove(tree: Tree, file: string, plugin: string): string | undefined {
  const above = foldersUpFrom(folderOf(file)).slice(1)
    .flatMap((folder) => [joinPath(folder, "build.gradle"), joinPath(folder, "build.gradle.kts")]);
  return [...above, settingsAbove(tree, folderOf(file)) ?? file].flatMap((script) => pluginsIn(tree, script)!)
    .find(({ name, version }) => name === plugin && version)?.version;
}

const pluginsIn = perPath((tree, file): Plugin[] => {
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
});
