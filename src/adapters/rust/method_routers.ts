// Chains such as `get(list).post(create)`, which Axum, Loco and Poem put at a path.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { guardsIn, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES, COLON, keepingSlash } from "../shared/path_syntax.ts";
import { documentedVerbs, handledBy, verbsOf } from "./handlers.ts";

/** Axum wrote `:id` before 0.8, and writes `{id}` since. */
export const SYNTAX = keepingSlash(
  { convert: (piece) => (piece.includes("{") ? BRACES : COLON).convert(piece) },
  "ofOwnPath",
);
const VERBS = [...HTTP_VERBS, "TRACE", "CONNECT", "ANY"];
const SERVES_FILES = /Serve(Dir|File|Embed)|[Ss]tatic|[Aa]sset|EmbeddedFile/;
const MAX_DEPTH = 8;

/** The middleware of a layer: the function or the extractor that it is made from, or each layer of a builder. */
export function layerName(call: Args): Guard[] {
  const layer = call.at(0);
  const { name = "", typeArgs = [] } = layer.call ?? {};
  if (name.startsWith("from_extractor") && typeArgs[0]) return [typeArgs[0]];
  const stacked = layer.origin?.includes("ServiceBuilder") ? layer.chain.filter((it) => it.name.endsWith("layer")) : [];
  if (stacked.length > 0) return stacked.flatMap(layerName);
  return guardsIn([/^(from_fn|map_request)/.test(name) ? layer.call!.at(-1) : layer]);
}

/** The calls that make a value, with those that make their first arguments. */
function callsBehind(value: Operand, through: RegExp, depth = 0): Args[] {
  return depth > MAX_DEPTH ? [] : value.items.flatMap(({ chain }) => chain)
    .flatMap((step) => through.test(step.name) ? [step, ...callsBehind(step.at(0), through, depth + 1)] : step);
}

export function servesFiles(service: Operand): boolean {
  const parts = [service, ...callsBehind(service, /service$/).map((step) => step.at(0))];
  return parts.some(({ origin, name }) => SERVES_FILES.test(origin ?? name));
}

/** The verbs of a filter such as `MethodFilter::GET.or(MethodFilter::PUT)`. */
function verbsInFilter(filter: Operand, cx: Context): string[] {
  const first = cx.value(filter.origin?.split(".or(", 1)[0]);
  return [first, ...filter.chain.map((step) => step.at(0))].flatMap((it) => verbsIn(it));
}

/** Whether a step is written in the call of `route`, and not in a function that makes the method router. */
function isInside({ file, line }: Evidence, call: Call): boolean {
  return file === call.site.file && line >= call.site.line && line <= call.at(1).site.line;
}

/** Adds a method router, which is a chain such as `get(list).post(create)`. */
export function addMethodRouter(node: Router, call: Call, cx: Context): void {
  const steps = callsBehind(call.at(1), /^merge$/);
  const layers = steps.filter(({ name }) => /layer$|^(with|around|before)$/.test(name)).flatMap(layerName);
  const answers = steps.map((step) => {
    const verb = step.name.replace(/_(with|service)$/, "").toUpperCase();
    if (verb === "ON" || verb === "METHOD") return { step, verbs: verbsInFilter(step.at(0), cx), target: step.at(1) };
    return { step, verbs: VERBS.includes(verb) ? [verb] : [], target: step.at(0) };
  }).filter(({ verbs }) => verbs.length > 0);
  if (answers.length === 0) cx.gap("computed routes", "The methods of this route are not known", call.site);
  for (const { step, verbs, target } of answers) {
    if (step.name.endsWith("_service") && servesFiles(target)) continue;
    // A helper that chooses among the verbs takes the one that the handler's documentation names.
    const documented = call.at(1).items.length > 1 ? documentedVerbs(target, cx) : [];
    if (documented.length > 0 && !verbs.some((it) => documented.includes(it))) continue;
    const handled = handledBy(target);
    const guards = [...layers, ...handled.guards!];
    cx.routes.add(node, {
      ...handled,
      guards,
      verbs: verbsOf(handled, verbs),
      paths: call.at(0).texts,
      site: isInside(step.site, call) ? step.site : call.site,
    });
  }
}
