// https://doc.rust-lang.org/reference/macros-by-example.html
import { FRAGMENTS } from "./fragments.ts";
import { inPlaceOf, type Token } from "./tokens.ts";

/** What a variable took: tokens, or inside a repetition what it took in each round. */
type Taken = Token[] | { rounds: Taken[] };
type Variables = Map<string, Taken>;

/** `$( … ) separator *`, and the position after it. */
interface Repetition {
  body: Token[];
  separator: Token | undefined;
  mark: string;
  end: number;
}

/** How many more tokens may be handled. Macros can multiply their input without end. */
export interface Budget {
  tokens: number;
}

/** These stay one token when they are handed on to another macro. */
const PARSED = /^(expr|ty$|path$)/;

/** What the first rule that matches makes of some tokens. `crate` is how the caller names the macro's crate. */
export function applyRules(rules: Token[], given: Token[], crate: string, budget: Budget): Token[] | undefined {
  for (const [at, arrow] of rules.entries()) {
    const [pattern, template] = [rules[at - 1]?.inner, rules[at + 1]?.inner];
    if (arrow.text !== "=>" || !pattern || !template) continue;
    const variables: Variables = new Map([["crate", [{ text: crate, isSpaced: true }]]]);
    if (match(pattern, given, 0, variables, budget) === given.length) return transcribe(template, variables, budget);
  }
}

function repetitionAt(tokens: Token[], at: number): Repetition | undefined {
  if (tokens[at]!.text !== "$" || tokens[at + 1]?.text !== "(") return undefined;
  const isMark = (position: number) => /^[*+?]$/.test(tokens[position]?.text ?? "");
  const separator = isMark(at + 2) && !isMark(at + 3) ? undefined : tokens[at + 2];
  const end = at + (separator ? 4 : 3);
  return { body: tokens[at + 1]!.inner!, separator, mark: tokens[end - 1]?.text ?? "*", end };
}

function variablesIn(tokens: Token[]): string[] {
  return tokens.flatMap(({ text, inner }, at) => inner ? variablesIn(inner) : tokens[at - 1]?.text === "$" ? text : []);
}

/** The position after what a pattern takes. The compiler never looks back either. */
function match(pattern: Token[], given: Token[], start: number, into: Variables, budget: Budget): number | undefined {
  let next: number | undefined = start;
  for (let at = 0; at < pattern.length && next !== undefined;) {
    const from: number = next;
    const repetition = repetitionAt(pattern, at);
    const kind = pattern[at]!.text === "$" ? pattern[at + 3]?.text ?? "" : "";
    if (repetition) next = matchRounds(repetition, given, from, into, budget);
    else if (kind) next = matchFragment(pattern[at + 1]!.text, kind, given, from, into);
    else next = matchesToken(pattern[at]!, given[from], into, budget) ? from + 1 : undefined;
    at = repetition?.end ?? at + (kind ? 4 : 1);
    // A fragment that fails may have looked at all the rest.
    budget.tokens -= 1 + (kind ? (next ?? given.length) - from : 0);
    if (budget.tokens < 0) return undefined;
  }
  return next;
}

function matchesToken({ text, inner }: Token, token: Token | undefined, into: Variables, budget: Budget): boolean {
  return token?.text === text && (!inner || match(inner, token.inner!, 0, into, budget) === token.inner!.length);
}

function matchFragment(name: string, kind: string, given: Token[], start: number, into: Variables): number | undefined {
  const end = FRAGMENTS.get(kind)?.(given, start);
  if (end === undefined) return undefined;
  const inner = given.slice(start, end);
  into.set(name, PARSED.test(kind) && inner.length > 1 ? [{ text: "", isSpaced: true, inner }] : inner);
  return end;
}

function matchRounds(
  { body, separator, mark }: Repetition,
  given: Token[],
  start: number,
  into: Variables,
  budget: Budget,
): number | undefined {
  const rounds: Variables[] = [];
  let next = start;
  while (next < given.length && !(mark === "?" && rounds.length > 0)) {
    const isSeparated = separator !== undefined && rounds.length > 0;
    if (isSeparated && given[next]!.text !== separator.text) break;
    const round: Variables = new Map();
    const end = match(body, given, next + Number(isSeparated), round, budget);
    if (end === undefined || end === next) break;
    rounds.push(round);
    next = end;
  }
  for (const name of variablesIn(body)) into.set(name, { rounds: rounds.map((round) => round.get(name) ?? []) });
  return mark === "+" && rounds.length === 0 ? undefined : next;
}

function transcribe(template: Token[], variables: Variables, budget: Budget): Token[] {
  const pieces: Token[][] = [];
  for (let at = 0; at < template.length && budget.tokens >= 0;) {
    const token = template[at]!;
    const repetition = repetitionAt(template, at);
    const taken = token.text === "$" ? variables.get(template[at + 1]?.text ?? "") : undefined;
    if (repetition) pieces.push(inPlaceOf(token, transcribeRounds(repetition, variables, budget)));
    else if (Array.isArray(taken)) pieces.push(inPlaceOf(token, taken));
    else pieces.push([token.inner ? { ...token, inner: transcribe(token.inner, variables, budget) } : token]);
    at = repetition?.end ?? at + (Array.isArray(taken) ? 2 : 1);
    budget.tokens -= pieces.at(-1)!.length + 1;
  }
  return pieces.flat();
}

function transcribeRounds({ body, separator }: Repetition, variables: Variables, budget: Budget): Token[] {
  const repeating = variablesIn(body).flatMap((name) => {
    const taken = variables.get(name);
    return taken && "rounds" in taken ? { name, rounds: taken.rounds } : [];
  });
  return (repeating[0]?.rounds ?? []).flatMap((_, round) => {
    const own = new Map(variables);
    for (const { name, rounds } of repeating) own.set(name, rounds[round] ?? []);
    const made = transcribe(body, own, budget);
    return separator && round > 0 ? [separator, ...made] : made;
  });
}
