// https://doc.rust-lang.org/cargo/reference/manifest.html
import { folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import { Data } from "../../formats/data.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, type ManifestReader, runtimeFrom, type WorkspaceDeclaration } from "./manifest.ts";

const SECTIONS = [
  ["dependencies", "runtime"],
  ["dev-dependencies", "development"],
  ["build-dependencies", "development"],
  ["dev_dependencies", "development"],
  ["build_dependencies", "development"],
] as const;

export const cargoToml: ManifestReader = {
  fileName: /^Cargo\.toml$/,
  read(tree, file) {
    const data = tree.data(file);
    const named = data.get("package", "workspace").texts.map((path) => joinPath(folderOf(file), path));
    const rootFile = [...named, ...foldersUpFrom(folderOf(file))].map((folder) => joinPath(folder, "Cargo.toml"))
      .find((path) => tree.data(path).get("workspace").exists);
    const shared = rootFile ? tree.data(rootFile).get("workspace") : Data.NONE;
    const field = (key: string) => {
      const isShared = data.get("package", key, "workspace").exists;
      const { text, line } = isShared ? shared.get("package", key) : data.get("package", key);
      return { text, line, file: isShared ? rootFile ?? file : file };
    };
    const [name, version, edition] = [field("name").text, field("rust-version"), field("edition")];
    return {
      name,
      description: field("description").text,
      package: name ? { name, ecosystem: "cargo" } : undefined,
      dependencies: [data, ...data.get("target").entries.map(([, target]) => target)].flatMap((holder) =>
        SECTIONS.flatMap(([section, scope]) =>
          holder.get(section).entries.map(([key, value]) => ({
            ...crate(key, value, shared),
            scope,
            ...declaredAt(file, value),
          }))
        )
      ),
      runtimes: version.text
        ? runtimeFrom("Rust", version.file, version)
        : runtimeFrom("Rust", edition.file, { ...edition, text: edition.text && `edition ${edition.text}` }),
      workspace: workspaceIn(data),
    };
  },
};

/** What the root depends on by a path inside its folder is a member, listed or not. */
function workspaceIn(root: Data): WorkspaceDeclaration | undefined {
  const workspace = root.get("workspace");
  if (!workspace.exists) return undefined;
  const members = workspace.get("members");
  const paths = SECTIONS.flatMap(([section]) => root.get(section).entries)
    .flatMap(([key, value]) => definitionOf(key, value, workspace).get("path").texts)
    .filter((path) => !path.startsWith(".."));
  const excluded = workspace.get("exclude").texts.map((path) => `!${path}`);
  const { line } = members.exists ? members : workspace;
  return { tool: "Cargo", patterns: [...members.texts, ...paths, ...excluded], line };
}

function definitionOf(key: string, value: Data, workspace: Data): Data {
  return value.get("workspace").exists ? workspace.get("dependencies", key) : value;
}

function crate(key: string, value: Data, workspace: Data): Omit<Dependency, "scope" | "evidence"> {
  const source = definitionOf(key, value, workspace);
  const name = source.get("package").text ?? key;
  const features = [...new Set([...source.get("features").texts, ...value.get("features").texts])];
  return {
    name,
    constraint: source.text ?? source.get("version").text,
    ecosystem: "cargo",
    alias: name === key ? undefined : key,
    extras: features.length > 0 ? features : undefined,
  };
}
