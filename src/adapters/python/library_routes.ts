// The routes that libraries add, where their documentation fixes them. A list is like `GET|PUT me/, POST login/`.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { djangoSetting } from "./django_settings.ts";

/** By the method that makes the router: https://fastapi-users.github.io/fastapi-users/latest/usage/routes/ */
const FASTAPI_USERS = new Map(Object.entries({
  get_auth_router: "POST /login, POST /logout",
  get_register_router: "POST /register",
  get_verify_router: "POST /request-verify-token, POST /verify",
  get_reset_password_router: "POST /forgot-password, POST /reset-password",
  get_users_router: "GET|PATCH /me, GET|PATCH|DELETE /{id}",
  get_oauth_router: "GET /authorize, GET /callback",
  get_oauth_associate_router: "GET /authorize, GET /callback",
}));

/** By the module that is included. */
const DJANGO_MODULES = new Map(Object.entries({
  // https://docs.djangoproject.com/en/stable/topics/auth/default/#using-the-views
  "django.contrib.auth.urls": "GET|POST login/, POST logout/, GET|POST password_change/, GET password_change/done/, " +
    "GET|POST password_reset/, GET password_reset/done/, GET|POST reset/<uidb64>/<token>/, GET reset/done/",
  "django.conf.urls.i18n": "POST setlang/",
  // https://dj-rest-auth.readthedocs.io/en/latest/api_endpoints.html
  "dj_rest_auth.urls": "POST login/, POST logout/, POST password/reset/, POST password/reset/confirm/, " +
    "POST password/change/, GET|PUT|PATCH user/",
  "dj_rest_auth.registration.urls": "POST /, POST verify-email/, POST resend-email/",
  // https://djoser.readthedocs.io/en/latest/getting_started.html#available-endpoints
  "djoser.urls.authtoken": "POST token/login/, POST token/logout/",
  "djoser.urls.jwt": "POST jwt/create/, POST jwt/refresh/, POST jwt/verify/",
  "knox.urls": "POST login/, POST logout/, POST logoutall/",
  "django_rest_passwordreset.urls": "POST /, POST confirm/, POST validate_token/",
  "django_prometheus.urls": "GET metrics",
}));

/** The routes of a router that a library makes for FastAPI. */
export function fastApiLibraryRoutes({ origin, call }: Operand): string | undefined {
  return origin?.startsWith("fastapi_users.") ? FASTAPI_USERS.get(call?.name ?? "") : undefined;
}

/** The routes of a library's module of URL patterns. */
export function djangoLibraryRoutes(module: string, cx: Context): string | undefined {
  if (/^djoser\.urls(\.base)?$/.test(module)) return djoserRoutes(cx);
  const listed = DJANGO_MODULES.get(module);
  const usesJwt = () => (djangoSetting("REST_AUTH", cx)?.get("USE_JWT") ?? djangoSetting("REST_USE_JWT", cx))?.flag;
  return module === "dj_rest_auth.urls" && usesJwt() ? `${listed}, POST token/verify/, POST token/refresh/` : listed;
}

/** Djoser's actions that take a POST. Some are named after the field by which users log in. */
export function djoserActionPaths(cx: Context): [action: string, paths: string[]][] {
  const [app, model = ""] = djangoSetting("AUTH_USER_MODEL", cx)?.word?.split(".") ?? [];
  const [models] = app ? cx.files(cx.projectOf(cx.file), `**/${app}/{models.py,models/__init__.py}`) : [];
  const field = models ? cx.exportsOf(models).get(model).get("USERNAME_FIELD") : undefined;
  const logins = field?.exists ? field.words : ["username"];
  const names = "activation resend_activation set_password reset_password reset_password_confirm " +
    "set_username reset_username reset_username_confirm";
  return names.split(" ").map((name) => [name, [...new Set(logins.map((login) => name.replace("username", login)))]]);
}

function djoserRoutes(cx: Context): string {
  const actions = djoserActionPaths(cx).flatMap(([, paths]) => paths).map((path) => `POST users/${path}/`);
  return ["GET|POST users/", "GET|PUT|PATCH|DELETE users/me/", "GET|PUT|PATCH|DELETE users/<id>/", ...actions].join(
    ", ",
  );
}

/** Adds a list of routes. Their handler goes by what was attached. */
export function addListed(router: Router, list: string, attached: Operand, cx: Context): void {
  const handler = attached.word ?? attached.call?.name ?? attached.label;
  for (const [verbs = "", path = ""] of list.split(", ").map((it) => it.split(" "))) {
    cx.routes.add(router, { verbs: verbs.split("|"), paths: [[path]], site: attached.site, handler });
  }
}
