// Sentences that are built from facts, and the quoting of a repository's own.
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { capped, type GuardLevel, isSuspicious, MAX_QUOTED_LENGTH, REDACTED } from "../../inventory/guard.ts";
import type { Inventory, Technology } from "../../inventory/types.ts";
import { counted, firstFew } from "../formats/terminal_text.ts";

export const NOT_DETERMINABLE = "not determinable from source";

const SHORTEST_SENTENCE = 30;

/** Text from the repository, fit to be quoted: without credentials, guarded, and of limited length. */
export function quoted(text: string, guard: GuardLevel, warn: (message: string) => void): string {
  if (!isSuspicious(text, guard)) return capped(wholeSentences(withoutCredentials(text)));
  warn("A value was withheld as suspicious");
  return REDACTED;
}

/** Of text that is too long to quote, the sentences that fit. All of it where the first does not. */
function wholeSentences(text: string): string {
  const end = Math.max(...[". ", "! "].map((mark) => text.lastIndexOf(mark, MAX_QUOTED_LENGTH - 1)));
  return text.length > MAX_QUOTED_LENGTH && end >= SHORTEST_SENTENCE ? text.slice(0, end + 1) : text;
}

/** `a`, `a and b`, `a, b and c`. Past `most`, the rest is counted. */
export function inWords(items: string[], most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** A name without its case and punctuation, for comparing. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** The distinct names of the technologies that pass a test. */
export function namesOf(technologies: Technology[], test: (technology: Technology) => boolean): string[] {
  return [...new Set(technologies.filter(test).map(({ name }) => name))];
}

/** One sentence that counts what a scan found. */
export function countsSentence({ projects, endpoints, models, events, files, languages }: Inventory): string {
  const names = new Set(events.map(({ name }) => name));
  const counts = {
    "project": projects.length > 1 ? projects.length : 0,
    "endpoint": endpoints.length,
    "data model": models.length,
    "event": names.size,
  };
  const facts = Object.entries(counts).filter(([, count]) => count > 0).map(([noun, count]) => counted(count, noun));
  const main = languages.filter(({ percent }) => percent >= 10).map(({ name }) => inlineText(name));
  const mainly = main.length > 0 ? `, mainly in ${inWords(main)}` : "";
  const holding = facts.length > 0 ? `, with ${inWords(facts)}` : "";
  return `The repository has ${counted(files.length, "file")}${mainly}${holding}.`;
}

/** Some paths or names as code, with the rest counted. */
export function codeList(items: Iterable<string>, most = 3): string {
  return firstFew([...new Set(items)], most, codeSpan);
}

/** The first items of a list, then one that counts the rest. */
export function cutList(items: string[], most: number, where: string): string[] {
  return items.length > most ? [...items.slice(0, most), `${items.length - most} more are left out: ${where}.`] : items;
}

/** A heading with its content, or with the words for nothing. */
export function section(heading: string, content: string | undefined | false, otherwise = "None identified."): string {
  return `${heading}\n\n${content || otherwise}`;
}
