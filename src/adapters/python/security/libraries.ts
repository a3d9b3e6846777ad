// The guards of Python's libraries, and the decorators and methods on the way to a handler that are no guards by name.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Guard, NamedGuard, Security, Target, Verdict } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { accessAnnotations } from "../../shared/handlers.ts";
import { lookUp } from "../../shared/wire/classes.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import { libraryBases } from "../libraries.ts";
import { dependenciesOf } from "../typed_inputs.ts";

const USER_TESTS = "is_authenticated is_anonymous is_staff is_superuser is_admin has_perm has_perms";
const SAFE_VERB = /^(GET|HEAD|OPTIONS)$/;

/** By origin, without calls. `writes` requires credentials of all but the safe verbs. */
const VERDICTS: [origins: RegExp, verdict: Verdict | "writes"][] = [
  [/^fastapi\.security\.(?!.{0,20}RequestForm)/, "requires"],
  [/^fastapi_users\..{0,80}current_user$/, "requires"],
  [/^starlette\.authentication\.requires$/, "requires"],
  [/^starlette\.middleware\.authentication\./, "accepts"],
  [
    /^(starlette|fastapi)\.middleware\.|^fastapi\.(security|Request)|^(fastapi_(pagination|limiter|cache)|slowapi|asgi_correlation_id)\./,
    "unrelated",
  ],
  [
    /^flask_(login|security|user|jwt|jwt_extended|httpauth|praetorian|oidc|basicauth|appbuilder)\..{0,80}(required|accepted|require_\w+|protect|has_access(_api)?)$/,
    "requires",
  ],
  [/^flask_jwt_extended\..{0,20}jwt_optional$/, "accepts"],
  [
    /^(tornado\.web\.authenticated|aiohttp_security\.\w{0,20}(required|permission)|sanic_jwt\..{0,20}(protected|scoped))$/,
    "requires",
  ],
  [
    /^django\.contrib\..{0,30}(\.(login|permission|staff_member)_required|(Login|Permission)RequiredMixin|admin_view)$/,
    "requires",
  ],
  [/^django\.contrib\.auth\.decorators\.login_not_required$/, "unrelated"],
  [/^django\.(views|utils|db)\.|^django\.middleware\.|^django\.contrib\.(?!auth\.(decorators|mixins))/, "unrelated"],
  [
    /^rest_framework\.decorators\.|^(corsheaders|whitenoise|debug_toolbar|django_prometheus|allauth|axes|csp|silk|simple_history|django_htmx|django_otp\.middleware|social_django|oauth2_provider\.middleware)\./,
    "unrelated",
  ],
  [/\.permissions\.\w{0,30}(OrReadOnly|OrAnonReadOnly)$/, "writes"],
  [/^(rest_framework|ninja_extra)\.permissions\.AllowAny$/, "unrelated"],
  [
    /\.(IsAuthenticated\w{0,20}|IsAdminUser|Django(Model|Object)Permissions|HasAPIKey|TokenHas\w{0,20}Scope)$/,
    "requires",
  ],
  [/^ninja(_extra)?\.security\.|^ninja_jwt\.authentication\./, "requires"],
  [/^graphql_jwt\.decorators\.\w{0,20}required$/, "requires"],
];

function verdictOn(origin: string, call: Pick<Args, "at"> | undefined, { method }: Target): Verdict | undefined {
  const verdict = lookUp(VERDICTS, origin.replaceAll("()", ""));
  if (verdict === "writes") return SAFE_VERB.test(method) ? "accepts" : "requires";
  const isOptional = call?.at("optional").flag === true || call?.at("auto_error").flag === false;
  return verdict === "requires" && isOptional ? "accepts" : verdict;
}

/** The verdict on a permission class by `has_permission`: it requires a user if no way through it lets others pass. */
function verdictOnPermission(method: Declaration, inherited: Verdict | undefined, target: Target): Verdict {
  const results = method.code?.results ?? [];
  const helpers = method.code?.ownCalls("*").flatMap(({ declaration }) => declaration ?? []) ?? [];
  const asksForUser = [method, ...helpers].some((it) => it.uses(USER_TESTS)) ||
    (inherited === "requires" && method.uses("super"));
  const maySpare = method.uses("SAFE_METHODS") ? SAFE_VERB.test(target.method) : method.uses("method");
  if (results.length > 0 && results.every(({ constant }) => constant === true)) return "unrelated";
  return asksForUser && !maySpare && !method.uses("settings action") ? "requires" : "unknown";
}

/** The verdict on a project's class that extends a library's guard. */
function verdictOnHeir(type: Declaration, value: Operand, target: Target): Verdict | undefined {
  const bases = libraryBases(type);
  const inherited = bases.map(({ origin }) => verdictOn(origin, value.call, target)).find((it) =>
    it && it !== "unrelated"
  );
  const method = type.member("has_permission");
  if (method) return verdictOnPermission(method, inherited, target);
  // Permissions on objects alone are not asked before the handler runs.
  if (!inherited && bases.some(({ name }) => name === "BasePermission")) {
    return type.member("has_object_permission") ? "unknown" : "unrelated";
  }
  return type.member("__call__") && bases.some(({ origin }) => origin.startsWith("fastapi.")) ? undefined : inherited;
}

const JUDGED_BY_ROUTE = "<judged by the route>";

/** A guard that a fact shows, but that something nearer may replace. The route's own checks judge what is in force. */
export function onlyShown(value: Operand): NamedGuard {
  return { name: JUDGED_BY_ROUTE, label: value.label, value };
}

function judge(guard: Guard, _cx: Context, target: Target): Verdict | undefined {
  if (typeof guard === "string") return undefined;
  if (guard.name === JUDGED_BY_ROUTE) return "unrelated";
  const value = "kind" in guard ? guard : guard.value;
  const { declaration, origin } = value;
  if (declaration?.kind === "class") return verdictOnHeir(declaration, value, target);
  // A check that asks which view is next spares some.
  if (declaration?.uses("request.endpoint view_functions request.blueprint")) return "unknown";
  if (declaration && isDatabaseSession(declaration)) return "unrelated";
  if (declaration && letsStrangersPass(declaration)) return "accepts";
  if (declaration && raisesSharedRefusal(declaration)) return "requires";
  return origin && !declaration ? verdictOn(origin, value.call, target) : undefined;
}

/** Whether a dependency answers a request without credentials with `None`, whatever it does with wrong ones. */
function letsStrangersPass(provider: Declaration): boolean {
  const takesCredentials = () => dependenciesOf(provider).some((it) => it.call?.at("auto_error").flag === false);
  return provider.code?.results[0]?.constant === null && provider.code.results.length > 1 && takesCredentials();
}

/** Whether a dependency raises an exception of status 401 that is made outside it. */
function raisesSharedRefusal({ code }: Declaration): boolean {
  return code?.references("*Exception *_exception *_EXCEPTION").some(({ value: { call } }) =>
    call?.name === "HTTPException" && statusIn(call.at("status_code", 0)) === 401
  ) ?? false;
}

function isDatabaseSession(provider: Declaration): boolean {
  return /session|db/i.test(provider.name) &&
    provider.uses("Session AsyncSession *sessionmaker *session_maker SessionLocal engine *session_factory") &&
    !provider.uses("HTTPException cookies headers");
}

/** For a framework of which not each way to protect a route is seen. */
export const KNOWN_GUARDS: Security = { judge };
export const ALL_GUARDS: Security = { judge, seesAll: true };

/** A check whose refusals may spare this endpoint. */
export function doubted(check: Check): Check {
  return check.verdict === "requires" ? { ...check, verdict: "unknown" } : check;
}

/** The project's own decorators on a handler, whatever their names, and the handler's own tests of the user. */
export function decoratorChecks(cx: Context, target: Target): Check[] {
  const { handler } = target;
  const marks = [handler, handler?.owner].flatMap((it) => it?.annotations ?? []);
  const known = handler ? accessAnnotations(handler) : [];
  const isOwn = ({ value }: { value: Operand }) => value.declaration !== undefined;
  const testsUser = handler?.uses(USER_TESTS) &&
    handler.uses("PermissionDenied *Forbidden* *Redirect* redirect abort Http404");
  return [
    ...marks.filter((it) => !known.includes(it) && isOwn(it)).map((it) => cx.judge(it, target)),
    ...testsUser ? [{ verdict: "unknown" as const, by: "the handler's own code" }] : [],
  ];
}

/** The methods that a view's class runs before each handler. */
export function methodChecks(type: Declaration | undefined, names: string[], cx: Context, target: Target): Check[] {
  const methods = names.flatMap((name) => type?.member(name)?.lineage ?? []).filter(({ kind }) => kind === "function");
  return methods.flatMap((method) =>
    [
      method.uses("*auth* *Auth* *login* *permission* *Permission* *user* *token* *Forbidden* abort HTTPError")
        ? { verdict: "unknown" as const, by: method.qualifiedName }
        : [],
      accessAnnotations(method).map((it) => cx.judge(it, target)),
    ].flat()
  );
}

/** The checks of a framework whose adapter does not read its middleware. */
export function unreadChecks(cx: Context, target: Target): Check[] {
  return [...decoratorChecks(cx, target), { verdict: "unknown", by: "middleware that was not read" }];
}
