// https://symfony.com/doc/current/security/access_control.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Guard, Security, Target, Verdict } from "../../../code/adapter/contract.ts";
import { joinPath } from "../../../folder/paths.ts";
import type { Data } from "../../../formats/data.ts";
import { remembered } from "../../shared/remembered.ts";

const MAX_LENGTH = 200;
const MAX_REPEATS = 3;
/** These choose requests by something that the code does not show. */
const CONDITIONS = ["ip", "ips", "host", "port", "request_matcher", "attributes", "route"];
/** What no guest meets, for whom `user` is null. A member of that name, as in `object.user`, is another matter. */
const NEEDS_USER = [
  /is_(fully_)?authenticated\(/,
  /(?<![\w.])user\./,
  /(?<![\w.])user ?===? ?(?![ =]|null\b)/i,
  /(?<![!=]|\bnull ?)===? ?user\b/i,
  /(?<![\w.])user ?!==? ?null\b|\bnull ?!==? ?user\b/i,
];

/** A voter decides on any other attribute, and may let a guest pass. */
export function verdictOnAttribute(attribute = ""): Verdict {
  if (/^(PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY|IS_ANONYMOUS)$/.test(attribute)) return "unrelated";
  return /^(ROLE_\w+|IS_(AUTHENTICATED|REMEMBERED|IMPERSONATOR)\w*)$/.test(attribute) ? "requires" : "unknown";
}

/** The verdict on alternatives, of which a request need meet only one. */
function weakest(verdicts: Verdict[]): Verdict {
  if (verdicts.length === 0 || verdicts.includes("unrelated")) return "unrelated";
  return verdicts.every((it) => it === "requires") ? "requires" : "unknown";
}

/** An expression asks for a user where each of its alternatives does. */
export function verdictOnExpression(expression = ""): Verdict {
  const verdicts = expression.split(/ or |\|\|/).map((it) => {
    if (/\bnot\b|!(?!=)/.test(it)) return "unknown";
    if (NEEDS_USER.some((form) => form.test(it))) return "requires";
    return it.trim() === "true" ? "unrelated" : verdictOnAttribute(/is_granted\( ?["'](\w+)/.exec(it)?.[1]);
  });
  return weakest(verdicts);
}

/** Undefined for a pattern that cannot be tried in bounded time, or that depends on a parameter. */
function matches(pattern: string | undefined, path: string): boolean | undefined {
  if (pattern === undefined) return true;
  const repeats = pattern.match(/[*+{]/g)?.length ?? 0;
  const choices = pattern.match(/[(?]/g)?.length ?? 0;
  const isTooLarge = pattern.length > MAX_LENGTH || repeats > MAX_REPEATS || choices > 4 * MAX_REPEATS;
  if (isTooLarge || /\)[*+{]|%/.test(pattern)) return undefined;
  try {
    const expression = new RegExp(pattern);
    const samples = ["1", "en"].map((value) => path.slice(0, MAX_LENGTH).replace(/\{[^{}]*\}/g, value));
    return samples.some((it) => expression.test(it));
  } catch {
    return undefined;
  }
}

function verdictOnRule(rule: Data): Verdict {
  const verdicts = [...rule.get("roles").texts, ...rule.get("role").texts].map(verdictOnAttribute);
  if (rule.get("allow_if").exists) verdicts.push(verdictOnExpression(rule.get("allow_if").text));
  return weakest(verdicts);
}

/** The first rule that matches decides. One that only may match leaves the matter open, unless the next agrees. */
function accessControl(rules: Data[], { path, method }: Target): Verdict {
  const possible = new Set<Verdict>();
  for (const rule of rules) {
    const verbs = rule.get("methods").texts.flatMap((it) => it.toUpperCase().split(/[ ,|]+/));
    const fits = matches(rule.get("path").text, path);
    if (fits === false || (verbs.length > 0 && method !== "ANY" && !verbs.includes(method))) continue;
    possible.add(verdictOnRule(rule));
    const isCertain = fits && !CONDITIONS.some((it) => rule.get(it).exists) && (verbs.length === 0 || method !== "ANY");
    if (isCertain) return possible.size === 1 ? [...possible][0]! : "unknown";
  }
  return [...possible].every((it) => it === "unrelated") ? "unrelated" : "unknown";
}

/** Settings in another format are not read, and a listener on each request may refuse any. */
const doubtsIn = remembered((project, cx): Check[] => {
  const refuses = (text: string) =>
    /KernelEvents::(REQUEST|CONTROLLER)|\b(Request|Controller)Event\b/.test(text) &&
    /Unauthorized|HTTP_UNAUTHORIZED|AccessDenied/.test(text);
  const unread = cx.files(
    project,
    "{config/packages/security.{php,xml},config/packages/prod/security.*,app/config/security.*}",
  );
  const listeners = cx.files(project, "**/*{Listener,Subscriber}.php").filter((file) => refuses(cx.text(file)));
  return [...unread, ...listeners].map((file) => ({ verdict: "unknown", by: file.split("/").at(-1)! }));
});

function before(cx: Context, target: Target): Check[] {
  const [file] = cx.files(target.project, "config/packages/security.{yaml,yml}");
  const settings = cx.data(file ?? joinPath(target.project, "config/packages/security.yaml")).get("security");
  const firewall = settings.get("firewalls").entries.map(([, it]) => it).find((it) =>
    matches(it.get("pattern").text, target.path)
  );
  const isOpen = firewall?.get("security").text === "false";
  const verdict = isOpen ? "unrelated" : accessControl(settings.get("access_control").items, target);
  return [...doubtsIn(target.project, cx), { verdict, by: "access_control" }];
}

function judge(guard: Guard): Verdict | undefined {
  // An operation of API Platform judges its own expression.
  if (guard === "security") return "unrelated";
  if (typeof guard === "string" || !("positional" in guard) || guard.path[0] === "Nelmio") return undefined;
  const given = guard.at("attribute", "expression", "data", 0);
  if (guard.name === "Security" || (guard.name === "IsGranted" && given.call)) {
    return verdictOnExpression((given.call?.at(0) ?? given).word);
  }
  return guard.name === "IsGranted" ? verdictOnAttribute(given.word ?? given.name) : undefined;
}

export const security: Security = { before, judge, seesAll: true };
