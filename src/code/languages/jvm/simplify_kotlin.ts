// Rewrites what Kotlin's grammar does not know or misreads. Every other character keeps its place.
import { blank, withoutComments } from "./kotlin_comments.ts";

const CONTEXT_PARAMETERS = /^[ \t]{0,80}context\(\w{1,80}: .{1,300}\)(?=[ \t]*$)/gm;
const WHEN_GUARD = /^([ \t]{1,80}is [\w.]{1,200})( if .{1,300}?)(?= ->)/gm;
/** The last member of a class on one line needs a semicolon. */
const CLASS_ON_ONE_LINE =
  /^([ \t]{0,80}(?:[a-z]{1,12} ){0,4}(?:class|interface|object) .{1,400}[^\s{;]) (?= {0,200}\}[ \t]*$)/gm;
const TYPE_ARGUMENTS = /<\s*@[^<>]{0,500}>|<[\w?\s]{1,60},\s*@[^<>]{0,500}>/g;
/** Names that the grammar takes for the getter or the setter of a variable above them, for a type or for a modifier. */
const NAME_LIKE_KEYWORD =
  /^([ \t]{1,80})(get(?= ?[{<]|\((?!\)))|set(?=\([\w".]{1,80},)|dynamic(?=\()|(?:private|public|internal|open)(?= = ))/gm;
const FULL_WIDTH_OFFSET = 0xfee0;

const FIRST_ANNOTATION = /^@(?!file:)/gm;
const ANNOTATION_NAME = /@[\w.]+/y;
const ARGUMENT_TOKEN = /"""|"(?:[^"\\\n]|\\.){0,2000}"|[()]/g;
const SPACE = /\s*/y;
const DECLARATION = /(?:[a-z]{1,12} ){0,4}(?:class|interface|object|fun)\b/y;

export function simplifyKotlin(text: string): string {
  // After `$$`, a string's own `$` starts no template.
  const plain = text.replaceAll('$$"$', () => ' "\\$').replaceAll('$$"', '  "');
  return detachAnnotations(withoutComments(plain).replace(CONTEXT_PARAMETERS, blank))
    .replace(NAME_LIKE_KEYWORD, (_, indentation, name) => indentation + disguised(name))
    .replace(CLASS_ON_ONE_LINE, "$1;")
    .replace(WHEN_GUARD, (_, test, guard) => test + blank(guard))
    // Annotations and a final comma in type arguments.
    .replace(TYPE_ARGUMENTS, (list) => list.replace(/@[\w:]+(\([^()]*\))?/g, blank))
    .replace(/,(?=\s+>)/g, " ")
    // An empty array in an annotation.
    .replaceAll("= []", '= ""');
}

/** With its first letter in full width, a word is no keyword. */
function disguised(word: string): string {
  return String.fromCharCode(word.charCodeAt(0) + FULL_WIDTH_OFFSET) + word.slice(1);
}

/** The name that an identifier of the simplified text stands for. */
export function undisguised(identifier: string): string {
  return identifier.charCodeAt(0) > FULL_WIDTH_OFFSET ? identifier.normalize("NFKC") : identifier.replaceAll("`", "");
}

/**
 * The grammar often takes `@A("x") class B` at the top level for an annotated expression. Without its `@`, each
 * annotation is a statement of its own, and the declaration is read as one.
 */
function detachAnnotations(text: string): string {
  let [result, copied, searched] = ["", 0, 0];
  for (const { index } of text.matchAll(FIRST_ANNOTATION)) {
    if (index < searched) continue;
    const { spans, next } = annotationsFrom(text, index);
    searched = next;
    if (endOfMatch(DECLARATION, text, next) === undefined) continue;
    for (const [start, end] of spans) {
      const separator = text[end] === " " ? ";" : "";
      result += `${text.slice(copied, start)} ${text.slice(start + 1, end)}${separator}`;
      copied = end + separator.length;
    }
  }
  return result + text.slice(copied);
}

/** The annotations in a row, and where what follows them starts. */
function annotationsFrom(text: string, start: number): { spans: [number, number][]; next: number } {
  const spans: [number, number][] = [];
  let next = start;
  for (let afterName; (afterName = endOfMatch(ANNOTATION_NAME, text, next));) {
    const end = text[afterName] === "(" ? afterArguments(text, afterName) : afterName;
    spans.push([next, end]);
    next = endOfMatch(SPACE, text, end)!;
  }
  return { spans, next };
}

function afterArguments(text: string, start: number): number {
  ARGUMENT_TOKEN.lastIndex = start;
  for (let depth = 0, token; (token = ARGUMENT_TOKEN.exec(text)?.[0]);) {
    if (token === '"""') ARGUMENT_TOKEN.lastIndex = endOfLongString(text, ARGUMENT_TOKEN.lastIndex);
    else if (token === "(") depth++;
    else if (token === ")" && --depth === 0) return ARGUMENT_TOKEN.lastIndex;
  }
  return text.length;
}

function endOfLongString(text: string, from: number): number {
  const closing = text.indexOf('"""', from);
  return closing < 0 ? text.length : closing + 3;
}

function endOfMatch(sticky: RegExp, text: string, start: number): number | undefined {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}
