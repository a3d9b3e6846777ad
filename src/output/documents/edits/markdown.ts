// The next version of a Markdown document that people may have written in.
import { driftOf, keptRevision, type Revision } from "../document.ts";
import { BodyMerge } from "./body.ts";
import { unseal } from "./checksum.ts";
import { type Entry, mergeFrontmatter, splitFrontmatter } from "./frontmatter.ts";
import { markOf, piecesOf } from "./pieces.ts";
import { readRecord, recordLine, type WrittenRecord } from "./record.ts";
import { originalOf } from "./sealed.ts";

const STALE_EDIT = "facts changed in a line that a person had edited. Their line is kept: see that it is still true.";
const DOUBTFUL = "lines that are not today's facts were kept, since a person may have written them. Delete the stale.";

/** A revision, and what people changed. */
export interface MarkdownRevision {
  revision: Revision;
  isEdited: boolean;
  /** The frontmatter that is a person's. */
  theirKeys: Entry[];
}

/** `subject` is what the document calls the scanned folder. */
export function reviseMarkdown(
  fresh: string,
  existing: string | undefined,
  { subject, userMayOwn }: { subject: string; userMayOwn?: boolean },
): MarkdownRevision {
  const split = (text: string) => fresh.startsWith("---\n") ? splitFrontmatter(text) : { entries: [], body: text };
  const recordOf = (text: string) => {
    const { entries, body } = split(text);
    return { subject, keys: new Map(entries.map(({ key, mark }) => [key, mark])), body: piecesOf(body) };
  };
  const record = recordOf(fresh);
  const written = (text: string) => ({
    text: `${text.trimEnd()}\n\n${recordLine(record)}\n`,
    status: "written" as const,
  });
  if (existing === undefined) return { revision: written(fresh), isEdited: false, theirKeys: [] };

  const earlier = readEarlier(existing, fresh, recordOf);
  if (!earlier) {
    return { revision: keptRevision(existing, { userMayOwn }), isEdited: true, theirKeys: split(existing).entries };
  }
  const present = split(earlier.rest);
  const frontmatter = mergeFrontmatter(earlier.record.keys, present.entries, split(fresh).entries);
  const body = new BodyMerge(earlier.record.body, present.body, record.body);
  // With nothing new to say, a file stays as its formatter left it.
  const isCurrent = existing.includes(recordLine(record)) && recordLine(earlier.record) === recordLine(record);
  const { doubtful = [] } = earlier;
  const revision: Revision = {
    ...isCurrent ? { text: existing, status: "unchanged" } : written(frontmatter.text + body.text),
    drift: driftOf(
      [...body.removed, ...doubtful, ...frontmatter.drift?.removed ?? []],
      [...body.added, ...frontmatter.drift?.added ?? []],
    ),
    notices: [...body.hasStaleEdit ? [STALE_EDIT] : [], ...doubtful.length > 0 ? [DOUBTFUL] : []],
  };
  return { revision, isEdited: body.isEdited || frontmatter.theirs.length > 0, theirKeys: frontmatter.theirs };
}

/** What we wrote into a document, and its text without our last line. Undefined for a person's own file. */
function readEarlier(
  existing: string,
  fresh: string,
  recordOf: (text: string) => WrittenRecord,
): { record: WrittenRecord; rest: string; doubtful?: string[] } | undefined {
  const sealed = unseal(existing);
  if (!sealed) return readRecord(existing);
  const { original, doubtful } = originalOf(sealed.body, sealed.isOriginal, fresh);
  return { record: recordOf(original), rest: sealed.body, doubtful };
}

/** Tells whether we wrote a line into a document, whatever people have made of it since. */
export function writtenTest(existing: string | undefined): (line: string) => boolean {
  const wordings = new Set(readRecord(existing ?? "")?.record.body.map(({ wording }) => wording));
  return (line) => wordings.has(markOf(line).wording);
}

/** What an existing document calls the scanned folder. A sealed one says it only in its title. */
export function subjectIn(existing: string | undefined): string | undefined {
  if (existing === undefined) return undefined;
  const title = unseal(existing) && /^# (?:Technology Stack|Architecture) — (.+)/m.exec(existing)?.[1];
  return readRecord(existing)?.record.subject || title?.replace(/\\(.)/g, "$1");
}
