// Libraries that put typed operations on top of another router.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { capitalized, perVerb } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { chiRouter } from "./chi.ts";
import { addHandler, COLON_TO_SLASH, groupOf, routerApi, use, verbsGiven } from "./routers.ts";
import { routersIn } from "./wrapped_routers.ts";

/** After the path come the options of the operation, and then the handlers. */
function addOperation(self: Router, verbs: string[], handlers: Operand[], call: Call, cx: Context): void {
  addHandler(self, { verbs, paths: call.at(0).texts, handlers }, call, cx);
}

const fizzRouter: Api<Router> = routerApi(COLON_TO_SLASH, {
  madeBy: ["fizz.New"],
  appTypes: ["fizz.Fizz"],
  groupTypes: ["fizz.RouterGroup"],
}, (api) => ({
  ...perVerb(
    (verb) => (self: Router, call: Call, cx: Context) => addOperation(self, [verb], call.positional.slice(2), call, cx),
    (verb) => verb,
  ),
  Handle: (self, call, cx) => addOperation(self, verbsGiven(call.at(1)), call.positional.slice(3), call, cx),
  Group: (self, call, cx) => cx.handle(api, groupOf(self, call.at(0).texts, call.positional.slice(3), cx)),
  Use: use,
}));

function onEngine(call: Call, cx: Context): Operand {
  return cx.handle(fizzRouter, routersIn(call.at(0))[0]?.router ?? fizzRouter.create(cx, call));
}

export const fizz: Adapter = {
  name: "Fizz",
  docs: "https://pkg.go.dev/github.com/wI2L/fizz",
  finds: ["endpoints"],
  packages: /^github\.com\/wI2L\/fizz$/,
  triggers: /\bfizz\.(?:New\w{0,10}\(|Fizz\b|RouterGroup\b)/,
  apis: [fizzRouter],
  rules: [rule(/\/fizz\.\w+$/, "NewFromEngine", onEngine)],
};

/** A service is a chi router whose methods take a use case, and options after it. */
const service: Api<Router> = routerApi(BRACES, {
  madeBy: ["rest/web.NewService", "rest/web.DefaultService"],
  appTypes: ["rest/web.Service"],
}, () => ({
  ...chiRouter.methods,
  ...perVerb(
    (verb) => (self: Router, call: Call, cx: Context) => addOperation(self, [verb], [call.at(1)], call, cx),
    capitalized,
  ),
  Wrap: use,
  Docs: () => {},
}));

export const swaggest: Adapter = {
  name: "swaggest/rest",
  docs: "https://pkg.go.dev/github.com/swaggest/rest/web",
  finds: ["endpoints"],
  packages: /^github\.com\/swaggest\/rest$/,
  triggers: /\bweb\.(?:(?:New|Default)Service\(|Service\b)/,
  apis: [service],
};
