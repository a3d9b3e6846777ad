// https://learn.microsoft.com/aspnet/core/security/authorization/simple
// https://learn.microsoft.com/aspnet/core/security/authorization/secure-data#require-authenticated-users
import type { Context } from "../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard, type Security, type Target } from "../../code/adapter/contract.ts";
import type { Annotation, Call, Declaration } from "../../code/adapter/views.ts";
import { once } from "../shared/remembered.ts";
import { optionsFor } from "./hosts.ts";
import { checkOfFilter, credentialsTakenBy } from "../shared/global_filters.ts";

/** FastEndpoints, ServiceStack and ABP have their own words for it. */
const DEMANDING =
  /^(Authorize|RequireAuthorization|Roles|Policies|Permissions(All)?|Claims(All)?|Scopes|RequiredScope\w*|Abp\w*Authorize|Authenticate|Require[ds](Any)?(Role|Permission|Claim)|Validate(IsAuthenticated|IsAdmin|HasRole|HasPermission))$/;
const OPENING = /^(Abp)?AllowAnonymous$/;
const UNRELATED =
  /^(Require(RateLimiting|Cors|Host|Https)|AuthSchemes|Required|SecurityHeaders|AuthorizationLevel\.Anonymous)$/;
const FILTER_BASES = [
  "IAuthorizationFilter",
  "IAsyncAuthorizationFilter",
  "IActionFilter",
  "IAsyncActionFilter",
  "ActionFilterAttribute",
  "IResourceFilter",
  "IAsyncResourceFilter",
  "TypeFilterAttribute",
];
const SETUPS =
  "SetFallbackPolicy AuthorizeFilter RequireAuthorizeOnAll UseMiddleware Use MapControllers MapControllerRoute MapDefaultControllerRoute";
/** Code that uses one of these treats some endpoints differently. */
const CHOOSES = "Path GetEndpoint *Metadata ActionDescriptor GetCustomAttribute* RouteValues";

/** The handlers of these are the framework's, and ask for nothing. */
const PROBES = /health|\/(alive|live|ready|metrics)\b/i;

/** What start-up code puts before many endpoints. */
interface Setup {
  file: string;
  onlyControllers: boolean;
  /** Whether `[AllowAnonymous]` lifts it. */
  isPolicy: boolean;
  check(target: Target): Check;
}

function isAnnotation(guard: Guard): guard is Annotation {
  return typeof guard === "object" && "positional" in guard;
}

function plainName(guard: Guard): string {
  return nameOfGuard(guard).replace(/<.*/, "");
}

/** An attribute of the project's own may extend `[Authorize]`. */
function demands(guard: Guard): boolean {
  return DEMANDING.test(plainName(guard)) ||
    (isAnnotation(guard) && guard.value.declaration?.base("AuthorizeAttribute") !== undefined);
}

/** The verdict on a filter that was put before an endpoint by name. */
function judged(code: Declaration, target: Target, cx: Context): Check {
  const check = cx.judge(code, target);
  if (check.verdict === "accepts") return { ...check, verdict: "unrelated" };
  return check.verdict === "requires" && code.uses(CHOOSES) ? { ...check, verdict: "unknown" } : check;
}

const hasSchemes = once((cx) =>
  cx.programIn(".").filesUsing("AddAuthentication AddIdentity AddMicrosoftIdentityWebApiAuthentication").length > 0
);

function policy({ site }: Pick<Call, "site">, check: Check, onlyControllers = false): Setup {
  return { file: site.file, onlyControllers, isPolicy: true, check: () => check };
}

function ofCode(
  { site }: Call,
  code: Declaration | undefined,
  isCertain: boolean,
  onlyControllers: boolean,
  cx: Context,
): Setup[] {
  if (!code) return [];
  const isPolicy = code.uses("*AllowAnonymous*");
  const placement = { isCertain: isCertain && !code.uses(CHOOSES), isSecondary: hasSchemes(cx) && !isPolicy };
  return [{
    file: site.file,
    onlyControllers,
    isPolicy,
    check: (target) => checkOfFilter(code, placement, target.path, target, cx),
  }];
}

const branchingFiles = once((cx) => new Set(cx.programIn(".").filesUsing("Use*When Map*When")));

function setupsOf(call: Call, cx: Context): Setup[] {
  const { name, typeArgs, path } = call;
  if (name === "UseMiddleware" || name === "Use") {
    // One in a branch of the pipeline sees only some requests.
    const isCertain = name === "UseMiddleware" && !branchingFiles(cx).has(call.site.file);
    return ofCode(call, (typeArgs[0] ?? call.at(0)).declaration, isCertain, false, cx);
  }
  if (name === "Add" || name === "AddService") {
    const filter = typeArgs[0] ?? call.at(0);
    if (filter.name === "AuthorizeAttribute") return [policy(call, { verdict: "requires", by: "Authorize" }, true)];
    return ofCode(call, filter.declaration, true, true, cx);
  }
  if (name === "RequireAuthorization") {
    return path.some((it) => /^Map\w*Controller/.test(it))
      ? [policy(call, { verdict: "requires", by: name }, true)]
      : [];
  }
  return name.startsWith("Map") || call.at(0).label === "null"
    ? []
    : [policy(call, { verdict: "requires", by: name }, name === "AuthorizeFilter")];
}

function readSetups(cx: Context): Setup[] {
  const program = cx.programIn(".");
  const calls = program.callsOf(`${SETUPS} Filters::Add filters::Add Filters::AddService`);
  const mapping = new Set(calls.filter(({ name }) => name.startsWith("Map")).map(({ site }) => site.file));
  const required = program.within((file) => mapping.has(file)).callsOf("RequireAuthorization");
  const fallbacks = program.valuesOf("FallbackPolicy").filter(({ label }) => label !== "null");
  return [
    ...[...calls, ...required].flatMap((it) => setupsOf(it, cx)),
    ...fallbacks.map((it) =>
      policy(it, { verdict: it.path.includes("RequireAssertion") ? "unknown" : "requires", by: "FallbackPolicy" })
    ),
    // A convention of the project's own may add filters to any controller.
    ...program.classesExtending("IActionModelConvention", "IControllerModelConvention", "IApplicationModelConvention")
      .filter((it) => it.uses("AuthorizeAttribute")).map((it) => policy(it, { verdict: "unknown", by: it.name }, true)),
  ];
}

const allSetups = once(readSetups);
const newSetupsByProject = () => new Map<string, Setup[]>();

function isAction({ handler }: Target): boolean {
  const owner = handler?.name && !handler.has("static") ? handler.owner : undefined;
  return !!owner &&
    (owner.name.endsWith("Controller") || owner.inherited("ApiController", "Route").length > 0 ||
      !!owner.base("ControllerBase", "Controller"));
}

/** One in another project may be in a library that the application does not call. */
function setupsFor(target: Target, cx: Context): Setup[] {
  const byProject = cx.state(newSetupsByProject);
  const { project } = target;
  if (!byProject.has(project)) {
    const file = cx.files(project, "Program.cs")[0] ?? target.handler?.site.file ?? "";
    const doubted = (it: Setup): Setup => ({ ...it, check: (target) => unsure(it.check(target)) });
    const all = allSetups(cx);
    const isApplication = file.endsWith("Program.cs") && cx.files(".", "**/Program.cs").length > 1;
    const isOwn = (it: Setup) => cx.projectOf(it.file) === project;
    const others = optionsFor(file, all.filter((it) => !isOwn(it)), cx);
    byProject.set(project, [...all.filter(isOwn), ...isApplication ? others.map(doubted) : others]);
  }
  return byProject.get(project)!.filter(({ onlyControllers }) => !onlyControllers || isAction(target));
}

function unsure(check: Check): Check {
  return check.verdict === "requires" ? { ...check, verdict: "unknown" } : check;
}

/** The filters on an action and its class whose names do not show what they do, and the hooks of the class itself. */
function ownFilters(target: Target, cx: Context): Check[] {
  const { handler, guards } = target;
  if (!isAction(target)) return [];
  const marks = [...handler!.owner!.lineage, handler!].flatMap(({ annotations }) => annotations).filter((it) =>
    !guards.includes(it)
  );
  const filters = marks.flatMap((it) => {
    if (/^(Service|Type)Filter$/.test(it.name)) return (it.typeArgs[0] ?? it.at(0)).declaration ?? [];
    return it.value.declaration?.base(...FILTER_BASES) ? it.value.declaration : [];
  });
  const hooks = ["OnActionExecuting", "OnActionExecutionAsync"].flatMap((name) => handler!.owner!.member(name) ?? []);
  return [...filters, ...hooks].map((it) => judged(it, target, cx));
}

/** `[AllowAnonymous]` lifts each policy, wherever the two stand. */
function before(cx: Context, target: Target): Check[] {
  const { guards, handler } = target;
  const setups = setupsFor(target, cx);
  const inherited = handler?.name
    ? [handler, ...isAction(target) ? [handler.owner!] : []].flatMap((it) =>
      it.inherited("Authorize", "AllowAnonymous")
    )
    : [];
  const all = [...guards, ...inherited];
  const checkOf = (verdict: Check["verdict"]) => (it: Guard): Check => ({
    verdict,
    by: typeof it === "string" ? it : it.label,
  });
  return [
    ...!handler && PROBES.test(target.path) ? [checkOf("waives")("a health check")] : [],
    ...setups.filter(({ isPolicy }) => isPolicy).map((it) => it.check(target)),
    ...all.filter(demands).map(checkOf("requires")),
    ...all.filter((it) => OPENING.test(plainName(it))).map(checkOf("waives")),
    ...setups.filter(({ isPolicy }) => !isPolicy).map((it) => it.check(target)),
    ...ownFilters(target, cx),
    ...credentialsTakenBy(target),
  ];
}

export const security: Security = {
  seesAll: true,
  before,
  judge(guard, cx, target) {
    const name = plainName(guard);
    if (/^AuthorizationLevel\.(Function|Admin|System|User)$/.test(name)) return "requires";
    if (name !== "AddEndpointFilter") {
      return demands(guard) || OPENING.test(name) || UNRELATED.test(name) ? "unrelated" : undefined;
    }
    const [filter] = cx.programIn(".").classesNamed(/<(\w+)/.exec(String(guard))?.[1] ?? "-");
    return filter ? judged(filter, target, cx).verdict : /validat/i.test(String(guard)) ? "unrelated" : "unknown";
  },
};
