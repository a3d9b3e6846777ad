import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { joinText } from "../../code/ir/text.ts";
import { capitalized, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { addHandler, addRoute, TYPED_COLON } from "./routers.ts";

const BEEGO = /beego(\/server\/web)?\.\w+$/;
/** The methods that every controller has, which are no actions. */
const HOOKS = /^(Init|Prepare|Finish|URLMapping|Render|Get|Post|Put|Patch|Delete|Head|Options)$/;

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

function addController(router: Router, call: Call, cx: Context, paths = call.at(0).texts): void {
  const found = mappings(call, cx);
  for (const [verbs, handler] of found.length > 0 ? found : [[["ANY"], undefined] as [string[], undefined]]) {
    addRoute(router, { verbs, paths, handler, site: call.site }, cx);
  }
}

function adding(verb: string): Declare {
  return (router, call, cx) =>
    void addHandler(router, { verbs: [verb], paths: call.at(0).texts, handlers: [call.at(1)] }, call, cx);
}

/** `bee` turns the comments of a controller into a table in the package `routers`, if it has been run. */
const addIncluded: Declare = (router, call, cx) => {
  const isTable = (file: string) => /commentsRouter\w{0,200}\.go$/.test(file);
  const additions = cx.programIn(cx.projectOf(cx.file)).within(isTable).callsOf("append");
  for (const { declaration } of call.positional) {
    const isOwn = (addition: Call) => addition.at(0).path.at(-1)?.endsWith(`:${declaration?.name}`);
    const rows = additions.filter(isOwn).map((addition) => addition.at(1));
    if (rows.length === 0) cx.gap("unread routes", "Routes that Beego takes from comments are not listed", call.site);
    for (const row of rows) {
      const handler = declaration?.member(row.get("Method").word ?? "");
      const verbs = verbsIn(row.get("AllowHTTPMethods"), ["ANY"]);
      addRoute(router, { verbs, paths: row.get("Router").texts, handler, site: handler?.site ?? row.site }, cx);
    }
  }
};

/** Each method of a controller answers under the names of both, in lower case. */
const addAutomatic: Declare = (router, call, cx) => {
  const controller = call.at(-1).declaration;
  const group = cx.routes.group(router, call.positional.length > 1 ? call.at(0).texts : [[""]]);
  const isAction = ({ name }: Declaration) => /^[A-Z]/.test(name) && !HOOKS.test(name);
  if (!controller) cx.gap("computed routes", "This controller is not known", call.site);
  for (const handler of controller?.methods.filter(isAction) ?? []) {
    const path = `${controller!.name.replace(/Controller$/, "")}/${handler.name}`.toLowerCase();
    addRoute(group, { verbs: ["ANY"], paths: [[path]], handler, site: handler.site }, cx);
  }
};

const addRestful: Declare = (router, call, cx) =>
  addController(router, call, cx, call.at(0).texts.flatMap((it) => [it, joinText(it, "/:objectId")]));

/** By the name of the package's function. A namespace has each as a method, and takes each as an option with `NS` before it. */
const DECLARING: [name: string, declare: Declare][] = [
  ["Router", addController],
  ["Handler", adding("ANY")],
  ...[...HTTP_VERBS, "ANY"].flatMap((verb) =>
    ["", "Ctrl"].map((start): [string, Declare] => [start + capitalized(verb), adding(verb)])
  ),
  ["Include", addIncluded],
  ["AutoRouter", addAutomatic],
  ["AutoPrefix", addAutomatic],
  ["RESTRouter", addRestful],
];

/** What an option does to the namespace that is given it. */
const option: Api<(router: Router) => void> = { create: () => () => {}, methods: {} };

function mountAll(parent: Router, call: Call, cx: Context): void {
  for (const child of call.positional.flatMap((it) => it.states(namespace))) cx.routes.mount(parent, [[""]], child);
}

const namespace: Api<Router> = {
  create: (cx) => cx.routes.router(TYPED_COLON),
  methods: { ...Object.fromEntries(DECLARING), Namespace: mountAll },
};

function withOptions(router: Router, call: Call): Router {
  for (const apply of call.positional.slice(1).flatMap((it) => it.states(option))) apply(router);
  return router;
}

const newApp = (cx: Context) => cx.routes.router(TYPED_COLON, { isApp: true });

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
      (call, cx) =>
        cx.handle(namespace, withOptions(cx.routes.router(TYPED_COLON, { prefixes: call.at(0).texts }), call)),
    ),
    rule(BEEGO, "AddNamespace", (call, cx) => mountAll(newApp(cx), call, cx)),
  ],
};
