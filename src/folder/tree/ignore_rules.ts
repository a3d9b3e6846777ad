// https://git-scm.com/docs/gitignore
import ignore, { type Ignore } from "npm:ignore@7.0.18";
import type { Gap } from "../../inventory/types.ts";

const MAX_PATTERN_LENGTH = 1000;
const MAX_FURTHER_STARS = 2;
const MAX_OPEN_STARS = 4;
/** Node's usual ignore file has `report.[0-9]*.[0-9]*.[0-9]*.[0-9]*.json`. Such a pattern is not tried on long names. */
const STARS_ON_SHORT_NAMES = 4;
const LONG_NAME = /[^/]{64}/;

/** The ignore files that apply to a folder, the nearest first. Paths are relative to the working tree. */
export class IgnoreRules {
  static readonly NONE: IgnoreRules = new IgnoreRules([]);

  private constructor(private readonly files: { prefix: string; patterns: Ignore; cheap: Ignore }[]) {}

  /** These rules, under those of the ignore file in `folder`. */
  with(folder: string, text: string, report: (gap: Gap) => void): IgnoreRules {
    const lines = text.split("\n").filter((line, index) => {
      if (isSafePattern(line, STARS_ON_SHORT_NAMES) || line.startsWith("#")) return true;
      report({ kind: "limit", message: "This ignore pattern is too complex, and was not applied", line: index + 1 });
    });
    const patterns = compile(lines);
    const cheapLines = lines.filter((line) => isSafePattern(line));
    const cheap = cheapLines.length === lines.length ? patterns : compile(cheapLines);
    return new IgnoreRules([{ prefix: folder === "." ? "" : `${folder}/`, patterns, cheap }, ...this.files]);
  }

  ignores(path: string, isFolder: boolean): boolean {
    const isLong = LONG_NAME.test(path);
    for (const [index, { prefix, patterns, cheap }] of this.files.entries()) {
      const { ignored, unignored } = (isLong ? cheap : patterns).test(
        path.slice(prefix.length) + (isFolder ? "/" : ""),
      );
      if (unignored && isFolder) this.#takeBack(path, index + 1);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** Tells the farther files that a nearer one includes a folder again. They would go on ignoring all that is in it. */
  #takeBack(folder: string, firstFarther: number): void {
    for (const { prefix, patterns, cheap } of this.files.slice(firstFarther)) {
      const local = `${folder.slice(prefix.length)}/`;
      if (!cheap.ignores(local)) continue;
      for (const rules of new Set([patterns, cheap])) rules.add(`!/${local.replace(/[\\*?[]/g, "\\$&")}`);
    }
  }
}

/** Whether a pattern is matched in reasonable time. Each `**`, and each further star in one name, multiplies the work. */
export function isSafePattern(pattern: string, maxFurtherStars = MAX_FURTHER_STARS): boolean {
  const names = pattern.replace(/\/\*\*$/, "").split("/");
  const doubleStars = names.filter((name) => name.includes("**")).length;
  const furtherStars = names.reduce((sum, name) => sum + Math.max(0, name.split(/\*+/).length - 2), 0);
  return pattern.length <= MAX_PATTERN_LENGTH && furtherStars <= maxFurtherStars &&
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
