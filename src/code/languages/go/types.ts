import { type FunctionNode, lastName, type Node } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";
import { zeroOfField } from "./zero_values.ts";

/** Each key of a struct tag becomes an annotation with one argument. */
function tagsOf(l: Lowerer, tag: Syntax | undefined): Node[] {
  return [...l.text(tag).matchAll(/(?<![\w-])([\w-]+):"([^"]*)"/g)].map(([, key, value]) =>
    l.call(l.name(tag!, key), [l.literal(tag!, value!)])
  );
}

function lowerFields(l: Lowerer, declaration: Syntax, struct: string): Node[] {
  const [names, type] = [declaration.childrenForFieldName("name"), l.of(declaration, "type")];
  const rest = { type, annotations: tagsOf(l, field(declaration, "tag")), start: declaration.startIndex };
  if (names.length === 0) return [l.bind(declaration, lastName(type), undefined, { ...rest, modifiers: ["embedded"] })];
  return names.map((name) => {
    const modifiers = zeroOfField(l, declaration, l.text(name), struct);
    return l.bind(name, l.text(name), undefined, { ...rest, modifiers });
  });
}

/** `syntax` names the type, and `type` defines it. */
export function lowerType(
  l: Lowerer,
  syntax: Syntax,
  type: Syntax,
  lowerMethod: (method: Syntax, l: Lowerer) => FunctionNode,
): Node {
  const start = (syntax.parent?.namedChildren.length === 1 ? syntax.parent : syntax).startIndex;
  if (type.type === "interface_type") {
    return l.class(syntax, {
      start,
      modifiers: ["interface"],
      bases: l.each(partsOfKind(type, "type_elem").flatMap(parts)),
      members: () => partsOfKind(type, "method_elem").map((method) => lowerMethod(method, l)),
    });
  }
  if (type.type === "slice_type") {
    return l.class(syntax, { modifiers: ["named", "list"], bases: [l.of(type, "element")], members: () => [] });
  }
  if (type.type !== "struct_type") {
    return l.class(syntax, { modifiers: ["named"], bases: [l.one(type)], members: () => [] });
  }
  const [fields, name] = [parts(parts(type)[0]), l.text(field(syntax, "name"))];
  return l.class(syntax, {
    start,
    bases: fields.filter((item) => !field(item, "name")).map((item) => l.of(item, "type")),
    members: () => fields.flatMap((item) => lowerFields(l, item, name)),
  });
}
