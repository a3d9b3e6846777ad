// What extractors and the well-known middleware of Rust do with a request that has no credentials.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Guard, Security, Target, Verdict } from "../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { extractionOf } from "./contract/extractors.ts";
import { derives } from "./contract/serde.ts";

const NAMED_FOR_ACCESS = /Auth|Claims|Admin|Token|User(View)?$|Headers$/;
const NAMED_FOR_USER = /Auth(?!orizeData|Request)|Claims|Admin|Token|User|^Require|Session$/;
const MAX_EXTRACTORS = 4;
const REQUIRING = [
  /HttpAuthentication\.(bearer|basic)|ValidateRequestHeaderLayer\.(bearer|basic)|RequireAuthorizationLayer/,
  /(login|permission)_required!|httpauth\.[\w.]{0,60}(Bearer|Basic)Auth$|axum_auth\.Auth\w+$|actix_identity\.Identity$/,
  /\bauth\.(JWT|JWTWithUser|ApiToken)$|\bBasicAuth\.new|KeycloakAuthLayer|jwt_authorizer\.JwtClaims|\bmtls\.Certificate$/,
];
const HARMLESS = [
  /rate_?limit|governor|metrics|prometheus/i,
  /^tower(_http|_sessions|_cookies|_governor)?\.|^(actix_web|poem|ntex\.web)\.middleware\.(?!from_fn|Condition)/,
  /^(actix_(cors|session|governor|identity|web_prom|web_opentelemetry)|tracing_actix_web|sentry\w*|axum_prometheus)\./,
  /^axum\.(\w+\.)?(Extension|AddExtensionLayer|DefaultBodyLimit|HandleErrorLayer)|AuthManagerLayerBuilder|^salvo\.[\w.]*(Logger|Cors|Compression|affix)/,
];
const CREDENTIALS =
  "Bearer Authorization AUTHORIZATION DecodingKey *Token *token *jwt* *api_key* *Permission* *Authorizer* get_private Unauthorized UNAUTHORIZED";

/** A guard that goes by the name of a type. */
function guardNamed({ name }: { name: string }, value: Operand): Guard {
  return { name, label: name, value };
}

export function extractorGuards(handler: Declaration | undefined): Guard[] {
  return (handler?.parameters ?? []).filter(({ type }) => NAMED_FOR_ACCESS.test(type.name))
    .map(({ type }) => guardNamed(type, type));
}

/** Whether a type has room for a request without a user. */
function admitsGuests(type: Declaration): boolean {
  const { ownFields } = type;
  if (type.has("enum")) {
    return ownFields.some(({ name }) => /^(Anonymous|Guest|None|Unauthenticated|Public)/.test(name));
  }
  return ownFields.some(({ name, resolvedType }) => resolvedType.isNullable && /^(0|user|claims|account)$/.test(name));
}

/** The project's other extractors that one builds on. */
function extractorsBehind({ code }: Declaration): Declaration[] {
  return (code?.ownCalls("from_request from_request_parts extract extract_with_state guard") ?? [])
    .flatMap(({ typeArgs: [asked], receiver }) => (asked ?? receiver?.type)?.nonNull.declaration ?? []);
}

/** An extractor that reads credentials has to yield a user or to fail, unless its type has room for none. */
function judgeExtractor(type: Declaration, cx: Context, target: Target, depth = 0): Verdict | undefined {
  if (derives(type, "SecurityScheme")) return type.fields.some((it) => it.uses("fallback")) ? "accepts" : "requires";
  const method = depth < MAX_EXTRACTORS ? extractionOf(type) ?? type.member("extract") : undefined;
  if (!method) return undefined;
  const builds = extractorsBehind(method).some((it) =>
    it !== type && judgeExtractor(it, cx, target, depth + 1) === "requires"
  );
  const verdict = builds ? "requires" : cx.judge(guardNamed(type, method.value), target).verdict;
  const isNamed = NAMED_FOR_USER.test(type.name);
  const reads = verdict === "requires" || verdict === "accepts" ||
    method.uses(isNamed ? `${CREDENTIALS} extensions` : CREDENTIALS) ||
    method.constants.some((it) => /^(authorization|x-api-key|bearer ?)$/i.test(it));
  if (!reads) return verdict === "unrelated" && isNamed ? "unknown" : verdict;
  if (admitsGuests(type) || /Maybe|Optional/.test(type.name)) return "accepts";
  return verdict === "requires" || isNamed ? "requires" : "unknown";
}

/** A layer only makes the service beside it, whose `call` does the work. */
function judgeLayer(type: Declaration, cx: Context, target: Target): Verdict | undefined {
  const maker = type.member("new_transform") ?? type.member("layer") ?? type.member("transform");
  const service = maker &&
    cx.classesOf(maker.site.file).find((it) => it !== type && it.member("call") && maker.uses(it.name));
  return service &&
    cx.judge(guardNamed(type, service.member("call")!.value), target).verdict;
}

function judgeLibrary({ origin = "", name, typeArgs, chain }: Operand): Verdict | undefined {
  if (name === "TypedHeader") return typeArgs[0]?.name === "Authorization" ? "requires" : "unrelated";
  if (/\bJwtAuth\.new/.test(origin)) {
    return chain.some((it) => it.name === "force_passed" && it.at(0).flag) ? "accepts" : "requires";
  }
  if (/^axum_login\.AuthSession/.test(origin)) return "accepts";
  if (REQUIRING.some((it) => it.test(origin))) return "requires";
  return HARMLESS.some((it) => it.test(origin)) && !/ValidateRequest|\.auth\./.test(origin) ? "unrelated" : undefined;
}

function judge(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const value = typeof guard === "string" ? undefined : "kind" in guard ? guard : guard.value;
  const conditional = value?.origin?.includes("middleware.Condition.") ? value.call?.at(-1) : undefined;
  if (conditional) return cx.judge(conditional, target).verdict === "unrelated" ? "unrelated" : "unknown";
  if (value?.kind === "unknown" && /rate_?limit|metrics/.test(value.path.join())) return "unrelated";
  const type = value?.declaration?.kind === "class" ? value.declaration : undefined;
  const verdict = type
    ? judgeExtractor(type, cx, target) ?? judgeLayer(type, cx, target)
    : value && judgeLibrary(value);
  return value?.isNullable && verdict !== "unrelated" ? "accepts" : verdict;
}

/** What the extractors with other names check, and what a handler takes from middleware that may have been missed. */
export function extractorChecks(cx: Context, target: Target): Check[] {
  const parameters = target.handler?.parameters.filter(({ type }) => !NAMED_FOR_ACCESS.test(type.name)) ?? [];
  return parameters.flatMap(({ type, resolvedType }): Check | [] => {
    const [held] = /^(Extension|ReqData)$/.test(type.name) ? type.typeArgs : [];
    if (held) {
      return /Claims|User$|Auth(Context|Info)?$|Session$|Principal/.test(held.name)
        ? { verdict: "unknown", by: type.label }
        : [];
    }
    const isGeneric = resolvedType.args.length > 0 && /Json|Query|Form|Path/.test(type.name);
    const verdict = isGeneric ? undefined : judge(type, cx, target);
    return verdict ? { verdict, by: type.name } : [];
  });
}

export const security: Security = { judge, seesAll: true };
