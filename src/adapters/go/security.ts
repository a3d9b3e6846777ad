// What the well-known middleware of Go does with a request that has no credentials, and what stands before a router.
import type { Context } from "../../code/adapter/adapter.ts";
import {
  type Check,
  type Guard,
  nameOfGuard,
  type Security,
  type Target,
  type Verdict,
} from "../../code/adapter/contract.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { lookUp } from "../shared/wire/classes.ts";

const REQUIRING = [
  /(?:gin|middleware)\.(?:BasicAuth|KeyAuth|JWT)\w*|echo-jwt\.(?:JWT|WithConfig)|jwtauth\.Authenticator/,
  /(?:basicauth|keyauth|gofiber\/(?:contrib\/)?(?:v\d\/)?(?:jwt|paseto))\.(?:New|Default)|basic_auth\.BasicAuth\w*/,
  /(?:gin-jwt|hertz-contrib\/jwt)\..{0,80}MiddlewareFunc|go-jwt-middleware\..{0,80}(?:CheckJWT|Handler)/,
  /go-zero\/rest\.WithJwt\w*|pocketbase\/apis\.Require\w*Auth|mw-tokenauth\.New|httpauth\.(?:Simple)?BasicAuth/,
  /gin-oauth2\.Auth\w*|go-chi\/oauth\.Authorize|go-pkgz\/auth\..{0,80}\.(?:Auth|AdminOnly)|clerk-sdk-go\/http\.RequireHeader\w+/,
];
const HARMLESS = [
  /go-chi\/(?:chi\/middleware|cors|httplog|httprate|render)\.|gin-gonic\/gin\.(?:Logger|Recovery|Custom|ErrorLogger)/,
  /gin-contrib\/(?!authz)|echo\/middleware\.|echo-contrib\/(?!casbin)|fiber\/middleware\/(?!adaptor|skip)/,
  /gorilla\/(?:handlers|csrf)\.|rs\/cors|opentelemetry|otel\w{1,40}\.|sentry|prometheus|zerolog|slog-\w{1,40}\.|\/scs\./,
  /^net\/http\.(?:TimeoutHandler|MaxBytesHandler|AllowQuerySemicolons)|h2c\.NewHandler|gzhttp|gziphandler|nosurf\./,
  /ghttp\.Middleware\w+|server\/recovery\.|hertz-contrib\/(?:cors|gzip|requestid|logger)|tonic\.Handler|usecase\.NewInteractor|unrolled\/secure/,
  /pocketbase\/apis\.(?:Gzip|BodyLimit|SkipSuccess)|iris\/middleware\/(?:recover|logger|requestid|cors)/,
];
const either = (patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));
const VERDICTS: [origin: RegExp, Verdict][] = [
  [either(REQUIRING), "requires"],
  [/jwtauth\.Verif(?:ier|y)|clerk-sdk-go\/http\.WithHeader\w+/, "accepts"],
  [either(HARMLESS), "unrelated"],
];
/** A package's path says more than a name such as `New`. */
const OF_OTHER_MATTERS =
  /otel|metric|trac(e|ing)|log(ger|ging)|cors|gzip|compress|location|request-?id|recover|limit|timeout|i18n/i;
const OF_ACCESS = /auth|jwt|oidc|token|session|key|login|casbin|rbac|acl|permi|guard/i;
/** Options by which middleware lets some requests pass. */
const EXEMPTIONS = ["Skipper", "Next", "Filter", "ContinueOnIgnoredError", "CredentialsOptional"];

function valueOf(guard: Guard): Operand | undefined {
  return typeof guard === "string" ? undefined : "kind" in guard ? guard : guard.value;
}

function judge(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const value = valueOf(guard);
  const origin = value?.kind === "library" ? value.origin ?? "" : "";
  // A conversion to a handler's type holds the project's own function.
  const inner = origin.endsWith(".HandlerFunc()") ? value!.chain.at(-1)?.at(0) : undefined;
  if (inner?.kind === "function") {
    return cx.judge({ name: nameOfGuard(guard), label: "", value: inner }, target).verdict;
  }
  const isPlain = OF_OTHER_MATTERS.test(origin) && !OF_ACCESS.test(origin);
  const verdict = lookUp(VERDICTS, origin) ?? (isPlain ? "unrelated" : undefined);
  if (verdict !== "requires") return verdict;
  const given = value!.chain.flatMap(({ positional }) => positional);
  const exempts = (it: Operand) => /CredentialsOptional/.test(it.name) || EXEMPTIONS.some((key) => it.get(key).exists);
  return given.some(exempts) ? "unknown" : verdict;
}

interface Served {
  project: string;
  handler: Operand;
  hasRouter: boolean;
}

/** What each server is given, by the place where it starts. */
export const servers = (): Map<string, Served> => new Map();

/** A handler of the project's own may check a request before it passes it on, and one that is not known may too. */
function mayCheck({ handler, hasRouter }: Served, target: Target, cx: Context): boolean {
  const own = handler.declaration?.member("ServeHTTP") ?? handler.declaration;
  if (own?.kind !== "function") return !hasRouter && handler.kind === "unknown";
  return (!hasRouter || handler.kind === "object") && cx.judge(own, target).verdict !== "unrelated";
}

/** Libraries that put checks before a router, or inside a handler's own steps, in ways that are not read. */
const UNREAD =
  /\/(negroni|beego|gogf\/gf|ogen|go-openapi\/runtime|go-kratos\/kratos|goa\.design\/goa|go-restful)(\/v\d+)?$|^goa\.design/;

function before(cx: Context, target: Target): Check[] {
  const { project } = target;
  if (cx.dependency(project, UNREAD) !== undefined) return [{ verdict: "unknown", by: "the framework's own filters" }];
  const isOpen = [...cx.state(servers).values()].some((it) => it.project === project && mayCheck(it, target, cx));
  return isOpen ? [{ verdict: "unknown", by: "the server's own handler" }] : [];
}

export const security: Security = { judge, before, seesAll: true };
