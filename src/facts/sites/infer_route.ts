// What can be said of a route that no adapter knows: its verbs, its own path, and the prefixes of its groups.
import { handlerIn, verbsIn } from "../../adapters/shared/handlers.ts";
import { ANGLES, BRACES, COLON, regexToPath } from "../../adapters/shared/path_syntax.ts";
import type { PathSyntax, Route } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { defaultWordOf, mapText, type Text } from "../../code/ir/text.ts";
import { verbNamed } from "../../code/sites/calls.ts";
import type { RouteShape } from "../../code/sites/site.ts";

const GROUPS =
  /^(map|add)?(group|mount|route|path|(path)?prefix|scope|basepath|nest|namespace|party|resources?|grouped)$/i;
const PREFIX_KEYS = ["prefix", "url_prefix", "basePath"];
const LEADING_VERB = /^([A-Z]{3,7}) (?=\/)/;
const MAX_CHAIN = 16;

/** Takes each way of writing a parameter for what it mostly means. */
export const ANY_SYNTAX: PathSyntax = {
  convert(piece) {
    if (piece.startsWith("^")) return regexToPath(piece);
    return (/<[\w:]+>/.test(piece) ? ANGLES : /(^|\/):\w/.test(piece) ? COLON : BRACES).convert(piece);
  },
};

/** A route from the parts that its shape names. `next` is the call that follows it in a chain. */
export function routeFrom(call: Args, shape: RouteShape, next?: Args): Route {
  const written = shape.pathAt === undefined ? [[""]] : call.at(shape.pathAt).texts;
  const handler = shape.handlerAt === undefined ? next?.at(0) : call.at(shape.handlerAt);
  return {
    verbs: verbsOf(call, shape, written, handler, next),
    paths: written.map((text) => mapText(text, (piece) => piece.replace(LEADING_VERB, ""))),
    site: call.site,
    handler: handler && handlerIn(handler).handler,
  };
}

function verbsOf(call: Args, shape: RouteShape, paths: Text[], handler?: Operand, next?: Args): string[] {
  const leading = LEADING_VERB.exec(String(paths[0]?.[0]))?.[1];
  const candidates = [
    shape.verbs,
    leading ? [leading] : [],
    shape.verbsAt === undefined ? [] : verbsIn(call.at(shape.verbsAt)),
    next && /^methods?$/i.test(next.name) ? next.positional.flatMap((it) => verbsIn(it)) : [],
    // `route(path).get(handler)` and `route(path, get(one).post(other))`.
    [next?.name ?? "", ...handler?.call ? handler.path : []].flatMap((name) => verbNamed(name) ?? []),
  ];
  return candidates.find(({ length }) => length > 0) ?? ["ANY"];
}

/** The prefix that a call gives to what it makes or to the block that it takes. */
export function prefixOf(call: Args): Text[] | undefined {
  const given = GROUPS.test(call.name) && call.at(0).kind === "text" ? call.at(0) : call.at(...PREFIX_KEYS);
  return given.kind === "text" ? given.texts : undefined;
}

/** A receiver, then each receiver of the calls that made it. */
export function chainOf(receiver: Operand): Operand[] {
  const chain = receiver.exists ? [receiver] : [];
  for (let link = receiver; chain.length < MAX_CHAIN; chain.push(link)) {
    const maker = link.call as Call | undefined;
    if (!maker?.receiver.exists) break;
    link = maker.receiver;
  }
  return chain;
}

/** Whether a known route has the verb of another, and a path that ends in the other's. */
export function isSameRoute(known: Route, other: Route): boolean {
  const wordsOf = ({ paths }: Route) => paths.flatMap((text) => defaultWordOf(text) ?? []);
  const hasVerb = [known, other].some(({ verbs }) => verbs.includes("ANY")) ||
    other.verbs.some((it) => known.verbs.includes(it));
  return hasVerb &&
    wordsOf(other).some((end) => wordsOf(known).some((it) => it === end || (/\w/.test(end) && it.endsWith(end))));
}
