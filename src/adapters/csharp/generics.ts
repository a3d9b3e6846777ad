// The types that a class gives to its generic bases. They stay as they are written, which is how facts show them.
import type { Declaration, Operand } from "../../code/adapter/views.ts";

/** A type that is written in a generic class, or for a type parameter, what an heir gives through the classes between. */
export function boundType(type: Operand, generic: Declaration | undefined, heir: Declaration | undefined): Operand {
  for (const below of heir?.lineage.toReversed() ?? []) {
    const position = type.path.length === 1 ? generic?.typeParameters.indexOf(type.name) ?? -1 : -1;
    if (position < 0) break;
    const given = below.bases.find(({ declaration }) => declaration === generic)?.typeArgs[position];
    if (given) [type, generic] = [given, below];
  }
  return type;
}

/** A type in a method's signature, as the class that inherits the method fills it in. */
export function boundLabel(type: Operand, { owner, site }: Declaration): string {
  const isTheMethod = (it: Declaration) => it.site.file === site.file && it.site.line === site.line;
  const generic = owner?.lineage.findLast((it) => it.typeParameters.length > 0 && it.methods.some(isTheMethod));
  const labelOf = (part: Operand): string => {
    if (!generic || part.typeArgs.length === 0) return boundType(part, generic, owner).label;
    const args = part.typeArgs.map(labelOf).join(", ");
    return part.name === "Array" ? `${args}[]` : `${part.path.join(".")}<${args}>`;
  };
  return labelOf(type);
}
