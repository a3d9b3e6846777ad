// https://skaffold.dev/docs/references/yaml/
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";

/** An image and the folder that it is built from. Paths are relative to the scanned folder. */
export interface SkaffoldArtifact {
  image: string;
  context: string;
  /** May not exist: Jib, ko and buildpacks need none. */
  dockerfile: string;
}

/** The artifacts of every Skaffold file of a tree, with those of its profiles. */
export const skaffoldArtifacts: (tree: Tree) => SkaffoldArtifact[] = perTree((tree) =>
  ownFilesNamed(tree, /^skaffold[\w.-]*\.ya?ml$/).flatMap((file) =>
    tree.documents(file)
      .flatMap((config) => [config, ...config.get("profiles").items])
      .flatMap((config) => config.get("build", "artifacts").items)
      .flatMap((artifact) => {
        const image = artifact.get("image").text;
        const context = joinPath(folderOf(file), artifact.get("context").text ?? ".");
        const dockerfile = joinPath(context, artifact.get("docker", "dockerfile").text ?? "Dockerfile");
        return image ? { image, context, dockerfile } : [];
      })
  )
);
