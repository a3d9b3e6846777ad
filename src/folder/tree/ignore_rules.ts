// https://git-scm.com/docs/gitignore
import ignore, { type Ignore } from "npm:ignore@7.0.18";
import type { ScanGap } from "../../inventory/gaps.ts";
import { PatternIndex } from "./pattern_index.ts";

const MAX_PATTERN_LENGTH = 1000;
const MAX_FURTHER_STARS = 2;
const MAX_OPEN_STARS = 4;
/** Node's usual ignore file has `report.[0-9]*.[0-9]*.[0-9]*.[0-9]*.json`. Such a pattern is not tried on long names. */
const STARS_ON_SHORT_NAMES = 4;
const LONG_NAME = /[^/]{64}/;

/** The ignore files that apply to a folder, the nearest first. Paths are relative to the working tree. */
export class IgnoreRules {
  static readonly NONE: IgnoreRules = new IgnoreRules([]);

  private constructor(private readonly files: IgnoreFile[]) {}

  /** These rules, under those of the ignore file in `folder`. */
  with(folder: string, text: string, report: (gap: ScanGap) => void): IgnoreRules {
    const lines = text.split("\n").filter((line, index) => {
      if (/^(#|!? *$)/.test(line)) return false;
      if (isSafePattern(line, STARS_ON_SHORT_NAMES)) return true;
      report({
        kind: "limit",
        message: "This ignore pattern is too complex, and was not applied",
        remedy: "Write it with fewer stars.",
        line: index + 1,
      });
    });
    return new IgnoreRules([new IgnoreFile(folder, lines), ...this.files]);
  }

  /** Whether a pattern ignores the path itself. The caller asks about the folders above it. */
  ignores(path: string, isFolder: boolean): boolean {
    for (const file of this.files) {
      const verdict = file.verdictOn(path, isFolder);
      if (verdict !== undefined) return verdict;
    }
    return false;
  }
}

class IgnoreFile {
  readonly #prefixLength: number;
  readonly #globs: string[];
  readonly #index: PatternIndex;
  readonly #compiled = new Map<string, Ignore>();

  constructor(folder: string, private readonly lines: string[]) {
    this.#prefixLength = folder === "." ? 0 : folder.length + 1;
    this.#globs = lines.map((line) => byBytes(line.replace(/^!/, "")));
    this.#index = new PatternIndex(this.#globs);
  }

  /** Whether the last pattern that matches ignores the path; undefined when none matches. */
  verdictOn(path: string, isFolder: boolean): boolean | undefined {
    const local = byBytes(path.slice(this.#prefixLength)) + (isFolder ? "/" : "");
    const last = this.#index.candidates(local).find((position) => this.#matches(this.#globs[position]!, local));
    return last === undefined ? undefined : !this.lines[last]!.startsWith("!");
  }

  #matches(glob: string, path: string): boolean {
    if (LONG_NAME.test(path) && !isSafePattern(glob)) return false;
    // The library passes an ignored folder's verdict on to all below it, but not a negated pattern's.
    if (!this.#compiled.has(glob)) this.#compiled.set(glob, compile([`!${glob}`]));
    return this.#compiled.get(glob)!.test(path).unignored;
  }
}

/** To git, `?` and a class match one byte. So each byte beyond ASCII becomes a letter of its own. */
function byBytes(text: string): string {
  return text.replace(
    /[\u0080-\u{10ffff}]/gu,
    (character) => String.fromCharCode(...Array.from(new TextEncoder().encode(character), (byte) => 0x100 + byte)),
  );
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
  let patterns: Ignore | undefined;
  return (path) => (patterns ??= compile(isSafePattern(pattern) ? [pattern] : [])).ignores(path);
}

function compile(lines: string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}
