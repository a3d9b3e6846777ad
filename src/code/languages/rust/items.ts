// https://doc.rust-lang.org/reference/items.html
import type { Arg, BindNode, FunctionNode, Node } from "../../ir/nodes.ts";
import { field, parts, type Rule, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const FOR_TESTS = /^#\[(cfg\((all\()?test\b|(\w+::)?test\b|rstest\b)/;
const MAX_MODULE_DEPTH = 32;

/** The parts of a list, without the attributes between them. */
export function unmarked(list: Syntax | undefined): Syntax[] {
  return parts(list).filter(({ type }) => type !== "attribute_item");
}

/** Attributes stand beside the item that they mark. Items for tests are left out. */
export function lowerItems(l: RustLowerer, list: Syntax | undefined, inherited: Syntax[] = []): Node[] {
  const nodes: Node[] = [];
  let marks: Syntax[] = [];
  for (const item of parts(list)) {
    if (item.type === "attribute_item") {
      marks.push(item);
      continue;
    }
    if (!marks.some((it) => FOR_TESTS.test(l.text(it)))) nodes.push(...lowerMarked(l, item, marks, inherited));
    marks = [];
  }
  return nodes;
}

/** The attributes of an inline module also mark its functions. */
function lowerMarked(l: RustLowerer, item: Syntax, marks: Syntax[], inherited: Syntax[]): Node[] {
  if (item.type === "mod_item") return lowerModule(item, l, marks);
  const nodes = l.statements(item);
  const [node] = nodes;
  if (node?.kind !== "bind" || item.type === "impl_item") return nodes;
  const target = node.value?.kind === "function" || node.value?.kind === "class" ? node.value : node;
  target.annotations = [...marks, ...target.kind === "function" ? inherited : []].map((it) => l.inner(it));
  if (marks[0]) target.start = marks[0].startIndex;
  return nodes;
}

/** The items of a module. `cfg` lets several functions or modules have one name, which then stands for any of them. */
export function lowerModuleItems(l: RustLowerer, list: Syntax | undefined, marks?: Syntax[]): Node[] {
  const declared = new Map<string, BindNode>();
  return lowerItems(l, list, marks).filter((node) => {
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
  if (depth >= MAX_MODULE_DEPTH) return [{ kind: "opaque", line: syntax.line, children: [], isCut: true }];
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
    l.bind(syntax, name, l.scoped(syntax, [...items, l.record(syntax, entries)]), { hoisted: true, start, end }),
    ...outerMethods.map((it) => l.hoisted(syntax, it.name, l.member(l.name(syntax, name), it.name))),
  ];
}

export function lowerFunction(syntax: Syntax, l: RustLowerer): FunctionNode {
  const { place } = l;
  const items = unmarked(field(syntax, "parameters"));
  const takesSelf = items[0]?.type === "self_parameter";
  const params = items.slice(takesSelf ? 1 : 0).map((item) => {
    const pattern = field(item, "pattern") ?? item;
    const name = l.text(pattern.type === "tuple_struct_pattern" ? parts(pattern).at(-1) : pattern);
    return l.param(item, name, { type: l.optional(field(item, "type")) });
  });
  const body = field(syntax, "body");
  return l.function(syntax, {
    params,
    receiver: takesSelf && place.selfType
      ? l.param(syntax, "self", { type: l.name(syntax, place.selfType) })
      : undefined,
    type: l.optional(field(syntax, "return_type")),
    yieldsLast: true,
    body: body && (() => l.within(place, () => body.type === "block" ? lowerItems(l, body) : [l.one(body)])),
  });
}

/** The items of an `impl` or of a trait, each under the name `Type.item`. */
function lowerImpl(syntax: Syntax, l: RustLowerer): Node[] {
  const selfType = l.segments(field(syntax, "type") ?? field(syntax, "name")).at(-1);
  const items = l.within({ selfType }, () => lowerItems(l, field(syntax, "body")));
  return items.filter((item) => item.kind === "bind").map((item) => {
    const value = item.value?.kind === "function" ? item.value : l.function(syntax, {
      name: item.name,
      modifiers: ["getter"],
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

/** A struct has the default methods of the traits that the file implements for it. */
function lowerStruct(syntax: Syntax, l: RustLowerer): Node {
  const traits = l.traits.get(l.text(field(syntax, "name"))) ?? [];
  return l.declare(l.class(syntax, {
    bases: traits.map((match) => l.name(syntax, match[1])),
    modifiers: syntax.type === "enum_item" ? ["enum"] : [],
    members: () => lowerItems(l, field(syntax, "body")),
  }));
}

/** A string that is made on first use stands for what its closure gives. */
function lowerConstant(syntax: Syntax, l: RustLowerer): Node {
  const value = l.one(field(syntax, "value") ?? field(syntax, "type"));
  const isLazyString = /\bLazy(Lock)?<String>$/.test(l.text(field(syntax, "type")));
  const closure = isLazyString && value.kind === "call" && value.args[0]?.value;
  return l.hoisted(syntax, l.text(field(syntax, "name")), closure ? l.call(closure) : value);
}

function lowerUse(l: RustLowerer, syntax: Syntax, prefix: string[]): Node[] {
  if (syntax.type === "use_list") return parts(syntax).flatMap((item) => lowerUse(l, item, prefix));
  if (syntax.type === "scoped_use_list") {
    return lowerUse(l, field(syntax, "list")!, [...prefix, ...l.segments(field(syntax, "path"))]);
  }
  const written = [...prefix, ...l.segments(syntax.type === "use_as_clause" ? field(syntax, "path") : syntax)];
  const path = written.length > 1 && /^(self|\*)$/.test(written.at(-1)!) ? written.slice(0, -1) : written;
  if (syntax.type === "use_wildcard") return [{ kind: "wildcard", line: syntax.line, of: l.pathOf(syntax, path) }];
  return [l.hoisted(syntax, l.text(field(syntax, "alias")) || path.at(-1)!, l.pathOf(syntax, path))];
}

export const ITEM_RULES: Record<string, Rule<RustLowerer>> = {
  "use_declaration": (it, l) => lowerUse(l, field(it, "argument")!, []),
  "function_item": (it, l) => l.declare(lowerFunction(it, l)),
  "impl_item": lowerImpl,
  "struct_item enum_item": lowerStruct,
  "trait_item": (it, l) => {
    const type = l.class(it, { modifiers: ["interface"], members: () => [] });
    return [l.declare(type), ...lowerImpl(it, l)];
  },
  "field_declaration enum_variant": (it, l) =>
    l.bind(it, l.text(field(it, "name")).replace(/^r#/, ""), undefined, { type: l.of(it, "type") }),
  "const_item static_item type_item": lowerConstant,
  "function_signature_item macro_definition inner_attribute_item empty_statement": () => [],
};
