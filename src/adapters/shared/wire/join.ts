// A handler's branches often send one envelope with different contents. That is one object, whose parts vary.
import { groupBy } from "../../../inventory/group_by.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { anyOf, objectOf, propertiesOf } from "./compose.ts";
import type { Wire } from "./wire.ts";

/** Whether a schema says anything. */
export function isTelling(schema: Schema | undefined): schema is Schema {
  return schema !== undefined && (!isUnknown(schema) || Object.keys(schema.properties ?? {}).length > 0);
}

function choiceOf(schemas: Schema[]): Schema {
  const known = schemas.filter(isTelling);
  return anyOf(known.some(({ type }) => type !== "null") ? known : schemas);
}

/** One schema for some alternatives. Objects become one, unless each is a type with a name. */
export function joined(choices: Schema[], wire: Wire): Schema {
  const whole = choiceOf(choices);
  const parts = whole.anyOf?.filter(({ type }) => type !== "null") ?? [];
  const objects = parts.map((it) => wire.contentOf(it));
  if (parts.length < 2 || parts.every((it) => it.$ref) || !objects.every((it) => it.properties)) return whole;
  const properties = [...groupBy(objects.flatMap(propertiesOf), ({ name }) => name)].map(([name, same]) => ({
    name,
    schema: choiceOf(same.map(({ schema }) => schema)),
    required: same.length === objects.length && same.every(({ required }) => required),
  }));
  return objectOf(properties, objects.find(isUnknown)?.["x-unknown"]);
}

/** One reply for each status and media type. */
export function joinedReplies(replies: Reply[], wire: Wire): Reply[] {
  return [...groupBy(replies, ({ status, mediaType }) => `${status} ${mediaType}`).values()].map((same) => {
    const schemas = same.flatMap(({ schema }) => schema ?? []);
    return schemas.length > 0 ? { ...same[0]!, schema: joined(schemas, wire) } : same[0]!;
  });
}
