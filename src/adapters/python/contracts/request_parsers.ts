// The `RequestParser` of Flask-RESTful and Flask-RESTX: https://flask-restx.readthedocs.io/en/latest/parsing.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Args, Call, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { listOf, withDefault } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { choicesIn, text } from "../wire/plain.ts";

export const isParser = (it: Operand) =>
  /RequestParser\(\)|\.parser\(\)/.test(it.origin ?? "") || it.call?.name === "parser";

const argumentsIn = remembered((file, cx): Call[] =>
  cx.programIn(cx.projectOf(file)).within((it) => it === file).callsOf("add_argument")
);

/** The calls of `add_argument` on a parser, and on those that it is a copy of. */
export function argumentsOf(parser: Operand, cx: Context): Args[] {
  return parser.chain.flatMap((made) => {
    const { file, line } = made.site;
    if (made.name === "add_argument") return [made];
    return argumentsIn(file, cx).filter(({ receiver }) => receiver.chain.at(-1)?.site.line === line);
  });
}

function schemaOfType(name: string): Schema {
  if (name === "FileStorage") return text("binary");
  if (name === "dict") return { type: "object" };
  if (name === "list") return { type: "array" };
  return scalarNamed(name.replace(/^(natural|positive|int_range)$/, "int")) ?? text();
}

export function argumentSchema(call: Args): Schema {
  const one = { ...schemaOfType(call.at("type").name), ...choicesIn(call.at("choices")) };
  return withDefault(/^(append|split)$/.test(call.at("action").word ?? "") ? listOf(one) : one, call.at("default"));
}

/** Without a location, a parser reads the body, and the query of a request that has none. */
export function placeOfArgument(call: Args, hasBody: boolean): string {
  return call.at("location").words[0] ?? (hasBody ? "json" : "args");
}
