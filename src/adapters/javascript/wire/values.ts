// The values of expressions that only a library's types could tell: methods of lists, parsed input, and rows of ORMs.
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, listOf, objectOf } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { tableCall } from "../drizzle.ts";
import { Builders, isBuilt } from "./builders.ts";
import { rowOf } from "./drizzle_rows.ts";
import { ofMongooseCall } from "./mongoose_rows.ts";
import { ANY_VALUE, DATE_TIME, entryOf, omitting, picking, propertiesIn, tableOf } from "./objects.ts";
import { ofPrismaQuery } from "./prisma_rows.ts";

const RESULTS = tableOf<Schema>({
  "String toString toFixed trim toLowerCase toUpperCase join stringify randomUUID replace": { type: "string" },
  "Number parseFloat uptime": { type: "number" },
  "parseInt ceil floor round now getTime": { type: "integer" },
  "Boolean includes some every startsWith": { type: "boolean" },
  "toISOString": DATE_TIME,
});
const KEEPS_ITS_RECEIVER =
  /^(filter|slice|sort|toSorted|reverse|toReversed|concat|catch|finally|toJSON|toObject|lean|exec|limit|skip|orFail)$/;
const PARSES = /^(parse|parseAsync|safeParse|safeParseAsync|validate|validateAsync|validateSync|cast)$/;
const MAX_CHAIN = 16;

/** Undefined where the value's type, or its own code, says more. */
export function ofComputedValue(value: Expression, wire: Wire): Schema | undefined {
  const { call, holder } = value;
  if (call) return call.declaration ? undefined : ofLibraryCall(call, wire);
  if (!holder || (value.type.kind !== "unknown" && !value.type.origin?.includes("."))) return undefined;
  if (value.name === "length") return { type: "integer" };
  const whole = wire.contentOf(wire.ofValue(holder));
  const isParsed = value.name === "data" && holder.sources[0]?.call?.name.startsWith("safeParse");
  if (isParsed) return wire.ofValue(holder);
  if (whole.items) return /^\d*$/.test(value.name) ? whole.items : undefined;
  return whole.prefixItems?.[Number(value.name)] ??
    propertiesIn(whole, wire.cx).find(({ name }) => name === value.name)?.schema ??
    (value.type.origin ? ANY_VALUE : undefined);
}

function ofLibraryCall(call: Invocation, wire: Wire): Schema | undefined {
  const { name, receiver } = call;
  const first = call.at(0);
  if (receiver?.name === "Promise" && first) {
    return name === "all" && first.items
      ? { type: "array", prefixItems: first.items.map((it) => wire.ofValue(it)) }
      : wire.ofValue(first);
  }
  if (name === "map" && first?.code) return listOf(resultOf(first, wire));
  if (name === "then" && first?.code) return resultOf(first, wire);
  if (/^plainTo(Instance|Class)$/.test(name) && first?.type.declaration) {
    const item = wire.ofType(first.type);
    return call.at(1) && wire.contentOf(wire.ofValue(call.at(1)!)).items ? listOf(item) : item;
  }
  if ((name === "pick" || name === "omit") && first && call.at(1)) {
    const keys = call.positional.slice(1).flatMap(({ value }) => value.words);
    return (name === "pick" ? picking : omitting)(wire.ofValue(first), keys, wire.cx);
  }
  if (receiver && PARSES.test(name) && isBuilt(receiver.value)) return new Builders(wire.cx).schemaOf(receiver.value);
  if (receiver && KEEPS_ITS_RECEIVER.test(name)) return ofDrizzleQuery(call, wire) ?? wire.ofValue(receiver);
  return ofPrismaQuery(call, wire.cx) ?? ofRepositoryCall(call, wire) ?? ofDrizzleQuery(call, wire) ??
    ofMongooseCall(call, wire.cx) ??
    entryOf(RESULTS, name);
}

function resultOf(callback: Expression, wire: Wire): Schema {
  const declared = callback.type.args.at(-1);
  if (declared?.kind === "named" && declared.declaration) return wire.ofType(declared);
  const results = callback.code!.results.map((it) => wire.ofValue(it));
  const known = results.filter((it) => !isUnknown(it) || it.properties);
  return anyOf(known.length > 0 ? known : results);
}

/** TypeORM's and MikroORM's repositories, and Mongoose's models, name their entity in their type. */
function ofRepositoryCall({ name, receiver }: Invocation, wire: Wire): Schema | undefined {
  const givesMany = /^(find|findBy|findAll|findByIds|findAndCount(By)?)$/.test(name);
  if (!receiver || (!givesMany && !/^(findOne\w*|findById\w*|save|create|remove|count(By|Documents)?)$/.test(name))) {
    return undefined;
  }
  const store = [receiver.type, ...receiver.type.supertypes].find((it) =>
    it.origin && /(Repository|Model)$/.test(it.name)
  );
  if (!store?.args[0]) return undefined;
  if (name.startsWith("count")) return { type: "integer" };
  const row = wire.ofType(store.args[0]);
  if (name.startsWith("findAndCount")) return { type: "array", prefixItems: [listOf(row), { type: "integer" }] };
  return givesMany ? listOf(row) : row;
}

/** `select().from(table)` and `insert(table).returning()`. */
function ofDrizzleQuery(last: Invocation, wire: Wire): Schema | undefined {
  const chain = [last];
  for (const { receiver } of chain) if (receiver?.call && chain.length < MAX_CHAIN) chain.push(receiver.call);
  const step = (pattern: RegExp) => chain.find(({ name }) => pattern.test(name));
  const selection = step(/^(returning|select|selectDistinct)$/);
  const table = selection && step(/^(from|insert|update|delete)$/)?.at(0)?.value;
  if (!selection || !table || !tableCall(table)) return undefined;
  const chosen = selection.at(0)?.sources[0]?.entries;
  if (!chosen && (selection.at(0) || step(/Join$/))) return listOf(ANY_VALUE);
  const columnOf = ({ holder, name }: Expression) => {
    const row = holder && tableCall(holder.value) ? rowOf(holder.value, "select", wire.cx) : undefined;
    return entryOf(row?.properties ?? {}, name) ?? ANY_VALUE;
  };
  const named = chosen?.flatMap(([name, it]) => name ? { name, schema: columnOf(it), required: true } : []);
  const row = named
    ? objectOf(named, named.length < chosen!.length ? "some of its columns are computed" : undefined)
    : rowOf(table, "select", wire.cx);
  return last.name === "get" ? row : listOf(row);
}
