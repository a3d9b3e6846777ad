import { isCode } from "../folder/tree/roles.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { isCommented, lineFinder } from "../formats/lines.ts";
import type { Evidence } from "../inventory/types.ts";
import { perTree } from "../projects/memo.ts";

/** Each match of a global pattern in some files that is not in a comment, as far as its line shows. */
export function searchSources(
  tree: Tree,
  files: readonly string[],
  pattern: RegExp,
): { match: RegExpExecArray; at: Evidence }[] {
  return files.flatMap((file) => {
    const text = tree.text(file, { quietly: true }) ?? "";
    if (text.search(pattern) < 0) return [];
    const lineAt = lineFinder(text);
    return [...text.matchAll(pattern)]
      .filter(({ index }) => !isCommented(text, index))
      .map((match) => ({ match, at: { file, line: lineAt(match.index) } }));
  });
}

const codeFiles = perTree((tree) => tree.files.filter(isCode));

/** The paths of the files of code, or of those in some languages. */
export function sourceFiles(tree: Tree, ...languages: string[]): string[] {
  return codeFiles(tree).filter(({ language }) => languages.length === 0 || languages.includes(language!))
    .map(({ path }) => path);
}
