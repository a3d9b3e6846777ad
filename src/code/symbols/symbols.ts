import type { Container, Language, Names, Sources } from "../ir/language.ts";
import type { Outline } from "../ir/nodes.ts";
import { Block } from "./block.ts";
import { markOriginals } from "./renamed_imports.ts";

const MAX_DEPTH = 100;

/**
 * What one language's files declare. The functions of this folder answer questions from it. Each answer is worked out
 * when it is first asked for, and a file is parsed only when an answer needs it.
 */
export class Symbols {
  readonly names: Names;
  readonly containers = new Map<string, Container>();
  readonly #outlines = new Map<string, Outline>();
  readonly #tops = new Map<string, Block>();
  readonly #answers = new Map<string, Map<unknown, { value: unknown }>>();
  #depth = 0;

  constructor(
    readonly language: Language,
    readonly sources: Sources,
    private readonly lower: (file: string) => Outline,
  ) {
    this.names = language.names(sources);
    for (const [container, names] of Object.entries(language.standard.containers ?? {})) {
      for (const name of names.split(" ")) this.containers.set(name, container as Container);
    }
  }

  /** A file, lowered. */
  outline(file: string): Outline {
    if (!this.#outlines.has(file)) {
      this.#outlines.set(file, this.lower(file));
      markOriginals(this, file, this.#outlines.get(file)!);
    }
    return this.#outlines.get(file)!;
  }

  /** A file's top level. */
  top(file: string): Block {
    if (!this.#tops.has(file)) this.#tops.set(file, new Block(file, () => this.outline(file).body));
    return this.#tops.get(file)!;
  }

  /** The answer to a question about a subject, worked out once. One that depends on itself gets `circular`. */
  remember<T>(question: string, subject: unknown, circular: T, answer: () => T): T {
    const answers = this.#answers.get(question) ?? this.#answers.set(question, new Map()).get(question)!;
    const known = answers.get(subject);
    if (known) return known.value as T;
    if (this.#depth >= MAX_DEPTH) return circular;
    const entry = { value: circular };
    answers.set(subject, entry);
    this.#depth++;
    try {
      return entry.value = answer();
    } finally {
      this.#depth--;
    }
  }
}
