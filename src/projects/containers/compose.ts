// https://docs.docker.com/reference/compose-file/services/
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perPath, perTree } from "../memo.ts";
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
  /** The text of a Dockerfile that the service holds itself, and the line of its key. */
  inlineDockerfile?: { text: string; line: number };
  /** The words of `entrypoint` and `command`. */
  arguments: { text: string; at: Evidence }[];
  /** `port` is the one inside the container. */
  ports: { port: number; published?: number; at: Evidence }[];
  environment: ContainerVariable[];
  envFiles: string[];
  dependsOn: { name: string; at: Evidence }[];
  /** The other names under which it reaches services. */
  links: { name: string; alias: string }[];
  /** The folders and files of the host that it mounts. */
  mounts: string[];
  labels: ContainerVariable[];
}

const FILE_NAME = /(^|[._-])compose([._-][\w.-]{1,100})?\.ya?ml(\.(example|sample|dist))?$/i;
const MAX_EXTENDS = 8;

/** The services of every compose file of a tree. A service that several files define is listed once for each. */
export const composeServices: (tree: Tree) => ComposeService[] = perTree((tree) =>
  composeFiles(tree).flatMap((file) =>
    tree.data(file).get("services").entries.map(([name]) => extendedService(tree, file, name))
  )
);

/** Those that are named so, those that an `.env` lists, and all that they include. */
function composeFiles(tree: Tree): string[] {
  const listed = ownFilesNamed(tree, /^\.env$/).filter((file) => tree.text(file)?.includes("COMPOSE_FILE"))
    .flatMap((file) =>
      tree.data(file).get("COMPOSE_FILE").text?.split(/[:;]/).map((it) => joinPath(folderOf(file), it)) ?? []
    );
  const files = new Set([...ownFilesNamed(tree, FILE_NAME), ...listed]);
  for (const file of files) {
    const paths = tree.data(file).get("include").items.flatMap((entry) => entry.text ?? entry.get("path").texts);
    for (const path of paths) files.add(joinPath(folderOf(file), path));
  }
  return [...files];
}

/** The variables of a folder's `.env`. Each may be built from those before it. */
const defaultsIn = perPath((tree, folder) => {
  const values = new Map<string, string>();
  for (const [name, { text = "" }] of tree.data(joinPath(folder, ".env")).entries) {
    values.set(name, expandVariables(text, (other) => values.get(other)));
  }
  return values;
});

// https://docs.docker.com/reference/compose-file/services/#extends
function extendedService(tree: Tree, file: string, name: string, depth = 0): ComposeService {
  const data = tree.data(file).get("services", name);
  const own = readService(name, data, file, defaultsIn(tree, folderOf(file))!);
  const baseName = data.get("extends").text ?? data.get("extends", "service").text;
  if (!baseName || depth === MAX_EXTENDS) return own;
  const baseFile = data.get("extends", "file").text;
  const base = extendedService(tree, baseFile ? joinPath(folderOf(file), baseFile) : file, baseName, depth + 1);
  const overridden = new Set(own.environment.map((it) => it.name));
  return {
    ...own,
    image: own.image ?? base.image,
    build: own.build ?? base.build,
    ports: [...own.ports, ...base.ports],
    environment: [...own.environment, ...base.environment.filter((it) => !overridden.has(it.name))],
    envFiles: [...own.envFiles, ...base.envFiles],
    dependsOn: [...own.dependsOn, ...base.dependsOn],
    labels: [...own.labels, ...base.labels],
    mounts: [...own.mounts, ...base.mounts],
  };
}

function readService(name: string, service: Data, file: string, defaults: Map<string, string>): ComposeService {
  const at = ({ line }: Data) => ({ file, line });
  const expand = (text: string) => expandVariables(text, (name) => defaults.get(name));
  const textOf = (data: Data) => data.text === undefined ? undefined : expand(data.text);
  const build = service.get("build");
  const written = textOf(build) ?? textOf(build.get("context")) ?? ".";
  const context = joinPath(folderOf(file), written);
  const inline = build.get("dockerfile_inline");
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
    build: build.value && !/^(\w+:\/\/|git@)/.test(written)
      ? { context, dockerfile: joinPath(context, textOf(build.get("dockerfile")) ?? "Dockerfile") }
      : undefined,
    inlineDockerfile: inline.text ? { text: expand(inline.text), line: inline.line } : undefined,
    arguments: ["entrypoint", "command"].flatMap((key) => service.get(key).items)
      .map((word) => ({ text: textOf(word) ?? "", at: at(word) })),
    ports: [...service.get("ports").items, ...service.get("expose").items].flatMap((entry) => {
      const [target, published] = textOf(entry)?.split(":").reverse() ??
        [textOf(entry.get("target")), textOf(entry.get("published"))];
      const port = parsePort(target);
      return port ? { port, published: parsePort(published), at: at(entry) } : [];
    }),
    // A variable without a value is passed through.
    environment: variablesOf(service.get("environment")).map(([name, value, data]) => (
      { name, value: value === undefined ? defaults.get(name) : expand(value), at: at(data) }
    )),
    labels: [service.get("labels"), service.get("deploy", "labels")].flatMap(variablesOf)
      .map(([name, value = "", data]) => ({ name: expand(name), value: expand(value), at: at(data) })),
    envFiles: service.get("env_file").items
      .flatMap((entry) => textOf(entry) ?? textOf(entry.get("path")) ?? [])
      .map((path) => joinPath(folderOf(file), path)),
    dependsOn: [...dependsOn.items.map((it) => [it.text ?? "", it] as const), ...dependsOn.entries]
      .map(([other, data]) => ({ name: other, at: at(data) })),
    links: service.get("links").texts.map((link) => link.split(":")).map(([name = "", alias = name]) => ({
      name,
      alias,
    })),
    mounts: service.get("volumes").items
      .flatMap((entry) => textOf(entry)?.split(":")[0] ?? textOf(entry.get("source")) ?? [])
      .filter((source) => source.startsWith("."))
      .map((source) => joinPath(folderOf(file), source)),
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
