// Pieces of an API document in comments. https://github.com/Surnet/swagger-jsdoc
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { type Data, FormatError } from "../../../formats/data.ts";
import { lineFinder } from "../../../formats/lines.ts";
import { parseYaml } from "../../../formats/yaml.ts";
import { capped } from "../../../inventory/guard.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Evidence, JsonType, Reply, Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { scalarOfText, withKeywords } from "../../shared/wire/keywords.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import { Builders } from "../wire/builders.ts";
import { allOf, ANY_VALUE, BINARY } from "../wire/objects.ts";
import { bodyOf, type Place, statusOfKey } from "./declared.ts";
import type { Operation } from "./operations.ts";

const TAG = /@(?:openapi|swagger)\b/;
const TYPE = /^(string|number|integer|boolean|null)$/;
const PLACE = /^(path|query|header|cookie)$/;
const MAX_DEPTH = 24;
/** Aliases of YAML let a small text stand for a huge tree. */
const MAX_PARTS = 200_000;

interface Piece {
  data: Data;
  site: Evidence;
}

/** A piece that is no YAML gives no document either, so it is passed over. */
function parsed(text: string, site: Evidence): Piece[] {
  try {
    return parseYaml(text).map((data) => ({ data, site }));
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

function piecesIn(file: string, text: string): Piece[] {
  if (/\.ya?ml$/.test(file)) {
    return /^(components|definitions):/m.test(text) && !/^(openapi|swagger):/m.test(text)
      ? parsed(text, { file, line: 1 })
      : [];
  }
  if (!TAG.test(text)) return [];
  const lineAt = lineFinder(text);
  let offset = 0;
  return text.split("*/").flatMap((stretch) => {
    const site = { file, line: lineAt(offset + Math.max(0, stretch.search(TAG))) };
    offset += stretch.length + "*/".length;
    const comment = stretch.includes("/**") ? stretch.slice(stretch.indexOf("/**")) : "";
    return comment.split(TAG).slice(1).flatMap((it) =>
      parsed(it.replace(/^[ \t]{0,200}\*/gm, "").split(/^ ?@\w/m)[0]!, site)
    );
  });
}

class Pieces {
  readonly all: Piece[];
  #options: Operand[] | undefined;
  #parts = 0;

  constructor(private readonly project: string, private readonly cx: Context) {
    const files = cx.files(project, "**/*.{js,mjs,cjs,ts,yml,yaml}").filter((it) => cx.projectOf(it) === project);
    this.all = files.flatMap((file) => piecesIn(file, cx.text(file)));
  }

  #referredBy(reference: string | undefined): Piece | undefined {
    const keys = reference?.split("/").slice(1);
    const holder = keys && this.all.find((it) => it.data.get(...keys).exists);
    return holder && { site: holder.site, data: holder.data.get(...keys!) };
  }

  #followed(data: Data): Data {
    return this.#referredBy(data.get("$ref").text)?.data ?? data;
  }

  /** A schema may also stand in the options of the generator. */
  #ofReference(reference: string): Schema {
    const { cx, project } = this;
    const piece = this.#referredBy(reference);
    const keys = reference.split("/").slice(1);
    const given = piece
      ? undefined
      : this.#definitions.map((it) => keys.reduce((part, key) => part.get(key), it)).find((it) => it.exists);
    const site = piece?.site ?? given?.site;
    if (!site) return unknownSchema("the schema that it refers to is not known");
    const build = () =>
      piece ? this.#schemaOf(piece.data) : new Builders(cx, (it) => this.#ofReference(it)).schemaOf(given!);
    return cx.schemas.named({ key: `comment ${project} ${reference}`, name: keys.at(-1) ?? "Schema", site }, build);
  }

  get #definitions(): Operand[] {
    return this.#options ??= this.cx.programIn(this.project).within((file) =>
      /swagger|openapi/i.test(this.cx.text(file))
    )
      .valuesOf("definition swaggerDefinition");
  }

  #schemaOf(data: Data, depth = 0): Schema {
    if (depth > MAX_DEPTH || ++this.#parts > MAX_PARTS) return unknownSchema("it is nested too deep");
    if (data.get("$ref").exists) return this.#ofReference(data.get("$ref").text ?? "");
    const keywords = data.entries.flatMap(([key, { text }]): [string, string][] =>
      text === undefined ? [] : [[key, key === "description" ? capped(text.trim().split("\n", 1)[0]!) : text]]
    );
    const schema = withKeywords(this.#formOf(data, (part) => this.#schemaOf(part, depth + 1)), keywords);
    return data.get("nullable").text === "true" || data.get("type").texts.slice(1).includes("null")
      ? nullable(schema)
      : schema;
  }

  #formOf(data: Data, inner: (part: Data) => Schema): Schema {
    const [type = ""] = data.get("type").texts;
    const required = data.get("required").texts;
    const properties = data.get("properties").entries.map(([name, it]) => ({
      name,
      schema: inner(it),
      required: required.includes(name),
    }));
    const choices = [...data.get("oneOf").items, ...data.get("anyOf").items];
    const own = properties.length > 0 ? [objectOf(properties)] : choices.length > 0 ? [anyOf(choices.map(inner))] : [];
    const parts = [...data.get("allOf").items.map(inner), ...own];
    if (parts.length > 0) return allOf(parts, this.cx);
    if (type === "array") return listOf(inner(data.get("items")));
    if (type === "object") return mapOf(inner(data.get("additionalProperties")));
    const plain = TYPE.test(type) ? { type: type as JsonType } : type === "file" ? BINARY : ANY_VALUE;
    return data.get("enum").exists ? enumOf(data.get("enum").texts.map((it) => scalarOfText(it, plain))) : plain;
  }

  #parametersOf(lists: Data[]): Data[] {
    return lists.flatMap((it) => it.get("parameters").items).map((it) => this.#followed(it));
  }

  inputsOf(lists: Data[]): Input[] {
    return this.#parametersOf(lists).filter((it) => PLACE.test(it.get("in").text ?? "")).map((it) => ({
      name: it.get("name").text ?? "",
      in: it.get("in").text as Place,
      required: it.get("required").text === "true",
      toSchema: () => this.#schemaOf(it.get("schema").exists ? it.get("schema") : it),
    }));
  }

  /** Version 2 gives the body among the parameters. */
  requestOf(operation: Data): Body | undefined {
    const parameters = this.#parametersOf([operation]);
    const body = parameters.find((it) => it.get("in").text === "body") ?? this.#followed(operation.get("requestBody"));
    const [first] = this.#contentsOf(body);
    return first && bodyOf(first.schema, this.cx, first.mediaType, body.get("required").text === "true");
  }

  responsesOf(operation: Data): Reply[] {
    return operation.get("responses").entries.flatMap(([key, response]) => {
      const [status, contents] = [statusOfKey(key), this.#contentsOf(this.#followed(response))];
      return !status ? [] : contents.length > 0 ? contents.map((it) => ({ status, ...it })) : [{ status }];
    });
  }

  #contentsOf(holder: Data): { mediaType: string; schema: Schema }[] {
    const contents = holder.get("schema").exists ? [[JSON_TYPE, holder] as const] : holder.get("content").entries;
    return contents.map(([mediaType, it]) => ({ mediaType, schema: this.#schemaOf(it.get("schema")) }));
  }
}

/** The operations that the comments of a project describe. */
export function commentedOperations(project: string, cx: Context): Operation[] {
  const pieces = new Pieces(project, cx);
  return pieces.all.flatMap(({ data, site }) =>
    [...data.entries, ...data.get("paths").entries].filter(([path]) => path.startsWith("/")).flatMap(([path, item]) =>
      item.entries.map(([verb, operation]): Operation => ({
        verb: verb.toUpperCase(),
        path,
        file: site.file,
        isSecured: operation.get("security").items.length > 0,
        parameters: () => pieces.inputsOf([operation, item]),
        request: () => pieces.requestOf(operation),
        responses: () => pieces.responsesOf(operation),
      }))
    )
  );
}
