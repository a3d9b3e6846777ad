// A prefix that an application takes off a request's path itself. Whether clients send it depends on the deployment.
// https://peps.python.org/pep-3333/#environ-variables and https://fastapi.tiangolo.com/advanced/behind-a-proxy/
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";

export function reportStrippedPrefix(prefix: Operand, cx: Context): void {
  if (!/^\/[\w/.-]{1,100}$/.test(prefix.word ?? "")) return;
  cx.gap(
    "prefix",
    `The application may be served under ${prefix.word}, and its routes are listed without that`,
    prefix.site,
  );
}

export function reportRewriting(middleware: Declaration | undefined, cx: Context): void {
  const methods = middleware?.kind === "class" ? middleware.methods : middleware ? [middleware] : [];
  for (const { site } of methods.filter((it) => it.assigns("scope.path PATH_INFO path_info"))) {
    cx.gap(
      "prefix",
      "This middleware rewrites the paths of requests, and routes are listed as they are after it",
      site,
    );
  }
}

/** Those of WSGI, for Django and Flask. */
export function reportScriptNames(program: Program, cx: Context): void {
  for (const prefix of program.valuesOf("SCRIPT_NAME FORCE_SCRIPT_NAME")) reportStrippedPrefix(prefix, cx);
  const takesRequest = ({ parameters }: Declaration) =>
    parameters.some(({ name }) => /^(req(uest)?|env(iron)?)$/.test(name));
  for (const method of program.functionsUsing("PATH_INFO path_info").filter(takesRequest)) reportRewriting(method, cx);
}
