import { Parsers } from "../../../wasm/parser.ts";
import type { Language } from "../../code/ir/language.ts";
import { Outlines } from "../../code/parsing/outlines.ts";
import { sourcesOf } from "../../code/parsing/sources.ts";
import { Symbols } from "../../code/symbols/symbols.ts";
import { extensionOf } from "../../folder/paths.ts";
import { NO_RECALL } from "../../folder/recall.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

/** How much was parsed. */
export interface Effort {
  filesParsed: number;
  charactersParsed: number;
}

/** The files that a language's code can import. `names` are those that the file list gives the language. */
export function filesOfLanguage(tree: Tree, names: string[], { grammars }: Language): string[] {
  return tree.files.filter(({ path, language = "", role }) =>
    names.includes(language) && /^(source|generated|config)$/.test(role) && grammars[extensionOf(path)]
  ).map(({ path }) => path);
}

/** Opens the grammars for some work on a language's symbols. A syntax error on a line that a trigger matches is a gap. */
export async function withSymbols(
  { tree, map }: { tree: Tree; map: ProjectMap },
  language: Language,
  files: string[],
  triggers: RegExp[],
  work: (symbols: Symbols) => void | Promise<void>,
): Promise<Effort> {
  const keeper = tree.recall === NO_RECALL ? undefined : tree.recall;
  const parsers = await Parsers.open([...new Set(files.map((file) => language.grammars[extensionOf(file)]!))], keeper);
  const sources = sourcesOf(tree, map, files, language);
  const text = (path: string) => tree.text(path) && sources.textWithComments(path);
  const outlines = new Outlines({ text, gap: (gap) => tree.gap(gap) }, language, parsers, triggers);
  try {
    await work(new Symbols(language, sources, (path) => outlines.of(path)));
    return outlines;
  } finally {
    parsers.close();
  }
}
