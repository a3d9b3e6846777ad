// https://go.dev/ref/spec#Types
import { type ClassNode, lastName, type Node } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, partsOfKind, type Rule, type Syntax } from "../lowerer.ts";
import type { GoLowerer } from "./go_lowerer.ts";
import { lowerFunction, lowerFunctionType, typeParamsOf } from "./signatures.ts";
import { zeroOfField } from "./zero_values.ts";

/**
 * Each key of a struct tag becomes an annotation with one argument. `gorm:"…"` also uses the name `gorm:`, which tells
 * a tagged struct from code that uses a package of that name.
 */
function tagsOf(l: Lowerer, tag: Syntax | undefined): Node[] {
  return [...l.text(tag).matchAll(/(?<![\w-])([\w-]+):"([^"]*)"/g)].map(([, key, value]) =>
    l.call(l.member(l.name(tag!, `${key}:`), key), [l.literal(tag!, value!)])
  );
}

function lowerFields(l: GoLowerer, declaration: Syntax, struct: string): Node[] {
  const [names, type] = [declaration.childrenForFieldName("name"), l.of(declaration, "type")];
  const rest = { type, annotations: tagsOf(l, field(declaration, "tag")), start: declaration.startIndex };
  if (names.length === 0) {
    const embedded = declaration.children[0]?.type === "*" ? l.pointerTo(type) : type;
    return [l.bind(declaration, lastName(type), undefined, { ...rest, type: embedded, modifiers: ["embedded"] })];
  }
  return names.filter(({ isNamed }) => isNamed).map((name) => {
    const member = l.bind(name, l.text(name), undefined, rest);
    return { ...member, modifiers: zeroOfField(l, member, struct) };
  });
}

/** `syntax` names the type, and `type` defines it. */
function lowerDefinition(l: GoLowerer, syntax: Syntax, type: Syntax): ClassNode {
  const start = (syntax.parent?.namedChildren.length === 1 ? syntax.parent : syntax).startIndex;
  const typeParams = typeParamsOf(l, syntax);
  if (type.type === "interface_type") {
    return l.class(syntax, {
      start,
      typeParams,
      modifiers: ["interface"],
      bases: l.each(partsOfKind(type, "type_elem")),
      members: () => partsOfKind(type, "method_elem").map((method) => lowerFunction(method, l)),
    });
  }
  if (type.type !== "struct_type") {
    const isList = type.type === "slice_type";
    const bases = [isList ? l.of(type, "element") : l.one(type)];
    return l.class(syntax, { typeParams, modifiers: isList ? ["named", "list"] : ["named"], bases, members: () => [] });
  }
  const [fields, name] = [parts(parts(type)[0]), l.text(field(syntax, "name"))];
  return l.class(syntax, {
    start,
    typeParams,
    bases: fields.filter((item) => !field(item, "name")).map((item) => l.of(item, "type")),
    members: () => fields.flatMap((item) => lowerFields(l, item, name)),
  });
}

export const TYPE_RULES: Record<string, Rule<GoLowerer>> = {
  "type_spec": (it, l) => l.declare(lowerDefinition(l, it, field(it, "type")!)),
  "type_alias": (it, l) =>
    l.bind(it, l.text(field(it, "name")), l.of(it, "type"), {
      hoisted: true,
      modifiers: ["type"],
      typeParams: typeParamsOf(l, it),
    }),
  "qualified_type": (it, l) => l.member(l.of(it, "package"), field(it, "name")),
  "generic_type": (it, l) => l.withTypeArgs(l.inner(it), l.each(parts(field(it, "type_arguments")))),
  "type_instantiation_expression": (it, l) => l.withTypeArgs(l.inner(it), l.each(parts(it).slice(1))),
  "pointer_type": (it, l) => l.pointerTo(l.inner(it)),
  "slice_type array_type implicit_length_array_type": (it, l) => l.arrayOf(it, l.of(it, "element")),
  // Code takes items from a channel as it does from a list.
  "channel_type": (it, l) => l.arrayOf(it, l.of(it, "value")),
  "map_type": (it, l) => l.type(it, "map", [l.of(it, "key"), l.of(it, "value")]),
  "function_type": lowerFunctionType,
  "struct_type": (it, l) => lowerDefinition(l, it, it),
  "interface_type": (it, l) => parts(it).length > 0 ? lowerDefinition(l, it, it) : l.unknown(it),
  "type_elem type_constraint": (it, l) => parts(it).length > 1 ? l.op(it, "union", ...l.each(parts(it))) : l.inner(it),
  "parenthesized_type negated_type": (it, l) => l.inner(it),
};
