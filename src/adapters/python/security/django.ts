// https://www.django-rest-framework.org/api-guide/permissions/ and https://docs.djangoproject.com/en/stable/topics/auth/default/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import type { RestView } from "../contracts/rest_view.ts";
import { djangoSetting } from "../django_settings.ts";
import { imported } from "../routes.ts";
import { decoratorChecks, doubted, methodChecks } from "./libraries.ts";

const LOGIN_MIDDLEWARE = "django.contrib.auth.middleware.LoginRequiredMiddleware";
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
    const check = cx.judge(own.declaration ?? (word ? cx.library(word) : entry), target);
    // Django's sessions offer a user to every view, and that does not make each of them take credentials.
    return check.verdict === "accepts" ? [] : doubted(check);
  });
}

/** `A | B` lets through what either does. */
function permissionCheck(permission: Operand, cx: Context, target: Target): Check {
  const choices = permission.choices.map((it) => cx.judge(it, target));
  if (choices.length < 2) return cx.judge(permission, target);
  const verdict = (["unrelated", "accepts", "unknown"] as const).find((it) =>
    choices.some((choice) => choice.verdict === it)
  );
  return { verdict: verdict ?? "requires", by: permission.label };
}

function permissionChecks(view: RestView, target: Target): Check[] {
  const { cx, type } = view;
  const own =
    view.classes("permission_classes", "DEFAULT_PERMISSION_CLASSES")?.map((it) => permissionCheck(it, cx, target)) ??
      [];
  const chosen = view.answerOf("get_permissions");
  if (!chosen) return own;
  const checks = chosen.items.map((it) => cx.judge(it, target));
  const isSettled = chosen.kind === "list" && !type!.member("get_permissions")!.assigns("permission_classes");
  const isAgreed = checks.every(({ verdict }) => verdict === checks[0]!.verdict) &&
    (checks.length > 0 || type!.member("get_permissions")!.code?.results.length === 1);
  return isSettled && isAgreed ? checks : [{ verdict: "unknown", by: "get_permissions" }];
}

export function djangoChecks(view: RestView, target: Target): Check[] {
  const { cx, type, handler, holder, isRest } = view;
  if (view.extends(OPEN_VIEWS) || OPEN_VIEWS.test(holder?.name ?? "")) {
    if (!view.option("permission_classes")) return [{ verdict: "waives", by: holder!.name }];
  }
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
