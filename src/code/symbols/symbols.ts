import type { Container, Language, Names, Sources } from "../ir/language.ts";
import type { Outline } from "../ir/nodes.ts";
import { Block } from "./block.ts";
import { markOriginals } from "./renamed_imports.ts";

const MAX_DEPTH = 100;

type Answers = Map<unknown, { value: unknown }>;

/**
 * What one language's files declare. The functions of this folder answer questions from it. Each answer is worked out
 * when it is first asked for, and a file is parsed only when an answer needs it.
 */
export class Symbols {
  readonly names: Names;
  readonly containers = new Map<string, Container>();
  readonly #outlines = new Map<string, Outline>();
  readonly #tops = new Map<string, Block>();
  readonly #answers = new Map<string, Answers>();
  readonly #memberAnswers = new Map<string, Map<object, Answers>>();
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
    let outline = this.#outlines.get(file);
    if (!outline) {
      this.#outlines.set(file, outline = this.lower(file));
      markOriginals(this, file, outline);
    }
    return outline;
  }

  /** A file's top level. */
  top(file: string): Block {
    return this.#tops.get(file) ?? this.#tops.set(file, new Block(file, () => this.outline(file).body)).get(file)!;
  }

  /** The answer to a question about a subject, worked out once. One that depends on itself gets `circular`. */
  remember<T>(question: string, subject: unknown, circular: T, answer: () => T): T {
    return this.#answerIn(tableIn(this.#answers, question), subject, circular, answer);
  }

  /** The same for a question about one name in a class or a block. */
  rememberMember<T>(question: string, holder: object, name: string, answer: () => T | undefined): T | undefined {
    return this.#answerIn(tableIn(tableIn(this.#memberAnswers, question), holder), name, undefined, answer);
  }

  #answerIn<T>(answers: Answers, subject: unknown, circular: T, answer: () => T): T {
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

function tableIn<Name, K, V>(tables: Map<Name, Map<K, V>>, name: Name): Map<K, V> {
  return tables.get(name) ?? tables.set(name, new Map()).get(name)!;
}
