// What an operation of an API document takes, returns and requires. https://spec.openapis.org/oas/v3.1.0#operation-object
import { objectOf, withoutSecretDefault } from "../../../adapters/shared/wire/compose.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import type { Data } from "../../../formats/data.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Authentication, Body, Endpoint, Parameter, Reply } from "../../../inventory/types.ts";
import type { DocumentSchemas } from "./document_schemas.ts";
import type { Entry } from "./operation.ts";
import { followed, type Part } from "./references.ts";

const PLACES: Parameter["in"][] = ["query", "header", "cookie"];

type Contract = Pick<Endpoint, "parameters" | "request" | "responses" | "authentication">;

const isRequired = ({ data }: Part) => data.get("required").text === "true";
const child = ({ file, data }: Part, ...keys: string[]): Part => ({ file, data: data.get(...keys) });

/** A quick scan has no `schemas`. */
export function documentedContract(tree: Tree, path: string, entry: Entry, schemas?: DocumentSchemas): Contract {
  const declared = declaredParameters(tree, entry);
  const described = (name: string, place: Parameter["in"], part?: Part): Parameter => {
    // Swagger 2 has a parameter's type on the parameter itself.
    const typed = part?.data.get("schema").exists ? child(part, "schema") : part;
    return {
      name,
      in: place,
      type: typed?.data.get("type").text,
      required: place === "path" || isRequired(part!),
      schema: typed && schemas && withoutSecretDefault(name, schemas.of(typed)),
    };
  };
  return {
    parameters: [
      ...pathParameters(path).map((name) => described(name, "path", declared("path").get(name))),
      ...PLACES.flatMap((place) => [...declared(place)].map(([name, part]) => described(name, place, part))),
    ],
    request: schemas && (requestOf(tree, entry, schemas) ?? requestInParameters(entry, declared, schemas)),
    responses: schemas && responsesOf(tree, entry, schemas),
    authentication: authenticationOf(entry),
  };
}

/** Gives the parameters of one place by name. An operation's own replace those of its path. */
function declaredParameters(tree: Tree, { file, data, pathItem }: Entry): (place: string) => Map<string, Part> {
  const all = [pathItem, data].flatMap((it) => it.get("parameters").items).map((data) =>
    followed(tree, { file, data })
  );
  return (place) =>
    new Map(all.flatMap((part) => {
      const name = part.data.get("name").text;
      return name && part.data.get("in").text === place ? [[name, part]] : [];
    }));
}

/** JSON where that is among them, else the first. */
function chosen(mediaTypes: string[]): string | undefined {
  return mediaTypes.find((it) => it.includes("json")) ?? mediaTypes[0];
}

function contentOf(holder: Part, schemas: DocumentSchemas): Omit<Body, "required"> | undefined {
  const mediaType = chosen(holder.data.get("content").entries.map(([key]) => key));
  if (mediaType === undefined) return undefined;
  return { mediaType: mediaType.split(";")[0]!, schema: schemas.of(child(holder, "content", mediaType, "schema")) };
}

function requestOf(tree: Tree, entry: Entry, schemas: DocumentSchemas): Body | undefined {
  const body = followed(tree, child(entry, "requestBody"));
  const content = contentOf(body, schemas);
  return content && { ...content, required: isRequired(body) };
}

/** What an operation says, else what its document says of all. */
function inherited({ data, document }: Entry, key: string): Data {
  return data.get(key).exists ? data.get(key) : document.get(key);
}

/** Swagger 2 has a body, or the fields of a form, among the parameters. */
function requestInParameters(
  entry: Entry,
  declared: (place: string) => Map<string, Part>,
  schemas: DocumentSchemas,
): Body | undefined {
  const accepted = inherited(entry, "consumes").texts;
  const [body] = declared("body").values();
  if (body) {
    const mediaType = chosen(accepted) ?? "application/json";
    return { mediaType, required: isRequired(body), schema: schemas.of(child(body, "schema")) };
  }
  const fields = [...declared("formData")].map(([name, it]) => ({
    name,
    schema: schemas.of(it),
    required: isRequired(it),
  }));
  if (fields.length === 0) return undefined;
  const mediaType = accepted.find((it) => it.includes("form")) ?? "application/x-www-form-urlencoded";
  return { mediaType, required: fields.some(({ required }) => required), schema: objectOf(fields) };
}

function responsesOf(tree: Tree, entry: Entry, schemas: DocumentSchemas): Reply[] | undefined {
  const written = entry.data.get("responses").entries;
  const hasSuccess = written.some(([status]) => /^[23]\d\d$/.test(status));
  const replies = written.flatMap(([key, data]): Reply[] => {
    const status = /^2XX$/i.test(key) && !hasSuccess ? "200" : key;
    if (!/^[1-5]\d\d$/.test(status)) return [];
    const response = followed(tree, { file: entry.file, data });
    const mediaType = chosen(inherited(entry, "produces").texts) ?? "application/json";
    const content = response.data.get("schema").exists
      ? { mediaType, schema: schemas.of(child(response, "schema")) }
      : contentOf(response, schemas);
    return [{ status: Number(status), ...content }];
  });
  return replies.length > 0 ? replies.sort((a, b) => a.status - b.status) : undefined;
}

/** Silence does not make an operation open: a server may check what its document leaves out. */
function authenticationOf(entry: Entry): Authentication {
  const security = inherited(entry, "security");
  const choices = security.items.map(({ entries }) => entries.map(([scheme]) => scheme));
  const by = [...new Set(choices.flat())];
  if (by.length > 0) return { state: choices.some(({ length }) => length === 0) ? "optional" : "required", by };
  const optsOut = entry.data.get("security").exists;
  return optsOut ? { state: "none", by: ["security: []"] } : { state: "unknown", by: [] };
}
