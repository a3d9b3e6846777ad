// https://github.com/ruby-grape/grape#parameter-validation-and-coercion and https://github.com/ruby-grape/grape-swagger#readme
import { type Api, type Context, each } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Args, Operand } from "../../../code/adapter/views.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { TEXT } from "../../shared/wire/classes.ts";
import { enumOf, listOf, objectOf, scalarIn, withDefault } from "../../shared/wire/compose.ts";
import { JSON_TYPE, jsonReply, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusesOf } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { runBlockAs } from "../classes.ts";
import { classIn, isSerializer, ofNamedType, serialized } from "../wire/serializers.ts";
import { isListValue, rubyWire } from "../wire/values.ts";
import { takesBody } from "./strong_parameters.ts";

const MAX_NESTING = 6;

/** One name in a call of `requires` or `optional`. */
export interface Declared {
  name: string;
  call: Args;
  required: boolean;
}

/** A block of parameters, with the named blocks that `use` may take from helpers. */
interface Block {
  declared: Declared[];
  named: Map<string, Operand>;
  depth: number;
}

export function declaredIn(block: Operand, named: Block["named"], cx: Context, depth = 0): Declared[] {
  const declared: Declared[] = [];
  if (block.kind === "function" && depth < MAX_NESTING) {
    block.invoke([], cx.handle(parameterBlock, { declared, named, depth }));
  }
  return declared;
}

const inner = ({ named, depth }: Block, block: Operand | undefined, cx: Context) =>
  block ? declaredIn(block, named, cx, depth + 1) : [];

export const parameterBlock: Api<Block> = {
  create: () => ({ declared: [], named: new Map(), depth: 0 }),
  methods: {
    ...each("requires optional group", ({ declared }: Block, call: Args) => {
      for (const name of call.positional.flatMap(({ word }) => word ?? [])) {
        declared.push({ name, call, required: call.name !== "optional" });
      }
    }),
    use(self, call, cx) {
      for (const { word } of call.positional) self.declared.push(...inner(self, self.named.get(word ?? ""), cx));
    },
    with: (self, call, cx) => void self.declared.push(...inner(self, call.at(-1), cx)),
    given: (self, call, cx) =>
      void self.declared.push(...inner(self, call.at(-1), cx).map((it) => ({ ...it, required: false }))),
    "*": (_, __, cx) => cx.value(),
  },
};

/** An option may also be a hash with its `value` and a message. */
function optionOf(call: Args, ...keys: string[]): Operand {
  const given = call.at(...keys);
  return given.entries.find(([key]) => key === "value")?.[1] ?? given;
}

function schemaOf({ call }: Declared, named: Block["named"], cx: Context, depth = 0): Schema {
  const type = optionOf(call, "type", "coerce");
  const nested = declaredIn(call.at(-1), named, cx, depth).map((it) => ({
    ...it,
    schema: schemaOf(it, named, cx, depth + 1),
  }));
  if (nested.length > 0) return /^(Hash|JSON)$/.test(type.name) ? objectOf(nested) : listOf(objectOf(nested));
  // `Array[String]` reads as the member `String` of `Array`.
  const isList = type.kind === "list" || (type.path.length > 1 && /^(Array|Set)$/.test(type.path[0]!));
  const own = type.name === "BigDecimal"
    ? { type: "number" as const }
    : ofNamedType(type.kind === "list" ? type.items[0] : type) ?? TEXT;
  const values = optionOf(call, "values");
  const cases = values.kind === "list" ? values.items.map(scalarIn) : [];
  const one = cases.length > 0 && !cases.includes(undefined) && !own.items ? enumOf(cases as string[]) : own;
  const description = call.at("desc").word;
  return { ...withDefault(isList ? listOf(one) : one, call.at("default")), ...description && { description } };
}

/** In a query, each key of a hash is a parameter of its own, such as `search[name]`. */
function inBrackets(outer: Declared, named: Block["named"], cx: Context, depth = 0): Declared[] {
  const keys = declaredIn(outer.call.at(-1), named, cx, depth);
  if (keys.length === 0) return [outer];
  return keys.flatMap((it) => inBrackets(it, named, cx, depth + 1))
    .map(({ name, call, required }) => ({
      name: outer.name + name.replace(/^[^[]*/, "[$&]"),
      call,
      required: required && outer.required,
    }));
}

/** The options of `desc`, from its hash or its block. */
type Notes = Map<string, Operand>;

const noteBlock: Api<Notes> = {
  create: () => new Map(),
  methods: { "*": (notes, call) => void notes.set(call.name, call.at(0).exists ? call.at(0) : call.at("model")) },
};

function notesOf(description: Args | undefined, cx: Context): Notes {
  const notes = new Map([...description?.named ?? [], ...description?.at(1).entries ?? []]);
  if (description) runBlockAs(noteBlock, notes, description, cx);
  return notes;
}

function presented(calls: Invocation[], wire: Wire): Schema | undefined {
  const schemaOfOne = (call: Invocation) => {
    const [value, type] = [call.at(call.positional.length > 1 ? 1 : 0), call.at("with")?.value.declaration];
    if (!isSerializer(type)) return value && wire.ofValue(value);
    return serialized(type!, wire, { isList: value?.name === "paginate" || isListValue(value) });
  };
  const keyed = calls.filter(({ positional }) => positional.length > 1 && typeof positional[0]!.constant === "string");
  if (keyed.length === 0) return calls[0] && schemaOfOne(calls.at(-1)!);
  return objectOf(keyed.map((it) => ({ name: String(it.at(0)!.constant), schema: schemaOfOne(it)!, required: true })));
}

function responsesOf(notes: Notes, { handler, method }: Target, cx: Context): Reply[] {
  const wire = rubyWire(cx);
  const code = handler?.code;
  const success = notes.get("success") ?? notes.get("entity");
  const entity = success &&
    classIn(success.kind === "object" ? success.get("model") : success.items[0] ?? success, wire);
  const sent = presented(code?.ownCalls("present") ?? [], wire);
  const isList = notes.get("is_array")?.flag ?? sent?.items !== undefined;
  const last = code?.results.at(-1);
  const schema = isSerializer(entity)
    ? serialized(entity!, wire, { isList })
    : sent ?? (last && last.name !== "status" ? wire.ofValue(last) : undefined);
  const statusesIn = (name: string, position: number) =>
    code?.ownCalls(name).flatMap((it) => it.at(position) ?? []).flatMap(statusesOf) ?? [];
  const status = statusesIn("status", 0).find((it) => it < 300) ??
    (method === "POST" ? 201 : method === "DELETE" && !schema ? 204 : 200);
  return [
    schema && status !== 204 ? jsonReply(status, schema) : { status },
    ...statusesIn("error!", 1).map((status) => ({ status })),
  ];
}

/** The parameters of a request that can have a body are in it. */
export function grapeContract(declared: Declared[], named: Block["named"], description: Args | undefined): Contract {
  return {
    parameters(cx, target) {
      const inPath = pathParameters(target.path);
      const sent = declared.filter(({ name }) => inPath.includes(name) || !takesBody(target));
      return sent.flatMap((it) => inBrackets(it, named, cx)).map((it): Input => ({
        name: it.name,
        in: inPath.includes(it.name) ? "path" : "query",
        type: it.call.at("type").exists ? it.call.at("type").label : undefined,
        required: it.required,
        toSchema: (cx) => schemaOf(it, named, cx),
      }));
    },
    request(cx, target) {
      const sent = takesBody(target) ? declared.filter(({ name }) => !pathParameters(target.path).includes(name)) : [];
      const properties = sent.map((it) => ({ ...it, schema: schemaOf(it, named, cx) }));
      const mediaType = properties.some(({ schema }) => schema.format === "binary") ? MULTIPART_TYPE : JSON_TYPE;
      return sent.length > 0
        ? { mediaType, required: sent.some((it) => it.required), schema: objectOf(properties) }
        : undefined;
    },
    responses: (cx, target) => responsesOf(notesOf(description, cx), target, cx),
  };
}
