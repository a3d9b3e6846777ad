// Constraints in a documentation comment. https://tsoa-community.github.io/docs/annotations.html
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { entryOf, tableOf } from "./objects.ts";

const TAG = /@(\w{1,20})(?:[ \t]{1,20}(\S{1,200}))?/g;
const LIMIT = /^(minimum|maximum|minLength|maxLength|minItems|maxItems)$/;
const MARKS = tableOf<Schema>({
  "isInt isLong": { type: "integer" },
  "isDate": { format: "date" },
  "isDateTime": { format: "date-time" },
  "deprecated": { deprecated: true },
});

export function withDocTags(schema: Schema, { comment = "" }: Declaration): Schema {
  const keywords = [...comment.matchAll(TAG)].map(([, tag, value]) => {
    if (LIMIT.test(tag!)) return Number.isFinite(Number(value)) ? { [tag!]: Number(value) } : {};
    return value && (tag === "pattern" || tag === "format") ? { [tag]: value } : entryOf(MARKS, tag!);
  });
  return Object.assign({}, schema, ...keywords);
}
