// https://dart.dev/tools/pub/pubspec
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";

const SECTIONS = [["dependencies", "runtime"], ["dev_dependencies", "development"]] as const;

export const pubspecYaml: ManifestReader = {
  fileName: /^pubspec\.yaml$/,
  read(tree, file) {
    const data = tree.data(file);
    return {
      name: data.get("name").text,
      description: data.get("description").text,
      dependencies: SECTIONS.flatMap(([section, scope]) =>
        data.get(section).entries.map(([name, value]) => (
          { name, constraint: value.text, scope, ecosystem: "pub", ...declaredAt(file, value) }
        ))
      ),
      runtimes: runtimeFrom("Dart", file, data.get("environment", "sdk")),
    };
  },
};
