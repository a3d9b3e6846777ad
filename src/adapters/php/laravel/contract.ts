// What an action of Laravel takes and gives: https://laravel.com/docs/validation and https://laravel.com/docs/responses
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { INTEGER, shaped, TEXT } from "../../shared/wire/classes.ts";
import { listOf, mapOf, objectOf, propertiesOf, type Property } from "../../shared/wire/compose.ts";
import { isTelling } from "../../shared/wire/join.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { entriesOf, type Entry } from "../contract/arrays.ts";
import { contractWith } from "../contract/mod.ts";
import { bodyAmong, bodyOf, hasBody, readsIn } from "../contract/reads.ts";
import type { Answering } from "../contract/replies.ts";
import { dataInput, isData } from "./data_objects.ts";
import { schemaOfRules } from "./rules.ts";
import { asWholeAnswer, laravel } from "./serializer.ts";

const INVALID = jsonReply(422, shaped(["message", TEXT], ["errors", mapOf(listOf(TEXT))]));

/** The classes among an action's parameters that are named as requests are. Others need not be opened. */
function classesTaken(handler: Declaration | undefined, name: RegExp): Declaration[] {
  return handler?.parameters.flatMap(({ type }) => name.test(type.name) && type.declaration || []) ?? [];
}

/** The rules of a form request, and those that the action's own code validates by. */
function rulesOf(handler: Declaration | undefined): Entry[] {
  const declared = classesTaken(handler, /./).flatMap((it) => it.member("rules")?.code?.results ?? []);
  const inCode = (handler?.code?.calls("validate validateWithBag validator Validator.make") ?? []).flatMap(
    ({ name, positional, declaration }) => {
      const isFirst = name === "validate" && positional[0]?.sources.some((it) => it.entries || it.call?.code);
      return !declaration && positional[isFirst ? 0 : 1] || [];
    },
  );
  return [...declared, ...inCode].flatMap((it) => entriesOf(it));
}

/** The keys of a query as a client spells them, such as `filter[name]` and `ids[]`. */
function inQuery({ name, schema, required }: Property): Input[] {
  if (schema.properties) return propertiesOf(schema).flatMap((it) => inQuery({ ...it, name: `${name}[${it.name}]` }));
  return [{ name: schema.items ? `${name}[]` : name, in: "query", required, toSchema: () => schema }];
}

/** https://spatie.be/docs/laravel-query-builder */
function builtQuery({ code }: Declaration): Input[] {
  return (code?.ownCalls("allowedFilters allowedSorts allowedIncludes") ?? []).flatMap(({ name, positional }) => {
    const keys = positional.flatMap((it) => it.items ?? it).flatMap((it) => (it.call?.at(0) ?? it).constant ?? []);
    const names = name === "allowedFilters"
      ? keys.map((it) => `filter[${it}]`)
      : [name === "allowedSorts" ? "sort" : "include"];
    return names.flatMap((it) => inQuery({ name: it, schema: TEXT, required: false }));
  });
}

function parameters(cx: Context, target: Target): Input[] {
  const { handler, path } = target;
  if (!handler || hasBody(target)) return [];
  const [data] = classesTaken(handler, /Data$|Dto$|Request$/).filter(isData);
  const rules = rulesOf(handler);
  const whole = data
    ? cx.schemas.resolve(new Wire(dataInput, cx).ofType(data.asType))
    : rules.length > 0
    ? schemaOfRules(rules)
    : {};
  const isPaged = handler.uses("paginate simplePaginate");
  return [
    ...propertiesOf(whole).filter(({ name }) => !path.includes(`{${name}}`)).flatMap(inQuery),
    ...builtQuery(handler),
    ...isPaged ? inQuery({ name: "page", schema: { ...INTEGER, default: 1 }, required: false }) : [],
    ...handler.uses("cursorPaginate") ? inQuery({ name: "cursor", schema: TEXT, required: false }) : [],
  ];
}

function request(cx: Context, target: Target): Body | undefined {
  if (!hasBody(target)) return undefined;
  const [data] = classesTaken(target.handler, /./).filter(isData);
  if (data) return ofClass(new Wire(dataInput, cx).ofType(data.asType), cx);
  const rules = rulesOf(target.handler);
  const checked = rules.length > 0 ? schemaOfRules(rules) : undefined;
  if (!isTelling(checked)) return undefined;
  const unchecked = propertiesOf(bodyAmong(readsIn(target.handler), target)?.schema ?? {}).filter(({ name }) =>
    !checked.properties?.[name]
  );
  if (unchecked.length > 0 && checked.properties) {
    return bodyOf(objectOf([...propertiesOf(checked), ...unchecked], checked["x-unknown"]));
  }
  const form = classesTaken(target.handler, /./).find((it) => it.member("rules"));
  const isWhole = form && !target.handler!.uses("validate validator Validator");
  return isWhole
    ? ofClass(cx.schemas.named({ key: `rules ${form.site.file}`, name: form.name, site: form.site }, () => checked), cx)
    : bodyOf(checked);
}

const ofClass = (reference: Schema, cx: Context) => bodyOf(reference, cx.schemas.resolve(reference));

function responses(_: Context, { handler }: Target): Reply[] {
  return rulesOf(handler).length > 0 || classesTaken(handler, /./).some(isData) ? [INVALID] : [];
}

/** A model that was just made is answered with 201, and so is a data object after a POST. */
function answering(cx: Context, { method }: Target): Answering {
  const wire = new Wire(laravel, cx);
  const isNew = (value: Expression | undefined) =>
    value?.sources.some(({ call }) => /^(create|forceCreate)$/.test(call?.name ?? "") && !call!.declaration);
  return {
    wire,
    ofResult(value) {
      const schema = asWholeAnswer(value, wire) ?? wire.ofValue(value);
      if (schema.type === "string") return [{ status: 200, mediaType: "text/html", schema }];
      if (!isTelling(schema) || schema.type === "null" || /Response$|^View$/.test(value.type.name)) return undefined;
      const isMade = isNew(value) || isNew(value.call?.at(0)) ||
        (method === "POST" && isData((value.call?.receiver ?? value).type.declaration));
      return [jsonReply(isMade ? 201 : 200, schema)];
    },
  };
}

/** A policy may let a guest pass, so asking one leaves the matter open. */
function checks(_: Context, { handler }: Target): Check[] {
  const asks = (code: Declaration | undefined) =>
    code?.uses("authorize authorizeResource Gate Auth auth user can") === true;
  const gates = classesTaken(handler, /Request$/).filter((it) => it.member("authorize")?.code?.ownCalls("*").length);
  const isOpen = asks(handler) || asks(handler?.owner?.member("constructor")) || gates.length > 0;
  return isOpen ? [{ verdict: "unknown", by: "the handler's own code" }] : [];
}

export const LARAVEL_CONTRACT: Contract = contractWith({ parameters, request, responses, checks }, answering);
