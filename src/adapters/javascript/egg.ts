// Egg calls the function in `app/router.js` with the application, whose router is Koa's with resources.
import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { guardsIn, isPath, pathsIn, perVerb, routeOf, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { defaultOf, valueOrResult } from "./operands.ts";
import { unseen } from "./security/middleware.ts";

const CONTROLLERS = "egg.controller";
const ACTIONS = {
  index: [["GET"], ""],
  new: [["GET"], "new"],
  create: [["POST"], ""],
  show: [["GET"], ":id"],
  edit: [["GET"], ":id/edit"],
  update: [["PUT", "PATCH"], ":id"],
  destroy: [["DELETE"], ":id"],
} as const;

/** A route may have a name before its path. */
function withoutName({ positional }: Call): Operand[] {
  return positional.slice(positional.length > 2 && isPath(positional[1]!) ? 1 : 0);
}

const letters = (text: string) => text.toLowerCase().replace(/[_-]/g, "").replaceAll("/", ".");

const controllerFiles = remembered((project: string, cx) => {
  const nameOf = (file: string) => file.split("app/controller/").at(-1)!.replace(/\.\w+$/, "");
  return groupBy(cx.files(project, "app/controller/**/*.{js,ts}"), (file) => letters(nameOf(file)));
});

/** The controller in the file that a name such as `v1.userInfo` stands for, which may be `v1/user_info.js`. */
function controllerNamed(name: string, cx: Context): Operand {
  const file = controllerFiles(cx.projectOf(cx.file), cx).get(letters(name))?.[0];
  const made = valueOrResult(file ? defaultOf(cx.exportsOf(file)) : cx.value());
  return made.kind === "class" ? made.declaration!.instance : made;
}

/** A controller or an action is given as a member of `app.controller`, or as the same path in a string. */
function dottedName({ word, origin }: Operand): string | undefined {
  return word ?? (origin?.startsWith(`${CONTROLLERS}.`) ? origin.slice(CONTROLLERS.length + 1) : undefined);
}

function addRoute(verb: string) {
  return (self: Router, call: Call, cx: Context) => {
    const [path, ...handlers] = withoutName(call);
    if (!path || handlers.length === 0) return cx.value();
    const route = routeOf(call, [verb], pathsIn(path), handlers);
    const names = dottedName(call.at(-1))?.split(".");
    const action = names && controllerNamed(names.slice(0, -1).join("."), cx).get(names.at(-1)!).declaration;
    cx.routes.add(self, { ...route, handler: action ?? route.handler });
  };
}

/** Only the actions that the controller has are served. */
function addResources(self: Router, call: Call, cx: Context): void {
  const [path, ...handlers] = withoutName(call);
  const controller = controllerNamed(dottedName(call.at(-1)) ?? "", cx);
  if (!path || controller.kind !== "object") {
    return cx.gap("computed routes", "The controller of these resources is not known", call.site);
  }
  const below = cx.routes.group(self, path.texts, { guards: guardsIn(handlers.slice(0, -1)) });
  for (const [action, [verbs, own]] of Object.entries(ACTIONS)) {
    const handler = controller.get(action).declaration;
    if (handler) cx.routes.add(below, { verbs: [...verbs], paths: [[own]], site: call.site, handler });
  }
}

/** The application has the methods of its router. */
const app: Api<Router> = {
  create: (cx) => cx.routes.router(COLON, { isApp: true }),
  fields: {
    router: (self, cx) => cx.handle(app, self),
    ...each("controller controllers", (_: Router, cx: Context) => cx.library(CONTROLLERS)),
  },
  methods: {
    ...perVerb(addRoute),
    del: addRoute("DELETE"),
    all: addRoute("ANY"),
    resources: addResources,
    redirect: (self, call, cx) => void cx.routes.add(self, routeOf(call, ["ANY"], call.at(0).texts, [])),
    prefix: (self, call) => void (self.prefixes = call.prefixes(0)),
    // Of egg-router-plus.
    namespace: (self, call, cx) =>
      cx.handle(app, cx.routes.group(self, call.prefixes(0), { guards: guardsIn(call.positional.slice(1)) })),
  },
};

export const egg: Adapter = {
  name: "Egg",
  docs: "https://eggjs.org/basics/router",
  finds: ["endpoints"],
  security: unseen("Egg's configured middleware"),
  packages: /^egg$/,
  apis: [app],
  scan(program, cx) {
    for (const file of program.projects.flatMap((it) => cx.files(it, "app/{router,router/**/*}.{js,ts}"))) {
      const router = cx.routes.router(COLON, { isApp: true, site: { file, line: 1 } });
      void defaultOf(cx.exportsOf(file)).invoke([cx.handle(app, router)]).kind;
    }
    for (const type of program.classesAnnotated("HTTPController")) {
      const mark = type.annotation("HTTPController")!;
      const router = cx.routes.router(COLON, { isApp: true, prefixes: mark.prefixes("path"), site: mark.site });
      for (const handler of type.methods) {
        for (const mapping of handler.annotated("HTTPMethod")) {
          const verbs = verbsIn(mapping.at("method"));
          cx.routes.add(router, { verbs, paths: mapping.prefixes("path"), site: mapping.site, handler });
        }
      }
    }
  },
};
