// https://pipenv.pypa.io/en/latest/pipfile.html
import { type ManifestReader, runtimeFrom, scopeOf } from "./manifest.ts";
import { tabled } from "./python.ts";

export const pipfile: ManifestReader = {
  fileName: /^Pipfile$/,
  read(tree, file) {
    const data = tree.data(file);
    return {
      dependencies: [
        ...tabled(file, data.get("packages"), "runtime"),
        ...tabled(file, data.get("dev-packages"), "development"),
        ...data.entries.filter(([name]) => !/^(source|(dev-)?packages|requires|scripts|pipenv)$/.test(name))
          .flatMap(([category, table]) => tabled(file, table, scopeOf(category), category)),
      ],
      runtimes: runtimeFrom("Python", file, data.get("requires", "python_version")),
    };
  },
};
