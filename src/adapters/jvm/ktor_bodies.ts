// https://ktor.io/docs/server-requests.html, https://ktor.io/docs/server-responses.html
// The block that describes a route is that of https://smiley4.github.io/ktor-openapi-tools/
import type { Contract, Input } from "../../code/adapter/contract.ts";
import type { Code, Expression, Invocation } from "../../code/adapter/expressions.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { unknownSchema } from "../../inventory/schemas.ts";
import type { Body, Reply } from "../../inventory/types.ts";
import { BINARY, lookUp, TEXT } from "../shared/wire/classes.ts";
import { withDocumented } from "../shared/wire/documented.ts";
import { jsonBody, jsonReply, MULTIPART_TYPE } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import type { Wire } from "../shared/wire/wire.ts";
import { decodedBy, formIn } from "./wire/context_calls.ts";
import { BYTES_TYPE } from "./wire/media_types.ts";
import { wireAt, wireIn } from "./wire/project_wire.ts";

const MAX_HELPER_DEPTH = 2;
const CONTENTS: [RegExp, Omit<Reply, "status">][] = [
  [/Text/, { mediaType: "text/plain", schema: TEXT }],
  [/File|Bytes|Stream|Source|Path|Channel/, { mediaType: BYTES_TYPE, schema: BINARY }],
  [/Html|Template/, { mediaType: "text/html" }],
];

/** A handler's code, and that of the helpers which have its call. */
function withHelpers(code: Code, depth = 0): Code[] {
  const hasCall = ({ receiver, positional }: Invocation) =>
    !receiver || [receiver, ...positional].some(({ name }) => name === "call");
  const calls = depth < MAX_HELPER_DEPTH ? code.ownCalls("*").filter(hasCall) : [];
  const helpers = calls.filter(({ declaration }) => declaration?.uses("respond* receive*")).flatMap((it) =>
    it.code ?? []
  );
  return [code, ...helpers.flatMap((it) => withHelpers(it, depth + 1))];
}

function callsIn(code: Code | undefined, names: string): Invocation[] {
  return (code ? withHelpers(code) : []).flatMap((it) => it.ownCalls(names)).filter(({ declaration }) => !declaration);
}

function keysOfForm(code: Code): string[] {
  const isForm = (holder: Expression | undefined) =>
    holder?.sources.some(({ call }) => call?.name === "receiveParameters");
  const asked = code.ownCalls("get getOrFail getAll").filter(({ receiver }) => isForm(receiver)).map((it) =>
    it.at(0)?.constant
  );
  const indexed = code.references("*").filter(({ holder }) => isForm(holder)).map(({ name }) => name);
  return [...asked, ...indexed.filter((it) => !/^(get|getOrFail|getAll)$/.test(it))].filter((it) =>
    typeof it === "string"
  );
}

function requestIn(code: Code | undefined, wire: Wire): Body | undefined {
  const [call] = callsIn(
    code,
    "receive receiveNullable receiveOrNull receiveText receiveParameters receiveMultipart receiveChannel receiveStream",
  );
  if (!call) return undefined;
  if (call.name === "receiveParameters") return formIn(keysOfForm(code!), []);
  if (call.name === "receiveMultipart") {
    return { mediaType: MULTIPART_TYPE, required: true, schema: unknownSchema("its parts are read one by one") };
  }
  const content = lookUp(CONTENTS, call.name);
  if (content) return { ...content, required: true } as Body;
  const type = decodedBy(call);
  return jsonBody(type ? wire.ofType(type.nonNull) : unknownSchema("its type is not known"), call.name === "receive");
}

function isStatus(value: Expression): boolean {
  return value.sources.some(({ path, type }) =>
    path.includes("HttpStatusCode") || type.origin?.includes("HttpStatusCode")
  );
}

function sentBy(call: Invocation, wire: Wire): Reply[] {
  if (call.name === "respondRedirect") return [{ status: call.at("permanent", 1)?.constant === true ? 301 : 302 }];
  const stated = call.at("status") ?? call.positional.find(isStatus) ?? call.preceding("status")[0]?.at(0);
  const value = call.at("message") ?? call.positional.find((it) => !isStatus(it));
  const contentOf = (): Omit<Reply, "status"> => {
    if (!value || value.name === "Unit") return {};
    const schema = wire.ofValue(value);
    return schema.type === "string" && !schema.format ? lookUp(CONTENTS, "Text")! : jsonReply(200, schema);
  };
  const content = lookUp(CONTENTS, call.name) ?? contentOf();
  return (stated ? statusesOf(stated) : [200]).map((status) => ({
    ...content,
    ...status === 204 && { mediaType: undefined, schema: undefined },
    status,
  }));
}

function sectionOf(description: Declaration | undefined, name: string): Code | undefined {
  return description?.code?.ownCalls(name)[0]?.at(-1)?.code;
}

/** Each `body` belongs to the status that is named last before it. */
function describedReplies(section: Code | undefined, wire: Wire): Reply[] {
  const statuses = section?.references("HttpStatusCode.*") ?? [];
  return statuses.flatMap((status, index) => {
    const [from, to] = [status.site.line, statuses[index + 1]?.site.line ?? Infinity];
    const type = section!.ownCalls("body").find(({ site }) => site.line >= from && site.line < to)?.typeArgs[0];
    return statusesOf(status).map((it) => type ? jsonReply(it, wire.ofType(type)) : { status: it });
  });
}

export function describedParameters(description: Declaration | undefined): Input[] {
  return (sectionOf(description, "request")?.ownCalls("queryParameter headerParameter") ?? []).map((call) => ({
    name: String(call.at("name", 0)?.constant ?? ""),
    in: call.name === "queryParameter" ? "query" : "header",
    required: call.at(-1)?.code?.references("required")[0]?.assignedValue?.constant === true,
    toSchema: (cx) => call.typeArgs[0] ? wireAt(call, cx).ofType(call.typeArgs[0]) : TEXT,
  }));
}

/** `declared` is the type in `post<Order>`, and `description` the block before the handler. */
export function contractOf(declared: () => Operand | undefined, description: Declaration | undefined): Contract {
  return {
    request(cx, { handler, project }) {
      const wire = wireIn(project, cx);
      const type = declared()?.asType ?? sectionOf(description, "request")?.ownCalls("body")[0]?.typeArgs[0];
      return type ? jsonBody(wire.ofType(type)) : requestIn(handler?.code, wire);
    },
    responses(cx, { handler, project }) {
      const wire = wireIn(project, cx);
      const sent = callsIn(handler?.code, "respond*").flatMap((it) => sentBy(it, wire));
      return withDocumented(describedReplies(sectionOf(description, "response"), wire), sent);
    },
  };
}
