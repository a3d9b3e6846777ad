// Routes a ticket to the project that owns what it speaks of.
import { memoized } from "../inventory/memoized.ts";
import type { FileEntry, Inventory, Notes } from "../inventory/types.ts";
import { type Clue, type ClueKind, cluesOf } from "./clues.ts";
import { searchFiles, type Wanted } from "./file_words.ts";
import { filesByProject, testProjects } from "./project_kinds.ts";
import { segmentsOf } from "./request_paths.ts";
import { synonymsOf } from "./synonyms.ts";
import { compoundWords, GENERIC_STEMS, significantWords } from "./words.ts";

/** A project that a ticket may belong to. */
export interface FindResult {
  /** The project's path. */
  project: string;
  name: string;
  /** Comparable within one search only. */
  score: number;
  /** True for the first, where the second is clearly behind. */
  standsOut: boolean;
  owners: string[];
  /** The strongest first. */
  matches: FindMatch[];
}

/** A fact that shares words with the ticket. */
export interface FindMatch {
  kind: ClueKind;
  fact: string;
  /** The ticket's words that it has. */
  words: string[];
  file?: string;
}

/** For each of the ticket's words, the clues of each project that have it. */
type Hits = Map<string, Map<string, Clue[]>>;

/** What is left of the score of a project that only serves others. */
const STANDING = { running: 1, library: 0.6, tests: 0.25 };
/** What a clue is worth to the one program that is built from its library. */
const INHERITED = 0.7;
/** What a clue is worth that has another word for what the ticket says. */
const SYNONYM = 0.8;
/** What a word is worth that any program has, such as "create". */
const GENERIC = 0.5;
/** The weight of a keyword that a person wrote: several times that of a project's name. */
const OWNED = 20;
/** The score of a route that the ticket spells out. */
const QUOTED_ROUTE = 20;
/** The source files of a project that is not large. */
const USUAL_FILES = 40;
/** A second project with this share of the first's score is as likely. */
const CLOSE = 0.85;
const MATCHES_PER_WORD = 2;

/** The projects that share words with a ticket, best first. */
export function rankProjects(inventory: Inventory, ticket: string): FindResult[] {
  const projectFiles = filesByProject(inventory);
  const standings = standingsOf(inventory, testProjects(inventory, projectFiles));
  const wanted = wantedWords(ticket);
  const { notes = [] } = inventory;
  const sources = searchFiles(notes.flatMap(({ words }) => words), wanted);
  const clues = dampedBySize(projectFiles, [...cluesOf(inventory, projectFiles), ...sources.clues]);
  const hits = findHits(wanted, [
    ...clues,
    ...inheritedClues(inventory, clues, standings),
    ...ownedClues(notes, wanted),
  ]);
  const quoted = projectsQuoted(inventory, ticket);
  const projects = new Map(inventory.projects.map((project) => [project.path, project]));
  const matched = new Set([...hits.values()].flatMap((byProject) => [...byProject.keys()]));

  const ranked = [...matched].map((path) => {
    const found = wordsFoundIn(path, hits, projects.size || 1);
    const inOnePlace = (sources.bestFiles.get(path) ?? 0) + (quoted.has(path) ? QUOTED_ROUTE : 0);
    const evidence = found.reduce((sum, { score }) => sum + score, inOnePlace);
    // A person's word holds for a library as much as for a service.
    const isOwner = found.some(({ clues }) => clues[0]!.kind === "owns");
    const score = evidence * (isOwner ? STANDING.running : standings.get(path) ?? STANDING.library);
    const { name = inventory.name, owners = [] } = projects.get(path) ?? {};
    return { project: path, name, score: Math.round(score * 100) / 100, owners, matches: matchesOf(found) };
  }).sort((a, b) => b.score - a.score || (a.project < b.project ? -1 : 1));
  const isClear = (ranked[1]?.score ?? 0) < CLOSE * (ranked[0]?.score ?? 0);
  return ranked.map((result, rank) => ({ ...result, standsOut: rank === 0 && isClear }));
}

/** The ticket's words that a project has, each with its clues. The strongest of both come first. */
function wordsFoundIn(project: string, hits: Hits, projectCount: number) {
  return [...hits].filter(([, byProject]) => byProject.has(project)).map(([word, byProject]) => {
    const clues = byProject.get(project)!.sort((a, b) => b.weight - a.weight || a.text.length - b.text.length);
    const rarity = Math.log(1 + projectCount / spreadOf(byProject));
    return { word, clues, score: strengthOf(clues) * rarity };
  }).sort((a, b) => b.score - a.score);
}

/** A keyword of several words counts only where the ticket has them all. */
function ownedClues(notes: Notes[], wanted: Wanted): Clue[] {
  return notes.flatMap(({ owns }) => owns).flatMap(({ project, keywords, file }) =>
    keywords.filter((keyword) => significantWords(keyword).every(({ stem }) => wanted.has(stem)))
      .map((fact): Clue => ({ project, kind: "owns", fact, text: fact, weight: OWNED, file }))
  );
}

/** The projects that serve a path which the ticket has in full, with any values for its parameters. */
function projectsQuoted({ endpoints }: Inventory, ticket: string): Set<string> {
  const quoted = (ticket.match(/(?<![\w/])\/[\w{}:/-]{2,200}/g) ?? []).map(segmentsOf);
  const isQuoted = (route: string[]) =>
    route.some((segment) => !segment.startsWith("{")) &&
    quoted.some((path) =>
      path.length === route.length && route.every((it, at) => it === path[at] || it.startsWith("{"))
    );
  return new Set(endpoints.filter(({ path }) => isQuoted(segmentsOf(path))).map(({ project }) => project));
}

/** Among many files any word occurs, so it says less there. */
function dampedBySize(projectFiles: Map<string, FileEntry[]>, clues: Clue[]): Clue[] {
  const sizes = new Map(
    [...projectFiles].map(([path, files]) => [path, files.filter(({ role }) => role === "source").length]),
  );
  return clues.map((clue) => {
    const excess = Math.max(1, (sizes.get(clue.project) ?? 0) / USUAL_FILES);
    return clue.kind === "file" ? { ...clue, weight: clue.weight / Math.sqrt(1 + Math.log(excess)) } : clue;
  });
}

export function wantedWords(ticket: string): Wanted {
  const words = [...compoundWords(ticket), ...significantWords(ticket)];
  const shareOf = (stem: string) => GENERIC_STEMS.has(stem) ? GENERIC : 1;
  return new Map<string, { text: string; share: number }>([
    ...words.flatMap(({ stem, text }) =>
      synonymsOf(stem).map((other) => [other, { text, share: SYNONYM * shareOf(stem) }] as const)
    ),
    ...words.map(({ stem, text }) => [stem, { text, share: shareOf(stem) }] as const),
  ]);
}

function findHits(wanted: Wanted, clues: Clue[]): Hits {
  const hits: Hits = new Map();
  const stemsOf = memoized((text) => [...new Set(significantWords(text).map(({ stem }) => stem))]);
  for (const clue of clues) {
    for (const stem of clue.stems ?? stemsOf(clue.text)) {
      const word = wanted.get(stem);
      if (!word) continue;
      const byProject = hits.get(word.text) ?? new Map<string, Clue[]>();
      const hit = { ...clue, weight: clue.weight * word.share };
      hits.set(word.text, byProject);
      if (!byProject.get(clue.project)?.push(hit)) byProject.set(clue.project, [hit]);
    }
  }
  return hits;
}

/** The best clue, and a little for the others, so that size alone does not win. */
function strengthOf(bestFirst: Clue[]): number {
  const total = bestFirst.reduce((sum, { weight }) => sum + weight, 0);
  const best = bestFirst[0]!.weight;
  return best + Math.log(total / best) / 2;
}

/** How many projects have a word, each counting by its best clue against the best of all. */
function spreadOf(byProject: Map<string, Clue[]>): number {
  const bests = [...byProject.values()].map((clues) => clues.reduce((best, { weight }) => Math.max(best, weight), 0));
  return bests.reduce((sum, best) => sum + best, 0) / Math.max(...bests);
}

function matchesOf(found: { word: string; clues: Clue[] }[]): FindMatch[] {
  const matches = new Map<string, FindMatch>();
  for (const { word, clues } of found) {
    for (const { kind, fact, file } of clues.slice(0, MATCHES_PER_WORD)) {
      const match = matches.get(`${kind} ${fact}`) ?? { kind, fact, words: [], ...(file ? { file } : {}) };
      if (!match.words.includes(word)) match.words.push(word);
      matches.set(`${kind} ${fact}`, match);
    }
  }
  return [...matches.values()];
}

function standingsOf(inventory: Inventory, tests: Set<string>): Map<string, number> {
  const serving = new Set(inventory.endpoints.map(({ project }) => project));
  const imported = new Set(inventory.links.filter(({ kind }) => kind === "imports").map(({ to }) => to));
  return new Map(inventory.projects.map(({ path, entryPoints }) => {
    if (tests.has(path)) return [path, STANDING.tests];
    const runs = entryPoints.length > 0 || (serving.has(path) && !imported.has(path));
    return [path, runs ? STANDING.running : STANDING.library];
  }));
}

/** A service that keeps its domain in a library of its own still owns that domain. */
function inheritedClues({ links }: Inventory, clues: Clue[], standings: Map<string, number>): Clue[] {
  const users = new Map<string, string[]>();
  for (const { from, to, kind } of links) {
    if (kind !== "imports" || standings.get(to) !== STANDING.library) continue;
    if (standings.get(from) === STANDING.running) users.set(to, [...users.get(to) ?? [], from]);
  }
  return clues.flatMap((clue) => {
    const [project, another] = users.get(clue.project) ?? [];
    return project && !another && clue.kind !== "name" ? [{ ...clue, project, weight: clue.weight * INHERITED }] : [];
  });
}
