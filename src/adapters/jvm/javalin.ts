import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../code/ir/text.ts";
import { guardsIn, HTTP_VERBS, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { once } from "../shared/remembered.ts";
import { CONTRACT } from "./javalin_bodies.ts";
import { checksOf } from "./security/javalin_security.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^queryParams?(AsClass)?$/,
  header: /^headerAsClass$/,
  // With a value, `header` sets one of the response.
  more: (reads) =>
    reads.filter(({ path, args }) => path.join() === "header" && args?.positional.length === 1)
      .map(({ args }) => ({ name: args!.at(0).word ?? "", in: "header", required: false })),
  cookie: /^cookie$/,
  contract: { ...CONTRACT, checks: (cx, target) => checksOf(target.guards, cx, target) },
  bindsBody: /^body(AsClass|Validator)$/,
};
/** `{id}`, `<path>` for one that may hold slashes, and the `:id` of early versions. */
const SYNTAX: PathSyntax = {
  convert: (piece) => BRACES.convert(piece.replace(/<([\w-]+)>|(?<![^/]):([\w-]+)/g, "{$1$2}")),
};
const DECLARING = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "ws", "sse", "crud"].join(" ");
const VERBS: Record<string, string> = { ws: "WS", sse: "GET" };
/** The methods of a `CrudHandler`, each with its verb and whether its path ends in the identifier. */
const CRUD: [method: string, verb: string, isSingle: boolean][] = [
  ["getAll", "GET", false],
  ["create", "POST", false],
  ["getOne", "GET", true],
  ["update", "PATCH", true],
  ["delete", "DELETE", true],
];

/** Where routes go. The paths of open groups are kept as text, because `crud` cuts the last part off. */
interface Group {
  router: Router;
  prefixes: Text[];
}

/** The functions of `ApiBuilder` have no object to keep this in. */
interface Builder {
  open: Group[];
  hasRoutes?: boolean;
}

const newBuilder = (): Builder => ({ open: [] });

function current(cx: Context): Group {
  return cx.state(newBuilder).open.at(-1) ?? { router: cx.routes.router(SYNTAX), prefixes: [[""]] };
}

function runGroup(group: Group, body: Operand, cx: Context): void {
  const { open } = cx.state(newBuilder);
  open.push(group);
  if (body.kind === "object") body.send("addEndpoints");
  else body.invoke();
  open.pop();
}

function below({ prefixes }: Group, paths: Text[]): Text[] {
  return prefixes.flatMap((prefix) => paths.map((path) => joinText(prefix, "/", path)));
}

/** A role that comes out of a spread list is written nowhere here, and goes by its enum's case. */
function nameOfRole(role: Operand): Guard | [] {
  return guardsIn([role])[0] ?? role.word ?? [];
}

/** The arguments are a path, which a group may leave out, a handler, and roles. */
function declare(group: Group, call: Call, cx: Context): void {
  const { positional, name } = call;
  const hasPath = positional.length > 1 && !/^(function|object)$/.test(call.at(0).kind);
  const [paths, rest] = [below(group, hasPath ? call.at(0).texts : [[""]]), positional.slice(hasPath ? 1 : 0)];
  const [handler] = rest;
  if (!handler) return;
  cx.state(newBuilder).hasRoutes = true;
  const guards = rest.slice(1).flatMap(nameOfRole);
  if (name !== "crud") {
    const route = routeOf(call, [VERBS[name] ?? name.toUpperCase()], paths, [handler], REQUEST);
    return void cx.routes.add(group.router, { ...route, guards });
  }
  const collections = paths.map((path) => mapText(path, (it) => it.replace(/[{:][\w-]+\}?\/*$/, "")));
  for (const [method, verb, isSingle] of CRUD) {
    const route = routeOf(call, [verb], isSingle ? paths : collections, [handler.get(method)], REQUEST);
    cx.routes.add(group.router, { ...route, guards });
  }
}

function setContextPath({ router }: Group, call: Call): void {
  router.prefixes = call.prefixes(0);
}

/** The application, its configuration and that one's routing, which all lead to the same routes. */
const application: Api<Group> = {
  types: ["Javalin", "JavalinConfig", "RoutesConfig", "JavalinDefaultRouting", "JavalinDefaultRoutingApi"],
  create: (cx) => ({ router: cx.routes.router(SYNTAX, { isApp: true }), prefixes: [[""]] }),
  fields: each("router routing routes unsafe", (self: Group, cx: Context) => cx.handle(application, self)),
  methods: {
    ...each(DECLARING, declare),
    ...each("routes apiBuilder", (self: Group, call: Call, cx: Context) => runGroup(self, call.at(0), cx)),
    ...each("addHandler addHttpHandler", (self: Group, call: Call, cx: Context) => {
      cx.routes.add(self.router, routeOf(call, verbsIn(call.at(0)), call.at(1).texts, [call.at(2)], REQUEST));
    }),
    ...each("before after beforeMatched afterMatched wsBefore wsAfter wsBeforeUpgrade", () => {}),
    "mount": (self, call, cx) => void call.at(-1).invoke([cx.handle(application, self)]),
    "contextPath=": setContextPath,
  },
};

function create(call: Call, cx: Context): Operand {
  const app = cx.handle(application, application.create(cx));
  if (call.at(0).kind === "function") call.at(0).invoke([app]);
  return app;
}

function openPath(call: Call, cx: Context): void {
  if (call.positional.length !== 2) return;
  const group = current(cx);
  runGroup({ ...group, prefixes: below(group, call.at(0).texts) }, call.at(1), cx);
}

function callBuilder(call: Call, cx: Context): void {
  if (call.name === "path") openPath(call, cx);
  else declare(current(cx), call, cx);
}

const importers = once((cx) => new Set(cx.programIn(".").filesUsing("ApiBuilder")));

/** A name that a wildcard imports has no origin, so its file has to name `ApiBuilder`. */
function callImported(call: Call, cx: Context): void {
  if (importers(cx).has(cx.file)) callBuilder(call, cx);
}

/** Routes that are described, where none is seen to be declared, are added by a plugin or by the project's own means. */
function reportUnseenRoutes(program: Program, cx: Context): void {
  const [file] = cx.state(newBuilder).hasRoutes ? [] : program.filesUsing("OpenApiResponse OpenApiParam");
  if (file) cx.gap("unread routes", "It is not known how the described routes reach Javalin", { file, line: 1 });
}

export const javalin: Adapter = {
  name: "Javalin",
  docs: "https://javalin.io/documentation",
  finds: ["endpoints"],
  packages: /^io\.javalin:javalin/,
  imports: /^import (static )?io\.javalin\./,
  triggers:
    /\bJavalin\b(?![;\n.])|\bJavalin\s*\.(?:create|start)|\b(?:JavalinConfig|RoutesConfig|JavalinDefaultRouting\w*)\b(?![;\n])|(?:^[ \t]{1,80}|ApiBuilder\.|[{)] |-> |else )(?:path|get|post|put|patch|delete|crud|ws|sse)\(/m,
  apis: [application],
  scan: reportUnseenRoutes,
  // Its only guards are roles, which a route's own checks judge together.
  security: {
    seesAll: true,
    judge: (guard) => typeof guard === "object" && "positional" in guard ? undefined : "unrelated",
  },
  rules: [
    rule(/\bJavalin\.\w+$/, "create createAndStart start", create),
    rule(/\bApiBuilder\.\w+$/, `path ${DECLARING}`, callBuilder),
    rule(/^\w+$/, `path ${DECLARING}`, callImported),
  ],
};
