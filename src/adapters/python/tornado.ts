import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import type { Reply } from "../../inventory/types.ts";
import { accessAnnotations, inputsRead, type RequestShape } from "../shared/handlers.ts";
import { jsonReply } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import { requestRead } from "./contracts/read_bodies.ts";
import { libraryBases, verbsAnswered } from "./libraries.ts";
import { REGEX } from "./regex_paths.ts";
import { ALL_GUARDS, decoratorChecks, methodChecks } from "./security/libraries.ts";
import { failuresOf } from "./wire/replies.ts";
import { pythonWire } from "./wire/values.ts";

const REQUEST: RequestShape = {
  traced: ["this"],
  query: /^get_(query_)?arguments?$/,
  header: /^request\.headers$/,
  cookie: /^get_(secure_|signed_)?cookie$/,
};
const UNNAMED_GROUP = /(?<!\\)\((?!\?)/g;

/** Groups without a name fill the parameters of the handler's method in order, and take their names. */
function named(pattern: Text, method: Declaration | undefined): Text {
  const names = method?.parameters.filter((it) => !it.has("rest")).map(({ name }) => name) ?? [];
  return mapText(
    pattern,
    (piece) => piece.replace(UNNAMED_GROUP, () => names.length > 0 ? `(?P<${names.shift()}>` : "("),
  );
}

function writtenBy(method: Declaration | undefined, cx: Context): Reply[] {
  const written = method?.code?.ownCalls("write finish").flatMap((call) => {
    const [body, status] = [call.at("chunk", 0), call.preceding("set_status")[0]?.at(0)];
    const isJson = body?.sources.some((it) => it.entries || /^(dumps|json_encode|dict)$/.test(it.call?.name ?? ""));
    const statuses = status ? statusesOf(status) : [200];
    return statuses.map((status) => isJson ? jsonReply(status, pythonWire(cx).ofValue(body!)) : { status });
  });
  return [...written ?? [], ...failuresOf(method)];
}

function addHandler(self: Router, pattern: Operand, given: Operand, cx: Context): void {
  const type = given.declaration;
  const bases = type ? libraryBases(type).map(({ name }) => name) : [given.name];
  if (bases.includes("StaticFileHandler")) return;
  const add = (verb: string, method?: Declaration) =>
    cx.routes.add(self, {
      verbs: [verb],
      paths: pattern.texts.map((text) => named(text, method)),
      site: given.site,
      handler: method ?? given.label,
      guards: method && accessAnnotations(method),
      inputs: () => inputsRead(method, REQUEST),
      request: (cx) => requestRead(method, REQUEST.traced, pythonWire(cx)),
      responses: (cx) => writtenBy(method, cx),
      checks: (
        cx,
        target,
      ) => [...decoratorChecks(cx, target), ...methodChecks(type, ["prepare", "initialize"], cx, target)],
    });
  if (bases.includes("WebSocketHandler")) return void add("WS", type?.member("open"));
  // An inherited `options` only answers the preflight requests of browsers.
  const isInherited = type?.lineage.slice(1).some((base) => base.member("options"));
  const verbs = verbsAnswered(type).filter((verb) => !(verb === "OPTIONS" && isInherited));
  for (const verb of verbs) add(verb, type!.member(verb.toLowerCase()));
  if (verbs.length === 0) add(bases.includes("RedirectHandler") ? "GET" : "ANY");
}

/** A rule is a tuple or a call of `url`, with a pattern and a class or more rules. */
function addRules(self: Router, rules: Operand, cx: Context): void {
  for (const item of rules.elements) {
    const call = item.kind === "library" ? item.call : undefined;
    const [pattern, handler] = call ? [call.at("pattern", 0), call.at("handler", 1)] : item.elements;
    const path = pattern?.is("PathMatches") ? pattern.call?.at("path_pattern", 0) : pattern;
    // Nested rules match the whole path again, so the outer matcher is no prefix.
    if (handler?.kind === "list") addRules(self, handler, cx);
    else if (path && handler?.exists) addHandler(self, path, handler, cx);
    else cx.gap("computed routes", `The routes of ${rules.label} are not known`, rules.site);
  }
}

const application: Api<Router> = {
  madeBy: ["tornado.web.Application"],
  types: ["tornado.web.Application"],
  create(cx, call) {
    const self = cx.routes.router(REGEX, { isApp: true });
    if (call) addRules(self, call.at("handlers", 0), cx);
    return self;
  },
  methods: { add_handlers: (self, call, cx) => addRules(self, call.at("host_handlers", 1), cx) },
};

export const tornado: Adapter = {
  name: "Tornado",
  docs: "https://www.tornadoweb.org/en/stable/guide/structure.html",
  finds: ["endpoints"],
  imports: /^((from|import) tornado\.web\b|from tornado import .{0,80}\bweb\b)/,
  triggers: /\bApplication\(|\.add_handlers\(/,
  apis: [application],
  security: ALL_GUARDS,
  scan(program) {
    // Reading a member runs the constructor, which is where a subclass has its rules.
    for (const type of program.classesExtending("Application")) {
      if (type.base("Application")?.is("tornado.web.Application")) type.instance.get("handlers");
    }
  },
};
