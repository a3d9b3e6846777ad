// https://www.django-rest-framework.org/api-guide/filtering/ and https://django-filter.readthedocs.io/en/stable/ref/filterset.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { inputsRead } from "../../shared/handlers.ts";
import { listOf } from "../../shared/wire/compose.ts";
import { inQuery } from "../typed_inputs.ts";
import { choicesOf, modelField, modelOfQuery, modelProperties } from "../wire/django_fields.ts";
import { kindsOf, schemaOfKind, text } from "../wire/plain.ts";
import { restSetting } from "../wire/rest_serializers.ts";
import type { RestView } from "./rest_view.ts";

const QUERY = /^(request\.)?(GET|query_params)$/;
/** The filters that take two parameters. */
const SUFFIXES: [kinds: RegExp, suffixes: string[]][] = [
  [/FromToRange$|^TimeRange$/, ["_after", "_before"]],
  [/^(Numeric)?Range$/, ["_min", "_max"]],
];

function declaredFilter({ name, value }: Declaration): Input[] {
  const { call } = value;
  const isFilter = call && (call.name.endsWith("Filter") || /django_filters\./.test(value.origin ?? ""));
  if (!isFilter) return [];
  const kinds = kindsOf(value);
  const toSchema = () => {
    const named = kinds.map((it) =>
      schemaOfKind(it.replace(/FromToRange$/, "").replace(/^(Numeric)?Range$/, "Number"))
    );
    const one = choicesOf(call, "choices") ?? named.find(Boolean) ?? text();
    return kinds.some((it) => /Multiple|^BaseIn$/.test(it)) ? listOf(one) : one;
  };
  const suffixes = SUFFIXES.find(([pattern]) => kinds.some((it) => pattern.test(it)))?.[1] ?? [""];
  return suffixes.map((suffix) => inQuery(name + suffix, toSchema, call.at("required").flag));
}

/** The filters of `fields`: a list of names, or the lookups of each. */
function derivedFilters(fields: Operand, model: () => Declaration | undefined, cx: Context): Input[] {
  const filter = (name: string, lookup: string) =>
    inQuery(lookup === "exact" ? name : `${name}__${lookup}`, () => {
      if (lookup === "isnull") return { type: "boolean" };
      const field = model()?.member(name);
      const { type, format, enum: cases } = (field && modelField(field, cx)?.schema) ?? text();
      const one: Schema = {
        type: [type ?? "string"].flat()[0],
        ...format && { format },
        ...cases && { enum: cases.filter((it) => it !== null) },
      };
      return lookup === "in" || lookup === "range" ? listOf(one) : one;
    });
  if (fields.kind === "object") {
    return fields.entries.flatMap(([name, { words }]) => words.map((it) => filter(name, it)));
  }
  const type = fields.word === "__all__" ? model() : undefined;
  const names = type ? modelProperties(type, cx).map(({ name }) => name).filter((it) => type.member(it)) : fields.words;
  return names.filter((it) => it !== "__all__").map((name) => filter(name, "exact"));
}

function filterSetParameters(view: RestView): Input[] {
  const type = (view.option("filterset_class") ?? view.option("filter_class"))?.declaration;
  const fields = view.option("filterset_fields") ?? view.option("filter_fields");
  if (!type) return fields ? derivedFilters(fields, () => modelOfQuery(view.option("queryset")), view.cx) : [];
  const meta = type.value.get("Meta");
  const derived = derivedFilters(meta.get("fields"), () => meta.get("model").declaration, view.cx);
  const isKept = ({ name }: Input) => !meta.get("exclude").words.includes(name) && !type.member(name);
  return [...type.fields.flatMap(declaredFilter), ...derived.filter(isKept)];
}

function backendParameters(backend: Operand, view: RestView): Input[] {
  const is = (kind: string) => kindsOf(backend).some((it) => it.endsWith(kind));
  const named = (word: string) =>
    inQuery(
      backend.get(`${word}_param`).word ?? restSetting(`${word.toUpperCase()}_PARAM`, view.file, view.cx)?.word ?? word,
    );
  return [
    ...is("Search") ? [named("search")] : [],
    ...is("Ordering") ? [named("ordering")] : [],
    ...inputsRead(backend.declaration?.member("filter_queryset"), { traced: [0], query: QUERY }).parameters ?? [],
  ];
}

/** The parameters by which a view's list is narrowed. */
export function filterParameters(view: RestView): Input[] {
  const backends = view.classes("filter_backends", "DEFAULT_FILTER_BACKENDS");
  // Where the settings were not found, the view's own attributes show which backends it counts on.
  const implied = backends ? [] : ["search", "ordering"].filter((it) => view.option(`${it}_fields`));
  const methods = ["get_queryset", "filter_queryset"].flatMap((name) => view.type?.member(name)?.lineage ?? []);
  return [
    ...backends?.length === 0 ? [] : filterSetParameters(view),
    ...backends?.flatMap((it) => backendParameters(it, view)) ?? [],
    ...implied.map((name) => inQuery(name)),
    ...methods.flatMap((it) => inputsRead(it, { traced: ["this"], query: QUERY }).parameters ?? []),
  ];
}
