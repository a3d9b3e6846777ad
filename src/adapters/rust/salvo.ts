import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { joinText } from "../../code/ir/text.ts";
import { guardsIn, perVerb } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { handledBy, isUnread, verbsOf } from "./handlers.ts";
import { servesFiles } from "./method_routers.ts";
import { security } from "./security.ts";

/** Salvo wrote `<id:num>` before 0.76, and writes `{id:num}` since. */
const SYNTAX: PathSyntax = {
  convert: (piece) => BRACES.convert(piece.replace(/<([^<>]{1,200})>/g, "{$1}").replace(/\{\*\?/g, "{*")),
};

function addPath(self: Router, call: Call): void {
  self.prefixes = self.prefixes.flatMap((head) => call.at(0).texts.map((tail) => joinText(head, "/", tail)));
}

function addHoop(self: Router, call: Call, cx: Context): void {
  const guards = call.name.endsWith("_when") ? [call.at(0).label] : guardsIn([call.at(0)]);
  cx.routes.use(self, { guards, toAll: true });
}

function hoopAroundService(call: Call, cx: Context): void {
  for (const served of call.receiver.chain[0]?.at(0).states(router) ?? []) addHoop(served, call, cx);
}

function answering(verb: string) {
  return (self: Router, call: Call, cx: Context): void => {
    if (call.at(0).kind === "library" && servesFiles(call.at(0))) return;
    const handled = handledBy(call.at(0));
    cx.routes.add(self, { ...handled, verbs: verbsOf(handled, [verb]), paths: [[""]], site: call.site });
  };
}

function attach(self: Router, call: Call, cx: Context): void {
  for (const item of call.at(-1).items) {
    for (const child of item.states(router)) cx.routes.mount(self, [[""]], child);
    if (item.states(router).length > 0 || !isUnread(item) || item.name === "into_router") continue;
    cx.gap("computed routes", "The router that is attached here is not known", call.site);
  }
}

const MAKERS = ["new", "default", "with_path", "with_hoop", "with_hoop_when", "with_filter", "with_host", "with_port"];
/** Axum has a `Router` too. */
const HOMES = ["salvo.", "salvo.prelude.", "salvo.routing.", "salvo_core."];

const router: Api<Router> = {
  madeBy: MAKERS.flatMap((name) => HOMES.map((home) => `${home}Router.${name}`)),
  types: HOMES.map((home) => `${home}Router`),
  create(cx, call) {
    const made = cx.routes.router(SYNTAX, { isApp: call !== undefined });
    if (call?.name === "with_path") addPath(made, call);
    if (call?.name.startsWith("with_hoop")) addHoop(made, call, cx);
    return made;
  },
  methods: {
    ...perVerb(answering),
    ...each("goal handle", answering("ANY")),
    ...each("push unshift insert append extend", attach),
    ...each("hoop hoop_when", addHoop),
    path: addPath,
    then: (self, call, cx) => call.at(0).invoke([cx.handle(router, self)]),
  },
};

export const salvo: Adapter = {
  name: "Salvo",
  docs: "https://docs.rs/salvo/latest/salvo/struct.Router.html",
  finds: ["endpoints"],
  packages: /^salvo(_core)?$/,
  imports: /\buse salvo(_core)?\b/,
  triggers: /\bRouter::(?:new|with_\w{4,9})\(/,
  apis: [router],
  security,
  // A prelude of the project's own may hide where the name comes from.
  rules: [
    rule(/\bService\.new\(\)/, "hoop", hoopAroundService),
    rule(/^Router\.\w+$/, MAKERS.join(" "), (call, cx) => cx.handle(router, router.create(cx, call))),
  ],
};
