// How ORMs and routers spell one name from another. General English inflectors know more words than these tools do
// (`feedback`, `staff`, `criteria`), and so would name tables that do not exist.

const UNCOUNTABLE = new Set("equipment fish information jeans money news police rice series sheep species".split(" "));

/** Singular and plural of words that follow no rule. Each counts only as a whole word. */
const IRREGULAR: [singular: string, plural: string][] = [
  ["axis", "axes"],
  ["child", "children"],
  ["cookie", "cookies"],
  ["louse", "lice"],
  ["man", "men"],
  ["mouse", "mice"],
  ["movie", "movies"],
  ["octopus", "octopi"],
  ["ox", "oxen"],
  ["person", "people"],
  ["salesperson", "salespeople"],
  ["shoe", "shoes"],
  ["woman", "women"],
  ["zombie", "zombies"],
];
const IRREGULAR_PLURALS = new Map(IRREGULAR.flatMap(([one, many]) => [[one, many], [many, many]]));
const IRREGULAR_SINGULARS = new Map(IRREGULAR.flatMap(([one, many]) => [[many, one], [one, one]]));

/** An ending and what replaces it. The first that matches wins. */
type Rule = [ending: RegExp, replacement: string];

const PLURAL_RULES: Rule[] = [
  [/(quiz)$/i, "$1zes"],
  [/(matr|vert|ind)(?:ix|ex)$/i, "$1ices"],
  [/(x|ch|ss|sh|alias|status|bus|buffalo|tomato)$/i, "$1es"],
  [/([^aeiouy]|qu)y$/i, "$1ies"],
  [/([^f])fe$/i, "$1ves"],
  [/([lr])f$/i, "$1ves"],
  [/sis$/i, "ses"],
  [/([ti])(?:um|a)$/i, "$1a"],
  [/s$/i, "$&"],
  [/$/, "s"],
];

const SINGULAR_RULES: Rule[] = [
  [/(database|cache|hive|tive)s$/i, "$1"],
  [/(quiz)zes$/i, "$1"],
  [/(matr)ices$/i, "$1ix"],
  [/(vert|ind)ices$/i, "$1ex"],
  [/(alias|status|bus)(?:es)?$/i, "$1"],
  [/(analy|^ba|cri|diagno|progno|synop|the)s[ei]s$/i, "$1sis"],
  [/(x|ch|ss|sh|o)es$/i, "$1"],
  [/([^aeiouy]|qu)ies$/i, "$1y"],
  [/([lr])ves$/i, "$1f"],
  [/(kni|wi|^li)ves$/i, "$1fe"],
  [/([ti])a$/i, "$1um"],
  [/([^s])s$/i, "$1"],
];

/** An acronym with its plural `s` or its digits, a word, or a number. */
const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})(?:\d+\p{Ll}*)?|\p{Lu}?[\p{Ll}\p{Lo}\p{M}\d]+/gu;

/** The words of a name in any style, in lower case: `HTTPServer`, `http_server` and `http-server` give the same. */
export function words(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** `UserID` gives `user_id`. */
export function snakeCase(name: string): string {
  return words(name).join("_");
}

/** `UserID` gives `user-id`. */
export function kebabCase(name: string): string {
  return words(name).join("-");
}

/** `user_id` gives `UserId`. */
export function pascalCase(name: string): string {
  return words(name).map(capitalize).join("");
}

/** `user_id` gives `userId`. */
export function camelCase(name: string): string {
  return words(name).map((word, index) => index === 0 ? word : capitalize(word)).join("");
}

/** Inflects the last word and keeps the name's style: `SalesPerson` gives `SalesPeople`. A plural stays as it is. */
export function plural(name: string): string {
  return inflectLastWord(name, IRREGULAR_PLURALS, PLURAL_RULES);
}

/** Inflects the last word and keeps the name's style: `line_items` gives `line_item`. A singular stays as it is. */
export function singular(name: string): string {
  return inflectLastWord(name, IRREGULAR_SINGULARS, SINGULAR_RULES);
}

function inflectLastWord(name: string, irregular: Map<string, string>, rules: Rule[]): string {
  const word = name.match(WORD)?.at(-1);
  if (!word || !name.endsWith(word) || UNCOUNTABLE.has(word.toLowerCase())) return name;
  const start = name.slice(0, -word.length);
  const known = irregular.get(word.toLowerCase());
  if (known) return start + word.charAt(0) + known.slice(1);
  const rule = rules.find(([ending]) => ending.test(word));
  return rule ? start + word.replace(...rule) : name;
}

function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
