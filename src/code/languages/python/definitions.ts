// Functions and classes.
import {
  type CallNode,
  type ClassNode,
  type Declared,
  type FunctionNode,
  lastName,
  type Node,
  type Param,
  type TypeParam,
} from "../../ir/nodes.ts";
import { field, parts, partsOfKind, type Syntax } from "../lowerer.ts";
import type { PythonLowerer } from "./lowerer.ts";
import { bracketedParams, classParams, typeOf, unlessEmpty, variablesIn } from "./types.ts";

const ENUM = /^(Enum|IntEnum|StrEnum|Flag|IntFlag)$/;

/** What stands around a definition. */
type Marks = Pick<Declared, "start" | "annotations" | "doc">;

export function lowerParameters(l: PythonLowerer, list: Syntax | undefined): Param[] {
  return parts(list).filter(({ type }) => !type.endsWith("_separator")).map((item) => {
    const target = field(item, "name") ?? (item.type === "typed_parameter" ? parts(item)[0]! : item);
    const rest = { list_splat_pattern: "positional" as const, dictionary_splat_pattern: "named" as const }[target.type];
    return l.param(item, l.text(target).replace(/^\*+/, ""), {
      type: typeOf(l, field(item, "type")),
      value: l.optional(field(item, "value")),
      rest,
    });
  });
}

function docstring(l: PythonLowerer, body: Syntax | undefined): string | undefined {
  const start = body?.startIndex ?? 0;
  return body && /^r?("""|''')([^]*?)(?:\1|$)/.exec(l.source.slice(start, start + 1000))?.[2];
}

/** A function or a class, with the decorators around it. `owner` has the type parameters of a method's class. */
function lowerDefinition(outer: Syntax, l: PythonLowerer, owner?: TypeParam[]): FunctionNode | ClassNode {
  const syntax = field(outer, "definition") ?? outer;
  const marks = {
    start: outer.startIndex,
    annotations: partsOfKind(outer, "decorator").map((it) => l.inner(it)),
    doc: docstring(l, field(syntax, "body")),
  };
  return syntax.type === "class_definition" ? lowerClass(syntax, l, marks) : lowerFunction(syntax, l, marks, owner);
}

/** The keywords among the bases are an annotation named `class`. */
function lowerClass(syntax: Syntax, l: PythonLowerer, marks: Marks): ClassNode {
  const heritage = parts(field(syntax, "superclasses"));
  const options = heritage.filter(({ type }) => type === "keyword_argument")
    .map((it) => l.entry(field(it, "name")!, l.of(it, "value")));
  if (options.length > 0) marks.annotations.push(l.call(l.name(syntax, "class"), options));
  const bases = heritage.filter(({ type }) => type !== "keyword_argument")
    .map((it) => it.type.endsWith("_splat") ? l.inner(it) : l.one(it));
  const isEnum = bases.some((it) => ENUM.test(lastName(it)));
  const isProtocol = bases.some((it) => l.nameInTyping(it) === "Protocol");
  const typeParams = classParams(l, syntax, bases);
  return l.class(syntax, {
    ...marks,
    modifiers: isEnum ? ["enum"] : isProtocol ? ["interface"] : [],
    typeParams,
    // `Generic` only declares parameters, and `NamedTuple` only a constructor that takes the fields in order.
    bases: bases.filter((it) => !/^(Generic|NamedTuple)$/.test(l.nameInTyping(it) ?? "")),
    members: () => lowerMembers(l, field(syntax, "body"), typeParams ?? []).map((it) => isEnum ? asCase(it) : it),
  });
}

function asCase(member: Node): Node {
  const isCase = member.kind === "bind" && member.value && !/^[_#]/.test(member.name);
  return isCase ? { ...member, modifiers: ["static"] } : member;
}

function modifiersOf(decorator: Node): string[] {
  const name = decorator.kind === "call" ? "" : lastName(decorator);
  if (name.endsWith("property")) return ["getter"];
  return name === "staticmethod" ? ["static"] : name === "classmethod" ? ["static", name] : [];
}

/** A context manager is declared as an iterator, and `with` gives what that yields. */
function resultOf(declared: Node | undefined, { annotations }: Marks): Node | undefined {
  const isManager = annotations.some((it) => /^(async)?contextmanager$/.test(lastName(it)));
  return isManager && declared && "typeArgs" in declared ? declared.typeArgs?.[0] : declared;
}

function lowerFunction(syntax: Syntax, l: PythonLowerer, marks: Marks, owner?: TypeParam[]): FunctionNode {
  const [name, body] = [l.text(field(syntax, "name")), field(syntax, "body")];
  const params = lowerParameters(l, field(syntax, "parameters"));
  const type = resultOf(typeOf(l, field(syntax, "return_type")), marks);
  const implied = variablesIn(l, [...params.map((it) => it.type), type])
    .filter((variable) => !owner?.some((it) => it.name === variable.name));
  const hasReceiver = owner && !marks.annotations.some((it) => lastName(it) === "staticmethod") && !params[0]?.rest;
  const globals = () => partsOfKind(body, "global_statement").flatMap(parts).map((it) => l.text(it));
  return l.function(syntax, {
    ...marks,
    name: owner && name === "__init__" ? "constructor" : name,
    receiver: hasReceiver ? params.shift() : undefined,
    params,
    modifiers: marks.annotations.flatMap(modifiersOf),
    typeParams: bracketedParams(l, field(syntax, "type_parameters")) ?? unlessEmpty(implied),
    type,
    body: () => keepGlobals(l.block(body), globals()),
  });
}

export function declareDefinition(syntax: Syntax, l: PythonLowerer): Node[] {
  const node = lowerDefinition(syntax, l);
  return node.kind === "class" ? declareClass(syntax, node, l) : declareFunction(syntax, node, l);
}

/** A function under `functools.wraps` passes for the one that it wraps. */
function declareFunction(syntax: Syntax, node: FunctionNode, l: PythonLowerer): Node[] {
  const mark = node.annotations.find((it) => it.kind === "call" && lastName(it) === "wraps") as CallNode | undefined;
  const wrapped = mark?.args[0]?.value;
  const declared = l.declare(node, undefined, false);
  return wrapped
    ? [declared, l.bind(syntax, node.name, l.op(syntax, "either", wrapped, l.name(syntax, node.name)))]
    : [declared];
}

/** Bases are worked out late. One whose name the class itself takes has to be kept under another name until then. */
function declareClass(syntax: Syntax, node: ClassNode, l: PythonLowerer): Node[] {
  const isShadowed = (base: Node) => base.kind === "name" && base.name === node.name;
  if (!node.bases.some(isShadowed)) return [l.declare(node, undefined, false)];
  const earlier = l.temporary();
  const bases = node.bases.map((base) => isShadowed(base) ? l.name(syntax, earlier) : base);
  return [l.bind(syntax, earlier, l.name(syntax, node.name)), l.declare({ ...node, bases }, undefined, false)];
}

function keepGlobals(body: Node[], names: string[]): Node[] {
  return body.map((node): Node =>
    node.kind === "bind" && node.value && names.includes(node.name)
      ? {
        kind: "assign",
        line: node.line,
        target: { kind: "name", line: node.line, name: node.name },
        value: node.value,
      }
      : node
  );
}

function lowerMembers(l: PythonLowerer, body: Syntax | undefined, typeParams: TypeParam[]): Node[] {
  return parts(body).flatMap((member) =>
    member.type.endsWith("_definition") ? lowerDefinition(member, l, typeParams) : l.statements(member)
  );
}
