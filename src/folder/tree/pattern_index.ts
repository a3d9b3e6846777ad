/** One character of the literal texts. `patterns` are those whose text ends here. */
interface Letter {
  next: Map<number, Letter>;
  patterns: number[];
}

const MAX_GLOB_LENGTH = 1000;
/** From the first class or group to the end of the last. */
const CHOICES = /[[{(].{0,1000}[\]})]/s;
const NOT_LITERAL = /\\.|[^\w./@\u0080-\uffff-]/s;

/**
 * Picks out of many globs the few that can match a path, so that time does not grow with their number.
 * Each glob is filed under the rarest of the literal texts that all its matches hold.
 */
export class PatternIndex {
  readonly #root: Letter = { next: new Map(), patterns: [] };

  constructor(globs: string[]) {
    const literals = globs.map(literalsOf);
    const counts = new Map<string, number>();
    for (const text of literals.flat()) counts.set(text, (counts.get(text) ?? 0) + 1);
    const rarestFirst = (a: string, b: string) => counts.get(a)! - counts.get(b)! || b.length - a.length;
    literals.forEach((texts, position) => this.#add(texts.sort(rarestFirst)[0] ?? "", position));
  }

  /** The positions of the globs that may match, the last first. */
  candidates(path: string): number[] {
    const found = new Set(this.#root.patterns);
    for (let start = 0; start < path.length; start++) {
      let letter = this.#root.next.get(path.charCodeAt(start));
      for (let at = start + 1; letter; letter = at < path.length ? letter.next.get(path.charCodeAt(at++)) : undefined) {
        for (const position of letter.patterns) found.add(position);
      }
    }
    return [...found].sort((a, b) => b - a);
  }

  #add(text: string, position: number): void {
    let letter = this.#root;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (!letter.next.has(code)) letter.next.set(code, { next: new Map(), patterns: [] });
      letter = letter.next.get(code)!;
    }
    letter.patterns.push(position);
  }
}

/** Errs on the side of too few, so that it serves git's syntax and picomatch's alike. */
function literalsOf(glob: string): string[] {
  if (glob.startsWith("!") || glob.includes("|") || glob.length > MAX_GLOB_LENGTH) return [];
  // A slash at either end may stand for the start or the end of the path.
  return glob.replace(CHOICES, "*").split(NOT_LITERAL).map((text) => text.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
}
