// What a declared type says of a value.
import { lastName } from "../../code/ir/nodes.ts";
import { classesNamed } from "../../code/symbols/functions_named.ts";
import type { ClassSymbol, NamedType } from "../../code/symbols/hierarchy.ts";
import { classesIn, filesOfHeirs, ownType, supertypesOf } from "../../code/symbols/hierarchy.ts";
import { isVague } from "../../code/symbols/flow.ts";
import {
  bind,
  substitute,
  typeName,
  type TypeRef,
  underlying,
  withoutNull,
  writtenType,
} from "../../code/symbols/types.ts";
import type { KnownModel } from "./catalog.ts";
import { type Frame, type Held, NOTHING, type Reading } from "./held.ts";

/** What a type's name may add to its model's. */
const AFFIX = /^I(?=[A-Z][a-z])|(?:Document|Doc|Entity|Model|Instance|Attributes)$/g;
const MAX_DEPTH = 4;

/** The project's class that a value is, or is an object of. */
export function classOf(held: Held | undefined): ClassSymbol | undefined {
  const type = held?.type && withoutNull(held.type);
  return type?.kind === "named" && type.target.kind === "class" ? type.target : undefined;
}

export function originOfHeld({ type }: Held): string | undefined {
  const named = type && withoutNull(type);
  return named?.kind === "named" && named.target.kind === "library" ? named.target.origin : undefined;
}

/** Whether it says more than that a library made it. */
export function isTelling(held: Held): boolean {
  return Boolean(held.model || held.code || held.record || held.text !== undefined || classOf(held)) ||
    held.referent?.kind === "module";
}

export function ofType(r: Reading, written: TypeRef, frame?: Frame, depth = 0): Held {
  const whole = frame?.types ? substitute(written, frame.types) : written;
  const type = withoutNull(whole);
  if (depth > MAX_DEPTH) return NOTHING;
  const inner = (part: TypeRef) => ofType(r, part, undefined, depth + 1);
  switch (type.kind) {
    case "parameter":
      return inner(writtenType(r.s, type.symbol.node.bound, type.symbol.block));
    case "list":
    case "map": {
      const { model, form } = inner(type.kind === "map" ? type.value : type.of);
      return model && form === "row" ? { type: whole, model, form: "rows" } : { type: whole };
    }
    case "union":
      return type.parts.map(inner).find(isTelling) ?? NOTHING;
    case "named":
      return isVague(type) ? NOTHING : ofNamed(r, type, whole, inner);
    default:
      return type.kind === "unknown" ? NOTHING : { type: whole };
  }
}

function ofNamed(r: Reading, type: NamedType, whole: TypeRef, inner: (part: TypeRef) => Held): Held {
  const { target, args } = type;
  if (target.kind === "class") {
    const model = r.models.ofClass(target);
    if (model) return { type: whole, model, form: "row" };
    const isDocument = r.s.language.passesThis && supertypesOf(r.s, target).some((it) => typeName(it) === "Document");
    const described = isDocument ? r.models.named(target.name.replace(AFFIX, "")) : undefined;
    if (described) return { type: whole, model: described, form: "row" };
    const content = underlying(r.s, type);
    const base = supertypesOf(r.s, target).find((it) => it.target.kind === "library" && r.isStore(typeName(it)));
    const stored = base && storedBy(r, substitute(base, bind(r.s, target, args)) as NamedType, inner);
    if (stored) return { type: whole, model: stored, form: "query" };
    return content.kind === "list" ? { ...inner(content), type: whole } : { type: whole };
  }
  const stored = r.isStore(typeName(type)) ? storedBy(r, type, inner) : undefined;
  if (stored) return { type: whole, model: stored, form: "query" };
  const content = args[0] ? inner(args[0]) : NOTHING;
  if (r.s.language.dereferences && args.length === 1 && classOf(content)) return content;
  return content.form === "row" ? { type: whole, model: content.model, form: "rows" } : { type: whole };
}

/** The model among a repository's type arguments, which may be an interface that is named after it. */
function storedBy(r: Reading, { args }: NamedType, inner: (part: TypeRef) => Held): KnownModel | undefined {
  return args.slice(0, 2).map((it) => inner(it).model).find(Boolean) ??
    (args[0] && r.models.named(typeName(args[0]).replace(AFFIX, "")));
}

/** A class itself. */
export function ofClass(r: Reading, type: ClassSymbol, args: TypeRef[] = []): Held {
  const object = ofType(r, args.length > 0 ? { kind: "named", target: type, args } : ownType(type));
  return { ...object, isClass: true, isExact: true, form: object.form === "row" ? "class" : object.form };
}

/** An object of a class. */
export function objectOfClass(held: Held, form: "row" | "new" = "row"): Held {
  return { ...held, isClass: false, referent: undefined, form: held.form === "class" ? form : held.form };
}

/** A model in some form, with the methods of its class. */
export function ofModel(r: Reading, model: KnownModel, form: Held["form"]): Held {
  const type = r.models.classOf(model);
  return { type: type && ownType(type), isClass: form === "class", model, form };
}

/** An object of each class that has a name, or a base of that name: those of a file's project, where it has any. */
export function objectsNamed(r: Reading, name: string, from: string): Held[] {
  const { s, s: { sources: { projectOf } } } = r;
  const all = s.remember("classes named or below", name, [], () => [
    ...classesNamed(s, name),
    ...filesOfHeirs(s, [name]).files.flatMap((file) => classesIn(s, file))
      .filter(({ node }) => node.bases.some((it) => lastName(it) === name)),
  ]);
  const near = all.filter(({ block }) => projectOf(block.file) === projectOf(from));
  return (near.length > 0 ? near : all).map((it) => ({ ...ofType(r, ownType(it)), isExact: true }));
}
