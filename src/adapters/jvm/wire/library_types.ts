// The types of well-known libraries, as they are written in JSON.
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
import { listOf, mapOf, merged, nullable } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";

/** These stand for their argument: answers with a status, values that come later, and boxes. */
const WRAPPER =
  /^(Response(Entity)?|(Http|Request)Entity|RestResponse|(Mutable)?HttpResponse|Callable|Deferred(Result)?|WebAsyncTask|(Listenable)?Future|Single|Maybe|AtomicReference|JAXBElement|Message|GenericMessage|(Consumer|Producer|Kafka)?Record)$/;
const SORT = shaped(["empty sorted unsorted", FLAG]);
const PAGEABLE = shaped(["offset pageNumber pageSize", INTEGER], ["paged unpaged", FLAG], ["sort", SORT]);
const PAGE_NUMBERS = shaped(["size number totalElements totalPages", INTEGER]);
export const LINKS = shaped(["_links", mapOf(shaped(["href", TEXT]))]);

function slice(item: Schema): Schema {
  return shaped(
    ["content", listOf(item)],
    ["size number numberOfElements", INTEGER],
    ["first last empty", FLAG],
    ["sort", SORT],
    ["pageable", PAGEABLE],
  );
}

/** https://docs.spring.io/spring-data/commons/reference/repositories/core-extensions.html#core.web.page */
export function pagedModel(item: Schema): Schema {
  return shaped(["content", listOf(item)], ["page", PAGE_NUMBERS]);
}

/** https://docs.spring.io/spring-hateoas/docs/current/reference/html/#mediatypes.hal */
export function halCollection(item: Schema, isPaged: boolean): Schema {
  return merged([
    shaped(["_embedded", mapOf(listOf(item))]),
    LINKS,
    ...isPaged ? [shaped(["page", PAGE_NUMBERS])] : [],
  ]);
}

type Writer = (item: Schema, type: Type, wire: Wire) => Schema;

const always = (schema: Schema): Writer => () => schema;
const isOf = ({ origin }: Type, library: string) => origin?.includes(library) === true;

function page(item: Schema, type: Type): Schema {
  if (isOf(type, "baomidou") || type.name === "IPage") {
    return shaped(["records", listOf(item)], ["total size current pages", INTEGER]);
  }
  if (!isOf(type, "micronaut")) return merged([slice(item), shaped(["totalElements totalPages", INTEGER])]);
  return shaped(["content", listOf(item)], ["pageable", ANY_OBJECT], ["totalSize", INTEGER]);
}

const WRITERS: [RegExp, Writer][] = [
  [
    /^(Multi|Publisher|Flowable|Observable|(Immutable|Persistent)(List|Set)|EnumSet|NavigableSet|Iterator|Vector)$/,
    listOf,
  ],
  [/^(List|ArrayList|Set|Collection|Iterable|ArrayNode|JsonArray|JSONArray)$/, listOf],
  [/^(Int|Long|Short)Array$/, always(listOf(INTEGER))],
  [/^(Double|Float)Array$/, always(listOf({ type: "number" }))],
  [/^(Immutable|Enum|Navigable|Hash|LinkedHash)?Map$|^(ObjectNode|JsonObject|JSONObject|Document|Properties)$/, mapOf],
  [/^Multi(Value|valued)?[Mm]ap$/, (item) => mapOf(listOf(item))],
  [/^JsonNullable$/, nullable],
  [/^(Optional(Int|Long))$/, always(nullable(INTEGER))],
  [/^(Atomic(Integer|Long)|Year)$/, always(INTEGER)],
  [/^AtomicBoolean$/, always(FLAG)],
  [
    /^(Locale|Currency|ZoneId|ZoneOffset|TimeZone|YearMonth|MonthDay|OffsetTime|DayOfWeek|Month|Charset|Pattern)$/,
    always(TEXT),
  ],
  [
    /^((Country|Language|Currency)Code|Class|Path|ObjectId|InetAddress|HttpStatus|HttpMethod|StringBuilder|Calendar|Time)$/,
    always(TEXT),
  ],
  [/^ByteArray$/, always({ type: "string", format: "byte" })],
  [
    /^(\w*(Resource|InputStream)|Streaming(Output|ResponseBody)|(File)?Part|(Completed|Streaming)FileUpload|(Streamed|System)File)$/,
    always(BINARY),
  ],
  [/^(ProblemDetail|Problem)$/, always(PROBLEM)],
  [/^(I?Page|PageImpl)$/, page],
  [/^Slice(Impl)?$/, slice],
  [/^PagedModel$/, (item, type) => isOf(type, "hateoas") ? halCollection(item, true) : pagedModel(item)],
  [/^CollectionModel$/, (item) => halCollection(item, false)],
  [/^EntityModel$/, (item, _, wire) => merged([wire.contentOf(item), LINKS])],
  [/^Pair$/, (item, { args }, wire) => shaped(["first", args[0] ? wire.ofType(args[0]) : item], ["second", item])],
];

/** What the classes that extend a library's class inherit from it. */
export const INHERITED: [RegExp, Schema][] = [
  [/^(PanacheEntity|AbstractPersistable)$/, shaped(["id", INTEGER])],
  [/^(Reactive)?PanacheMongoEntity$/, shaped(["id", TEXT])],
  [/^RepresentationModel$/, LINKS],
  [/^ProblemDetail$/, PROBLEM],
];

/** A type without the wrappers around it. */
export function unwrapped(type: Type): Type {
  const inner = type.kind === "named" && WRAPPER.test(type.name) && !type.declaration ? type.args.at(-1) : undefined;
  return inner ? unwrapped(inner) : type;
}

export function isBytes({ kind, name, args }: Type): boolean {
  return name === "ByteArray" || (kind === "list" && args[0]!.name === "byte");
}

export function ofLibraryType(type: Type, wire: Wire): Schema | undefined {
  if (isBytes(type)) return { type: "string", format: "byte" };
  if (type.kind !== "named" || type.declaration) return undefined;
  if (unwrapped(type) !== type) return wire.ofType(unwrapped(type));
  const writer = lookUp(WRITERS, type.name);
  return writer?.(type.args.length > 0 ? wire.ofType(type.args.at(-1)!) : ANY_VALUE, type, wire);
}
