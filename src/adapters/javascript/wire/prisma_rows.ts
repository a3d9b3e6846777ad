// The types that Prisma generates from its schema. https://www.prisma.io/docs/orm/prisma-client/queries/select-fields
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Operand, Type } from "../../../code/adapter/views.ts";
import { type Block, blocksIn, enumsIn, withoutBlockComments } from "../../../formats/prisma.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { once } from "../../shared/remembered.ts";
import { enumOf, listOf, nullable, objectOf, type Property } from "../../shared/wire/compose.ts";
import { ANY_VALUE, DATE_TIME, entryOf, tableOf } from "./objects.ts";

const SCALARS = tableOf<Schema>({
  // A decimal is written as a string.
  "String Decimal": { type: "string" },
  "Int BigInt": { type: "integer" },
  "Float": { type: "number" },
  "Boolean": { type: "boolean" },
  "DateTime": DATE_TIME,
});
const GIVES_ONE = /^(find(Unique|First)(OrThrow)?|create|update|upsert|delete)$/;
const GIVES_MANY = /^(findMany|(create|update)ManyAndReturn)$/;
const MAX_DEPTH = 6;

const declaredIn = once((cx) => {
  const texts = cx.files(".", "**/*.prisma").map((file) => [file, withoutBlockComments(cx.text(file))] as const);
  return {
    modelsByName: groupBy(texts.flatMap(([file, text]) => blocksIn(text, file)), ({ name }) => name.toLowerCase()),
    enums: new Map(texts.flatMap(([, text]) => [...enumsIn(text)])),
  };
});

/** Of several schemas with a model of one name, the one in the same project counts. */
function modelNamed(name: string, file: string | undefined, cx: Context): Block | undefined {
  const same = declaredIn(cx).modelsByName.get(name.toLowerCase()) ?? [];
  return same.find(({ at }) => file && cx.projectOf(at.file) === cx.projectOf(file)) ?? same[0];
}

function enumNamed(name: string, cx: Context): Schema | undefined {
  const cases = declaredIn(cx).enums.get(name);
  return cases && enumOf(cases);
}

export function prismaEnum({ origin = "" }: Operand, cx: Context): Schema | undefined {
  return /prisma/i.test(origin) ? enumNamed(origin.split(".").at(-1)!, cx) : undefined;
}

/** The row or the enum that a generated type stands for. */
export function ofPrismaType({ origin = "", name }: Type, cx: Context): Schema | undefined {
  if (!/prisma/i.test(origin)) return undefined;
  const model = modelNamed(name, undefined, cx);
  return model ? rowOf(model, undefined, cx) : enumNamed(name, cx) ?? entryOf(SCALARS, name);
}

function optionOf(options: Expression | undefined, key: string): Expression | undefined {
  return options?.sources[0]?.entries?.findLast(([name]) => name === key)?.[1];
}

function chosenBy(option: Expression | undefined): Map<string | undefined, Expression> {
  const entries = option ? option.sources[0]?.entries ?? [[undefined, option] as const] : [];
  return new Map(entries.filter(([, it]) => it.constant !== false));
}

function rowOf(model: Block, options: Expression | undefined, cx: Context, depth = 0): Schema {
  const [select, include, omit] = ["select", "include", "omit"].map((key) => optionOf(options, key));
  const [chosen, omitted] = [chosenBy(select ?? include), chosenBy(omit)];
  const build = () => {
    const properties = model.fields.flatMap(({ name, type, mark }): Property | [] => {
      const related = modelNamed(type, model.at.file, cx);
      const link = related?.name === type ? related : undefined;
      if (omitted.has(name) || ((select || link) && !chosen.has(name))) return [];
      const item = !link
        ? entryOf(SCALARS, type) ?? enumNamed(type, cx) ?? ANY_VALUE
        : depth < MAX_DEPTH
        ? rowOf(link, chosen.get(name), cx, depth + 1)
        : unknownSchema("it is nested too deep");
      return { name, schema: mark === "[]" ? listOf(item) : mark ? nullable(item) : item, required: true };
    });
    const counts: Property[] = chosen.has("_count")
      ? [{ name: "_count", schema: { type: "object", additionalProperties: { type: "integer" } }, required: true }]
      : [];
    return objectOf(
      [...properties, ...counts],
      chosen.has(undefined) ? "some of its fields are chosen at run time" : undefined,
    );
  };
  if (select || include || omit) return build();
  return cx.schemas.named({ key: `prisma ${model.at.file} ${model.name}`, name: model.name, site: model.at }, build);
}

/** What a call such as `prisma.user.findMany()` gives. */
export function ofPrismaQuery(call: Invocation, cx: Context): Schema | undefined {
  const { name, receiver } = call;
  const isQuery = GIVES_ONE.test(name) || GIVES_MANY.test(name) || name === "count";
  const model = isQuery && receiver?.holder && !call.declaration
    ? modelNamed(receiver.name, call.site.file, cx)
    : undefined;
  if (!model) return undefined;
  if (name === "count") return { type: "integer" };
  const row = rowOf(model, call.at(0), cx);
  return GIVES_MANY.test(name) ? listOf(row) : row;
}
