import type { FileEntry } from "../../inventory/types.ts";

/** How a piece of quoted text opens, and what closes it. */
type Quote = [opening: RegExp, closing: (opening: string) => string];

const itself = (opening: string) => opening;
const SLASH_COMMENT: Quote = [/\/\//, () => "\n"];
const HASH_COMMENT: Quote = [/#/, () => "\n"];
const BLOCK_COMMENT: Quote = [/\/\*/, () => "*/"];
const ONE_LINE_STRING: Quote = [/\\.|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'/, () => ""];
const LONG_STRING: Quote = [/["']/, itself];
const TRIPLE_QUOTES: Quote = [/"""|'''/, itself];
const BACKTICKS: Quote = [/`/, itself];
const HEREDOC: Quote = [/<<[<~-]?["']?[A-Z_]{2,40}["']?/, (opening) => opening.replace(/\W/g, "")];

const WITH_BACKTICKS = [SLASH_COMMENT, BLOCK_COMMENT, BACKTICKS, ONE_LINE_STRING];
const WITH_TEXT_BLOCKS = [SLASH_COMMENT, BLOCK_COMMENT, TRIPLE_QUOTES, ONE_LINE_STRING];
const LIKE_PYTHON = [HASH_COMMENT, TRIPLE_QUOTES, ONE_LINE_STRING];
const MARKDOWN: Quote[] = [[/^ {0,3}(?:`{3,20}|~{3,20})/, (opening) => opening.trim()]];

const QUOTES: Record<string, Quote[]> = {
  "C#": [[/@\$?"/, () => '"'], ...WITH_TEXT_BLOCKS],
  "Go": WITH_BACKTICKS,
  "GraphQL": LIKE_PYTHON,
  "Java": WITH_TEXT_BLOCKS,
  "JavaScript": WITH_BACKTICKS,
  "Kotlin": WITH_TEXT_BLOCKS,
  "PHP": [SLASH_COMMENT, HASH_COMMENT, BLOCK_COMMENT, HEREDOC, LONG_STRING],
  "Python": LIKE_PYTHON,
  "Ruby": [HASH_COMMENT, [/^=begin/, () => "\n=end"], HEREDOC, ONE_LINE_STRING, [/"/, itself]],
  "Rust": [SLASH_COMMENT, BLOCK_COMMENT, [/\br#{1,9}"/, (it) => `"${it.slice(1, -1)}`], [/'"'/, () => ""], [
    /"/,
    itself,
  ]],
  "SQL": [[/--/, () => "\n"], BLOCK_COMMENT, LONG_STRING],
  "Shell": [HASH_COMMENT, HEREDOC, ONE_LINE_STRING],
  "TypeScript": WITH_BACKTICKS,
};

/** The offsets of a file's strings, comments and code blocks, as far as their delimiters show. */
export function quotedSpans({ path, language, role }: FileEntry, text: string): [start: number, end: number][] {
  const quotes = role === "documentation" ? MARKDOWN : path.endsWith(".toml") ? LIKE_PYTHON : QUOTES[language ?? ""];
  if (!quotes) return [];
  const openings = new RegExp(quotes.map(([opening]) => `(${opening.source})`).join("|"), "gm");
  const spans: [number, number][] = [];
  for (let match; (match = openings.exec(text));) {
    const [, closingOf] = quotes[match.slice(1).findIndex((group) => group !== undefined)]!;
    const closing = closingOf(match[0]);
    let end = text.indexOf(closing, openings.lastIndex);
    while (/^["'`]$/.test(closing) && end > 0 && text[end - 1] === "\\" && text[end - 2] !== "\\") {
      end = text.indexOf(closing, end + 1);
    }
    if (end < 0) break;
    openings.lastIndex = end + closing.length;
    spans.push([match.index, openings.lastIndex]);
  }
  return spans;
}
