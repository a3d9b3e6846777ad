import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Target } from "../../code/adapter/contract.ts";

/** An annotation for documents that names a security scheme settles what a guard left open. Alone it proves nothing. */
export function securedByDocument(target: Target, cx: Context): Check {
  const open = target.guards.map((it) => cx.judge(it, target)).findLast(({ verdict }) => verdict === "unknown");
  return open
    ? { ...open, verdict: "requires" }
    : { verdict: "unknown", by: "a security scheme of the API's document" };
}
