// https://docs.npmjs.com/cli/configuring-npm/package-json
import { folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Dependency } from "../../inventory/types.ts";
import { sourceBehind } from "../entry_points/built_files.ts";
import { declaredAt, type ManifestReader, runtimeFrom, workspaceFrom } from "./manifest.ts";

const SECTIONS = [
  ["dependencies", "runtime", undefined],
  ["optionalDependencies", "runtime", "optional"],
  ["peerDependencies", "runtime", "peer"],
  ["devDependencies", "development", undefined],
] as const;

/** The files that only one package manager writes. */
const MANAGER_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
};

export const packageJson: ManifestReader = {
  fileName: /^package\.json$/,
  read(tree, file) {
    const data = tree.data(file);
    // Such a file only tells Node how to load the modules below it.
    if (file.includes("/") && data.entries.length === 1 && data.get("type").exists) return undefined;
    const name = data.get("name").text;
    const manager = packageManager(tree, folderOf(file));
    const workspaces = data.get("workspaces");
    const members = workspaces.get("packages").exists ? workspaces.get("packages") : workspaces;
    return {
      name,
      description: data.get("description").text,
      package: name ? { name, ecosystem: "npm" } : undefined,
      dependencies: SECTIONS.flatMap(([section, scope, group]) =>
        data.get(section).entries.map(([key, value]): Dependency => (
          { ...requirement(tree, file, key, value), scope, ecosystem: "npm", group, ...declaredAt(file, value) }
        ))
      ),
      runtimes: [
        ...runtimeFrom("Node.js", file, data.get("engines", "node")),
        ...runtimeFrom("Node.js", file, data.get("volta", "node")),
        ...runtimeFrom("Bun", file, data.get("engines", "bun")),
      ],
      commands: data.get("scripts").entries.map(([name, script]) => ({
        name,
        command: manager === "npm" && /^(start|test)$/.test(name) ? `npm ${name}` : `${manager} run ${name}`,
        runs: script.text,
        ...declaredAt(file, script),
      })),
      entryPoints: binaries(data).flatMap(([command, path]) => {
        const target = sourceBehind(tree, folderOf(file), path.text ?? "");
        return target ? { file: target, type: "cli", command, ...declaredAt(file, path) } : [];
      }),
      workspace: workspaceFrom({ yarn: "Yarn", bun: "Bun" }[manager] ?? manager, members),
    };
  },
};

function binaries(data: Data): [command: string | undefined, path: Data][] {
  const bin = data.get("bin");
  return bin.text ? [[data.get("name").text?.split("/").at(-1), bin]] : bin.entries;
}

/** Follows catalogs, aliases and paths to the package that is meant. */
function requirement(tree: Tree, file: string, key: string, { text = "" }: Data) {
  const constraint = text.startsWith("catalog:") ? fromCatalog(tree, file, key, text) : text;
  const [, aliased, range] = /^(?:npm:|jsr:(?=@))(@?[^@]+)(?:@(.*))?$/.exec(constraint) ?? [];
  if (aliased) return { name: aliased, constraint: range, alias: key };
  const name = localName(tree, folderOf(file), constraint) ?? key;
  return { name, constraint: constraint || undefined, alias: name === key ? undefined : key };
}

/** The package behind `workspace:name@range`, or behind a path. */
function localName(tree: Tree, folder: string, constraint: string): string | undefined {
  const path = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.))(.+)/.exec(constraint)?.[1];
  return path
    ? tree.data(joinPath(folder, path, "package.json")).get("name").text
    : /^workspace:(@?[^@]+)@/.exec(constraint)?.[1];
}

function fromCatalog(tree: Tree, file: string, name: string, reference: string): string {
  const catalog = reference.slice("catalog:".length) || "default";
  for (const folder of foldersUpFrom(folderOf(file))) {
    const root = tree.data(joinPath(folder, "package.json"));
    const settings = ["pnpm-workspace.yaml", ".yarnrc.yml"].map((name) => tree.data(joinPath(folder, name)));
    for (const holder of [...settings, root.get("workspaces"), root]) {
      const entry = holder.get("catalogs", catalog, name).text ??
        (catalog === "default" ? holder.get("catalog", name).text : undefined);
      if (entry) return entry;
    }
  }
  return reference;
}

function packageManager(tree: Tree, project: string): string {
  for (const folder of foldersUpFrom(project)) {
    const declared = /^(npm|pnpm|yarn|bun)@/.exec(
      tree.data(joinPath(folder, "package.json")).get("packageManager").text ?? "",
    );
    const locked = Object.entries(MANAGER_FILES).find(([name]) => tree.file(joinPath(folder, name)));
    if (declared || locked) return declared?.[1] ?? locked![1];
    if (tree.file(joinPath(folder, "package-lock.json"))) break;
  }
  return "npm";
}
