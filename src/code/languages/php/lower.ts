import { folderOf } from "../../../folder/paths.ts";
import {
  type Arg,
  type ClassNode,
  type Declared,
  type FunctionNode,
  lastName,
  type Node,
  type Outline,
  type Param,
} from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";
import { lowerArms, openArm } from "../switches.ts";
import { docblockOf } from "./docblock.ts";
import { destructure, isPattern } from "./patterns.ts";

/** Knows the namespace at hand and its `use` lines, by which it makes each name absolute. */
class PhpLowerer extends Lowerer {
  namespace = "";
  uses = new Map<string, string>();

  /** Work for later, which sees the names of the namespace that is at hand now. */
  deferred(lower: () => Node[]): () => Node[] {
    const { namespace, uses } = this;
    return () => {
      const outer = { namespace: this.namespace, uses: this.uses };
      Object.assign(this, { namespace, uses });
      try {
        return lower();
      } finally {
        Object.assign(this, outer);
      }
    };
  }

  className(syntax: Syntax, written = this.text(syntax)): Node {
    if (/^(self|static|parent)$/.test(written)) return this.name(syntax, written === "parent" ? "super" : "this");
    const [first, ...rest] = written.split("\\");
    const head = first === "" ? "" : this.uses.get(first!) ?? `${this.namespace}\\${first}`;
    return this.import(syntax, [head, ...rest].join("\\").split("\\").filter(Boolean).join("."));
  }

  /** A class, where the syntax is a name, else any expression. */
  classOrValue(syntax: Syntax | undefined): Node {
    return syntax && /^(name|qualified_name|relative_scope)$/.test(syntax.type)
      ? this.className(syntax)
      : this.one(syntax);
  }
}

export function lowerPhp(root: Syntax, text: string, path: string): Outline {
  return { body: new PhpLowerer(text, path, RULES).block(root) };
}

function variableName(l: Lowerer, syntax: Syntax | undefined): string {
  return l.text(syntax).replace(/^&?\$/, "");
}

function marksOf(l: PhpLowerer, syntax: Syntax): Pick<Declared, "annotations" | "modifiers" | "start" | "doc"> {
  const docblock = docblockOf(l, syntax, (name) => l.className(syntax, name));
  return {
    ...docblock,
    annotations: [
      ...parts(field(syntax, "attributes")).flatMap(parts).map((it) =>
        l.call(l.className(parts(it)[0] ?? it), argumentsOf(l, field(it, "parameters")))
      ),
      ...docblock.annotations,
    ],
    modifiers: parts(syntax).filter(({ type }) => type.endsWith("_modifier")).map((it) => l.text(it)),
  };
}

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  return parts(list).map((item): Arg => {
    const [first, second] = parts(item);
    if (second) {
      return item.type === "argument" ? l.entry(first!, l.one(second)) : { key: l.one(first), value: l.one(second) };
    }
    return first?.type === "variadic_unpacking" ? { value: l.inner(first), spread: true } : { value: l.one(first) };
  });
}

function lowerFunction(syntax: Syntax, l: PhpLowerer): FunctionNode {
  const body = field(syntax, "body");
  const params = parts(field(syntax, "parameters")).map((item): Param =>
    l.param(item, variableName(l, field(item, "name")), {
      ...marksOf(l, item),
      type: l.optional(field(item, "type")),
      value: l.optional(field(item, "default_value")),
      rest: item.type === "variadic_parameter" ? "positional" : undefined,
    })
  );
  return l.function(syntax, {
    ...marksOf(l, syntax),
    ...l.text(field(syntax, "name")) === "__construct" && { name: "constructor" },
    params,
    type: l.optional(field(syntax, "return_type")),
    body: body && l.deferred(() => [
      ...l.storesInFields(syntax, params.filter(isPromoted)),
      ...body.type === "compound_statement" ? l.block(body) : [l.return(body, l.one(body))],
    ]),
  });
}

function isPromoted({ modifiers }: Param): boolean {
  return modifiers.length > 0;
}

/** The bases alone do not tell a library's class or trait from its interface: `extends`, and `use Name` for a trait. */
function heritageMarks(l: PhpLowerer, syntax: Syntax): string[] {
  const uses = partsOfKind(field(syntax, "body"), "use_declaration");
  const traits = uses.flatMap((it) => partsOfKind(it, "name", "qualified_name"));
  const marks = traits.map((name) => `use ${lastName(l.className(name))}`);
  return partsOfKind(syntax, "base_clause").length > 0 ? ["extends", ...marks] : marks;
}

function lowerClass(syntax: Syntax, l: PhpLowerer): ClassNode {
  const { modifiers, ...marks } = marksOf(l, syntax);
  const body = field(syntax, "body");
  const heritage = [
    ...partsOfKind(body, "use_declaration"),
    ...partsOfKind(syntax, "base_clause", "class_interface_clause"),
  ];
  return l.class(syntax, {
    ...marks,
    modifiers: [...modifiers, syntax.type.split("_")[0]!, ...heritageMarks(l, syntax)],
    namespace: l.namespace.replaceAll("\\", "."),
    bases: heritage.flatMap((it) => partsOfKind(it, "name", "qualified_name")).map((name) => l.className(name)),
    members: l.deferred(() =>
      l.block(body).flatMap((node) =>
        node.kind === "function"
          ? [node, ...node.params.filter(isPromoted).map((it): Node => ({ ...it, kind: "bind" }))]
          : node
      )
    ),
  });
}

function lowerNamespace(syntax: Syntax, l: PhpLowerer): Node[] {
  l.namespace = l.text(field(syntax, "name"));
  l.uses = new Map();
  return l.block(field(syntax, "body"));
}

/** No code reads the binding of another name. It shows under which names a file uses a class. */
function lowerUse(syntax: Syntax, l: PhpLowerer): Node[] {
  const prefix = l.text(partsOfKind(syntax, "namespace_name")[0]);
  return partsOfKind(field(syntax, "body") ?? syntax, "namespace_use_clause").flatMap((clause) => {
    const [path, alias] = [l.text(parts(clause)[0]), l.text(field(clause, "alias"))];
    l.uses.set(alias || path.split("\\").at(-1)!, `${prefix}\\${path}`);
    return /^[A-Z]/.test(alias) ? l.hoisted(clause, alias, l.className(clause, alias)) : [];
  });
}

/** Among the members of an enum, only its cases are `static`. */
function lowerClassConstant(syntax: Syntax, l: Lowerer): Node {
  const [name, value] = parts(syntax).filter(({ type }) => type !== "attribute_list");
  const isBesideCases = syntax.parent?.parent?.type === "enum_declaration_list";
  return l.bind(syntax, l.text(name), l.optional(value), {
    modifiers: isBesideCases ? [] : ["static"],
    type: l.optional(field(syntax.parent, "type")),
  });
}

function lowerCatch(syntax: Syntax, l: Lowerer): Node {
  const [name, type] = [field(syntax, "name"), l.of(syntax, "type")];
  const caught = name ? l.bind(name, variableName(l, name), undefined, { type }) : type;
  return l.perhaps(syntax, [caught, ...l.statements(field(syntax, "body"))]);
}

function lowerConstant(syntax: Syntax, l: Lowerer): Node {
  const name = l.text(syntax);
  if (name === "__DIR__") return l.literal(syntax, `/${folderOf(l.path)}`);
  if (name === "__FILE__") return l.literal(syntax, `/${l.path}`);
  if (name === "DIRECTORY_SEPARATOR") return l.literal(syntax, "/");
  if (name === "true" || name === "false") return l.literal(syntax, name === "true");
  return name === "null" ? l.literal(syntax, null) : l.name(syntax);
}

function lowerString(syntax: Syntax, l: Lowerer): Node {
  const pieces = parts(field(syntax, "value") ?? syntax);
  const isText = ({ type }: Syntax) => /^(string_content|escape_sequence|nowdoc_string)$/.test(type);
  const glue = syntax.type.endsWith("doc") ? "\n" : "";
  return l.template(
    syntax,
    pieces.map((it) =>
      isText(it) ? (it.type === "escape_sequence" ? unescape(l.text(it)) : l.text(it) + glue) : l.one(it)
    ),
  );
}

function lowerNew(syntax: Syntax, l: PhpLowerer): Node {
  const [type] = parts(syntax);
  return l.call(
    type?.type === "anonymous_class" ? lowerClass(type, l) : l.classOrValue(type),
    argumentsOf(l, partsOfKind(syntax, "arguments")[0]),
  );
}

/** The method that a call names. `parent::__construct()` calls the class itself. */
function methodOf(call: Syntax, l: PhpLowerer): Node {
  const [holder, name] = [l.classOrValue(field(call, "object") ?? field(call, "scope")), field(call, "name")];
  if (l.text(name) === "__construct") return holder;
  return name?.type === "variable_name" ? l.index(holder, l.one(name)) : l.member(holder, name);
}

function lowerAssignment(syntax: Syntax, l: Lowerer): Node | Node[] {
  const [left, value] = [field(syntax, "left")!, l.of(syntax, "right")];
  if (left.type === "variable_name") return l.bind(left, variableName(l, left), value);
  if (isPattern(left)) return destructure(l, left, value);
  return left.type === "subscript_expression" && parts(left).length === 1
    ? l.call(l.member(l.inner(left), "push"), [value])
    : l.assign(l.one(left), value);
}

function lowerBinary(syntax: Syntax, l: Lowerer): Node {
  return l.infix(syntax, l.text(field(syntax, "operator")).replace(/^\./, "+"));
}

function lowerForeach(syntax: Syntax, l: Lowerer): Node {
  const [over, target] = parts(syntax);
  const [key, item] = target?.type === "pair" ? parts(target) : [undefined, target];
  const name = isPattern(item) ? l.temporary() : variableName(l, item);
  const unpacked = isPattern(item) ? destructure(l, item!, l.name(syntax, name)) : [];
  return l.loop(
    syntax,
    name,
    l.one(over),
    [...unpacked, ...l.statements(field(syntax, "body"))],
    key ? variableName(l, key) : l.temporary(),
  );
}

function lowerSwitch(syntax: Syntax, l: PhpLowerer): Node[] {
  const arms = partsOfKind(field(syntax, "body"), "case_statement", "default_statement").map((arm) => {
    const values = arm.childrenForFieldName("value");
    return openArm(l, l.each(values), parts(arm).slice(values.length));
  });
  return lowerArms(l, syntax, l.of(syntax, "condition"), arms);
}

const RULES = rules<PhpLowerer>({
  "variable_name": (it, l) => l.name(it, variableName(l, it)),
  "name primitive_type cast_type": lowerConstant,
  "named_type": (it, l) => l.className(it),
  "optional_type": (it, l) => l.nullable(it, l.inner(it)),
  // A value of several types at once has the members of each, as one of a union may.
  "union_type intersection_type disjunctive_normal_form_type type_list": (it, l) =>
    l.op(it, "union", ...l.each(parts(it))),
  "string encapsed_string heredoc nowdoc": lowerString,
  "integer float": (it, l) => l.numberOrOctal(it),
  "boolean": (it, l) => l.literal(it, l.text(it).toLowerCase() === "true"),
  "null": (it, l) => l.literal(it, null),
  "throw_expression": (it, l) =>
    it.parent?.type === "expression_statement" ? [l.inner(it), l.return(it)] : l.literal(it, null),
  "array_creation_expression": (it, l) => {
    const items = argumentsOf(l, it);
    return items.some(({ key }) => key) ? l.record(it, items) : l.list(it, items);
  },
  "member_access_expression nullsafe_member_access_expression": (it, l) =>
    l.member(l.of(it, "object"), field(it, "name")),
  "class_constant_access_expression scoped_property_access_expression": (it, l) => {
    const [holder, name] = [l.classOrValue(parts(it)[0]), variableName(l, parts(it)[1])];
    return name === "class" ? holder : l.member(holder, name);
  },
  "subscript_expression": (it, l) => l.index(l.inner(it), l.one(parts(it)[1])),
  "function_call_expression": (it, l) => {
    const target = field(it, "function")!;
    const callee = target.type.endsWith("name") && target.type !== "variable_name"
      ? l.import(target, l.text(target).split("\\").at(-1)!)
      : l.one(target);
    return l.call(callee, argumentsOf(l, field(it, "arguments")));
  },
  "member_call_expression nullsafe_member_call_expression scoped_call_expression": (it, l) =>
    l.call(methodOf(it, l), argumentsOf(l, field(it, "arguments"))),
  "object_creation_expression": lowerNew,
  "anonymous_function arrow_function method_declaration": lowerFunction,
  "require_expression require_once_expression include_expression include_once_expression": (it, l) => ({
    kind: "import",
    line: it.line,
    from: l.inner(it),
    inline: true,
  }),
  "binary_expression": lowerBinary,
  "unary_op_expression": (it, l) =>
    l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.negated(it, l.inner(it)),
  "conditional_expression": (it, l) => {
    const [test, then, otherwise] = [l.of(it, "condition"), field(it, "body"), l.of(it, "alternative")];
    return then ? l.branch(it, test, [l.one(then)], [otherwise]) : l.op(it, "either", test, otherwise);
  },
  "assignment_expression": lowerAssignment,
  "augmented_assignment_expression": (it, l) => l.assign(l.of(it, "left"), lowerBinary(it, l)),
  "parenthesized_expression": (it, l) => l.inner(it),
  "cast_expression": (it, l) => l.cast(l.of(it, "value"), l.of(it, "type")),
  "by_ref": (it, l) => l.op(it, "address", l.inner(it)),

  "namespace_definition": lowerNamespace,
  "namespace_use_declaration": lowerUse,
  "use_declaration php_tag text text_interpolation": () => [],
  "function_definition": (it, l) => l.declare(lowerFunction(it, l)),
  "class_declaration interface_declaration trait_declaration enum_declaration": (it, l) => l.declare(lowerClass(it, l)),
  "property_declaration": (it, l) =>
    partsOfKind(it, "property_element").map((item) =>
      l.bind(item, "", l.optional(field(item, "default_value")), {
        ...l.span(it, field(item, "name")),
        ...marksOf(l, it),
        name: variableName(l, field(item, "name")),
        type: l.optional(field(it, "type")),
      })
    ),
  "const_element enum_case": lowerClassConstant,
  "expression_statement compound_statement colon_block const_declaration try_statement finally_clause ERROR": (it, l) =>
    l.block(it),
  "catch_clause": lowerCatch,
  "switch_statement": lowerSwitch,
  "if_statement": (it, l) =>
    l.cases(
      it,
      undefined,
      [it, ...it.childrenForFieldName("alternative")].map((arm) => (
        { tests: l.each(arm.childrenForFieldName("condition")), body: l.statements(field(arm, "body")) }
      )),
    ),
  "foreach_statement": lowerForeach,
  "for_statement while_statement do_statement": (it, l) => l.repeated(it),
  "return_statement": (it, l) => l.return(it, l.optional(parts(it)[0])),
  "continue_statement": (it, l) => l.continue(it),
});
