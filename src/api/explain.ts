// Answers "why is this reported?", and for a file or a line also "why is my route missing?".
import { explainFacts, type Explanation, placeIn } from "../answers/explain.ts";
import { gapAsFact } from "../answers/facts.ts";
import { siteGroups, sitesOfFile } from "../answers/site_groups.ts";
import type { AccountedSite } from "../facts/sites/outcome.ts";
import { sitesAround } from "../facts/sites/passed_over.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { foldersUpFrom } from "../folder/paths.ts";
import { sanitize } from "../inventory/sanitize.ts";
import type { Evidence, FileRole, Inventory } from "../inventory/types.ts";
import type { ScanOptions } from "../scan.ts";
import { type Reading, readingOf } from "./notes.ts";
import { sourceLines } from "./source_lines.ts";

const SHAPES = { endpoint: "an endpoint", mount: "a mount", entity: "an entity", message: "a message" };
const UNREAD_ROLES: Partial<Record<FileRole, string>> = {
  test: "This file is taken for a test, since no product code imports it, and tests give no facts",
  vendored: "This file is taken for a copy of another project's code, which gives no facts",
  generated: "This file is generated, so it is read only where other code leads into it",
};
const NOT_SCANNED =
  "No such file is in the scan: it is absent, ignored by git, excluded, or in a folder of build output";
const NO_SITE = "Nothing here is shaped like an endpoint, a mount, an entity or a message";
const NO_SOURCE = "This line gives no fact. To see what its code is shaped like, ask about the folder";

/** Why the facts that a query means are reported. For a file or `file:line`, also what became of the sites there. */
export async function explain(
  subject: FileSystem | Inventory,
  query: string,
  options: ScanOptions = {},
): Promise<Explanation[]> {
  return explainIn(await readingOf(subject, options), query);
}

/** A saved inventory has no source lines to quote. */
export async function explainIn(reading: Reading, query: string): Promise<Explanation[]> {
  const { inventory } = reading;
  const scan = "tree" in reading ? reading : undefined;
  const textAt = scan ? sourceLines(scan) : () => undefined;
  const facts = explainFacts(inventory, query, textAt);
  const { file, line } = placeIn(query);
  const isPlace = inventory.files.some(({ path }) => path === file) ||
    (facts.length === 0 && /^\S+\.[a-z]{1,6}$/.test(file));
  if (!isPlace) return facts;
  const found = sanitize(await explainPlace(reading, file, line, facts), scan?.settings.guard ?? "default", () => {});
  const quoted = found.map((it) => ({ ...it, steps: it.steps.map((at) => ({ ...at, text: textAt(at)?.trim() })) }));
  return [...facts, ...quoted];
}

/** What is to be said of a place beside the facts that it gives. */
async function explainPlace(
  reading: Reading,
  file: string,
  line: number | undefined,
  facts: Explanation[],
): Promise<Explanation[]> {
  const isAsked = (site: AccountedSite) =>
    site.file === file && (!line || (site.line <= line && line <= site.lastLine));
  const groups = "tree" in reading ? siteGroups(reading.sites) : reading.inventory.notes?.flatMap(({ sites }) => sites);
  // For a whole file, the facts already stand for the claimed sites.
  const sites = sitesOfFile(groups ?? [], file).filter((site) => isAsked(site) && (line || site.state !== "claimed"));
  if (sites.length > 0 || facts.length > 0) return sites.map(siteExplained);
  const role = reading.inventory.files.find(({ path }) => path === file)?.role;
  const at = { file, line: line ?? 1 };
  if (!role) return [placeExplained(NOT_SCANNED), ...gapsOver(reading, file)];
  if (UNREAD_ROLES[role]) return [placeExplained(UNREAD_ROLES[role])];
  if (line && !("tree" in reading)) return [placeExplained(NO_SOURCE, at), ...gapsOver(reading, file)];
  const passedOver = line && "tree" in reading ? (await sitesAround(reading, at))?.filter(isAsked) : [];
  if (passedOver?.length) return passedOver.map(siteExplained);
  const reason = passedOver ? NO_SITE : "This line gives no fact, and the file is not code of a language that is read";
  return [placeExplained(reason, at), ...gapsOver(reading, file)];
}

function siteExplained({ looksLike, state, reason, file, line }: AccountedSite): Explanation {
  const title = `This is shaped like ${SHAPES[looksLike]}`;
  return { kind: "site", title, state, detail: `${state}: ${reason}`, steps: [{ file, line, role: "at" }] };
}

function placeExplained(title: string, at?: Evidence): Explanation {
  return { kind: "place", title, detail: "", steps: at ? [{ ...at, role: "at" }] : [] };
}

/** The gaps in a file, and those of the folders above it. */
function gapsOver({ inventory }: Reading, file: string): Explanation[] {
  const above = foldersUpFrom(file);
  return inventory.gaps.filter((gap) => gap.file !== undefined && above.includes(gap.file)).map(gapAsFact);
}
