// https://api-platform.com/docs/core/serialization/ and https://api-platform.com/docs/core/filters/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Input } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Data } from "../../../formats/data.ts";
import { snakeCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, FLAG, INTEGER, lookUp, shaped, TEXT } from "../../shared/wire/classes.ts";
import { enumOf, listOf, merged } from "../../shared/wire/compose.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { verdictOnExpression } from "./security.ts";
import { groupsIn, symfonySerializer } from "./serializer.ts";

const JSON_LD = "application/ld+json";
const MEDIA_TYPES = new Map([["json", "application/json"], ["jsonld", JSON_LD], ["jsonhal", "application/hal+json"]]);

const suffixed = (suffixes: string, schema: Schema) => (name: string): [string, Schema][] =>
  suffixes.split(" ").map((it) => [`${name}[${it}]`, schema]);
const alsoMany =
  (schema: Schema) => (name: string): [string, Schema][] => [[name, schema], [`${name}[]`, listOf(schema)]];

/** The parameters that each filter has for one property. `prefix` is its own name for a group of them. */
const FILTERS: [name: RegExp, (name: string, prefix?: string) => [string, Schema][]][] = [
  [/^(Search|BackedEnum)Filter$/, alsoMany(TEXT)],
  [/^NumericFilter$/, alsoMany({ type: "number" })],
  [/^BooleanFilter$/, (name) => [[name, FLAG]]],
  [/^DateFilter$/, suffixed("before strictly_before after strictly_after", TEXT)],
  [/^RangeFilter$/, suffixed("between gt gte lt lte", TEXT)],
  [/^OrderFilter$/, (name, prefix = "order") => [[`${prefix}[${name}]`, enumOf(["asc", "desc"])]]],
  [/^ExistsFilter$/, (name, prefix = "exists") => [[`${prefix}[${name}]`, FLAG]]],
];

/** One operation of a resource. */
export interface Described {
  type: Declaration | undefined;
  verb: string;
  isCollection: boolean;
  /** An option of the operation, or else of its resource. */
  option(...keys: string[]): Operand | undefined;
  /** Those of `api_platform.yaml`. */
  settings: Data;
}

const inQuery = ([name, schema]: [string, Schema]): Input => ({
  name,
  in: "query",
  required: false,
  toSchema: () => schema,
});

function namesIn(properties: Operand): string[] {
  if (properties.kind !== "object") return properties.words;
  return properties.entries.map(([key, it]) => /^\d+$/.test(key) ? it.word ?? "" : key);
}

function filtered(mark: Args, fallback: string[]): Input[] {
  const { name } = mark.at("filterClass", 0);
  const prefix = mark.at("arguments").entries.find(([key]) => /[pP]arameterName$/.test(key))?.[1].word;
  if (/^(Property|Group)Filter$/.test(name)) {
    return [inQuery([`${prefix ?? (name === "GroupFilter" ? "groups" : "properties")}[]`, listOf(TEXT)])];
  }
  const listed = namesIn(mark.at("properties"));
  const parametersFor = lookUp(FILTERS, name) ?? ((property: string): [string, Schema][] => [[property, TEXT]]);
  return (listed.length > 0 ? listed : fallback).flatMap((it) => parametersFor(it, prefix)).map(inQuery);
}

function parametersOf({ type, option, settings, isCollection }: Described): Input[] {
  const declared = (option("parameters")?.entries ?? []).map(([name, it]): Input => (
    { name, in: it.name === "HeaderParameter" ? "header" : "query", required: it.call?.at("required").flag === true }
  ));
  if (!isCollection) return declared;
  const isOn = (key: string, fallback: boolean) =>
    option(key)?.flag ?? (settings.get("defaults", snakeCase(key)).text ?? String(fallback)) === "true";
  const paging: [string, Schema, boolean][] = [
    ["page", { ...INTEGER, default: 1 }, isOn("paginationEnabled", true)],
    ["itemsPerPage", INTEGER, isOn("paginationEnabled", true) && isOn("paginationClientItemsPerPage", false)],
    ["pagination", FLAG, isOn("paginationClientEnabled", false)],
  ];
  return [
    ...declared,
    ...paging.filter(([, , isOffered]) => isOffered).map(([name, schema]) => inQuery([name, schema])),
    ...type?.annotated("QueryParameter").map((it) => inQuery([it.at("key", 0).word ?? "", TEXT])) ?? [],
    ...type?.lineage.flatMap((it) => it.annotated("ApiFilter")).flatMap((it) => filtered(it, [])) ?? [],
    ...type?.fields.flatMap((field) => field.annotated("ApiFilter").flatMap((it) => filtered(it, [field.name]))) ?? [],
  ];
}

/** The first format is the one that a client gets unless it asks for another. */
function mediaTypeOf({ settings }: Described): string {
  const [format = "jsonld"] = settings.get("formats").entries.map(([name]) => name).filter((it) => MEDIA_TYPES.has(it));
  return MEDIA_TYPES.get(format)!;
}

function contentOf({ type, option }: Described, isInput: boolean, cx: Context): Schema | undefined {
  const given = option(isInput ? "input" : "output");
  if (given?.flag === false) return undefined;
  const context = isInput
    ? option("denormalizationContext", "denormalization_context")
    : option("normalizationContext", "normalization_context");
  const own = given?.declaration ?? type;
  const wire = new Wire(symfonySerializer({ groups: groupsIn(context), isInput, linksResources: true }), cx);
  return own && !own.base("Model") ? wire.ofType(own.asType) : unknownSchema("its class is not read");
}

function requestOf(described: Described, cx: Context): Body | undefined {
  const schema = /^P/.test(described.verb) ? contentOf(described, true, cx) : undefined;
  return schema &&
    {
      mediaType: described.verb === "PATCH" ? "application/merge-patch+json" : mediaTypeOf(described),
      required: true,
      schema,
    };
}

/** Version 4 writes Hydra's keys without their prefix. */
function inFormat(item: Schema, described: Described, cx: Context): Schema {
  const { isCollection, settings, type } = described;
  const mediaType = mediaTypeOf(described);
  if (mediaType === "application/json") return isCollection ? listOf(item) : item;
  const isHal = mediaType !== JSON_LD;
  const links = isHal
    ? shaped(["_links", ANY_OBJECT])
    : shaped([isCollection ? "@id @type" : "@context @id @type", TEXT]);
  const one = merged([links, cx.schemas.resolve(item)]);
  if (!isCollection) return one;
  if (isHal) {
    return shaped(["_embedded", shaped(["item", listOf(one)])], ["totalItems itemsPerPage", INTEGER], [
      "_links",
      ANY_OBJECT,
    ]);
  }
  const isOld = /^\D{0,3}[23]\b/.test(
    type && cx.dependency(cx.projectOf(type.site.file), /^api-platform\/(core|symfony)$/) || "",
  );
  const prefix = (settings.get("serializer", "hydra_prefix").text ?? String(isOld)) === "true" ? "hydra:" : "";
  return shaped([`${prefix}member`, listOf(one)], [`${prefix}totalItems`, INTEGER], [
    `${prefix}view ${prefix}search`,
    ANY_OBJECT,
  ]);
}

function responsesOf(described: Described, cx: Context): Reply[] {
  const { verb, option, isCollection } = described;
  const item = verb === "DELETE" ? undefined : contentOf(described, false, cx);
  const status = option("status")?.number ?? (!item ? 204 : verb === "POST" ? 201 : 200);
  const body = item && status !== 204 && { mediaType: mediaTypeOf(described), schema: inFormat(item, described, cx) };
  const refusals = [.../^P/.test(verb) ? [400, 422] : [], ...isCollection || verb === "POST" ? [] : [404]];
  return [{ status, ...body }, ...refusals.map((status) => ({ status }))];
}

function checksOf({ option, settings }: Described): Check[] {
  const expressions = [
    option("security")?.word ?? settings.get("defaults", "security").text,
    option("securityPostDenormalize")?.word,
  ];
  const isUnread = (option("security") && !option("security")!.word) || option("middleware", "policy", "attributes");
  return [
    { verdict: isUnread ? "unknown" : "unrelated", by: "security", isOfHandler: true },
    ...expressions.flatMap((it) => it ? { verdict: verdictOnExpression(it), by: "security" } : []),
  ];
}

export function operationContract(described: Described): Contract {
  return {
    parameters: () => parametersOf(described),
    request: (cx) => requestOf(described, cx),
    responses: (cx) => responsesOf(described, cx),
    checks: () => checksOf(described),
  };
}
