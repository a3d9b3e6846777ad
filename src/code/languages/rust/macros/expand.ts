// Puts what the project's declarative macros make in the place of their invocations.
import { lineFinder } from "../../../../formats/lines.ts";
import { memoized } from "../../../../inventory/memoized.ts";
import type { Sources } from "../../../ir/language.ts";
import { declaringMacros, type Macro, macrosIn } from "./definitions.ts";
import { layOut, spelled } from "./layout.ts";
import { pasted } from "./paste.ts";
import { applyRules, type Budget } from "./rules.ts";
import { groupAt, IDENTIFIER, inPlaceOf, type Token } from "./tokens.ts";

/** The compiler's own limit. */
const MAX_DEPTH = 128;
const MAX_NESTING = 1000;
const TOKENS_A_FILE = 2_000_000;
const INVOCATION = /\b(\w{1,100})!\s{0,40}(?=[({[])/g;
const QUALIFIER = /(?:\b\w{1,60}::){0,8}$/;
const MAX_QUALIFIER = 200;

/** Where an invocation is written. */
interface Place {
  file: string;
  offset: number;
  budget: Budget;
}

/** Makes a function that gives a file's text with its macros expanded. Each line keeps its number. */
export function macroExpander(sources: Sources): (file: string) => string {
  let expander: Expander | undefined;
  return memoized((file) => (expander ??= new Expander(sources)).textOf(file));
}

class Expander {
  readonly #definedIn: (file: string) => Macro[];
  readonly #macros: Map<string, Macro[]>;
  readonly #crates: Map<string, string>;

  constructor(private readonly sources: Sources) {
    this.#definedIn = memoized((file) => macrosIn(file, sources));
    this.#macros = declaringMacros(sources.files.flatMap(this.#definedIn), sources);
    this.#crates = new Map([...sources.packages("cargo")].map(([name, folder]) => [folder, name.replaceAll("-", "_")]));
  }

  textOf(file: string): string {
    const written = this.sources.textWithComments(file);
    if (this.#macros.size === 0) return written;
    const [code, lineAt, budget] = [this.sources.text(file), lineFinder(written), { tokens: TOKENS_A_FILE }];
    let [text, copied, passed] = ["", 0, 0];
    for (const { 0: head, 1: name = "", index: offset } of code.matchAll(INVOCATION)) {
      if (budget.tokens < 0) break;
      if (offset < passed || !this.#macros.has(name) || this.#isInDefinition(file, offset)) continue;
      const [group, end] = groupAt(written, offset + head.length, lineAt) ?? [];
      if (!group || !end) break;
      passed = end;
      const qualifier = QUALIFIER.exec(code.slice(Math.max(copied, offset - MAX_QUALIFIER), offset))![0];
      const path = [...qualifier.split("::").slice(0, -1), name];
      const made = this.#invoke(path, group.inner!, { file, offset, budget }, 0, 0);
      if (!made || budget.tokens < 0) continue;
      const start = offset - qualifier.length;
      text += written.slice(copied, start) + layOut(made, written.slice(start, end), lineAt(start));
      copied = end;
    }
    return text + written.slice(copied);
  }

  #isInDefinition(file: string, offset: number): boolean {
    return this.#definedIn(file).some(({ start, end }) => start <= offset && offset < end);
  }

  /** The nearest definition above, else one of the same crate, else one of a crate that this one depends on. */
  #resolve([head, ...rest]: string[], { file, offset }: Place): Macro | undefined {
    const { projectOf, dependsOn } = this.sources;
    const named = this.#macros.get(rest.at(-1) ?? head!) ?? [];
    const crateOf = (macro: Macro) => this.#crates.get(projectOf(macro.file)) ?? "";
    if (rest.length > 0 && dependsOn(file, head!)) return named.find((it) => crateOf(it) === head);
    return named.findLast((it) => it.file === file && it.start < offset) ??
      named.find((it) => projectOf(it.file) === projectOf(file)) ??
      named.find((it) => dependsOn(file, crateOf(it)));
  }

  /** Undefined for a macro that stays a call. */
  #invoke(path: string[], given: Token[], place: Place, depth: number, nesting: number): Token[] | undefined {
    if (/^(stringify|paste)$/.test(path.at(-1)!) && !affords(given, place.budget, nesting)) return undefined;
    if (path.at(-1) === "stringify") return [{ text: JSON.stringify(spelled(given)), isSpaced: false }];
    if (path.at(-1) === "paste") return this.#expand(pasted(given), place, depth, nesting);
    const macro = depth < MAX_DEPTH ? this.#resolve(path, place) : undefined;
    if (!macro) return undefined;
    const home = this.sources.projectOf(macro.file);
    const crate = home === this.sources.projectOf(place.file) ? "crate" : this.#crates.get(home)!;
    const made = applyRules(macro.rules, given, crate, place.budget);
    return made && this.#expand(made, place, depth + 1, nesting);
  }

  /** Expands the invocations among the tokens that a macro has made. */
  #expand(tokens: Token[], place: Place, depth: number, nesting: number): Token[] {
    place.budget.tokens -= nesting < MAX_NESTING ? tokens.length : Infinity;
    const result: Token[] = [];
    for (let at = 0; at < tokens.length && place.budget.tokens >= 0; at++) {
      const [token, given] = [tokens[at]!, tokens[at + 1]?.inner];
      const start = token.text === "!" && given ? startOfPath(result) : result.length;
      const path = result.slice(start).map(({ text }) => text).filter((it) => it !== "::");
      const made = path.length > 0 ? this.#invoke(path, given!, place, depth, nesting + 1) : undefined;
      if (made) {
        for (const it of inPlaceOf(result.splice(start)[0]!, made)) result.push(it);
        at++;
      } else if (token.inner && result.at(-3)?.text !== "macro_rules") {
        result.push({ ...token, inner: this.#expand(token.inner, place, depth, nesting + 1) });
      } else result.push(token);
    }
    return result;
  }
}

/** Pays for a walk through all of some tokens, which may hold the same group many times over. */
function affords(tokens: Token[], budget: Budget, nesting: number): boolean {
  budget.tokens -= nesting < MAX_NESTING ? tokens.length : Infinity;
  return budget.tokens >= 0 && tokens.every(({ inner }) => !inner || affords(inner, budget, nesting + 1));
}

/** Where the path starts that some tokens end with. */
function startOfPath(tokens: Token[]): number {
  const isName = (at: number) => IDENTIFIER.test(tokens[at]?.text ?? "");
  if (!isName(tokens.length - 1)) return tokens.length;
  let start = tokens.length - 1;
  while (tokens[start - 1]?.text === "::") start -= isName(start - 2) ? 2 : 1;
  return start;
}
