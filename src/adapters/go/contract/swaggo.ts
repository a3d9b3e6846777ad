// https://github.com/swaggo/swag#api-operation. Beego's comments have the same form.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT } from "../../shared/wire/classes.ts";
import { listOf, mapOf, merged, objectOf } from "../../shared/wire/compose.ts";
import { withKeywords } from "../../shared/wire/keywords.ts";
import { JSON_TYPE, jsonBody } from "../../shared/wire/replies.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { formOf } from "./bodies.ts";
import { type Comment, type Commentary, type Documented, typeNamed } from "./comments.ts";
import { encodingJson } from "./encoding_json.ts";
import { boundTo, parametersAmong, type Read } from "./parameters.ts";

const MAX_LINE_LENGTH = 2000;
const MAX_DEPTH = 8;
const PARAM = /^(\S+)\s+(\w+)\s+(\S+)\s+(\w+)\s*(?:"[^"]*")?(.*)/;
const RESPONSE = /^([\d,]+)(?:\s+\{(\w+)\}\s+([^\s"]+))?/;
const PLACES = new Map<string, Read["in"]>(
  Object.entries({ query: "query", path: "path", header: "header", formData: "form" } as const),
);
const MEDIA_TYPES = new Map(
  Object.entries({ xml: "text/xml", plain: "text/plain", html: "text/html", "event-stream": "text/event-stream" }),
);

/** The parts of a list at the commas that no bracket holds. */
function partsOf(list: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of list) {
    depth += Number("[{".includes(letter)) - Number("]}".includes(letter));
    if (letter === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((it) => it.trim()).filter(Boolean);
}

/** Reads types as a comment writes them: `[]model.User`, `Page[User]`, `Result{data=[]User}`. */
class Notation {
  readonly #wire: Wire;

  constructor(private readonly file: string, private readonly all: Commentary, private readonly cx: Context) {
    this.#wire = new Wire(encodingJson, cx);
  }

  type(written: string, depth = 0): Type {
    const text = depth < MAX_DEPTH ? written.replace(/^\*/, "") : "";
    const inner = (part: string) => this.type(part, depth + 1);
    const [, key, value] = /^(?:map\[(\w+)\]|\[\])(.*)/.exec(text) ?? [];
    if (value) return this.cx.typeNamed([key ? "Map" : "Array"], this.file, (key ? [key, value] : [value]).map(inner));
    const [, name = "", args = ""] = /^([\w.]*)(?:\[(.*)\])?/.exec(text)!;
    return typeNamed(name, partsOf(args).map(inner), this.file, this.all, this.cx);
  }

  schema(text: string, depth = 0): Schema {
    const [, head = text, overrides = ""] = /^([^{]*)\{(.+)\}$/.exec(text) ?? [];
    if (depth > MAX_DEPTH) return unknownSchema("it is nested too deep");
    if (text.startsWith("[]")) return listOf(this.schema(text.slice(2), depth + 1));
    if (text.startsWith("map[")) return mapOf(this.schema(text.slice(text.indexOf("]") + 1), depth + 1));
    const base = head === "object" ? objectOf([]) : this.#wire.ofType(this.type(head));
    if (!overrides) return head === "object" ? ANY_OBJECT : base;
    const given = partsOf(overrides).map((it) => {
      const name = it.split("=", 1)[0]!;
      return { name, schema: this.schema(it.slice(name.length + 1), depth + 1), required: false };
    });
    return merged([this.#wire.contentOf(base), objectOf(given)]);
  }
}

function readsOf([, name, kind, written, isRequired, rest]: string[], notation: Notation): Read[] {
  const place = PLACES.get(kind!);
  if (!place) return [];
  const type = /[A-Z.]/.test(written!) ? notation.type(written!) : undefined;
  if (type?.declaration?.ownFields.length) {
    return boundTo(type, { tags: { form: place, query: place, json: place }, rest: place });
  }
  const keywords = [...rest!.matchAll(/(\w{1,20})\(([^()]*)\)/g)].map((
    [, key, value],
  ): [string, string] => [key!, value!]);
  const toSchema = () => withKeywords(notation.schema(written!), keywords);
  return [{ name: name!, in: place, type: written, required: isRequired === "true", toSchema }];
}

function repliesOf([, statuses, kind, written]: string[], produces: string, notation: Notation): Reply[] {
  const isJson = produces === "" || /json/.test(produces);
  const mediaType = isJson && kind !== "file" ? JSON_TYPE : MEDIA_TYPES.get(produces) ?? "application/octet-stream";
  const one = written && written !== "nil" ? notation.schema(kind === "file" ? "file" : written) : undefined;
  return statuses!.split(",").filter((it) => /^[1-5]\d\d$/.test(it)).map(Number).map((status) =>
    one && status !== 204 ? { status, mediaType, schema: kind === "array" ? listOf(one) : one } : { status }
  );
}

export function bySwaggo({ file, lines }: Comment, all: Commentary, cx: Context): Documented {
  const marked = lines.map((it) => /^@(\w+)\s*(.*)/.exec(it.trim().slice(0, MAX_LINE_LENGTH)));
  const valuesOf = (mark: RegExp) => marked.flatMap((it) => it && mark.test(it[1]!) ? it[2]! : []);
  const matching = (mark: RegExp, form: RegExp) =>
    valuesOf(mark).map((it) => form.exec(it)).filter((it) => it !== null);
  const notation = new Notation(file, all, cx);
  const params = matching(/^param$/i, PARAM);
  const reads = params.flatMap((it) => readsOf(it, notation));
  const [, , , body, isRequired] = params.find(([, , kind]) => kind === "body") ?? [];
  const produces = valuesOf(/^produce$/i).join();
  return {
    parameters: parametersAmong(reads, true),
    isSecured: valuesOf(/^security$/i).length > 0,
    request: () => body ? jsonBody(notation.schema(body), isRequired === "true") : formOf(reads, cx),
    responses: () =>
      matching(/^(success|failure|response)$/i, RESPONSE).flatMap((it) => repliesOf(it, produces, notation)),
  };
}
