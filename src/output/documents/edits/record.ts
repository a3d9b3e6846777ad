// The comment that ends each Markdown document. It has a checksum of each piece that we wrote; all else is a person's.
import type { Mark } from "./pieces.ts";

/** What we wrote into a document. */
export interface WrittenRecord {
  /** What the document calls the scanned folder. */
  subject: string;
  /** The frontmatter. */
  keys: Map<string, Mark>;
  body: Mark[];
}

const OPENING = "<!-- Written by reposcan, which replaces only its own lines: write anywhere. Checksums: ";
const RECORD = new RegExp(`\n?${OPENING}([^<>]*)-->`, "g");
const SUBJECT = "@";

/** `#` marks a heading. The facts follow `=` where they differ from the wording. */
function wordOf({ isHeading, wording, facts }: Mark): string {
  return `${isHeading ? "#" : ""}${wording}${facts === wording ? "" : `=${facts}`}`;
}

function markIn(word: string): Mark {
  const [wording = "", facts = wording] = word.replace("#", "").split("=");
  return { wording, facts, isHeading: word.startsWith("#") };
}

export function recordLine({ subject, keys, body }: WrittenRecord): string {
  const name = SUBJECT + subject.replace(/[^\p{L}\p{N}_./@-]|(?<=-)-/gu, escaped);
  const words = [name, ...[...keys].map(([key, mark]) => `${key}:${wordOf(mark)}`), ...body.map(wordOf)];
  return `${OPENING}${words.join(" ")} -->`;
}

function escaped(character: string): string {
  return `%${character.codePointAt(0)};`;
}

/** A document's record, and its text without it. Where a merge of branches left two, both count. */
export function readRecord(text: string): { record: WrittenRecord; rest: string } | undefined {
  const words = [...text.matchAll(RECORD)].flatMap(([, content]) => content!.trim().split(/\s+/));
  if (words.length === 0) return undefined;
  const record: WrittenRecord = { subject: "", keys: new Map(), body: [] };
  for (const word of words) {
    const [key, mark] = word.split(":");
    if (word.startsWith(SUBJECT)) record.subject = unescaped(word.slice(1));
    else if (mark !== undefined) record.keys.set(key!, markIn(mark));
    else record.body.push(markIn(word));
  }
  return { record, rest: text.replace(RECORD, "") };
}

function unescaped(word: string): string {
  return word.replace(/%(\d{1,6});/g, (_, code) => String.fromCodePoint(Number(code)));
}
