// What one scan hands on to the next. Each answer depends on a text alone, so an edit can make none of them wrong.

/** Answers questions about texts, from memory where it can. */
export interface Recall {
  /** `question` names the work, and all that it depends on beside the text. `drop` frees an answer that is forgotten. */
  of<T>(text: string, question: string, answer: () => T, drop?: (answer: T) => void): T;
}

/** For a scan that no other follows. */
export const NO_RECALL: Recall = { of: (_text, _question, answer) => answer() };

interface Answers {
  values: Map<string, unknown>;
  drops: (() => void)[];
  isUsed: boolean;
}

export class ScanMemory implements Recall {
  readonly #byText = new Map<string, Answers>();

  of<T>(text: string, question: string, answer: () => T, drop?: (answer: T) => void): T {
    const answers: Answers = this.#byText.get(text) ?? { values: new Map(), drops: [], isUsed: true };
    if (answers.values.size === 0) this.#byText.set(text, answers);
    answers.isUsed = true;
    if (answers.values.has(question)) return answers.values.get(question) as T;
    const value = answer();
    answers.values.set(question, value);
    if (drop) answers.drops.push(() => drop(value));
    return value;
  }

  /** Forgets the texts that nothing has asked about since this was last called. */
  forgetUnused(): void {
    for (const [text, answers] of this.#byText) {
      if (!answers.isUsed) {
        this.#byText.delete(text);
        for (const drop of answers.drops) drop();
      }
      answers.isUsed = false;
    }
  }
}
