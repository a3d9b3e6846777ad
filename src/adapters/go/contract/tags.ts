// What struct tags say of a field: https://pkg.go.dev/github.com/go-playground/validator/v10, and the keywords of
// JSON Schema that swag, Huma and others take as tags.
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded } from "../../shared/wire/compose.ts";
import { scalarOfText, withKeywords } from "../../shared/wire/keywords.ts";

const FORMATS = new Map(Object.entries({
  email: "email",
  url: "uri",
  http_url: "uri",
  uri: "uri",
  uuid: "uuid",
  uuid4: "uuid",
  ipv4: "ipv4",
  ipv6: "ipv6",
  hostname: "hostname",
}));
/** The tags that mean a keyword of another name. */
const KEYWORDS = new Map([["doc", "description"], ["dc", "description"], ["d", "default"]]);

type Rules = Map<string, string | undefined>;

export const isExported = ({ name }: Declaration): boolean => /^\p{Lu}/u.test(name);

export function wordOfTag(field: Declaration, ...keys: string[]): string | undefined {
  return field.annotation(...keys)?.at(0).word;
}

/** The name in a tag, then its options. */
export function tagOf(field: Declaration, ...keys: string[]): string[] {
  return wordOfTag(field, ...keys)?.split(",") ?? [];
}

/** Whether a struct names any field by one of some tags. */
export function hasTag(type: Declaration | undefined, ...tags: string[]): boolean {
  return type?.fields.some((it) => it.annotation(...tags) && tagOf(it, ...tags)[0] !== "-") ?? false;
}

/** The validator's rules for a field itself, and those after `dive`, which are for its items. */
function rulesOf(field: Declaration): [own: Rules, ofItems: Rules] {
  const goFrame = wordOfTag(field, "v")?.replace(/#.*/, "").split("|").map((it) => it.replace(":", "=")) ?? [];
  const rules = [...tagOf(field, "binding"), ...tagOf(field, "validate"), ...goFrame];
  const dive = rules.includes("dive") ? rules.indexOf("dive") : rules.length;
  const named = (some: string[]): Rules => new Map(some.map((it) => it.split("=") as [string, string | undefined]));
  return [named(rules.slice(0, dive)), named(rules.slice(dive + 1))];
}

export function isRequired(field: Declaration): boolean {
  return rulesOf(field)[0].has("required") || wordOfTag(field, "required") === "true";
}

/** https://go-zero.dev/docs/tutorials/api/parameter */
export function isNotOptional(field: Declaration): boolean {
  return !tagOf(field, "json", "form", "header").slice(1).some((it) => /^(optional|default=)/.test(it));
}

function underRules(schema: Schema, rules: Rules): Schema {
  const types = [schema.type ?? []].flat();
  if (types.length === 0 || types.includes("object") || schema.format === "date-time") return schema;
  const limit = (...names: string[]) => names.map((it) => parseFloat(rules.get(it) ?? "")).find(Number.isFinite);
  const [above, below] = [limit("gt"), limit("lt")];
  const isNumber = types.includes("integer") || types.includes("number");
  const least = limit("min", "gte", "len") ?? (isNumber || above === undefined ? undefined : above + 1);
  const most = limit("max", "lte", "len") ?? (isNumber || below === undefined ? undefined : below - 1);
  const format = [...rules.keys()].map((it) => FORMATS.get(it)).find(Boolean);
  const cases = rules.get("oneof")?.match(/'[^']*'|\S+/g)?.map((it) => scalarOfText(it.replaceAll("'", ""), schema));
  return {
    ...bounded(schema, least, most),
    ...isNumber && above !== undefined && { exclusiveMinimum: above },
    ...isNumber && below !== undefined && { exclusiveMaximum: below },
    ...format && { format },
    ...cases && { enum: types.includes("null") ? [...cases, null] : cases },
  };
}

/** Gin and go-zero put a default, and go-zero the cases, among the options after the name. */
function optionsOf(field: Declaration): [string, string][] {
  return [...tagOf(field, "form").slice(1), ...tagOf(field, "json").slice(1)].flatMap((option) => {
    const [key, value] = option.split("=");
    if (key === "options" && value) return [["enum", value.replaceAll("|", ",")]];
    return key === "default" && value ? [[key, value]] : [];
  });
}

export function constrained(schema: Schema, field: Declaration): Schema {
  const [own, ofItems] = rulesOf(field);
  const whole = schema.items ? { ...schema, items: underRules(schema.items, ofItems) } : schema;
  const keywords = field.annotations.map((
    it,
  ): [string, string] => [KEYWORDS.get(it.name) ?? it.name, it.at(0).word ?? ""]);
  return withKeywords(underRules(whole, own), [...keywords, ...optionsOf(field)]);
}
