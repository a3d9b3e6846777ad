// The verdict on a filter or a middleware that stands before all endpoints of a project. Most are about other matters,
// and refuse only a few requests, so what would be `requires` for a route's own guard is not enough here.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Target } from "../../code/adapter/contract.ts";
import type { Declaration } from "../../code/adapter/views.ts";

const OF_LOGIN = /auth(?!or(?!i[sz]))|log_?in|api_?key|jwt|token|secret|session|security(?!.{0,60}(header|event))/i;
const CREDENTIAL = /^(x-)?(api[-_]?key|authorization|(auth|access)[-_]?token)$/i;
const OF_FAILURES = /exception|error|problem|logging|audit/i;
const REFUSALS =
  "*Unauthorized* *UNAUTHORIZED* NotAuthorized* *Forbid* *FORBIDDEN* Challenge* sendRedirect *LoginException *AuthException";

/** What is known of the place of a filter. */
export interface Placement {
  /** Whether it is certain to see the endpoint's requests, and to treat them as any others. */
  isCertain: boolean;
  /** Whether the project has a library that asks for credentials, beside which the filter is only an addition. */
  isSecondary: boolean;
}

function pathsNamedIn(filter: Declaration): string[] {
  return filter.constants.flatMap((it) => /^\^?(\/[\w/-]{2,200})/.exec(it)?.[1]?.toLowerCase() ?? []);
}

function mayRefuse(filter: Declaration): boolean {
  return filter.lineage.some((it) => it.uses(REFUSALS) || it.constants.some((constant) => /^40[13]$/.test(constant)));
}

/** `path` is the target's, as the filter sees it. */
export function checkOfFilter(
  filter: Declaration,
  { isCertain, isSecondary }: Placement,
  path: string,
  target: Target,
  cx: Context,
): Check {
  const { verdict, by } = cx.judge(filter, target);
  const isOfLogin = OF_LOGIN.test(filter.name);
  const canRefuse = verdict === "requires" || mayRefuse(filter) || (isOfLogin && !isSecondary);
  if (!canRefuse || (OF_FAILURES.test(filter.name) && !isOfLogin)) return { verdict: "unrelated", by };
  if (!isSecondary) return { verdict: verdict === "requires" && isCertain && isOfLogin ? verdict : "unknown", by };
  const paths = pathsNamedIn(filter);
  const applies = paths.length > 0
    ? paths.some((it) => path.toLowerCase().startsWith(it))
    : /api_?key|basic|secret/i.test(filter.name);
  return { verdict: applies ? "unknown" : "unrelated", by };
}

/** A handler that takes credentials as an argument may check them itself, whatever the framework lets pass. */
export function credentialsTakenBy({ handler }: Target): Check[] {
  const namesOf = ({ name, annotations }: Declaration) => {
    const headers = annotations.filter((it) => it.name.includes("Header")).map((it) =>
      it.at("name", "Name", "value", 0)
    );
    return [name, ...headers.map((it) => it.word ?? it.name)];
  };
  const taken = handler?.parameters.flatMap(namesOf).find((it) => CREDENTIAL.test(it));
  return taken ? [{ verdict: "unknown", by: `the parameter ${taken}` }] : [];
}
