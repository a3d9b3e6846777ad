// What swagger-php's marks say of an endpoint.
import type { Context } from "../../../../code/adapter/adapter.ts";
import type { Input } from "../../../../code/adapter/contract.ts";
import type { Body, Reply, Schema } from "../../../../inventory/types.ts";
import { TEXT } from "../../../shared/wire/classes.ts";
import { objectOf } from "../../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, jsonBody } from "../../../shared/wire/replies.ts";
import { statusIn } from "../../../shared/wire/statuses.ts";
import { bodyOf } from "../reads.ts";
import { componentNamed, type Operation } from "./index.ts";
import { Mark } from "./marks.ts";
import { schemaOf, wireOf } from "./schemas.ts";

const PLACE = /^(query|path|header|cookie)$/;

function partsOf({ own, beside }: Operation, kinds: RegExp, key: string): Mark[] {
  return [...own?.inside(kinds, key) ?? [], ...beside.filter(({ kind }) => kinds.test(kind))];
}

/** The component that a mark refers to, or else itself. */
function followed(mark: Mark, kind: "parameter" | "response" | "request", cx: Context): Mark {
  const reference = mark.get("ref");
  if (reference?.declaration) return Mark.on(reference.declaration).find((it) => it.kind === mark.kind) ?? mark;
  const name = reference?.word?.split("/").at(-1);
  return (name && componentNamed(kind, name, mark.file, cx)?.mark) || mark;
}

function parameterMarks(operation: Operation, cx: Context): { mark: Mark; place: string }[] {
  return partsOf(operation, /Parameter$/, "parameters").map((it) => followed(it, "parameter", cx))
    .map((mark) => ({ mark, place: mark.word("in") ?? mark.kind.replace("Parameter", "").toLowerCase() }));
}

/** Version 2 of the notation has the keywords on the parameter itself. */
function schemaOfParameter(mark: Mark, cx: Context): Schema {
  const [schema] = mark.inside(/^(Schema|Model)$/, "schema");
  return schema || mark.get("type") ? schemaOf(schema ?? mark, wireOf(cx)) : TEXT;
}

export function parametersOf(operation: Operation, cx: Context): Input[] {
  return parameterMarks(operation, cx).flatMap(({ mark, place }) => {
    const name = mark.word("name");
    if (!name || !PLACE.test(place)) return [];
    return {
      name,
      in: place as Input["in"],
      required: mark.get("required")?.flag === true,
      toSchema: () => schemaOfParameter(mark, cx),
    };
  });
}

function contentsOf(holder: Mark, cx: Context): Pick<Body, "mediaType" | "schema">[] {
  return holder.inside(/^(JsonContent|MediaType|Model|Schema)$/, "content", "schema").map((mark) => {
    const [schema = mark] = mark.kind === "MediaType" ? mark.inside(/^Schema$/, "schema") : [];
    return { mediaType: mark.word("mediaType") ?? JSON_TYPE, schema: schemaOf(schema, wireOf(cx)) };
  });
}

export function requestOf(operation: Operation, cx: Context): Body | undefined {
  const [body] = partsOf(operation, /^RequestBody$/, "requestBody").map((it) => followed(it, "request", cx));
  const contents = body ? contentsOf(body, cx) : [];
  const content = contents.find(({ mediaType }) => mediaType.includes("json")) ?? contents[0];
  if (content) return { ...content, required: body!.get("required")?.flag !== false };
  const given = parameterMarks(operation, cx);
  const whole = given.find(({ place }) => place === "body");
  if (whole) return jsonBody(schemaOfParameter(whole.mark, cx));
  const fields = given.filter(({ place }) => place === "formData").map(({ mark }) => (
    {
      name: mark.word("name") ?? "",
      schema: schemaOfParameter(mark, cx),
      required: mark.get("required")?.flag === true,
    }
  ));
  return fields.length > 0 ? bodyOf(objectOf(fields), undefined, FORM_TYPE) : undefined;
}

export function responsesOf(operation: Operation, cx: Context): Reply[] {
  return partsOf(operation, /^Response$/, "responses").flatMap((mark) => {
    const status = mark.get("response") && statusIn(mark.get("response")!);
    if (!status) return [];
    const own = contentsOf(mark, cx);
    const contents = own.length > 0 ? own : contentsOf(followed(mark, "response", cx), cx);
    return contents.length > 0 ? contents.map((it) => ({ status, ...it })) : [{ status }];
  });
}

export function namesScheme({ own, beside }: Operation): boolean {
  const schemes = own?.get("security");
  const isFilled = (it: { entries: unknown[] }) => it.entries.length > 0;
  return beside.some(({ kind }) => kind === "Security") ||
    (!!schemes && schemes.elements.length > 0 && schemes.elements.every(isFilled));
}
