// Finds the words in which a README says what the software is.
import { splitWords } from "../../answers/words.ts";
import { startOfText } from "../../formats/cut_text.ts";

const MAX_CHARACTERS = 20_000;
const SHORTEST = { characters: 25, words: 4 };

/** The sections in which a README introduces its subject, besides the text before all of them. */
const INTRODUCTION = /^\W{0,8}(about|overview|intro|what\b|description|summary|purpose|welcome)/i;
/** What a README says from here on is no longer about what the project is. */
const LATER_SECTION =
  /^\W{0,8}(licen[cs]e|contribut|how to|deploy|release notes|acknowledg|credits|install|getting started|usage|setup|prerequisites|requirements)/i;
const NOT_PROSE = /^(\||[-*+] |\d+\. |={3}|-{3}|\.\. |:\w+:: |\[[^\][]{1,200}\]: )|[|·•]/;
const INSTRUCTION =
  /\b(npm|yarn|pnpm|pip|git|docker|brew) (install|i|add|clone|run|compose)\b|^(to|first|then|clone|copy|install|run|make sure|see|check|please|click|visit|read|follow|join|try|download|thanks?|you|if|for|before|after|open(?! source))\b|:$/i;
const NOTICE =
  /^\W{0,8}(note|notice|warning|important|caution|attention|update|news?|tip|disclaimer|looking for)\b|\b(licen[cs]ed? (under|is)|sponsor\w*|donat(e|ing) to|supports? this project|supported by|backers|discord|slack channel|newsletter|hiring|give (us|it) a star|is deprecated|(been|is|now) archived|(no longer|not) (being |actively )?(maintained|supported|developed)|unmaintained|maintained by|has (been )?moved|(new|newer|latest|next|old|older|previous) (major )?(version|release)|(now|is) (available|out|released)\b|under (active |heavy )?(development|construction)|work in progress|looking for maintainers|(was|is) (bootstrapped|generated) (with|using|by))/i;
/** What generators write into a manifest, which says nothing of the project. */
const BOILERPLATE =
  /^(add your description|demo project for spring|the skeleton application|a new flutter project|a short description|my (new )?(app|project))/i;
const SAYS_WHAT_IT_IS =
  /^(an? \S|this (\w{1,20} ){0,2}(repo|repository|project|app|application|service|package|library|codebase|tool) (is|was created|contains|provides|holds|implements|enables|lets|demonstrates)|this is (an?|the) )/i;
const PREDICATE =
  /^(.{1,60}?) (?:is (?:an?|the|\w{1,30}['’]s|probably|similar)|provides|lets|makes|helps|allows|enables) /;

/** Whether a manifest's description is a statement, and more than a name or a generator's text. */
export function isDescription(text: string): boolean {
  return text.trim().split(/\s+/).length >= SHORTEST.words && !BOILERPLATE.test(text) && !NOTICE.test(text);
}

/** The paragraph of the introduction that defines the software, else its first that is no notice or instruction. */
export function readmeOverview(readme: string, name: string): string | undefined {
  const sections = sectionsOf(readme);
  const names = new Set([name, sections.find(({ heading }) => heading)?.heading ?? ""].flatMap(splitWords));
  const defines = (paragraph: string) =>
    SAYS_WHAT_IT_IS.test(paragraph) || splitWords(PREDICATE.exec(paragraph)?.[1] ?? "").some((it) => names.has(it));
  const later = sections.findIndex(({ heading }, index) => index > 1 && LATER_SECTION.test(heading));
  const opening = (later < 0 ? sections : sections.slice(0, later)).filter((it) => !LATER_SECTION.test(it.heading));
  const isIntroduction = ({ heading }: Section) =>
    heading === "" || INTRODUCTION.test(heading) || splitWords(heading).every((it) => names.has(it));
  const introduction = opening.filter(isIntroduction).flatMap(({ text }) => statementsIn(text));
  const all = opening.flatMap(({ text }) => statementsIn(text));
  return introduction.find(defines) ?? introduction[0] ?? all.find(defines) ?? taglineIn(sections);
}

/** What follows the name in a title such as "Kettle: A Tea Timer for Teams". */
function taglineIn(sections: Section[]): string | undefined {
  const tagline = /^.{1,40}?(?::| [-–—]) ((?:an?|the) .+)/i.exec(sections[1]?.heading ?? "")?.[1];
  return tagline && isDescription(tagline) ? tagline : undefined;
}

interface Section {
  /** Empty for the text before the first heading. */
  heading: string;
  text: string;
}

function sectionsOf(readme: string): Section[] {
  const outsideFences = startOfText(readme, MAX_CHARACTERS).replaceAll("\r\n", "\n").split(/^(?:```|~~~).*$/m)
    .filter((_, index) => index % 2 === 0).join("\n\n");
  const text = outsideFences.replace(/<!--[^]*?(?:-->|$)/g, "").replace(/^---\n[^]{0,2000}?\n---\n/, "")
    .replace(/<h1[^<>]{0,200}>([^]{0,600}?)<\/h1>/g, (_, title) => `\n# ${plain(title) || "-"}\n`)
    .replace(/^#{2,6} (?=.{1,60} is an? .{10})/gm, "\n")
    .replace(/^(.{1,200})\n(?:={3,}|-{3,})$/gm, "# $1");
  const [opening = "", ...rest] = text.split(/^ {0,3}#{1,6} (.*)$/m);
  const headed = rest.flatMap((heading, index) =>
    index % 2 === 0 ? [{ heading: plain(heading), text: rest[index + 1]! }] : []
  );
  return [{ heading: "", text: opening }, ...headed];
}

/** The paragraphs that state something, each up to its first sentence that is a notice. */
function statementsIn(text: string): string[] {
  return text.replace(/<\/(?:p|div|h\d)>|\n(?= {0,3}(?:[-*+]|\d{1,3}\.) )/g, "\n\n").split(/\n\s*\n/)
    .filter((block) => !/\\$/m.test(block) && !/^\s*>\s*\[!/.test(block) && !isOnlyLinks(block))
    .map((block) => block.replace(/^ {0,3}> ?(?:#{1,6} )?/gm, "").trim())
    .filter((block) => !NOT_PROSE.test(block.replace(/\]\([^()]*\)|<[^<>]*>/g, "")))
    .map((block) => {
      const sentences = plain(block).replace(/^(.{20,200}?) (?:that|which) (?:features|includes|has):$/, "$1.").split(
        /(?<=[.!?]) /,
      );
      const end = sentences.findIndex((sentence) => NOTICE.test(sentence) || INSTRUCTION.test(sentence));
      return (end < 0 ? sentences : sentences.slice(0, end)).join(" ");
    })
    .filter((it) => it.length >= SHORTEST.characters && it.split(" ").length >= SHORTEST.words);
}

function isOnlyLinks(block: string): boolean {
  const rest = withoutImages(block).replace(
    /\[[^\][]*\](?:\([^()]*\)|\[[^\][]*\])|<a [^<>]*>[^<>]*|<[^<>]*>|https?:\S+/g,
    "",
  );
  return splitWords(rest).length < SHORTEST.words - 1;
}

function withoutImages(markdown: string): string {
  return markdown.replace(/!\[[^\][]*\](?:\([^()]*\)|\[[^\][]*\])/g, "");
}

/** The words of some Markdown, without its links, tags and emphasis. */
function plain(markdown: string): string {
  return withoutImages(markdown)
    .replace(/\[([^\][]*)\](?:\([^()]*\)|\[[^\][]*\])?/g, "$1")
    .replace(/<br ?\/?>|&nbsp;/g, " ").replace(/<[^<>]*>|[*`]|\b_|_\b/g, "").replaceAll("&amp;", "&")
    .replace(/\s+/g, " ").trim();
}
