// Which verbs a Django or Django REST framework view accepts, and through which function.
import type { Parameter } from "../../inventory/types.ts";
import type { Route } from "../../model/facts.ts";
import {
  accessAnnotations,
  guardsIn,
  handlerIn,
  HTTP_VERBS,
  inputsRead,
  type RequestShape,
  verbsAccepted,
  verbsIn,
} from "../../model/handlers.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";

export type View = Omit<Route, "paths" | "site">;

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(request\.)?(GET|query_params)$/,
  header: /^(request\.)?headers$/,
  method: /^method$/,
};
const RESTRICTIONS: Record<string, string[]> = { require_GET: ["GET"], require_safe: ["GET"], require_POST: ["POST"] };

/** What the libraries' own views answer, by a word in their names. */
const LIBRARY_VERBS: [RegExp, string[]][] = [
  [/(List|Retrieve)\w{0,40}APIView$/, ["GET"]],
  [/Create\w{0,40}APIView$|^Token\w+View$|^ObtainAuthToken$|^LogoutView$/, ["POST"]],
  [/Update\w{0,40}APIView$/, ["PUT", "PATCH"]],
  [/DestroyAPIView$/, ["DELETE"]],
  [
    /^(Template|Redirect|List|Detail|\w*Archive\w{0,40}|Filter|SingleTable|Password\w+(Done|Complete)|Spectacular\w+)View$|Catalog$/,
    ["GET"],
  ],
  [/^(Form|Create|Update|Delete|Login|PasswordReset|PasswordResetConfirm|PasswordChange|\w*GraphQL)View$/, [
    "GET",
    "POST",
  ]],
];

/** The names of the libraries' classes above a class. */
export function libraryBases(type: Declaration): string[] {
  return type.lineage.flatMap(({ bases }) => bases).filter(({ kind }) => kind === "library").map(({ origin }) =>
    origin!.split(".").at(-1)!
  );
}

/** A view class's method for a verb or an action, with the class's guards, filters and serializer. */
export function classView(holder: Operand, name: string, verbs: string[]): View {
  const type = holder.declaration;
  const method = type?.member(name);
  const handler = method?.kind === "function" ? method : undefined;
  const allowed = holder.get("http_method_names");
  const permissions = handler?.annotation("action")?.at("permission_classes");
  return {
    verbs: verbs.filter((verb) => !allowed.exists || verbsIn(allowed).includes(verb)),
    handler: handler ?? `${holder.name}.${name}`,
    description: handler?.doc ?? type?.doc,
    guards: [
      ...type?.lineage.flatMap(({ bases }) => bases).map((base) => base.name).filter((base) =>
        /(Required|Test|Permission\w{0,40})Mixin$/.test(base)
      ) ?? [],
      ...guardsIn((permissions?.exists ? permissions : holder.get("permission_classes")).items),
      ...handler ? accessAnnotations(handler) : [],
    ],
    inputs: () => ({
      parameters: [...inputsRead(handler, REQUEST).parameters ?? [], ...name === "list" ? listParameters(holder) : []],
      body: /^(create|update|partial_update|post|put|patch)$/.test(name) && holder.get("serializer_class").exists
        ? holder.get("serializer_class").name
        : undefined,
    }),
  };
}

// https://www.django-rest-framework.org/api-guide/filtering/
function listParameters(holder: Operand): Parameter[] {
  const filters = holder.get("filterset_class").declaration;
  const listed = [holder.get("filterset_fields"), ...filters ? [filters.value.get("Meta").get("fields")] : []].filter((
    { kind },
  ) => kind === "list");
  const names = [
    ...listed.flatMap(({ words }) => words),
    ...filters?.fields.filter(({ value }) => /Filter$/.test(value.name)).map(({ name }) => name) ?? [],
    ...holder.get("search_fields").exists ? ["search"] : [],
    ...holder.get("ordering_fields").exists ? ["ordering"] : [],
  ];
  const read = inputsRead(holder.declaration?.member("get_queryset"), { ...REQUEST, traced: ["this"] }).parameters ??
    [];
  return [...names.map((name): Parameter => ({ name, in: "query", required: false })), ...read];
}

/** What a URL pattern's view answers. */
export function viewsOf(view: Operand, wrappers: string[] = []): View[] {
  const made = view.call as Call | undefined;
  if (made?.name === "as_view") return classViews(made).map((it) => ({ ...it, guards: [...wrappers, ...it.guards!] }));
  const inner = made?.positional.find(({ call }) => call?.name === "as_view" || call?.at(0).call?.name === "as_view");
  if (inner && wrappers.length < 8) return viewsOf(inner, [...wrappers, made!.name]);
  const { handler, guards } = handlerIn(view);
  const declared = typeof handler === "object" ? handler : undefined;
  const restriction = declared?.annotation("require_http_methods", "api_view", ...Object.keys(RESTRICTIONS));
  const verbs = restriction
    ? RESTRICTIONS[restriction.name] ?? verbsIn(restriction.at(0, "http_method_names"), ["GET"])
    : verbsAccepted(handler, REQUEST);
  return [{
    verbs,
    handler,
    guards: [...guards, ...declared ? accessAnnotations(declared) : []],
    inputs: () => inputsRead(handler, REQUEST),
  }];
}

function classViews(call: Call): View[] {
  const { receiver: holder } = call;
  const actions = call.at("actions", 0).entries;
  if (actions.length > 0) {
    return actions.map(([verb, action]) => classView(holder, action.word ?? verb, [verb.toUpperCase()]));
  }
  const type = holder.declaration;
  const inherited = (type ? libraryBases(type) : [holder.name]).flatMap((name) =>
    LIBRARY_VERBS.flatMap(([pattern, verbs]) => pattern.test(name) ? verbs : [])
  );
  const verbs = HTTP_VERBS.filter((verb) =>
    inherited.includes(verb) || type?.member(verb.toLowerCase())?.kind === "function"
  );
  if (verbs.length > 0) return verbs.map((verb) => classView(holder, verb.toLowerCase(), [verb]));
  return [classView(holder, "dispatch", verbsAccepted(type?.member("dispatch"), REQUEST))];
}
