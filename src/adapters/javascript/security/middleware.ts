// Verdicts on the middleware of well-known packages, and on an application's own that hands the work to those.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Guard, Security, Target, Verdict } from "../../../code/adapter/contract.ts";
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { refuses } from "./sessions.ts";

const REQUIRES = new RegExp(
  "^(" + [
    "express-jwt|koa-jwt|express-basic-auth|koa-basic-auth|express-oauth2-jwt-bearer|express-jwt-(permissions|authz)",
    "connect-ensure-login\\.ensure(LoggedIn|Authenticated)|express-openid-connect\\.(requiresAuth|claim)",
    "hono/(jwt|jwk|basic-auth|bearer-auth)|@hono/(auth-js\\.verifyAuth|oidc-auth\\.oidcAuthMiddleware|firebase-auth)",
    "@clerk/[\\w/-]+\\.(requireAuth|ClerkExpressRequireAuth|requireSession)|keycloak-connect\\(\\)\\.protect",
    "supertokens-node[\\w/]*\\.verifySession|next-auth/middleware|@auth0/nextjs-auth0[\\w/]*\\.with\\w+AuthRequired",
    "(@fastify/|fastify-)bearer-auth|fastify[\\w.()]*\\.(basicAuth|verifyBearerAuth)|nest-keycloak-connect\\.AuthGuard",
  ].join("|") + ")",
);
/** Packages, and functions of others, that let every request pass. Some note who sends it. */
const LETS_PASS = new RegExp(
  "^(" + [
    "express\\.|body-parser|cookie-(parser|session)|cors|helmet|morgan|compression|multer|method-override|serve-|hpp|xss",
    "express-(session|flash|validator|rate-limit|slow-down|fileupload|winston|mongo-sanitize|useragent|prom|http-context|status)",
    "connect-(flash|timeout|history)|errorhandler|response-time|nocache|csurf|lusca|celebrate|i18n|pino|request-ip|swagger-ui",
    "@?koa[/-](?!jwt|basic-auth|passport|compose)|hono/(?!combine|factory)|@hono/[\\w-]*(validator|sentry|otel|prometheus)|hono-(openapi|pino|rate)",
    "feature-policy|stoker|@sentry/|@nestjs/throttler|nestjs-(pino|cls)|@scalar/|zod-express|graphql-upload",
    "(koa-)?passport\\.(initialize|session)|@clerk/[\\w/-]+\\.(clerkMiddleware|ClerkExpressWithAuth)\\(\\)$|@hono/clerk-auth",
  ].join("|") + ")",
);
/** Any other package for Express is harmless, unless its name has to do with access. */
const FOR_EXPRESS = /^(express|connect)-[\w-]+/;
const OF_ACCESS =
  /auth|jwt|token|key|login|oidc|openid|saml|acl|guard|permi|role|rbac|ntlm|sso|cas\b|firebase|cognito|okta|openapi|gateway|proxy|protect|user|ldap|hmac|sign|access|async|unless|ensure|bearer|verif|filter|middleware/;
/** Paths that a guard names in order to spare them. */
const OPEN_PATH =
  /login|sign-?(in|up)|register|health|ping|docs|swagger|public|status|metrics|\/auth\b|webhook|favicon/i;
/** Passport's strategies by which one logs in. */
const LOGIN =
  /local|login|google|github|gitlab|facebook|twitter|apple|discord|microsoft|linkedin|slack|saml|oidc|openid|oauth2?$|ldap|magic|sign/i;
/** Functions whose result does what the middleware that they are given does. */
const COMBINES =
  /^(createMiddleware|middleware|define\w+|eventHandler|every|sequence|koa-compose|express-async-handler|use|server)$/;
const MAY_LACK = /optional|maybe|soft|try/i;
const BY_REQUEST = "url originalUrl path pathname routerPath routeOptions routeConfig";

export function verdictOnStrategies(strategies: string[]): Verdict {
  if (strategies.some((it) => /^(anonymous|session)$/.test(it))) return "accepts";
  return strategies.length > 0 && strategies.every((it) => LOGIN.test(it) && !/jwt|token|bearer/i.test(it))
    ? "unknown"
    : "requires";
}

/** `.unless({ path })` lets some paths pass. */
function verdictUnless(options: Operand, { path, method }: Target): Verdict {
  const entries = options.get("path").items;
  const isListed = (it: Operand) => {
    const verbs = it.get(it.get("method").exists ? "method" : "methods").words;
    return (it.kind === "object" ? it.get("url") : it).word === path && (verbs.length === 0 || verbs.includes(method));
  };
  if (entries.some(isListed)) return "unrelated";
  const isPlain = options.entries.every(([key]) => key === "path") &&
    entries.every((it) => (it.kind === "object" ? it.get("url") : it).word);
  return isPlain && entries.length > 0 ? "requires" : "unknown";
}

/** Middleware that requires credentials, unless the first or the last call of its chain says otherwise. */
function verdictOnOptions(first: Args | undefined, last: Args | undefined, target: Target): Verdict {
  const isOff = (key: string) => first?.at(key).flag === false;
  const isLenient = ["credentialsRequired", "authRequired", "sessionRequired"].some(isOff);
  if (isLenient || first?.at("passthrough").flag) return "accepts";
  if (last?.name === "unless") return verdictUnless(last.at(0), target);
  return last?.at("callbacks").exists ? "unknown" : "requires";
}

function verdictOnLibrary(value: Operand, cx: Context, target: Target): Verdict | undefined {
  const { origin = "", chain } = value;
  const [first, last] = [chain[0], chain.at(-1)];
  if (/^(koa-|@fastify\/)?passport\b.*\.authenticate\(\)$/.test(origin)) return verdictOnStrategies(last!.at(0).words);
  const inner = (last?.positional ?? []).flatMap(({ items }) => items).filter((it) =>
    it.kind === "function" || it.kind === "library"
  );
  if (origin.startsWith("express-openid-connect.auth(")) {
    return first?.at("authRequired").flag === false ? "unrelated" : "unknown";
  }
  if (REQUIRES.test(origin)) return verdictOnOptions(first, last, target);
  if (FOR_EXPRESS.test(origin) && !OF_ACCESS.test(origin) && inner.length === 0) return "unrelated";
  if (LETS_PASS.test(origin) && !(origin.startsWith("@clerk") && inner.length > 0)) return "unrelated";
  if (inner.length === 0 || !COMBINES.test(last!.name)) return undefined;
  return strongest(inner.map((it) => cx.judge({ name: value.name, label: value.name, value: it }, target).verdict));
}

/** The verdict on several guards that all have to pass. */
export function strongest(verdicts: Verdict[]): Verdict {
  return (["requires", "unknown", "accepts"] as const).find((it) => verdicts.includes(it)) ?? "unrelated";
}

/** A guard's verdict on each path. */
type Ruling = (path: string) => Verdict | undefined;

const newRulings = () => new Map<string, Ruling>();

function testsPath(code: Declaration): boolean {
  const mentionsPath = ({ receiver, positional }: Invocation) =>
    [receiver, ...positional].flatMap((it) => it?.path ?? []).some((it) => /url$|path/i.test(it));
  return code.uses("routeOptions routeConfig") ||
    code.code!.ownCalls("startsWith endsWith includes test match has indexOf").some(mentionsPath);
}

/**
 * Middleware that is named for authentication, but has no way to refuse, only notes who sends a request. A helper of it
 * could still throw, unless a request without credentials goes straight on.
 */
export function verdictOnSilent(code: Declaration | undefined, name: string): Verdict | undefined {
  const [, response, next] = code?.parameters ?? [];
  if (!code?.code || !response || !next || !/auth/i.test(name)) return undefined;
  const [calls, mentions] = [code.code.ownCalls(next.name), code.code.references(`${response.name} ${next.name}`)];
  const canRefuse = mentions.length > calls.length || calls.some(({ positional }) => positional.length > 0) ||
    code.uses("*Error *Exception");
  return canRefuse || refuses(code) ? undefined : calls.length > 1 ? "accepts" : "unknown";
}

/** The functions, up to two calls away, whose names say that they pick the open paths. */
function exemptingHelpers(code: Declaration): Declaration[] {
  const calls = code.code?.ownCalls("*") ?? [];
  const further = calls.filter(({ positional }) => positional.length > 0).flatMap((it) =>
    it.declaration?.code?.ownCalls("*") ?? []
  );
  return [...calls, ...further].filter(({ name }) => /public|exempt|whitelist|allowlist/i.test(name)).flatMap((it) =>
    it.declaration ?? []
  );
}

/** How a guard that refuses treats paths. Undefined where it treats all alike. */
function rulingByPath(code: Declaration): Ruling | undefined {
  const ofHelpers = exemptingHelpers(code).flatMap(({ constants }) => constants).filter((it) => it.startsWith("/"));
  if (!code.uses(BY_REQUEST) && ofHelpers.length === 0) return undefined;
  const lists = code.code!.references("*ublic* *PUBLIC* *hite* *WHITE* *xempt* *EXEMPT* *xclude* *EXCLUDE*");
  const written = code.constants.filter((it) => it.startsWith("/"));
  const spared = [...written, ...ofHelpers, ...lists.flatMap(({ value }) => value.words)].filter((it) =>
    it.startsWith("/")
  );
  const isPlain = spared.length > 0 && written.every((it) => OPEN_PATH.test(it)) &&
    !code.uses("test match redirect config method");
  if (!isPlain) return written.length > 0 || testsPath(code) ? () => "unknown" : undefined;
  return (path) =>
    spared.includes(path) ? "unrelated" : spared.some((it) => it !== "/" && path.includes(it)) ? "unknown" : "requires";
}

function rulingOf(code: Declaration, name: string): Ruling {
  if (/except|unless/i.test(name)) return () => "unknown";
  const calls = code.code?.ownCalls("*") ?? [];
  const onlyPasses = calls.length > 0 && calls.every((it) => it.name === "next") && code.constants.length === 0;
  if (onlyPasses) return () => "unrelated";
  const silent = verdictOnSilent(code, name);
  if (silent) return () => silent;
  const passport = calls.find((it) => it.name === "authenticate" && /passport/i.test(it.receiver?.name ?? ""));
  const delegates = passport || calls.some((it) => it.name === "jwtVerify" && it.receiver);
  if (MAY_LACK.test(name)) return () => delegates ? "accepts" : undefined;
  if (!delegates) return (refuses(code) ? rulingByPath(code) : undefined) ?? (() => undefined);
  const verdict = passport ? verdictOnStrategies(passport.at(0)?.value.words ?? []) : "requires";
  return rulingByPath(code) ?? (() => verdict);
}

function verdictOnFunction(code: Declaration, name: string, cx: Context, { path }: Target): Verdict | undefined {
  const [rulings, key] = [cx.state(newRulings), `${code.site.file} ${code.site.line} ${name}`];
  if (!rulings.has(key)) rulings.set(key, rulingOf(code, name));
  return rulings.get(key)!(path);
}

export function valueOfGuard(guard: Guard): Operand | undefined {
  return typeof guard === "string" ? undefined : "kind" in guard ? guard : guard.value;
}

export function judgeMiddleware(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const value = valueOfGuard(guard);
  if (!value || typeof guard === "string") return undefined;
  if (value.kind === "function") return verdictOnFunction(value.declaration!, guard.name, cx, target);
  return value.kind === "library" ? verdictOnLibrary(value, cx, target) : undefined;
}

/** For a framework in which only middleware and the handler can protect a route. */
export const BY_MIDDLEWARE: Security = { judge: judgeMiddleware, seesAll: true };

/** For one with ways of its own that are not read. A framework below it must not call its routes open. */
export function unseen(what: string): Security {
  return { judge: judgeMiddleware, before: () => [{ verdict: "unknown", by: what }] };
}

/** Nest's resolvers have guards, which its own adapter reads. */
export const GRAPHQL_CONTEXT: Security = {
  judge: judgeMiddleware,
  before(_cx, { method, handler }) {
    const isUnseen = /^(QUERY|MUTATION|SUBSCRIPTION)$/.test(method) && !handler?.owner?.annotation("Resolver");
    return isUnseen ? [{ verdict: "unknown", by: "the context and the plugins of the GraphQL server" }] : [];
  },
};
