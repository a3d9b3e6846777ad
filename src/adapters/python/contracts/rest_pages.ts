// https://www.django-rest-framework.org/api-guide/pagination/
import type { Input } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, nullable, objectOf, propertiesOf, type Property } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { countParameter, inQuery } from "../typed_inputs.ts";
import { kindsOf, text } from "../wire/plain.ts";
import { repliesOf } from "../wire/replies.ts";
import type { RestView } from "./rest_view.ts";

const LINK = nullable(text("uri"));

function paginatorOf(view: RestView): Operand | undefined {
  return view.isGeneric ? view.classes("pagination_class", "DEFAULT_PAGINATION_CLASS")?.[0] : undefined;
}

const styleOf = (paginator: Operand) => /PageNumber|LimitOffset|Cursor/.exec(kindsOf(paginator).join())?.[0];

export function pageParameters(view: RestView): Input[] {
  const paginator = paginatorOf(view);
  if (!paginator) return [];
  const named = (key: string, fallback?: string) => {
    const given = paginator.get(`${key}_query_param`);
    const name = given.exists ? given.word : fallback;
    return name ? [name] : [];
  };
  const counts = (...names: string[][]) => names.flat().map((name) => countParameter(name));
  const isJsonApi = kindsOf(paginator).some((it) => it.startsWith("JsonApi"));
  switch (styleOf(paginator)) {
    case "PageNumber":
      return isJsonApi
        ? counts(named("page", "page[number]"), named("page_size", "page[size]"))
        : counts(named("page", "page"), named("page_size"));
    case "LimitOffset":
      return counts(...["limit", "offset"].map((key) => named(key, isJsonApi ? `page[${key}]` : key)));
    case "Cursor":
      return [...named("cursor", "cursor").map((name) => inQuery(name)), ...counts(named("page_size"))];
    default:
      return [];
  }
}

/** A list of some items as a view sends it: in a page, if it has a paginator. */
export function paged(item: Schema, view: RestView, wire: Wire): Schema {
  const paginator = paginatorOf(view);
  if (!paginator) return listOf(item);
  const standard: Property[] = [
    ...styleOf(paginator) === "Cursor" ? [] : [{ name: "count", schema: { type: "integer" as const }, required: true }],
    { name: "next", schema: LINK, required: false },
    { name: "previous", schema: LINK, required: false },
    { name: "results", schema: listOf(item), required: true },
  ];
  const method = paginator.declaration?.member("get_paginated_response");
  const own = repliesOf(method, { wire, status: 200 }).find(({ schema }) => schema?.properties)?.schema;
  if (!own) return objectOf(standard, method || !styleOf(paginator) ? "the paginator's own code makes it" : undefined);
  const standardFor = (name: string) =>
    standard.find((it) => it.name === name.replace(/^(data|items)$/, "results"))?.schema;
  return objectOf(
    propertiesOf(own).map((it) => isUnknown(it.schema) ? { ...it, schema: standardFor(it.name) ?? it.schema } : it),
  );
}
