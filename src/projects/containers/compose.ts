// https://docs.docker.com/reference/compose-file/services/
import type { Data } from "../../formats/data.ts";
import { folderOf, joinPath } from "../../fs/paths.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Tree } from "../../tree/tree.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";
import { type ImageReference, parseImage } from "./image_reference.ts";
import { type ContainerVariable, expandVariables, parsePort } from "./variables.ts";

/** A service of one compose file. Paths are relative to the scanned folder, and variables have their defaults. */
export interface ComposeService {
  name: string;
  at: Evidence;
  /** Other host names: `container_name`, `hostname` and network aliases. */
  aliases: string[];
  image?: ImageReference;
  build?: { context: string; dockerfile: string };
  command?: string;
  /** `port` is the one inside the container. */
  ports: { port: number; published?: number; at: Evidence }[];
  environment: ContainerVariable[];
  envFiles: string[];
  dependsOn: string[];
}

const FILE_NAME = /(^|[._-])compose([._-][\w.-]{1,100})?\.ya?ml(\.(example|sample|dist))?$/i;

/** The services of every compose file of a tree. A service that several files define is listed once for each. */
export const composeServices: (tree: Tree) => ComposeService[] = perTree((tree) =>
  ownFilesNamed(tree, FILE_NAME).flatMap((file) => {
    const defaults = tree.data(joinPath(folderOf(file), ".env"));
    const expand = (text: string) => expandVariables(text, (name) => defaults.get(name).text);
    return tree.data(file).get("services").entries.map(([name, service]) => readService(name, service, file, expand));
  })
);

function readService(name: string, service: Data, file: string, expand: (text: string) => string): ComposeService {
  const at = ({ line }: Data) => ({ file, line });
  const textOf = (data: Data) => data.text === undefined ? undefined : expand(data.text);
  const build = service.get("build");
  const context = joinPath(folderOf(file), textOf(build) ?? textOf(build.get("context")) ?? ".");
  const dependsOn = service.get("depends_on");
  return {
    name,
    at: at(service),
    aliases: [
      ...service.get("container_name").texts,
      ...service.get("hostname").texts,
      ...service.get("networks").entries.flatMap(([, network]) => network.get("aliases").texts),
    ].map(expand),
    image: parseImage(textOf(service.get("image")), at(service.get("image"))),
    build: build.value
      ? { context, dockerfile: joinPath(context, textOf(build.get("dockerfile")) ?? "Dockerfile") }
      : undefined,
    command: service.get("command").texts.join(" ") || undefined,
    ports: [...service.get("ports").items, ...service.get("expose").items].flatMap((entry) => {
      const [target, published] = textOf(entry)?.split(":").reverse() ??
        [textOf(entry.get("target")), textOf(entry.get("published"))];
      const port = parsePort(target);
      return port ? { port, published: parsePort(published), at: at(entry) } : [];
    }),
    environment: variablesOf(service.get("environment")).map(([name, value, data]) => (
      { name, value: value && expand(value), at: at(data) }
    )),
    envFiles: service.get("env_file").items
      .flatMap((entry) => textOf(entry) ?? textOf(entry.get("path")) ?? [])
      .map((path) => joinPath(folderOf(file), path)),
    dependsOn: [...dependsOn.texts, ...dependsOn.entries.map(([other]) => other)],
  };
}

/** Reads both forms: a map, and a list of `NAME=value`. */
function variablesOf(environment: Data): [name: string, value: string | undefined, data: Data][] {
  if (environment.entries.length > 0) return environment.entries.map(([name, data]) => [name, data.text, data]);
  return environment.items.filter(({ text }) => text).map((data) => {
    const [name, ...value] = data.text!.split("=");
    return [name!, value.length > 0 ? value.join("=") : undefined, data];
  });
}
