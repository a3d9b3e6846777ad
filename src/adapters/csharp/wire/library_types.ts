// The types of .NET and of well-known libraries, as they are written in JSON.
import type { Type } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import {
  ANY_OBJECT,
  ANY_VALUE,
  BINARY,
  FLAG,
  INTEGER,
  lookUp,
  PROBLEM,
  shaped,
  TEXT,
} from "../../shared/wire/classes.ts";
import { enumOf, listOf, mapOf, merged } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";

export const VALIDATION_PROBLEM = merged([PROBLEM, shaped(["errors", mapOf(listOf(TEXT))])]);
/** https://www.rfc-editor.org/rfc/rfc6902 */
const JSON_PATCH = listOf(
  shaped(["op", enumOf(["add", "remove", "replace", "move", "copy", "test"])], ["path from", TEXT], [
    "value",
    ANY_VALUE,
  ]),
);

type Writer = (item: Schema, type: Type, wire: Wire) => Schema;

const always = (schema: Schema): Writer => () => schema;

const WRITERS: [RegExp, Writer][] = [
  [/^(ActionResult|Lazy|Optional|Delta|ConsumeContext)$/, (item) => item],
  [
    /^(I?Immutable(List|Set|HashSet|SortedSet)|ReadOnlyCollection|(Sorted|Frozen)Set|LinkedList|Queue|Stack|ConcurrentBag|IOrderedQueryable|IGrouping|I?PagedList|RepeatedField|IEnumerable|IList|ArrayList|JArray|JsonArray)$/,
    listOf,
  ],
  [/^(I?(Immutable|ReadOnly|Frozen)?Dictionary|SortedList|Hashtable|JObject|JsonObject|ExpandoObject)$/, mapOf],
  [/^KeyValuePair$/, (item, { args }, wire) => shaped(["key", args[0] ? wire.ofType(args[0]) : item], ["value", item])],
  [/^(U?Int(16|32|64|128)|nint|HttpStatusCode|DayOfWeek)$/, always(INTEGER)],
  [/^(TimeSpan|Version|CultureInfo|IPAddress|Ulid|ObjectId|Type|DateTimeZone|StringValues)$/, always(TEXT)],
  [/^(\w*Stream|PipeReader|File\w*Result|(Physical|Virtual)FileResult)$/, always(BINARY)],
  [/^IFormFileCollection$/, always(listOf(BINARY))],
  [/^(IFormCollection|SerializableError|ModelStateDictionary)$/, always(ANY_OBJECT)],
  [/^ProblemDetails$/, always(PROBLEM)],
  [/^(Http)?ValidationProblemDetails$/, always(VALIDATION_PROBLEM)],
  [/^JsonPatchDocument$/, always(JSON_PATCH)],
  [
    /^(Paged|List)ResultDto$/,
    (item, { name }) =>
      merged([shaped(["items", listOf(item)]), ...name[0] === "P" ? [shaped(["totalCount", INTEGER])] : []]),
  ],
];

const DATE: Schema = { type: "string", format: "date-time" };

/** What ABP's bases of transfer objects have: https://abp.io/docs/latest/framework/architecture/domain-driven-design/data-transfer-objects */
function abpEntity(id: Schema, { name }: Type): Schema {
  return merged([
    shaped(["id", id]),
    ...name.includes("Audited") ? [shaped(["creationTime", DATE], ["creatorId", TEXT])] : [],
    .../(?<!Creation)Audited/.test(name) ? [shaped(["lastModificationTime", DATE], ["lastModifierId", TEXT])] : [],
    ...name.includes("Full") ? [shaped(["isDeleted", FLAG], ["deletionTime", DATE], ["deleterId", TEXT])] : [],
  ]);
}

/** What a class inherits from a library's class. */
export function inheritedFrom(base: Type, wire: Wire): Schema | undefined {
  if (/^\w*EntityDto$/.test(base.name) && base.args[0]) return abpEntity(wire.ofType(base.args[0]), base);
  return /ProblemDetails$|ResultDto$/.test(base.name) ? ofLibraryType(base, wire) : undefined;
}

export function ofLibraryType(type: Type, wire: Wire): Schema | undefined {
  if (type.kind === "list" && /^byte$/i.test(type.args[0]!.name)) return { type: "string", format: "byte" };
  const writer = type.kind === "named" && !type.declaration ? lookUp(WRITERS, type.name) : undefined;
  return writer?.(type.args.length > 0 ? wire.ofType(type.args.at(-1)!) : ANY_VALUE, type, wire);
}
