// Which inventories are of one repository, which of them counts, and what it is called.
import { baseName } from "../../folder/paths.ts";
import { sha256 } from "../../inventory/content_hash.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Inventory } from "../../inventory/types.ts";
import { codeOf, codesIn, setOf } from "../stem_sets.ts";

/** What is known of an inventory beside its facts. */
export interface Origin {
  /** What a warning calls it. */
  label: string;
  /** Whether it was taken out of a merged inventory. */
  wasMerged: boolean;
  /** When its file was written, in milliseconds. */
  savedAt?: number;
}

/** One inventory of a repository. */
export interface Edition extends Origin, Pick<Inventory, "name" | "contentHash" | "source"> {
  identity: string;
  /** Its root project's name. */
  rootName: string;
  /** Without a remote, a set of its files and endpoints, which tells it from a namesake. */
  marks?: string;
  /** 0 for one of the first release, 1 for a quick one, and 2 for a whole one. */
  depth: number;
}

const HOSTS_OF_MANY = /^(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|(ssh\.)?dev\.azure\.com|git\.sr\.ht)$/;

/** A repository is known by its remote, else by its folder's name together with that of its root project. */
export function editionOf(inventory: Inventory, origin: Origin): Edition {
  const { name, contentHash, source, projects, files, endpoints, calls, quick } = inventory;
  const rootName = projects.find(({ path }) => path === ".")?.name ?? name;
  const depth = calls ? 2 : Number(quick === true);
  const edition = { ...origin, name, contentHash, source, rootName, depth };
  if (source?.remote) return { ...edition, identity: `${source.remote.toLowerCase()}/${source.folder ?? ""}` };
  const marks = [...files.filter(({ role }) => role === "source"), ...endpoints].map(({ path }) => codeOf(path));
  return { ...edition, identity: `${name}\0${rootName}`, marks: setOf(marks) };
}

/** Namesakes without a remote are two repositories where they share less than a quarter of their marks. */
function mayBeOne({ marks: one }: Edition, { marks: other }: Edition): boolean {
  if (!one || !other) return true;
  const [codes, others] = [codesIn(one), new Set(codesIn(other))];
  return 4 * codes.filter((code) => others.has(code)).length >= Math.min(codes.length, others.size);
}

/** The editions of each repository, the newest first. */
function byRepository<T extends Edition>(editions: T[]): T[][] {
  return [...groupBy(editions, ({ identity }) => identity).values()].flatMap((namesakes) => {
    const groups: T[][] = [];
    for (const edition of namesakes.sort((a, b) => compareEditions(b, a))) {
      if (!groups.find(([newest]) => mayBeOne(newest!, edition))?.push(edition)) groups.push([edition]);
    }
    return groups;
  });
}

/**
 * The later commit wins, and of one commit the deeper scan. Where that does not tell, an inventory that is given by itself
 * updates a merged one, and then the file that was written later wins.
 */
function compareEditions(a: Edition, b: Edition): number {
  const ranksOf = ({ source, depth, wasMerged, savedAt = 0 }: Edition) => [
    source?.follows ?? 0,
    source?.committed ? depth : 0,
    Number(!wasMerged),
    savedAt,
    depth,
  ];
  const [ranks, others] = [ranksOf(a), ranksOf(b)];
  return compareText(a.source?.committed ?? "", b.source?.committed ?? "") ||
    (ranks.map((rank, index) => rank - others[index]!).find(Boolean) ?? 0) ||
    compareText(`${a.contentHash} ${a.name} ${a.source?.commit}`, `${b.contentHash} ${b.name} ${b.source?.commit}`);
}

/** The edition that counts of each repository. `breakTie` gives a text by which to order those that nothing else does. */
export async function newestEditions<T extends Edition>(
  editions: T[],
  breakTie: (edition: T) => Promise<string>,
  warn: (message: string) => void,
): Promise<T[]> {
  // The first release recorded no remote, so any later inventory of that name replaces one of it.
  const later = new Set(editions.filter(({ depth }) => depth > 0).map(({ name }) => name));
  const isOutdated = ({ depth, source, name }: Edition) => depth === 0 && !source && later.has(name);
  for (const { label, name } of editions.filter(isOutdated)) {
    warn(`${label} is left out: a later release has scanned ${name} too`);
  }
  const newest: T[] = [];
  for (const same of byRepository(editions.filter((it) => !isOutdated(it)))) {
    const best = await firstBy(same.filter((it) => compareEditions(it, same[0]!) === 0), breakTie);
    for (const other of same) if (isSurprising(best, other)) warn(lossOf(best, other));
    newest.push(best);
  }
  return newest;
}

async function firstBy<T>(equal: T[], textOf: (item: T) => Promise<string>): Promise<T> {
  if (equal.length === 1) return equal[0]!;
  const texts: string[] = [];
  for (const item of equal) texts.push(await textOf(item));
  return equal[texts.indexOf(texts.toSorted()[0]!)]!;
}

/** It is no surprise that a fresh inventory updates a merged one, or that a later commit of one remote wins. */
function isSurprising(winner: Edition, loser: Edition): boolean {
  if (winner.contentHash === loser.contentHash || (loser.wasMerged && !winner.wasMerged)) return false;
  return winner.wasMerged !== loser.wasMerged || !winner.source?.remote || !isLaterCommit(winner, loser);
}

function isLaterCommit({ source: one }: Edition, { source: other }: Edition): boolean {
  return one?.committed !== other?.committed || one?.follows !== other?.follows;
}

function lossOf(winner: Edition, loser: Edition): string {
  const reason = isLaterCommit(winner, loser)
    ? "is of a later commit"
    : "is taken, though no commit says which is newer";
  const advice = winner.source?.remote
    ? ""
    : ". If they are two repositories, give each a git remote or a name of its own";
  return `${loser.label} is left out: ${winner.label} is also of ${winner.name}, and ${reason}${advice}`;
}

/** The first segment of each repository's paths: its name, and where several have that, what tells them apart. */
export async function repositoryNames(editions: Edition[]): Promise<string[]> {
  const forms: string[][] = [];
  for (const { name, rootName, source, identity, marks = "" } of editions) {
    const place = [...source?.remote?.split("/").slice(1) ?? [], ...source?.folder?.split("/") ?? []];
    const before = place.at(place.at(-1) === name ? -2 : -1) ?? (rootName === name ? "" : baseName(rootName));
    const digest = (await sha256(identity + marks)).slice(-8);
    forms.push([name, before ? `${before}-${name}` : name, `${name}-${digest}`].map(asSegment));
  }
  const uses = groupBy(forms.flatMap((own) => [...new Set(own)]), (name) => name.toLowerCase());
  return forms.map((own) => own.find((name) => uses.get(name.toLowerCase())!.length === 1) ?? own.at(-1)!);
}

function asSegment(name: string): string {
  return /^\.*$/.test(name) ? "repository" : name.replace(/[\\/]/g, "-");
}

/** Who keeps a repository: its account on a host of many, or else the host. */
export function keeperOf({ source }: Edition): string | undefined {
  const [host = "", account] = source?.remote?.toLowerCase().split("/") ?? [];
  return HOSTS_OF_MANY.test(host) ? account : host || undefined;
}
