// The ways in which frameworks write the parameters of a path. Each becomes `{name}`.
import type { PathSyntax } from "../../code/adapter/facts.ts";

const MAX_OPTIONAL_PARTS = 3;
/** Marks the two ends of an optional part while a path is converted. */
const [OPEN, CLOSE] = ["\u0002", "\u0003"];
/** Stands where a parameter's pattern stood, so that what follows does not join the name. */
const NAME_END = "\u0004";
const NEEDLESS_NAME_END = new RegExp(`${NAME_END}(?![\\w:])`, "g");

/** A path with and without each optional part. A part inside another is there only with that one. */
function eachForm(path: string, budget = MAX_OPTIONAL_PARTS): string[] {
  const close = path.indexOf(CLOSE);
  const open = path.lastIndexOf(OPEN, close);
  if (close < 0 || open < 0) return [path.replaceAll(OPEN, "").replaceAll(CLOSE, "")];
  const [before, part, after] = [path.slice(0, open), path.slice(open + 1, close), path.slice(close + 1)];
  const forms = budget > 0 ? [before + after, before + part + after] : [before + part + after];
  return [...new Set(forms.flatMap((form) => eachForm(form, budget - 1)))];
}

/** Of several optional parameters in a row, a later one cannot be given without the earlier. */
function optionalParameters(path: string): string[] {
  const count = Math.min(path.split(OPEN).length - 1, 8);
  const nested = path.endsWith(CLOSE) ? path.replaceAll(CLOSE + OPEN, OPEN) + CLOSE.repeat(count) : path;
  return eachForm(nested.slice(0, 2000));
}

function withWildcards(path: string): string {
  return path.replace(/(?<!\{)\*+(\w*)/g, (_, name) => `{${name || "wildcard"}}`);
}

/** `:id`, `:id?`, `:id(\d+)`, `*rest` and `{/:id}`, as in Express, Gin and their kin. */
export const COLON: PathSyntax = {
  convert: (piece) =>
    optionalParameters(withWildcards(
      piece
        .replace(/(:\w+)(?:\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}/:]|\{[\d,]*\})*\}|<[^<>]*>)/g, `$1${NAME_END}`)
        .replace(/\{((?:[/.]|[*:]\w)[^{}]*)\}/g, `${OPEN}$1${CLOSE}`)
        .replace(/\((\/[^()]{0,200})\)\?/g, `${OPEN}$1${CLOSE}`)
        .replace(NEEDLESS_NAME_END, "")
        .replace(/\(\.[*+]\)|(?<=\/)\+$/g, "*")
        .replace(/(\/?)(?<![:\\]):(\w+)([?*+]?)/g, (_, slash, name, mark) =>
          mark === "?" ? `${OPEN}${slash}{${name}}${CLOSE}` : `${slash}{${name}}`)
        .replace(/\\:|::/g, ":")
        .replaceAll(NAME_END, ""),
    )),
};

/** `{id}`, `{id:[0-9]+}`, `{id?}`, `{*rest}`, `{rest...}` and `*`. */
export const BRACES: PathSyntax = {
  convert: (piece) =>
    optionalParameters(withWildcards(
      piece.replace(/(\/?)\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, slash, inner: string) => {
        if (inner === "$" || /^[?&]/.test(inner)) return slash;
        const name = /^[\s*+/!]*([\w-]+)/.exec(inner)?.[1] ?? "wildcard";
        const parameter = `${slash || (inner.startsWith("/") ? "/" : "")}{${name}}`;
        const isOptional = /^[\w-]+(?::[\w:()]+|<.*>)?\?\w*$|^\//.test(inner);
        return isOptional ? OPEN + parameter + CLOSE : parameter;
      }),
    )),
};

/** Braces, with optional parts in square brackets, as in Slim. */
export const BRACES_AND_BRACKETS: PathSyntax = {
  concatenates: true,
  convert: (piece) =>
    [BRACES.convert(piece)].flat().flatMap((path) => eachForm(path.replaceAll("[", OPEN).replaceAll("]", CLOSE))),
};

/** Colons, with optional parts in parentheses, as in Rails. */
export const COLON_AND_PARENTHESES: PathSyntax = {
  convert(piece) {
    const path = withWildcards(piece.replace("(.:format)", "").replace(/:(\w+)/g, "{$1}"));
    return eachForm(path.replaceAll("(", OPEN).replaceAll(")", CLOSE));
  },
};

/** `<id>`, `<int:id>` and `<path..>`. */
export const ANGLES: PathSyntax = {
  convert: (piece) => piece.split("?<", 1)[0]!.replace(/<(?:[^<>:]*:)?(\w+)\b[^<>]*>/g, "{$1}"),
};

/** A regular expression as a path in braces: each group that captures, and each open end, is a parameter. */
export function regexToPath(pattern: string): string {
  let path = "";
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at]!;
    const opensGroup = character === "(" || character === "[";
    if (opensGroup || /^(\\[dwS]|\.[*+])/.test(pattern.slice(at, at + 2))) {
      const end = opensGroup ? closingOf(pattern, at) : at + 1;
      const inner = pattern.slice(at + 1, end);
      const quantifier = /^(?:[*+?]|\{[\d,]*\})*/.exec(pattern.slice(end + 1))![0];
      if (!/^\?[:!=]/.test(inner)) path += `{${/^\?P?<(\w+)>/.exec(inner)?.[1] ?? "parameter"}}`;
      else if (inner[1] === ":" && !quantifier.startsWith("?")) {
        path += regexToPath(inner.slice(2).split("|", 1)[0]!.slice(0, 500));
      }
      at = end + quantifier.length;
    } else if (character === "\\") path += /[AZz]/.test(pattern[++at] ?? "Z") ? "" : pattern[at];
    else if (character === "{") at += /^\{[\d,]{1,9}(?=\})/.exec(pattern.slice(at, at + 11))?.[0].length ?? 0;
    else if (!"^$?".includes(character)) path += character;
  }
  return path;
}

function closingOf(pattern: string, start: number): number {
  let [depth, inClass] = [0, false];
  for (let at = start; at < pattern.length; at++) {
    const character = pattern[at];
    if (character === "\\") at++;
    else if (inClass || character === "[") inClass = character !== "]";
    else if (character === "(" || character === ")") depth += character === "(" ? 1 : -1;
    if (depth === 0 && !inClass) return at;
  }
  return pattern.length;
}

/** The same syntax, where pieces are put together with nothing between them. */
export function concatenating(syntax: PathSyntax): PathSyntax {
  return { ...syntax, concatenates: true };
}

/** The same syntax, where a slash at the end makes another path. */
export function keepingSlash(syntax: PathSyntax, keepsSlash: PathSyntax["keepsSlash"] = "always"): PathSyntax {
  return { ...syntax, keepsSlash };
}

export const STRICT_BRACES = keepingSlash(BRACES);
export const STRICT_ANGLES = keepingSlash(ANGLES);
