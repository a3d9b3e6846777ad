// Sentences that are built from facts, and prose that is quoted from a README.
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { capped, type GuardLevel, isSuspicious, MAX_QUOTED_LENGTH, REDACTED } from "../../inventory/guard.ts";
import type { Inventory, Technology } from "../../inventory/types.ts";
import { counted } from "../formats/terminal_text.ts";

export const NOT_DETERMINABLE = "not determinable from source";

const NOT_PROSE =
  /^(#|!?\[.*[)\]]$|[|>]|[-*+] |\d+\. |={3}|-{3}|\.\. |:)|\b(npm|yarn|pnpm|pip|git|docker|brew) (install|i|add|clone|run|compose)\b|\blicen[cs]ed? (under|is)\b|^(to |first|then|clone|install|run |make sure|see |please|note|click|you can|if you)|:$/i;
/** What a README says from here on is no longer about what the project is. */
const LATER_SECTION = /^#{2,6} \W{0,8}(licen[cs]e|contribut|how to|deploy|release notes|acknowledg|credits)/im;
const SHORTEST_PARAGRAPH = 30;

/** The first paragraph of a README that says something: no heading, badge, list or installation step. */
export function firstParagraph(readme: string): string | undefined {
  const [opening = ""] = readme.slice(0, 20_000).split(LATER_SECTION, 1);
  const text = opening.split(/^(?:```|~~~).*$/m).filter((_, index) => index % 2 === 0).join("\n\n");
  return text.replace(/<!--[^]*?(?:-->|$)/g, "").replace(/^#.*$|^.*\n[=-]{3,}$/gm, "\n").split(/\n\s*\n/)
    .map((block) => block.replace(/!\[[^\][]*\]\([^()]*\)|<h\d[^<>]*>[^<>]*<|<[^<>]*>/g, "").trim())
    .filter((block) => !NOT_PROSE.test(block))
    .map((block) =>
      block.replace(/\[([^\][]*)\](?:\([^()]*\)|\[[^\][]*\])/g, "$1").replace(/[*`]|&nbsp;/g, "").replace(/\s+/g, " ")
        .trim()
    )
    .find((block) => block.length >= SHORTEST_PARAGRAPH && block.split(" ").length > 4 && !/[|·•]/.test(block));
}

/** Text from the repository, fit to be quoted: without credentials, guarded, and of limited length. */
export function quoted(text: string, guard: GuardLevel, warn: (message: string) => void): string {
  if (!isSuspicious(text, guard)) return capped(wholeSentences(withoutCredentials(text)));
  warn("A value was withheld as suspicious");
  return REDACTED;
}

/** Of text that is too long to quote, the sentences that fit. All of it where the first does not. */
function wholeSentences(text: string): string {
  const end = text.lastIndexOf(". ", MAX_QUOTED_LENGTH - 1);
  return text.length > MAX_QUOTED_LENGTH && end >= SHORTEST_PARAGRAPH ? text.slice(0, end + 1) : text;
}

/** `a`, `a and b`, `a, b and c`. Past `most`, the rest is counted. */
export function inWords(items: string[], most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** The distinct names of the technologies that pass a test. */
export function namesOf(technologies: Technology[], test: (technology: Technology) => boolean): string[] {
  return [...new Set(technologies.filter(test).map(({ name }) => name))];
}

/** One sentence that counts what a scan found. */
export function countsSentence({ projects, endpoints, models, events, files, languages }: Inventory): string {
  const names = new Set(events.map(({ name }) => name));
  const counts = [[projects.length > 1 ? projects.length : 0, "project"], [endpoints.length, "endpoint"], [
    models.length,
    "data model",
  ], [names.size, "event"]] as const;
  const facts = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const main = languages.filter(({ percent }) => percent >= 10).map(({ name }) => inlineText(name));
  return `The repository has ${counted(files.length, "file")}${main.length > 0 ? `, mainly in ${inWords(main)}` : ""}${
    facts.length > 0 ? `, with ${inWords(facts)}` : ""
  }.`;
}

/** Some paths or names as code, with the rest counted. */
export function codeList(items: Iterable<string>, most = 3): string {
  const all = [...new Set(items)];
  return all.slice(0, most).map(codeSpan).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}

/** A heading with its content, or with the words for nothing. */
export function section(heading: string, content: string | undefined | false, otherwise = "None identified."): string {
  return `${heading}\n\n${content || otherwise}`;
}
