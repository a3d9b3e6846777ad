// https://doc.rust-lang.org/reference/items.html
import { type Arg, type BindNode, type FunctionNode, lastName, type Node } from "../../ir/nodes.ts";
import { field, parts, type Rule, type Syntax } from "../lowerer.ts";
import { attributesBefore, attributesIn, marksTest, unmarked } from "./attributes.ts";
import { destructure, nameBoundBy } from "./patterns.ts";
import type { RustLowerer } from "./rust_lowerer.ts";
import { boundsOf, typeArgumentsOf, typeParamsOf } from "./types.ts";
import { lowerUse } from "./uses.ts";

/** As a base, one of these would be taken for the origin of every method that is derived. */
const STANDARD_TRAIT =
  /^((Try)?(From|Into)|As(Ref|Mut)|Borrow|Clone|Copy|Debug|Default|Deref(Mut)?|Display|Drop|Error|FromStr|Hash|(Partial)?(Eq|Ord)|Send|Sized|Sync)$/;
const MAX_MODULE_DEPTH = 32;

/** Attributes stand beside the item that they mark. Items for tests are left out. */
export function lowerItems(l: RustLowerer, list: Syntax | undefined, inherited: Syntax[] = []): Node[] {
  const nodes: Node[] = [];
  let marks: Syntax[] = [];
  for (const item of parts(list)) {
    if (item.type === "attribute_item") {
      marks.push(item);
      continue;
    }
    if (!marks.some((it) => marksTest(l.inner(it)))) nodes.push(...lowerMarked(l, item, marks, inherited));
    marks = [];
  }
  return nodes;
}

/** The attributes of an inline module also mark its functions. */
function lowerMarked(l: RustLowerer, item: Syntax, marks: Syntax[], inherited: Syntax[]): Node[] {
  if (item.type === "mod_item") return lowerModule(item, l, marks);
  const nodes = l.statements(item);
  const [node] = nodes;
  if (item.type === "impl_item") markMethods(nodes, l.each(marks.flatMap(parts)));
  if (node?.kind !== "bind" || item.type === "impl_item") return nodes;
  const target = node.value?.kind === "function" || node.value?.kind === "class" ? node.value : node;
  target.annotations = [...marks, ...target.kind === "function" ? inherited : []].flatMap((it) => attributesIn(l, it));
  if (marks[0]) node.start = target.start = marks[0].startIndex;
  return nodes;
}

/** The attributes of an `impl` also mark its methods. */
function markMethods(items: Node[], annotations: Node[]): void {
  for (const item of items) {
    if (item.kind !== "bind" || item.value?.kind !== "function") continue;
    item.value.annotations = [...item.value.annotations, ...annotations];
  }
}

/** The methods that a trait leaves open, each with its attributes. */
function lowerRequired(l: RustLowerer, body: Syntax | undefined): Node[] {
  const methods: Node[] = [];
  let marks: Syntax[] = [];
  for (const item of parts(body)) {
    if (item.type === "function_signature_item") {
      methods.push({ ...lowerFunction(item, l), annotations: marks.map((it) => l.inner(it)) });
    }
    marks = item.type === "attribute_item" ? [...marks, item] : [];
  }
  return methods;
}

/** The items of a module. `cfg` lets several functions or modules have one name, which then stands for any of them. */
export function lowerModuleItems(l: RustLowerer, list: Syntax | undefined, marks?: Syntax[]): Node[] {
  const declared = new Map<string, BindNode>();
  const outer = l.impls;
  l.survey(list);
  const items = lowerItems(l, list, marks);
  l.impls = outer;
  return items.filter((node) => {
    if (node.kind !== "bind" || node.end === undefined || node.value?.kind === "class" || isMethod(node)) return true;
    const earlier = declared.get(node.name);
    if (earlier) earlier.value = l.op(list!, "union", earlier.value!, node.value!);
    else declared.set(node.name, node);
    return !earlier;
  });
}

const isMethod = ({ name }: BindNode) => name.includes(".");

/** An inline module is a block whose value is a record of its items. */
function lowerModule(syntax: Syntax, l: RustLowerer, marks: Syntax[]): Node[] {
  const { name, start, end } = l.span(syntax);
  const [body, { depth }] = [field(syntax, "body"), l.place];
  if (!body) return depth > 0 ? [l.hoisted(syntax, name, l.import(syntax, `self.${name}`))] : [];
  if (depth >= MAX_MODULE_DEPTH) return [l.cut(syntax)];
  const items = l.within({ depth: depth + 1 }, () => lowerModuleItems(l, body, marks));
  const entries = items.flatMap((item): Arg | [] => {
    if (item.kind === "wildcard") return { value: item.of, spread: true };
    return item.kind === "bind" ? l.entry(syntax, l.name(syntax, item.name), item.name) : [];
  });
  const binds = items.filter((item) => item.kind === "bind");
  const types = new Set(binds.filter(({ value }) => value?.kind === "class").map((it) => it.name));
  // Methods are looked for beside their type.
  const outerMethods = binds.filter((it) => isMethod(it) && !types.has(it.name.split(".")[0]!));
  return [
    l.bind(syntax, name, l.scoped(syntax, [...items, l.record(syntax, entries)]), {
      hoisted: true,
      modifiers: ["module"],
      start,
      end,
    }),
    ...outerMethods.map((it) => l.hoisted(syntax, it.name, l.member(l.name(syntax, name), it.name))),
  ];
}

export function lowerFunction(syntax: Syntax, l: RustLowerer): FunctionNode {
  const { place } = l;
  const all = unmarked(field(syntax, "parameters"));
  const takesSelf = all[0]?.type === "self_parameter" || field(all[0], "pattern")?.type === "self";
  const items = all.slice(takesSelf ? 1 : 0);
  const hasAttributes = all.length < parts(field(syntax, "parameters")).length;
  const patterns = items.map((item) => field(item, "pattern") ?? item);
  const params = items.map((item, position) => {
    const type = item.type === "parameter" ? l.optional(field(item, "type")) : undefined;
    return l.param(item, nameBoundBy(l, patterns[position]!) ?? l.temporary(), {
      type,
      annotations: hasAttributes ? attributesBefore(l, item) : [],
    });
  });
  const takenApart = () =>
    params.flatMap(({ name }, at) => name.startsWith("#") ? destructure(l, patterns[at], l.name(syntax, name)) : []);
  const body = field(syntax, "body");
  const isMember = syntax.parent?.type === "declaration_list";
  const typeParams = [...typeParamsOf(l, syntax) ?? [], ...isMember ? place.typeParams ?? [] : []];
  return l.function(syntax, {
    params,
    receiver: takesSelf && place.selfType ? l.param(syntax, "self", { type: l.pathOf(syntax, ["Self"]) }) : undefined,
    typeParams: typeParams.length > 0 ? typeParams : undefined,
    type: l.optional(field(syntax, "return_type")),
    yieldsLast: true,
    body: body &&
      (() => l.within(place, () => [...takenApart(), ...body.type === "block" ? lowerItems(l, body) : [l.one(body)]])),
  });
}

/** The trait that an `impl` is of, unless it is one of the language's own. */
function traitOf(l: RustLowerer, impl: Syntax): Node[] {
  const trait = l.optional(field(impl, "trait"));
  return trait && !STANDARD_TRAIT.test(lastName(trait)) ? [trait] : [];
}

/** An `impl` of a trait may stand in any file, so it also says which type has the trait. */
function lowerImpl(syntax: Syntax, l: RustLowerer): Node[] {
  const stated = traitOf(l, syntax).map((type) =>
    l.bind(syntax, l.temporary(), l.of(syntax, "type"), { type, hoisted: true, modifiers: ["implementation"] })
  );
  return [...lowerAssociated(syntax, l), ...stated];
}

/** The items of an `impl` or of a trait, each under the name `Type.item`. */
function lowerAssociated(syntax: Syntax, l: RustLowerer): Node[] {
  const selfType = l.segments(field(syntax, "type") ?? field(syntax, "name")).at(-1);
  const place = { selfType, selfArgs: typeArgumentsOf(field(syntax, "type")), typeParams: typeParamsOf(l, syntax) };
  const items = l.within(place, () => lowerItems(l, field(syntax, "body")));
  return items.filter((item) => item.kind === "bind").map((item) => {
    if (item.modifiers.includes("type")) return { ...item, name: `${selfType}.${item.name}` };
    const value = item.value?.kind === "function" ? item.value : l.function(syntax, {
      name: item.name,
      modifiers: ["getter"],
      type: item.type,
      yieldsLast: true,
      end: 0,
      body: () => [item.value!],
    });
    // With a receiver, a function that implements a trait's is found when it is called through the trait.
    if (field(syntax, "trait") && !value.receiver) {
      value.receiver = l.param(syntax, "Self", { type: l.name(syntax, selfType) });
      value.modifiers.push("classmethod");
    }
    return { ...item, name: `${selfType}.${item.name}`, value };
  });
}

/** A trait's members are the methods that it leaves to its implementers. */
function lowerTrait(syntax: Syntax, l: RustLowerer): Node[] {
  const place = { ...l.place, selfType: l.text(field(syntax, "name")), selfArgs: [], typeParams: undefined };
  const type = l.class(syntax, {
    modifiers: ["interface"],
    typeParams: typeParamsOf(l, syntax),
    bases: l.each(boundsOf(syntax)).filter((it) => !STANDARD_TRAIT.test(lastName(it))),
    members: () => l.within(place, () => lowerRequired(l, field(syntax, "body"))),
  });
  return [l.declare(type), ...lowerAssociated(syntax, l)];
}

/** A struct has the default methods of the traits that its module implements for it. */
function lowerStruct(syntax: Syntax, l: RustLowerer): Node {
  const selfType = l.text(field(syntax, "name"));
  const place = { ...l.place, selfType, selfArgs: [] };
  return l.declare(l.class(syntax, {
    bases: (l.impls.get(selfType) ?? []).flatMap((impl) => traitOf(l, impl)),
    modifiers: syntax.type === "enum_item" ? ["enum"] : [],
    typeParams: typeParamsOf(l, syntax),
    members: () => l.within(place, () => lowerFields(l, field(syntax, "body"))),
  }));
}

/** Fields without names are known by their positions. */
function lowerFields(l: RustLowerer, list: Syntax | undefined): Node[] {
  if (list?.type !== "ordered_field_declaration_list") return lowerItems(l, list);
  return list.childrenForFieldName("type").map((it, at) => l.bind(it, String(at), undefined, { type: l.one(it) }));
}

/** What a variant holds: a struct, its one value, or a tuple of several. */
function payloadOf(l: RustLowerer, variant: Syntax): Node | undefined {
  const [body, { place }] = [field(variant, "body"), l];
  if (body?.type === "field_declaration_list") {
    return l.class(variant, { modifiers: ["variant"], members: () => l.within(place, () => lowerFields(l, body)) });
  }
  const types = l.each(body?.childrenForFieldName("type") ?? []);
  return types.length > 1 ? l.type(variant, "tuple", types) : types[0];
}

/** A string that is made on first use stands for what its closure gives. */
function lowerConstant(syntax: Syntax, l: RustLowerer): Node {
  const [type, value] = [l.of(syntax, "type"), l.of(syntax, "value")];
  const [content] = "typeArgs" in type && type.typeArgs || [];
  const isLazyString = /^Lazy(Lock)?$/.test(lastName(type)) && lastName(content) === "String";
  const closure = isLazyString && value.kind === "call" && value.args[0]?.value;
  return l.bind(syntax, l.text(field(syntax, "name")), closure ? l.call(closure) : value, { hoisted: true, type });
}

export const ITEM_RULES: Record<string, Rule<RustLowerer>> = {
  "use_declaration": (it, l) => lowerUse(l, field(it, "argument")!, []),
  "function_item": (it, l) => l.declare(lowerFunction(it, l)),
  "impl_item": lowerImpl,
  "struct_item enum_item": lowerStruct,
  "trait_item": lowerTrait,
  "field_declaration": (it, l) =>
    l.bind(it, l.text(field(it, "name")).replace(/^r#/, ""), undefined, { type: l.of(it, "type") }),
  "enum_variant": (it, l) =>
    l.bind(it, l.text(field(it, "name")), l.optional(field(it, "value")), {
      type: payloadOf(l, it),
      modifiers: field(it, "body") || field(it, "value") ? ["static"] : ["static", "case"],
    }),
  "const_item static_item": lowerConstant,
  "type_item": (it, l) =>
    l.bind(it, l.text(field(it, "name")), l.of(it, "type"), {
      hoisted: true,
      modifiers: ["type"],
      typeParams: typeParamsOf(l, it),
    }),
  "function_signature_item associated_type macro_definition inner_attribute_item empty_statement": () => [],
};
