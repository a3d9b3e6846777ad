import type { Sources } from "../ir/language.ts";

/** Which files declare a name, by their text. It is built when it is first asked. */
export class DeclarationIndex {
  #files: Map<string, string[]> | undefined;

  constructor(private readonly sources: Sources, private readonly namesIn: (file: string) => Iterable<string>) {}

  /** The files that declare a name, those nearest to `from` first. */
  find(name: string, from: string): string[] {
    const files = (this.#files ??= this.#build()).get(name) ?? [];
    return files.length > 1 ? files.toSorted((a, b) => sharedLength(b, from) - sharedLength(a, from)) : files;
  }

  #build(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const file of this.sources.files) {
      for (const name of new Set(this.namesIn(file))) if (!index.get(name)?.push(file)) index.set(name, [file]);
    }
    return index;
  }
}

/** The first group that matched, for each match of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  const found: string[] = [];
  for (let match; (match = pattern.exec(text));) found.push(match[1] ?? match[2] ?? match[3] ?? "");
  return found;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
