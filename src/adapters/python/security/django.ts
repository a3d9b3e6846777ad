// https://www.django-rest-framework.org/api-guide/permissions/ and https://docs.djangoproject.com/en/stable/topics/auth/default/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target, Verdict } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import type { RestView } from "../contracts/rest_view.ts";
import { djangoSetting } from "../django_settings.ts";
import { imported } from "../libraries.ts";
import { decoratorChecks, doubted, methodChecks } from "./libraries.ts";

const LOGIN_MIDDLEWARE = "django.contrib.auth.middleware.LoginRequiredMiddleware";
const LENIENT_FIRST: Verdict[] = ["unrelated", "accepts", "unknown", "requires"];
const OF_ACCESS = /auth|login|sso|stronghold|lockdown|password|access|permission|restrict|token|jwt|oidc/i;
const BEFORE_HANDLERS = ["dispatch", "setup", "initial", "check_permissions", "perform_authentication"];
/** The libraries' views that are open by their own attributes. */
const OPEN_VIEWS =
  /^(Token\w{1,20}View|ObtainAuthToken|obtain_auth_token|LoginView|PasswordReset\w{0,20}View|Spectacular\w{1,20}View)$/;

/** The project's middleware. `LoginRequiredMiddleware` spares the REST framework and the views that opt out. */
export function djangoMiddlewareChecks(file: string, isSpared: boolean, cx: Context, target: Target): Check[] {
  const listed = djangoSetting("MIDDLEWARE", cx, file);
  if (!listed) {
    return djangoSetting("ROOT_URLCONF", cx, file) ? [] : [{ verdict: "unknown", by: "settings that were not found" }];
  }
  return listed.items.flatMap((entry): Check | [] => {
    const { word } = entry;
    if (word === LOGIN_MIDDLEWARE) return isSpared ? [] : { verdict: "requires", by: "LoginRequiredMiddleware" };
    const own = word ? imported(entry, cx) : entry;
    if (word && !own.declaration && !OF_ACCESS.test(word)) return [];
    const check = cx.judge(own.declaration ?? (word ? cx.library(word) : entry), target);
    // Django's sessions offer a user to every view, and that does not make each of them take credentials.
    return check.verdict === "accepts" ? [] : doubted(check);
  });
}

/** `A | B` lets through what either does, and `A & B` what both do. */
function permissionCheck(permission: Operand, cx: Context, target: Target): Check {
  const isChoice = permission.choices.length > 1;
  const sides = isChoice ? permission.choices : permission.conjuncts;
  if (sides.length < 2) return cx.judge(permission, target);
  const checks = sides.map((it) => permissionCheck(it, cx, target));
  const deciding = (isChoice ? LENIENT_FIRST : LENIENT_FIRST.toReversed())
    .map((verdict) => checks.find((it) => it.verdict === verdict));
  return deciding.find(Boolean) ?? checks[0]!;
}

function permissionChecks(view: RestView, target: Target): Check[] {
  const checksOf = (given: Operand[] = []) => given.map((it) => permissionCheck(it, view.cx, target));
  const own = checksOf(view.classes("permission_classes", "DEFAULT_PERMISSION_CLASSES"));
  const method = view.type?.member("get_permissions");
  if (view.type?.member("permission_classes")?.kind === "function") {
    return [{ verdict: "unknown", by: "permission_classes" }];
  }
  if (!method) return own;
  const { answer, self } = view.run(method);
  const assigned = method.assigns("permission_classes") ? checksOf(self.get("permission_classes").items) : own;
  const checks = answer.kind === "list" && answer.items.every(({ kind }) => kind !== "unknown")
    ? checksOf(answer.items)
    : assigned;
  // Where more than the action and the verb decides, the lists of several branches are mixed.
  const isMixed = method.uses("user query_params settings SAFE_METHODS") ||
    (checks.some(({ verdict }) => verdict === "unrelated") && checks.some(({ verdict }) => verdict === "requires"));
  return isMixed ? [{ verdict: "unknown", by: method.name }] : checks;
}

export function djangoChecks(view: RestView, target: Target): Check[] {
  const { cx, type, handler, holder, isRest } = view;
  if (view.is(OPEN_VIEWS) && !view.option("permission_classes")) return [{ verdict: "waives", by: holder!.name }];
  const optsOut = [handler, type, type?.member("dispatch")].some((it) => it?.uses("login_not_required"));
  return [
    ...djangoMiddlewareChecks(view.file, isRest || optsOut, cx, target),
    ...isRest ? permissionChecks(view, target) : [],
    ...methodChecks(type, BEFORE_HANDLERS, cx, target),
    ...decoratorChecks(cx, target),
    ...type && !handler ? [{ verdict: "unrelated" as const, by: type.name, isOfHandler: true }] : [],
    ...view.extendsUnknown ? [{ verdict: "unknown" as const, by: "a base that is not in the scanned code" }] : [],
  ];
}
