// https://github.com/github-linguist/linguist/blob/main/docs/overrides.md
import { logicalLines } from "../../formats/lines.ts";
import type { FileEntry, FileRole } from "../../inventory/types.ts";
import { folderOf, foldersUpFrom, isInside, relativeTo } from "../paths.ts";
import { gitPatternMatcher } from "./ignore_rules.ts";

const MARK = /\s(-?)linguist-(generated|vendored|documentation)(=false)?/;

/** Gives the files the roles that the linguist marks of a `.gitattributes` file ask for. */
export function applyLinguistMarks(path: string, text: string, files: FileEntry[]): void {
  const folder = folderOf(path);
  for (const { text: line } of logicalLines(text)) {
    const [, negated, role, isFalse] = MARK.exec(line) ?? [];
    if (!role) continue;
    const pattern = line.split(/\s/, 1)[0]!;
    const matches = gitPatternMatcher(pattern);
    const word = /^[\w.-]*/.exec(pattern.replace(/^[*/]+/, ""))![0];
    const marked = files.filter(({ path }) =>
      path.includes(word) && isInside(path, folder) && matches(relativeTo(path, folder))
    );
    // Whole projects are marked only to keep them out of a site's statistics, and a folder must find all that they do.
    const projects = new Set(marked.filter((it) => it.role === "manifest").map(({ path }) => folderOf(path)));
    for (const file of marked) {
      if (!file.language || (role === "vendored" && foldersUpFrom(file.path).some((it) => projects.has(it)))) continue;
      if (!negated && !isFalse) file.role = role as FileRole;
      else if (file.role === role) file.role = "source";
    }
  }
}
