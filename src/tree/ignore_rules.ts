// https://git-scm.com/docs/gitignore
import ignore, { type Ignore } from "npm:ignore@7.0.18";
import type { Gap } from "../inventory/types.ts";

const MAX_PATTERN_LENGTH = 1000;
const MAX_FURTHER_STARS = 2;
const MAX_OPEN_STARS = 4;

/** The ignore files that apply to a folder, the nearest first. Paths are relative to the working tree. */
export class IgnoreRules {
  static readonly NONE: IgnoreRules = new IgnoreRules([]);

  private constructor(private readonly files: { prefix: string; patterns: Ignore }[]) {}

  /** These rules, under those of the ignore file in `folder`. */
  with(folder: string, text: string, report: (gap: Gap) => void): IgnoreRules {
    const lines = text.split("\n").filter((line, index) => {
      if (isSafePattern(line) || line.startsWith("#")) return true;
      report({ kind: "limit", message: "This ignore pattern is too complex, and was not applied", line: index + 1 });
    });
    return new IgnoreRules([{ prefix: folder === "." ? "" : `${folder}/`, patterns: compile(lines) }, ...this.files]);
  }

  ignores(path: string, isFolder: boolean): boolean {
    for (const { prefix, patterns } of this.files) {
      const { ignored, unignored } = patterns.test(path.slice(prefix.length) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** Whether a pattern is matched in reasonable time. Each `**`, and each further star in one name, multiplies the work. */
export function isSafePattern(pattern: string): boolean {
  const names = pattern.replace(/\/\*\*$/, "").split("/");
  const doubleStars = names.filter((name) => name.includes("**")).length;
  const furtherStars = names.reduce((sum, name) => sum + Math.max(0, name.split(/\*+/).length - 2), 0);
  return pattern.length <= MAX_PATTERN_LENGTH && furtherStars <= MAX_FURTHER_STARS &&
    furtherStars + doubleStars <= MAX_OPEN_STARS;
}

/** Tests a path against one pattern in git's syntax, as `.gitattributes` and CODEOWNERS use it. */
export function gitPatternMatcher(pattern: string): (path: string) => boolean {
  const patterns = compile(isSafePattern(pattern) ? [pattern] : []);
  return (path) => patterns.ignores(path);
}

function compile(lines: string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}
