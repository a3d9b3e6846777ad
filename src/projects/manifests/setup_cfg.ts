// https://setuptools.pypa.io/en/latest/userguide/declarative_config.html
import type { Data } from "../../formats/data.ts";
import { type ManifestReader, runtimeFrom } from "./manifest.ts";
import { consoleScript, extras, fromFiles, listed } from "./python.ts";

export const setupCfg: ManifestReader = {
  fileName: /^setup\.cfg$/,
  read(tree, file) {
    const data = tree.data(file);
    const name = data.get("metadata", "name").text;
    // Linters keep their settings in this file too.
    if (!name && !data.get("options").exists) return undefined;
    return {
      name,
      description: data.get("metadata", "description").text,
      package: name ? { name, ecosystem: "pypi" } : undefined,
      dependencies: [
        ...listed(file, data.get("options", "install_requires"), "runtime"),
        ...fromFiles(tree, file, filesOfDirective(data.get("options", "install_requires"))),
        ...data.get("options.extras_require").entries.flatMap(([extra, value]) =>
          fromFiles(tree, file, filesOfDirective(value), extra)
        ),
        ...listed(file, data.get("options", "tests_require"), "development"),
        ...extras(file, data.get("options.extras_require")),
      ],
      runtimes: runtimeFrom("Python", file, data.get("options", "python_requires")),
      entryPoints: data.get("options.entry_points", "console_scripts").items
        .flatMap(({ text, line }) => consoleScript(tree, file, text ?? "", line)),
    };
  },
};

function filesOfDirective(value: Data): string[] {
  return /^file:(.*)/.exec(value.texts.join(","))?.[1]?.split(",").map((path) => path.trim()) ?? [];
}
