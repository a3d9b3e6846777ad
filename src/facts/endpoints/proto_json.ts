// What RPCs take and return, as their messages are written in JSON. https://protobuf.dev/programming-guides/json/
import { enumOf, listOf, mapOf, nullable, objectOf, type Property } from "../../adapters/shared/wire/compose.ts";
import { MAX_FIELDS } from "../../adapters/shared/wire/wire.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { sharedFolders } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import { unknownSchema } from "../../inventory/schemas.ts";
import { table } from "../../inventory/table.ts";
import type { Endpoint, Parameter, Schema } from "../../inventory/types.ts";
import type { SchemaTable } from "../schemas/schema_table.ts";
import { type ProtoField, type ProtoFile, type ProtoType, readProtoFile } from "./proto_messages.ts";
import type { HttpRule, Rpc } from "./protobuf.ts";

type Contract = Pick<Endpoint, "request" | "responses">;

const text = (format?: string): Schema => ({ type: "string", format });

const SCALARS = table<Schema>({
  "string": text(),
  "bytes": text("byte"),
  "bool": { type: "boolean" },
  "int32 sint32 sfixed32 uint32 fixed32": { type: "integer" },
  "int64 sint64 sfixed64": text("int64"),
  "uint64 fixed64": text("uint64"),
  "float double": { type: "number" },
});
const ANY_VALUE = unknownSchema("it may be any value");
const WELL_KNOWN = table<Schema>({
  "Timestamp": text("date-time"),
  "Duration FieldMask": text(),
  "Empty": objectOf([]),
  "Struct": mapOf(ANY_VALUE),
  "Value": ANY_VALUE,
  "ListValue": listOf(ANY_VALUE),
  "NullValue": { type: "null" },
  "Any": objectOf([{ name: "@type", schema: text(), required: true }], "it holds a message of any type"),
});
const MAX_QUERY_DEPTH = 2;
const MAX_QUERY_PARAMETERS = 200;

/** Where a type's name is written: in a package or a message, and in a file. */
interface Scope {
  fullName: string;
  at: { file: string };
}

/** A field as a query has it, under its names in the proto file. */
interface Leaf {
  path: string;
  parameter: Parameter;
}

export class ProtoContracts {
  readonly #leaves = new Map<string, Leaf[]>();
  readonly #files: Map<string, ProtoFile>;
  /** By full name. Several projects may hold a copy of one file. */
  readonly #types: Map<string, ProtoType[]>;

  /** A quick scan has no table, and gets parameters alone. */
  constructor(tree: Tree, private readonly table: SchemaTable | undefined) {
    const protos = tree.files.filter(({ language, role }) => language === "Protocol Buffers" && role !== "test");
    this.#files = new Map(
      protos.map(({ path }) => [path, readProtoFile(tree.text(path, { quietly: true }) ?? "", path)]),
    );
    this.#types = groupBy([...this.#files.values()].flatMap(({ types }) => types), ({ fullName }) => fullName);
  }

  ofRpc(rpc: Rpc): Contract {
    if (!this.table || !rpc.request) return {};
    const schemaOf = (name: string, isStream: boolean) => {
      const message = this.#ofName(name, this.#scopeOf(rpc));
      return this.table!.finish(isStream ? { ...listOf(message), format: "stream" } : message);
    };
    const mediaType = "application/grpc";
    return {
      request: { mediaType, required: true, schema: schemaOf(rpc.request, rpc.takesStream) },
      responses: [{ status: 200, mediaType, schema: schemaOf(rpc.response, rpc.givesStream) }],
    };
  }

  /** A field is in the path, else in the body, else in the query. */
  ofHttpRule(rpc: Rpc, { path, body, responseBody }: HttpRule): Contract & Pick<Endpoint, "parameters"> {
    const scope = this.#scopeOf(rpc);
    const request = this.#resolve(rpc.request, scope);
    const inPath = pathParameters(path);
    const leaves = request ? this.#leavesOf(request) : [];
    const inQuery = body === "*"
      ? []
      : leaves.filter(({ path }) => !inPath.includes(path) && path.split(".")[0] !== body);
    const parameters = [
      ...inPath.map((name): Parameter => {
        const { type, schema } = leaves.find(({ path }) => path === name)?.parameter ?? {};
        return { name, in: "path", type, required: true, schema };
      }),
      ...inQuery.map(({ parameter }) => parameter),
    ];
    if (!this.table) return { parameters };
    const mediaType = "application/json";
    const taken = body && this.table.finish(this.#partOf(rpc.request, scope, body, inPath));
    const given = this.table.finish(this.#partOf(rpc.response, scope, responseBody ?? "*", []));
    return {
      parameters,
      request: taken ? { mediaType, required: true, schema: taken } : undefined,
      responses: [{ status: 200, mediaType, schema: given }],
    };
  }

  /** One field of a message, or for `*` all but some. */
  #partOf(name: string, scope: Scope, selector: string, without: string[]): Schema {
    const message = this.#resolve(name, scope);
    if (selector !== "*") {
      const field = message?.fields.find((it) => it.name === selector);
      return field
        ? this.#property(field, message!).schema
        : unknownSchema(`${name} is not in the scanned proto files`);
    }
    const kept = message?.fields.filter((it) => !without.includes(it.name));
    return kept?.length === message?.fields.length ? this.#ofName(name, scope) : this.#objectOf(kept!, message!);
  }

  /** The fields that a query can hold, with dots between those of nested messages. */
  #leavesOf(message: ProtoType, depth = 0): Leaf[] {
    const key = `${depth} ${message.name} ${message.at.file}`;
    if (!this.#leaves.has(key)) this.#leaves.set(key, this.#findLeaves(message, depth));
    return this.#leaves.get(key)!;
  }

  #findLeaves(message: ProtoType, depth: number): Leaf[] {
    const fields = message.fields.filter(({ form, readOnly }) => form !== "map" && !readOnly);
    return fields.slice(0, depth === 0 ? MAX_QUERY_PARAMETERS : MAX_QUERY_PARAMETERS / 10).flatMap((field) => {
      const { name, jsonName, type, required, form } = field;
      const inner = wellKnown(type) ? undefined : this.#resolve(type, message);
      if (!inner || inner.values) {
        const schema = this.table?.finish(this.#property(field, message).schema);
        return [{ path: name, parameter: { name: jsonName, in: "query" as const, type, required, schema } }];
      }
      const nested = form === "single" && depth < MAX_QUERY_DEPTH ? this.#leavesOf(inner, depth + 1) : [];
      return nested.map(({ path, parameter }) => ({
        path: `${name}.${path}`,
        parameter: { ...parameter, name: `${jsonName}.${parameter.name}`, required: required && parameter.required },
      }));
    }).slice(0, MAX_QUERY_PARAMETERS);
  }

  #scopeOf({ at }: Rpc): Scope {
    return { fullName: this.#files.get(at.file)?.package ?? "", at };
  }

  /** The innermost scope that has the name wins, and of several copies the nearest. */
  #resolve(name: string, { fullName, at }: Scope): ProtoType | undefined {
    const outer = name.startsWith(".") ? [] : fullName.split(".").filter(Boolean);
    for (let length = outer.length; length >= 0; length--) {
      const copies = this.#types.get([...outer.slice(0, length), name.replace(/^\./, "")].join("."));
      const nearness = (it: ProtoType) => sharedFolders(it.at.file, at.file);
      if (copies) return copies.reduce((best, it) => nearness(it) > nearness(best) ? it : best);
    }
    return undefined;
  }

  #ofName(name: string, scope: Scope): Schema {
    const builtIn = SCALARS.get(name) ?? wellKnown(name);
    if (builtIn) return builtIn;
    const type = this.#resolve(name, scope);
    if (!type) return unknownSchema(`${name} is not in the scanned proto files`);
    const { at: site, fields, values, comment: description } = type;
    return this.table!.named(
      { key: `proto ${site.file} ${type.name}`, name: type.name, site },
      () => ({ ...values ? enumOf(values) : this.#objectOf(fields, type), description }),
    );
  }

  #objectOf(fields: ProtoField[], message: ProtoType): Schema {
    if (fields.length > MAX_FIELDS) return this.table!.cut(`This message has over ${MAX_FIELDS} fields`, message.at);
    return objectOf(fields.map((field) => this.#property(field, message)));
  }

  #property(field: ProtoField, message: ProtoType): Property {
    const { jsonName: name, type, form, required, readOnly, writeOnly, deprecated, comment: description } = field;
    const one = this.#ofName(type, message);
    const schema = form === "map" ? mapOf(one) : form === "repeated" ? listOf(one) : one;
    return { name, required, schema: { ...schema, description, readOnly, writeOnly, deprecated } };
  }
}

/** A wrapper such as `Int32Value` is its scalar, or null. */
function wellKnown(type: string): Schema | undefined {
  const name = /^\.?google\.protobuf\.(\w+)$/.exec(type)?.[1] ?? "";
  const wrapped = SCALARS.get(name.replace(/Value$/, "").toLowerCase());
  return wrapped ? nullable(wrapped) : WELL_KNOWN.get(name);
}
