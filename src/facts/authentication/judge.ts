// Works out whether an endpoint asks for credentials. A wrong `none` or `required` is far worse than `unknown`.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard, type Target, type Verdict } from "../../code/adapter/contract.ts";
import type { Invocation } from "../../code/adapter/expressions.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { textOf } from "../../code/evaluator/views/declaration.ts";
import { baseName } from "../../folder/paths.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import type { Authentication } from "../../inventory/types.ts";
import { type Conduct, conductOf, soundsLikeAccess, soundsOpen, verdictByName } from "./signs.ts";

/** The methods by which a class is middleware or a guard. */
const ENTRY_METHODS =
  /^(canActivate|use|handle|handle_?request|call|__call__|__invoke|dispatch|process(_request|_view)?|Invoke(Async)?|(pre|do)?(Handle|Filter)(Internal)?|filter|On(Authorization|ActionExecuting|ActionExecution)(Async)?|ServeHTTP|has_permission|authenticate|from_request(_parts)?)$/;
/** What checks credentials at such a path is most likely the login itself. */
const WAY_IN = /\/((log|sign)[-_]?in|o?auth)\b/i;
/** A check against forged requests reads the session and refuses, and asks for no user. */
const OF_FORGERY = /[cx]srf/i;
/** Helpers of these names may hold a refusal. */
const ANSWERS = /error|abort|fail|deny|reject|respon|check|verify|valid|user|require|ensure/i;

/** A handler without such a word checks nothing, and its body need not be parsed to tell. */
const HINT_OF_ACCESS =
  /auth|401|log(?:ged)?_?in|sign(?:ed)?[_-]?in|jwt|bearer|api_?key|(?<!cancellation)token|session|current_?user|credential|principal|identity|admin|role|permission|scope|access|owner|staff|superuser|secur|protect/i;

const VERIFIES = /^(validate|verify|check)_?(session|jwt|auth)/i;
const PASSES_REQUEST = /[(,] ?(?:\w{1,20}\.)?(?:r|req|request)(?:\(\))?[,)]/i;
const MAX_LENGTH_OF_DELEGATION = 300;

/** A handler may do anything with the answer to such a question. */
const ONLY_ASKS = /^([iI]s|[hH]as)[A-Z_]/;

/** How a fact shows a guard. One without a name shows as nothing. */
export function labelOf(guard: Guard): string {
  return typeof guard === "string" ? guard : "isAnonymous" in guard && guard.isAnonymous ? "" : guard.label;
}

/** The verdict on a guard's code, which holds for all paths but those that it spares. */
interface Ruling {
  verdict: Verdict;
  spares: string[];
}

export class Judge {
  readonly #verdicts = new Map<string, Ruling>();

  constructor(
    private readonly cx: Context,
    private readonly lessons: Lessons,
    private readonly adaptersOf: (project: string) => Adapter[],
  ) {}

  /** `isWayKnown` is false where something may stand before the endpoint that was not seen. */
  authenticationOf(target: Target, own: Check[], isWayKnown: boolean): Authentication {
    const securities = this.adaptersOf(target.project).flatMap(({ security }) => security ?? []);
    const checks = [
      ...securities.flatMap((it) => it.before?.(this.cx, target) ?? []),
      ...target.guards.map((guard) => this.judge(guard, target)),
      ...own,
    ];
    const waiver = checks.findLastIndex(({ verdict }) => verdict === "waives");
    const inForce = checks.slice(waiver + 1);
    const isSettled = inForce.some(({ verdict, isOfHandler }) => verdict === "requires" || isOfHandler);
    if (!isSettled) inForce.push(this.#judgeHandler(target, waiver >= 0));
    const namesOf = (
      wanted: Verdict,
      some = inForce,
    ) => [...new Set(some.filter((it) => it.verdict === wanted).map(({ by }) => by))];
    if (namesOf("requires").length > 0) return { state: "required", by: namesOf("requires") };
    const seesAll = isWayKnown && securities.some(({ seesAll }) => seesAll);
    if (namesOf("unknown").length > 0 || !seesAll) return { state: "unknown", by: namesOf("unknown") };
    if (namesOf("accepts").length > 0) return { state: "optional", by: namesOf("accepts") };
    return { state: "none", by: namesOf("waives", checks) };
  }

  /** The user's word counts first, then a library's, then the guard's own code, and last its name. */
  judge(guard: Guard | Declaration, target: Target): Check {
    const isDeclaration = typeof guard !== "string" && "lineage" in guard;
    const by = (isDeclaration ? guard.qualifiedName : labelOf(guard)) || "a function without a name";
    if (this.lessons.authenticates(nameOfGuard(guard).split(".").at(-1)!, nameOfGuard(guard))) {
      return { verdict: "requires", by };
    }
    for (const { security } of this.adaptersOf(target.project)) {
      const verdict = security?.judge?.(isDeclaration ? guard.value : guard, this.cx, target);
      if (verdict) return { verdict, by };
    }
    const code = isDeclaration
      ? guard
      : typeof guard === "string"
      ? undefined
      : ("kind" in guard ? guard : guard.value).declaration;
    const name = nameOfGuard(guard);
    const verdict = code ? this.#judgeCode(code, name, target.path) : verdictByName(name);
    // What a wrapper returns may be only the outermost of several that it applies.
    const maker = verdict === "unrelated" && !isDeclaration ? makerOf(guard) : undefined;
    return { verdict: maker ? this.#judgeCode(maker, name, target.path) : verdict, by };
  }

  #judgeCode(code: Declaration, name: string, path: string): Verdict {
    const key = `${code.site.file} ${code.site.line} ${name}`;
    if (!this.#verdicts.has(key)) this.#verdicts.set(key, rulingOn(code, name));
    const { verdict, spares } = this.#verdicts.get(key)!;
    return spares.some((it) => maySpare(it, path)) ? "unknown" : verdict;
  }

  /** A handler may check at its top. One that only refuses may as well be the login. */
  #judgeHandler(target: Target, isWaived: boolean): Check {
    const own = this.#judgeTop(target.handler, target.path, isWaived);
    const delegate = own.verdict === "unrelated" && target.handler && delegateOf(target.handler);
    return delegate ? this.#judgeTop(delegate, target.path, isWaived) : own;
  }

  #judgeTop(handler: Declaration | undefined, path: string, isWaived: boolean): Check {
    if (!handler?.code) {
      return { verdict: isWaived ? "unrelated" : "unknown", by: "a handler whose code was not seen" };
    }
    if (!this.lessons.namesAuthentication && !HINT_OF_ACCESS.test(textOf(handler))) {
      return { verdict: "unrelated", by: "" };
    }
    const calls = handler.code.ownCalls("*");
    const taught = calls.find(({ name }) => this.lessons.authenticates(name));
    if (taught) return { verdict: "requires", by: taught.name };
    const demand = calls.slice(0, 6).find((call) =>
      verdictByName(call.name) === "requires" && !ONLY_ASKS.test(call.name) && call.declaration &&
      this.#judgeCode(call.declaration, call.name, path) === "requires" && !checksPassword(call.declaration)
    );
    if (demand) return { verdict: WAY_IN.test(path) ? "unknown" : "requires", by: demand.name };
    const { reads, refuses } = conductOf(handler, (name, call) => soundsLikeAccess(name) || isHandedOn(call, calls));
    const mayCheck = refuses || calls.some(({ name }) => VERIFIES.test(name)) ||
      (reads && calls.some(({ name }) => verdictByName(name) === "requires"));
    return { verdict: mayCheck && !isWaived ? "unknown" : "unrelated", by: "the handler's own code" };
  }
}

/** The project's function whose call gave a guard. */
function makerOf(guard: Guard): Declaration | undefined {
  if (typeof guard === "string") return undefined;
  const maker = (("kind" in guard ? guard : guard.value).call as Call | undefined)?.callee?.declaration;
  return maker?.kind === "function" ? maker : undefined;
}

/** The function to which a handler of a line or two passes its request on. */
function delegateOf(handler: Declaration): Declaration | undefined {
  const text = textOf(handler);
  if (text.length > MAX_LENGTH_OF_DELEGATION || !PASSES_REQUEST.test(text)) return undefined;
  const takesRequest = ({ positional }: Invocation) => positional.some(({ name }) => /^(r|req|request)$/i.test(name));
  const found = handler.code?.ownCalls("*").find(takesRequest)?.declaration;
  return found?.code && found;
}

/** A handler of one or two calls may leave all to a function that it hands its request. */
function isHandedOn({ receiver, positional }: Invocation, calls: Invocation[]): boolean {
  return calls.length <= 2 && !receiver && positional.some((it) => it.parameter !== undefined);
}

/** What takes a password is a step of the login, which is open. */
function checksPassword({ parameters }: Declaration): boolean {
  return parameters.some(({ name }) => /password/i.test(name));
}

/** A helper that is handed the request may answer it, whatever its name. */
function mayRefuse(name: string, { positional }: Invocation): boolean {
  return soundsLikeAccess(name) || ANSWERS.test(name) || positional.some((it) => it.parameter !== undefined);
}

/** A listed path may be compared with the whole of a request's, or with any part. */
function maySpare(listed: string, path: string): boolean {
  if (listed === "/") return path === listed;
  return `${path}/`.includes(listed.replace(/[*:{].*/, ""));
}

function rulingOn(code: Declaration, name: string): Ruling {
  const functions = code.kind === "class" ? code.methods.filter((it) => ENTRY_METHODS.test(it.name)) : [code];
  if (functions.length === 0) return { verdict: verdictByName(name), spares: [] };
  const names = `${name} ${code.qualifiedName} ${baseName(code.site.file)}`;
  if (OF_FORGERY.test(names) && !soundsLikeAccess(names)) return { verdict: "unrelated", spares: [] };
  const conducts = functions.map((it) => conductOf(it, mayRefuse));
  const verdict = verdictByConduct(conducts, name);
  return { verdict, spares: verdict === "requires" ? conducts.flatMap(({ spares }) => spares) : [] };
}

function verdictByConduct(conducts: Conduct[], name: string): Verdict {
  const byName = verdictByName(name);
  const variesOpenly = conducts.some(({ variesByPath, spares }) => variesByPath && spares.length === 0);
  const does = (what: keyof Conduct) => conducts.some((it) => it[what]);
  if (byName === "accepts" || (does("passesWithout") && byName !== "requires")) return "accepts";
  // It refuses only credentials that are wrong.
  if (does("refuses") && /^optional$/i.test(name)) return "accepts";
  const isInDoubt = variesOpenly || does("passesUnlessDemanded") || byName === "unrelated" || soundsOpen(name);
  if (does("refuses") || (does("denies") && does("reads"))) return isInDoubt ? "unknown" : "requires";
  if (byName === "requires" && does("passesWithout") && !does("denies")) return "accepts";
  if (byName === "requires") return isInDoubt ? "unknown" : byName;
  if (does("denies")) return byName;
  return does("reads") && soundsLikeAccess(name) ? "accepts" : soundsLikeAccess(name) ? "unknown" : "unrelated";
}
