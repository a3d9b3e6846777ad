// A library's name means the same under whatever name a file imports it: `import { Get as HttpGet }`.
import { lastName, type Node, type Outline } from "../ir/nodes.ts";
import { headOf, offsetsOf, partsOf } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

const IMPORT = /^[ \t]{0,16}(?:import|from|use) [^;"'\n({]{0,200}(?:[({][^)}]{0,2000})?/gm;
const RENAMING = /\b(?!default\b)(\w{1,80}) as (\w{1,80})/g;
/** Imports stand at the top of a file. */
const HEAD_LENGTH = 6000;
const NO_RENAMES: ReadonlyMap<string, string> = new Map();

/** The original of each name that a file's text imports as another. */
export function renamesIn(s: Symbols, file: string): ReadonlyMap<string, string> {
  return s.remember("renames", file, undefined!, () => {
    const head = s.sources.text(file).slice(0, HEAD_LENGTH);
    if (s.language.renamedImports) return s.language.renamedImports(head);
    const statements = head.includes(" as ") ? head.match(IMPORT) ?? [] : [];
    const pairs = statements.flatMap((it) => [...it.matchAll(RENAMING)]).filter(([, from, to]) => from !== to);
    return pairs.length > 0 ? new Map(pairs.map(([, original, alias]) => [alias!, original!])) : NO_RENAMES;
  });
}

/** Where a global pattern matches a file's text, or would if the file used the originals of its imports. */
export function hintsIn(s: Symbols, file: string, pattern: RegExp): number[] {
  return s.sources.recall.of(s.sources.text(file), pattern.source, () => findHints(s, file, pattern));
}

function findHints(s: Symbols, file: string, pattern: RegExp): number[] {
  const offsets = offsetsOf(pattern, s.sources.text(file));
  if (renamesIn(s, file).size === 0) return offsets;
  const { text, starts } = s.remember("renamed lines", file, undefined!, () => renamedLines(s, file));
  const hidden = offsetsOf(pattern, text).map((offset) => starts.findLast(({ copy }) => copy <= offset)!.use);
  return hidden.length > 0 ? [...offsets, ...hidden].sort((a, b) => a - b) : offsets;
}

/** A copy of each line that uses a renamed import, with the original in its place. */
function renamedLines(s: Symbols, file: string): { text: string; starts: { copy: number; use: number }[] } {
  const [source, renames] = [s.sources.text(file), renamesIn(s, file)];
  const alias = new RegExp(`(?<![\\w.]| as )(?:${[...renames.keys()].join("|")})\\b`, "g");
  const copies = { text: "", starts: [] as { copy: number; use: number }[] };
  let lineEnd = -1;
  for (const use of offsetsOf(alias, source)) {
    if (use < lineEnd) continue;
    lineEnd = (source.indexOf("\n", use) + 1) || source.length;
    copies.starts.push({ copy: copies.text.length, use });
    copies.text += source.slice(source.lastIndexOf("\n", use) + 1, lineEnd).replace(alias, (it) => renames.get(it)!);
  }
  return copies;
}

/** Gives the uses of what a file imports from libraries under other names their `original`. */
export function markOriginals(s: Symbols, file: string, { body }: Outline): void {
  const renames = renamesIn(s, file);
  const fromLibraries = renames.size === 0
    ? []
    : body.flatMap((node) =>
      node.kind === "bind" && renames.has(node.name) && isFromLibrary(s, file, node.value) ? [node.name] : []
    );
  if (fromLibraries.length > 0) mark(body, new Map(fromLibraries.map((name) => [name, renames.get(name)!])));
}

function isFromLibrary(s: Symbols, file: string, value: Node | undefined): boolean {
  if (value?.kind === "member") return isFromLibrary(s, file, value.of);
  return value?.kind === "import" && "external" in (s.names.import(lastName(value.from), file) ?? {});
}

function mark(nodes: Node[], originals: Map<string, string>): Node[] {
  const whenLowered = (lower: () => Node[]) => {
    let marked: Node[] | undefined;
    return () => marked ??= mark(lower(), originals);
  };
  for (const node of nodes) {
    if (node.kind === "name" && originals.has(node.name)) node.original = originals.get(node.name);
    if (node.kind === "class") node.members = whenLowered(node.members);
    if (node.kind === "function" && node.body) node.body = whenLowered(node.body);
    const isDeclaration = node.kind === "class" || node.kind === "function";
    mark(isDeclaration ? [...node.annotations, ...headOf(node)] : partsOf(node), originals);
  }
  return nodes;
}
