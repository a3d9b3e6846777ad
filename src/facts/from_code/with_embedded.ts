// Code that stands inside markup, such as the scripts of Vue and Svelte files. Only requests are read from it.
import { Parsers } from "../../../wasm/parser.ts";
import type { Sources } from "../../code/ir/language.ts";
import { Outlines } from "../../code/parsing/outlines.ts";
import { Symbols } from "../../code/symbols/symbols.ts";
import { extensionOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { commentBlanker } from "../../formats/without_comments.ts";
import { memoized } from "../../inventory/memoized.ts";

/** Does some work on symbols that also have the embedded code. What is parsed already is shared. */
export async function withEmbedded(s: Symbols, tree: Tree, work: (symbols: Symbols) => void): Promise<void> {
  const { embedded } = s.language;
  if (!embedded) return work(s);
  const codeOf = memoized((path) => embedded.code[extensionOf(path)]!(tree.text(path, { quietly: true }) ?? ""));
  const files = tree.files.filter(({ path, role }) =>
    role === "source" && embedded.code[extensionOf(path)] && codeOf(path)
  )
    .map(({ path }) => path);
  if (files.length === 0) return work(s);
  const own = new Set(files);
  const blank = commentBlanker(s.language.comments);
  const withoutComments = memoized((path) => blank(codeOf(path)));
  const sources: Sources = {
    ...s.sources,
    files: [...s.sources.files, ...files].sort(),
    has: (path) => own.has(path) || s.sources.has(path),
    text: (path) => own.has(path) ? withoutComments(path) : s.sources.text(path),
    textWithComments: (path) => own.has(path) ? codeOf(path) : s.sources.textWithComments(path),
  };
  const grammars = Object.fromEntries(Object.keys(embedded.code).map((extension) => [extension, embedded.grammar]));
  const parsers = await Parsers.open([embedded.grammar]);
  const texts = { text: codeOf, gap: (gap: Parameters<Tree["gap"]>[0]) => tree.gap({ ...gap, affects: ["calls"] }) };
  const outlines = new Outlines(texts, { ...s.language, grammars }, parsers, []);
  try {
    work(new Symbols(s.language, sources, (path) => own.has(path) ? outlines.of(path) : s.outline(path)));
  } finally {
    parsers.close();
  }
}
