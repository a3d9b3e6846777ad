// Functions that stand apart from a type and are called as its methods.
import { blockOf, type Referent, type SymbolOf } from "./block.ts";
import { lineageOf, ownMembers } from "./hierarchy.ts";
import { ofTarget } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";
import { typeName, type TypeRef, withoutNull, writtenType } from "./types.ts";

const SEVERAL_WORDS = /[a-z][A-Z]/;

/** The extension of a name that a file can call on a type. */
export function extensionOf(s: Symbols, type: TypeRef, name: string, file: string): SymbolOf<"function"> | undefined {
  if (type.kind === "unknown" && !SEVERAL_WORDS.test(name)) return undefined;
  const candidates = (s.names.extensions?.(name, file) ?? []).flatMap((target): Referent[] => {
    const found = ofTarget(s, target);
    if (found?.kind === "class") return ownMembers(s, found, name);
    return found?.kind === "function" ? found.block.declared.get(name) ?? [] : [];
  });
  const functions = candidates.filter((it) => it.kind === "function");
  if (type.kind !== "unknown") return functions.find((it) => accepts(s, extendedBy(s, it), type));
  // What a library hands out has no known type, but a telling name that only one extension of a library's type has is that.
  const [only, other] = functions.filter(({ node }) => node.receiver);
  const extended = only && !other ? withoutNull(extendedBy(s, only)) : undefined;
  return extended?.kind === "named" && extended.target.kind === "library" ? only : undefined;
}

/** The type that a function extends. */
export function extendedBy(s: Symbols, extension: SymbolOf<"function">): TypeRef {
  return writtenType(s, extension.node.receiver?.type, blockOf(extension));
}

function accepts(s: Symbols, extended: TypeRef, given: TypeRef): boolean {
  const [wanted, type] = [withoutNull(extended), withoutNull(given)];
  if (wanted.kind === "parameter") return true;
  if (wanted.kind === "list") {
    return type.kind === "list" && (type.of.kind === "unknown" || accepts(s, wanted.of, type.of));
  }
  if (wanted.kind !== "named" || type.kind !== "named") return wanted.kind === type.kind;
  // A library's type has another origin where it is named without an import of its own.
  const isWanted = (it: typeof type) =>
    wanted.target.kind === "class" ? it.target === wanted.target : typeName(it) === typeName(wanted);
  return lineageOf(s, type).some(isWanted);
}
