// The files that stand before all routes of a file router. https://nextjs.org/docs/app/api-reference/file-conventions/proxy
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Security, Target } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { handlerIn } from "../../shared/handlers.ts";
import { remembered } from "../../shared/remembered.ts";
import { judgeMiddleware, strongest } from "./middleware.ts";

const EXPORTS = ["middleware", "proxy", "handle", "onRequest", "handler", "default"];
/** `/((?!api|_next).*)` */
const ALL_BUT = /^\/\(\(\?!(.{1,1000})\)\.[*+]\)$/;

/** Whether a matcher takes a path. Undefined for a pattern that is not read. */
function matches(pattern: string | undefined, path: string): boolean | undefined {
  const others = ALL_BUT.exec(pattern ?? "")?.[1];
  if (others) return !others.split("|").some((it) => /^[\w/.-]+$/.test(it) && path.startsWith(`/${it}`));
  if (pattern === undefined) return undefined;
  const [fixed = "", rest] = pattern.split(/\/:\w+[*+]$|\/?\(\.\*\)$/);
  if (/[()*?+]/.test(fixed)) return undefined;
  const [wanted, given] = [fixed, path].map((it) => it.split("/").filter(Boolean)) as [string[], string[]];
  const fits = rest === undefined ? given.length === wanted.length : given.length >= wanted.length;
  return fits && wanted.every((it, position) => it === given[position] || it.startsWith(":"));
}

function checkBy(file: string, module: Operand, cx: Context, target: Target): Check[] {
  const matcher = module.get("config").get("matcher");
  const answers = matcher.items.map((it) => matches((it.kind === "object" ? it.get("source") : it).word, target.path));
  if (matcher.exists && answers.every((it) => it === false)) return [];
  const exported = EXPORTS.map((name) => module.get(name)).find(({ kind }) => kind !== "absent" && kind !== "object");
  if (!exported) return [{ verdict: "unknown", by: file }];
  const { handler, guards } = handlerIn(exported);
  const own = typeof handler === "object" ? handler : undefined;
  const wrappers = guards.filter((it) =>
    typeof it === "string" || !/^(define\w+|eventHandler|auth|clerkMiddleware|withAuth|sequence)$/.test(it.name)
  );
  const parts = exported.is("sequence") || !own ? [exported] : [own, ...wrappers];
  const verdict = own?.uses("protect") ? "unknown" : strongest(parts.map((it) => cx.judge(it, target).verdict));
  const isSure = (!matcher.exists || answers.includes(true)) && !own?.uses("pathname path url route");
  const mayRefuse = own?.uses("redirect") && own.uses("auth *ession* *oken* user cookies");
  const isWrappedByLibrary = exported.origin?.startsWith("next-auth") && own;
  const isInDoubt = verdict === "requires" ? !isSure : mayRefuse || isWrappedByLibrary;
  return [{ verdict: isInDoubt ? "unknown" : verdict, by: file }];
}

/** The security of a file router whose middleware is in the files of a glob. */
export function byMiddlewareIn(glob: string): Security {
  const filesIn = remembered((project: string, cx) => cx.files(project, glob));
  return {
    judge: judgeMiddleware,
    seesAll: true,
    before: (cx, target) =>
      filesIn(target.project, cx).flatMap((file) => checkBy(file, cx.exportsOf(file), cx, target)),
  };
}
