// Which verbs a Django or Django REST framework view accepts, and through which function.
import { type Guard, nameOfGuard } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import {
  accessAnnotations,
  guardsIn,
  handlerIn,
  HTTP_VERBS,
  inputsRead,
  type RequestShape,
  verbsAccepted,
  verbsIn,
} from "../shared/handlers.ts";
import { lookUp } from "../shared/wire/classes.ts";
import { djangoContract } from "./contracts/django.ts";
import { hasMethod, libraryBases } from "./libraries.ts";
import { onlyShown } from "./security/libraries.ts";

export type View = Omit<Route, "paths" | "site">;

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(request\.)?(GET|query_params)$/,
  header: /^(request\.)?headers$/,
  cookie: /^(request\.)?COOKIES$/,
  method: /^method$/,
};
const RESTRICTIONS = new Map([["require_GET", ["GET"]], ["require_safe", ["GET"]], ["require_POST", ["POST"]]]);
const MAX_WRAPPERS = 8;

/** What the libraries' own views answer, by a word in their names. */
const LIBRARY_VERBS: [RegExp, string[]][] = [
  [/(List|Retrieve)\w{0,40}APIView$/, ["GET"]],
  [/Create\w{0,40}APIView$|^Token\w+View$|^ObtainAuthToken$|^obtain_auth_token$|^LogoutView$/, ["POST"]],
  [/Update\w{0,40}APIView$/, ["PUT", "PATCH"]],
  [/DestroyAPIView$/, ["DELETE"]],
  [/^(Base)?(Template|Redirect|List|Detail|DateDetail|\w{0,40}Archive\w{0,40}|Filter|SingleTable)View$/, ["GET"]],
  [/^(Password\w+(Done|Complete)|Spectacular\w+)View$|Catalog$|^Feed$|^SwaggerUIView$/, ["GET"]],
  [/^(Base|Process)?(Form|Create|Update|Delete)View$|(GraphQL|Wizard)View$/, ["GET", "POST"]],
  [/^(Login|Signup|PasswordReset|PasswordResetConfirm|PasswordChange)View$/, ["GET", "POST"]],
];

/** The views whose names alone would mislead, or say nothing. */
const VERBS_BY_ORIGIN: [RegExp, string[]][] = [
  [/^(dj_)?rest_auth\..{0,40}UserDetailsView$/, ["GET", "PUT", "PATCH"]],
  [/^(dj_)?rest_auth\..{0,40}SocialAccountListView$/, ["GET"]],
  [/^((dj_)?rest_auth|knox|django_rest_passwordreset|rest_framework_jwt|rest_framework_simplejwt)\./, ["POST"]],
  [/^oauth2_provider\..{0,40}TokenView$/, ["POST"]],
  [/^drf_yasg\.|^django\.contrib\.sitemaps\.views\.|^health_check\./, ["GET"]],
];

function libraryVerbs(view: Operand): string[] {
  const type = view.declaration;
  const origins = type ? libraryBases(type).map(({ origin }) => origin) : [view.origin ?? view.name];
  return origins.flatMap((origin) => {
    const name = origin.split(".").at(-1)!;
    return lookUp(VERBS_BY_ORIGIN, origin) ??
      LIBRARY_VERBS.flatMap(([pattern, verbs]) => pattern.test(name) ? verbs : []);
  });
}

/** A view class's method for a verb or an action, with the class's guards, filters and serializer. */
export function classView(holder: Operand, name: string, verbs: string[]): View {
  const type = holder.declaration;
  const method = type?.member(name);
  const handler = method?.kind === "function" ? method : undefined;
  const allowed = verbsIn(holder.get("http_method_names"));
  const permissions = handler?.annotation("action")?.at("permission_classes");
  return {
    ...djangoContract(holder, name),
    verbs: verbs.flatMap((verb) =>
      allowed.length === 0 || allowed.includes(verb) ? verb : verb === "ANY" ? allowed : []
    ),
    handler: handler ?? `${holder.name}.${name}`,
    description: handler?.doc ?? type?.doc,
    guards: [
      ...type ? classGuards(type, name) : [],
      ...guardsIn((permissions?.exists ? permissions : holder.get("permission_classes")).items).map(onlyShown),
      ...handler ? accessAnnotations(handler) : [],
    ],
    inputs: () => ({
      parameters: inputsRead(handler, REQUEST).parameters,
      body: /^(create|update|partial_update|post|put|patch)$/.test(name) && holder.get("serializer_class").exists
        ? holder.get("serializer_class").name
        : undefined,
    }),
  };
}

/** The mixins that restrict access, and the decorators that `method_decorator` puts on the way to a method. */
function classGuards(type: Declaration, method: string): Guard[] {
  const mixins = type.lineage.flatMap(({ bases }) => bases);
  const decorators = [
    ...type.inherited("method_decorator").filter((it) => ["dispatch", method].includes(it.at("name", 1).word ?? "")),
    ...["dispatch", method].flatMap((name) => type.member(name)?.annotated("method_decorator") ?? []),
  ];
  return [
    ...mixins.filter(({ name }) => /(Required|Test|Permission\w{0,40})Mixin$/.test(name))
      // What the project's own mixin does shows in the methods that it gives the view.
      .map((value) => value.declaration ? onlyShown(value) : { name: value.name, label: value.name, value }),
    ...guardsIn(decorators.map((it) => it.at(0))).filter((it) => /required|passes_test/.test(it.name)),
  ];
}

/** What a URL pattern's view answers. */
export function viewsOf(view: Operand, wrappers: Guard[] = []): View[] {
  const made = (view.chain.findLast(({ name }) => name === "as_view") ?? view.call) as Call | undefined;
  if (made?.name === "as_view") return classViews(made).map((it) => ({ ...it, guards: [...wrappers, ...it.guards!] }));
  const inner = made?.positional.find(({ call }) => call?.name === "as_view" || call?.at(0).call?.name === "as_view");
  if (inner && wrappers.length < MAX_WRAPPERS) {
    return viewsOf(inner, [...wrappers, { name: made!.name, label: made!.name, value: view }]);
  }
  const { handler, guards } = handlerIn(view);
  const declared = typeof handler === "object" ? handler : undefined;
  const restricted = [...guards.flatMap((it) => RESTRICTIONS.get(nameOfGuard(it)) ?? []), ...allowedBy(declared)];
  const verbs = [restricted, libraryVerbs(view)].find(({ length }) => length > 0) ?? verbsAccepted(handler, REQUEST);
  return [{
    ...djangoContract(declared ? undefined : view, ""),
    verbs,
    handler,
    guards: [...guards, ...declared ? accessAnnotations(declared) : []].filter((it) =>
      !RESTRICTIONS.has(nameOfGuard(it))
    ),
    inputs: () => inputsRead(handler, REQUEST),
  }];
}

/** The verbs to which a decorator restricts a function. */
function allowedBy(view: Declaration | undefined): string[] {
  const restriction = view?.annotation("require_http_methods", "api_view", ...RESTRICTIONS.keys());
  if (!restriction) return [];
  return RESTRICTIONS.get(restriction.name) ??
    verbsIn(restriction.at(0, "http_method_names", "request_method_list"), ["GET"]);
}

function classViews(call: Call): View[] {
  const { receiver: holder } = call;
  const actions = call.at("actions", 0).entries;
  if (actions.length > 0) {
    return actions.map(([verb, action]) => classView(holder, action.word ?? verb, [verb.toUpperCase()]));
  }
  const type = holder.declaration;
  const inherited = libraryVerbs(holder);
  const verbs = verbsIn(call.at("http_method_names"), HTTP_VERBS).filter((verb) =>
    type?.member(verb.toLowerCase()) ? hasMethod(type, verb.toLowerCase()) : inherited.includes(verb)
  );
  if (verbs.length > 0) return verbs.map((verb) => classView(holder, verb.toLowerCase(), [verb]));
  return [classView(holder, "dispatch", verbsAccepted(type?.member("dispatch"), REQUEST))];
}
