// Finds the code of a handler from what a fact says of it.
import { type FunctionNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { blockOf, type Holder } from "../../code/symbols/block.ts";
import { classesNamed } from "../../code/symbols/functions_named.ts";
import { type ClassSymbol, findMember, implementersOf, ownerOf, ownType } from "../../code/symbols/hierarchy.ts";
import { onLine, type Spot, spotsIn } from "../../code/symbols/spots.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { calleesOf } from "./callees.ts";
import type { Start } from "./graph.ts";
import type { Code, Held, Place, Reading } from "./held.ts";
import { classOf, objectOfClass, ofType } from "./typed.ts";
import { heldBy } from "./values.ts";

/** The methods by which frameworks run a class that is named as a task or a handler. */
const RUN_METHODS = [
  "handle",
  "__invoke",
  "perform",
  "run",
  "execute",
  "Handle",
  "Consume",
  "process",
  "mutate_and_get_payload",
  "mutate",
];
/** Up to this length a file is searched for each line apart, which leaves the other bodies unparsed. */
const MAX_SEARCHES = 40;

/** A handler's code, or the object and the name of a method that a library supplies. */
export interface Handler {
  code: Code[];
  self?: Held;
  name: string;
  place: Place;
}

export class HandlerFinder {
  readonly #searches = new Map<string, number>();
  readonly #lines = new Map<string, Map<string, Spot[]>>();

  constructor(private readonly r: Reading) {}

  find(start: Start): Handler | undefined {
    return start.handlerAt ? this.#declared(start, start.handlerAt) : this.#supplied(start) ?? this.#atSite(start);
  }

  #spotsAt({ file, line }: Evidence): Spot[] {
    const { s } = this.r;
    if (!s.sources.has(file)) return [];
    const matters = ({ node }: Spot) => /^(function|class|call)$/.test(node.kind);
    const searches = this.#searches.set(file, (this.#searches.get(file) ?? 0) + 1).get(file)!;
    if (searches <= MAX_SEARCHES) {
      return spotsIn(s, file, onLine(s, file, line), (it) => it.node.line === line && matters(it));
    }
    if (!this.#lines.has(file)) {
      this.#lines.set(
        file,
        groupBy(spotsIn(s, file, () => true, matters), (it) => `${it.node.line}`),
      );
    }
    return this.#lines.get(file)!.get(`${line}`) ?? [];
  }

  #declared(start: Start, at: Evidence): Handler | undefined {
    const [ownerName, name] = partsOfName(start.handler);
    const spots = this.#spotsAt(at).filter(({ node }) => node.kind !== "call");
    const isOutermost = ({ block }: Spot) => block.holder?.node.line !== at.line || block.holder.kind === "class";
    const routed = spots.length > 1 ? this.#givenAt(start.site).map(({ code }) => code?.symbol.node) : [];
    const isRouted = (node: Node | undefined) => routed.includes(node as FunctionNode);
    const spot = spots.findLast(({ node, block }) => isRouted(node) && !isRouted(block.holder?.node)) ??
      spots.find(({ node }) => name && (node as FunctionNode).name === name) ??
      spots.findLast((it) => it.node.kind === "function" && isOutermost(it) && !isInAnnotation(it)) ?? spots.at(-1);
    if (spot?.node.kind === "class") return this.#ofClass(spot.block.symbolOf(spot.node), undefined);
    if (spot?.node.kind !== "function") return undefined;
    const symbol = spot.block.symbolOf(spot.node);
    const owner = ownerOf(this.r.s, symbol);
    const heir = owner && ownerName && ownerName !== owner.name && this.#heirNamed(owner, ownerName, start);
    if (heir) return this.#ofClass(heir, symbol.name);
    const self = owner && { ...ofType(this.r, ownType(owner)), isExact: !owner.node.modifiers.includes("interface") };
    // The route may give a closure the arguments of the function that makes it.
    const given = owner || symbol.block.holder ? this.#givenAt(start.site).flatMap(({ code }) => code ?? []) : [];
    const made = given.find((it) => it.symbol === symbol && (!owner || it.self?.record || it.self?.made));
    // A wrapper's closure stands for each route that the wrapper adds, and calls what the route gives.
    const isWrapper = !owner && !made && symbol.block.holder?.kind === "function" && start.site?.line !== at.line &&
      symbol.block.holder.node.params.length > 0 && !isWithin(start.site, symbol.block.holder, this.r);
    // The route may instead call a function that hands its own code to the wrapper, and gives the handler its name.
    const maker = owner ? undefined : symbol.block.holder;
    const isMadeForOther = maker?.kind === "function" && maker.node.params.length > 0 && maker.name !== name;
    const makers = isMadeForOther && name ? this.#calledAt(start.site, name) : [];
    const wrapped = [...isWrapper ? given.slice(-1) : [], ...makers];
    // The closure's call of what it wraps is accounted for.
    const outer = wrapped.length > 0 && maker?.kind === "function" ? this.r.frames.of({ symbol: maker }) : undefined;
    return {
      code: [made ?? { symbol, self, outer }, ...wrapped],
      self,
      name: symbol.name,
      place: spot,
    };
  }

  #heirNamed(owner: ClassSymbol, name: string, { handler, project }: Start): ClassSymbol | undefined {
    const isOwn = ({ block }: ClassSymbol) => Number(this.r.s.sources.projectOf(block.file) === project);
    const heirs = implementersOf(this.r.s, owner).filter((it) => it.name === name).sort((a, b) => isOwn(b) - isOwn(a));
    return heirs.find(({ node }) => handler!.startsWith(`${node.namespace ? `${node.namespace}::` : ""}${name}`)) ??
      heirs[0];
  }

  #ofClass(type: ClassSymbol, method: string | undefined): Handler | undefined {
    const name = method ?? RUN_METHODS.find((it) => findMember(this.r.s, type, it));
    if (!name) return undefined;
    const self = { ...ofType(this.r, ownType(type)), isExact: true };
    const { symbol, bindings: types } = findMember(this.r.s, type, name) ?? {};
    const code = symbol?.kind === "function" ? [{ symbol, self, types }] : [];
    return { code, self, name, place: { node: type.node, block: blockOf(type) } };
  }

  /** `Class.method` where the class is the project's, and the method may be a library's. */
  #supplied({ handler, site, project }: Start): Handler | undefined {
    const [owner, name] = partsOfName(handler);
    const className = owner ?? (/^[A-Z]/.test(name ?? "") ? name : undefined);
    if (!className || !site || !this.r.s.sources.has(site.file)) return undefined;
    const given = this.#givenAt(site).map(classOf).find((it) => it?.name === className);
    const { projectOf } = this.r.s.sources;
    const all = given ? [given] : classesNamed(this.r.s, className);
    const near = all.filter(({ block }) => projectOf(block.file) === (project ?? projectOf(site.file)));
    const type = near.find(({ block }) => block.file === site.file) ?? near[0] ?? all[0];
    return type && this.#ofClass(type, owner && name);
  }

  /** The method that an annotation on the fact's line marks, or the code that the call there is given. */
  #atSite({ site, handler }: Start): Handler | undefined {
    const spots = site ? this.#spotsAt(site) : [];
    const marked = spots.find(({ parent, node }) =>
      parent?.node.kind === "function" && parent.node.annotations.includes(node)
    );
    if (marked) return this.#declared({ handler }, { file: site!.file, line: marked.parent!.node.line });
    const given = this.#givenAt(site).findLast((it) => it.code || (classOf(it) && it.isExact));
    if (!given) return undefined;
    if (!given.code) return this.#ofClass(classOf(objectOfClass(given))!, undefined);
    return { code: [given.code], self: given.code.self, name: given.code.symbol.name, place: spots[0]! };
  }

  /** The functions of a name that are called on a line. */
  #calledAt(site: Evidence | undefined, name: string): Code[] {
    return (site ? this.#spotsAt(site) : []).flatMap(({ node, block }) =>
      node.kind === "call" && lastName(node) === name ? calleesOf(this.r, { node, block }).sure : []
    );
  }

  /** The arguments of the calls on a line, with those of a wrapper around one. */
  #givenAt(site: Evidence | undefined): Held[] {
    const calls = (site ? this.#spotsAt(site) : []).filter(({ node }) => node.kind === "call");
    const argumentsOf = (node: Node, depth: number): Node[] =>
      node.kind !== "call" || depth > 2 ? [] : node.args.flatMap(({ value }) => [
        ...argumentsOf(value, depth + 1),
        value.kind === "call" && value.callee.kind === "member" && lastName(value) === "as_view"
          ? value.callee.of
          : value,
      ]);
    return calls.toReversed().flatMap(({ node, block }) =>
      argumentsOf(node, 0).map((it) => heldBy(this.r, { node: it, block }))
    );
  }
}

function isWithin(site: Evidence | undefined, { node, block }: Holder, { s }: Reading): boolean {
  return !site || (site.file === block.file && onLine(s, site.file, site.line)(node.start ?? 0, node.end ?? 0));
}

function isInAnnotation({ node, parent }: Spot): boolean {
  if (!parent) return false;
  return ("annotations" in parent.node && parent.node.annotations.includes(node)) || isInAnnotation(parent);
}

function partsOfName(handler = ""): [owner: string | undefined, name: string | undefined] {
  const [name, owner] = handler.split(/::|[.#@\\]/).reverse();
  return [owner, name];
}
