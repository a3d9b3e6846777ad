// What an expression holds: a model, one of the project's objects, code or text. It goes further than declared types do,
// through arguments, assignments and what adapters know of their libraries.
import { among } from "../../code/adapter/effects.ts";
import { type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { blockOf, isSymbol } from "../../code/symbols/block.ts";
import { resultsOf } from "../../code/symbols/flow.ts";
import { typeOf } from "../../code/symbols/infer.ts";
import { typeName, type TypeRef, UNDECLARED, withoutNull, writtenType } from "../../code/symbols/types.ts";
import { calleesByName, calleesOf } from "./callees.ts";
import type { KnownModel } from "./catalog.ts";
import { frameOfCall, isPlainClass, isPlainType, NAMES_TABLE } from "./frames.ts";
import { beside, type Frame, type Held, NOTHING, type Place, type Reading } from "./held.ts";
import { holderOf, named } from "./names.ts";
import { TermView } from "./term.ts";
import { joinedText, textOfCall } from "./texts.ts";
import { classOf, isTelling, objectOfClass, ofModel, ofType, originOfHeld } from "./typed.ts";

const MAX_DEPTH = 80;
const MAX_RESULTS = 8;

/** Methods of any language that give the same rows, or some of them. */
const keepsRows = among(
  `first last find filter select reject get at pop shift values all to_a sort* reverse slice take compact uniq presence
  tap reload dup orElse* or stream toList ToList* ToArray* First* Single* Last* Where OrderBy* ConfigureAwait Result iter
  into_iter iter_mut next ok_or* catch exec lean orFail each each_with_index find_each in_batches fresh refresh load
  firstWhere firstOrFail keyBy getOr* firstOrNull singleOrNull _get_current_object`,
);
/** Functions of any language that give their argument. */
const passesOn = among("list set tuple sorted reversed next iter collect tap resolve all of requireNonNull Array new");
/** What containers call the function that gives an object of a class. */
const isLookup = among("get resolve make app inject Inject getBean GetService GetRequiredService Resolve Depends");
/** Methods of an `Option` or a `Result` that leave its value as it is. Projects add their own. */
const handlesFailure = among("ok_or* or_* *_err *_error *_res *context* trace *not_found*");
const isUnwrapping = among("Value get getObject getIfAvailable");

export function heldBy(r: Reading, place: Place): Held {
  const { node, frame } = place;
  if (node.kind === "literal") return typeof node.value === "string" ? { text: node.value } : NOTHING;
  const known = valuesIn(r, frame);
  const found = known.get(node);
  if (found || r.depth >= MAX_DEPTH) return found ?? NOTHING;
  known.set(node, NOTHING);
  r.depth++;
  try {
    const held = workOut(r, place);
    known.set(node, held);
    return held;
  } finally {
    r.depth--;
  }
}

export function valuesIn(r: Reading, frame: Frame | undefined): Map<Node, Held> {
  return frame ? frame.values ??= new Map() : r.values;
}

/** The first value that says something, else the first that has a type. */
export function firstTelling<T>(candidates: T[], valueOf: (candidate: T) => Held): Held {
  let fallback = NOTHING;
  for (const candidate of candidates) {
    const held = valueOf(candidate);
    if (isTelling(held)) return held;
    if (!fallback.type) fallback = held;
  }
  return fallback;
}

function workOut(r: Reading, place: Place): Held {
  const { node, block, frame } = place;
  const of = (inner: Node) => heldBy(r, beside(place, inner));
  switch (node.kind) {
    case "name":
    case "import":
    case "member":
      return ofStep(r, place);
    case "call":
      return ofCall(r, place as Place<CallNode>);
    case "function":
      return { code: { symbol: block.symbolOf(node), outer: frame } };
    case "class":
      return { ...ofType(r, typeOf(r.s, node, block), frame), isClass: true, isExact: true };
    case "cast":
      return refined(ofType(r, writtenType(r.s, node.type, block), frame), () => of(node.value));
    case "assign":
    case "bind":
      return node.value ? of(node.value) : NOTHING;
    case "record":
      if (!node.of) return { record: place };
      if (node.of.kind === "call") return of(node.of);
      return ofLiteralObject(r, place, node);
    case "list": {
      const { model, form, isGuess } = node.items[0] ? of(node.items[0].value) : NOTHING;
      const typed = ofType(r, typeOf(r.s, node, block), frame);
      return model && form !== "class" && form !== "query" ? { ...typed, model, form: "rows", isGuess } : typed;
    }
    case "branch":
      return firstTelling([...node.then.slice(-1), ...node.else.slice(-1)], of);
    case "loop":
      return firstTelling(node.body.slice(-1), of);
    case "op":
      if (node.op === "concat") return joinedText(node.operands.map(of));
      if (node.op === "address" || node.op === "and") return of(node.operands.at(-1)!);
      return node.op === "either" || node.op === "union" ? firstTelling(node.operands, of) : NOTHING;
    default:
      return NOTHING;
  }
}

/** It keeps its fields where they hold code or name a table. */
function ofLiteralObject(r: Reading, place: Place, node: Extract<Node, { kind: "record" }>): Held {
  const typed = ofType(r, typeOf(r.s, node, place.block), place.frame);
  const held = isTelling(typed) ? typed : heldBy(r, beside(place, node.of!));
  const isSetUp = node.entries.some(({ key, value }) => value.kind === "function" || NAMES_TABLE.test(lastName(key)));
  const isRow = held.form === "row" || held.form === "class";
  const record = isSetUp && !held.model ? place : undefined;
  return { ...held, referent: undefined, record, isClass: false, isExact: true, form: isRow ? "new" : held.form };
}

/** A declared type, or the value where that says more: a library's query has a model, and an interface a class. */
export function refined(declared: Held, value: () => Held): Held {
  const type = classOf(declared);
  if (declared.form === "query" && !type) return declared;
  const held = value();
  if (!isTelling(held)) return declared.type ? declared : held;
  if (!type) {
    return declared.model && !held.model
      ? declared
      : { ...held, type: classOf(held) ? held.type : declared.type ?? held.type };
  }
  if (held.record && !declared.model) return held;
  if (classOf(held) === type) return declared.model && !held.model ? declared : held;
  return classOf(held) && (held.isExact || held.model) && !declared.model || held.form === "query" ? held : declared;
}

/** A name or a member that is not called. */
function ofStep(r: Reading, place: Place): Held {
  const { node } = place;
  if (node.kind === "member" && (node.isResult || node.key.kind !== "literal" || /^\d+$/.test(`${node.key.value}`))) {
    return (node.key.kind === "name" && fromLibraries(r, place, NOTHING)) || ofItem(r, place, node);
  }
  const held = named(r, place);
  if (held.code && isRelation(r, place)) return fromHolder(r, place, NOTHING) ?? NOTHING;
  const isGetter = held.code && (held.code.symbol.node.modifiers.includes("getter") || r.s.language.callsGetters);
  const own = isGetter && held.referent === held.code!.symbol
    ? { ...resultOf(r, r.frames.of(held.code!)), referent: held.referent }
    : held;
  if (own.form === "query" || own.form === "class" || own.code || own.text !== undefined) return own;
  return fromLibraries(r, place, own) ?? (isTelling(own) ? own : fromHolder(r, place, own) ?? guessed(r, place, own));
}

/** Whether a property stands for the rows of the relation that a method of its name declares. */
export function isRelation(r: Reading, place: Place): boolean {
  const holder = r.s.language.classesAreNames && place.node.kind === "member" ? holderOf(r, place) : undefined;
  return holder?.model?.related(lastName(place.node)) !== undefined;
}

/** One of several results, or an item of a collection. */
function ofItem(r: Reading, place: Place, node: Extract<Node, { kind: "member" }>): Held {
  const whole = heldBy(r, beside(place, node.of));
  const type = whole.type && withoutNull(whole.type);
  const position = node.key.kind === "literal" ? Number(node.key.value) : 0;
  if (type?.kind === "tuple") {
    const part = type.parts[position];
    return refined(part ? ofType(r, part) : NOTHING, () => position === 0 ? { ...whole, type: undefined } : NOTHING);
  }
  if (node.isResult && position > 0) return NOTHING;
  if (node.isResult && type?.kind !== "list") return whole;
  if (whole.model && whole.form !== "class") return itemOf(r, whole);
  const item = type?.kind === "list" ? type.of : type?.kind === "map" ? type.value : undefined;
  return ofType(r, item ?? typeOf(r.s, node, place.block), place.frame);
}

export function itemOf(r: Reading, { model, form, isGuess }: Held): Held {
  return { ...ofModel(r, model!, form === "new" ? form : "row"), isGuess };
}

function fromLibraries(r: Reading, place: Place, own: Held): Held | undefined {
  const step = new TermView(r, place);
  for (const library of r.libraries) {
    const found = library.holds?.(step, r.models);
    if (!found) continue;
    if (found instanceof TermView) return found.held;
    const [model, form] = [found.model as KnownModel, found.form];
    const holder = holderOf(r, place);
    const isGuess = holder?.isGuess;
    if (form !== "query") return { ...ofModel(r, model, form), isGuess };
    // A query keeps the class of the project's own manager or repository, or else the library's type.
    const source = classOf(own) || holder?.form !== "query" || !classOf(holder) ? own : holder;
    return { type: source.type, model, form, isGuess };
  }
}

/** A relation of a row, or the rows that a method of a list leaves. */
function fromHolder(r: Reading, place: Place, own: Held): Held | undefined {
  const [holder, name] = [holderOf(r, place), lastName(place.node)];
  if (!holder) return undefined;
  const wrapper = holder.type && withoutNull(holder.type);
  const content = wrapper?.kind === "named" && wrapper.target.kind === "library" ? wrapper.args[0] : undefined;
  if (content && isUnwrapping(name)) return ofType(r, content);
  if (r.s.language.dereferences && classOf(holder) && handlesFailure(name)) return { ...holder, referent: undefined };
  if (!holder.model || holder.form === "class") return undefined;
  const related = holder.model.related(name);
  if (related) return { ...ofModel(r, related, "row"), isGuess: holder.isGuess };
  if (!keepsRows(name) || holder.form === "query" || isSymbol(own.referent)) return undefined;
  return holder.form === "rows" ? itemOf(r, holder) : { ...holder, referent: undefined };
}

/** Where nothing declares a value, its name may be a model's: `db.User`, or `current_user` for a row. */
function guessed(r: Reading, place: Place, own: Held): Held {
  const { node } = place;
  const name = lastName(node);
  const origin = originOfHeld(own);
  if (own.type && origin === undefined) return own;
  const { overloads, detachedMethods } = r.s.language;
  const isOfPackage = !r.s.language.callsGetters && origin !== undefined && origin !== name && node.kind !== "member" &&
    name !== "current_user";
  if (overloads || detachedMethods) return own;
  const customary = r.libraries.map((it) => it.suggests?.(new TermView(r, place), r.models)).find(Boolean);
  if (customary) return { ...ofModel(r, customary as KnownModel, "row"), isGuess: true, referent: own.referent };
  if (isOfPackage) return own;
  if (/^[A-Z]/.test(name) || /Model$/.test(name)) {
    const model = r.models.named(name) ?? r.models.named(name.replace(/Model$/, ""));
    return model && (node.kind === "member" || origin === undefined) ? ofModel(r, model, "class") : own;
  }
  if (!r.libraries.some(({ hasActiveRows }) => hasActiveRows)) return own;
  const bare = name.replace(/^[@_]?(?:current|existing|new|old|found|db|other|target)?_?/, "");
  const isVariable = node.kind === "name" || name.startsWith("@") || /^(current_?)?user$/i.test(name);
  const model = isVariable ? r.models.named(bare) ?? r.models.named(name) : r.models.targetOf(name);
  const isReserved = /^(request|response|session|params|file|config|settings?|message|event)$/.test(name);
  return model && !isReserved ? { ...ofModel(r, model, "row"), isGuess: true, referent: own.referent } : own;
}

function ofCall(r: Reading, place: Place<CallNode>): Held {
  const { node, block, frame } = place;
  const { made, sure } = calleesOf(r, place);
  if (made) {
    const constructor = sure[0] && frameOfCall(r, sure[0], place);
    const isStoring = constructor && constructor.args.size > 0 && !made.model;
    return { ...objectOfClass(made, "new"), isExact: true, made: isStoring ? constructor : undefined };
  }
  const isOnClass = sure.length === 0 && !r.s.language.overloads && holderOf(r, place)?.form === "class";
  const known = isOnClass ? calleesByName(r, place).sure : sure;
  const own = firstTelling(known.slice(0, 2), (code) => resultOf(r, frameOfCall(r, code, place)));
  if (isTelling(own)) return own;
  const typed = sure.length > 0 && own.type ? own : ofType(r, typeOf(r.s, node, block), frame);
  const defined = sure.length === 0 && !r.s.language.overloads && r.models.definedAt(block.file, node.line);
  if (defined) return { ...typed, model: defined, form: "class" };
  if (typed.form === "query") return typed;
  return fromLibraries(r, place, typed) ?? textOfCall(r, place) ??
    (isTelling(typed) ? typed : fromHolder(r, place, typed) ?? fromArguments(r, place) ?? withOrigin(r, place, typed));
}

/** What a library's function makes of its argument: the same rows, an object of that class, or code that runs that code. */
function fromArguments(r: Reading, place: Place<CallNode>): Held | undefined {
  const { node: { callee, args }, block, frame } = place;
  const name = lastName(callee);
  if (name === "bind" && callee.kind === "member") return heldBy(r, beside(place, callee.of));
  const [type] = "typeArgs" in callee && callee.typeArgs || [];
  if (type && isLookup(name)) return ofType(r, writtenType(r.s, type, block), frame);
  if (!args[0] || !(isLookup(name) || passesOn(name))) return undefined;
  const first = heldBy(r, beside(place, args[0].value));
  if (!isLookup(name)) return first.model && first.form !== "class" ? first : undefined;
  if (first.code && name === "Depends") return resultOf(r, r.frames.of(first.code));
  return first.isClass && classOf(first) ? { ...objectOfClass(first), isExact: false } : undefined;
}

/** The result of a library's method comes from that library, also where no declared type shows it. */
function withOrigin(r: Reading, place: Place<CallNode>, typed: Held): Held {
  if (typed.type) return typed;
  const callee = named(r, beside(place, place.node.callee));
  return originOfHeld(callee) === undefined ? typed : { type: callee.type };
}

/** Whether a declared result leaves nothing to learn: a number or a flag, or data that comes with an error. */
function saysAll(r: Reading, whole: TypeRef | undefined): boolean {
  const type = whole && withoutNull(whole);
  if (type?.kind !== "tuple") return type !== undefined && isPlainType(type) && !/^str/i.test(typeName(type));
  const first = withoutNull(type.parts[0] ?? UNDECLARED);
  const item = withoutNull(first.kind === "list" ? first.of : first);
  return saysAll(r, item) || isPlainClass(r, item) || ofType(r, item).form === "row";
}

/** What a function gives in one frame. */
export function resultOf(r: Reading, frame: Frame): Held {
  const { symbol } = frame;
  if (frame.result || symbol.kind !== "function") return frame.result ?? NOTHING;
  const declared = lastName(symbol.node.type) === "this" && frame.self
    ? objectOfClass(frame.self)
    : ofType(r, writtenType(r.s, symbol.node.type, blockOf(symbol)), frame);
  frame.result = declared;
  const isSettled = declared.form === "row" || saysAll(r, declared.type) ||
    (classOf(declared) && !classOf(declared)!.node.typeParams && r.s.language.overloads);
  if (isSettled || !symbol.node.body) return declared;
  const results = resultsOf(symbol).slice(-MAX_RESULTS).reverse().map(({ node, block }) => {
    const isSeveral = node.kind === "list" && r.s.language.returnsErrors && node.items[0];
    return { node: isSeveral ? node.items[0]!.value : node, block, frame };
  });
  const returned = () => firstTelling(results, (it) => heldBy(r, it));
  return frame.result = { ...refined(declared, returned), referent: undefined };
}
