// The next version of `design.html`. In a page that a person changed, only the facts are replaced.
import { factsText } from "../../../inventory/content_hash.ts";
import { contentHashOfHtml, FORMATTER_DIRECTIVES, inventoryTextOfHtml, withFactsOf } from "../../formats/html.ts";
import { type Drift, driftBetween, keptRevision, type Revision } from "../document.ts";
import { checksum, unseal } from "./checksum.ts";

const OPENING = "<!-- Written by reposcan, which keeps what you add. Checksums: ";
const RECORD = new RegExp(`\n?${OPENING}(\\w+) (\\w+) -->`);
/** What a sealed page does not have. */
const WORKERS = /worker-src blob:; |<script type="application\/json" id="workers">[^<]*<\/script>/g;

function bare(html: string): string {
  return html.replace(/[\s/"']+/g, "");
}

/** Checksums of the page without its facts, and of the facts. The layout of tags and of JSON does not count. */
function checksumsOf(html: string): [frame: string, facts: string] {
  const facts = inventoryTextOfHtml(html) ?? "";
  const frame = html.replace(facts, "").replace(contentHashOfHtml(html) ?? "", "");
  return [checksum(bare(frame)), checksum(bare(facts))];
}

export function revisePage(fresh: string, existing: string | undefined): Revision {
  const [freshFrame, freshFacts] = checksumsOf(fresh);
  const recorded = (html: string) => `${html.trimEnd()}\n\n${OPENING}${freshFrame} ${freshFacts} -->\n`;
  if (existing === undefined) return { text: recorded(fresh), status: "written" };

  const sealed = unseal(existing);
  const [, recordedFrame, recordedFacts] = RECORD.exec(existing) ?? [];
  const page = sealed?.body ?? existing.replace(RECORD, "");
  const [frame, facts] = checksumsOf(page);
  const drift = driftOfPage(page, fresh);
  const areFactsOurs = sealed ? inventoryTextOfHtml(page) !== undefined : facts === recordedFacts;
  if (!areFactsOurs) return { ...keptRevision(existing), drift };

  const isFrameOurs = sealed ? sealed.isOriginal(page) || isOnlyFormatted(page, fresh) : frame === recordedFrame;
  const isCurrent = !sealed && !drift && facts === freshFacts && (!isFrameOurs || frame === freshFrame);
  if (isCurrent) return { text: existing, status: "unchanged" };
  return { text: recorded(isFrameOurs ? fresh : withFactsOf(fresh, page)), status: "written", drift };
}

/** The hash also changes with one stray script in a new language. The main languages are among the technologies. */
function driftOfPage(page: string, fresh: string): Drift | undefined {
  const hashOf = (html: string) => [`contentHash ${contentHashOfHtml(html)}`];
  const drift = driftBetween(hashOf(page), hashOf(fresh));
  const factsOf = (html: string) =>
    factsText({ ...JSON.parse(inventoryTextOfHtml(html) ?? ""), contentHash: "", languages: [] });
  try {
    return drift && factsOf(page) !== factsOf(fresh) ? drift : undefined;
  } catch {
    // The page holds no Inventory that can be read.
    return drift;
  }
}

/** A formatter rewrote the script and the style of a sealed page, which then no longer runs. Nothing was added to it. */
function isOnlyFormatted(page: string, fresh: string): boolean {
  const tagsOf = (html: string) =>
    bare(html.replaceAll(FORMATTER_DIRECTIVES, "").replace(WORKERS, ""))
      .replace(/(?<=<(script|style)[^<>]{0,99}>)[^]*?(?:<\1>|$)|sha256[:-][\w+=]{1,64}/g, "");
  return /^\s{1,8}<meta charset/m.test(page.slice(0, 200)) && tagsOf(page) === tagsOf(fresh);
}
