import { type Api, type Context, type Rule, rule } from "../../code/adapter/adapter.ts";

/** A routing file that its framework includes uses the variable `$routes`, which the file does not declare. */
export function onGlobalRoutes<S>(api: Api<S>, packages: RegExp): Rule {
  const isOwn = (cx: Context) => cx.dependency(cx.projectOf(cx.file), packages) !== undefined;
  return rule(
    /^routes\.\w+$|\b(Services\.routes|service)\(\)\.\w+$|^Cake\.Routing\.Router\.\w+$/,
    Object.keys(api.methods).join(" "),
    (call, cx) => isOwn(cx) ? api.methods[call.name]!(api.create(cx), call, cx) : undefined,
  );
}
