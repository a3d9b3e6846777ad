// The text of a file without its comments, for the readers that do not parse it.
import { lineFinder } from "../../formats/lines.ts";
import { commentBlanker, type Comments } from "../../formats/without_comments.ts";
import type { Evidence } from "../../inventory/types.ts";
import { languageOf } from "./languages.ts";
import type { Tree } from "./tree.ts";

const STYLES: [languages: string, comments: Comments][] = [
  ["JavaScript TypeScript Dart Groovy", { openers: ["//", "/*"], quotesStrings: true }],
  ["Astro Razor Svelte Vue", { openers: ["//", "/*", "<!--"], quotesStrings: true }],
  ["HCL PHP", { openers: ["//", "#", "/*"], quotesStrings: true }],
  ["CoffeeScript Elixir GraphQL Julia Nix Perl PowerShell Python R Shell", { openers: ["#"], quotesStrings: true }],
  ["Ruby", { openers: ["#", "=begin"], quotesStrings: true }],
  ["Elm Haskell Lua SQL", { openers: ["--", "/*"] }],
];
const LIKE_C: Comments = { openers: ["//", "/*"] };
/** A file without a language holds settings, in which `/*` is a pattern of paths. */
const SETTINGS: Comments = { openers: ["#", "//"] };

function commentsOf(path: string): Comments {
  const language = path.endsWith(".json") ? "JavaScript" : languageOf(path);
  if (!language) return SETTINGS;
  return STYLES.find(([languages]) => languages.split(" ").includes(language))?.[1] ?? LIKE_C;
}

/** A file's text with spaces in the place of its comments. */
export function withoutComments(text: string, path: string): string {
  return commentBlanker(commentsOf(path))(text);
}

/** The same, but empty where a pattern is nowhere in the file, which spares most files the work. */
export function codeMatching(tree: Tree, file: string, pattern: RegExp): string {
  const text = tree.text(file, { quietly: true }) ?? "";
  const matches = tree.recall.of(text, `has ${pattern.flags} ${pattern.source}`, () => text.search(pattern) >= 0);
  return matches ? tree.recall.of(text, `code of ${file}`, () => withoutComments(text, file)) : "";
}

/** Whether a pattern occurs outside a file's comments. */
export function hasInCode(tree: Tree, file: string, pattern: RegExp): boolean {
  return codeMatching(tree, file, pattern).search(pattern) >= 0;
}

/** Each match of a global pattern outside the comments of some files. */
export function searchCode(
  tree: Tree,
  files: readonly string[],
  pattern: RegExp,
): { match: RegExpExecArray; at: Evidence }[] {
  return files.flatMap((file) => {
    const code = codeMatching(tree, file, pattern);
    if (!code) return [];
    const lineAt = lineFinder(code);
    return [...code.matchAll(pattern)].map((match) => ({ match, at: { file, line: lineAt(match.index) } }));
  });
}
