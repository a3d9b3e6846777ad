// What a filter of Rails, or a block before Grape's routes, does with a request that has no credentials.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Security, Verdict } from "../../code/adapter/contract.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { remembered } from "../shared/remembered.ts";
import { withOwnMethods } from "./contracts/reach.ts";

/** The methods of Devise, Doorkeeper, Clearance, Sorcery, Rodauth and Rails that let no stranger pass. */
const DEMANDS =
  /^(authenticate(_\w{1,40})?!|doorkeeper_authorize!|require_login|require_account|require_authentication|authenticate_or_request_with_http_\w{1,10}|http_basic\w{0,30}|http_digest)$/;
/** Those of Pundit, CanCanCan and Action Policy, whose rules may admit anyone. */
const AUTHORIZES = "authorize authorize! load_and_authorize_resource authorize_resource";
const DEMANDING_NAME =
  /^(authenticate|authorize)|^(require|ensure|verify|check|validate|must)\b.{0,40}(user|log|sign|auth|token|key|admin|session)|(login|auth\w{0,20}|user) required|logged in/;
const HARMLESS = /^(verify_authenticity_token|set_paper_trail_whodunnit)$/;
const READS =
  "current_* *signed_in? *logged_in? authenticated? session cookies *token* *api_key* authorization Current warden authenticate*";
const REFUSES =
  "*nauthorized* *nauthenticated* *login_path *login_url *sign_in_path *sign_in_url *signin_path *session_path *session_url request_http_*";
const HALTS = "render head redirect_to redirect_back redirect_back_or_to raise error! halt";
/** A refusal that depends on one of these may not be in force. */
const SWITCHES =
  "ENV Setting Settings config configuration action_name controller_name devise_controller? path path_info get?";
const RACK_SETTINGS = /config\.ru$|config\/(application\.rb|environments\/production\.rb)/;

export function verdictByMethodName(name: string): Verdict {
  return DEMANDS.test(name) ? "requires" : HARMLESS.test(name) ? "unrelated" : "unknown";
}

/** The verdict on a method or a block, with the methods of its class that it uses. */
export function verdictOnFilter(filter: Declaration, type: Declaration | undefined): Verdict {
  const methods = withOwnMethods(filter, type);
  const uses = (names: string) => methods.some((it) => it.uses(names));
  const has = (text: RegExp) => methods.some(({ constants }) => constants.some((it) => text.test(it)));
  const demands = methods.flatMap((it) => it.code?.references("*") ?? []).filter(({ name }) =>
    DEMANDS.test(name) && !type?.member(name)
  );
  const reads = uses(READS) || has(/authorization|api.?key|token/i);
  if (demands.length > 0) return isConditional(filter) && !filter.uses("*signed_in?") ? "unknown" : "requires";
  if (uses(AUTHORIZES)) return "unknown";
  if (reads && (uses(REFUSES) || has(/^(401|unauthorized|\/(log|sign)_?in)$/))) {
    return !filter.uses(SWITCHES) && turnsStrangersAway(filter) ? "requires" : "unknown";
  }
  return (reads || /auth|admin|login/.test(filter.name)) && uses(HALTS) ? "unknown" : "unrelated";
}

/** A filter may as well send a known user to the login. Its name tells, or that it halts where it found nothing. */
function turnsStrangersAway({ name, code }: Declaration): boolean {
  const spoken = name.replaceAll("_", " ");
  if (/\b(if|optional|maybe|try|no|not)\b|authenticity|unauthenticated/.test(spoken)) return false;
  return DEMANDING_NAME.test(spoken) || (code?.ownCalls(HALTS).some(({ whenEmpty }) => whenEmpty.length > 0) ?? false);
}

/** A handler that asks a policy, or demands a user in some of its branches, is open to strangers or not. */
export function handlerChecks(handler: Declaration | undefined): Check[] {
  const calls = handler?.code?.ownCalls("*") ?? [];
  const demand = calls.find(({ name }) => DEMANDS.test(name));
  if (demand) return [{ verdict: demand === calls[0] ? "requires" : "unknown", by: demand.name }];
  return handler?.uses(AUTHORIZES) ? [{ verdict: "unknown", by: "a policy" }] : [];
}

/** Rack middleware that a project's configuration adds, and whose name speaks of access. */
function accessMiddleware(project: string, cx: Context): string[] {
  const calls = cx.programIn(project).within((file) => RACK_SETTINGS.test(file)).callsOf(
    "use insert_before insert_after",
  );
  const used = calls.flatMap(({ positional }) => positional.map(({ label }) => label));
  return used.filter((it) => /auth|token|jwt|warden/i.test(it) && !/omniauth/i.test(it));
}

export const rackChecks = remembered((project, cx): Check[] =>
  accessMiddleware(project, cx).map((by) => ({ verdict: "unknown", by }))
);

/** A filter as a guard. Its name is enough for a fact, and the controller's checks judge it. */
export const FILTER = "<filter>";

export const rubySecurity: Security = {
  seesAll: true,
  judge(guard) {
    if (typeof guard !== "string") {
      return guard.name === FILTER || ("value" in guard && guard.value.origin === FILTER) ? "unrelated" : undefined;
    }
    // Devise's constraints among the routes.
    if (/^authenticated?\b/.test(guard)) return "requires";
    return guard === "constraints" ? "unrelated" : undefined;
  },
};

/** Whether a filter does more than call others: it may then spare some requests. */
function isConditional(filter: Declaration): boolean {
  return filter.uses(SWITCHES) || filter.uses("params request *?");
}
