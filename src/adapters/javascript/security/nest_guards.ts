// https://docs.nestjs.com/guards, https://docs.nestjs.com/security/authentication#enable-authentication-globally
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Guard, Target, Verdict } from "../../../code/adapter/contract.ts";
import type { Annotation, Declaration, Operand } from "../../../code/adapter/views.ts";
import { memoized } from "../../../inventory/memoized.ts";
import { remembered } from "../../shared/remembered.ts";
import { judgeMiddleware, valueOfGuard, verdictOnSilent, verdictOnStrategies } from "./middleware.ts";

const OPTS_OUT =
  /public|anonym|^skip_?(auth|jwt|guard|login)|no_?auth|unprotected|unauth|^allow_?any|bypass_?auth|^none$/i;
const NAMES_OPT_OUT = "*ublic* *PUBLIC* *kip* *SKIP* *nonym* *ANONYM* *nprotected*";
const MAX_LINES_TO_PASS = 5;
const OPTIONAL = /optional/i;
/** Decorators that only hold metadata, or other decorators. */
const INERT = /^@nestjs\/(common\.(SetMetadata|applyDecorators)|core\.Reflector|swagger)/;
const VERIFIES = "verify* *Token* *token* authorization authenticate* isAuthenticated *ApiKey* *apiKey* session";
const REFUSES = "*Unauthorized* *Forbidden*";

function marksOf({ handler }: Target): Annotation[] {
  return handler
    ? [handler, ...handler.owner?.lineage ?? []].flatMap((it) => [...it.annotations, ...it.annotated("SetMetadata")])
    : [];
}

function says(pattern: RegExp, { name, positional }: Annotation): boolean {
  if (name.startsWith("Api") || positional.some(({ flag }) => flag === false)) return false;
  const [first] = positional;
  const isOption = (it?: Operand) =>
    it?.kind === "object" && it.entries.some(([key, { flag }]) => flag && pattern.test(key));
  if (name === "SetMetadata") return pattern.test(first?.word ?? first?.name ?? "");
  return pattern.test(name) ||
    (/auth/i.test(name) && (isOption(first) || (first?.isName === true && pattern.test(first.name))));
}

/** The decorator by which a handler or its class asks to be left open. */
export function optOutOf(target: Target): Annotation | undefined {
  return marksOf(target).find((it) => says(OPTS_OUT, it));
}

/** The keys of the metadata that a guard reads. */
function keysReadBy(guard: Declaration): Operand[] {
  const reads = guard.calls("get getAll getAllAndOverride getAllAndMerge getMetadata");
  return reads.filter(({ path }) => path.some((it) => /reflect/i.test(it))).map((it) => it.at(0));
}

/** What a guard's class shows, whichever handler it stands before. */
interface Profile {
  keys: Operand[];
  /** Whether it lets a request pass right after it has read its metadata, as one does that handlers opt in to. */
  passesAtOnce: boolean;
  uses(names: string): boolean;
}

/** A guard's class, its bases, and those of the guards that it is given and asks in turn. */
function classesOf(guard: Declaration): Declaration[] {
  const others = guard.fields.filter(({ type }) => type.name.endsWith("Guard")).flatMap(({ type }) =>
    type.declaration ?? []
  );
  return [guard, ...others].flatMap(({ lineage }) => lineage);
}

const profileOf = remembered((guard: Declaration): Profile => {
  const classes = classesOf(guard);
  const uses = memoized((names) => classes.some((it) => it.uses(names)));
  const keys = classes.flatMap(keysReadBy);
  return { keys, uses, passesAtOnce: passesAfter(keys[0], guard) };
});

function passesAfter(key: Operand | undefined, guard: Declaration): boolean {
  const [first] = guard.member("canActivate")?.code?.results ?? [];
  const distance = key && first?.constant === true && first.site.file === key.site.file
    ? first.site.line - key.site.line
    : -1;
  return distance >= 0 && distance <= MAX_LINES_TO_PASS;
}

function hasMetadata(target: Target, keys: Operand[]): boolean {
  const holds = (mark: Annotation, key: Operand) =>
    mark.name === "SetMetadata"
      ? (key.word ? mark.at(0).word === key.word : mark.at(0).name === key.name)
      : mark.name === key.name;
  return marksOf(target).some((mark) => keys.some((key) => holds(mark, key)));
}

/** Whether a handler has metadata that a guard or an interceptor reads. */
export function isMarkedFor(reader: Declaration, target: Target): boolean {
  return hasMetadata(target, keysReadBy(reader));
}

function verdictOnPassport(guard: Declaration, strategies: Operand): Verdict {
  const [decides, enters] = [guard.member("handleRequest"), guard.member("canActivate")];
  if (decides && !decides.uses("*Exception *Error super") && !decides.code?.ownCalls("*").length) return "accepts";
  const mayPass = enters?.constants.includes("true") && !guard.lineage.some((it) => it.uses("*eflector"));
  return mayPass && enters!.uses("headers cookies path url") ? "unknown" : verdictOnStrategies(strategies.words);
}

function verdictOnClass(guard: Declaration, cx: Context, target: Target): Verdict | undefined {
  const { uses, keys, passesAtOnce } = profileOf(guard, cx);
  const library = guard.lineage.flatMap(({ bases }) => bases).find(({ kind, name }) =>
    kind === "library" && name.endsWith("Guard")
  );
  const enters = guard.member("canActivate");
  if (library?.origin?.startsWith("@nestjs/throttler")) return "unrelated";
  if (!enters && !library) return verdictOnSilent(guard.member("use"), guard.name);
  const reflects = uses("*eflector getMetadata");
  const heedsOptOut = () => keys.length === 0 || uses(NAMES_OPT_OUT) || hasMetadata(target, keys);
  if (reflects && optOutOf(target) && heedsOptOut()) return "unrelated";
  if (OPTIONAL.test(guard.name) || (reflects && marksOf(target).some((it) => says(OPTIONAL, it)))) return "accepts";
  if (library?.is("AuthGuard")) return verdictOnPassport(guard, library.call?.at(0) ?? cx.value());
  if (!enters) return "unknown";
  const isOptIn = keys.length > 0 && !keys.some((it) => OPTS_OUT.test(it.word ?? "") || OPTS_OUT.test(it.name));
  if (isOptIn && !hasMetadata(target, keys)) {
    return uses(VERIFIES) && (!passesAtOnce || uses(NAMES_OPT_OUT)) ? "unknown" : "unrelated";
  }
  if (cx.judge(enters, target).verdict === "requires") return "requires";
  // A guard also refuses by giving false.
  if (uses(VERIFIES) && (uses(REFUSES) || /auth|jwt|token|key|login|session/i.test(guard.name))) return "requires";
  return uses(`user headers ${VERIFIES} ${REFUSES}`) || /auth/i.test(guard.name) ? "unknown" : "unrelated";
}

export function judgeNestGuard(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const value = valueOfGuard(guard);
  if (!value) return undefined;
  if (INERT.test(value.origin ?? "") && !value.declaration) return "unrelated";
  if (value.declaration?.kind === "class") return verdictOnClass(value.declaration, cx, target);
  if (value.is("@nestjs/passport.AuthGuard")) return verdictOnStrategies(value.chain[0]?.at(0).words ?? []);
  if (value.origin?.startsWith("nest-keycloak-connect") && optOutOf(target)) return "unrelated";
  return judgeMiddleware(guard, cx, target);
}
