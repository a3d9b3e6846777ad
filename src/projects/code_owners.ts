// https://docs.github.com/articles/about-code-owners
import { foldersUpFrom, joinPath, relativeTo } from "../folder/paths.ts";
import { gitPatternMatcher } from "../folder/tree/ignore_rules.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { logicalLines } from "../formats/lines.ts";
import type { Project } from "../inventory/types.ts";
import { perPath } from "./memo.ts";

const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

const rulesIn = perPath((tree, folder) => {
  const file = PLACES.map((place) => joinPath(folder, place)).find((path) => tree.file(path));
  return logicalLines(file ? tree.text(file) ?? "" : "", { comment: /^(#|\^?\[)/ }).map(({ text }) => {
    const [pattern, ...owners] = text.split(" #", 1)[0]!.split(/\s+/);
    return { matches: gitPatternMatcher(pattern!), owners: owners.filter((owner) => owner.includes("@")) };
  });
});

/** Those whom the nearest CODEOWNERS file names for a project's folder. The last rule that matches counts. */
export function ownersOf(tree: Tree, { path }: Project): string[] {
  for (const folder of foldersUpFrom(path)) {
    const anyFile = joinPath(relativeTo(path, folder), "file");
    const rule = rulesIn(tree, folder)!.findLast(({ matches }) => matches(anyFile));
    if (rule) return rule.owners;
  }
  return [];
}
