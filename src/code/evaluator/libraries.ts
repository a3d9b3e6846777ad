// Where evaluation meets the adapters: every call, member and type that belongs to a library comes here.
import { DOCUMENT_THEM, orAccept } from "../../inventory/remedies.ts";
import type { Adapter, AnyApi, Api, Context, Rule } from "../adapter/adapter.ts";
import type { Operand } from "../adapter/views.ts";
import type { BindNode, Node, Param } from "../ir/nodes.ts";
import { StandardFunctions } from "./builtins/functions.ts";
import { evaluate } from "./evaluate.ts";
import type { Machine } from "./machine.ts";
import type { Root, Scope } from "./scope.ts";
import {
  type CallSite,
  endsInOrigin,
  type Forced,
  type Handle,
  lastSegment,
  type LibraryValue,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.ts";
import { viewOfCall } from "./views/args.ts";
import { viewOfVariable } from "./views/declaration.ts";
import { valueIn } from "./views/operand.ts";

const UNKNOWN_MODULE = "generated";
const SETS_ENTRY = "[]=";
/** A test's answer is not known. Taken for the object itself, it would always be true. */
const PREDICATE = /\?$|^(en|dis)abled$/;
const SERVES_NO_ENDPOINT =
  /static|frontend|file|asset|resource|director|swagger|scalar|redoc|middleware|inject|request|^use|^test/i;

/** The adapters of one language, indexed by the names that they answer. */
export class Libraries {
  cx!: Context;
  /** Every adapted object so far. */
  readonly #handles: { handle: Handle; root: Root }[] = [];
  readonly #standard: StandardFunctions;
  readonly #makers = new Map<string, [origin: string, api: AnyApi][]>();
  readonly #types = new Map<string, [origin: string, api: AnyApi][]>();
  readonly #methods = new Set<string>();
  readonly #rules = new Map<string, [Rule, Adapter][]>();
  readonly #members = new Map<string, NonNullable<Adapter["members"]>[string]>();

  constructor(
    readonly m: Machine,
    readonly adapters: Adapter[],
    readonly isEnabled: (adapter: Adapter, file: string) => boolean,
  ) {
    this.#standard = new StandardFunctions(m, m.language.standard);
    const add = <T>(index: Map<string, T[]>, key: string, item: T) => index.set(key, [...index.get(key) ?? [], item]);
    for (const adapter of adapters) {
      const { apis = [], rules = [], members = {} } = adapter;
      for (const api of apis) {
        for (const origin of api.madeBy ?? []) add(this.#makers, lastSegment(origin), [origin, api]);
        for (const origin of api.types ?? []) add(this.#types, lastSegment(origin), [origin, api]);
        for (const name of Object.keys(api.methods)) this.#methods.add(name);
      }
      for (const rule of rules) for (const name of rule.names) add(this.#rules, name, [rule, adapter]);
      for (const [origin, read] of Object.entries(members)) this.#members.set(origin, read);
    }
    for (const name of [...this.#methods, ...this.#rules.keys()]) m.knownNames.add(name);
  }

  isBuiltin(name: string): boolean {
    return this.#standard.has(name) || this.#makers.has(name);
  }

  apiOfType(origin: string): AnyApi | undefined {
    return find(this.#types, origin) ?? find(this.#makers, origin);
  }

  /** Whether any adapted type has a method of this name. */
  hasMethod(name: string): boolean {
    return this.#methods.has(name);
  }

  /** Whether a rule knows a function by its origin, and not only by its name. */
  hasRuleFor(origin: string): boolean {
    const name = lastSegment(origin);
    return this.#rules.get(name)?.some(([rule]) => rule.origin.test(origin) && !rule.origin.test(`?.${name}`)) ?? false;
  }

  /** Whether an adapter answers for a method of this name in a library's class. */
  answers(type: Value | undefined, method: string): boolean {
    return type?.kind === "library" && Object.hasOwn(this.apiOfType(type.origin)?.methods ?? {}, method);
  }

  isAdaptedType(type: Node, scope: Scope): boolean {
    const known = this.m.peek(evaluate(this.m, type, scope));
    return known.kind === "library" && find(this.#types, known.origin) !== undefined;
  }

  newHandle(api: AnyApi, state: unknown, origin = api.types?.[0] ?? api.madeBy?.[0] ?? "?"): Handle {
    const handle: Handle = { kind: "handle", api, state, origin: `${origin}()` };
    this.#handles.push({ handle, root: this.m.activation.root });
    return handle;
  }

  /** The states of the objects of an adapted type, from the runs that still stand. */
  statesOf<S>(api: Api<S>): S[] {
    const live = this.#handles.filter(({ handle, root }) => handle.api === api && !root.isDropped);
    return [...new Set(live.map(({ handle }) => handle.state as S))];
  }

  /** A stand-in for an object of a library's type, which belongs to the place that names the type. */
  instanceOf(type: LibraryValue, place: Pick<CallSite, "scope" | "line">): Value {
    const api = find(this.#types, type.origin);
    if (api) {
      return this.#at(place, () => this.newHandle(api, api.create(this.cx, undefined, type.origin), type.origin));
    }
    return { kind: "library", origin: `${type.origin}()`, from: type, typeArgs: type.typeArgs };
  }

  call(target: LibraryValue, site: CallSite): Value {
    const { origin } = target;
    const name = lastSegment(origin);
    const call = name === site.name ? site : { ...site, name };
    const api = find(this.#makers, origin);
    if (api) {
      this.m.watch.answered(call);
      return this.#at(
        call,
        () => this.newHandle(api, api.create(this.cx, viewOfCall(this.m, call, target), origin), origin),
      );
    }
    const builtin = this.#standard.call(origin, call);
    if (builtin) return builtin;
    for (const [rule, adapter] of this.#rules.get(origin.endsWith("()") ? "()" : name) ?? []) {
      if (!rule.origin.test(origin)) continue;
      // A rule that takes a call of any origin knows it only by its name, which means nothing in another project.
      const isByName = rule.origin.test(`?.${name}`);
      if (isByName && !this.#reaches(adapter, call)) continue;
      const result = this.#answer(call, () => rule.run(viewOfCall(this.m, call, target), this.cx));
      if (result || !isByName) this.m.watch.answered(call);
      if (result) return result;
    }
    return { kind: "library", origin: `${origin}()`, from: target, call };
  }

  /** Whether the project of a call, or the one whose code led to it, has an adapter's library. */
  #reaches(adapter: Adapter, { scope }: CallSite): boolean {
    return this.isEnabled(adapter, scope.file.path) || this.isEnabled(adapter, this.m.activation.root.file);
  }

  callMethod(handle: Handle, call: CallSite): Value {
    const { methods } = handle.api;
    const method = methods[this.#listedAs(methods, call.name) ?? "*"];
    if (!method) return this.#rules.has(call.name) ? this.#callAsLibrary(handle, call) : this.#passOver(handle, call);
    this.m.watch.answered(call);
    return this.#answer(call, () => method(handle.state, viewOfCall(this.m, { ...call, receiver: handle }), this.cx)) ??
      handle;
  }

  /** The name under which an adapter lists a method. */
  #listedAs(methods: AnyApi["methods"], name: string): string | undefined {
    if (Object.hasOwn(methods, name)) return name;
    if (!this.m.language.ignoresCase) return undefined;
    return Object.keys(methods).find((it) => it.toLowerCase() === name.toLowerCase());
  }

  /** A method that no adapter lists does nothing. Given a path and more, it may well declare a route. */
  #passOver(handle: Handle, call: CallSite): Value {
    const { m } = this;
    const mayDeclare = call.args.length > 1 && !m.activation.isTracing && !m.watch.has(call.node);
    const first = mayDeclare && m.peek(call.args[0]!.value);
    const path = first && first.kind === "text" ? first.text[0] : undefined;
    if (typeof path === "string" && path.startsWith("/") && !SERVES_NO_ENDPOINT.test(call.name)) {
      const message = `The method ${call.name} has no adapter, so routes may be missing`;
      const file = call.scope.file.path;
      const remedy = orAccept(DOCUMENT_THEM, "unsupported", file);
      m.gap({ kind: "unsupported", message, remedy, affects: ["endpoints"], file, line: call.line });
    }
    return PREDICATE.test(call.name) ? UNKNOWN : handle;
  }

  /** Rules of other adapters apply to an adapted object too. */
  #callAsLibrary(handle: Handle, call: CallSite): Value {
    const result = this.call({ kind: "library", origin: `${handle.origin}.${call.name}` }, call);
    return result.kind === "library" ? handle : result;
  }

  /** Offers rules a call whose receiver has no such method, or is not known, under the origin `?.name`. */
  callUnresolved(call: CallSite): void {
    if (this.#rules.has(call.name)) this.call({ kind: "library", origin: `?.${call.name}` }, call);
  }

  /** Offers the call of a function that is not known, as one of a file that a build generates, to the rules that ask for it. */
  callUnknownFunction(call: CallSite): void {
    const origin = `${UNKNOWN_MODULE}.${call.name}`;
    for (const [rule, adapter] of this.#rules.get(call.name) ?? []) {
      const asksForIt = rule.origin.test(origin) && !rule.origin.test(`?.${call.name}`);
      if (asksForIt && this.#reaches(adapter, call)) {
        this.#answer(call, () => rule.run(viewOfCall(this.m, call), this.cx));
      }
    }
  }

  handleMember(handle: Handle, name: string): Value {
    const { fields = {}, methods } = handle.api;
    if (Object.hasOwn(fields, name)) return valueIn(fields[name]!(handle.state, this.cx));
    if (Object.hasOwn(methods, name)) {
      return { kind: "native", isBound: true, run: (call) => this.callMethod(handle, { ...call, name }) };
    }
    const added = handle.api.member?.(handle.state, name, this.cx);
    return added ? valueIn(added) : { kind: "library", origin: `${handle.origin}.${name}` };
  }

  /** Tells an adapter of an assignment, as a call of `name=`. */
  assign(holder: Handle | LibraryValue, name: string, value: Value): void {
    const scope = this.m.activation.frame?.callee.scope ?? this.m.file(this.m.activation.root.file).scope;
    const line = value.kind === "deferred" ? value.call?.line ?? 1 : 1;
    if (!scope) return;
    const call = { name: `${name}=`, receiver: holder, args: [{ value }], scope, line };
    if (holder.kind === "handle" && Object.hasOwn(holder.api.methods, call.name)) this.callMethod(holder, call);
    else if (this.#rules.has(call.name)) this.call({ kind: "library", origin: `${holder.origin}.${call.name}` }, call);
  }

  /** Tells rules of an assignment to any key of a library's value, as a call of `[]=` with the key and the value. */
  assignEntry(holder: Value, given: Value[], place: Pick<CallSite, "scope" | "line">): void {
    const receiver = this.#rules.has(SETS_ENTRY) && !this.m.activation.isTracing ? this.m.peek(holder) : UNKNOWN;
    if (receiver.kind !== "library") return;
    const call = { ...place, name: SETS_ENTRY, receiver, args: given.map((value) => ({ value })) };
    this.call({ kind: "library", origin: `${receiver.origin}.${SETS_ENTRY}` }, call);
  }

  /** A member of a library's object that has a value of its own. */
  member(library: LibraryValue, name: string): Value | undefined {
    const result = this.#members.get(library.origin)?.(name, this.cx);
    return result ? valueIn(result) : this.#standard.member(library.origin, name);
  }

  /** Lets an adapter take a parameter of unknown type for one of its objects, by the shape of a call on it. */
  adopt(parameter: Extract<Forced, { kind: "unknown" }>, call: CallSite): Value | undefined {
    if (!parameter.isParameter || this.m.activation.isTracing) return undefined;
    const api = this.adapters.filter((adapter) => this.isEnabled(adapter, call.scope.file.path)).flatMap(({ apis }) =>
      apis ?? []
    )
      .find((api) => Object.hasOwn(api.methods, call.name) && api.adopts?.(viewOfCall(this.m, call)));
    return api &&
      this.callMethod(parameter.adopted = this.#at(call, () => this.newHandle(api, api.create(this.cx))), call);
  }

  inject(node: BindNode | Param, scope: Scope): Value | undefined {
    for (const adapter of this.adapters) {
      const text = adapter.inject?.(viewOfVariable(this.m, node, scope, scope.owner));
      if (text) return textValue(text);
    }
  }

  /** Runs an adapter's callback for a call. */
  answerWith(call: CallSite, run: () => Operand | void): Value {
    this.m.watch.answered(call);
    return this.#answer(call, run) ?? UNKNOWN;
  }

  #answer(call: CallSite, run: () => Operand | void): Value | undefined {
    const result = this.#at(call, run);
    return result ? valueIn(result) : undefined;
  }

  #at<T>({ scope, line }: Pick<CallSite, "scope" | "line">, run: () => T): T {
    return this.m.at({ file: scope.file.path, line }, run);
  }
}

function find(index: Map<string, [string, AnyApi][]>, origin: string): AnyApi | undefined {
  return index.get(lastSegment(origin))?.find(([pattern]) => endsInOrigin(origin, pattern))?.[1];
}
