import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { perVerb, type RequestShape, verbsIn } from "../shared/handlers.ts";
import { decorating, reportUnseenRoutes } from "./libraries.ts";
import { NAME_THEN_TYPE } from "./regex_paths.ts";
import { addView } from "./routes.ts";
import { KNOWN_GUARDS } from "./security/libraries.ts";

const REQUEST: RequestShape = { traced: [0], query: /^args$/, header: /^headers$/ };

/** A version stands before all prefixes, wherever it is given. */
interface Placing {
  prefix: Text;
  version?: Text;
  versionPrefix?: Text;
}

/** An application, a blueprint, or a group of them. */
interface Holder extends Placing {
  router: Router;
  members: Holder[];
  /** The routes that have a version of their own, each in a router. */
  versioned: (Placing & { router: Router })[];
  /** Where it is registered. Routes may still be added after that. */
  places: (Placing & { router: Router })[];
}

function placingOf(call: Args | undefined, ...prefix: (string | number)[]): Placing {
  const given = (...where: (string | number)[]) =>
    call?.at(...where).kind === "absent" ? undefined : call?.at(...where);
  const version = given("version");
  return {
    prefix: given(...prefix)?.texts[0] ?? [""],
    version: version?.word ? [version.word.replace(/^v/, "")] : version?.texts[0],
    versionPrefix: given("version_prefix")?.texts[0],
  };
}

function pathOf({ prefix, version, versionPrefix = ["/v"] }: Placing): Text[] {
  return [version ? joinText(versionPrefix, version, "/", prefix) : prefix];
}

function nested(outer: Placing, inner: Placing): Placing {
  return {
    prefix: joinText(outer.prefix, "/", inner.prefix),
    version: inner.version ?? outer.version,
    versionPrefix: inner.versionPrefix ?? outer.versionPrefix,
  };
}

function newHolder(placing: Placing, isApp: boolean, cx: Context): Holder {
  const router = cx.routes.router(NAME_THEN_TYPE, { isApp });
  return { ...placing, router, members: [], versioned: [], places: isApp ? [{ ...placing, router }] : [] };
}

function register(app: Router, child: Holder, placing: Placing, cx: Context): void {
  child.places.push({ ...placing, router: app });
  cx.routes.mount(app, pathOf(placing), child.router);
  for (const it of child.versioned) cx.routes.mount(app, pathOf(nested(placing, it)), it.router);
  for (const member of child.members) register(app, member, nested(placing, member), cx);
}

function routerFor(self: Holder, call: Args, cx: Context): Router {
  const own = placingOf(call);
  if (!own.version) return self.router;
  const router = cx.routes.router(NAME_THEN_TYPE);
  self.versioned.push({ ...own, router });
  for (const place of self.places) cx.routes.mount(place.router, pathOf(nested(place, own)), router);
  return router;
}

/** `first` is the position of the path. */
function add(self: Holder, view: Operand, verbs: string[], call: Call, first: number, cx: Context): void {
  const place = {
    verbs: verbs.length > 0 ? verbs : verbsIn(call.at("methods", first + 1), ["GET"]),
    paths: call.at("uri", first).texts,
    site: call.site,
  };
  addView(routerFor(self, call, cx), view, place, REQUEST, cx);
}

function decorator(...verbs: string[]) {
  return (self: Holder, call: Call, cx: Context) => decorating((view) => add(self, view, verbs, call, 0, cx), cx);
}

const holdersIn = (given: Operand[]) => given.flatMap(({ items }) => items).flatMap((it) => it.states(holder));

const holder: Api<Holder> = {
  madeBy: ["sanic.Sanic", "sanic.app.Sanic", "sanic.Blueprint", "sanic.blueprints.Blueprint"],
  types: ["sanic.Sanic", "sanic.app.Sanic"],
  create(cx, call, origin = "") {
    const isApp = origin.endsWith("Sanic");
    return newHolder(placingOf(isApp ? undefined : call, "url_prefix", 1), isApp, cx);
  },
  methods: {
    ...perVerb((verb) => decorator(verb)),
    route: decorator(),
    websocket: decorator("WS"),
    add_route: (self, call, cx) => add(self, call.at("handler", 0), [], call, 1, cx),
    add_websocket_route: (self, call, cx) => add(self, call.at("handler", 0), ["WS"], call, 1, cx),
    ...each("blueprint register_blueprint", (self: Holder, call: Call, cx: Context) => {
      const [given, options] = [call.at("blueprint", 0), placingOf(call, "url_prefix")];
      for (const child of holdersIn([given])) {
        // The prefix of the registration replaces a blueprint's own, and stands before that of a group.
        const isReplaced = call.at("url_prefix").exists && child.members.length === 0;
        const placing = nested(options, { ...child, prefix: isReplaced ? [""] : child.prefix });
        register(self.router, child, { ...placing, version: options.version ?? child.version }, cx);
      }
      if (given.kind === "library" && holdersIn([given]).length === 0) reportUnseenRoutes(given, call.site, cx);
    }),
    append: (self, call) => void self.members.push(...holdersIn([call.at(0)])),
    copy(self, call, cx) {
      const { prefix, version = self.version, versionPrefix = self.versionPrefix } = placingOf(call, "url_prefix", 1);
      const isMoved = call.at("url_prefix", 1).exists;
      return cx.handle(holder, { ...self, prefix: isMoved ? prefix : self.prefix, version, versionPrefix });
    },
    "*": (_self, _call, cx) => cx.value(),
  },
};

export const sanic: Adapter = {
  name: "Sanic",
  docs: "https://sanic.dev/en/guide/best-practices/blueprints.html",
  finds: ["endpoints"],
  security: KNOWN_GUARDS,
  packages: /^sanic$/i,
  imports: /^(from|import) sanic\b/,
  triggers:
    /\b(?:Sanic|Blueprint|Blueprint\.group)\(|\.(?:blueprint|add_(?:websocket_)?route)\(|@[\w.]+\.(?:route|get|post|put|patch|delete|websocket)\(/,
  apis: [holder],
  rules: [
    rule(/^sanic\..{0,20}Blueprint\./, "group", (call, cx) => {
      const group = newHolder(placingOf(call, "url_prefix"), false, cx);
      return cx.handle(holder, { ...group, members: holdersIn(call.positional) });
    }),
    rule(/^sanic\./, "get_app", (_call, cx) => cx.handle(holder, newHolder({ prefix: [""] }, true, cx))),
  ],
};
