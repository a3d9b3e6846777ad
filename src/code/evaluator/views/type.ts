import type { Declaration, Operand, Type } from "../../adapter/views.ts";
import { namePath } from "../../ir/nodes.ts";
import { blockOf, idOf } from "../../symbols/block.ts";
import { lineageOf, ownType } from "../../symbols/hierarchy.ts";
import { symbolAt } from "../../symbols/spot_index.ts";
import {
  bind,
  substitute,
  typeLabel,
  typeName,
  type TypeRef,
  underlying,
  withoutNull,
  writtenType,
} from "../../symbols/types.ts";
import type { Machine } from "../machine.ts";
import type { ClassValue } from "../values.ts";
import { viewOfDefinition } from "./declaration.ts";
import { classValueOf, viewOfWritten } from "./unrun.ts";

export function viewOfType(m: Machine, whole: TypeRef): Type {
  return new TypeView(m, withoutNull(whole), whole.kind === "nullable");
}

/** The type behind a view. */
export function typeIn(view: Type): TypeRef {
  const { type, isNullable } = view as TypeView;
  return isNullable ? { kind: "nullable", of: type } : type;
}

class TypeView implements Type {
  readonly kind: Type["kind"];
  readonly name: string;

  constructor(private readonly m: Machine, readonly type: TypeRef, readonly isNullable: boolean) {
    this.kind = type.kind as Type["kind"];
    this.name = type.kind === "parameter" ? type.symbol.name : typeName(type);
  }

  get origin(): string | undefined {
    const { type } = this;
    return type.kind === "named" && type.target.kind === "library" ? type.target.origin : undefined;
  }

  get label(): string {
    return typeLabel(this.type);
  }

  get id(): string {
    return typeId(this.type);
  }

  get args(): Type[] {
    return argumentsOf(this.type).map((it) => viewOfType(this.m, it));
  }

  get declaration(): Declaration | undefined {
    const { m, type } = this;
    const value = type.kind === "named" && type.target.kind === "class" ? classValueOf(m, type.target) : undefined;
    return value && viewOfDefinition(m, value);
  }

  get nonNull(): Type {
    return viewOfType(this.m, this.type);
  }

  get value(): Type["value"] {
    return this.type.kind === "literal" ? this.type.value : undefined;
  }

  get entries(): [string, Type][] {
    const fields = this.type.kind === "record" ? [...this.type.fields] : [];
    return fields.map(([key, field]) => [key, viewOfType(this.m, field())]);
  }

  get underlying(): Type {
    const inner = underlying(this.m.symbols, this.type);
    return inner === this.type ? this : viewOfType(this.m, inner);
  }

  get subject(): Operand | undefined {
    const subject = this.type.kind === "unknown" ? this.type.subject : undefined;
    return subject && viewOfWritten(this.m, subject.node, subject.block);
  }

  get bases(): Type[] {
    const { m, type } = this;
    if (type.kind !== "named" || type.target.kind !== "class") return [];
    const [block, bindings] = [blockOf(type.target), bind(m.symbols, type.target, type.args)];
    return type.target.node.bases.map((it) => viewOfType(m, substitute(writtenType(m.symbols, it, block), bindings)));
  }

  get supertypes(): Type[] {
    const { m, type } = this;
    return type.kind === "named" ? lineageOf(m.symbols, type).slice(1).map((it) => viewOfType(m, it)) : [];
  }

  typeOf(member: Declaration): Type {
    return this.applied(member.resolvedType);
  }

  applied(written: Type): Type {
    const { m, type } = this;
    const own = written as TypeView;
    if (type.kind !== "named" || type.target.kind !== "class" || !type.target.node.typeParams) return own;
    const actual = substitute(own.type, bind(m.symbols, type.target, type.args));
    return viewOfType(m, own.isNullable ? { kind: "nullable", of: actual } : actual);
  }
}

function typeId(type: TypeRef): string {
  const inner = argumentsOf(type).map(typeId).join();
  const subject = type.kind === "unknown" ? type.subject : undefined;
  if (subject) return `typeof ${subject.block.file} ${namePath(subject.node)}`;
  if (type.kind === "record") return `{${[...type.fields.keys()]}}`;
  if (type.kind !== "named") return `${type.kind === "literal" ? type.value : type.kind}(${inner})`;
  const { target } = type;
  return `${
    target.kind === "class" ? `${idOf(target)}:${target.node.start ?? target.node.line}` : target.origin
  }(${inner})`;
}

function argumentsOf(type: TypeRef): TypeRef[] {
  if (type.kind === "map") return [type.key, type.value];
  return "args" in type ? type.args : "parts" in type ? type.parts : "of" in type ? [type.of] : [];
}

/** The type of an inherited member, with the arguments that a class gives to the classes above it. */
export function asSeenFrom({ symbols }: Machine, heir: ClassValue, type: TypeRef): TypeRef {
  const symbol = symbolAt(symbols, heir.scope.file.path, heir.node);
  const bases = symbol?.kind === "class" ? lineageOf(symbols, ownType(symbol)).slice(1) : [];
  const bindings = bases.flatMap(({ target, args }) => target.kind === "class" ? [...bind(symbols, target, args)] : []);
  return substitute(type, new Map(bindings));
}
