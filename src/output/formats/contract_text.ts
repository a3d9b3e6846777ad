// The parts of a contract as text, for the terminal and for Markdown.
import type { EndpointContract } from "../../answers/contract.ts";
import { fieldTexts, schemaText } from "../../answers/schema_text.ts";
import type { Authentication, Body, Effect, Parameter, Reply, Schema } from "../../inventory/types.ts";
import { placeOf } from "./places.ts";

/** A GraphQL result can lead to every type of its schema. */
const MAX_SCHEMAS = 30;
const MAX_ON_ONE_LINE = 90;
const LABEL_WIDTH = 10;

const unlessJson = (mediaType: string) => mediaType === "application/json" ? "" : ` as ${mediaType}`;

export function parameterText({ name, required, schema, type }: Parameter): string {
  const known = schema ? schemaText(schema) : type;
  return `${name}${required ? "" : "?"}${known ? `: ${known}` : ""}`;
}

export function requestText({ mediaType, required, schema }: Body): string {
  return `${schemaText(schema)}${unlessJson(mediaType)}${required ? "" : ", optional"}`;
}

export function replyText({ status, mediaType, schema }: Reply): string {
  return mediaType ? `${status} ${schemaText(schema)}${unlessJson(mediaType)}` : String(status);
}

export function effectText({ target, columns }: Effect): string {
  return columns?.length ? `${target} (${columns.join(", ")})` : target;
}

export function authenticationText({ state, by }: Authentication): string {
  return by.length > 0 ? `${state} (${by.join(", ")})` : state;
}

/** Labelled lines, as an explanation has them. */
export function contractLines(contract: EndpointContract): string[] {
  const { authentication, parameters, request, responses, schemas, effects, unfollowed = [], callers } = contract;
  const named = Object.entries(schemas);
  const rows: string[][] = [
    ...authentication ? [["auth", authenticationText(authentication)]] : [],
    ...parameters.map((it) => [it.in, parameterText(it)]),
    ...request ? [["takes", requestText(request)]] : [],
    ...responses?.map((it) => ["returns", replyText(it)]) ?? [["returns", "not known"]],
    ...named.slice(0, MAX_SCHEMAS).flatMap(([name, schema]) => schemaRows(name, schema)),
    ...named.length > MAX_SCHEMAS
      ? [["schemas", `${named.slice(MAX_SCHEMAS).map(([name]) => name).join(", ")}: explain each by name`]]
      : [],
    ...effects?.map((it) => [it.kind, `${effectText(it)}  ${placeOf(it.evidence[0]!)}`]) ?? [["effects", "not known"]],
    ...effects?.length === 0 && unfollowed.length === 0 ? [["effects", "none"]] : [],
    ...unfollowed.map((at) => ["unfollowed", `${placeOf(at)}, which may do more`]),
    ...callers?.map(({ evidence }) => ["called at", placeOf(evidence[0]!)]) ?? [],
    ...callers?.length === 0 ? [["called at", "no place that the scan saw"]] : [],
  ];
  return rows.map(([label, text]) => `  ${label!.padEnd(LABEL_WIDTH)} ${text}`);
}

/** A long object has a line for each field. */
function schemaRows(name: string, schema: Schema): string[][] {
  const [text, source] = [schemaText(schema), schema["x-source"]];
  const place = source ? `  ${placeOf(source)}` : "";
  if (text.length <= MAX_ON_ONE_LINE || !schema.properties) return [["schema", `${name} = ${text}${place}`]];
  return [["schema", name + place], ...fieldTexts(schema).map((field) => ["", `  ${field}`])];
}
