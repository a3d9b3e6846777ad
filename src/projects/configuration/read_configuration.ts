import { folderOf, foldersUpFrom } from "../../folder/paths.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { memoized } from "../../inventory/memoized.ts";
import { isSecret, secrecyOf } from "../../inventory/secrets/names.ts";
import { MASK } from "../../inventory/secrets/shapes.ts";
import { ownDeployments } from "../containers/deployments.ts";
import { dockerfiles } from "../containers/dockerfile.ts";
import { storeIn } from "../containers/image_reference.ts";
import { variablesOfFile } from "../containers/variables.ts";
import { ownFilesNamed } from "../own_files.ts";
import type { ProjectMap } from "../project_map.ts";
import { ConfigServer } from "./config_server.ts";
import type { Configuration, ConfiguredValue } from "./configuration.ts";
import { entriesIn, entriesInForce, type SettingEntry, SETTINGS_FILE } from "./settings_files.ts";

/** Only an example is read: a real `.env` holds one person's values, and their secrets. */
const ENV_EXAMPLE = /^\.?env[.-](example|sample|template|dist|defaults?)$|\.env\.example$/;
const PLACEHOLDER = /\$\{([^${}:]+)(?::-?([^${}]*))?\}/g;
const MAX_PLACEHOLDER_DEPTH = 5;

type EntriesOf = (project: string) => SettingEntry[];

/** A key without regard to case and to how its parts are separated. */
function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_.:]/g, "");
}

/** The entries of a project's settings files, and of those that a config server has for it. */
function settingsReader(tree: Tree, map: ProjectMap): EntriesOf {
  const server = new ConfigServer(tree, map);
  const own = ownFilesNamed(tree, SETTINGS_FILE).filter((file) => isSettings(file) && !server.isShared(file));
  const settingsFiles = groupBy(own, map.projectOf);
  return memoized((project) => {
    const read = (files: string[] = []) => files.flatMap((file) => entriesIn(tree, file) ?? []);
    const entries = read(settingsFiles.get(project));
    const name = entries.find(({ key }) => key === "spring.application.name")?.value;
    return name ? [...entries, ...read(server.filesFor(name))] : entries;
  });
}

/** The variables that deployments, Dockerfiles and examples give a project. */
function variablesReader(tree: Tree, map: ProjectMap): EntriesOf {
  const examples = groupBy(ownFilesNamed(tree, ENV_EXAMPLE), folderOf);
  const deployed = groupBy(ownDeployments(tree, map), ({ project }) => project ?? "");
  const built = groupBy(dockerfiles(tree).filter(({ base }) => !storeIn(base)), ({ file }) => map.projectOf(file));
  return memoized((project): SettingEntry[] => {
    const fromExamples = foldersUpFrom(project).flatMap((folder) => examples.get(folder) ?? [])
      .flatMap((file) => variablesOfFile(tree, file));
    return [
      ...[...deployed.get(project) ?? [], ...built.get(project) ?? []].flatMap(({ environment }) => environment),
      ...fromExamples,
    ]
      .flatMap(({ name, value, at }) => value === undefined ? [] : { key: name, value, at, isOverlay: false });
  });
}

/** The entries in force, by their relaxed keys. */
function indexOf(entriesOf: EntriesOf): (project: string) => Map<string, SettingEntry> {
  return memoized((project) =>
    new Map(entriesInForce(entriesOf(project)).reverse().map((it) => [relaxed(it.key), it]))
  );
}

/** Reads what the projects' settings and deployment files say, each file when it is first needed. */
export function readConfiguration(tree: Tree, map: ProjectMap, lessons: Lessons): Configuration {
  const [settingsOf, variablesOf] = [settingsReader(tree, map), variablesReader(tree, map)];
  const settings = indexOf(settingsOf);
  const variables = indexOf((it) => [...variablesOf(it), ...settingsOf(it).flatMap(launchVariable)]);

  function expand(project: string, { key, value, at }: SettingEntry): ConfiguredValue | undefined {
    const lookUp = (name: string) =>
      lessons.valueOf(name) ?? (settings(project).get(relaxed(name)) ?? variables(project).get(relaxed(name)))?.value;
    for (let depth = 0; depth < MAX_PLACEHOLDER_DEPTH && value.length < 4096; depth++) {
      value = value.replace(PLACEHOLDER, (written, name, fallback) => {
        const filled = (relaxed(name) === relaxed(key) ? undefined : lookUp(name)) ?? fallback;
        const isWithheld = filled === undefined ? secrecyOf(name) === "certain" : isSecret(name, filled);
        return isWithheld ? MASK : filled ?? written;
      });
    }
    return isSecret(key, value) || value === MASK ? undefined : { value: withoutCredentials(value), at };
  }

  function given(name: string): string | undefined {
    const value = lessons.valueOf(name);
    return value === undefined || isSecret(name, value) ? undefined : withoutCredentials(value);
  }

  const find = (index: typeof settings) => (project: string, key: string) => {
    const value = given(key);
    const entry = index(project).get(relaxed(key));
    if (value !== undefined) return { value, at: entry?.at ?? { file: project, line: 1 }, isGiven: true };
    const found = entry && expand(project, entry);
    return found?.value.includes("${") ? undefined : found;
  };
  const all = (entriesOf: EntriesOf) =>
    memoized((project) =>
      entriesOf(project).flatMap((entry) => {
        const found = expand(project, entry);
        return found ? { ...found, key: entry.key } : [];
      })
    );
  return {
    setting: find(settings),
    environment: find(variables),
    settings: all(settingsOf),
    variables: all(variablesOf),
  };
}

/** A variable that a profile of `launchSettings.json` starts the project with. */
function launchVariable(entry: SettingEntry): SettingEntry | [] {
  const key = entry.key.startsWith("profiles.") ? entry.key.split(".environmentVariables.")[1] : undefined;
  return key ? { ...entry, key } : [];
}

/** Tools keep files of the same names in hidden folders. */
function isSettings(file: string): boolean {
  return !/(^|\/)\.\w/.test(file) && (!file.endsWith(".rb") || file.endsWith("config/application.rb"));
}
