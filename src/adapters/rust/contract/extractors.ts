// The parameters of a handler, whose types say which part of the request each takes.
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { derives } from "./serde.ts";

/** These only check, or catch the failure of, the extractor inside. */
const CHECKERS = /^(Valid(ated|ified|Ex)?|Garde|Modified|WithRejection|Either)$/;
const EXTRACTS = "from_request from_request_parts from_query try_from_uri extract extract_with_state";
const KINDS = [
  ["json", /Json\w{0,40}$|^TypedBody$/],
  ["multipart", /Multipart(Form|Body)?$|^Form(File|Files)$/],
  ["form", /Form(Body)?$/],
  ["query", /Query(Param(eter)?s?|String)?$/],
  ["path", /^\w*Path(Param)?$/],
  ["header", /^(Typed)?Header(Param)?$/],
  ["cookie", /^Cookie(Param|Private|Signed)?$/],
  ["bytes", /^(Bytes|Payload|UntypedBody|StreamingBody|Binary|Body)$/],
] as const;

export interface Extractor {
  kind: typeof KINDS[number][0];
  parameter: Declaration;
  /** What it is filled with. */
  content: Type | undefined;
  isOptional: boolean;
}

function kindNamed(name: string): Extractor["kind"] | undefined {
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The method by which a type takes itself from a request. */
export function extractionOf(type: Declaration | undefined): Declaration | undefined {
  return type?.member("from_request_parts") ?? type?.member("from_request");
}

/** A struct of the project's may fill itself from one part, by a derive or by code of its own. */
function ownKind(type: Declaration): Extractor["kind"] | undefined {
  const via = type.annotation("from_request")?.at(0).call?.at(0).name;
  if (via) return kindNamed(via);
  if (derives(type, "ToParameters")) return "query";
  const method = derives(type, "Deserialize") ? extractionOf(type) : undefined;
  return method?.uses("Query") ? "query" : method?.uses("Json") ? "json" : undefined;
}

/** What an extractor of the project's takes through a library's, as one for pages does through `Query<Paging>`. */
function delegatedBy(parameter: Declaration, { declaration, isNullable }: Type): Extractor[] {
  const method = extractionOf(declaration);
  const calls = method?.uses("*Query Json Form") ? method.code?.ownCalls(EXTRACTS) ?? [] : [];
  return calls.flatMap(({ typeArgs: [asked], receiver, result }) => {
    const type = [asked, receiver?.value.asType, result.declaredAs].find((it) => it?.args[0]?.declaration);
    const kind = KINDS.find(([kind, name]) => /^(query|json|form)$/.test(kind) && name.test(type?.name ?? ""))?.[0];
    return kind ? { kind, parameter, content: type!.args[0], isOptional: isNullable } : [];
  });
}

function extractorOf(parameter: Declaration): Extractor | Extractor[] {
  // The name that is written is enough to pass over a state, whose file need not be opened.
  if (/^(State|Data|ThinData|Extension|RequestContext)$/.test(parameter.type.name)) return [];
  const whole = parameter.resolvedType;
  const isChecked = CHECKERS.test(whole.name) && whole.args[0]?.args.length;
  const type = isChecked ? whole.args[0]! : whole;
  const isOptional = whole.isNullable;
  const [content] = type.args;
  const own = !content && type.declaration && ownKind(type.declaration);
  if (own) return { kind: own, parameter, content: type.nonNull, isOptional };
  const delegated = content ? [] : delegatedBy(parameter, type);
  if (delegated.length > 0) return delegated;
  const kind = kindNamed(type.name);
  const isRawBody = (kind === "bytes" || kind === "multipart") && !type.declaration;
  return kind && (content || isRawBody) ? { kind, parameter, content, isOptional } : [];
}

export function extractorsOf(handler: Declaration | undefined): Extractor[] {
  return handler?.parameters.flatMap(extractorOf) ?? [];
}
