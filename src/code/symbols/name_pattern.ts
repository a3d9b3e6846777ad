// Finds where code uses some names. Text chooses the files, and only the nodes decide.
import { lastName, namePath, type Node } from "../ir/nodes.ts";
import type { Block } from "./block.ts";
import { hintsIn, renamesIn } from "./renamed_imports.ts";
import { resolve } from "./resolve.ts";
import { around, offsetsOf, type Spot, spotsIn, visit } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

const ANY_LETTERS = "\\w{0,80}";

/**
 * Some names, with spaces between them. `*` stands for any letters, at the end with Ruby's `!` or `?`. `a.b` is the
 * member `b` of something that is called `a`, or whose origin ends so. `A::b` is the same, but only in a file that
 * writes it so or renames `A`.
 */
class NamePattern {
  /** Text that each use has. */
  readonly hint: RegExp;
  readonly #last: RegExp;
  /** Absent where no name has a qualifier. */
  readonly #whole: RegExp | undefined;

  constructor(names: string) {
    const all = names.replaceAll("::", ".").split(" ");
    const lasts = all.map((name) => name.slice(name.lastIndexOf(".") + 1));
    const source = (list: string[]) =>
      list.map((it) => it.replace(/[.?$]/g, "\\$&").replace(/\*$/, "*[!?]?").replaceAll("*", ANY_LETTERS)).join("|");
    this.hint = new RegExp(lasts.map(hintFor).join("|"), "g");
    this.#last = new RegExp(`^(?:${source(lasts)})$`);
    if (all.some((name) => name.includes("."))) this.#whole = new RegExp(`(?:^|[./])(?:${source(all)})$`);
  }

  /** Whether a spot is such a name, a member, or the key of an entry or an argument. */
  matches(s: Symbols, { node, block, parent }: Spot): boolean {
    if (node.kind === "call" || node.kind === "record" || node.kind === "cast") return false;
    const name = lastName(node);
    if (!this.#last.test(name)) return false;
    if (node.kind === "literal") {
      return valueUnder(node, parent?.node) !== undefined && (this.#whole?.test(name) ?? true);
    }
    if (!this.#whole || this.#whole.test(namePath(node).join("."))) return true;
    const referent = resolve(s, node, block);
    return referent?.kind === "library" && this.#whole.test(referent.origin);
  }
}

function hintFor(name: string): string {
  const pieces = name.replace(/[?$]/g, "\\$&").split("*");
  const longest = pieces.reduce((a, b) => b.length > a.length ? b : a);
  // An empty hint would match at one place for ever.
  if (!longest) return "\\w+";
  // A pattern that starts with its letters is much faster than one that starts with a boundary.
  const start = longest === pieces[0] ? `(?<!\\w${longest})` : "";
  return longest + start + (longest === pieces.at(-1) ? "(?!\\w)" : "");
}

/** The value that a key, a field or the target of an assignment is given. */
export function valueUnder(key: Node, parent: Node | undefined): Node | undefined {
  if (parent?.kind === "assign") return parent.target === key ? parent.value : undefined;
  const entries = parent?.kind === "call" ? parent.args : parent?.kind === "record" ? parent.entries : [];
  return entries.find((entry) => entry.key === key)?.value;
}

export function patternOf(s: Symbols, names: string): NamePattern {
  return s.remember("pattern", names, undefined!, () => new NamePattern(names));
}

function namesPossibleIn(s: Symbols, text: string, names: string): string {
  const written = (name: string) => s.remember("qualified hint", name, undefined!, () => qualifiedHint(name));
  return names.split(" ").filter((name) => !name.includes("::") || written(name).test(text)).join(" ");
}

function qualifiedHint(name: string): RegExp {
  const [qualifier, member] = name.replace(/[?$]/g, "\\$&").replaceAll("*", ANY_LETTERS).split("::");
  return new RegExp(`${qualifier}(?: as |"|\\s{0,200}(?:\\.|::|->|\\\\(?:\\{[^}]{0,200})?)\\s{0,200}${member}(?!\\w))`);
}

/** Where a file uses one of some names, or declares a variable of one. A file without their text is not parsed. */
export function spotsNamed(s: Symbols, file: string, names: string): Spot[] {
  const text = s.sources.text(file);
  const possible = names.includes("::") ? namesPossibleIn(s, text, names) : names;
  if (!possible) return [];
  const pattern = patternOf(s, possible);
  const offsets = hintsIn(s, file, pattern.hint);
  if (offsets.length === 0) return [];
  const declares = ({ node, block, parent }: Spot) =>
    node.kind === "bind" &&
    pattern.matches(s, { node: { kind: "name", name: node.name, line: node.line }, block, parent });
  return spotsIn(s, file, around(s, file, offsets), (spot) => pattern.matches(s, spot) || declares(spot));
}

/** Whether a declaration's own code uses one of some names. */
export function usesName(s: Symbols, node: Node, block: () => Block, file: string, names: string): boolean {
  const pattern = patternOf(s, names);
  const [start = 0, end = Infinity] = "annotations" in node ? [node.start, node.end] : [];
  const offsets = renamesIn(s, file).size > 0
    ? s.rememberMember("hints", pattern, file, () => hintsIn(s, file, pattern.hint))!.filter((offset) =>
      start <= offset && offset < end
    )
    : offsetsOf(pattern.hint, s.sources.text(file).slice(start, end)).map((offset) => start + offset);
  let isUsed = false;
  if (offsets.length === 0) return false;
  visit([node], block(), around(s, block().file, offsets), (spot) => void (isUsed ||= pattern.matches(s, spot)));
  return isUsed;
}
