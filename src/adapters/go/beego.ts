import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { capitalized, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { addHandler } from "./routers.ts";

const BEEGO = /beego(\/server\/web)?\.\w+$/;

/** `?:id` is optional, and `:id:int` has a type. */
const SYNTAX: PathSyntax = {
  convert: (piece) => COLON.convert(piece.replace(/(:\w+):(?:int|string)\b/g, "$1").replace(/\?(:\w+)/g, "$1?")),
};

type Declare = (router: Router, call: Call, cx: Context) => void;

/** The verbs and their methods, from `"get,post:List;delete:Remove"` or else from the methods that are named like verbs. */
function mappings(call: Call, cx: Context): [verbs: string[], handler: Declaration | string][] {
  const controller = call.at(1).declaration;
  const given = call.at(2).word;
  if (!given) {
    return HTTP_VERBS.flatMap((verb) => {
      const method = controller?.member(capitalized(verb));
      return method ? [[[verb], method]] : [];
    });
  }
  return given.split(";").map((mapping) => {
    const [verbs, name = ""] = mapping.split(":");
    return [verbsIn(cx.value(verbs), ["ANY"]), controller?.member(name) ?? name];
  });
}

const addController: Declare = (router, call, cx) => {
  const found = mappings(call, cx);
  for (const [verbs, handler] of found.length > 0 ? found : [[["ANY"], undefined] as [string[], undefined]]) {
    cx.routes.add(router, { verbs, paths: call.at(0).texts, handler, site: call.site });
  }
};

function adding(verb: string): Declare {
  return (router, call, cx) =>
    void addHandler(router, { verbs: [verb], paths: call.at(0).texts, handlers: [call.at(1)] }, call, cx);
}

const unread: Declare = (_, call, cx) =>
  cx.gap(
    "unread routes",
    "Routes that Beego takes from comments or from the names of methods are not listed",
    call.site,
  );

/** By the name of the package's function. A namespace has each as a method, and takes each as an option with `NS` before it. */
const DECLARING: [name: string, declare: Declare][] = [
  ["Router", addController],
  ["Handler", adding("ANY")],
  ...[...HTTP_VERBS, "ANY"].flatMap((verb) =>
    ["", "Ctrl"].map((start): [string, Declare] => [start + capitalized(verb), adding(verb)])
  ),
  ...["Include", "AutoRouter", "AutoPrefix", "RESTRouter"].map((name): [string, Declare] => [name, unread]),
];

/** What an option does to the namespace that is given it. */
const option: Api<(router: Router) => void> = { create: () => () => {}, methods: {} };

function mountAll(parent: Router, call: Call, cx: Context): void {
  for (const child of call.positional.flatMap((it) => it.states(namespace))) cx.routes.mount(parent, [[""]], child);
}

const namespace: Api<Router> = {
  create: (cx) => cx.routes.router(SYNTAX),
  methods: { ...Object.fromEntries(DECLARING), Namespace: mountAll },
};

function withOptions(router: Router, call: Call): Router {
  for (const apply of call.positional.slice(1).flatMap((it) => it.states(option))) apply(router);
  return router;
}

const newApp = (cx: Context) => cx.routes.router(SYNTAX, { isApp: true });

export const beego: Adapter = {
  name: "Beego",
  docs: "https://pkg.go.dev/github.com/beego/beego/v2/server/web",
  finds: ["endpoints"],
  packages: /^github\.com\/(beego|astaxie)\/beego(\/v\d+)?$/,
  triggers:
    /\b(?:beego|web)\.(?:\w{0,4}Router|\w{0,3}Namespace|Include|AutoPrefix|Handler|(?:Ctrl)?(?:Get|Post|Put|Patch|Delete|Any))\(/,
  apis: [namespace],
  rules: [
    ...DECLARING.flatMap(([name, declare]) => [
      rule(BEEGO, name, (call, cx) => declare(newApp(cx), call, cx)),
      rule(BEEGO, `NS${name}`, (call, cx) => cx.handle(option, (router) => declare(router, call, cx))),
    ]),
    rule(
      BEEGO,
      "NSNamespace",
      (call, cx) => cx.handle(option, (router) => withOptions(cx.routes.group(router, call.at(0).texts), call)),
    ),
    rule(
      BEEGO,
      "NewNamespace",
      (call, cx) => cx.handle(namespace, withOptions(cx.routes.router(SYNTAX, { prefixes: call.at(0).texts }), call)),
    ),
    rule(BEEGO, "AddNamespace", (call, cx) => mountAll(newApp(cx), call, cx)),
  ],
};
