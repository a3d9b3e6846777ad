// The view that adapters have of an expression.
import { among, type Term } from "../../code/adapter/effects.ts";
import type { Where } from "../../code/adapter/views.ts";
import { type Arg, childrenOf, isNamed, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { blockOf, type CodeSymbol, isSymbol } from "../../code/symbols/block.ts";
import { resultsOf } from "../../code/symbols/flow.ts";
import { findMember, libraryAbove, lineageOf, type NamedType } from "../../code/symbols/hierarchy.ts";
import { typeName, withoutNull, writtenType } from "../../code/symbols/types.ts";
import { HOLE } from "../../formats/sql_access.ts";
import type { Evidence } from "../../inventory/types.ts";
import { beside, type Held, type Place, type Reading } from "./held.ts";
import { isImplicitMember, named } from "./names.ts";
import { classOf, objectsNamed, ofType } from "./typed.ts";
import { heldBy, valuesIn } from "./values.ts";

/** A term for a value that no code spells. */
export function termFor(r: Reading, held: Held, { node: { line }, ...around }: Place): TermView {
  const node: Node = { kind: "opaque", line, children: [] };
  valuesIn(r, around.frame).set(node, held);
  return new TermView(r, { ...around, node });
}

export class TermView implements Term {
  readonly name: string;
  #holder: TermView | undefined;
  #positional: TermView[] | undefined;

  constructor(private readonly r: Reading, readonly place: Place) {
    const { node } = place;
    // `client[name]` is the member that the name's value says.
    const isComputed = node.kind === "member" && node.key.kind === "name";
    this.name = (isComputed && heldBy(r, beside(place, node.key)).text) || lastName(node);
  }

  #beside(node: Node): TermView {
    return new TermView(this.r, beside(this.place, node));
  }

  #isAmong(names: string, name: string): boolean {
    return this.r.s.remember("among", names, undefined, () => among(names))?.(name) ?? false;
  }

  /** The name or the member, without the call of it. */
  get #step(): Node {
    const { node } = this.place;
    return node.kind === "call" ? node.callee : node;
  }

  get held(): Held {
    return heldBy(this.r, this.place);
  }

  get path(): string[] {
    return namePath(this.place.node);
  }

  get site(): Evidence {
    return { file: this.place.block.file, line: this.place.node.line };
  }

  get isLiteral(): boolean {
    return this.place.node.kind === "literal";
  }

  get isCall(): boolean {
    return this.place.node.kind === "call";
  }

  get #declaration(): CodeSymbol | undefined {
    const { referent } = named(this.r, beside(this.place, this.#step));
    return isSymbol(referent) ? referent : undefined;
  }

  get isForeign(): boolean {
    return isNamed(this.#step) && !this.#declaration;
  }

  get holder(): TermView | undefined {
    const step = this.#step;
    if (step.kind === "member") return this.#holder ??= this.#beside(step.of);
    if (step.kind !== "name" || !isImplicitMember(this.r, step, this.place.block)) return undefined;
    return this.#holder ??= this.#beside({ kind: "name", name: "this", line: step.line });
  }

  get steps(): TermView[] {
    const steps: TermView[] = [this];
    for (let last: TermView = steps[0]!; last.#step.kind === "member" || last.#step.kind === "call"; steps.push(last)) {
      last = last.#step.kind === "call" ? this.#beside(last.#step) : last.holder!;
    }
    return steps.reverse();
  }

  get model(): Term["model"] {
    return this.held.model;
  }

  get form(): Term["form"] {
    return this.held.form;
  }

  get word(): string | undefined {
    const { text } = this.held;
    return text?.includes(HOLE) ? undefined : text;
  }

  get #type(): NamedType | undefined {
    const { type } = this.held;
    const named = type && withoutNull(type);
    return named?.kind === "named" ? named : undefined;
  }

  get origin(): string | undefined {
    const type = this.#type;
    return type && libraryAbove(this.r.s, type)?.origin;
  }

  get declaredOrigin(): string | undefined {
    const { referent } = named(this.r, beside(this.place, this.#step));
    return referent?.kind === "library" ? referent.origin : undefined;
  }

  get #lineage(): NamedType[] {
    const type = this.#type;
    return type ? lineageOf(this.r.s, type) : [];
  }

  isA(names: string): boolean {
    return this.#lineage.some((it) => this.#isAmong(names, typeName(it)));
  }

  get typeName(): string {
    const type = this.#type;
    return type ? typeName(type) : "";
  }

  get isOwn(): boolean {
    return classOf(this.held) !== undefined;
  }

  get #args(): Arg[] {
    const { node } = this.place;
    return node.kind === "call" ? node.args : [];
  }

  get args(): TermView[] {
    return this.#positional ??= this.#args.filter(({ key }) => !key).map(({ value }) => this.#beside(value));
  }

  at(...where: Where[]): TermView | undefined {
    for (const place of where) {
      const found = typeof place === "number"
        ? this.args.at(place)
        : [this, ...this.args].flatMap((it) => it === this || !it.isCall ? it.entries ?? [] : [])
          .find(([key]) => key === place)?.[1];
      if (found) return found;
    }
  }

  get typeArgs(): TermView[] {
    const { r, place } = this;
    const step = this.#step;
    const written = ("typeArgs" in step && step.typeArgs || []).map((it) => writtenType(r.s, it, place.block));
    const types = this.isCall ? written : this.#lineage.findLast(({ args }) => args.length > 0)?.args ?? [];
    return types.map((it) => termFor(r, ofType(r, it, place.frame), place));
  }

  get entries(): [string, TermView][] | undefined {
    const { node } = this.place;
    const literal = node.kind === "record" ? this.place : node.kind === "name" ? this.held.record : undefined;
    if (!literal && node.kind !== "call") return undefined;
    const entries = literal?.node.kind === "record"
      ? literal.node.entries
      : this.#args.filter(({ key, spread }) => spread || (key && lastName(key) !== "<self>"));
    return entries.map(({ key, value }) => [
      key?.kind === "literal" ? lastName(key) : "*",
      new TermView(this.r, { ...literal ?? this.place, node: value }),
    ]);
  }

  get items(): TermView[] | undefined {
    const { node } = this.place;
    return node.kind === "list" ? node.items.map(({ value }) => this.#beside(value)) : undefined;
  }

  get results(): TermView[] | undefined {
    const { node, block, frame } = this.place;
    if (node.kind !== "function") return undefined;
    return resultsOf(block.symbolOf(node)).map((it) => new TermView(this.r, { ...it, frame }));
  }

  annotation(names: string): TermView | undefined {
    const symbol = this.#declaration;
    if (!symbol || symbol.kind === "type parameter") return undefined;
    const node = symbol.node.annotations.find((it) => this.#isAmong(names, lastName(it)));
    return node && new TermView(this.r, { node, block: symbol.block });
  }

  macros(names: string): string[] {
    const marks = this.#lineage.flatMap(({ target }) => target.kind === "class" ? target.node.annotations : []);
    // A concern declares them in a block.
    const inBlocks = marks.flatMap((it) => it.kind === "call" ? it.args : []).flatMap(({ value }) => childrenOf(value));
    return [...marks, ...inBlocks].flatMap((it) =>
      it.kind === "call" && this.#isAmong(names, lastName(it)) ? lastName(it.args[0]?.value) : []
    );
  }

  get baseWords(): string[] {
    const type = classOf(this.held);
    const given = type?.node.bases.flatMap((it) => it.kind === "call" ? it.args : []) ?? [];
    return given.flatMap(({ value }) => new TermView(this.r, { node: value, block: type!.block }).word ?? []);
  }

  get source(): TermView {
    const symbol = this.isCall ? undefined : this.#declaration;
    const node = symbol?.kind === "variable" ? symbol.node.value : undefined;
    return node ? new TermView(this.r, { ...this.place, node, block: symbol!.block }) : this;
  }

  get writtenType(): TermView | undefined {
    const symbol = this.isCall ? undefined : this.#declaration;
    const node = symbol?.kind === "variable" || symbol?.kind === "parameter" ? symbol.node.type : undefined;
    return node && new TermView(this.r, { ...this.place, node, block: symbol!.block });
  }

  get returned(): TermView | undefined {
    const symbol = this.#declaration;
    const [result] = symbol?.kind === "function" ? resultsOf(symbol) : [];
    return result && new TermView(this.r, result).steps.find(({ isCall }) => isCall);
  }

  sibling(name: string): TermView {
    return this.#beside({ kind: "name", name, line: this.place.node.line });
  }

  objectsOf(className: string): TermView[] {
    const { r, place } = this;
    return objectsNamed(r, className, place.block.file).map((it) => termFor(r, it, place));
  }

  member(name: string): TermView {
    const { line } = this.place.node;
    // A method that a library calls is that of the object's own class, also where `super` led into the library.
    const of: Node = this.name === "super" && !this.isCall ? { kind: "name", name: "this", line } : this.place.node;
    return this.#beside({ kind: "member", line, of, key: { kind: "literal", line, value: name } });
  }

  send(name: string, ...args: Term[]): TermView {
    const callee = (name ? this.member(name) : this).place.node;
    const given = args.map((it) => ({ value: termFor(this.r, (it as TermView).held, this.place).place.node }));
    return this.#beside({ kind: "call", line: callee.line, callee, args: given });
  }

  declares(name: string): boolean {
    const type = classOf(this.held);
    return type !== undefined && findMember(this.r.s, type, name) !== undefined;
  }

  methodsAnnotated(names: string): string[] {
    const members = this.#lineage.flatMap(({ target }) =>
      target.kind === "class" ? [...blockOf(target).declared.values()].flat() : []
    );
    return members.filter(({ kind, node }) =>
      kind === "function" && node.annotations.some((it) => this.#isAmong(names, lastName(it)))
    ).map(({ name }) => name);
  }
}
