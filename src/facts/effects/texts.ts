// Strings as far as they are known, for the SQL in them.
import { among } from "../../code/adapter/effects.ts";
import { type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { HOLE } from "../../formats/sql_access.ts";
import { beside, type Held, NOTHING, type Place, type Reading } from "./held.ts";
import { heldBy } from "./values.ts";

const MAX_LENGTH = 50_000;
const PLACEHOLDER = /%(?:\[(\d)\]|(\d)\$)?[sdvq]|\{(\w{0,40})(?::[^{}]{0,10})?\}/g;

const formats = among("Sprintf sprintf format Format formatted format!");
const keepsText = among(
  "trim Trim strip lstrip squish trimIndent trimMargin stripIndent dedent TrimSpace Rebind text sql SQL raw string String",
);

export function joinedText(parts: Held[], separator = ""): Held {
  if (parts.every(({ text }) => text === undefined)) return parts.find(({ model }) => model) ?? NOTHING;
  const text = parts.map(({ text }) => text ?? HOLE).join(separator);
  return text.length > MAX_LENGTH ? NOTHING : { text };
}

/** What a library's function makes of strings. */
export function textOfCall(r: Reading, place: Place<CallNode>): Held | undefined {
  const { callee, args } = place.node;
  const name = lastName(callee);
  const of = (node: Node) => heldBy(r, beside(place, node));
  const list = /^join$/i.test(name) && [...callee.kind === "member" ? [callee.of] : [], ...args.map((it) => it.value)]
    .find((it) => it.kind === "list");
  if (list && list.kind === "list") return joinedText(list.items.map(({ value }) => of(value)), " ");
  if (!formats(name) && !keepsText(name)) return undefined;
  const own = callee.kind === "member" ? of(callee.of).text : undefined;
  const template = own ?? (args[0] && of(args[0].value).text);
  if (template === undefined || !formats(name)) return template === undefined ? undefined : { text: template };
  const given = own === undefined ? args.slice(1) : args;
  let next = 0;
  const text = template.replace(PLACEHOLDER, (_, inGo?: string, inJava?: string, key?: string) => {
    const position = inGo ?? inJava ? Number(inGo ?? inJava) - 1 : key ? Number(key) : next++;
    const argument = given[position] ?? given.find((it) => lastName(it.key) === key);
    return (argument && of(argument.value).text?.slice(0, MAX_LENGTH / 10)) ?? HOLE;
  });
  return text.length > MAX_LENGTH ? NOTHING : { text };
}
