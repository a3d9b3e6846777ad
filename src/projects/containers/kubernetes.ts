// https://kubernetes.io/docs/reference/kubernetes-api/
import type { Tree } from "../../folder/tree/tree.ts";
import { type Data, FormatError } from "../../formats/data.ts";
import { parseYaml } from "../../formats/yaml.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";
import { withChartValues } from "./helm.ts";
import { type ImageReference, parseImage } from "./image_reference.ts";
import { generatedConfigMaps, replacedImage } from "./kustomize.ts";
import { type ContainerVariable, parsePort, variablesIn } from "./variables.ts";

/** Any Kubernetes object. In one from a Helm chart, each text may hold `TEMPLATE_HOLE`. */
export interface Resource {
  kind: string;
  name: string;
  at: Evidence;
  data: Data;
}

/** An object that runs containers. */
export interface Workload extends Resource {
  /** The labels of its pods. */
  labels: Map<string, string>;
  /** With sidecars, but without the init containers that end before the others start. */
  containers: Container[];
  /** A CronJob's cron expression. */
  schedule?: { expression: string; at: Evidence };
}

/** A container of a workload. */
export interface Container {
  image?: ImageReference;
  ports: { port: number; at: Evidence }[];
  /** With the values that it takes from ConfigMaps. */
  environment: ContainerVariable[];
  /** The words of `command` and `args`. */
  arguments: { text: string; at: Evidence }[];
}

/** A host name for the workloads whose pods have every label of `selector`. */
export interface Service extends Resource {
  selector: Map<string, string>;
}

/** The Kubernetes objects of a tree. */
export interface Kubernetes {
  resources: Resource[];
  workloads: Workload[];
  services: Service[];
}

/** The entries of the ConfigMaps of each name. */
type ConfigMaps = Map<string, ContainerVariable[]>;

/** The path from a workload of each kind to its pod. */
const POD_PATHS = new Map<string, string[]>([
  ["Pod", []],
  ["CronJob", ["spec", "jobTemplate", "spec", "template"]],
]);

/** A tree can hold much JSON, so only that which is named for the job is opened. */
const DEPLOYMENT_PATH = /k8s|kube|deploy|manifest|openshift|pod|service|controller|^[^/]+$/i;
const JSON_RESOURCE = /^\s*\{\s*"(apiVersion|kind)": ?"[\w./-]+",\s*"(apiVersion|kind)"/;

/** Reads every YAML or JSON file that has an `apiVersion` and a `kind`. */
export const kubernetes: (tree: Tree) => Kubernetes = perTree((tree) => {
  const resources = ownFilesNamed(tree, /(?<!-lock)\.(ya?ml|json)$/).flatMap((file) => resourcesIn(tree, file));
  const configMaps = configMapsIn(tree, resources);
  return {
    resources,
    workloads: resources.flatMap((resource) => readWorkload(tree, resource, configMaps) ?? []),
    services: resources.filter(({ kind }) => kind === "Service").map(readService),
  };
});

/** Those that are written out, and those that Kustomize generates. */
function configMapsIn(tree: Tree, resources: Resource[]): ConfigMaps {
  const configMaps: ConfigMaps = new Map();
  const add = (name: string, entries: ContainerVariable[]) =>
    configMaps.set(name, [...configMaps.get(name) ?? [], ...entries]);
  for (const { name, data, at } of resources.filter(({ kind }) => kind === "ConfigMap")) {
    add(name, variablesIn(data.get("data"), at.file));
  }
  for (const { name, entries } of generatedConfigMaps(tree)) add(name, entries);
  return configMaps;
}

function resourcesIn(tree: Tree, file: string): Resource[] {
  const isJson = file.endsWith(".json");
  if (isJson && !DEPLOYMENT_PATH.test(file)) return [];
  const text = tree.text(file, { quietly: isJson }) ?? "";
  const isResource = isJson
    ? JSON_RESOURCE.test(text.slice(0, 200))
    : text.includes("apiVersion:") && /^kind:/m.test(text);
  if (!isResource) return [];
  return (text.includes("{{") ? templateDocuments(withChartValues(tree, file, text)) : tree.documents(file))
    .flatMap((data) => data.get("kind").text?.endsWith("List") ? data.get("items").items : data)
    .flatMap((data) => {
      const { text: kind, line } = data.get("kind");
      return kind ? { kind, name: data.get("metadata", "name").text ?? "", at: { file, line }, data } : [];
    });
}

/** A template is not YAML until it is rendered, so one that does not parse is not at fault. */
function templateDocuments(text: string): Data[] {
  try {
    return parseYaml(text);
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

function readWorkload(tree: Tree, resource: Resource, configMaps: ConfigMaps): Workload | undefined {
  const { file } = resource.at;
  const pod = resource.data.get(...POD_PATHS.get(resource.kind) ?? ["spec", "template"]);
  const sidecars = pod.get("spec", "initContainers").items.filter((it) => it.get("restartPolicy").text === "Always");
  const containers = [...pod.get("spec", "containers").items, ...sidecars]
    .map((data) => readContainer(data, file, configMaps))
    .map((container) => ({ ...container, image: replacedImage(tree, container.image) }));
  if (containers.length === 0) return undefined;
  const { text: expression, line } = resource.data.get("spec", "schedule");
  const schedule = expression ? { expression, at: { file, line } } : undefined;
  return { ...resource, labels: labelsOf(pod.get("metadata", "labels")), containers, schedule };
}

function readContainer(container: Data, file: string, configMaps: ConfigMaps): Container {
  const at = ({ line }: Data) => ({ file, line });
  const entriesOf = (reference: Data) => configMaps.get(reference.get("name").text ?? "") ?? [];
  const own = container.get("env").items.flatMap((variable) => {
    const name = variable.get("name").text;
    const reference = variable.get("valueFrom", "configMapKeyRef");
    const entry = entriesOf(reference).find((entry) => entry.name === reference.get("key").text);
    return name ? { value: variable.get("value").text, at: at(variable), ...entry, name } : [];
  });
  const shared = container.get("envFrom").items.flatMap((from) =>
    entriesOf(from.get("configMapRef")).map((it) => ({ ...it, name: (from.get("prefix").text ?? "") + it.name }))
  );
  return {
    image: parseImage(container.get("image").text, at(container.get("image"))),
    ports: container.get("ports").items.map((entry) => entry.get("containerPort")).flatMap((data) => {
      const port = parsePort(data.text);
      return port ? { port, at: at(data) } : [];
    }),
    arguments: ["command", "args"].flatMap((key) => container.get(key).items)
      .map((word) => ({ text: word.text ?? "", at: at(word) })),
    environment: withReferences([...own, ...shared.filter(({ name }) => !own.some((it) => it.name === name))]),
  };
}

/** Fills in each `$(NAME)` that names another of the variables. */
function withReferences(variables: ContainerVariable[]): ContainerVariable[] {
  const valueOf = (written: string, name: string) => variables.find((it) => it.name === name)?.value ?? written;
  return variables.map((it) => ({ ...it, value: it.value?.replace(/\$\((\w+)\)/g, valueOf) }));
}

function readService(resource: Resource): Service {
  return { ...resource, selector: labelsOf(resource.data.get("spec", "selector")) };
}

function labelsOf(data: Data): Map<string, string> {
  return new Map(data.entries.map(([name, value]) => [name, value.text ?? ""]));
}
