// https://goswagger.io/go-swagger/reference/annotations/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { Data, FormatError } from "../../../formats/data.ts";
import { parseYaml } from "../../../formats/yaml.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { ANY_VALUE } from "../../shared/wire/classes.ts";
import { listOf, objectOf } from "../../shared/wire/compose.ts";
import { withKeywords } from "../../shared/wire/keywords.ts";
import { jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { formOf } from "./bodies.ts";
import type { Comment, Commentary, Documented } from "./comments.ts";
import { encodingJson, schemaOfField } from "./encoding_json.ts";
import { parametersAmong, type Read } from "./parameters.ts";
import { isExported, tagOf } from "./tags.ts";

const MAX_COMMENT_LINES = 40;
const PLACES = /^(query|path|header|form|body)/;

type Given = Omit<Read, "in"> & { in: string };

const linesOf = remembered((file, cx) => cx.text(file).split("\n"));

/** The structs that comments mark as models, parameters and responses. */
class Definitions {
  readonly wire: Wire;

  constructor(private readonly all: Commentary, private readonly cx: Context) {
    this.wire = new Wire(encodingJson, cx);
  }

  /** A mark without a name goes by that of its type. */
  marked(kind: string, name: string): Type[] {
    return this.all.comments.flatMap(({ lines, subject, file }) => {
      const names = lines.find((it) => it.includes(`swagger:${kind}`))?.trim().split(/\s+/).slice(1);
      const isNamed = subject && names && (names.length > 0 ? names : [subject]).includes(name);
      return isNamed ? this.cx.typeNamed([subject], file) : [];
    });
  }

  model(name: string, file: string): Schema {
    if (name.startsWith("[]")) return listOf(this.model(name.replace(/^(\[\])+/, ""), file));
    return this.wire.ofType(this.marked("model", name)[0] ?? this.cx.typeNamed([name], file));
  }

  /** The `key: value` lines of the comment above a field. */
  #notesOn({ site }: Declaration): [string, string][] {
    const above = linesOf(site.file, this.cx).slice(Math.max(0, site.line - 1 - MAX_COMMENT_LINES), site.line - 1);
    return above.slice(above.findLastIndex((it) => !it.trim().startsWith("//")) + 1).flatMap((line) => {
      const [, key, value] = /^\/\/\s{0,9}([A-Za-z ]{2,20}):(.*)/.exec(line.trim()) ?? [];
      return key ? [[key.toLowerCase(), value!.trim()]] : [];
    });
  }

  fieldsOf(type: Type, fallback: string): Given[] {
    return (type.declaration?.fields ?? []).filter((it) => !it.has("embedded") && isExported(it)).map(
      (field) => {
        const notes = new Map(this.#notesOn(field));
        return {
          name: tagOf(field, "json")[0] || field.name,
          in: notes.get("in") ?? (field.name === "Body" ? "body" : fallback),
          type: field.type.label,
          required: notes.get("required") === "true",
          toSchema: () => withKeywords(schemaOfField(field, field.resolvedType.nonNull, this.wire), [...notes]),
        };
      },
    ).filter(({ name }) => name !== "-");
  }

  /** A name is that of a response, whose body is one of its fields, or else of a model. */
  reply(status: number, name: string, file: string): Reply {
    const [type] = name.startsWith("body:") ? [] : this.marked("response", name);
    if (!type) return jsonReply(status, this.model(name.replace(/^body:/, ""), file));
    if (type.underlying !== type) return jsonReply(status, this.wire.ofType(type.underlying));
    const body = this.fieldsOf(type, "header").find((it) => it.in === "body");
    return body ? jsonReply(status, body.toSchema!(this.cx)) : { status };
  }

  /** A schema that a comment spells in YAML. */
  schema(data: Data, file: string): Schema {
    const reference = data.get("$ref").text?.split("/").at(-1);
    if (reference) return this.model(reference, file);
    if (data.get("items").exists) return listOf(this.schema(data.get("items"), file));
    const needed = data.get("required").texts;
    const properties = data.get("properties").entries
      .map(([name, it]) => ({ name, schema: this.schema(it, file), required: needed.includes(name) }));
    const plain = scalarNamed(data.get("type").text ?? "") ?? ANY_VALUE;
    const keywords = data.entries.map(([key, { texts }]): [string, string] => [key, texts.join()]);
    return properties.length > 0 ? objectOf(properties) : withKeywords(plain, keywords);
  }
}

/** What follows the dashes of `swagger:operation`. gofmt may have put a tab before each line. */
function yamlIn({ lines }: Comment): Data {
  const start = lines.findIndex((it) => it.trim() === "---");
  try {
    return start < 0
      ? Data.NONE
      : parseYaml(lines.slice(start + 1).map((it) => it.slice(1)).join("\n"))[0] ?? Data.NONE;
  } catch (error) {
    if (error instanceof FormatError) return Data.NONE;
    throw error;
  }
}

function repliesIn(comment: Comment, yaml: Data, definitions: Definitions): Reply[] {
  const { file, lines } = comment;
  const listed = (yaml.exists ? [] : lines).flatMap((line) => {
    const [, status, name] = /^([1-5]\d\d): ?(\S+)/.exec(line.trim()) ?? [];
    if (!status) return [];
    return name!.startsWith("description:")
      ? { status: Number(status) }
      : definitions.reply(Number(status), name!, file);
  });
  const spelled = yaml.get("responses").entries.filter(([key]) => /^\d{3}$/.test(key)).map(([key, it]): Reply => {
    const [status, reference] = [Number(key), it.get("$ref").text?.split("/").at(-1)];
    if (reference) return definitions.reply(status, reference, file);
    return it.get("schema").exists ? jsonReply(status, definitions.schema(it.get("schema"), file)) : { status };
  });
  return [...listed, ...spelled];
}

export function byGoSwagger(comment: Comment, all: Commentary, cx: Context): Documented {
  const [definitions, yaml] = [new Definitions(all, cx), yamlIn(comment)];
  const id = comment.lines.find((it) => /swagger:(route|operation)/.test(it))?.trim().split(/\s+/).at(-1) ?? "";
  const spelled = yaml.get("parameters").items.map((it): Given => ({
    name: it.get("name").text ?? "",
    in: it.get("in").text ?? "",
    required: it.get("required").text === "true",
    toSchema: () => definitions.schema(it.get("schema").exists ? it.get("schema") : it, comment.file),
  }));
  const given = [
    ...spelled,
    ...definitions.marked("parameters", id).flatMap((it) => definitions.fieldsOf(it, "query")),
  ];
  const body = given.find((it) => it.in === "body");
  const reads = given.flatMap((it) => {
    const place = PLACES.exec(it.in)?.[0];
    return place && place !== "body" ? { ...it, in: place as Read["in"] } : [];
  });
  return {
    parameters: parametersAmong(reads, true),
    isSecured: comment.lines.some((it) => /^security:(?! \[\])/i.test(it.trim())),
    request: () => body ? jsonBody(body.toSchema!(cx), body.required) : formOf(reads, cx),
    responses: () => repliesIn(comment, yaml, definitions),
  };
}
