// https://micronaut-projects.github.io/micronaut-security/latest/guide/#securityRules
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Security, Target } from "../../../code/adapter/contract.ts";
import { credentialsTakenBy } from "../../shared/global_filters.ts";
import { remembered } from "../../shared/remembered.ts";
import { listedIn } from "../modules.ts";
import { checkOf, judgeAnnotation, markInForce, signsOfOthers, verdictOfRoles } from "./annotations.ts";
import { filterChecks } from "./filters.ts";
import { below, fitsAnt } from "./patterns.ts";
import { peersOf, runningWith, runsWithPackage } from "./reach.ts";

const URL_PATTERN = /^micronaut\.security\.intercept-?url-?map\W+\d+\]?\.pattern$/i;

const urlMapOf = remembered((project, cx) =>
  [...peersOf(project, cx)].flatMap((it) =>
    cx.settings(it, URL_PATTERN).map(({ key, value }) => {
      const entry = key.slice(0, -".pattern".length);
      const verb = (cx.setting(it, `${entry}.http-method`) ?? cx.setting(it, `${entry}.httpMethod`))?.toUpperCase();
      return { pattern: value, verb, verdict: verdictOfRoles(listedIn(it, `${entry}.access`, cx)) };
    })
  )
);

const ownRulesOf = remembered((project, cx) =>
  runningWith(project, cx.programIn(".").classesExtending("SecurityRule", "AbstractSecurityRule"), cx)
);

const filtersOf = remembered((project, cx) =>
  runningWith(project, cx.programIn(".").classesAnnotated("ServerFilter"), cx)
);

/** An annotation decides first, then the map of addresses. What no rule allows is refused. */
function checkOfRules({ handler, project, method }: Target, path: string, cx: Context): Check {
  const mark = markInForce(handler);
  if (mark) return checkOf(mark);
  const matching = urlMapOf(project, cx).filter(({ pattern }) => fitsAnt(pattern, path));
  const entry = matching.find(({ verb }) => verb === method) ?? matching.find(({ verb }) => !verb);
  if (entry) return { verdict: entry.verdict, by: "micronaut.security.intercept-url-map" };
  const [own] = ownRulesOf(project, cx);
  return own ? { verdict: "unknown", by: own.name } : { verdict: "requires", by: "the default of Micronaut Security" };
}

function doubted(checks: Check[]): Check[] {
  return checks.filter(({ verdict }) => verdict !== "waives").map(({ by }) => ({ verdict: "unknown", by }));
}

export const micronautSecurity: Security = {
  seesAll: true,
  judge: judgeAnnotation,
  before(cx, target) {
    const { project } = target;
    const path = below(cx.setting(project, "micronaut.server.context-path"), target.path);
    const isOn = runsWithPackage(project, /:micronaut-security(?!-annotations)/, cx) &&
      cx.setting(project, "micronaut.security.enabled") !== "false";
    const unenforced = isOn ? undefined : markInForce(target.handler);
    const own = filtersOf(project, cx).map((it) => cx.judge(it, target)).filter(({ verdict }) =>
      verdict !== "unrelated"
    );
    return [
      ...signsOfOthers(target, cx),
      ...isOn ? [checkOfRules(target, path, cx)] : [],
      ...doubted([...own, ...unenforced ? [checkOf(unenforced)] : []]),
      ...credentialsTakenBy(target),
      ...filterChecks(target, path, cx),
    ];
  },
};
