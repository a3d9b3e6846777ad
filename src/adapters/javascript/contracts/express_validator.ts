// https://express-validator.github.io/docs/api/validation-chain
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Args, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, listOf, mapOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import { jsonBody } from "../../shared/wire/replies.ts";
import { ANY_VALUE, DATE_TIME, entryOf, enumIn, propertiesIn, tableOf } from "../wire/objects.ts";
import type { Place } from "./declared.ts";

const TYPES = tableOf<Schema>({
  "isString isLength trim matches isAlpha isAlphanumeric isMongoId isStrongPassword escape": { type: "string" },
  "isEmail": { type: "string", format: "email" },
  "isURL": { type: "string", format: "uri" },
  "isUUID": { type: "string", format: "uuid" },
  "isISO8601": DATE_TIME,
  "isInt toInt": { type: "integer" },
  "isFloat isNumeric isDecimal toFloat": { type: "number" },
  "isBoolean toBoolean": { type: "boolean" },
  "isArray": listOf(ANY_VALUE),
  "isObject": mapOf(ANY_VALUE),
});
const PLACES = tableOf<Place | "body">({
  body: "body",
  query: "query",
  param: "path",
  header: "header",
  cookie: "cookie",
});

function narrowed(schema: Schema, step: Args): Schema {
  if (step.name === "isIn") return enumIn(step.at(0));
  const type = entryOf(TYPES, step.name);
  if (!type) return schema;
  const isWeaker = schema.type !== undefined && type.type === "string" && !type.format;
  return bounded(
    isWeaker ? schema : { ...schema.type && schema, ...type },
    step.at("min").number,
    step.at("max").number,
  );
}

type Field = Property & { place: Place | "body" };

/** Each field that a chain checks. Of a nested one, only the outer key counts. */
function fieldsOfChain({ chain: [start, ...steps] }: Operand, verb: string): Field[] {
  const mainPlace = verb === "GET" ? "query" : "body";
  const place = start?.name === "check" ? mainPlace : entryOf(PLACES, start?.name ?? "");
  if (!start || !place) return [];
  const required = steps.every(({ name }) => name !== "optional" && name !== "default");
  return start.at(0).words.flatMap((path) => {
    const [name, inner] = path.match(/[^.[\]]+/g) ?? [];
    if (!name || name.startsWith("*")) return [];
    const outer = /^(\*|\d+)$/.test(inner ?? "") ? listOf(ANY_VALUE) : mapOf(ANY_VALUE);
    const schema = inner ? outer : steps.reduce(narrowed, unknownSchema("its type is not checked"));
    return { name, place, required, schema };
  });
}

/** A chain is middleware itself, or stands in a list that an application's own middleware is given. */
function fieldsIn(middleware: Operand[], verb: string): Field[] {
  const given = middleware.flatMap((
    { items, call },
  ) => [...items, ...call?.at(0).kind === "list" ? call.at(0).items : []]);
  return given.filter(({ origin }) => origin?.startsWith("express-validator")).flatMap((it) => fieldsOfChain(it, verb));
}

/** A route with the fields that its validation chains check. */
export function withChains(route: Route, middleware: Operand[], cx: Context): Route {
  if (cx.dependency(cx.projectOf(route.site.file), /^express-validator$/) === undefined) return route;
  const fields = () => fieldsIn(middleware, route.verbs[0] ?? "");
  return {
    ...route,
    inputs(names) {
      const read = route.inputs?.(names);
      const own = fields().flatMap(({ name, place, required, schema }): Input | [] =>
        place === "body" ? [] : { name, in: place, required, toSchema: () => schema }
      );
      return { ...read, parameters: [...own, ...read?.parameters ?? []] };
    },
    request(cx, target) {
      const [own, read] = [fields().filter(({ place }) => place === "body"), route.request?.(cx, target)];
      return own.length > 0 ? jsonBody(objectOf([...read ? propertiesIn(read.schema, cx) : [], ...own])) : read;
    },
  };
}
