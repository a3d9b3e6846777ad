// What a name or a member holds, by its declaration.
import { type CallNode, childrenOf, lastName, type Node } from "../../code/ir/nodes.ts";
import {
  type Block,
  blockOf,
  type CodeSymbol,
  enclosing,
  isSymbol,
  type Referent,
  type SymbolOf,
} from "../../code/symbols/block.ts";
import { extensionOf } from "../../code/symbols/extensions.ts";
import { spotsOf } from "../../code/symbols/flow.ts";
import {
  assignedField,
  findMember,
  lineageOf,
  type NamedType,
  ownerOf,
  ownMembers,
  ownType,
} from "../../code/symbols/hierarchy.ts";
import { memberOfType, objectOf, typeOf, typeOfSymbol } from "../../code/symbols/infer.ts";
import { lookUp, memberOf, resolve, resolveType } from "../../code/symbols/resolve.ts";
import { spotOf } from "../../code/symbols/spot_index.ts";
import { type Bindings, NO_BINDINGS, substitute, withoutNull, writtenType } from "../../code/symbols/types.ts";
import { frameAround, frameOfCall } from "./frames.ts";
import { beside, type Frame, type Held, NOTHING, type Place, type Reading } from "./held.ts";
import { classOf, isTelling, ofClass, ofType } from "./typed.ts";
import { firstTelling, heldBy, itemOf, refined } from "./values.ts";

type Name = Extract<Node, { kind: "name" }>;

const MAX_ASSIGNMENTS = 6;
const MAX_BASES = 8;
const NO_ASSIGNMENTS = new Map<string, Omit<Place, "frame">[]>();

/** What a step is a member of. A bare name may be a member of the object at hand. */
export function holderOf(r: Reading, place: Place): Held | undefined {
  const node = place.node.kind === "call" ? place.node.callee : place.node;
  if (node.kind === "member") return heldBy(r, beside(place, node.of));
  return node.kind === "name" && isImplicitMember(r, node, place.block) ? selfAt(r, place) : undefined;
}

export function isImplicitMember(r: Reading, node: Name, block: Block): boolean {
  const { implicitThis, callsGetters } = r.s.language;
  if (!implicitThis || node.name === "this" || node.name === "super") return false;
  if ((callsGetters && /^[A-Z]/.test(node.name)) || !enclosing(block, "class")) return false;
  const found = lookedUp(r, node, block);
  if (found?.kind === "library") return found.origin === node.name;
  return isSymbol(found) && found.block.holder?.kind === "class" && /^(function|variable)$/.test(found.kind);
}

function lookedUp({ s }: Reading, node: Name, block: Block): Referent | undefined {
  return s.remember("looked up", node, undefined, () => lookUp(s, node.name, block, node.line));
}

/** The parameter or the variable of a function that a name is. */
function localNamed(r: Reading, node: Name, block: Block): CodeSymbol | undefined {
  const found = lookedUp(r, node, block);
  return isSymbol(found) && found.block.holder?.kind === "function" ? found : undefined;
}

/** Naming such a value does nothing, so it is worked out only where something is done with it. */
export function isLocalValue(r: Reading, { node, block }: Place): boolean {
  const kind = node.kind === "name" ? localNamed(r, node, block)?.kind : undefined;
  return kind === "variable" || kind === "parameter";
}

/** The object at hand. */
export function selfAt(r: Reading, { block, frame }: Omit<Place, "node">): Held {
  const scoped = r.s.language.scopeFunctions && block.holder !== frame?.symbol && objectOf(r.s, block);
  if (scoped && scoped.kind !== "unknown") return ofType(r, scoped, frame);
  const applied = r.s.language.scopeFunctions ? rowAppliedTo(r, block, frame) : undefined;
  if (applied) return applied;
  const around = enclosing(block, "class");
  const isInner = around && frame && enclosing(around.block, "function") === frame.symbol;
  if (frame?.self && !isInner) return frame.self;
  const owner = around ?? (frame && ownerOf(r.s, frame.symbol));
  if (!owner) return NOTHING;
  const isStatic = frame?.symbol.node.modifiers.includes("static");
  return isStatic ? { ...ofClass(r, owner), isExact: false } : ofType(r, ownType(owner), frame);
}

/** The row in `row.apply { … }`, where no declared type shows it. */
function rowAppliedTo(r: Reading, { holder }: Block, frame: Frame | undefined): Held | undefined {
  const taker = holder && r.takers.get(holder.node);
  const row = taker && lastName(taker.node) === "apply" ? holderOf(r, { ...taker, frame }) : undefined;
  return row?.form === "row" ? row : undefined;
}

/** A name or a member as it is declared. A getter does not run. */
export function named(r: Reading, place: Place): Held {
  // Each library asks of each step. An answer within another may rest on a value that is still being worked out.
  const known = r.declared.get(place.node);
  if (known && known.frame === place.frame) return known.held;
  const held = declaredAs(r, place);
  if (r.depth === 0 || held.code) r.declared.set(place.node, { held, frame: place.frame });
  return held;
}

function declaredAs(r: Reading, place: Place): Held {
  const { node, block } = place;
  if (node.kind === "member" && node.key.kind === "literal" && !node.isResult) return ofMember(r, place, node);
  if (node.kind === "import") return ofReferent(r, resolve(r.s, node, block), place);
  if (node.kind !== "name") return heldBy(r, place);
  if (node.name === "this" || node.name === "super") return selfAt(r, place);
  const member = isImplicitMember(r, node, block) ? memberOfHeld(r, selfAt(r, place), node.name, place) : undefined;
  if (member && isSymbol(member.referent)) return member;
  return ofReferent(r, localNamed(r, node, block) ?? resolve(r.s, node, block), place);
}

function ofMember(r: Reading, place: Place, node: Extract<Node, { kind: "member" }>): Held {
  const holder = heldBy(r, beside(place, node.of));
  const name = lastName(node);
  if (node.of.kind === "name" && node.of.name === "super") return inherited(r, place, name);
  // In `new Create.Command()`, a method that is called `Create` does not hide the class.
  const nested = holder.code && r.s.language.overloads ? resolveType(r.s, node, place.block) : undefined;
  if (nested?.kind === "class") return ofReferent(r, nested, place);
  const assigned = name.startsWith("@") ? assignedHere(r, place, name) : undefined;
  if (assigned && isTelling(assigned)) return assigned;
  const member = node.isMethod ? undefined : memberOfHeld(r, holder, name, place);
  if (member && isSymbol(member.referent)) return member;
  const referent = resolve(r.s, node, place.block);
  if (isSymbol(referent) || referent?.kind === "module") return ofReferent(r, referent, place, holder);
  return (node.isMethod ? memberOfHeld(r, holder, name, place) : member) ?? ofReferent(r, referent, place);
}

/** The member that comes after the current class's own, among those of the object at hand. */
function inherited(r: Reading, place: Place, name: string): Held {
  const [self, current] = [selfAt(r, place), enclosing(place.block, "class")];
  const lineage = classOf(self) ? lineageOf(r.s, withoutNull(self.type!) as NamedType) : [];
  for (const base of lineage.slice(lineage.findIndex(({ target }) => target === current) + 1)) {
    const found = base.target.kind === "class" ? findMember(r.s, base, name) : undefined;
    if (found && found.symbol.block.holder !== current) return ofReferent(r, found.symbol, place, self, found.bindings);
  }
  return { referent: { kind: "library", origin: name } };
}

function memberOfHeld(r: Reading, holder: Held, name: string, place: Place): Held | undefined {
  const { record, referent, type, model } = holder;
  const entry = record && entryOf(r, holder, name);
  if (record && (!type || (entry && isTelling(entry)))) return entry;
  if (referent?.kind === "module") return ofReferent(r, memberOf(r.s, referent, name), place);
  const found = type && memberOfType(r.s, type, name);
  if (found && isSymbol(found.referent)) {
    return ofReferent(r, onSameSide(r, found.referent, holder), place, holder, found.bindings);
  }
  const extension = type && r.s.names.extensions && extensionOf(r.s, type, name, place.block.file);
  if (extension) return ofReferent(r, extension, place, holder);
  // A query has the static methods of its model's class.
  const mapped = model && holder.form === "query" && r.s.language.callsGetters && r.models.classOf(model);
  const shared = mapped ? findMember(r.s, mapped, name)?.symbol : undefined;
  if (shared?.kind === "function") return ofReferent(r, shared, place, ofClass(r, mapped as SymbolOf<"class">));
  return found && ofReferent(r, found.referent, place);
}

/** A class and its objects may each have a method of one name, as in `def self.call = new.call`. */
function onSameSide(r: Reading, member: CodeSymbol, { type, isClass = false }: Held): CodeSymbol {
  const fits = (it: CodeSymbol) => it.kind !== "function" || it.node.modifiers.includes("static") === isClass;
  if (fits(member) || r.s.language.overloads || type?.kind !== "named") return member;
  const namesakes = lineageOf(r.s, type).flatMap(({ target }) =>
    target.kind === "class" ? ownMembers(r.s, target, member.name) : []
  );
  return namesakes.find(fits) ?? member;
}

function entryOf(r: Reading, holder: Held, name: string, depth = 0): Held | undefined {
  const { node, ...around } = holder.record!;
  for (const { key, value } of node.kind === "record" ? node.entries.toReversed() : []) {
    if (key && lastName(key) !== name) continue;
    const held = heldBy(r, { ...around, node: value });
    const code = held.code && { self: holder, ...held.code };
    if (key) return { ...held, code, referent: code?.symbol ?? around.block.symbolFor(name, value) };
    const spread = held.record && depth < MAX_BASES ? entryOf(r, held, name, depth + 1) : undefined;
    if (spread) return spread;
  }
}

function ofReferent(r: Reading, referent: Referent | undefined, place: Place, self?: Held, types?: Bindings): Held {
  const { node, block, frame } = place;
  switch (referent?.kind) {
    case undefined:
      return node.kind === "member" ? ofType(r, typeOf(r.s, node, block), frame) : NOTHING;
    case "module":
      return { referent };
    case "library":
      return { referent, type: { kind: "named", target: referent, args: [] } };
    case "class": {
      const written = ("typeArgs" in node && node.typeArgs || []).map((it) => writtenType(r.s, it, block));
      return { ...ofClass(r, referent, written.map((it) => substitute(it, frame?.types ?? NO_BINDINGS))), referent };
    }
    case "function":
      return { referent, code: { symbol: referent, self, types, outer: frame } };
    case "type parameter":
      return ofType(r, { kind: "parameter", symbol: referent }, frame);
    case "parameter":
      return { ...ofParameter(r, referent, frame), referent };
    case "variable": {
      const held = self && isField(r, referent, self)
        ? ofField(r, referent, self, types)
        : ofVariable(r, referent, frame);
      return held.referent?.kind === "module" ? held : { ...held, referent };
    }
  }
}

function isField(r: Reading, { block }: CodeSymbol, self: Held): boolean {
  return block.holder !== undefined && classOf(self) !== undefined && !r.s.language.detachedImplementations ||
    block.holder?.kind === "class";
}

function ofParameter(r: Reading, symbol: SymbolOf<"parameter">, from: Frame | undefined): Held {
  const { node, block } = symbol;
  const frame = frameAround(from, block);
  const holder = block.holder as SymbolOf<"function">;
  if (holder.node.receiver === node && frame?.self && frame.symbol === holder) return frame.self;
  if (holder.node.receiver === node && holder.node.modifiers.includes("static") && enclosing(block, "class")) {
    if (!node.type) return selfAt(r, { block, frame });
  }
  const given = frame?.args.get(symbol) ?? (node.type ? undefined : fromTaker(r, symbol, from));
  const fallback = () => node.value ? heldBy(r, { node: node.value, block: holder.block, frame }) : NOTHING;
  if (given && (!node.type || given.code)) return given;
  return refined(ofType(r, typeOfSymbol(r.s, symbol), frame), () => given ?? { ...fallback(), text: undefined });
}

/** The first parameter of a closure takes the rows, or the query, of the call that the closure is handed to. */
function fromTaker(r: Reading, { node, block }: SymbolOf<"parameter">, frame: Frame | undefined): Held | undefined {
  const closure = block.holder!.node;
  if (closure.kind !== "function" || closure.name || closure.params[0] !== node) return undefined;
  const taker = r.takers.get(closure) ?? spotOf(r.s, block.file, closure)?.parent;
  if (taker?.node.kind !== "call") return undefined;
  const holder = holderOf(r, { node: taker.node, block: taker.block, frame: frameAround(frame, taker.block) });
  if (!holder?.model || /transaction/i.test(lastName(taker.node))) return undefined;
  const takesQuery = r.s.language.classesAreNames && /where|when|unless|^with|tap/i.test(lastName(taker.node));
  return takesQuery ? { model: holder.model, form: "query" } : itemOf(r, holder);
}

function ofVariable(r: Reading, symbol: SymbolOf<"variable">, from: Frame | undefined): Held {
  const { node, block, name } = symbol;
  const frame = frameAround(from, block);
  const embedded = node.value ? undefined : r.sqlFiles.embeddedAt(block.file, node.line);
  if (embedded) return { text: embedded };
  const declared = node.type ? ofType(r, writtenType(r.s, node.type, block), frame) : NOTHING;
  const held = refined(declared, () => node.value ? heldBy(r, { node: node.value, block, frame }) : NOTHING);
  const isLocal = block.holder?.kind === "function";
  if (isTelling(held)) return held;
  if (!isLocal && node.value && holdsCode(node.value)) return { ...held, code: { symbol } };
  if (!isLocal && node.value) return held;
  const later = firstTelling(
    assignmentsTo(r, symbol),
    (it) => heldBy(r, { ...it, frame: frameAround(from, it.block) }),
  );
  if (isTelling(later) || (later.type && !held.type)) return refined(declared, () => later);
  // In `query = query.filter()`, the name on the right is the earlier variable.
  const earlier = held.type
    ? undefined
    : block.declared.get(name)?.findLast((it) => "line" in it.node && it.node.line < node.line);
  if (earlier?.kind === "parameter") return ofParameter(r, earlier, from);
  const value = earlier?.kind === "variable" && node.value && startsAt(node.value) === name && earlier.node.value;
  return value ? heldBy(r, { node: value, block, frame }) : held;
}

function startsAt(node: Node): string {
  if (node.kind === "member") return startsAt(node.of);
  return node.kind === "call" ? startsAt(node.callee) : lastName(node);
}

/** Whether a value is a library's wrapper around a function, as in `cache(async () => {})`. */
function holdsCode(value: Node): boolean {
  return value.kind === "call" && value.args.some((it) => it.value.kind === "function" || holdsCode(it.value));
}

/** The values that a function, or the top of a file, assigns to each name and each field of its own object. */
export function assignmentsIn(r: Reading, block: Block): Map<string, Omit<Place, "frame">[]> {
  return r.s.remember("assignments", block, NO_ASSIGNMENTS, () => {
    const found = new Map<string, Omit<Place, "frame">[]>();
    const { holder } = block;
    const spots = holder?.kind === "function"
      ? spotsOf(r.s, holder)
      : block.statements().map((node) => ({ node, block }));
    for (const { node, block } of spots) {
      if (node.kind !== "assign") continue;
      const name = node.target.kind === "name" || lastName(node.target).startsWith("@") ? lastName(node.target) : "";
      if (name && !found.get(name)?.push({ node: node.value, block })) found.set(name, [{ node: node.value, block }]);
    }
    return found;
  });
}

function assignmentsTo(r: Reading, { block, name }: CodeSymbol): Omit<Place, "frame">[] {
  return block.holder?.kind === "class" ? [] : assignmentsIn(r, block).get(name)?.slice(0, MAX_ASSIGNMENTS) ?? [];
}

function assignedHere(r: Reading, { frame }: Place, name: string): Held | undefined {
  const values = frame?.symbol.kind === "function" ? assignmentsIn(r, blockOf(frame.symbol)).get(name) : undefined;
  return values && firstTelling(values.slice(0, MAX_ASSIGNMENTS), (it) => heldBy(r, { ...it, frame }));
}

/** A field of an object: its type, its initial value, or what a method of its classes assigns. */
function ofField(r: Reading, field: SymbolOf<"variable">, self: Held, types: Bindings | undefined): Held {
  const { node, block, name } = field;
  const written = substitute(writtenType(r.s, node.type, block), types ?? NO_BINDINGS);
  const declared = ofType(r, written);
  const isSettled = declared.model || (classOf(declared) && !self.made) || r.s.language.detachedMethods;
  if (isSettled) return declared;
  const lineage = classOf(self) ? lineageOf(r.s, withoutNull(self.type!) as NamedType) : [];
  const sources = [field, ...lineage.slice(0, MAX_BASES)];
  return refined(declared, () =>
    firstTelling(sources, (source) => {
      const owner = source.kind === "named" && source.target.kind === "class" ? source.target : undefined;
      const store = source === field ? field : owner && assignedField(r.s, owner, name);
      const value = store?.kind === "variable" ? store.node.value : undefined;
      if (!value) return NOTHING;
      const method = enclosing(store!.block, "function");
      const isInMethod = method && store!.block.holder?.kind !== "class";
      const frame = isInMethod ? frameOfMethod(r, method, self) : r.frames.of({ symbol: field, self, types });
      return heldBy(r, { node: value, block: store!.block, frame });
    }));
}

/** A constructor has the arguments of the object's own, as the constructors between hand them up. */
function frameOfMethod(r: Reading, method: SymbolOf<"function">, object: Held): Frame {
  const self = { ...object, made: undefined };
  const type = method.name === "constructor" ? classOf(self) : undefined;
  const first = type && findMember(r.s, type, "constructor")?.symbol;
  let frame = first?.kind === "function" ? object.made ?? r.frames.of({ symbol: first, self }) : undefined;
  for (let hops = 0; frame && frame.symbol !== method && hops < MAX_BASES; hops++) {
    const block = blockOf(frame.symbol);
    const call = baseCallIn(block.statements());
    const base = call && inherited(r, { node: call, block, frame }, "constructor").code;
    frame = base && frameOfCall(r, base, { node: call, block, frame });
  }
  return frame?.symbol === method ? frame : r.frames.of({ symbol: method, self });
}

function baseCallIn(statements: Node[]): CallNode | undefined {
  return statements.flatMap((it) => it.kind === "branch" ? childrenOf(it) : it)
    .find((it): it is CallNode => it.kind === "call" && it.callee.kind === "name" && it.callee.name === "super");
}
