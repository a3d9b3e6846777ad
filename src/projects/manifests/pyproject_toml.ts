// https://packaging.python.org/en/latest/specifications/pyproject-toml/
import type { Tree } from "../../folder/tree/tree.ts";
import type { Dependency } from "../../inventory/types.ts";
import { type ManifestReader, runtimeFrom, workspaceFrom } from "./manifest.ts";
import { consoleScript, extras, fromFiles, listed, tabled } from "./python.ts";

export const pyprojectToml: ManifestReader = {
  fileName: /^pyproject\.toml$/,
  read(tree, file) {
    const data = tree.data(file);
    const [project, poetry, uv] = [data.get("project"), data.get("tool", "poetry"), data.get("tool", "uv")];
    const name = project.get("name").text ?? poetry.get("name").text;
    const developmentGroups = [data.get("dependency-groups"), data.get("tool", "pdm", "dev-dependencies")];
    const standard = listed(file, project.get("dependencies"), "runtime");
    const standardNames = new Set(standard.map(normalName));
    return {
      name,
      description: project.get("description").text ?? poetry.get("description").text,
      package: name ? { name, ecosystem: "pypi" } : undefined,
      dependencies: [
        ...standard,
        ...extras(file, project.get("optional-dependencies")),
        ...dynamicDependencies(tree, file),
        ...developmentGroups.flatMap(({ entries }) => entries).flatMap(([group, list]) =>
          listed(file, list, "development", group)
        ),
        ...data.get("tool", "hatch", "envs").entries.flatMap(([group, environment]) =>
          ["dependencies", "extra-dependencies"].flatMap((key) =>
            listed(file, environment.get(key), "development", group)
          )
        ),
        ...[uv, data.get("tool", "rye")].flatMap((tool) => listed(file, tool.get("dev-dependencies"), "development")),
        ...listed(file, data.get("tool", "flit", "metadata", "requires"), "runtime"),
        ...extras(file, data.get("tool", "flit", "metadata", "requires-extra")),
        ...tabled(file, data.get("tool", "pixi", "pypi-dependencies"), "runtime").filter((it) => it.name !== name),
        // Poetry's entry for a package that the project lists only says how to lock it.
        ...tabled(file, poetry.get("dependencies"), "runtime").filter((it) => !standardNames.has(normalName(it))),
        ...tabled(file, poetry.get("dev-dependencies"), "development"),
        ...poetry.get("group").entries.flatMap(([group, table]) =>
          tabled(file, table.get("dependencies"), group === "main" ? "runtime" : "development", group)
        ),
      ],
      plugins: listed(file, data.get("build-system", "requires"), "development")
        .map(({ name, constraint, evidence }) => ({ name, version: constraint, ecosystem: "pypi", evidence })),
      runtimes: [project.get("requires-python"), poetry.get("dependencies", "python")]
        .flatMap((constraint) => runtimeFrom("Python", file, constraint)),
      entryPoints: [project.get("scripts"), project.get("gui-scripts"), poetry.get("scripts")].flatMap(({ entries }) =>
        entries
      )
        .flatMap(([command, target]) => consoleScript(tree, file, `${command}=${target.text}`, target.line)),
      workspace: workspaceFrom("uv", uv.get("workspace", "members"), uv.get("workspace", "exclude").texts),
    };
  },
};

/** The dependencies that setuptools, or Hatch's hook for requirements files, takes from other files. */
function dynamicDependencies(tree: Tree, file: string): Dependency[] {
  const setuptools = tree.data(file).get("tool", "setuptools", "dynamic");
  const hatch = tree.data(file).get("tool", "hatch", "metadata", "hooks", "requirements_txt");
  const optional = [setuptools, hatch].flatMap((it) => it.get("optional-dependencies").entries);
  return [
    ...fromFiles(tree, file, [...setuptools.get("dependencies", "file").texts, ...hatch.get("files").texts]),
    ...optional.flatMap(([extra, value]) => fromFiles(tree, file, [...value.get("file").texts, ...value.texts], extra)),
  ];
}

function normalName({ name }: Dependency): string {
  return name.toLowerCase().replace(/[_.]/g, "-");
}
