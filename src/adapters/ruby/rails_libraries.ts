// The routes that Devise and Doorkeeper draw. A list is like `GET sign_in new, POST sign_in create`.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { pascalCase, singular } from "../../formats/inflection.ts";
import { verbsIn } from "../shared/handlers.ts";
import { actionOf } from "./rails_controllers.ts";
import { given, type Scope } from "./rails_scope.ts";

/** By the module that a model has: https://github.com/heartcombo/devise/blob/main/lib/devise/rails/routes.rb */
const DEVISE: [module: string, controller: string, routes: string][] = [
  ["database_authenticatable", "sessions", "GET sign_in new, POST sign_in create, SIGN_OUT sign_out destroy"],
  [
    "recoverable",
    "passwords",
    "GET password/new new, GET password/edit edit, POST password create, PATCH|PUT password update",
  ],
  ["confirmable", "confirmations", "GET confirmation/new new, GET confirmation show, POST confirmation create"],
  ["lockable", "unlocks", "GET unlock/new new, GET unlock show, POST unlock create"],
  [
    "registerable",
    "registrations",
    "GET registration/sign_up new, GET registration/edit edit, GET registration/cancel cancel, " +
    "POST registration create, PATCH|PUT registration update, DELETE registration destroy",
  ],
  [
    "invitable",
    "invitations",
    "GET invitation/new new, GET invitation/accept edit, GET invitation/remove destroy, POST invitation create, " +
    "PATCH|PUT invitation update",
  ],
];

/** By the controller: https://doorkeeper.gitbook.io/guides/ruby-on-rails/routes */
const DOORKEEPER = Object.entries({
  authorizations: "GET authorize new, GET authorize/native show, POST authorize create, DELETE authorize destroy",
  tokens: "POST token create, POST revoke revoke, POST introspect introspect",
  token_info: "GET token/info show",
  authorized_applications: "GET authorized_applications index, DELETE authorized_applications/:id destroy",
  applications: "GET applications index, POST applications create, GET applications/new new, " +
    "GET applications/:id show, GET applications/:id/edit edit, PATCH|PUT applications/:id update, " +
    "DELETE applications/:id destroy",
});

function addListed(router: Router, list: string, controller: string, { site }: Call, cx: Context): void {
  for (const [verbs = "", path = "", action = ""] of list.split(", ").map((it) => it.split(" "))) {
    cx.routes.add(router, { verbs: verbs.split("|"), paths: [[path]], site, ...actionOf(controller, action, cx) });
  }
}

/** An option of Devise's initializer. */
function deviseOption(name: string, cx: Context): Operand {
  const initializer = cx.programIn(cx.projectOf(cx.file)).within((file) => /initializers\/.{0,100}devise/.test(file));
  return initializer.valuesOf(name).at(-1) ?? cx.value([]);
}

/** A list with the segments that `path_names` gives. Registrations have none of their own by default. */
function renamed(list: string, names: Operand): string {
  const segment = (name: string) => names.get(name).word ?? (name === "registration" ? "" : name);
  return list.split(", ").map((it) => it.split(" "))
    .map(([verbs, path, action]) => [verbs, path!.split("/").map(segment).join("/"), action].join(" ")).join(", ");
}

function omniauthRoutes(model: Declaration): string {
  const providers = model.inherited("devise").flatMap((it) => it.at("omniauth_providers").words);
  return providers.map((it) => `GET|POST auth/${it} passthru, GET|POST auth/${it}/callback ${it}`).join(", ");
}

function addDeviseRoutes(router: Router, model: Declaration, modules: string[], call: Call, cx: Context): void {
  const [only, skipped] = [call.at("only"), call.at("skip").words.map(singular)];
  const signOut = verbsIn(call.at("sign_out_via"), verbsIn(deviseOption("sign_out_via", cx), ["DELETE"])).join("|");
  const unlocks = !/^(time|none)$/.test(deviseOption("unlock_strategy", cx).word ?? "");
  const omniauth = ["omniauthable", "omniauth_callbacks", omniauthRoutes(model)] as const;
  for (const [module, controller, list] of [...DEVISE, omniauth]) {
    const isWanted = !skipped.includes("all") && !skipped.includes(singular(controller)) &&
      (!only.exists || only.words.map(singular).includes(singular(controller)));
    if (!isWanted || !modules.includes(module) || (module === "lockable" && !unlocks)) continue;
    const own = call.at("controllers").get(controller).word ?? `${call.at("module").word ?? "devise"}/${controller}`;
    if (list) addListed(router, renamed(list.replace("SIGN_OUT", signOut), call.at("path_names")), own, call, cx);
    else cx.gap("routes in a library", "The routes of OmniAuth's providers are not listed", call.site);
  }
}

export function deviseFor(scope: Scope, call: Call, cx: Context): void {
  for (const name of call.positional.flatMap(({ word }) => word ?? [])) {
    const className = call.at("class_name").word?.replace(/^::/, "") ?? pascalCase(singular(name));
    const model = cx.import(className.replaceAll("::", "."), cx.file).declaration;
    const modules = model?.lineage.flatMap((it) => it.annotated("devise"))
      .flatMap(({ positional }) => positional).flatMap(({ words }) => words) ?? [];
    if (!model || modules.length === 0) {
      cx.gap(
        "routes in a library",
        `Devise's modules for ${name} are not known, so its routes are not listed`,
        call.site,
      );
      continue;
    }
    const outer = cx.routes.group(scope.here, call.prefixes("path_prefix"));
    addDeviseRoutes(cx.routes.group(outer, given(call.at("path")) ?? [[name]]), model, modules, call, cx);
  }
}

export function useDoorkeeper(scope: Scope, call: Call, cx: Context): void {
  const block = call.at(-1).declaration;
  const skipped = block?.calls("skip_controllers").flatMap(({ positional }) => positional.flatMap((it) => it.words));
  const own = new Map(block?.calls("controllers").flatMap(({ named }) => named));
  const router = cx.routes.group(scope.here, given(call.at("scope")) ?? [["oauth"]]);
  for (const [controller, list] of DOORKEEPER.filter(([name]) => !skipped?.includes(name))) {
    addListed(router, list, own.get(controller)?.word ?? `doorkeeper/${controller}`, call, cx);
  }
}
