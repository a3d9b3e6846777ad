// https://packaging.python.org/en/latest/specifications/pyproject-toml/
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Dependency, EntryPoint } from "../../inventory/types.ts";
import { declaredAt, isDevelopmentName, type ManifestReader, runtimeFrom, workspaceFrom } from "./manifest.ts";
import { includedRequirements, pythonDependency } from "./requirements_txt.ts";

type Scope = Dependency["scope"];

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

// https://pipenv.pypa.io/en/latest/pipfile.html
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

// https://setuptools.pypa.io/en/latest/userguide/declarative_config.html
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

function filesOfDirective(value: Data): string[] {
  return /^file:(.*)/.exec(value.texts.join(","))?.[1]?.split(",").map((path) => path.trim()) ?? [];
}

function fromFiles(tree: Tree, manifest: string, paths: string[], extra?: string): Dependency[] {
  const reading = { folder: folderOf(manifest), scope: scopeOf(extra ?? ""), group: extra };
  return paths.flatMap((path) => includedRequirements(tree, joinPath(reading.folder, path), reading));
}

function scopeOf(group: string): Scope {
  return isDevelopmentName(group) ? "development" : "runtime";
}

function normalName({ name }: Dependency): string {
  return name.toLowerCase().replace(/[_.]/g, "-");
}

function listed(file: string, list: Data, scope: Scope, group?: string): Dependency[] {
  return list.items.flatMap((item) =>
    pythonDependency(item.text?.split(" #")[0] ?? "", { scope, group, ...declaredAt(file, item) })
  );
}

function extras(file: string, table: Data): Dependency[] {
  return table.entries.flatMap(([extra, list]) => listed(file, list, scopeOf(extra), extra));
}

/** The form that Poetry and Pipenv share: a name, then a constraint or a table. */
function tabled(file: string, table: Data, scope: Scope, group?: string): Dependency[] {
  return table.entries.filter(([name]) => name !== "python").map(([name, value]) => {
    const details = Array.isArray(value.value) ? value.items[0] ?? value : value;
    const extras = details.get("extras").texts;
    return {
      name,
      constraint: details.text ?? details.get("version").text,
      scope,
      ecosystem: "pypi",
      group,
      extras: extras.length > 0 ? extras : undefined,
      marker: details.get("markers").text,
      ...declaredAt(file, value),
    };
  });
}

/** The entry point of `command = package.module:function`, if that module is in the project. */
export function consoleScript(tree: Tree, manifest: string, script: string, line: number): EntryPoint[] {
  const [command, module] = script.split(/[=:]/).map((part) => part.trim());
  const path = module?.replaceAll(".", "/");
  const file = [`${path}.py`, `${path}/__init__.py`, `src/${path}.py`, `src/${path}/__init__.py`]
    .map((candidate) => joinPath(folderOf(manifest), candidate))
    .find((candidate) => tree.file(candidate));
  return file ? [{ file, type: "cli", command, ...declaredAt(manifest, { line }) }] : [];
}
