// Turns names and prose into words that can be compared: `getOrderItems` and "ordered item" share two.
import { stemmer } from "npm:stemmer@2.0.1";

/** A word as it was written, in lower case, and the stem by which it is compared. */
export interface Word {
  text: string;
  stem: string;
}

const STOP_WORDS = new Set(
  `about after again all already also although always am an and another any anything are as at back be because been
  before being both but by can cannot could did didn do does doesn don down each even ever every for from gets getting
  give gives go goes good had has have having he her here him his how however if in into is isn it its just keep keeps
  let like may me might more most much must my never no nor not nothing now of off on once one only or other our out over
  own please same say says she should since so some something sometimes still such than that the their them then there
  these they this those though through to too twice two under until up us ve very via was wasn we went were what when
  where which while who why will with within without won would wrong yet you your`.split(/\s+/),
);

/** Short words that form one term with the verb before them: "sign in" is `signin`. */
const PARTICLES = new Set(["in", "out", "up", "on", "off"]);

/** An acronym, a capitalised or plain word, or a run of letters that have no case. */
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu;

/** Anything longer is a hash or encoded data. */
const LONGEST_WORD = 30;

/** The words of a text, in lower case, split at separators and changes of case. */
export function splitWords(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => word.length <= LONGEST_WORD).map((word) => word.toLowerCase());
}

/** The words of a text that carry meaning. */
export function significantWords(text: string): Word[] {
  return splitWords(text).flatMap((word, index, all) => {
    if (word.length < 2 || STOP_WORDS.has(word)) return [];
    const next = all[index + 1];
    return next && PARTICLES.has(next) ? [toWord(word), compound(word, next)] : [toWord(word)];
  });
}

/** Each two neighbouring words as one, as code often writes them: "current user" is `currentuser`. */
export function compoundWords(text: string): Word[] {
  const words = splitWords(text);
  return words.slice(1).flatMap((second, index) => {
    const first = words[index]!;
    return STOP_WORDS.has(first) || STOP_WORDS.has(second) ? [] : [toWord(first + second)];
  });
}

function compound(verb: string, particle: string): Word {
  return { text: verb + particle, stem: stemmer(stemmer(verb) + particle) };
}

function toWord(text: string): Word {
  return { text, stem: stemOf(text) };
}

export function stemOf(word: string): string {
  // The stemmer cuts "customer" down to "custom", and "general" and "generate" to one stem.
  // It also makes "ad" of "adding".
  if (/^add(ed|ing)$/.test(word)) return "add";
  return /^(customer|general)s?$/.test(word) ? word.replace(/s$/, "") : stemmer(word);
}

/** Words that any program or README has, whatever its domain. */
export const GENERIC_STEMS = new Set(
  significantWords(
    `add all api app application backend build change check client clone code com command common complete config core create
    data default delete demo dev directory doc documentation edit entity event example feature fetch file find folder
    following frontend full fullstack get git github handler health healthz html http https id implementation index info init install
    integration internal item json lib license list local localhost main make microservice model module name need new npm
    org package post project public put query read readme ready realworld remove repo repository request response rest
    root rpc run sample schema server service set setup show src stack start starter status support table template test type update url use using
    value version web work www`,
  ).map(({ stem }) => stem),
);
