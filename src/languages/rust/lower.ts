import { groupBy } from "../../inventory/group_by.ts";
import { type Arg, type FunctionNode, lastName, type Node, type Outline } from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { tokenArguments } from "./token_tree.ts";

/** These wrap, unwrap or copy a value, and leave it the same for a scan. */
const WRAPS = /^(Ok|Some|(Box|Arc|Rc|Mutex)::new|String::from)$/;
const KEEPS = /^(unwrap|expect|clone|into|to_string|to_owned|as_str|as_ref|ok|map_err|context|boxed)$/;

/** Knows the modules that the file declares, and the type whose `impl` is being lowered. */
export class RustLowerer extends Lowerer {
  /** The items of inline modules that go by their whole path. */
  readonly qualified = new Set<string>();
  readonly modules = new Set(Array.from(this.source.matchAll(/\bmod (\w+)/g), (match) => match[1]!));
  readonly inlineModules = new Set(Array.from(this.source.matchAll(/\bmod (\w+) ?\{/g), (match) => match[1]!));
  readonly functions = new Set(
    Array.from(this.source.matchAll(/(?:^|\] )(?:pub )?(?:async )?fn (\w+)/gm), (match) => match[1]!),
  );
  readonly traits = groupBy(this.source.matchAll(/^impl (\w+) for (\w+)/gm), (match) => match[2]!);
  selfType: string | undefined;

  pathOf(at: Syntax, written: string[]): Node {
    // The items of an inline module are lowered as the file's own.
    if (this.qualified.has(written.join("::"))) return this.name(at, written.join("::"));
    const path = written.filter((name, index) => index === written.length - 1 || !this.inlineModules.has(name));
    const [head, ...rest] = path[0] === "Self" && this.selfType ? [this.selfType, ...path.slice(1)] : path;
    const isRelative = /^(crate|super|self)$/.test(head!);
    // A path never starts at a function, so `fn rocket()` does not hide the crate in `rocket::build()`.
    if (rest.length > 0 && this.functions.has(head!) && !this.modules.has(head!)) {
      return rest.reduce((of, name) => this.member(of, name), this.import(at, head!));
    }
    if (rest.length === 0 || !(isRelative || this.modules.has(head!))) {
      return rest.reduce((of, name) => this.member(of, name), this.name(at, head));
    }
    const modules = [...isRelative ? [] : ["self"], head!, ...rest.slice(0, -1)];
    return this.member(this.import(at, modules.join(".")), rest.at(-1));
  }

  segments(syntax: Syntax | undefined): string[] {
    return this.text(syntax).replace(/(::)?<(.*>|.*$)/s, "").split("::").map((name) => name.trim().replace(/^r#/, ""))
      .filter(
        Boolean,
      );
  }
}

export function lowerRust(root: Syntax, text: string, path: string): Outline {
  return { body: lowerItems(new RustLowerer(text, path, RULES), root) };
}

/** Attributes stand beside the item that they mark. Items for tests are left out. */
function lowerItems(l: RustLowerer, list: Syntax | undefined): Node[] {
  let attributes: Syntax[] = [];
  return parts(list).flatMap((item) => {
    if (item.type === "attribute_item") return attributes.push(item), [];
    const marks = attributes;
    attributes = [];
    if (marks.some((it) => /^#\[(cfg\(test\)|test)/.test(l.text(it)))) return [];
    const nodes = l.statements(item);
    const [node] = nodes;
    if (marks[0] && node?.kind === "bind" && item.type !== "impl_item" && item.type !== "mod_item") {
      const target = node.value?.kind === "function" || node.value?.kind === "class" ? node.value : node;
      target.annotations = marks.map((it) => l.inner(it));
      target.start = marks[0].startIndex;
    }
    return nodes;
  });
}

/** The items join the file's own. One whose name is taken keeps the module's name before it. */
function lowerInlineModule(syntax: Syntax, l: RustLowerer): Node[] {
  const module = l.text(field(syntax, "name"));
  const taken = new Set(parts(syntax.parent).map((it) => l.text(field(it, "name"))));
  return lowerItems(l, field(syntax, "body")).map((item) => {
    if (item.kind !== "bind" || !taken.has(item.name)) return item;
    l.qualified.add(`${module}::${item.name}`);
    return { ...item, name: `${module}::${item.name}` };
  });
}

function destructure(l: RustLowerer, pattern: Syntax | undefined, value: Node): Node[] {
  if (!pattern || pattern.type === "identifier") return pattern ? [l.bind(pattern, l.text(pattern), value)] : [];
  if (pattern.type !== "tuple_pattern") {
    return /^(tuple_struct|mut|ref|reference)_pattern$/.test(pattern.type)
      ? destructure(l, parts(pattern).at(-1), value)
      : [value];
  }
  const whole = l.temporary();
  return [
    l.bind(pattern, whole, value),
    ...parts(pattern).flatMap((item, position) => destructure(l, item, l.result(l.name(item, whole), position))),
  ];
}

function lowerFunction(syntax: Syntax, l: RustLowerer): FunctionNode {
  const { selfType } = l;
  const items = parts(field(syntax, "parameters")).filter(({ type }) => type !== "attribute_item");
  const takesSelf = items[0]?.type === "self_parameter";
  const params = items.slice(takesSelf ? 1 : 0).map((item) => {
    const pattern = field(item, "pattern") ?? item;
    return l.param(item, l.text(pattern.type === "tuple_struct_pattern" ? parts(pattern).at(-1) : pattern), {
      type: l.optional(field(item, "type")),
    });
  });
  const body = field(syntax, "body");
  return l.function(syntax, {
    params,
    receiver: takesSelf && selfType ? l.param(syntax, "self", { type: l.name(syntax, selfType) }) : undefined,
    type: l.optional(field(syntax, "return_type")),
    yieldsLast: true,
    body: body && (() => (l.selfType = selfType, body.type === "block" ? lowerItems(l, body) : [l.one(body)])),
  });
}

function lowerImpl(syntax: Syntax, l: RustLowerer): Node[] {
  const type = l.selfType = l.segments(field(syntax, "type") ?? field(syntax, "name")).at(-1);
  const items = lowerItems(l, field(syntax, "body"));
  l.selfType = undefined;
  return items.map((node) => node.kind === "bind" ? { ...node, name: `${type}.${node.name}` } : node);
}

/** The traits that the file implements for a struct, whose default methods it has. */
function traitsOf(struct: Syntax, l: RustLowerer): Node[] {
  return (l.traits.get(l.text(field(struct, "name"))) ?? []).map((match) => l.name(struct, match[1]));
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

function lowerCall(syntax: Syntax, l: RustLowerer): Node {
  const target = field(syntax, "function");
  const [callee, args] = [l.one(target), l.each(parts(field(syntax, "arguments")))];
  if (target?.type === "field_expression" && callee.kind === "member") {
    const method = lastName(callee);
    if (KEEPS.test(method)) return callee.of;
    // `Vec::append` moves all the items of another vector.
    if (method === "append" && args.length === 1) return l.call(l.member(callee.of, "extend"), args);
    if (/^unwrap_or(_else)?$/.test(method) && args[0]) {
      return l.op(syntax, "either", callee.of, args[0].kind === "function" ? l.call(args[0]) : args[0]);
    }
  }
  return args[0] && target?.type !== "field_expression" && WRAPS.test(l.text(target)) ? args[0] : l.call(callee, args);
}

function lowerMacro(syntax: Syntax, l: RustLowerer): Node {
  const name = l.segments(field(syntax, "macro")).at(-1)!;
  const args = tokenArguments(l, partsOfKind(syntax, "token_tree")[0]);
  const template = args[0]?.value;
  if (name === "vec") return l.list(syntax, args);
  if (name === "format" && template?.kind === "literal") {
    const captured = [...String(template.value).matchAll(/(?<!\{)\{([A-Za-z_]\w*)\}/g)].map(([, it]) =>
      l.entry(syntax, l.name(syntax, it), it)
    );
    return l.call(l.name(syntax, name), [...args, ...captured]);
  }
  // A macro's name is apart from that of any function or module.
  return l.call(l.name(syntax, name === "concat" ? name : `${name}!`), args);
}

function lowerStruct(syntax: Syntax, l: RustLowerer): Node {
  const entries = parts(field(syntax, "body")).map((item): Arg => {
    if (item.type === "base_field_initializer") return { value: l.inner(item), spread: true };
    return l.entry(field(item, "field") ?? item, l.optional(field(item, "value")) ?? l.name(item));
  });
  return l.record(syntax, entries, l.of(syntax, "name"));
}

const RULES = rules<RustLowerer>({
  "identifier type_identifier primitive_type scoped_identifier scoped_type_identifier": (it, l) =>
    l.pathOf(it, l.segments(it)),
  "self": (it, l) => l.name(it),
  "string_literal": (it, l) => l.literal(it, unescape(l.text(it).slice(1, -1))),
  "raw_string_literal": (it, l) => l.literal(it, l.text(parts(it)[0])),
  "integer_literal float_literal": (it, l) => l.number(it),
  "boolean_literal": (it, l) => l.literal(it, l.text(it) === "true"),
  "array_expression tuple_expression tuple_type": (it, l) => l.list(it, l.each(parts(it))),
  "struct_expression": lowerStruct,
  "field_expression": (it, l) => l.member(l.of(it, "value"), field(it, "field")),
  "generic_type generic_function": (it, l) => {
    const [base, args] = [
      l.inner(it),
      l.each(parts(field(it, "type_arguments")).filter(({ type }) => type !== "lifetime")),
    ];
    return lastName(base) === "Option" && args[0] ? l.nullable(it, args[0]) : l.withTypeArgs(base, args);
  },
  "call_expression": lowerCall,
  "macro_invocation": lowerMacro,
  "attribute": (it, l) =>
    l.call(l.name(it, l.segments(parts(it)[0]).at(-1)), tokenArguments(l, field(it, "arguments"))),
  "closure_expression": lowerFunction,
  "binary_expression": (it, l) => l.binary(it, l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right")),
  "unary_expression": (it, l) => l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.inner(it),
  "assignment_expression": (it, l) => l.assign(l.of(it, "left"), l.of(it, "right")),
  "await_expression try_expression parenthesized_expression type_cast_expression async_block unsafe_block": (it, l) =>
    l.inner(it),
  "reference_expression reference_type": (it, l) => l.one(parts(it).at(-1)),

  "use_declaration": (it, l) => lowerUse(l, field(it, "argument")!, []),
  "mod_item": lowerInlineModule,
  "function_item": (it, l) => l.declare(lowerFunction(it, l)),
  "impl_item": lowerImpl,
  "struct_item": (it, l) =>
    l.declare(l.class(it, { bases: traitsOf(it, l), members: () => lowerItems(l, field(it, "body")) })),
  "trait_item": (
    it,
    l,
  ) => [l.declare(l.class(it, { modifiers: ["interface"], members: () => [] })), ...lowerImpl(it, l)],
  "function_signature_item": () => [],
  "enum_item": (it, l) => l.declare(l.class(it, { modifiers: ["enum"], members: () => [] })),
  "field_declaration": (it, l) =>
    l.bind(it, l.text(field(it, "name")).replace(/^r#/, ""), undefined, { type: l.of(it, "type") }),
  "const_item static_item type_item": (it, l) =>
    l.hoisted(it, l.text(field(it, "name")), l.one(field(it, "value") ?? field(it, "type"))),
  "macro_definition inner_attribute_item empty_statement": () => [],
  "let_declaration": (it, l) => destructure(l, field(it, "pattern"), l.of(it, "value")),
  "let_condition": (it, l) => ({
    kind: "opaque",
    line: it.line,
    children: destructure(l, field(it, "pattern"), l.of(it, "value")),
  }),
  "expression_statement else_clause ERROR": (it, l) => l.block(it),
  "block": (it, l) => l.scoped(it, lowerItems(l, it)),
  "if_expression": (it, l) =>
    l.branch(it, l.of(it, "condition"), l.statements(field(it, "consequence")), l.statements(field(it, "alternative"))),
  "match_expression": (it, l) => {
    const subject = l.temporary();
    const arms = partsOfKind(field(it, "body"), "match_arm").map((arm) => ({
      tests: [l.unknown(arm)],
      body: [...destructure(l, parts(field(arm, "pattern"))[0], l.name(arm, subject)), l.of(arm, "value")],
    }));
    return [l.bind(it, subject, l.of(it, "value")), ...l.cases(it, undefined, arms)];
  },
  "for_expression": (it, l) => {
    const item = l.temporary();
    return l.loop(it, item, l.of(it, "value"), [
      ...destructure(l, field(it, "pattern"), l.name(it, item)),
      l.of(it, "body"),
    ]);
  },
  "return_expression": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_expression": (it, l) => l.continue(it),
});
