// What the steps of a function's chains do, as edges and touches of its vertex.
import { mediators } from "../../adapters/shared/mediator_effects.ts";
import { among, type Effects, type Model, type Outcome, type Term } from "../../code/adapter/effects.ts";
import { type CallNode, isNamed, lastName } from "../../code/ir/nodes.ts";
import { isSymbol } from "../../code/symbols/block.ts";
import { ownerOf } from "../../code/symbols/hierarchy.ts";
import { readSqlAccess } from "../../formats/sql_access.ts";
import type { Agenda } from "./agenda.ts";
import { type Callees, calleesByName, calleesOf, handlersOf, implementationsOf } from "./callees.ts";
import type { KnownModel } from "./catalog.ts";
import { frameOfCall } from "./frames.ts";
import type { Touch, Vertex } from "./graph.ts";
import type { Code, Held, Place, Reading } from "./held.ts";
import { holderOf, isLocalValue, named } from "./names.ts";
import { TermView } from "./term.ts";
import { classOf, originOfHeld } from "./typed.ts";
import { isRelation } from "./values.ts";

const MAX_NESTING = 8;
const MAX_VIEWS = 64;
const HEAD_LENGTH = 2000;
const suppliesObject = among("CreateSqlObject Lookup");
const stores = among("insert* update* upsert* delete* save* create* remove* destroy*");
const isConnection = among("db conn connection pool tx txn trx db_session");

export class StepReader implements Outcome {
  /** What the chain at hand touches, and which library says so. */
  #touches: (Touch & { library?: Effects })[] = [];
  #current!: { step: TermView; library?: Effects; isDoubt?: boolean };
  #answers = 0;
  #nesting = 0;
  #hasSql = false;
  /** The views whose tables have been read. */
  readonly #views = new Set<string>();
  /** The lines that run SQL whose text was not found. */
  readonly #unread: number[] = [];

  constructor(
    private readonly r: Reading,
    private readonly vertex: Vertex,
    private readonly agenda: Agenda,
  ) {}

  /** Reads the steps of one chain. */
  chain(last: TermView): void {
    const { steps } = last;
    for (const step of steps) this.#step(step, step === last || /^(bind|call|apply)$/.test(last.name));
    if (this.#touches.length > 0) this.#settleTouches(steps);
  }

  /** A chain does not read what it writes, and the whole of it tells the columns. */
  #settleTouches(steps: TermView[]): void {
    const touches = this.#touches.splice(0);
    const written = new Set(touches.filter(({ kind }) => kind === "writes").map(({ name }) => name));
    const subject = touches.find(({ kind }) => kind === "writes")?.name ?? touches[0]?.name;
    for (const { library: _, ...touch } of touches) {
      if (touch.kind === "reads" && written.has(touch.name)) continue;
      const speakers = touch.name === subject ? touches.filter(({ name }) => name === subject) : [];
      const columns = [...new Set(speakers.map(({ library }) => library))]
        .map((it) => it?.columns?.(steps, touch.kind as "reads" | "writes")).find(Boolean);
      this.vertex.touches.push({ ...touch, columns });
    }
  }

  /** Lets each library speak of something other than a step. */
  ask(term: TermView, question: (library: Effects) => void): void {
    this.#ask(term, question);
    for (const { library: _, ...touch } of this.#touches.splice(0)) this.vertex.touches.push(touch);
  }

  #ask(step: TermView, question: (library: Effects) => void): boolean {
    const [outer, answers] = [this.#current, this.#answers];
    for (const library of this.r.libraries) {
      this.#current = { step, library, isDoubt: outer?.isDoubt };
      question(library);
    }
    this.#current = outer;
    return this.#answers > answers;
  }

  /** `isHandedOn` where a function that is only named may be called by whoever takes it. */
  #step(step: TermView, isHandedOn: boolean): void {
    const { r } = this;
    const { place, place: { node } } = step;
    if (!(node.kind === "call" || isNamed(node)) || isLocalValue(r, place)) return;
    const found = node.kind === "call" ? calleesOf(r, place as Place<CallNode>) : this.#named(place, isHandedOn);
    const callees = found.sure.some(({ symbol }) => isGenerated(r, symbol.block.file))
      ? { sure: [], possible: [] }
      : found;
    this.#follow(callees, place);
    if (callees.made || (callees.sure.length > 0 && !callees.isOpen)) return this.#dispatchOwn(step);
    if (this.#ask(step, (library) => library.does?.(step, this, r.models))) return;
    const mayRun = node.kind === "call" || r.s.language.callsGetters;
    if (callees.isOpen) this.#open(step, callees.sure[0]);
    else if (node.kind === "call" && (isComputed(r, place as Place<CallNode>) || isReflective(step))) {
      this.vertex.unfollowed.push(node.line);
    } else if (mayRun && step.isForeign) this.#byName(step);
  }

  #named(place: Place, isHandedOn: boolean): Callees {
    const { code, referent } = named(this.r, place);
    const modifiers = isSymbol(referent) && "modifiers" in referent.node ? referent.node.modifiers : [];
    if (referent?.kind === "variable" && modifiers.includes("computed")) {
      return { sure: [{ symbol: referent, self: holderOf(this.r, place) }], possible: [] };
    }
    const runs = code && referent === code.symbol && !isRelation(this.r, place) &&
      (isHandedOn || modifiers.includes("getter") || this.r.s.language.callsGetters);
    return runs ? { ...implementationsOf(this.r, code), isOpen: false } : { sure: [], possible: [] };
  }

  #follow({ sure, possible }: Callees, place: Place, isGuess?: boolean): void {
    const { r, vertex } = this;
    const { line } = place.node;
    const frameOf = (code: Code) =>
      place.node.kind === "call" ? frameOfCall(r, code, place as Place<CallNode>) : r.frames.of(code);
    const isDoubt = this.#current?.isDoubt;
    for (const code of isDoubt ? [] : sure.filter(hasContent)) {
      vertex.edges.push({ to: this.agenda.vertexOf(frameOf(code)), line, isGuess: isGuess || code.self?.isGuess });
    }
    const doubted = isDoubt ? [...sure, ...possible] : possible;
    if (doubted.length > 0) this.agenda.doubt(vertex, line, () => doubted.map(frameOf));
  }

  /** A bus of the project's own finds its handlers at run time, as a library's does. */
  #dispatchOwn(step: TermView): void {
    this.#ask(step, (library) => library === mediators && library.does!(step, this, this.r.models));
  }

  /** An abstract method without code is a query that is written elsewhere, or else is not followed. */
  #open(step: TermView, code: Code | undefined): void {
    const symbol = code?.symbol;
    const { line } = step.site;
    if (symbol?.kind !== "function" || symbol.node.body) return void this.vertex.unfollowed.push(line);
    const { sqlFiles, s } = this.r;
    const sql = sqlFiles.statement(`${ownerOf(s, symbol)?.name}.${symbol.name}`) ?? sqlFiles.statement(symbol.name);
    if (sql) return void this.sql(sql, line);
    // An annotation makes it a query or a request, which its own vertex has.
    if (symbol.node.annotations.some((it) => it.kind === "call" && it.args.length > 0)) return;
    if (symbol.node.annotations.some((it) => suppliesObject(lastName(it)))) return;
    this.vertex.unfollowed.push(line);
  }

  #byName(step: TermView): void {
    const { r } = this;
    const callees = calleesByName(r, step.place);
    this.#follow(callees, step.place, true);
    if (callees.isOpen) this.vertex.unfollowed.push(step.site.line);
    if (callees.sure.length > 0 || !step.isCall) return;
    // The code that a generator makes of named queries may not be there.
    const holder = holderOf(r, step.place);
    const sql = holder && !holder.model && /[a-z][A-Z_]/.test(step.name) && r.sqlFiles.statement(step.name);
    if (sql) this.sql(sql, step.site.line);
    else if (holder && mayQuery(step, holder)) this.vertex.unfollowed.push(step.site.line);
  }

  /** Reads a string. False where it is no SQL. */
  sql(text: string, line: number, isOpenEnded = false): boolean {
    const { vertex } = this;
    const file = text.endsWith(".sql") ? this.r.sqlFiles.fileNamed(text, vertex.file) : undefined;
    const found = readSqlAccess(file ?? text);
    for (const { kind, table, words } of found?.accesses ?? []) {
      const columns = words && !isOpenEnded ? { listed: [], others: words } : undefined;
      const view = table && kind === "reads" && !this.#views.has(table) && this.r.sqlFiles.view(table);
      if (view && this.#views.size < MAX_VIEWS) {
        this.#views.add(table);
        this.sql(view, line, true);
      } else if (table && !this.#views.has(table)) {
        vertex.touches.push({
          kind,
          name: this.r.models.inQuery(table),
          line,
          columns,
          isTentative: !found!.isStatement,
        });
      }
      this.#hasSql ||= table !== undefined;
    }
    return found !== undefined;
  }

  /** SQL that is put together in pieces counts as read where the function has any. */
  finish(): void {
    if (!this.#hasSql) this.vertex.unfollowed.push(...this.#unread);
  }

  #touch(kind: "reads" | "writes", model: Model | undefined): void {
    const { step, library } = this.#current;
    const { line } = step.site;
    this.#answers++;
    if (!model) return void this.vertex.unfollowed.push(line);
    const { key: name, isOfLibrary } = model as KnownModel;
    this.#touches.push({ kind, name, line, library, isGuess: step.holder?.held.isGuess, isOfLibrary });
  }

  reads(model: Model | undefined): void {
    this.#touch("reads", model);
  }

  writes(model: Model | undefined): void {
    this.#touch("writes", model);
  }

  changes({ name }: Model): void {
    this.vertex.touches.push({ kind: "changes", name, line: this.#current.step.site.line });
  }

  commits(): void {
    this.#answers++;
    this.vertex.commits = true;
  }

  executes(sql: Term | undefined): void {
    this.#answers++;
    const { line } = this.#current.step.site;
    const { text, referent, model } = (sql as TermView | undefined)?.held ?? {};
    const filed = text === undefined && sql?.holder && this.r.sqlFiles.statement(sql.name);
    if (filed) return void this.sql(filed, line);
    const found = text === undefined ? undefined : readSqlAccess(text);
    if (found?.accesses.some(({ table }) => !table)) this.vertex.unfollowed.push(line);
    // A parameter's text is read where it is written. A procedure may do anything.
    else if (text === undefined ? referent?.kind !== "parameter" && !model : /^\W{0,9}(call|exec|ǂ)/i.test(text)) {
      this.#unread.push(line);
    }
  }

  runs(call: Term): void {
    this.#answers++;
    if (this.#nesting >= MAX_NESTING) return;
    this.#nesting++;
    this.#step(call as TermView, true);
    this.#nesting--;
  }

  mayRun(call: Term): void {
    const outer = this.#current;
    this.#current = { ...outer, isDoubt: true };
    this.runs(call);
    this.#current = outer;
  }

  dispatches(message: Term, handlers: string): void {
    const { r } = this;
    const { held } = message as TermView;
    const { line } = this.#current.step.site;
    const found = handlersOf(r, held, handlers.split(" "));
    for (const code of found) this.vertex.edges.push({ to: this.agenda.vertexOf(r.frames.of(code)), line });
    if (found.length > 0) this.#answers++;
    else if (!classOf(held) || /(Command|Query)$/.test(classOf(held)!.name)) this.vertex.unfollowed.push(line);
  }
}

function isGenerated({ s, libraries }: Reading, file: string): boolean {
  return s.remember(
    "generated by a library",
    file,
    false,
    () =>
      libraries.some(({ generatedMark: mark }) =>
        mark && s.sources.textWithComments(file).slice(0, HEAD_LENGTH).includes(mark)
      ),
  );
}

/** A method that is not known, as one that a macro or a generator writes, and that has a connection at hand. */
function mayQuery({ name, args, path }: TermView, holder: Held): boolean {
  if (!holder.type && path.length > 2 && path.some(isConnection) && (stores(name) || /^find/.test(name))) return true;
  const isUnseen = classOf(holder) ? true : !holder.type && stores(name);
  return isUnseen &&
    args.some(({ place: { node } }) => isConnection(lastName(node.kind === "op" ? node.operands[0] : node)));
}

function hasContent({ symbol }: Code): boolean {
  return symbol.kind !== "function" || symbol.node.body !== undefined || symbol.node.annotations.length > 0;
}

/** Whether a call picks a method of one of the project's objects by a name that is computed. */
function isComputed(r: Reading, place: Place<CallNode>): boolean {
  const { callee } = place.node;
  const picksByName = callee.kind === "call" && lastName(callee) === "getattr";
  if (picksByName) return true;
  const holder = callee.kind === "member" && callee.key.kind !== "literal" ? holderOf(r, place) : undefined;
  return holder !== undefined && originOfHeld(holder) === undefined && Boolean(classOf(holder) || holder.record);
}

/** Whether a call runs code that only its arguments, or a value of reflection, name. */
function isReflective({ name, holder, args: [first] }: Term): boolean {
  if (/^(public_send|__send__|call_user_func(_array)?)$/.test(name)) return first?.isLiteral === false;
  return /^(Call|[iI]nvoke)$/.test(name) && /\breflect\b|^Method(Info)?$|Reflection/.test(holder?.origin ?? "");
}
