// https://getcomposer.org/doc/04-schema.md
import { folderOf, joinPath } from "../../folder/paths.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";

export const composerJson: ManifestReader = {
  fileName: /^composer\.json$/,
  read(tree, file) {
    const data = tree.data(file);
    const name = data.get("name").text;
    // The others are hooks, which Composer runs by itself.
    const scripts = data.get("scripts").entries.filter(([name]) => !/^(pre|post|auto)-/.test(name));
    return {
      name,
      description: data.get("description").text,
      package: name ? { name, ecosystem: "composer" } : undefined,
      dependencies: ([["require", "runtime"], ["require-dev", "development"]] as const).flatMap(([section, scope]) =>
        data.get(section).entries.filter(([name]) => name !== "php").map(([name, value]) => (
          { name, constraint: value.text, scope, ecosystem: "composer", ...declaredAt(file, value) }
        ))
      ),
      runtimes: runtimeFrom("PHP", file, data.get("require", "php")),
      entryPoints: data.get("bin").items.flatMap((path) => {
        const target = joinPath(folderOf(file), path.text ?? "");
        return tree.file(target)
          ? { file: target, type: "cli", command: `php ${path.text}`, ...declaredAt(file, path) }
          : [];
      }),
      commands: scripts.map(([name, script]) => (
        { name, command: `composer run ${name}`, runs: script.text, ...declaredAt(file, script) }
      )),
    };
  },
};
