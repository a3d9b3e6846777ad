import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { capitalized, guardsIn, HTTP_VERBS } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { fuegoContract, middlewareIn, optionsIn, parametersIn } from "./contract/fuego.ts";
import { addHandler, groupOf, optionNamed, routerApi } from "./routers.ts";
import { routerIn } from "./wrapped_routers.ts";

const FUEGO = /go-fuego\/fuego\.\w+$/;
/** These take the engine first, and then the router of another library. */
const ON_OTHER_ROUTER = /\/fuego(gin|echo|mux)\.\w+$/;

const server = routerApi(BRACES, { madeBy: [], groupTypes: ["fuego.Server"] }, () => ({}));

function newServer(call: Call, cx: Context): Operand {
  const prefixes = optionNamed(call, "WithBasePath")?.texts;
  const router = cx.routes.router(BRACES, { isApp: true, prefixes });
  const options = optionsIn(call.positional);
  cx.routes.use(router, { guards: guardsIn(middlewareIn(options)), parameters: parametersIn(options) });
  return cx.handle(server, router);
}

/** `first` is the position of the router, which the path and the handler follow. */
function adding(verb: string, first: number) {
  return (call: Call, cx: Context): void => {
    const options = optionsIn(call.positional.slice(first + 3));
    const handlers = [...middlewareIn(options), call.at(first + 2)];
    const route = addHandler(
      routerIn(call.at(first), cx),
      { verbs: [verb], paths: call.at(first + 1).texts, handlers },
      call,
      cx,
    );
    if (route) Object.assign(route, fuegoContract(route, options));
  };
}

function group(call: Call, cx: Context): Operand {
  const options = optionsIn(call.positional.slice(2));
  const made = groupOf(routerIn(call.at(0), cx), call.at(1).texts, middlewareIn(options), cx);
  cx.routes.use(made, { parameters: parametersIn(options) });
  return cx.handle(server, made);
}

function use(call: Call, cx: Context): void {
  cx.routes.use(routerIn(call.at(0), cx), { guards: guardsIn(call.positional.slice(1)) });
}

export const fuego: Adapter = {
  name: "Fuego",
  docs: "https://pkg.go.dev/github.com/go-fuego/fuego",
  finds: ["endpoints"],
  packages: /^github\.com\/go-fuego\/fuego$/,
  triggers: /\bfuego(?:gin|echo|mux)?\.(?:NewServer\(|Server\b|(?:Group|All|Get|Post|Put|Patch|Delete)\w{0,4}\()/,
  apis: [server],
  rules: [
    rule(FUEGO, "NewServer", newServer),
    rule(FUEGO, "Group", group),
    rule(FUEGO, "Use UseStd", use),
    rule(FUEGO, "All AllStd", adding("ANY", 0)),
    ...HTTP_VERBS.flatMap((verb) => {
      const name = capitalized(verb);
      return [
        rule(FUEGO, `${name} ${name}Std`, adding(verb, 0)),
        rule(ON_OTHER_ROUTER, `${name} ${name}Gin ${name}Echo ${name}Mux`, adding(verb, 1)),
      ];
    }),
  ],
};
