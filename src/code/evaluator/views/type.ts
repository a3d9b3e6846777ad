import type { Declaration, Type } from "../../adapter/views.ts";
import { lineageOf, ownType } from "../../symbols/hierarchy.ts";
import { symbolAt } from "../../symbols/spots.ts";
import { bind, substitute, typeLabel, typeName, type TypeRef, withoutNull } from "../../symbols/types.ts";
import type { Machine } from "../machine.ts";
import type { ClassValue } from "../values.ts";
import { viewOfDefinition } from "./declaration.ts";
import { classValueOf } from "./unrun.ts";

export function viewOfType(m: Machine, whole: TypeRef): Type {
  const type = withoutNull(whole);
  const target = type.kind === "named" ? type.target : undefined;
  return {
    kind: type.kind as Type["kind"],
    name: type.kind === "parameter" ? type.symbol.name : typeName(type),
    isNullable: whole.kind === "nullable",
    origin: target?.kind === "library" ? target.origin : undefined,
    get label(): string {
      return typeLabel(type);
    },
    get args(): Type[] {
      return argumentsOf(type).map((it) => viewOfType(m, it));
    },
    get declaration(): Declaration | undefined {
      const value = target?.kind === "class" ? classValueOf(m, target) : undefined;
      return value && viewOfDefinition(m, value);
    },
  };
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
