// https://www.http4k.org/ecosystem/http4k/reference/contracts/
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Input } from "../../code/adapter/contract.ts";
import type { Code, Expression } from "../../code/adapter/expressions.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Type } from "../../code/adapter/views.ts";
import { HOLE, joinText, type Text } from "../../code/ir/text.ts";
import type { Reply } from "../../inventory/types.ts";
import { verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { jsonBody, jsonReply } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import type { Wire } from "../shared/wire/wire.ts";
import { stepsOf } from "./builder_steps.ts";
import { unseenGuards } from "./wire/context_calls.ts";
import { wireIn } from "./wire/project_wire.ts";

const MAX_SEGMENTS = 24;

/** A `contract { }`, whose block lists its routes. */
interface Holder {
  router: Router;
  block: Declaration;
}

export const newContracts = (): Holder[] => [];

function pathOf(spec: Expression | undefined, depth = 0): Text {
  const [source] = spec?.sources ?? [];
  if (!source || depth > MAX_SEGMENTS) return HOLE;
  const { call } = source;
  if (call?.name === "meta") return pathOf(call.receiver, depth + 1);
  if (call?.name === "div") return joinText(pathOf(call.receiver, depth + 1), "/", pathOf(call.at(0), depth + 1));
  const name = call?.callee.path[0] === "Path" ? call.at(0)?.constant : undefined;
  if (typeof name === "string") return [call!.name === "fixed" ? name : `{${name}}`];
  return source.value.texts[0] ?? HOLE;
}

function parametersIn(meta: Code | undefined): Input[] {
  const written = meta?.ownCalls("required optional defaulted").map(({ result }) => result) ?? [];
  return [...written, ...meta?.references("*") ?? []].flatMap((lens): Input | [] => {
    const [last] = stepsOf(lens);
    const [name, holder] = [last?.at(0)?.constant, last?.callee.path[0]];
    if (typeof name !== "string" || (holder !== "Query" && holder !== "Header")) return [];
    return { name, in: holder === "Query" ? "query" : "header", required: last!.name === "required" };
  });
}

/** The class in `Body.auto<Order>().toLens()`, which may be paired with an example. */
function bodyTypeIn(given: Expression | undefined): Type | undefined {
  return stepsOf(given?.items?.[0] ?? given).find(({ name }) => /^auto(Body)?$/.test(name))?.typeArgs[0];
}

function repliesIn(meta: Code | undefined, wire: Wire): Reply[] {
  return (meta?.ownCalls("returning") ?? []).flatMap(({ positional: [first, body] }) => {
    const [status, type] = [first?.items?.[0] ?? first, bodyTypeIn(body)];
    return (status ? statusesOf(status) : []).map((it) => type ? jsonReply(it, wire.ofType(type)) : { status: it });
  });
}

function routeOf(call: Call): Route {
  const spec = call.receiver.expression;
  const meta = stepsOf(spec).find(({ name }) => name === "meta")?.at(0)?.code;
  const summary = meta?.references("summary")[0]?.assignedValue?.constant;
  return {
    verbs: verbsIn(call.at(0), ["ANY"]),
    paths: [pathOf(spec)],
    site: call.site,
    description: typeof summary === "string" ? summary : undefined,
    inputs: () => ({ parameters: parametersIn(meta) }),
    request(cx, { project }) {
      const type = bodyTypeIn(meta?.ownCalls("receiving")[0]?.at(0));
      return type && jsonBody(wireIn(project, cx).ofType(type));
    },
    responses: (cx, { project }) => repliesIn(meta, wireIn(project, cx)),
    checks: unseenGuards,
  };
}

/** Of several contracts: those whose blocks name the function around a route, else the only one in its file. */
function holdersOf({ site }: Call, all: Holder[], program: Program): Holder[] {
  if (all.length === 1) return all;
  const around = program.within((file) => file === site.file).functionsUsing("bindContract")
    .findLast((it) => it.site.line <= site.line);
  const naming = all.filter(({ block }) => around && block.uses(around.name));
  const near = all.filter(({ block }) => block.site.file === site.file);
  return naming.length > 0 ? naming : near.length === 1 ? near : [];
}

export function scanContracts(program: Program, cx: Context): void {
  const all = cx.state(newContracts);
  const calls = all.length > 0 ? program.callsOf("bindContract") : [];
  for (const { block } of calls.length === 0 ? all : []) {
    cx.gap("unread routes", "The routes of a contract are not known", block.site);
  }
  for (const call of calls) {
    const routers = holdersOf(call, all, program).map(({ router }) => router);
    for (const router of routers.length > 0 ? routers : [cx.routes.router(BRACES, { site: call.site })]) {
      cx.routes.add(router, routeOf(call));
    }
  }
}
