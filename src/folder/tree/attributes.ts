// https://github.com/github-linguist/linguist/blob/main/docs/overrides.md
import { logicalLines } from "../../formats/lines.ts";
import type { FileEntry, FileRole } from "../../inventory/types.ts";
import { folderOf, foldersUpFrom, relativeTo } from "../paths.ts";
import { gitPatternMatcher } from "./ignore_rules.ts";
import { PatternIndex } from "./pattern_index.ts";

const MARK = /\s(-?)linguist-(generated|vendored|documentation)(=false)?/;
/** A mark on a whole language, as on `*.js` in Laravel's skeleton, is meant for what is built or copied. */
const WHOLE_LANGUAGE = /^(\*\*\/)?\*(\.\w+)?$/;
const SERVED_FOLDER = /(^|\/)(public|static|wwwroot|dist|build)\//;

interface Mark {
  pattern: string;
  matches(path: string): boolean;
  role: FileRole;
  isSet: boolean;
  files: FileEntry[];
}

/** Gives the files below a `.gitattributes` file the roles that its linguist marks ask for. */
export function applyLinguistMarks(path: string, text: string, filesBelow: readonly FileEntry[]): void {
  const marks = logicalLines(text).flatMap(({ text: line }) => markIn(line) ?? []);
  if (marks.length === 0) return;
  const index = new PatternIndex(marks.map(({ pattern }) => pattern));
  for (const file of filesBelow) {
    const local = relativeTo(file.path, folderOf(path));
    for (const position of index.candidates(local)) {
      if (marks[position]!.matches(local)) marks[position]!.files.push(file);
    }
  }
  marks.forEach(applyMark);
}

function markIn(line: string): Mark | undefined {
  const [, negated, role, isFalse] = MARK.exec(line) ?? [];
  if (!role) return undefined;
  const pattern = line.split(/\s/, 1)[0]!;
  const [matches, isSet] = [gitPatternMatcher(pattern), !negated && !isFalse];
  const isTooWide = isSet && role === "vendored" && WHOLE_LANGUAGE.test(pattern);
  return {
    pattern,
    matches: isTooWide ? (path) => SERVED_FOLDER.test(path) && matches(path) : matches,
    role: role as FileRole,
    isSet,
    files: [],
  };
}

function applyMark({ role, isSet, files }: Mark): void {
  // Whole projects are marked only to keep them out of a site's statistics, and a folder must find all that they do.
  const projects = new Set(files.filter((it) => it.role === "manifest").map(({ path }) => folderOf(path)));
  for (const file of files) {
    if (!file.language || (role === "vendored" && foldersUpFrom(file.path).some((it) => projects.has(it)))) continue;
    if (isSet) file.role = role;
    else if (file.role === role) file.role = "source";
  }
}
