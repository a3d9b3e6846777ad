// The setting `rules`: what the calls and the annotations of some origin declare.
import { handlerIn, verbsIn } from "../../adapters/shared/handlers.ts";
import type { Context } from "../../code/adapter/adapter.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import { Root, startAt } from "../../code/evaluator/scope.ts";
import { holderOf } from "../../code/evaluator/sweep.ts";
import { viewOfCall } from "../../code/evaluator/views/args.ts";
import { viewOfDeclared, viewOfWrittenCall } from "../../code/evaluator/views/unrun.ts";
import { type CallNode, namePath } from "../../code/ir/nodes.ts";
import type { Text } from "../../code/ir/text.ts";
import { idOf, isSymbol } from "../../code/symbols/block.ts";
import { spotsNamed } from "../../code/symbols/name_pattern.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import { isCalled, type Spot } from "../../code/symbols/spots.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import type { Source, TaughtRule } from "../../folder/settings/types.ts";
import { ANY_SYNTAX } from "../sites/infer_route.ts";

const wordsOf = (name: string) => name.split(/[^\w$]+/).filter(Boolean);

/** Makes evaluation report the calls that the rules name. The function that it gives reports those that never ran. */
export function applyRules(m: Machine, files: string[], lessons: Lessons, cx: Context): () => void {
  const uses = lessons.rules.flatMap((rule) => usesOfRule(m, files, rule).map((spot) => ({ rule, spot })));
  for (const { rule, spot } of uses) {
    lessons.tick(rule);
    if (annotatedBy(spot)) continue;
    const { file } = spot.block;
    m.watch.add(spot.node, (call) => m.at({ file, line: call.line }, () => report(rule, viewOfCall(m, call), cx)));
    m.file(file).heat(holderOf(spot));
  }
  return () => {
    for (const { rule, spot } of uses.filter(({ spot }) => m.watch.visitsOf(spot.node).length === 0)) {
      const [{ file }, { line }] = [spot.block, spot.node];
      const work = () =>
        report(rule, viewOfWrittenCall(m, spot), cx, annotatedBy(spot) && viewOfDeclared(m, spot.parent!));
      m.guarded(file, line, () => m.under(startAt(new Root(file), true), () => m.at({ file, line }, work)));
    }
  };
}

function annotatedBy({ node, parent }: Spot): true | undefined {
  const holder = parent?.node;
  return ((holder?.kind === "function" || holder?.kind === "class") && holder.annotations.includes(node)) || undefined;
}

function usesOfRule(m: Machine, files: string[], { call }: TaughtRule): Spot<CallNode>[] {
  const wanted = wordsOf(call);
  const spots = wanted.length > 0 ? files.flatMap((file) => spotsNamed(m.symbols, file, wanted.at(-1)!)) : [];
  return spots.filter((spot) => isCalled(spot) && spellingsOf(m, spot).some((it) => holdsInOrder(it, wanted)))
    .map(({ parent }) => parent as Spot<CallNode>);
}

/** The words by which a callee is known: as it is written, by its library, by its file and class, or by its import. */
function spellingsOf({ symbols }: Machine, { node, block }: Spot): string[][] {
  const referent = resolve(symbols, node, block);
  const path = namePath(node);
  const imported = symbols.top(block.file).declared.get(path[0]!)?.[0];
  const source = imported?.kind === "variable" ? namePath(imported.node.value) : [];
  const origin = referent?.kind === "library" ? referent.origin : isSymbol(referent) ? idOf(referent) : "";
  return [origin, [...source, ...path].join(".")].map(wordsOf);
}

function holdsInOrder(words: string[], wanted: string[]): boolean {
  let next = 0;
  for (const word of words) if (word === wanted[next]) next++;
  return next >= wanted.length;
}

function textsAt(call: Args, source: Source): Text[] {
  const given = call.at(source);
  return given.exists || typeof source === "number" ? given.texts : [[source]];
}

function report(rule: TaughtRule, call: Args, cx: Context, annotated?: Declaration): void {
  const last = call.positional.findLast(({ kind }) => kind === "function");
  const handler = annotated ?? (last && handlerIn(last).handler);
  const { gives, method, transport = "custom" } = rule;
  const { site } = call;
  if (gives === "emits" || gives === "consumes") {
    const listener = gives === "consumes" && typeof handler === "object" ? handler : undefined;
    return cx[gives]({ transport, names: textsAt(call, rule.name!), handler: listener, site: annotated && site });
  }
  const paths = textsAt(call, rule.path!);
  const given = method === undefined ? undefined : call.at(method);
  const verbs = given?.exists ? verbsIn(given) : typeof method === "string" ? [method.toUpperCase()] : [];
  if (gives === "request") {
    return cx.request({
      protocol: "http",
      addresses: paths,
      site,
      method: verbs[0] ?? (method === undefined ? "GET" : "ANY"),
    });
  }
  const router = cx.routes.router(ANY_SYNTAX, { isApp: true, site });
  cx.routes.add(router, { verbs: verbs.length > 0 ? verbs : ["ANY"], paths, handler, site });
}
