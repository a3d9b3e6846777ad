// https://docs.deno.com/runtime/fundamentals/configuration/
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, type ManifestReader, workspaceFrom } from "./manifest.ts";

const REGISTRY_SPECIFIER = /^(npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/;
const URL_SPECIFIER = /^https?:\/\/[^/]+\/(?:(?:x|v\d{1,4}|npm|stable)\/)?\*?((?:@[^/@]+\/)?[^/@]+)(?:@([^/?]+))?/;

export const denoJson: ManifestReader = {
  fileName: /^deno\.jsonc?$/,
  read(tree, file) {
    const data = tree.data(file);
    const name = data.get("name").text;
    const workspace = data.get("workspace");
    const importMap = data.get("imports").exists ? undefined : data.get("importMap").text;
    return {
      name,
      package: name ? { name, ecosystem: "jsr" } : undefined,
      dependencies: importsIn(tree, importMap ? joinPath(folderOf(file), importMap) : file),
      commands: data.get("tasks").entries.map(([name, task]) => (
        { name, command: `deno task ${name}`, runs: task.text ?? task.get("command").text, ...declaredAt(file, task) }
      )),
      workspace: workspaceFrom("Deno", workspace.get("members").exists ? workspace.get("members") : workspace),
    };
  },
};

/** The package that a specifier such as `npm:hono@4` or a URL names. Any other has no `name`. */
export function packageIn(specifier: string): { ecosystem: string; name?: string; constraint?: string } {
  const [ecosystem, name, constraint] = REGISTRY_SPECIFIER.exec(specifier)?.slice(1) ??
    ["url", ...URL_SPECIFIER.exec(specifier)?.slice(1) ?? []];
  return { ecosystem: ecosystem!, name, constraint };
}

function importsIn(tree: Tree, file: string): Dependency[] {
  const data = tree.data(file);
  const maps = [data.get("imports"), ...data.get("scopes").entries.map(([, scope]) => scope)];
  return maps.flatMap(({ entries }) => entries).flatMap(([key, target]): Dependency | [] => {
    const { ecosystem, name, constraint } = packageIn(target.text ?? "");
    if (!name) return [];
    const imported = key.replace(/\/$/, "");
    const alias = imported === name ? undefined : imported;
    return { name, constraint, scope: "runtime", ecosystem, alias, ...declaredAt(file, target) };
  });
}
