// The annotations that protect a method: Jakarta's, and those of Spring, Quarkus, Micronaut, Shiro and Sa-Token.
// https://jakarta.ee/specifications/annotations/3.0/, https://docs.spring.io/spring-security/reference/servlet/authorization/method-security.html
import type { Context } from "../../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard, type Target, type Verdict } from "../../../code/adapter/contract.ts";
import type { Annotation, Args, Declaration } from "../../../code/adapter/views.ts";
import { callsIn } from "../wire/api_annotations.ts";
import { runsWithPackage } from "./reach.ts";

const DEMANDING = [
  ..."RolesAllowed DenyAll Authenticated PermissionsAllowed".split(" "),
  ..."RequiresAuthentication RequiresUser RequiresRoles RequiresPermissions SaCheckLogin SaCheckRole SaCheckPermission"
    .split(" "),
];
const OPENING = ["PermitAll", "RequiresGuest", "SaIgnore"];
const WITH_EXPRESSION = ["PreAuthorize", "Secured"];
const ALL = [...DEMANDING, ...OPENING, ...WITH_EXPRESSION];
/** These only sound like access. */
const UNRELATED =
  /^(\w*Scoped?|(Open[aA]pi)?Security\w*|Required\w*|Requires|Authors?|Post(Authorize|Filter)|RunAs|DeclareRoles)$/;
const DEMAND =
  /^\(*(has(Any)?(Role|Authority|Scope)|is(Fully)?Authenticated|(fullyA|a)uthenticated|isRememberMe|denyAll)\b/;

/** The verdict on an expression of Spring's, or on a role. */
export function verdictOfExpression(expression: string | undefined): Verdict {
  const choices = expression?.split(/ or |\|\|/i).map((it) => it.trim()) ?? [""];
  if (choices.some((it) => /^(permitAll|isAnonymous|true)(\(\))?$/.test(it))) return "waives";
  return choices.every((it) => it.split(/ and |&&/i).some((part) => DEMAND.test(part.trim()))) ? "requires" : "unknown";
}

export function verdictOfRoles(roles: string[]): Verdict {
  if (roles.some((it) => /ANONYMOUS|^isAnonymous/.test(it))) return "waives";
  return roles.some((it) => it.startsWith("#{")) ? "unknown" : "requires";
}

function verdictOf(mark: Annotation): Verdict {
  const given = [...mark.positional, mark.at("value", 0)].filter(({ exists }) => exists).flatMap(({ items }) => items);
  if (mark.name === "Secured") return verdictOfRoles(given.map((it) => it.word ?? it.name));
  if (mark.name !== "PreAuthorize") return OPENING.includes(mark.name) ? "waives" : "requires";
  // A constant that is not known can only be the name of a role.
  const [text] = given[0]?.texts ?? [];
  return verdictOfExpression(text?.map((part) => typeof part === "string" ? part : "?").join(""));
}

/** The annotation in force on a method: its own, else that of its class. */
export function markInForce(handler: Declaration | undefined): Annotation | undefined {
  if (!handler?.name) return undefined;
  return [handler, handler.owner].flatMap((it) => it?.inherited(...ALL) ?? [])[0];
}

export function checkOf(mark: Annotation): Check {
  return { verdict: verdictOf(mark), by: mark.label };
}

/** Each framework reads these from the handler, where it sees which is in force. */
export function judgeAnnotation(guard: Guard, _cx: Context, { handler }: Target): Verdict | undefined {
  if (typeof guard === "string" || !("positional" in guard)) return undefined;
  const name = nameOfGuard(guard);
  const isKnown = ALL.includes(name) || guard.value.declaration?.annotation(...ALL) !== undefined;
  if (isKnown && !handler) return ALL.includes(name) && verdictOf(guard) === "requires" ? "requires" : "unknown";
  return isKnown || UNRELATED.test(name) ? "unrelated" : undefined;
}

/** The schemes that annotations for API documents name, by themselves or inside that of an operation. */
function documentedSchemes(holder: Declaration): Args[] {
  const inner = holder.inherited("Operation", "ApiOperation").map((it) => it.at("security", "authorizations"));
  return [...holder.inherited("SecurityRequirement"), ...callsIn(...inner)];
}

/** What shows that an endpoint is protected in a way that is not seen: a library, or what its handler says and takes. */
export function signsOfOthers({ handler, project }: Target, cx: Context): Check[] {
  const holders = handler?.name ? [handler, ...handler.owner ? [handler.owner] : []] : [];
  const [documented] = holders.flatMap(documentedSchemes);
  const user = handler?.parameters.flatMap(({ annotations }) => annotations)
    .find(({ name, value }) => /user|auth|login|principal|session|member/i.test(name) && value.declaration);
  const hasLibrary = runsWithPackage(project, /shiro|sa-token|pac4j|keycloak-\S{0,60}adapter|cas-client/, cx);
  const names = [documented?.label, user?.label, hasLibrary && "a library whose rules are not read"];
  return names.flatMap((by) => by ? { verdict: "unknown" as const, by } : []);
}
