import { joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";

/** The source behind a path in a JavaScript project, which may lack its extension or lie in the build's output. */
export function sourceBehind(tree: Tree, project: string, path: string): string | undefined {
  const stem = joinPath(path).replace(/\.[cm]?js$/, "");
  const built = stem.replace(/^(dist|build|lib|out)\//, "");
  const candidates = [stem, `src/${built}`, built].flatMap((it) => ["ts", "js", "mjs"].map((end) => `${it}.${end}`));
  return [path, ...candidates].map((it) => joinPath(project, it)).find((it) => tree.file(it));
}
