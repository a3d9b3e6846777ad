// What names and code show of authentication, in any language and library.
import type { Verdict } from "../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../code/adapter/expressions.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { words } from "../../formats/inflection.ts";

const MAX_HELPER_DEPTH = 3;
const MAX_HELPERS = 24;

// These meet a name's words in lower case, joined by spaces.
const OF_IDENTITY =
  /\b(auth[nz]?|authenticat\w+|authori[sz]\w+|log(ged)? ?in|sign(ed)? ?in|jwt|bearer|api ?key|token|session|current user|credentials?|principal|identity|oidc|oauth2?)\b/;
const OF_RIGHTS =
  /\b(admin|roles?|permissions?|scopes?|policy|policies|can|acl|rbac|access|owner|staff|superuser|secured?|protect(ed)?|granted|guard)\b/;
const DEMANDS =
  /^(requires?|ensure|must|need|only|is|has|assert)\b|\b(required|only)$|^(auth|authenticated?|authori[sz]ed?|protect(ed)?|secured)( middleware| guard| user)?$/;
/** A visitor who has no session may be given one. */
const MAY_START_SESSION = /^ensure (\w+ )?session\b/;
const MAY_LACK = /\b(opt|optional(ly)?|maybe|try|or none|or null|if present|nullable)\b/;
const OF_OTHER_MATTERS =
  /\b(cors|csrf|xsrf|helmet|log(ger|ging|s)?|morgan|pino|recover(y|er)?|compress(ion)?|gzip|etag|cache|json|urlencoded|body|parser|multer|upload|raw|text|static|favicon|timeout|rate|limit(er)?|throttle\w*|request id|real ip|trac(e|ing)|metrics?|sentry|validat(e|or|ion)|locale|i18n|headers?|db|database|transaction(al)?|paginat\w+|slash(es)?|heartbeat|bindings)\b/;

/** Whether a name could be that of something which asks who sends a request. */
export function soundsLikeAccess(name: string): boolean {
  const spoken = words(name).join(" ").replace(/\baccess log/, "log");
  return OF_IDENTITY.test(spoken) || OF_RIGHTS.test(spoken);
}

/** Whether a name is that of something which lets visitors in, or nobody else. */
export function soundsOpen(name: string): boolean {
  return /\b(not? (auth|log|sign)\w*|guests?|anonymous|unauth\w*|public|without)\b/.test(words(name).join(" "));
}

/** The verdict on something of which only the name is known. */
export function verdictByName(name: string): Verdict {
  const spoken = words(name).join(" ");
  if (!soundsLikeAccess(name)) return OF_OTHER_MATTERS.test(spoken) ? "unrelated" : "unknown";
  if (/\b(csrf|xsrf|authenticity)\b/.test(spoken)) return "unrelated";
  if (MAY_LACK.test(spoken)) return "accepts";
  if (MAY_START_SESSION.test(spoken)) return "unknown";
  return DEMANDS.test(spoken) && !/\b(not?|guest|anonymous|unauth\w*|enabled)\b|^is .* (required|needed)$/.test(spoken)
    ? "requires"
    : "unknown";
}

const REFUSALS =
  "*Unauthorized* *unauthorized* *UNAUTHORIZED* *Unauthenticated* *UNAUTHENTICATED* NotAuthenticated* NotLoggedIn* AuthenticationFailed AuthenticationError AuthenticationException *oginRedirect* *edirectToLogin* redirect_to_login";
const DENIALS = "*Forbidden* *forbidden* *FORBIDDEN* PermissionDenied AccessDenied*";
const CREDENTIALS =
  "*Bearer* *bearer* authorization *uthorizationHeader* BasicAuth session *Session current_user *urrentUser *urrentPrincipal isAuthenticated IsAuthenticated is_authenticated *ApiKey* *APIKey* *apiKey* *api_key* jwt* *JWT* *Jwt* *Claims";
const CREDENTIAL_NAME = /token$|^authorization$|auth_?header|^(bearer|header|cookie|api_?key|user_?name)$/i;
const NEXT = "next Next ServeHTTP call_next doFilter get_response";
const EXEMPTS = /optional|skip|exempt|public|(white|allow)_?list|exclu|ignor/i;
/** A test of the request, such as `isPublicRoute`. */
const NAMES_EXEMPTION = /^is_?(public|static|exempt|excluded|ignored|(white|allow)_?listed)/i;
const CREDENTIAL_TEXT = /^(authorization|bearer ?|x-api-key|x-auth[\w-]*|x-access-token)$/i;

/** What a function does, with the helpers that it calls. */
export interface Conduct {
  /** It looks at who sends the request. */
  reads: boolean;
  /** It can answer 401, or send the client to a login. */
  refuses: boolean;
  /** It can answer 403. */
  denies: boolean;
  /** It hands a request on that has no credentials. */
  passesWithout: boolean;
  /** It hands each request on, unless a setting demands a login. */
  passesUnlessDemanded: boolean;
  /** It treats some paths differently. */
  variesByPath: boolean;
  /** The paths, or parts of them, that it spares, where helpers list them all. */
  spares: string[];
}

/** Whether middleware calls what comes next in a branch that found no credentials. A setting that is off is no such case. */
function passesWithoutCredentials(middleware: Declaration): boolean {
  const isCredential = ({ name, holder, call }: Expression) =>
    CREDENTIAL_NAME.test(String(call?.at(0)?.constant ?? name)) &&
    !/enable|conf|setting/i.test(`${holder?.path} ${name}`);
  return emptyAtPass(middleware).some(isCredential);
}

/** The values that are empty or false in the branches that call what comes next. */
function emptyAtPass({ code }: Declaration): Expression[] {
  return code?.ownCalls(NEXT).flatMap(({ whenEmpty }) => whenEmpty) ?? [];
}

function variesByPath(code: Declaration): boolean {
  return code.uses("path Path pathname originalUrl RequestURI getRequestURI getServletPath getPath") &&
    code.uses(
      "startsWith startswith StartsWith* HasPrefix starts_with str_starts_with str_contains stristr strpos start_with? includes contains Contains test match* has some any",
    );
}

/** `isWorthEntering` chooses the helpers. */
export function conductOf(start: Declaration, isWorthEntering: (name: string, call: Invocation) => boolean): Conduct {
  const functions = withHelpers(start, isWorthEntering);
  const constants = functions.flatMap((it) => it.constants);
  const shows = (names: string, text: RegExp) =>
    functions.some((it) => it.uses(names)) || constants.some((it) => text.test(it));
  const varying = functions.filter((it) => (it === start || EXEMPTS.test(it.name)) && variesByPath(it));
  const lists = functions.filter((it) => it !== start && NAMES_EXEMPTION.test(it.name)).map((it) =>
    it.constants.filter((text) => text.startsWith("/"))
  );
  const isListed = varying.every(({ name }) => NAMES_EXEMPTION.test(name)) && lists.every(({ length }) => length > 1);
  return {
    reads: shows(CREDENTIALS, CREDENTIAL_TEXT),
    refuses: shows(REFUSALS, /^401$|^un(authori[sz]ed|authenticated)\b|^\/(log|sign)[-_]?in($|\?)/i),
    denies: shows(DENIALS, /^403$/),
    passesWithout: passesWithoutCredentials(start),
    passesUnlessDemanded: emptyAtPass(start).some(({ name }) =>
      /^must|^requires?_?(login|auth)|login_?required/i.test(name)
    ),
    variesByPath: varying.length > 0,
    spares: isListed ? lists.flat() : [],
  };
}

function withHelpers(start: Declaration, isWorthEntering: (name: string, call: Invocation) => boolean): Declaration[] {
  const placeOf = ({ site, name }: Declaration) => `${site.file} ${site.line} ${name}`;
  const found = new Map([[placeOf(start), { declaration: start, depth: 0 }]]);
  for (const { declaration, depth } of found.values()) {
    const calls = depth < MAX_HELPER_DEPTH ? declaration.code?.ownCalls("*") ?? [] : [];
    for (
      const call of calls.filter((it) =>
        !it.isTolerated && (isWorthEntering(it.name, it) || NAMES_EXEMPTION.test(it.name))
      )
    ) {
      const helper = found.size < MAX_HELPERS ? call.declaration : undefined;
      if (helper && !found.has(placeOf(helper))) found.set(placeOf(helper), { declaration: helper, depth: depth + 1 });
    }
  }
  return [...found.values()].map(({ declaration }) => declaration);
}
