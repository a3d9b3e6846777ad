// The values that settings files, deployments and charts give to each service.
import { baseName, folderOf, joinPath, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { type Data, FormatError } from "../../formats/data.ts";
import { parseDocuments } from "../../formats/documents.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { flatten, SETTINGS_FILE } from "../../projects/configuration/settings_files.ts";
import { type Deployment, ownDeployments } from "../../projects/containers/deployments.ts";
import { type Chart, helmCharts } from "../../projects/containers/helm.ts";
import { looseKey } from "../../projects/containers/owners.ts";
import { ownFiles, ownFilesNamed } from "../../projects/own_files.ts";
import type { LinkSources } from "./link_input.ts";

/** A value under a dotted key. It may hold a secret: only a host may be taken from it. */
export interface Entry {
  key: string;
  value: string;
  at: Evidence;
}

/** A value, and the service that is given it. */
export interface GivenValue extends Entry {
  service: string;
}

const OTHER_SETTINGS =
  /(^|\/)((config|settings)([._-][\w.-]{1,40})?|(configs?|conf|etc|settings)\/[\w.-]{1,80})\.(json|ya?ml|toml|ini|properties)$/;
const MODE_VARIABLES = /^\.env(\.(dev|development|prod|production|docker))?$/;
const OTHERS_FILE = /prometheus|grafana|otel|^application|(^|\/)\.\w/;
const FLAG = /(?:^|\s)--?([a-z][\w.-]{0,80})[= ]["']?([^\s"']{1,300})/gi;
/** The parts of a chart's values that say how it is reached, or where its images come from. */
const NOT_SETTINGS = /(^|\.)(ingress|image|\w*Probe|annotations|podAnnotations|service|virtualService)\./;

export function givenValues(sources: LinkSources): GivenValue[] {
  const { tree, map, configuration, services } = sources;
  const ofProjects = map.projects.flatMap(({ path }) =>
    [...configuration.settings(path), ...configuration.variables(path)]
      .map((entry) => ({ ...entry, service: services.ofFile(entry.at.file, path) }))
  );
  const ofDeployments = ownDeployments(tree, map).flatMap((deployment) => {
    const service = services.ofDeployment(deployment);
    const own = service === deployment.project ? [] : deployment.environment;
    const variables = own.map(({ name, value = "", at }) => ({ key: name, value, at }));
    return service ? [...variables, ...flagsOf(deployment)].map((entry) => ({ ...entry, service })) : [];
  });
  if (!services.areSeveral) return [...ofProjects, ...ofDeployments];
  const ofCharts = chartValues(sources);
  return [...ofProjects, ...ofDeployments, ...otherSettings(sources), ...ownVariables(sources), ...ofCharts];
}

function flagsOf({ arguments: words }: Deployment): Entry[] {
  const line = words.map(({ text }) => text).join(" ");
  return [...line.matchAll(FLAG)].map(([, key, value]) => {
    const { at } = words.find(({ text }) => text.includes(value!)) ?? words[0]!;
    return { key: key!, value: value!, at };
  });
}

/** The variables in a project's own folder, for each mode that it starts in. Those at the top are there for compose. */
function ownVariables({ tree, map }: LinkSources): GivenValue[] {
  const isInOwnFolder = (file: string) => file.includes("/") && folderOf(file) === map.projectOf(file);
  return ownFilesNamed(tree, MODE_VARIABLES).filter(isInOwnFolder)
    .flatMap((file) => entriesOfFile(tree, file).map((entry) => ({ ...entry, service: folderOf(file) })));
}

/** The settings that a service's own code loads. A config server's files are those of the services that they name. */
function otherSettings({ tree, map, services }: LinkSources): GivenValue[] {
  const names = map.projects.map(({ path }) => ({ path, key: looseKey(baseName(path)) })).filter(({ key }) => key);
  const isOfAnother = (file: string) =>
    names.some(({ path, key }) => path !== map.projectOf(file) && looseKey(stemOf(file)).startsWith(key));
  return ownFiles(tree).map(({ path }) => path)
    .filter((file) => OTHER_SETTINGS.test(file) && !SETTINGS_FILE.test(baseName(file)))
    .filter((file) => !OTHERS_FILE.test(file) && !OTHERS_FILE.test(baseName(file)) && !isOfAnother(file))
    .flatMap((file) => entriesOfFile(tree, file).map((entry) => ({ ...entry, service: services.ofFile(file) })));
}

/** The values of a file that may be a template or in another dialect, so that one which does not parse is not at fault. */
export function entriesOfFile(tree: Tree, file: string, name = file): Entry[] {
  try {
    return parseDocuments(name, tree.text(file, { quietly: true }) ?? "").flatMap((data) => entriesOf(data, file));
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

function entriesOf(data: Data, file: string): Entry[] {
  const entries: Entry[] = [];
  flatten(data, "", (key, { text, line }) => entries.push({ key, value: text!, at: { file, line } }));
  return entries;
}

function chartValues({ tree, map, services }: LinkSources): GivenValue[] {
  const all = ownDeployments(tree, map).flatMap((it) => {
    const service = services.ofDeployment(it);
    return service ? { ...it, service } : [];
  });
  const byName = new Map([
    ...map.projects.map(({ path }) => [looseKey(baseName(path)), path] as const),
    ...all.flatMap(({ hosts, service }) => hosts.map((host) => [looseKey(host), service] as const)),
  ]);
  byName.delete("");
  const byFolder = groupBy(all, ({ at }) => folderOf(at.file));
  return [...helmCharts(tree).values()].flatMap((chart) =>
    valuesOfChart(chart, new Set(byFolder.get(`${chart.folder}/templates`)?.map((it) => it.service)), byName)
  );
}

/** A value is for the service that a key above it is named after, else for the one that the chart deploys. */
function valuesOfChart(chart: Chart, deployed: Set<string>, byName: Map<string, string>): GivenValue[] {
  const own = deployed.size > 1 ? undefined : [...deployed][0] ?? byName.get(looseKey(chart.name));
  const entries = withVariableNames(entriesOf(chart.values, joinPath(chart.folder, "values.yaml")));
  return entries.filter(({ key }) => !NOT_SETTINGS.test(key)).flatMap((entry) => {
    const above = entry.key.split(".").slice(0, -1).slice(0, 2);
    const depth = own ? -1 : above.findIndex((name) => byName.has(looseKey(name)));
    const service = own ?? byName.get(looseKey(above[depth] ?? ""));
    return service ? { ...entry, key: entry.key.split(".").slice(depth + 1).join("."), service } : [];
  });
}

/** In a list of `name` and `value`, the name is the key. */
function withVariableNames(entries: Entry[]): Entry[] {
  const values = new Map(entries.map(({ key, value }) => [key, value]));
  return entries.map((entry) => {
    const item = /^(.*\.)\d+\.value$/.exec(entry.key)?.[1];
    const name = item && values.get(entry.key.replace(/value$/, "name"));
    return name ? { ...entry, key: item + name } : entry;
  });
}
