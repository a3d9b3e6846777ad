// Types that are known only by their names, as in a comment, and the constants that stand beside a type.
import { folderOf } from "../../folder/paths.ts";
import { lastName } from "../ir/nodes.ts";
import { blockOf, type Referent, type SymbolOf } from "./block.ts";
import { lookUp, memberOf } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";
import { aliasedType, libraryType, type TypeRef, unknownType } from "./types.ts";

/** The type that a chain of names means at the top of a file. `Array` and `Map` are the language's own. */
export function typeNamed(s: Symbols, file: string, [first = "", ...rest]: string[], args: TypeRef[]): TypeRef {
  if (first === "Array" && args.length === 1) return { kind: "list", of: args[0]! };
  if (first === "Map" && args.length === 2) return { kind: "map", key: args[0]!, value: args[1]! };
  const inside = (holder: Referent | undefined, name: string) =>
    holder?.kind === "function" ? blockOf(holder).declared.get(name)?.[0] : holder && memberOf(s, holder, name);
  const target = rest.reduce(inside, lookUp(s, first, s.top(file), 1));
  if (target?.kind === "class") return { kind: "named", target, args };
  if (target?.kind === "library") return libraryType(s, target, args);
  return target?.kind === "variable"
    ? aliasedType(s, target, args)
    : unknownType(`${first} names no type that is known`);
}

/** The constants that the files of a folder declare to be of one of its types. */
export function constantsOfType(s: Symbols, name: string, home: string): SymbolOf<"variable">[] {
  const folder = folderOf(home);
  const files = s.remember(
    "files of folder",
    folder,
    [],
    () => s.sources.files.filter((it) => folderOf(it) === folder),
  );
  return files.filter((file) => s.sources.text(file).includes(`${name} =`)).flatMap((file) =>
    [...s.top(file).declared.values()].flat().filter((it): it is SymbolOf<"variable"> =>
      it.kind === "variable" && it.node.modifiers.includes("const") && lastName(it.node.type) === name
    )
  );
}
