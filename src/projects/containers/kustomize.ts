// https://kubectl.docs.kubernetes.io/references/kustomize/kustomization/
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";
import { type ImageReference, parseImage } from "./image_reference.ts";
import { type ContainerVariable, variablesOfFile } from "./variables.ts";

const kustomizations = perTree((tree) => ownFilesNamed(tree, /^kustomization\.ya?ml$/));

/** The items of a list in each kustomization. */
function listed(tree: Tree, key: string): { item: Data; file: string }[] {
  return kustomizations(tree).filter((file) => tree.text(file)?.includes(key))
    .flatMap((file) => tree.data(file).get(key).items.map((item) => ({ item, file })));
}

/** The ConfigMaps that Kustomize generates. */
export function generatedConfigMaps(tree: Tree): { name: string; entries: ContainerVariable[] }[] {
  return listed(tree, "configMapGenerator").map(({ item, file }) => {
    const literals = item.get("literals").items.map(({ text = "", line }) => {
      const [name, ...value] = text.split("=");
      return { name: name!, value: value.join("=").replace(/^"|"$/g, ""), at: { file, line } };
    });
    const files = [...item.get("envs").texts, ...item.get("env").texts].map((path) => joinPath(folderOf(file), path));
    const entries = [...literals, ...files.flatMap((path) => variablesOfFile(tree, path))];
    return { name: item.get("name").text ?? "", entries };
  });
}

/** The charts that Kustomize inflates. */
export function inflatedCharts(tree: Tree): { name: string; at: Evidence }[] {
  return listed(tree, "helmCharts").map(({ item, file }) => (
    { name: item.get("name").text ?? "", at: { file, line: item.line } }
  ));
}

const replacements = perTree((tree) => listed(tree, "images"));

/** The image that runs in the place of one that a workload names. Where overlays differ, the written one stays. */
export function replacedImage(tree: Tree, image: ImageReference | undefined): ImageReference | undefined {
  if (!image) return undefined;
  const [first, ...others] = replacements(tree).filter(({ item }) => item.get("name").text === image.name)
    .map(({ item, file }) => {
      const [name, tag] = [item.get("newName").text ?? image.name, item.get("newTag").text ?? image.tag];
      return parseImage(tag ? `${name}:${tag}` : name, { file, line: item.line });
    });
  return first && others.every((it) => it?.name === first.name && it.tag === first.tag) ? first : image;
}
