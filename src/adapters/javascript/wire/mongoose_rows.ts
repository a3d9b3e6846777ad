// https://mongoosejs.com/docs/api/document.html#Document.prototype.toJSON()
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Column, Schema } from "../../../inventory/types.ts";
import { listOf, mapOf, objectOf } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { schema as mongooseSchema, timestampsOf } from "../mongoose.ts";
import { ANY_VALUE, DATE_TIME } from "./objects.ts";

const GIVES_ONE = /^(findOne|findById)(And(Update|Delete|Remove))?$|^(create|save)$/;

function ofPath(type = ""): Schema {
  if (type.endsWith("[]") || type === "Array") return listOf(ofPath(type.slice(0, -2)));
  if (type === "ObjectId") return { type: "string" };
  return type === "Object" ? mapOf(ANY_VALUE) : scalarNamed(type) ?? ANY_VALUE;
}

/** What a query or a constructor of a model gives. Undefined where a transform or a plugin may change what is sent. */
export function ofMongooseCall({ name, receiver, callee }: Invocation, cx: Context): Schema | undefined {
  const isQuery = name === "find" || GIVES_ONE.test(name);
  const model = isQuery ? receiver : callee;
  const made = model && /^[A-Z]/.test(model.name) && model.origin?.startsWith("mongoose")
    ? model.value.chain.at(-1)
    : undefined;
  const [state] = made?.name === "model" ? made.at(1).states(mongooseSchema) : [];
  if (!made || !state || state.hasPlugin || state.options.has("toJSON")) return undefined;
  const paths = state.mapped.filter((it): it is Column => !("kind" in it));
  const { site } = made;
  const row = cx.schemas.named({
    key: `mongoose ${site.file} ${site.line}`,
    name: made.at(0).word ?? model!.name,
    site,
  }, () =>
    objectOf([
      { name: "_id", schema: { type: "string" }, required: true },
      ...paths.map(({ name, type, nullable }) => ({ name, schema: ofPath(type), required: !nullable })),
      ...timestampsOf(state, cx).map((name) => ({ name, schema: DATE_TIME, required: true })),
    ]));
  return name === "find" ? listOf(row) : row;
}
