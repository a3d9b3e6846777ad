// Chooses what to run: the top levels of the seed files, then the hot functions that nothing called.
import { folderOf } from "../../folder/paths.ts";
import type { Evidence } from "../../inventory/types.ts";
import { type ClassNode, type Declared, type FunctionNode, lastName, type Node } from "../ir/nodes.ts";
import { type Block, enclosing, type SymbolOf } from "../symbols/block.ts";
import { additionsTo } from "../symbols/changes.ts";
import { symbolAt } from "../symbols/spot_index.ts";
import { isCalled, type Spot } from "../symbols/spots.ts";
import { usesOf } from "../symbols/uses.ts";
import { holdsHandle } from "./calls.ts";
import type { ClassIndex } from "./class_index.ts";
import { bodyScope, libraryBase, lineageOf, methodValue, ownMembers, standInOf, valueOfMember } from "./classes.ts";
import { decorate } from "./evaluate.ts";
import { invoke } from "./invoke.ts";
import { lookUp } from "./lookup.ts";
import type { Machine } from "./machine.ts";
import { type Activation, perhaps, Root, startAt, timesEntered } from "./scope.ts";
import type { SourceFile } from "./source_files.ts";
import type { CallSite, ClassValue, FunctionValue, Value } from "./values.ts";

const MAX_ROUNDS = 6;
const MAX_DISPATCH_CANDIDATES = 128;

interface Candidate {
  callee: FunctionValue;
  activation: Activation;
}

/** What lacks something: a function that was run without its callers, or a value that a top level made on a line. */
export type Needy = FunctionValue | Evidence;

/** The innermost declaration with a text of its own around a spot. */
export function holderOf(spot: Spot | undefined): Declared | undefined {
  const node = spot?.node;
  const hasText = node && "annotations" in node && (node.end ?? 0) > (node.start ?? 0);
  return hasText ? node : spot && holderOf(spot.parent);
}

function outermostFunction(block: Block): SymbolOf<"function"> | undefined {
  const inner = enclosing(block, "function");
  return inner && (outermostFunction(inner.block) ?? inner);
}

function isConstruction(spot: Spot): boolean {
  const parent = spot.parent?.node;
  return isCalled(spot) || (parent?.kind === "record" && parent.of === spot.node) || lastName(parent) === "new";
}

/** Runs all that the triggers and the sites lead to. */
export class Sweeper {
  readonly #seeds = new Set<SourceFile>();
  /** How many definitions of each seed have been looked at. */
  readonly #seen = new Map<SourceFile, number>();
  readonly #queued = new Map<FunctionNode, Candidate>();
  readonly #widened = new Set<FunctionNode | Evidence>();
  readonly #heated = new Set<Node>();
  /** The swept functions that make an adapted object of their arguments, to which their callers may add. */
  readonly #handingOut: FunctionValue[] = [];
  #queue: Candidate[] = [];

  constructor(readonly m: Machine, readonly index: ClassIndex) {
    m.fillCollection = (node, file) => this.#fill(node, file);
    m.classesExtending = (name) => index.extending([name]);
  }

  /** `review` gives what is incomplete without the code that uses it. */
  run(seeds: SourceFile[], review: () => Needy[]): void {
    this.#add(seeds);
    this.settle();
    for (let round = 1; this.#widenOnce(review(), round); round++) this.settle();
    this.#sweepOrphans();
  }

  /** Gives whether there was anything new to look for. */
  #widenOnce(all: Needy[], round: number): boolean {
    const { m } = this;
    const keyOf = (it: Needy) => "node" in it ? it.node : it;
    const placeOf = (it: Needy) => "node" in it ? { file: it.scope.file.path, line: it.node.line } : it;
    const needy = all.filter((it) => !this.#widened.has(keyOf(it)) && this.#widened.add(keyOf(it)));
    const handingOut = this.#handingOut.splice(0);
    if (round > MAX_ROUNDS) {
      for (const it of needy) m.limit(`Callers more than ${MAX_ROUNDS} calls away are not sought`, placeOf(it));
      return false;
    }
    for (const it of needy) {
      const { file, line } = placeOf(it);
      m.guarded(file, line, () => "node" in it ? this.#widen(it) : this.#heatUsers(it));
    }
    for (const it of handingOut) m.guarded(it.scope.file.path, it.node.line, () => this.#heatCallers(it));
    return needy.length + handingOut.length > 0;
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
      { ...startAt(root, true), condition: activation.condition },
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
      if (activation.root.isDropped) continue;
      if (methods.length > MAX_DISPATCH_CANDIDATES) {
        const message = `This call may mean over ${MAX_DISPATCH_CANDIDATES} methods, and is not followed`;
        m.limit(message, { file: call.scope.file.path, line: call.line });
        continue;
      }
      for (const method of methods) {
        const callee = method.owner ? { ...method, self: this.#objectOf(method.owner) } : method;
        m.under(perhaps(activation), () => invoke(m, callee, call.args, call));
      }
    }
  }

  /** What an unknown function may be: one beside the caller that its file hands to a registry. */
  #registeredFor({ name, args, scope }: CallSite): FunctionValue[] {
    const { language: { registers }, hotMethods } = this.m;
    if (!registers) return hotMethods.get(name) ?? [];
    return [...this.#queued.values()].map(({ callee }) => callee).filter(({ node, owner, scope: { file } }) =>
      !owner && node.name && node.params.length === args.length &&
      folderOf(file.path) === folderOf(scope.file.path) && registers(this.m.symbols.outline(file.path), node.name)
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
    const called = node.name === "constructor" && owner ? owner : { node, scope };
    this.#heat(this.#usesOf(called.node, called.scope.file));
  }

  #usesOf(node: FunctionNode | ClassNode, { path }: SourceFile): Spot[] {
    const symbol = symbolAt(this.m.symbols, path, node);
    return symbol ? usesOf(this.m.symbols, symbol) : [];
  }

  /** What a top-level variable holds may be attached by any file that uses it. */
  #heatUsers({ file, line }: Evidence): void {
    const { symbols } = this.m;
    const variables = [...symbols.top(file).declared.values()].flat().filter((it) => it.kind === "variable");
    const holder = variables.findLast(({ node }) => node.line <= line && line <= (node.value?.line ?? 0));
    if (holder) this.#heat(usesOf(symbols, holder).filter(({ block }) => block.file !== file));
  }

  /** Makes the code around some places hot, and runs the calls there that were put off. */
  #heat(spots: Spot[]): void {
    const { m } = this;
    const fresh = spots.filter(({ node }) => !this.#heated.has(node) && this.#heated.add(node));
    for (const spot of fresh) {
      m.file(spot.block.file).heat(holderOf(spot));
      if (isCalled(spot)) m.wanted.add(spot.parent!.node);
    }
    const names = new Set(fresh.map(({ node }) => node.kind === "import" ? "" : lastName(node)));
    for (const name of names) if (name) m.knownNames.add(name);
    this.#add([...new Set(fresh.map(({ block }) => m.file(block.file)))]);
    for (const name of names) for (const retry of m.postponed.get(name)?.splice(0) ?? []) retry();
  }

  /** Runs the code that adds to a shared collection, and its callers, before a loop over that collection does. */
  #fill(collection: Node, file: string): void {
    const { m } = this;
    const additions = additionsTo(m.symbols, file, collection).filter(({ node }) => !this.#heated.has(node));
    const adders = additions.flatMap(({ block }) => outermostFunction(block) ?? []);
    const callers = adders.flatMap((adder) => usesOf(m.symbols, adder));
    this.#heat([...additions, ...callers]);
    const starters = new Set(
      [...adders, ...callers.flatMap(({ block }) => outermostFunction(block) ?? [])].map((it) => it.node),
    );
    this.#collect();
    for (
      const candidate of this.#queue.filter(({ callee: { node } }) => starters.has(node) && node.params.length === 0)
    ) {
      const isRunning = timesEntered(m.activation.frame, candidate.callee.node) > 0;
      if (isRunning || m.hasEntered(candidate.callee.node)) continue;
      this.#queue = this.#queue.filter((it) => it !== candidate);
      this.#sweepGuarded(candidate);
    }
  }

  /** A method that was swept with a stand-in is swept again with an object that the program constructs. */
  #tryConstructed(callee: FunctionValue, type: ClassValue): void {
    const { m } = this;
    const stale = (m.sweeps.get(callee.node) ?? []).filter((sweep) =>
      !sweep.isDropped && sweep.swept?.self === type.standIn
    );
    if (stale.length === 0) return;
    this.#heat(this.#usesOf(type.node, type.scope.file).filter(isConstruction));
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
