import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Guard, Target, Verdict } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import { COLON } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { addController, type Decorators, MAPPINGS } from "./controllers.ts";
import { expressRouter } from "./express.ts";
import { judgeMiddleware, valueOfGuard } from "./security/middleware.ts";

const TSOA: Decorators = {
  mappings: MAPPINGS,
  body: "Body",
  places: { Path: "path", Query: "query", Header: "header", Queries: "query" },
  keyed: ["Path", "Query", "Header"],
  bodyKey: "BodyProp",
  formKey: "FormField",
  emptyStatus: 204,
  middleware: "Middlewares",
  access: "Security NoSecurity",
};

const configOf = remembered((project: string, cx) => {
  const configs = ["tsoa", "{,*/}tsoa?*", "*/tsoa"].flatMap((stem) => cx.files(project, `${stem}.{json,yml,yaml}`));
  return configs.map((file) => cx.data(file)).find((it) => it.get("routes").exists || it.get("spec").exists);
});

/** The specification's base path serves nothing, but it tells where routes are mounted whose mount was not followed. */
function tsoaBasePath(project: string, isMounted: boolean, cx: Context): string {
  const config = configOf(project, cx);
  const documented = isMounted ? undefined : config?.get("spec", "basePath").text;
  return config?.get("routes", "basePath").text ?? documented ?? "";
}

/** A router of Express that the generated `RegisterRoutes` is given. */
const registration: Api<{ project: string; router?: Router }> = {
  create: (cx) => ({ project: cx.projectOf(cx.file) }),
  methods: {},
};

// https://tsoa-community.github.io/docs/authentication.html
function judgeSecurity(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const mark = valueOfGuard(guard);
  if (mark?.is("NoSecurity")) return "waives";
  return mark?.is("Security") ? "requires" : judgeMiddleware(guard, cx, target);
}

export const tsoa: Adapter = {
  name: "tsoa",
  docs: "https://tsoa-community.github.io/docs/getting-started.html",
  finds: ["endpoints"],
  security: { judge: judgeSecurity, seesAll: true },
  packages: /^(tsoa|@tsoa\/runtime)$/,
  triggers: /\bRegisterRoutes\(/,
  rules: [
    rule(/^(?!\?)/, "RegisterRoutes", (call, cx) => {
      const [router] = call.at(0).states(expressRouter);
      cx.handle(registration, { ...registration.create(cx), router });
    }),
  ],
  scan(program, cx) {
    for (const type of program.classesAnnotated("Route")) {
      const project = cx.projectOf(type.site.file);
      const given = cx.statesOf(registration).filter((it) => it.project === project).map(({ router }) => router);
      // An application adds no prefix, and several routers may each be given other controllers.
      const host = given.length === 1 && given[0]?.isApp === false ? given[0] : undefined;
      const prefixes = [[tsoaBasePath(project, host !== undefined, cx)]];
      const app = cx.routes.router(COLON, { isApp: true, prefixes, site: type.site });
      if (host) cx.routes.mount(host, [[""]], app, { site: type.site });
      addController(app, type, type.annotation("Route")!, TSOA, cx);
    }
  },
};
