// https://docs.deno.com/runtime/fundamentals/configuration/
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, type ManifestReader, workspaceFrom } from "./manifest.ts";

const REGISTRY_SPECIFIER = /^(npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/;
const URL_SPECIFIER = /^https?:\/\/[^/]+\/(?:x\/)?((?:@[^/@]+\/)?[^/@]+)(?:@([^/?]+))?/;

export const denoJson: ManifestReader = {
  fileName: /^deno\.jsonc?$/,
  read(tree, file) {
    const data = tree.data(file);
    const name = data.get("name").text;
    const workspace = data.get("workspace");
    return {
      name,
      package: name ? { name, ecosystem: "jsr" } : undefined,
      dependencies: data.get("imports").entries.flatMap(([key, target]): Dependency | [] => {
        const [, ecosystem = "url", ...fromRegistry] = REGISTRY_SPECIFIER.exec(target.text ?? "") ?? [];
        const [name, constraint] = fromRegistry[0]
          ? fromRegistry
          : URL_SPECIFIER.exec(target.text ?? "")?.slice(1) ?? [];
        const alias = key.replace(/\/$/, "") === name ? undefined : key.replace(/\/$/, "");
        return name ? { name, constraint, scope: "runtime", ecosystem, alias, ...declaredAt(file, target) } : [];
      }),
      commands: data.get("tasks").entries.map(([name, task]) => (
        { name, command: `deno task ${name}`, runs: task.text ?? task.get("command").text, ...declaredAt(file, task) }
      )),
      workspace: workspaceFrom("Deno", workspace.get("members").exists ? workspace.get("members") : workspace),
    };
  },
};
