// Chooses what to run: the top levels of the seed files, then the hot functions that nothing called.
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import { type FunctionNode, lastName, type Node } from "../ir/nodes.ts";
import { holdsHandle } from "./calls.ts";
import type { ClassIndex } from "./class_index.ts";
import { bodyScope, libraryBase, lineageOf, methodValue, ownMembers, standInOf, valueOfMember } from "./classes.ts";
import { decorate } from "./evaluate.ts";
import { invoke } from "./invoke.ts";
import { lookUp } from "./lookup.ts";
import type { Machine } from "./machine.ts";
import { type Activation, Root, startAt } from "./scope.ts";
import type { SourceFile } from "./source_files.ts";
import type { CallSite, ClassValue, FunctionValue, Value } from "./values.ts";

const MAX_ROUNDS = 3;
const MAX_CALLER_FILES = 200;
const MAX_DISPATCH_CANDIDATES = 128;

interface Candidate {
  callee: FunctionValue;
  activation: Activation;
}

/** Runs all that the triggers found. */
export class Sweeper {
  readonly #seeds = new Set<SourceFile>();
  /** How many definitions of each seed have been looked at. */
  readonly #seen = new Map<SourceFile, number>();
  readonly #queued = new Map<FunctionNode, Candidate>();
  readonly #widened = new Set<FunctionNode>();
  readonly #heated = new Set<string>();
  /** The swept functions that make an adapted object of their arguments, to which their callers may add. */
  readonly #handingOut: FunctionValue[] = [];
  #queue: Candidate[] = [];

  constructor(readonly m: Machine, readonly index: ClassIndex) {}

  /** `needCallers` gives the functions whose facts are incomplete without their callers. */
  run(seeds: SourceFile[], needCallers: () => FunctionValue[]): void {
    this.#add(seeds);
    this.settle();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const needy = needCallers().filter(({ node }) => !this.#widened.has(node) && this.#widened.add(node));
      const handingOut = this.#handingOut.splice(0);
      if (needy.length + handingOut.length === 0) break;
      for (const callee of needy) this.#widen(callee);
      for (const callee of handingOut) this.#heatCallers(callee);
      this.settle();
    }
    this.#sweepOrphans();
  }

  /** A function loses its facts when the only run that called it is withdrawn, and its replacement passes it by. */
  #sweepOrphans(): void {
    const { m } = this;
    const isOrphan = ({ callee: { node } }: Candidate) =>
      !m.hasEntered(node) && (m.sweeps.get(node) ?? []).every(({ isDropped }) => isDropped);
    for (const candidate of this.#queued.values()) if (isOrphan(candidate)) this.#sweepGuarded(candidate);
  }

  #sweepGuarded(candidate: Candidate): void {
    const { node, scope } = candidate.callee;
    this.m.guarded(scope.file.path, node.line, () => this.#sweep(candidate));
  }

  /** Sweeps until nothing hot is left. */
  settle(): void {
    for (this.#collect(); this.#queue.length > 0 || this.m.waiting.length > 0; this.#collect()) {
      // A function without parameters is more likely to be a caller than a callee.
      const batch = this.#queue.sort((a, b) =>
        Math.sign(a.callee.node.params.length) - Math.sign(b.callee.node.params.length)
      );
      this.#queue = [];
      for (const candidate of batch) if (!this.m.hasEntered(candidate.callee.node)) this.#sweepGuarded(candidate);
      if (batch.length === 0) this.#dispatchWaiting();
    }
  }

  #add(files: SourceFile[]): void {
    for (const file of files) {
      this.#seeds.add(file);
      this.#seen.set(file, 0);
      this.m.guarded(file.path, undefined, () => this.#learnNames(file, this.m.symbols.outline(file.path).body));
    }
    for (const { path } of files) this.m.guarded(path, undefined, () => this.index.declaredIn(path));
  }

  /** A call of a hot function's name is worth following. */
  #learnNames(file: SourceFile, nodes: Node[]): void {
    for (const statement of nodes) {
      const node = statement.kind === "bind" || statement.kind === "assign" ? statement.value : statement;
      if ((node?.kind !== "function" && node?.kind !== "class") || !file.isHot(node)) continue;
      if (node.name !== "constructor") this.m.knownNames.add(node.name);
      if (node.kind === "class") this.#learnNames(file, node.members());
    }
  }

  #collect(): void {
    for (const file of this.#seeds) {
      for (let next = this.#seen.get(file)!; next < file.definitions.length; this.#seen.set(file, ++next)) {
        const { value, activation } = file.definitions[next]!;
        if (!file.isHot(value.node) || activation.root.isDropped) continue;
        if (value.kind === "class") this.#collectMembers(value, activation);
        else this.#enqueue({ ...value, owner: this.#ownerOf(value) }, activation);
      }
    }
  }

  /** The type of a method that stands apart from it. */
  #ownerOf({ node, scope }: FunctionValue): ClassValue | undefined {
    const type = this.m.language.detachedMethods && node.receiver?.type &&
      this.m.force(lookUp(this.m, lastName(node.receiver.type), scope));
    return type && type.kind === "class" ? type : undefined;
  }

  #collectMembers(type: ClassValue, activation: Activation): void {
    const { m } = this;
    for (const member of [...ownMembers(m, type).values()].flat()) {
      const { node, scope } = member;
      if (!scope.file.isHot(node)) continue;
      if (node.kind === "function") {
        // An override of a library's method only passes on what its callers give it.
        const mayOverride = node.params.length > 0 && type.node.bases.length > 0 && m.libraries.hasMethod(node.name);
        if (mayOverride && m.libraries.answers(libraryBase(m, type), node.name)) continue;
        const method = methodValue(member, type);
        if (m.language.runsDecorators) m.under(activation, () => decorate(m, method, bodyScope(type)));
        this.#enqueue(method, activation);
      } else if (node.kind === "class" || !type.constructed) {
        m.under({ ...activation, isHot: true }, () => m.peek(valueOfMember(m, member, standInOf(m, type))));
      }
    }
  }

  #enqueue(callee: FunctionValue, activation: Activation): void {
    const { node, owner } = callee;
    if (!node.body || this.#queued.has(node)) return;
    // A closure belongs to the run that made it. If that run is withdrawn, the next one makes the closure again.
    if (!activation.frame) this.#queued.set(node, { callee, activation });
    if (owner) this.m.hotMethods.set(node.name, [...this.m.hotMethods.get(node.name) ?? [], callee]);
    this.#queue.push({ callee, activation });
  }

  #sweep({ callee, activation }: Candidate, type = callee.owner): void {
    const { m } = this;
    // A closure that makes itself again, as one that sets its own timer does, is swept once.
    if (activation.root.isDropped || activation.root.isSweepOf(callee.node)) return;
    if (type && callee.node.name === "constructor") return standInOf(m, type).construct?.();
    const self = type && !callee.node.modifiers.includes("static") ? this.#objectOf(type) : callee.self;
    const bound = { ...callee, self };
    const root = new Root(type?.scope.file.path ?? activation.root.file, bound, activation.root);
    m.sweeps.set(callee.node, [...m.sweeps.get(callee.node) ?? [], root]);
    const result = m.under(
      { ...startAt(root, true), isConditional: activation.isConditional },
      () => invoke(m, bound, [], undefined, { standIns: true }),
    );
    if (callee.node.params.length > 0 && holdsHandle(m, result, 0)) this.#handingOut.push(bound);
  }

  /** The object that the program made, if it made one, else a stand-in. */
  #objectOf(type: ClassValue): Value {
    const { constructed } = type;
    return constructed && !constructed.activation.root.isDropped ? constructed.object : standInOf(this.m, type);
  }

  /** Hands an adapted object to each hot method of the name that nothing has called. */
  #dispatchWaiting(): void {
    const { m } = this;
    for (const { call, activation } of m.waiting.splice(0)) {
      const possible = call.receiver ? m.hotMethods.get(call.name) ?? [] : this.#registeredFor(call);
      const methods = possible.filter(({ node }) => !m.hasEntered(node));
      if (activation.root.isDropped || methods.length > MAX_DISPATCH_CANDIDATES) continue;
      for (const method of methods) {
        const callee = method.owner ? { ...method, self: this.#objectOf(method.owner) } : method;
        m.under({ ...activation, isConditional: true }, () => invoke(m, callee, call.args, call));
      }
    }
  }

  /** What an unknown function may be: one beside the caller that its file hands to a registry. */
  #registeredFor({ name, args, scope }: CallSite): FunctionValue[] {
    const { language: { registers }, hotMethods } = this.m;
    if (!registers) return hotMethods.get(name) ?? [];
    return [...this.#queued.values()].map(({ callee }) => callee).filter(({ node, owner, scope: { file } }) =>
      !owner && node.name && node.params.length === args.length &&
      folderOf(file.path) === folderOf(scope.file.path) && registers(file.text, node.name)
    );
  }

  /** Looks for what a function lacks: in its callers, in what constructs its object, and in its subclasses. */
  #widen(callee: FunctionValue): void {
    this.#heatCallers(callee);
    if (!callee.owner || callee.node.name === "constructor") return;
    this.#tryConstructed(callee, callee.owner);
    this.#trySubclasses(callee, callee.owner);
  }

  #heatCallers({ node, owner, scope }: FunctionValue): void {
    const name = node.name === "constructor" && owner ? owner.node.name : node.name;
    const qualifiers = owner && !this.m.language.detachedMethods
      ? lineageOf(this.m, owner).map((type) => type.node.name)
      : [stemOf(scope.file.path), baseName(folderOf(scope.file.path))];
    this.#heat(name, `\\b${name}\\b`, scope.file, qualifiers);
  }

  /** Makes each use of a name hot. A common name counts only near its file, or beside one of its qualifiers. */
  #heat(name: string, use: string, home: SourceFile, qualifiers: string[]): void {
    const { m } = this;
    if (!/^\w+$/.test(name) || this.#heated.has(`${home.path} ${use}`)) return;
    this.#heated.add(`${home.path} ${use}`);
    const isRare = name.length > 8 && name !== name.toLowerCase();
    const users = m.sources.files.map((path) => m.file(path)).filter(({ path, text }) =>
      text.includes(name) &&
      (isRare || folderOf(path) === folderOf(home.path) || qualifiers.some((it) => text.includes(it)))
    );
    m.knownNames.add(name);
    if (users.length <= MAX_CALLER_FILES) this.#add(users.filter((file) => file.mark(new RegExp(use, "g"))));
    for (const retry of m.postponed.get(name)?.splice(0) ?? []) retry();
  }

  /** A method that was swept with a stand-in is swept again with an object that the program constructs. */
  #tryConstructed(callee: FunctionValue, type: ClassValue): void {
    const { m } = this;
    const stale = (m.sweeps.get(callee.node) ?? []).filter((sweep) =>
      !sweep.isDropped && sweep.swept?.self === type.standIn
    );
    if (stale.length === 0) return;
    const { name } = type.node;
    this.#heat(name, `(?<!class |type |struct )\\b${name}(?:\\(| ?\\{)`, type.scope.file, [
      baseName(folderOf(type.scope.file.path)),
      stemOf(type.scope.file.path),
    ]);
    this.settle();
    const factory = type.constructed?.activation.root.swept;
    if (factory && factory.node.params.length > 0) this.#heatCallers(factory);
    this.settle();
    if (this.#objectOf(type) === type.standIn) return;
    for (const sweep of stale) sweep.drop();
    this.#sweep({ callee, activation: startAt(new Root(type.scope.file.path), true) });
  }

  #trySubclasses(callee: FunctionValue, type: ClassValue): void {
    const { m } = this;
    for (const subclass of this.index.extending([type.node.name])) {
      if (!lineageOf(m, subclass).includes(type) || ownMembers(m, subclass).has(callee.node.name)) continue;
      this.#sweep({ callee, activation: startAt(new Root(subclass.scope.file.path), true) }, subclass);
      for (const sweep of m.sweeps.get(callee.node) ?? []) if (sweep.swept?.self === type.standIn) sweep.drop();
    }
  }
}
