// The few words that say what each of several repositories is about.
import { withoutCredentials } from "../inventory/credentials.ts";
import { isSuspicious, REDACTED } from "../inventory/guard.ts";
import type { Inventory } from "../inventory/types.ts";
import { GENERIC_STEMS, significantWords, splitWords } from "./words.ts";

/** What keywords are drawn from. */
export interface Subject extends Pick<Inventory, "name" | "models" | "endpoints" | "events" | "technologies"> {
  readme: string;
}

interface Candidate {
  /** The spelling in the weightiest place. */
  text: string;
  /** The weight of that place. */
  weight: number;
  mentions: number;
}

const FEWEST = 3;
const MOST = 8;
const WEIGHTS = { name: 5, model: 3, rpc: 3, event: 3, route: 2, readme: 1 };

/** For each subject, up to eight keywords, the most telling first. */
export function domainKeywords(subjects: Subject[]): string[][] {
  const candidates = subjects.map(candidatesOf);
  const spread = new Map<string, number>();
  for (const stem of candidates.flatMap((byStem) => [...byStem.keys()])) spread.set(stem, (spread.get(stem) ?? 0) + 1);

  return candidates.map((byStem) => {
    const ranked = [...byStem]
      .map(([stem, word]) => ({ ...word, score: scoreOf(word, spread.get(stem)!) }))
      .sort((a, b) => b.score - a.score || (a.text < b.text ? -1 : 1));
    // A README has many words and few of them are keywords, so it only makes up the least number.
    const fromCode = ranked.filter(({ weight }) => weight > WEIGHTS.readme).slice(0, MOST);
    const fromReadme = ranked.filter(({ weight }) => weight === WEIGHTS.readme);
    return [...fromCode, ...fromReadme].slice(0, Math.max(FEWEST, fromCode.length)).map(({ text }) => text);
  });
}

/** What can stand in for a README: its most frequent words, each as often as keeps their order. */
export function readmeKeywords(readme: string, technologies: Subject["technologies"]): string[] {
  const candidates = candidatesOf({ name: "", models: [], endpoints: [], events: [], technologies, readme });
  const best = [...candidates.values()].sort((a, b) => b.mentions - a.mentions || (a.text < b.text ? -1 : 1));
  const kept = best.slice(0, MOST);
  const counts = [...new Set(kept.map(({ mentions }) => mentions))].reverse();
  return kept.map(({ text, mentions }) => Array(counts.indexOf(mentions) + 1).fill(text).join(" "));
}

function scoreOf({ weight, mentions }: Candidate, subjectsWithWord: number): number {
  // A subject's own name stays first, however many of the others mention it.
  if (weight === WEIGHTS.name) return Number.MAX_SAFE_INTEGER - subjectsWithWord;
  return weight * (1 + Math.log(mentions)) / subjectsWithWord;
}

function candidatesOf(subject: Subject): Map<string, Candidate> {
  const technologies = new Set(subject.technologies.flatMap(({ name }) => spellingsOf(name)));
  const byStem = new Map<string, Candidate>();
  for (const [phrase, weight] of phrasesOf(subject)) {
    for (const { text, stem } of significantWords(phrase.replaceAll(REDACTED, ""))) {
      if (text.length < 3 || GENERIC_STEMS.has(stem) || technologies.has(text)) continue;
      const candidate = byStem.get(stem) ?? { text, weight, mentions: 0 };
      if (weight > WEIGHTS.readme || candidate.weight === WEIGHTS.readme) candidate.mentions++;
      byStem.set(stem, candidate);
    }
  }
  return byStem;
}

/** `Node.js` is also written `node` and `nodejs`. */
function spellingsOf(technology: string): string[] {
  const words = splitWords(technology);
  return [words[0] ?? "", words.join("")];
}

/** The weightiest first. */
function phrasesOf({ name, models, endpoints, events, readme }: Subject): [phrase: string, weight: number][] {
  const weighted = (phrases: string[], weight: number) => phrases.map((phrase): [string, number] => [phrase, weight]);
  const paths = (ofRpcs: boolean) =>
    endpoints.filter(({ protocol }) => (protocol === "grpc") === ofRpcs).map(({ path }) => withoutParameters(path));
  return [
    ...weighted([name], WEIGHTS.name),
    ...weighted(models.map((model) => model.name), WEIGHTS.model),
    ...weighted(paths(true), WEIGHTS.rpc),
    ...weighted(events.map((event) => event.name), WEIGHTS.event),
    ...weighted(paths(false), WEIGHTS.route),
    ...weighted(splitWords(quotableText(readme)), WEIGHTS.readme),
  ];
}

/** The paragraphs that an index would not withhold. Marks of emphasis and links hide no word from the guard. */
function quotableText(readme: string): string {
  const isWithheld = (paragraph: string) =>
    isSuspicious(paragraph.replace(/[*_`[\]]/g, "").replace(/\s+/g, " "), "strict");
  const paragraphs = readme.split(/\n[ \t]*\n/).filter((it) => !isSuspicious(it, "strict") && !isWithheld(it));
  return withoutCredentials(paragraphs.join("\n\n")).replaceAll(REDACTED, "");
}

function withoutParameters(path: string): string {
  return path.replace(/\{[^{}]*\}/g, "");
}
