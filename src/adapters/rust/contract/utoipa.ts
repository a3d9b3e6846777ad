// https://docs.rs/utoipa/latest/utoipa/attr.path.html. Salvo's `#[endpoint]` has the same form.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input, Target } from "../../../code/adapter/contract.ts";
import type { Args, Operand } from "../../../code/adapter/views.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { BINARY, TEXT } from "../../shared/wire/classes.ts";
import { scalarIn } from "../../shared/wire/compose.ts";
import { withKeywords } from "../../shared/wire/keywords.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { attributeOptions } from "../attributes.ts";
import { fieldsIn } from "./parameters.ts";
import { heldBy, ofWritten, serde } from "./serde.ts";

const PLACE = /^(query|path|header|cookie)$/;

const shapeOf = (path: string) => path.replace(/\{[^{}]*\}/g, "{}").replace(/\/$/, "");

/** The annotations of a project by their paths. Some stand on functions that exist for the document alone. */
const annotationsOf = remembered((project: string, cx): Map<string, Args[]> => {
  const annotating = cx.programIn(project).within((file) => cx.text(file).includes("utoipa::path"));
  const all = annotating.functionsAnnotated("*").flatMap((it) => it.annotation("path") ?? []).filter((it) =>
    it.at("path").word
  );
  return groupBy(all, (it) => shapeOf((it.at("context_path").word ?? "") + it.at("path").word));
});

export function annotationOn({ handler, method, path, project }: Target, cx: Context): Args | undefined {
  const own = handler?.annotation("path", "endpoint");
  if (own || cx.dependency(project, /^utoipa$/) === undefined) return own;
  return annotationsOf(project, cx).get(shapeOf(path))?.find((it) => it.at(0).name === method.toLowerCase());
}

function groupNamed(annotation: Args | undefined, ...names: string[]): Args | undefined {
  return annotation?.positional.find(({ name }) => names.includes(name))?.call;
}

/** `("name" = Type, Query, minimum = 1)`, or `("name", description = "…")` beside an extractor. */
function listedParameter(given: Args, path: string): Input[] {
  const isTyped = given.at(0).kind !== "text";
  const [name, type] = isTyped ? given.named[0] ?? [] : [given.at(0).word];
  const stated = given.positional.map((it) => it.name.toLowerCase()).find((it) => PLACE.test(it));
  if (!name || !type) return [];
  const place = (stated ?? (pathParameters(path).includes(name) ? "path" : "query")) as Input["in"];
  const keywords = given.named.slice(1).map(([key, it]): [string, string] => [key, String(scalarIn(it) ?? "")]);
  const toSchema = (cx: Context) => {
    const wire = new Wire(serde, cx);
    return withKeywords(type.asType.isNullable ? wire.ofType(type.asType.nonNull) : ofWritten(type, wire), keywords);
  };
  return [{ name, in: place, required: !type.asType.isNullable, toSchema }];
}

export function parametersIn(annotation: Args | undefined, { path }: Target): Input[] {
  return (groupNamed(annotation, "params", "parameters")?.positional ?? []).flatMap((item) => {
    if (item.name === "(") return listedParameter(item.call!, path);
    const type = item.asType;
    const stated = type.declaration &&
      attributeOptions(type.declaration, "into_params").value("parameter_in")?.name.toLowerCase();
    const inPath = pathParameters(path);
    return fieldsIn(type, stated && PLACE.test(stated) ? stated as Input["in"] : "query")
      .map((it) => !stated && inPath.includes(it.name) ? { ...it, in: "path" as const } : it);
  });
}

/** A text is plain and bytes are a stream, unless a media type is given. */
function contentOf(type: Operand, mediaType: string | undefined, wire: Wire): Pick<Body, "mediaType" | "schema"> {
  const { kind, args } = type.asType;
  const isBytes = (type.isListLiteral ? type.elements[0] : kind === "list" ? args[0] : undefined)?.name === "u8";
  if (isBytes) return { mediaType: mediaType ?? "application/octet-stream", schema: BINARY };
  if (/^(String|str)$/.test(type.name)) return { mediaType: mediaType ?? "text/plain", schema: TEXT };
  return { mediaType: mediaType ?? JSON_TYPE, schema: ofWritten(type, wire) };
}

/** `body = T`, `content = T`, or `content((T = "media/type"), …)`. */
function contentsIn(given: Args, wire: Wire): Pick<Body, "mediaType" | "schema">[] {
  const type = given.at("body", "content");
  if (type.exists) return [contentOf(type, given.at("content_type").words[0], wire)];
  return (groupNamed(given, "content")?.positional ?? []).flatMap((item) => {
    const [name, mediaType] = item.call?.named[0] ?? [];
    if (!name) return [];
    if (name.includes("/")) return contentOf(mediaType!, name, wire);
    return { mediaType: mediaType!.word ?? JSON_TYPE, schema: wire.ofType(wire.cx.typeNamed([name], item.site.file)) };
  });
}

export function requestIn(annotation: Args | undefined, wire: Wire): Body | undefined {
  const [plain, group] = [annotation?.at("request_body"), groupNamed(annotation, "request_body")];
  const [content] = plain?.exists ? [contentOf(plain, undefined, wire)] : group ? contentsIn(group, wire) : [];
  return content && { ...content, required: !(group?.at("content") ?? plain)?.asType.isNullable };
}

/** A type that derives `IntoResponses` lists them as its variants. */
function repliesOfType({ asType: type }: Operand, wire: Wire): Reply[] {
  return (type.declaration?.has("enum") ? type.declaration.ownFields : []).flatMap((variant) => {
    const given = attributeOptions(variant, "response").value("status");
    const status = given && statusIn(given);
    if (!status) return [];
    return variant.type.exists
      ? { status, mediaType: JSON_TYPE, schema: wire.ofType(heldBy(type, variant)) }
      : { status };
  });
}

export function repliesIn(annotation: Args | undefined, wire: Wire): Reply[] {
  return (groupNamed(annotation, "responses")?.positional ?? []).flatMap((item) => {
    if (item.name !== "(") return repliesOfType(item, wire);
    const status = statusIn(item.call!.at("status", "status_code"));
    const contents = contentsIn(item.call!, wire).filter(({ schema }) => schema.type !== "null");
    return !status ? [] : contents.length > 0 ? contents.map((it) => ({ status, ...it })) : [{ status }];
  });
}

/** An empty requirement among them lets a request pass without any. */
export function namesScheme(annotation: Args | undefined): boolean {
  const schemes = groupNamed(annotation, "security")?.positional ?? [];
  return schemes.length > 0 && schemes.every(({ name }) => name === "(");
}
