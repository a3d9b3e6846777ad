import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { HTTP_VERBS, perVerb, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { describe, textsOf } from "./annotated.ts";
import { contractBy } from "./wire/context_calls.ts";

const REQUEST: RequestShape = {
  traced: [0, "ctx"],
  query: /^(ctx\.)?query$/,
  header: /^(ctx\.)?header$/,
  contract: contractBy({ decode: "body", status: "setResponseCode" }),
};

/** `{id}?` may be left out at the end, and `*path` takes all the rest. */
const SYNTAX: PathSyntax = {
  convert(piece) {
    const plain = piece.replace(/\*(\w+)$/, "{$1}");
    const forms = plain.endsWith("}?") ? [plain.slice(0, plain.lastIndexOf("/")), plain.slice(0, -1)] : [plain];
    return forms.flatMap((it) => BRACES.convert(it));
  },
};

/** The application's router, then those of the groups that are open. */
type Open = Router[];

function add(open: Open, verbs: string[], position: number, call: Call, cx: Context): void {
  if (call.positional.length < position + 2) return;
  cx.routes.add(open.at(-1)!, routeOf(call, verbs, call.at(position).texts, [call.at(-1)], REQUEST));
}

function openGroup(open: Open, call: Call, cx: Context): void {
  open.push(cx.routes.group(open.at(-1)!, call.name === "path" ? call.at(0).texts : [[""]]));
  call.at(-1).invoke([], call.name === "coroutine" ? cx.handle(application, open) : undefined);
  open.pop();
}

function mount(open: Open, call: Call, cx: Context): void {
  if (call.name !== "install" && call.at(-1).kind === "function") return openGroup(open, call, cx);
  const child = call.name === "install" && call.at(-1).kind === "function" ? call.at(-1).invoke() : call.at(-1);
  // A domain or a predicate may stand in the place of a path.
  const hasPath = call.positional.length > 1 && call.name !== "domain" && call.at(0).kind !== "function";
  const prefixes = hasPath ? call.at(0).texts : [[""]];
  for (const [root] of child.states(application)) cx.routes.mount(open.at(-1)!, prefixes, root!);
}

/** The build generates `Books_` from the controller `Books`. */
function controllerIn(call: Call, cx: Context): Declaration | undefined {
  const given = call.at(0);
  return given.declaration ?? cx.programIn(".").classesNamed(given.name.replace(/_$/, ""))[0];
}

function addController(open: Open, call: Call, cx: Context): void {
  const type = controllerIn(call, cx);
  if (!type) return cx.gap("computed routes", "The class of this controller is not known", call.site);
  const group = cx.routes.group(open.at(-1)!, textsOf(type.inherited("Path")[0]));
  for (const method of type.methods) {
    for (const verb of method.inherited(...HTTP_VERBS)) {
      const paths = textsOf(verb.at("path", "value", 0).exists ? verb : method.inherited("Path")[0], "path");
      cx.routes.add(group, { ...describe(method, verb), verbs: [verb.name], paths });
    }
  }
}

const application: Api<Open> = {
  types: ["Jooby", "Kooby"],
  create(cx, call) {
    const open = [cx.routes.router(SYNTAX, { isApp: true })];
    if (call?.at(0).kind === "function") call.at(0).invoke([], cx.handle(application, open));
    return open;
  },
  madeBy: ["io.jooby.Jooby", "Kooby"],
  methods: {
    ...perVerb((verb) => (open, call, cx) => add(open, [verb], 0, call, cx)),
    route: (open, call, cx) => add(open, verbsIn(call.at(0)), 1, call, cx),
    trace: (open, call, cx) => add(open, ["TRACE"], 0, call, cx),
    ws: (open, call, cx) => add(open, ["WS"], 0, call, cx),
    sse: (open, call, cx) => add(open, ["GET"], 0, call, cx),
    ...each("path routes dispatch coroutine", openGroup),
    ...each("mount install domain", mount),
    mvc: addController,
    setContextPath: ([root], call) => void (root!.prefixes = call.at(0).texts),
  },
};

export const jooby: Adapter = {
  name: "Jooby",
  docs: "https://jooby.io/#router",
  finds: ["endpoints"],
  packages: /^io\.jooby:/,
  imports: /^import (?:static )?io\.jooby\./,
  triggers: /\b[JK]ooby\b(?![;\n.])|^[ \t]{1,80}(?:path|get|post|put|patch|delete|mvc|mount)\(/m,
  apis: [application],
};
