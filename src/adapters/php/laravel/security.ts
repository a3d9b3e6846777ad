// https://laravel.com/docs/middleware: the aliases and the groups that names stand for, and what the framework's own do.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Guard, Security, Target, Verdict } from "../../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { remembered } from "../../shared/remembered.ts";
import { lookUp } from "../../shared/wire/classes.ts";
import { classesFiledAs, shortName } from "../class_names.ts";

const MAX_GROUPS = 4;
/** By alias, or by the name of a library's class. */
const VERDICTS: [name: RegExp, Verdict][] = [
  [
    /^(auth(\.basic(\.once)?)?|verified|password\.confirm|jwt\.(auth|refresh|renew)|client|scopes?|abilit(y|ies))$/,
    "requires",
  ],
  [
    /^(role|permission|role_or_permission|Authenticate(WithBasicAuth)?|EnsureEmailIsVerified|RequirePassword)$/,
    "requires",
  ],
  [
    /^(Check(ClientCredentials|Token|Scopes|ForAnyScope|Abilities|ForAnyAbility)|(Role|Permission)Middleware)$/,
    "requires",
  ],
  [/^(can|Authorize|signed|ValidateSignature)$/, "unknown"],
  [
    /^(web|api|guest|throttle|bindings|cache\.headers|precognitive|auth\.session|cors|RedirectIfAuthenticated)$/,
    "unrelated",
  ],
  [
    /^(AuthenticateSession|StartSession|ShareErrorsFromSession|EnsureFrontendRequestsAreStateful|CreateFreshApiToken)$/,
    "unrelated",
  ],
];
const FRAMEWORK = /^(Illuminate|Inertia|Fruitcake|Fideloper|Sentry)\./;

/** What an application has registered. */
interface Registry {
  global: Operand[];
  groups: Map<string, Operand[]>;
  aliases: Map<string, Operand>;
}

function addToGroup({ groups }: Registry, name: string | undefined, members: Operand[]): void {
  if (name) groups.set(name, [...groups.get(name) ?? [], ...members.flatMap(({ items }) => items)]);
}

/** Before version 11 the kernel has it, and since then `bootstrap/app.php`, as Lumen does. */
function registryIn(project: string, cx: Context): Registry {
  const registry: Registry = { global: [], groups: new Map(), aliases: new Map() };
  const alias = (given: Operand | undefined) => given?.entries.forEach(([name, it]) => registry.aliases.set(name, it));
  for (const kernel of cx.files(project, "**/Http/Kernel.php").flatMap(cx.classesOf)) {
    registry.global.push(...kernel.member("middleware")?.value.items ?? []);
    for (const [name, members] of kernel.member("middlewareGroups")?.value.entries ?? []) {
      addToGroup(registry, name, [members]);
    }
    for (const name of ["routeMiddleware", "middlewareAliases"]) alias(kernel.member(name)?.value);
  }
  const settings = cx.programIn(project).within((file) => /bootstrap\/app\.php$|ServiceProvider\.php$/.test(file));
  const names =
    "middleware.append middleware.prepend middleware.use app.middleware middleware.alias routeMiddleware aliasMiddleware middleware.web middleware.api middleware.group middlewareGroup *pendToGroup *MiddlewareToGroup";
  const chained = settings.within((file) => file.endsWith("bootstrap/app.php")).callsOf("append prepend alias web api")
    .filter(({ path }) => path[0] === "middleware" && path.length > 2);
  for (const call of [...settings.callsOf(names), ...chained]) {
    if (/^(append|prepend|use|middleware)$/.test(call.name)) registry.global.push(...call.at(0).items);
    else if (/^(alias|routeMiddleware)$/.test(call.name)) alias(call.at(0));
    else if (call.name === "aliasMiddleware") registry.aliases.set(call.at(0).word ?? "", call.at(1));
    else if (/^(web|api)$/.test(call.name)) {
      addToGroup(registry, call.name, [call.at("append", 0), call.at("prepend", 1)]);
    } else addToGroup(registry, call.at(0).word, [call.at(1)]);
  }
  return registry;
}

const registryOf = remembered(registryIn);

function judgeClass(type: Declaration, cx: Context, target: Target): Verdict {
  const base = type.lineage.flatMap(({ bases }) => bases).find((it) =>
    it.kind === "library" && !/Contracts|Interface$/.test(it.origin ?? "")
  );
  const inherited = base && judgeLibrary(base);
  const own = type.member("handle") ?? type.member("authenticate");
  if (inherited && !own) return inherited;
  if (own?.uses("AuthenticationException") && own.calls("AuthenticationException").length === 0) return "accepts";
  if (inherited === "requires") return own!.calls("next").length > 1 ? "unknown" : inherited;
  return lookUp(VERDICTS, type.name) === "unrelated" ? "unrelated" : cx.judge(type, target).verdict;
}

function judgeLibrary({ origin = "" }: Operand): Verdict | undefined {
  return lookUp(VERDICTS, origin.split(".").at(-1)!) ?? (FRAMEWORK.test(origin) ? "unrelated" : undefined);
}

function judgeMember(member: Operand, cx: Context, target: Target, depth: number): Verdict {
  if (member.declaration?.kind === "class") return judgeClass(member.declaration, cx, target);
  const verdict = member.kind === "text"
    ? judgeName(member.texts[0]?.filter((it) => typeof it === "string").join("") ?? "", cx, target, depth + 1)
    : judgeLibrary(member);
  return verdict ?? cx.judge(member, target).verdict;
}

function strongest(verdicts: Verdict[]): Verdict {
  return (["requires", "unknown", "accepts"] as const).find((it) => verdicts.includes(it)) ?? "unrelated";
}

/** A name is that of a group, an alias or a class, with its arguments after a colon. */
function judgeName(written: string, cx: Context, target: Target, depth = 0): Verdict | undefined {
  const name = shortName(written.split(":", 1)[0]!);
  // Lumen joins several names with bars.
  if (name.includes("|")) return strongest(name.split("|").map((it) => judgeName(it, cx, target, depth) ?? "unknown"));
  const { groups, aliases } = registryOf(target.project, cx);
  const members = groups.get(name) ?? (aliases.has(name) ? [aliases.get(name)!] : undefined);
  if (members) {
    return depth > MAX_GROUPS ? "unknown" : strongest(members.map((it) => judgeMember(it, cx, target, depth)));
  }
  const [type] = /^[A-Z]/.test(name) ? classesFiledAs(name, target.project, cx) : [];
  return type ? judgeClass(type, cx, target) : lookUp(VERDICTS, name);
}

const verdicts = () => new Map<string, Verdict | undefined>();

function judge(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  if (typeof guard !== "string") return undefined;
  const [known, key] = [cx.state(verdicts), `${target.project} ${guard}`];
  if (!known.has(key)) known.set(key, "unknown").set(key, judgeName(guard, cx, target));
  return known.get(key);
}

function before(cx: Context, target: Target): Check[] {
  return registryOf(target.project, cx).global.map((it) => ({ verdict: judgeMember(it, cx, target, 0), by: it.name }));
}

export const security: Security = { judge, before, seesAll: true };
