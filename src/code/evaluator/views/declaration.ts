import type { Evidence } from "../../../inventory/types.ts";
import type { Code } from "../../adapter/expressions.ts";
import type { Annotation, Call, Declaration, Operand, Read, Type } from "../../adapter/views.ts";
import {
  type BindNode,
  type CallNode,
  type ClassNode,
  type FunctionNode,
  lastName,
  type Node,
  type Param,
} from "../../ir/nodes.ts";
import type { Block } from "../../symbols/block.ts";
import { soleImplementation } from "../../symbols/flow.ts";
import { ownType, supertypeNamed } from "../../symbols/hierarchy.ts";
import { resultOf, returnedIn, typeOfSymbol } from "../../symbols/infer.ts";
import { patternOf, usesName } from "../../symbols/name_pattern.ts";
import { constantsOfType } from "../../symbols/named_types.ts";
import { spotOf } from "../../symbols/spot_index.ts";
import { EVERYWHERE, isCalled, type Spot, visit } from "../../symbols/spots.ts";
import { type Tests, testsOf } from "../../symbols/tests_of.ts";
import { UNDECLARED, writtenType } from "../../symbols/types.ts";
import {
  bodyScope,
  detachedMethods,
  findMembers,
  lineageOf,
  methodValue,
  ownMembers,
  partsOf,
  standInOf,
  valueOfMember,
} from "../classes.ts";
import type { Machine } from "../machine.ts";
import type { Scope } from "../scope.ts";
import { trace } from "../trace.ts";
import { type ClassValue, type FunctionValue, lastSegment, type Member, UNKNOWN } from "../values.ts";
import { annotationName, composedIn, viewOfAnnotation } from "./annotation.ts";
import { commentAbove, firstParagraph } from "./doc_comment.ts";
import { viewOfCode } from "./expression.ts";
import { viewOf, viewOfNode } from "./operand.ts";
import { asSeenFrom, viewOfType } from "./type.ts";
import { viewOfDeclared, viewOfWritten, viewOfWrittenCall } from "./unrun.ts";

type Declarable = FunctionNode | ClassNode | BindNode | Param;

/** The view of a function or a class. A class has one view, so that adapters can compare them. */
export function viewOfDefinition(m: Machine, value: FunctionValue | ClassValue): Declaration {
  if (value.kind === "function") {
    const self = value.self && m.peek(value.self);
    const through = self?.kind === "object" ? self.type : self?.kind === "class" ? self : undefined;
    const scope = value.owner ? bodyScope(value.owner, value.scope) : value.scope;
    return new DeclarationView(m, "function", value.node, scope, value, through ?? value.owner);
  }
  return m.once(
    "classes",
    value,
    () => new DeclarationView(m, "class", value.node, value.scope, value, value.scope.owner),
  );
}

/** The view of a field or a parameter. */
export function viewOfVariable(m: Machine, node: BindNode | Param, scope: Scope, through?: ClassValue): Declaration {
  return new DeclarationView(m, "kind" in node ? "field" : "parameter", node, scope, undefined, through);
}

/** A declaration's text, by which the core decides whether it is worth parsing. Adapters never see it. */
export function textOf(declaration: Declaration): string {
  return (declaration as DeclarationView).text;
}

function viewOfMember(m: Machine, member: Member, through: ClassValue): Declaration {
  const { node, owner, scope } = member;
  if (node.kind === "bind") return viewOfVariable(m, node, bodyScope(owner, scope), through);
  if (node.kind === "class") return viewOfDefinition(m, m.force(valueOfMember(m, member, owner)) as ClassValue);
  return viewOfDefinition(m, methodValue(member, node.modifiers.includes("static") ? through : standInOf(m, through)));
}

class DeclarationView implements Declaration {
  readonly name: string;
  readonly site: Evidence;
  readonly #class: ClassValue | undefined;
  readonly #function: FunctionValue | undefined;
  #marks: [Node, Scope][] | undefined;
  #lineage: Declaration[] | undefined;

  constructor(
    private readonly m: Machine,
    readonly kind: Declaration["kind"],
    private readonly node: Declarable,
    private readonly scope: Scope,
    private readonly definition: FunctionValue | ClassValue | undefined,
    private readonly through: ClassValue | undefined,
  ) {
    this.name = node.name;
    this.site = { file: scope.file.path, line: node.line };
    if (definition?.kind === "class") this.#class = definition;
    else this.#function = definition;
  }

  get qualifiedName(): string {
    const { node } = this;
    const { namespace, name } = this.through?.node ?? {};
    const holder = (namespace && this.m.language.modulesInNames ? `${namespace}::${name}` : name) ??
      ("namespace" in node ? node.namespace : lastName(this.#function?.node.receiver?.type));
    return holder && this.name ? `${holder}.${this.name}` : this.name;
  }

  get doc(): string | undefined {
    const { comment } = this;
    return comment && firstParagraph(comment);
  }

  get comment(): string | undefined {
    const { doc, start } = this.node;
    return doc ??
      (start === undefined || !this.name
        ? undefined
        : commentAbove(this.m.sources.textWithComments(this.site.file), start));
  }

  has(...modifiers: string[]): boolean {
    return this.node.modifiers.some((modifier) => modifiers.includes(modifier)) ||
      (modifiers.includes("rest") && "rest" in this.node && this.node.rest !== undefined);
  }

  get text(): string {
    return this.scope.file.text.slice(this.node.start ?? 0, this.node.end);
  }

  uses(names: string): boolean {
    const { node, m: { symbols }, scope: { file } } = this;
    return "kind" in node && usesName(symbols, node, () => this.#block, file.path, names);
  }

  calls(names: string): Call[] {
    const { symbols } = this.m;
    const pattern = patternOf(symbols, names);
    const spots = this.uses(names)
      ? this.#spots.filter((spot) => isCalled(spot) && pattern.matches(symbols, spot))
      : [];
    return spots.map(({ parent }) => viewOfWrittenCall(this.m, parent as Spot<CallNode>));
  }

  assigns(names: string): boolean {
    const { symbols } = this.m;
    const isTarget = ({ node, parent }: Spot) => parent?.node.kind === "assign" && parent.node.target === node;
    return this.uses(names) && this.#spots.some((it) => isTarget(it) && patternOf(symbols, names).matches(symbols, it));
  }

  get constants(): string[] {
    return this.#spots.flatMap(({ node }) => node.kind === "literal" && node.value !== null ? String(node.value) : []);
  }

  /** Each node of its code. */
  get #spots(): Spot[] {
    const spots: Spot[] = [];
    if ("kind" in this.node) visit([this.node], this.#block, EVERYWHERE, (spot) => spots.push(spot));
    return spots;
  }

  /** The block in which its types are written. */
  get #block(): Block {
    const { node, m: { symbols }, site: { file } } = this;
    const written = "kind" in node ? node : node.type;
    return (written && spotOf(symbols, file, written)?.block) ?? symbols.top(file);
  }

  get resolvedType(): Type {
    const { m, node, through } = this;
    const block = this.#block;
    const declared = "kind" in node ? block.symbolOf(node) : undefined;
    const type = declared?.kind === "function"
      ? resultOf(m.symbols, declared)
      : declared
      ? typeOfSymbol(m.symbols, declared)
      : writtenType(m.symbols, (node as Param).type, block);
    return viewOfType(m, through ? asSeenFrom(m, through, type) : type);
  }

  supertype(...names: string[]): Type | undefined {
    const symbol = this.#class && this.#block.symbolOf(this.#class.node);
    const found = symbol && supertypeNamed(this.m.symbols, symbol, names);
    return found && viewOfType(this.m, found);
  }

  /** Each annotation with the scope in which its names are found. */
  get #annotationNodes(): [Node, Scope][] {
    const type = this.#class;
    if (!type) return this.#marks ??= this.node.annotations.map((it) => [it, this.scope]);
    const { implicitThis, annotationsSeeClass } = this.m.language;
    const self = annotationsSeeClass ? type : undefined;
    const inner = (scope: Scope) => implicitThis || self ? bodyScope(type, scope, self) : scope;
    return this.#marks ??= partsOf(this.m, type).flatMap(({ node, scope }) =>
      node.annotations.map((it): [Node, Scope] => [it, inner(scope)])
    );
  }

  get annotations(): Annotation[] {
    return this.#annotationNodes.map(([node, scope]) => viewOfAnnotation(this.m, node, scope));
  }

  annotated(...names: string[]): Annotation[] {
    const found: Annotation[] = [];
    for (const [node, scope] of this.#annotationNodes) {
      if (names.includes(annotationName(node))) found.push(viewOfAnnotation(this.m, node, scope));
      else found.push(...composedIn(this.m, node, scope, names));
    }
    return found;
  }

  annotation(...names: string[]): Annotation | undefined {
    return this.annotated(...names)[0];
  }

  inherited(...names: string[]): Annotation[] {
    const own = this.annotated(...names);
    return own.length > 0
      ? own
      : this.lineage.slice(1).map((it) => it.annotated(...names)).find(({ length }) => length > 0) ?? [];
  }

  get lineage(): Declaration[] {
    const { m, through } = this;
    if (this.#class) return lineageOf(m, this.#class).map((type) => viewOfDefinition(m, type));
    if (!through || !this.#function) return [this];
    if (this.#lineage) return this.#lineage;
    const overridden = lineageOf(m, through).flatMap((type) => ownMembers(m, type).get(this.name) ?? [])
      .filter(({ node, owner }) =>
        node !== this.node && owner !== this.#function!.owner && node.kind === "function" &&
        overrides(m, this.node as FunctionNode, node)
      );
    return this.#lineage = [this, ...overridden.map((member) => viewOfMember(m, member, through))];
  }

  get implementation(): Declaration | undefined {
    const node = this.#function?.node;
    const found = node && !node.body && soleImplementation(this.m.symbols, this.#block.symbolOf(node));
    return found ? viewOfDeclared(this.m, found) : undefined;
  }

  get type(): Operand {
    return viewOfNode(this.m, "type" in this.node ? this.node.type : undefined, this.#typeScope);
  }

  /** A field may have the name of its own type, so a type is looked up outside the class first. */
  get #typeScope(): Scope {
    const type = "type" in this.node ? this.node.type : undefined;
    const { owner, parent } = this.scope;
    const isShadowed = owner && type &&
      namesIn(type).some((name) => findMembers(this.m, owner, name).some(({ node }) => node.kind !== "class"));
    return isShadowed && parent ? parent : this.scope;
  }

  get value(): Operand {
    if (this.definition) return viewOf(this.m, this.definition, this.site);
    return viewOfNode(this.m, (this.node as BindNode).value, this.scope);
  }

  get owner(): Declaration | undefined {
    return this.through && viewOfDefinition(this.m, this.through);
  }

  get parameters(): Declaration[] {
    return this.#function?.node.params.map((param) => viewOfVariable(this.m, param, this.scope, this.through)) ?? [];
  }

  get code(): Code | undefined {
    const node = this.#function?.node;
    return node?.body && viewOfCode(this.m, this.#block.symbolOf(node));
  }

  get asType(): Type {
    return viewOfType(this.m, this.#class ? ownType(this.#block.symbolOf(this.#class.node)) : UNDECLARED);
  }

  get returnsValue(): boolean {
    return returnedIn(this.#function?.node.body?.() ?? []).length > 0;
  }

  testsOf(name: string): Tests {
    return testsOf(this.#function?.node.body?.() ?? [], name);
  }

  reads(...traced: (number | string)[]): Read[] {
    return this.#function ? trace(this.m, this.#function, traced) : [];
  }

  get typeParameters(): string[] {
    return this.node.typeParams?.map(({ name }) => name) ?? [];
  }

  get bases(): Operand[] {
    const parts = this.#class ? partsOf(this.m, this.#class) : [];
    return parts.flatMap(({ node, scope }) => node.bases.map((base) => viewOfNode(this.m, base, scope)));
  }

  base(...names: string[]): Operand | undefined {
    const matches = (base: Operand) =>
      names.includes(base.name) ||
      (!this.m.language.overloads && names.includes(lastSegment(base.kind === "library" ? base.origin ?? "" : "")));
    return this.bases.find((base) => names.includes(base.name)) ??
      this.lineage.flatMap(({ bases }) => bases).find(matches);
  }

  get methods(): Declaration[] {
    const { m } = this;
    const methods = new Map<string, Member[]>();
    for (const type of this.#class ? lineageOf(m, this.#class) : []) {
      for (const [name, members] of [...ownMembers(m, type), ...detachedMethods(m, type)]) {
        const nearer = methods.get(name) ?? [];
        const isVisible = ({ node }: Member) =>
          node.kind === "function" && !nearer.some((it) => overrides(m, it.node as FunctionNode, node));
        if (name !== "constructor") methods.set(name, [...nearer, ...members.filter(isVisible)]);
      }
    }
    return [...methods.values()].flat().map((member) => viewOfMember(m, member, this.#class!));
  }

  get fields(): Declaration[] {
    const fields = this.lineage.toReversed().flatMap(({ ownFields }) => ownFields);
    return [...new Map(fields.map((field) => [field.name, field])).values()];
  }

  get namedValues(): Operand[] {
    return constantsOfType(this.m.symbols, this.name, this.site.file)
      .flatMap(({ node, block }) => node.value ? viewOfWritten(this.m, node.value, block) : []);
  }

  get ownFields(): Declaration[] {
    const members = this.#class ? [...ownMembers(this.m, this.#class).values()] : [];
    return members.flatMap((same) => same.findLast(({ node }) => node.kind === "bind") ?? []).map((it) =>
      viewOfMember(this.m, it, this.#class!)
    );
  }

  member(name: string): Declaration | undefined {
    const member = this.#class && findMembers(this.m, this.#class, name).at(-1);
    return member && viewOfMember(this.m, member, this.#class!);
  }

  get instance(): Operand {
    return viewOf(this.m, this.#class ? standInOf(this.m, this.#class) : UNKNOWN, this.site);
  }
}

/** `T`, `ID`, `TEntity` and `EntityT`. */
const TYPE_VARIABLE = /^([A-Z][A-Z\d_]*|T[A-Z]\w*|\w+[a-z]T)$/;

/** Whether a method takes the place of an inherited one of its name. */
function overrides(m: Machine, own: FunctionNode, inherited: FunctionNode): boolean {
  if (!m.language.overloads) return true;
  // Java and Kotlin spell the same type as `long` and `Long`, or `Integer` and `Int`.
  const spelled = (type: Node | undefined) => lastName(type).toLowerCase().replace(/^integer$/, "int");
  return own.params.length === inherited.params.length && inherited.params.every(({ name, type }, index) => {
    const given = own.params[index]!;
    return spelled(type) === spelled(given.type) || TYPE_VARIABLE.test(lastName(type)) || name === given.name;
  });
}

/** The names that a type is written with: `List` and `Person` for `List<Person>?`. */
function namesIn(type: Node): string[] {
  const inner = type.kind === "op" ? type.operands : "typeArgs" in type ? type.typeArgs ?? [] : [];
  return [lastName(type), ...inner.flatMap(namesIn)];
}
