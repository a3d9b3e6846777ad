// Finds functions and classes by name alone, for code whose types say nothing. Only the files that declare one are parsed.
import type { SymbolOf } from "./block.ts";
import { classesIn, type ClassSymbol } from "./hierarchy.ts";
import { around, spotsIn } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

const AFTER_KEYWORD = /\b(?:def|fn|fun|func|function) (?:self\.|\([^()\n]{1,120}\) )?(\w{1,80}[?!]?)/;
/** A method in a class or an object: a line that starts with its name or its modifiers, and is no statement. */
const METHOD =
  /^[ \t]{1,40}(?!return |await |new |throw |if |for |const |while |switch |catch |using |foreach )(?:[\w<>[\],?]{1,80} ){0,6}(\w{1,80})(?:<[^()\n]{1,80}>)? ?\((?:$|(?=[^;\n]{0,300}(?:[{,]$|\) ?=>|\) ?\{|\)$)))/;
const STORED =
  /(?<![\w$])(\w{1,80})(?: =|:) (?:async )?(?:function\b|\((?=[^()\n]{0,200}(?:\)(?: =>|:)|$))|\w{1,40} =>)/;
const CLASS = /\b(?:class|interface|record|struct) (?:\w{1,80}::){0,8}(\w{1,120})/g;

type Places = Map<string, Map<string, number[]>>;

function placesOf(s: Symbols, pattern: RegExp): Places {
  const places: Places = new Map();
  for (const file of s.sources.files) {
    for (const match of s.sources.text(file).matchAll(pattern)) {
      const name = (match[1] ?? match[2] ?? match[3])!;
      const files = places.get(name) ?? places.set(name, new Map()).get(name)!;
      const offset = match.index + match[0].lastIndexOf(name);
      if (!files.get(file)?.push(offset)) files.set(file, [offset]);
    }
  }
  return places;
}

function functionPlaces(s: Symbols): Places {
  return s.remember("places of functions", s, new Map(), () => {
    const { overloads, passesThis } = s.language;
    const forms = [AFTER_KEYWORD, ...overloads || passesThis ? [METHOD] : [], ...passesThis ? [STORED] : []];
    return placesOf(s, new RegExp(forms.map(({ source }) => source).join("|"), "gm"));
  });
}

/** The files that seem to declare a function of a name. Asking parses none. */
export function filesDeclaring(s: Symbols, name: string): string[] {
  return s.remember("files declaring", name, [], () => [...functionPlaces(s).get(name)?.keys() ?? []]);
}

/** The functions of a name in a file that have a body. */
export function functionsNamed(s: Symbols, name: string, file: string): SymbolOf<"function">[] {
  return s.remember("functions named", `${name} ${file}`, [], () => {
    const offsets = functionPlaces(s).get(name)?.get(file) ?? [];
    const spots = offsets.length === 0 ? [] : spotsIn(s, file, around(s, file, offsets), () => true);
    const found = spots.flatMap(({ node, block }) =>
      node.kind === "function" && node.body && node.name === name ? block.symbolOf(node) : []
    );
    // A call in the body of a class may be lowered twice, with the functions in its block.
    return [...new Map(found.map((it) => [it.node.line, it])).values()];
  });
}

/** The classes of a name, in any file. */
export function classesNamed(s: Symbols, name: string): ClassSymbol[] {
  const places = s.remember<Places>("places of classes", s, new Map(), () => placesOf(s, CLASS));
  return [...places.get(name)?.keys() ?? []].flatMap((file) => classesIn(s, file).filter((it) => it.name === name));
}

/** The functions of some names in the files that speak of a class, which are those that could take one of its objects. */
export function functionsNear(s: Symbols, type: ClassSymbol, names: string[]): SymbolOf<"function">[] {
  return names.flatMap((name) =>
    filesDeclaring(s, name).filter((file) => s.sources.text(file).includes(type.name))
      .flatMap((file) => functionsNamed(s, name, file))
  );
}
