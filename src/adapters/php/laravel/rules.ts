// https://laravel.com/docs/validation#available-validation-rules
import type { Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_VALUE, BINARY, FLAG, INTEGER, TEXT } from "../../shared/wire/classes.ts";
import { bounded, listOf, nullable, objectOf, type Property } from "../../shared/wire/compose.ts";
import { scalarOfText } from "../../shared/wire/keywords.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Entry } from "../contract/arrays.ts";
import { ofEnum } from "../contract/objects.ts";

const MAX_DEPTH = 8;
const text = (format: string): Schema => ({ type: "string", format });
/** An earlier row says more than a later one. */
const TYPES: [rule: RegExp, Schema][] = [
  [/^(integer|int)$/, INTEGER],
  [/^(numeric|decimal|multiple_of)$/, { type: "number" }],
  [/^(boolean|bool|accepted|declined)$/, FLAG],
  [/^(array|list)$/, listOf(ANY_VALUE)],
  [/^(file|image|mimes|mimetypes|extensions|dimensions)$/, BINARY],
  [/^email$/, text("email")],
  [/^(url|active_url)$/, text("uri")],
  [/^uuid$/, text("uuid")],
  [/^date$/, text("date-time")],
];

/** The rules of one key, each with what follows its colon. */
interface Rules {
  named: Map<string, string>;
  cases?: Schema;
}

function rulesIn(given: Operand): Rules {
  const rules: Rules = { named: new Map() };
  for (const item of given.items) {
    const words = item.kind !== "text" ? [] : item.texts.slice(0, 1).flatMap((parts) => {
      const written = parts.map((it) => typeof it === "string" ? it : "?").join("");
      return given.kind === "list" ? written : written.split("|");
    });
    for (const word of words) rules.named.set(word.split(":", 1)[0]!, word.slice(word.indexOf(":") + 1));
    const [made] = item.chain;
    if (made?.at(0).declaration?.has("enum") && /^enum$/i.test(made.name)) {
      rules.cases = ofEnum(made.at(0).declaration!);
    } else if (made && /^in$/i.test(made.name)) {
      rules.named.set(
        "in",
        made.positional.flatMap(({ items }) => items).map((it) => it.word ?? "?").join(),
      );
    } else if (made && item.origin?.includes(".File.")) rules.named.set("file", "");
    else if (made && /^(email|date|numeric|array|string)$/.test(made.name)) rules.named.set(made.name, "");
  }
  return rules;
}

/** A value without a rule for its type is a text, as a form sends it. */
function schemaOf({ named, cases }: Rules, inner: Schema | undefined): Schema {
  const stated = TYPES.find(([pattern]) => [...named.keys()].some((it) => pattern.test(it)))?.[1];
  const base = inner ?? cases ?? stated ?? TEXT;
  const [low, high] = (named.get("between") ?? "").split(",");
  const limit = (...texts: (string | undefined)[]) => texts.map((it) => parseFloat(it ?? "")).find(Number.isFinite);
  const hasSize = base.format !== "binary" && base.type !== "object" && base.type !== "boolean";
  const sized = hasSize
    ? bounded(base, limit(named.get("min"), named.get("size"), low), limit(named.get("max"), named.get("size"), high))
    : base;
  const listed = named.get("in");
  const values = listed && !listed.includes("?") && !base.items
    ? listed.split(",").map((it) => scalarOfText(it.replaceAll('"', ""), base))
    : undefined;
  const schema = { ...sized, ...values && { enum: values } };
  return named.has("nullable") ? nullable(schema) : schema;
}

/** A key with what follows it after a dot. */
interface Keyed {
  path: string[];
  rules: Rules;
}

function propertiesOf(keys: Keyed[], depth = 0): Property[] {
  return [...groupBy(keys, ({ path }) => path[0]!)].flatMap(([name, same]) => {
    const rules = same.findLast(({ path }) => path.length === 1)?.rules ?? { named: new Map() };
    if (["prohibited", "missing", "exclude"].some((it) => rules.named.has(it))) return [];
    const below = same.filter(({ path }) => path.length > 1).map((it) => ({ ...it, path: it.path.slice(1) }));
    const parts = depth < MAX_DEPTH ? propertiesOf(below, depth + 1) : [];
    const item = parts.find((it) => it.name === "*");
    const schema = schemaOf(rules, item ? listOf(item.schema) : parts.length > 0 ? objectOf(parts) : undefined);
    const isDemanded = ["required", "present", "accepted"].some((it) => rules.named.has(it)) ||
      (!item && !rules.named.size && parts.some((it) => it.required));
    const property = { name, schema, required: isDemanded && !rules.named.has("sometimes") };
    return rules.named.has("confirmed") ? [property, { ...property, name: `${name}_confirmation` }] : property;
  });
}

/** The object that passes some rules. */
export function schemaOfRules(entries: Entry[]): Schema {
  const keys = entries.flatMap(([key, { value }]) =>
    key === undefined ? [] : { path: key.split("."), rules: rulesIn(value) }
  );
  const properties = propertiesOf(keys);
  const item = properties.find(({ name }) => name === "*");
  if (item) return listOf(item.schema);
  const more = entries.some(([key]) => key === undefined) ? "some of its rules are computed" : undefined;
  return properties.length > 0 ? objectOf(properties, more) : unknownSchema(more ?? "it has no rules");
}
