// What a mapping annotation that no adapter claimed says by itself.
import type { Route } from "../../code/adapter/facts.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import { lastName, type Node } from "../../code/ir/nodes.ts";
import type { Text } from "../../code/ir/text.ts";
import { mappingOf } from "../../code/sites/declarations.ts";
import type { Site } from "../../code/sites/site.ts";
import { type CodeSymbol, enclosing } from "../../code/symbols/block.ts";
import { implementersOf, overridesOf } from "../../code/symbols/hierarchy.ts";
import { usesOf } from "../../code/symbols/uses.ts";
import type { Claims } from "./claims.ts";
import { routeFrom } from "./infer_route.ts";
import { writtenCall } from "./site_calls.ts";

type Mapping = Extract<Site, { form: "route annotation" }>;

const CLASS_PREFIX = /^(RequestMapping|Route|RoutePrefix|Path|\w*Controller|HttpExchange)$/;

const classOf = ({ spot }: Mapping) => enclosing(spot.parent!.block, "class");

/** Undefined for a mapping that may well be served. */
export function whyNotServed(m: Machine, site: Mapping, claims: Claims): string | undefined {
  const { spot, route, subject } = site;
  const [owner, handler] = [classOf(site), spot.parent!.block.symbolOf(subject)];
  if (describesClient(m, site)) return "no class implements it, so it describes a client";
  const isHandler = ({ block, node }: CodeSymbol) =>
    "line" in node && claims.hasLine("handler", { file: block.file, line: node.line });
  if (owner && overridesOf(m.symbols, handler).some(isHandler)) {
    return "a method with a mapping of its own overrides it";
  }
  // An annotation that does not run registers nothing, so some code has to name a function that stands alone.
  if (!owner && !m.language.runsDecorators && usesOf(m.symbols, handler).length === 0) {
    return "no code registers this function";
  }
  const hasVerb = (it: Node) => (mappingOf(it)?.verbs.length ?? 0) > 0;
  if (route.verbs.length === 0 && subject.annotations.some(hasVerb)) {
    return "it only gives the path of the mapping beside it";
  }
}

function describesClient(m: Machine, site: Mapping): boolean {
  const owner = classOf(site);
  if (!owner) return false;
  if (owner.node.annotations.some((it) => lastName(it).includes("Client"))) return true;
  const isAbstract = (site.subject.kind === "function" && !site.subject.body) ||
    owner.node.modifiers.includes("abstract");
  return isAbstract && implementersOf(m.symbols, owner).length === 0;
}

export function annotatedRoute(m: Machine, site: Mapping): Route {
  const { spot, route: shape, subject } = site;
  const handler = [classOf(site)?.name, subject.name].filter(Boolean).join(".");
  const route = { ...routeFrom(writtenCall(m, spot), shape), handler };
  const sibling = subject.annotations.find((it) => /^(Path|Route)$/.test(lastName(it)) && it !== spot.node);
  if (!sibling || shape.pathAt !== undefined) return route;
  return { ...route, paths: writtenCall(m, { ...spot, node: sibling }).at(0, "value").texts };
}

/** What an annotation of its class puts before a mapping. */
export function classPrefixes(m: Machine, site: Mapping): Text[] | undefined {
  const owner = classOf(site);
  const marks = owner?.node.annotations.filter((it) => CLASS_PREFIX.test(lastName(it))) ?? [];
  return marks.map((node) => writtenCall(m, { node, block: owner!.block, parent: undefined }).at("path", "value", 0))
    .find(({ kind }) => kind === "text" || kind === "list")?.texts;
}
