// Which of the project's functions a call runs.
import { among } from "../../code/adapter/effects.ts";
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, type Referent, type SymbolOf } from "../../code/symbols/block.ts";
import { filesDeclaring, functionsNamed, functionsNear } from "../../code/symbols/functions_named.ts";
import {
  type ClassSymbol,
  findMember,
  implementersOf,
  mayBeA,
  type NamedType,
  ownerOf,
  ownType,
  supertypesOf,
} from "../../code/symbols/hierarchy.ts";
import { match, overloadFor } from "../../code/symbols/infer.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import {
  bind,
  type Bindings,
  substitute,
  typeName,
  type TypeRef,
  withoutNull,
  writtenType,
} from "../../code/symbols/types.ts";
import { stemOf } from "../../folder/paths.ts";
import { singular, words } from "../../formats/inflection.ts";
import { frameAround, hasHeirs } from "./frames.ts";
import { beside, type Code, type Held, type Place, type Reading } from "./held.ts";
import { holderOf, named, selfAt } from "./names.ts";
import { classOf, ofType, originOfHeld } from "./typed.ts";
import { heldBy } from "./values.ts";

/** More implementations than these are a family of plug-ins, of which a call runs one that is not known. */
const MAX_IMPLEMENTATIONS = 12;
const MAX_CANDIDATES = 6;

/** Methods of the languages' own values, of requests and of responses. A namesake in the project is seldom meant. */
const isCommon = among(
  `get set add has put map filter find push pop join keys values items append extend update delete remove clear send json
  status end write read close open call apply bind then catch next each first last count size length name id type to* as*
  is* format parse split replace includes contains equals hash log info warn error debug sort merge copy render new data
  Name ID Type String Error Close Get Set Add Len Write Read ToString Equals value key path url text user params present? empty? headers body getStatus getMessage getId getName getValue
  emit on like eq Count Sum Any All Where Select* First* Contains GetValue`,
);

const isMixin = among("module trait");
const isDelegate = among("Func Action *Delegate");

export interface Callees {
  /** The class that it constructs. */
  made?: Held;
  sure: Code[];
  /** Functions that it may run. */
  possible: Code[];
  /** Whether a declaration of the project stands for it, whose code is not known. */
  isOpen?: boolean;
}

const NONE: Callees = { sure: [], possible: [] };

export function calleesOf(r: Reading, place: Place<CallNode>): Callees {
  const { callee } = place.node;
  const isNew = callee.kind === "name"
    ? r.s.language.callsGetters && callee.name === "new"
    : lastName(callee) === "new" && !r.s.language.scopeFunctions;
  const held = named(r, beside(place, callee));
  const made = held.code ? undefined : isNew ? holderOf(r, place) ?? selfAt(r, place) : held;
  const isBase = callee.kind === "name" && callee.name === "super";
  const isThis = callee.kind === "name" && callee.name === "this" && r.s.language.classesAreNames;
  if (made && (made.isClass || made.form === "class" || isThis) && !isBase) return construction(r, made, place.node);
  if (held.code) return implementationsOf(r, held.code, place);
  const type = classOf(held);
  const invoked = type && !isBase &&
    ["__invoke", "__call__"].map((it) => findMember(r.s, type, it)?.symbol).find(Boolean);
  if (invoked && invoked.kind === "function") return { sure: [{ symbol: invoked, self: held }], possible: [] };
  const isStoredCode = held.referent?.kind === "variable" && held.referent.block.holder?.kind === "class" &&
    isFunctionType(held.type);
  // The function around a closure was given code by a call that was not met.
  const isGiven = held.referent?.kind === "parameter" && callee.kind === "name" && place.frame !== undefined &&
    !isInside(held.referent.block, place.frame.symbol) && !frameAround(place.frame, held.referent.block);
  return isStoredCode || isGiven ? { ...NONE, isOpen: true } : NONE;
}

/** The types of C#'s delegates have names. */
function isFunctionType(type: TypeRef | undefined): boolean {
  const plain = type && withoutNull(type);
  return plain?.kind === "function" || (plain?.kind === "named" && isDelegate(typeName(plain)));
}

function isInside(block: Block | undefined, symbol: CodeSymbol): boolean {
  return block !== undefined && (block.holder === symbol || isInside(block.parent, symbol));
}

function construction(r: Reading, made: Held, call: CallNode): Callees {
  const type = classOf(made);
  const found = type && findMember(r.s, withoutNull(made.type!) as NamedType, "constructor");
  const symbol = found && constructorFor(r, found.symbol, call);
  const self: Held = {
    ...made,
    isClass: false,
    form: made.form === "class" || made.form === "row" ? "new" : made.form,
  };
  const sure = symbol?.kind === "function" ? [{ symbol, self, types: found!.bindings }] : [];
  return { made: { ...self, form: self.form === "new" ? "class" : self.form }, sure, possible: [] };
}

/** The overload with as many parameters as there are arguments, or else the one whose others have defaults. */
function constructorFor(r: Reading, first: CodeSymbol, call: CallNode): Referent | undefined {
  const count = call.args.length;
  const exact = overloadFor(r.s, first, call);
  if (!r.s.language.overloads || (exact?.kind === "function" && exact.node.params.length === count)) return exact;
  return first.block.declared.get(first.name)?.find((it) => it.kind === "function" && it.node.params[count]?.value) ??
    exact;
}

/** A method, or those that take its place in the classes which its object may have. */
export function implementationsOf(r: Reading, code: Code, call?: Place<CallNode>): Callees {
  const { symbol, self } = code;
  if (symbol.kind !== "function") return { sure: [code], possible: [] };
  if (call && r.s.language.overloads && self?.form === "query" && !takesCount(symbol, call.node.args.length)) {
    return NONE;
  }
  const own = overloadsOf(r, code, call);
  const type = classOf(self) ?? (symbol.node.body ? undefined : ownerOf(r.s, symbol));
  const isAbstract = !symbol.node.body || ownerOf(r.s, symbol)?.node.modifiers.includes("interface");
  const isFinal = self?.isExact || symbol.node.modifiers.some((it) => it === "private" || it === "static");
  if (!type || (symbol.node.body && isFinal) || !hasHeirs(r.s, type)) {
    return { sure: own, possible: [], isOpen: !symbol.node.body };
  }
  const declared = classOf(self) ? withoutNull(self!.type!) as NamedType : ownType(type);
  const others = heirsOf(r, declared).flatMap((heir) => {
    const found = findMember(r.s, heir, symbol.name);
    const isOther = found?.symbol.kind === "function" && found.symbol.node.body && found.symbol !== symbol;
    if (!isOther) return [];
    const object = { ...ofType(r, heir), isExact: true, isClass: self?.isClass };
    const method = found.symbol as SymbolOf<"function">;
    const types = r.s.language.detachedMethods ? bindReceiver(r, method, found.bindings, code.types) : found.bindings;
    return overloadsOf(r, { symbol: method, self: object, types }, call);
  });
  if (others.length > MAX_IMPLEMENTATIONS) return { sure: own, possible: isCommon(symbol.name) ? [] : others };
  return { sure: [...others, ...own], possible: [], isOpen: isAbstract && others.length === 0 && !symbol.node.body };
}

/** A method apart from its type names that type's parameters anew. Where they are open, the interface's stand for them. */
function bindReceiver(r: Reading, method: SymbolOf<"function">, own: Bindings, ofInterface?: Bindings): Bindings {
  const isOpen = [...own.values()].some(({ kind }) => kind === "parameter");
  const args = [...(isOpen && ofInterface?.size === own.size ? ofInterface : own).values()];
  return new Map([...own, ...method.node.receiver ? bind(r.s, method, args) : []]);
}

/** Whether a method, or one of its overloads, takes so many arguments. Otherwise that of a library's base is meant. */
function takesCount({ block, name, node }: SymbolOf<"function">, count: number): boolean {
  const overloads = block.declared.get(name)?.flatMap((it) => it.kind === "function" ? it.node : []) ?? [];
  return [node, ...overloads].some(({ params, receiver }) =>
    receiver || params.length === count || params[count]?.value || params.at(-1)?.rest
  );
}

/** The overloads that can take a call's arguments. Where several have as many parameters, each counts. */
function overloadsOf(r: Reading, code: Code, call: Place<CallNode> | undefined): Code[] {
  const { symbol } = code;
  const all = r.s.language.overloads && call ? symbol.block.declared.get(symbol.name) ?? [] : [];
  if (all.length === 0 || (all.length === 1 && symbol !== call!.frame?.symbol)) return [code];
  const functions = all.filter((it) => it.kind === "function");
  const count = call!.node.args.length;
  const exact = functions.filter(({ node }) => node.params.length === count);
  const padded = functions.filter(({ node: { params } }) => params[count]?.value || params.at(-1)?.rest);
  const fitting = exact.length > 0 ? exact : padded;
  const typed = fitting.filter((it) => takesClassesOf(r, it, call!));
  // A method that seems to call itself with other arguments calls an overload of a library's base class.
  if (typed.length === 0 && symbol === call!.frame?.symbol) return [];
  const chosen = typed.length > 0 ? typed : fitting;
  return chosen.length > 0 ? chosen.map((it) => ({ ...code, symbol: it })) : [code];
}

function takesClassesOf(r: Reading, symbol: SymbolOf<"function">, call: Place<CallNode>): boolean {
  return call.node.args.every(({ key, value }, position) => {
    const declared = withoutNull(writtenType(r.s, symbol.node.params[position]?.type, blockOf(symbol)));
    const wanted = !key && declared.kind === "named" && declared.target.kind === "class" && declared.target;
    const given = wanted && classOf(heldBy(r, beside(call, value)));
    return !given || mayBeA(r.s, given, wanted);
  });
}

/** The classes below a type whose arguments for it agree with the type's own. */
function heirsOf({ s }: Reading, type: NamedType): NamedType[] {
  return implementersOf(s, type.target as ClassSymbol).flatMap((heir) => {
    const base = type.args.length > 0 ? supertypesOf(s, heir).find(({ target }) => target === type.target) : undefined;
    if (!base) return ownType(heir);
    if (!agrees(base, type)) return [];
    const found = new Map();
    match(base, type, found);
    return substitute(ownType(heir), found) as NamedType;
  });
}

function agrees(one: TypeRef | undefined, other: TypeRef | undefined): boolean {
  const [a, b] = [one && withoutNull(one), other && withoutNull(other)];
  if (a?.kind !== "named" || b?.kind !== "named") return true;
  if (a.target.kind !== "class" && b.target.kind !== "class") return true;
  return a.target === b.target && a.args.every((it, position) => agrees(it, b.args[position]));
}

/** For a method of an object whose class is not known: the only function of its name, or the only one that fits. */
export function calleesByName(r: Reading, place: Place): Callees {
  const step = place.node.kind === "call" ? place.node.callee : place.node;
  const [name, holder] = [lastName(step), holderOf(r, place)];
  const files = holder && holder.text === undefined ? filesInSight(r, name, place.block.file) : [];
  const kind = holder?.type && withoutNull(holder.type).kind;
  if (!holder || files.length === 0 || (kind && kind !== "named")) return NONE;
  const receiver = step.kind === "member" ? namePath(step.of).at(-1) ?? "" : "";
  const isDistinct = !isCommon(name) && stemsOf(r, name).length > 1;
  const self = holder.model || classOf(holder) ? holder : undefined;
  const codeIn = (some: string[]) =>
    some.flatMap((file) => functionsNamed(r.s, name, file)).flatMap((symbol): Code | [] =>
      mayBeMethodOf(r, symbol, holder) ? { symbol, self } : isRebound ? { symbol } : []
    );
  // A class may extend a library's type for its own use.
  const isExtension = r.s.language.scopeFunctions && files.includes(place.block.file);
  const extensions = isExtension ? functionsNamed(r.s, name, place.block.file).filter(({ node }) => node.receiver) : [];
  if (extensions.length > 0) return { sure: extensions.map((symbol) => ({ symbol })), possible: [] };
  // A method may be bound to an object of another class.
  const isRebound = r.s.language.passesThis && receiver === "this" && isDistinct && files.length === 1;
  const isLibrarys = originOfHeld(holder) !== undefined && !holder.model && !isUndeclared(r, holder);
  const isPlain = !isDistinct && stemsOf(r, receiver).length < 2 && !holder.model;
  if (isPlain && (isLibrarys || isCommon(name))) return NONE;
  const owners = [receiver, holder.model?.name ?? ""].map((it) => stemsOf(r, it));
  const fitting = files.filter((file) => owners.some((it) => isNamedAfter(r, file, it)));
  const near = fitting.length <= MAX_CANDIDATES ? codeIn(fitting) : [];
  if (near.length === 1) return { sure: near, possible: [] };
  if (isLibrarys || isCommon(name) || (place.node.kind !== "call" && !isDistinct && !holder.model)) return NONE;
  if (files.length > MAX_CANDIDATES) {
    return { ...NONE, isOpen: isDistinct && !classOf(holder) && !isGetter(place.node) };
  }
  const all = codeIn(files);
  return all.length === 1 && (isDistinct || holder.model) ? { sure: all, possible: [] } : { sure: [], possible: all };
}

function isGetter(node: Node): boolean {
  return node.kind === "call" && node.args.length === 0 && /^get[A-Z]/.test(lastName(node));
}

/** The files that declare a function of a name: those of the caller's project, where it has any. */
function filesInSight({ s }: Reading, name: string, from: string): string[] {
  const project = s.sources.projectOf(from);
  return s.remember("files in sight", `${name} ${project}`, [], () => {
    const own = filesDeclaring(s, name).filter((file) => s.sources.projectOf(file) === project);
    return own.length > 0 ? own : filesDeclaring(s, name);
  });
}

/** Whether a value comes from a bare name that nothing imports, as a helper of a framework's base class does. */
function isUndeclared(r: Reading, holder: Held): boolean {
  return r.s.language.callsGetters === true && /^[a-z]/.test(originOfHeld(holder)!);
}

/** The class of an object has its methods, unless a mixin or a manager gives them. */
function mayBeMethodOf(r: Reading, symbol: SymbolOf<"function">, holder: Held): boolean {
  const owner = ownerOf(r.s, symbol);
  // A concern defines methods in a block, and a schema has them assigned.
  if (!owner) {
    // The type of an `impl` may be derived from the model's.
    if (r.s.language.detachedImplementations) return holder.model?.entity?.evidence[0]?.file === symbol.block.file;
    return r.s.language.passesThis ? !classOf(holder) || !!holder.model : !!r.s.language.callsGetters && !!holder.model;
  }
  if (holder.form === "query" && /(QuerySet|Manager|Builder)$/.test(owner.name)) return true;
  if (classOf(holder)) {
    return owner.node.modifiers.some((it) =>
      isMixin(it) || (r.s.language.detachedImplementations && it === "interface")
    );
  }
  return !holder.model || r.models.ofClass(owner) === holder.model;
}

/** Whether a file is called as a variable is: `user.service.ts` or `services/users.js` for `userService`. */
function isNamedAfter(r: Reading, file: string, wanted: string[]): boolean {
  const has = (some: string[], word: string) =>
    some.some((it) => it === word || (word === "repo" && it === "repository"));
  return wanted.every((it) => has(stemsOf(r, file), it)) && wanted.some((it) => has(stemsOf(r, stemOf(file)), it));
}

/** The words of a name or a path, each in the singular. */
function stemsOf({ s }: Reading, name: string): string[] {
  const stem = (word: string) => s.remember("singular", word, word, () => singular(word));
  return s.remember("stems", name, [], () => words(name).map(stem));
}

/** The functions of some names that take a message of a class, or whose own class is marked with it. */
export function handlersOf(r: Reading, message: Held, names: string[]): Code[] {
  const type = classOf(message);
  if (!type) return [];
  const actual = withoutNull(message.type!);
  const near = r.s.remember(`handlers ${names}`, type, [], () => functionsNear(r.s, type, names));
  return near.flatMap((symbol) => {
    const owner = ownerOf(r.s, symbol);
    const declared = withoutNull(writtenType(r.s, symbol.node.params[0]?.type, blockOf(symbol)));
    const taken = declared.kind === "named" && declared.target.kind === "library" ? declared.args[0] : declared;
    const isMarked = owner?.node.annotations.some((it) =>
      it.kind === "call" && it.args.some(({ value }) => resolve(r.s, value, owner.block) === type)
    );
    const takesIt = taken?.kind === "named" && taken.target === type && agrees(taken, actual);
    if (!owner || owner === type || !(takesIt || isMarked)) return [];
    const found = new Map();
    if (takesIt) match(taken, actual, found);
    const self = substitute(ownType(owner), found) as NamedType;
    return { symbol, self: ofType(r, self), types: bind(r.s, owner, self.args) };
  });
}
