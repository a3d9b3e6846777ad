// The files of tools that build several JavaScript projects together.
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { declaredAt, type ManifestReader, workspaceFrom } from "./manifest.ts";

// https://pnpm.io/pnpm-workspace_yaml
export const pnpmWorkspace: ManifestReader = {
  fileName: /^pnpm-workspace\.yaml$/,
  onlyGroups: true,
  read: (tree, file) => ({ workspace: workspaceFrom("pnpm", tree.data(file).get("packages")) }),
};

// https://lerna.js.org/docs/api-reference/configuration
export const lernaJson: ManifestReader = {
  fileName: /^lerna\.json$/,
  onlyGroups: true,
  read: (tree, file) => ({
    workspace: workspaceFrom("Lerna", tree.data(file).get("packages")) ?? overPackageManager("Lerna", tree, file),
  }),
};

// https://turborepo.com/docs/reference/configuration
export const turboJson: ManifestReader = {
  fileName: /^turbo\.jsonc?$/,
  onlyGroups: true,
  read: (tree, file) => ({ workspace: overPackageManager("Turborepo", tree, file) }),
};

// https://nx.dev/reference/nx-json
export const nxJson: ManifestReader = {
  fileName: /^nx\.json$/,
  onlyGroups: true,
  read: () => ({ workspace: { tool: "Nx", patterns: ["**"], line: 1 } }),
};

// https://nx.dev/reference/project-configuration
export const nxProject: ManifestReader = {
  fileName: /^project\.json$/,
  read(tree, file) {
    const data = tree.data(file);
    if (!["targets", "projectType", "sourceRoot"].some((key) => data.get(key).exists)) return undefined;
    const name = data.get("name").text;
    const targets = name ? data.get("targets").entries : [];
    return {
      name,
      commands: targets.map(([target, at]) => ({
        name: target,
        command: `nx run ${name}:${target}`,
        ...declaredAt(file, at),
      })),
    };
  },
};

/** The workspace of a tool that takes its members from the package manager. */
function overPackageManager(tool: string, tree: Tree, file: string) {
  const beside = (name: string) => tree.data(joinPath(folderOf(file), name));
  const workspaces = beside("package.json").get("workspaces");
  const patterns = [beside("pnpm-workspace.yaml").get("packages"), workspaces.get("packages"), workspaces]
    .flatMap((members) => members.texts);
  return patterns.length > 0 ? { tool, patterns, line: 1 } : undefined;
}
