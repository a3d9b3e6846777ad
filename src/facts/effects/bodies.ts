// Goes through the code of one frame, with its closures.
import { among } from "../../code/adapter/effects.ts";
import { type CallNode, childrenOf, type FunctionNode, isNamed, lastName, type Node } from "../../code/ir/nodes.ts";
import { type Block, blockOf, enclosing } from "../../code/symbols/block.ts";
import { ownerOf } from "../../code/symbols/hierarchy.ts";
import type { Vertex } from "./graph.ts";
import { beside, type Frame, type Held, NOTHING, type Place, type Reading } from "./held.ts";
import { assignmentsIn, holderOf, isLocalValue, named, selfAt } from "./names.ts";
import type { StepReader } from "./steps.ts";
import { TermView } from "./term.ts";
import { textOfCall } from "./texts.ts";
import { classOf } from "./typed.ts";
import { decidedBy } from "./verb_tests.ts";

const appendsText = among("append Append AppendLine WriteString push add Add Fprintf");
const speaks = among(
  "*Error *Errorf *Exception log Log* Print* print* debug* Debug* info Info* warn* Warn* error Fatal* Wrap* trace t _",
);
const changesList = among(
  "Add AddRange Remove RemoveAll Clear add addAll remove removeIf clear append removeElement set",
);
/** Functions that copy values into an object which is their argument. */
const fillsFirst = among("setattr assign populate_obj");
const fillsLast = among("copyProperties Map Adapt updateEntity* partialUpdate");
const isSetter = (name: string) => /^set[A-Z]/.test(name);

/** What becomes of a string: it is used as it is, is one of several pieces, or is only shown to people. */
type TextUse = "whole" | "piece" | "none";

export class BodyReader {
  readonly #lines = new Set<number>();

  constructor(
    private readonly r: Reading,
    private readonly frame: Frame,
    private readonly vertex: Vertex,
    private readonly steps: StepReader,
  ) {}

  read(): void {
    const { symbol } = this.frame;
    if (symbol.kind === "variable") this.#all(symbol.node.value ? [symbol.node.value] : [], symbol.block);
    else this.#function(symbol.node, symbol.block);
    this.vertex.lines = [...this.#lines];
    this.vertex.classFile = classOf(this.frame.self)?.block.file;
    this.vertex.commits ||= this.#isTransactional();
    this.steps.finish();
  }

  #isTransactional(): boolean {
    const { r, frame: { symbol } } = this;
    const names = r.libraries.flatMap(({ commitsUnder }) => commitsUnder?.split(" ") ?? []);
    const marks = [...symbol.node.annotations, ...names.length > 0 && ownerOf(r.s, symbol)?.node.annotations || []];
    const mark = marks.find((it) => names.includes(lastName(it)));
    return mark !== undefined && !(mark.kind === "call" && mark.args.some(({ key }) => lastName(key) === "readOnly"));
  }

  #function(node: FunctionNode, block: Block): void {
    this.#lines.add(node.line);
    for (const mark of node.annotations) {
      this.#lines.add(mark.line);
      // The annotation of a method without a body may hold its query.
      if (!node.body && mark.kind === "call") this.#all(mark.args.map(({ value }) => value), block);
    }
    const inner = blockOf(block.symbolOf(node));
    this.#all(inner.statements(), inner);
  }

  /** True where the statements surely end the function. */
  #all(nodes: Node[], block: Block, use: TextUse = "whole"): boolean {
    return nodes.some((node) => this.#node(node, block, use));
  }

  #node(node: Node, block: Block, use: TextUse = "whole"): boolean {
    const place = { node, block, frame: this.frame };
    this.#lines.add(node.line);
    switch (node.kind) {
      case "literal":
        this.#text(place, use);
        break;
      case "function":
        this.#function(node, block);
        break;
      case "class":
        this.#all(node.members(), blockOf(block.symbolOf(node)));
        break;
      case "name":
      case "import":
      case "member":
      case "call":
        this.#chain(place, use);
        break;
      case "assign":
        this.#assignment(node, place);
        break;
      case "bind":
        if (node.value && !isImport(node.value)) this.#node(node.value, block, this.#useOfVariable(node.name, block));
        break;
      case "branch":
        return this.#branch(node, block, use);
      case "op":
        this.#all(node.operands, block, node.op === "concat" && this.#text(place, use) ? "none" : use);
        break;
      case "list":
        this.#each(childrenOf(node), block, use === "none" ? use : "piece");
        break;
      case "record":
        this.#each([...node.of?.kind === "call" ? [node.of] : [], ...childrenOf(node)], block, use);
        break;
      default:
        this.#each(childrenOf(node), block, use);
    }
    return false;
  }

  #each(nodes: Node[], block: Block, use: TextUse): void {
    for (const node of nodes) this.#node(node, block, use);
  }

  /** A handler that tests the request's verb runs only the arm for its own. */
  #branch(node: Extract<Node, { kind: "branch" }>, block: Block, use: TextUse): boolean {
    const isOwnCode = this.frame.verb && block.holder === this.frame.symbol;
    const verdict = isOwnCode ? decidedBy(this.r.s, node.test, block, this.frame.verb!) : undefined;
    const isPlainBlock = node.test.kind === "literal" && node.test.value === true;
    this.#node(node.test, block);
    if (verdict === undefined && !isPlainBlock) {
      for (const arm of [node.then, node.else]) this.#all(arm, block, use);
      return false;
    }
    const arm = verdict ?? true ? node.then : node.else;
    return this.#all(arm, block, use) || (verdict !== undefined && endsFunction(arm));
  }

  #useOfVariable(name: string, block: Block): TextUse {
    const isRebound = (block.declared.get(name)?.length ?? 0) > 1 && !this.r.s.language.blockScoped;
    return isRebound || assignmentsIn(this.r, block).has(name) ? "piece" : "whole";
  }

  /** Reads the string that an expression is. False where it is none. */
  #text(place: Place, use: TextUse): boolean {
    const { text, referent } = this.#spelt(place);
    // A local variable's text is read where it is written.
    const isLocal = referent?.kind === "variable" && referent.block.holder === enclosing(place.block, "function");
    if (text !== undefined && use !== "none" && !isLocal) this.steps.sql(text, place.node.line, use === "piece");
    return text !== undefined;
  }

  /** The text that one of the project's functions returns is read in that function. */
  #spelt(place: Place): Held {
    const { r } = this;
    if (place.node.kind === "call") return textOfCall(r, place as Place<CallNode>) ?? NOTHING;
    return isLocalValue(r, place) ? NOTHING : named(r, place);
  }

  #chain(place: Place, use: TextUse): void {
    const last = new TermView(this.r, place);
    this.steps.chain(last);
    const isText = this.#text(place, use);
    for (const step of last.steps) {
      const { node } = step.place;
      this.#lines.add(node.line);
      const callee = node.kind === "call" ? node.callee : node;
      if (callee.kind === "member" && callee.key.kind !== "literal") this.#node(callee.key, place.block);
      if (!isNamed(callee) && callee.kind !== "call") this.#node(callee, place.block, isText ? "none" : use);
      if (node.kind !== "call") continue;
      this.#changeBy(step);
      const inner = isText || speaks(step.name) ? "none" : appendsText(step.name) ? "piece" : "whole";
      for (const { value } of node.args) {
        if (value.kind === "function") this.r.takers.set(value, step.place);
        this.#node(value, place.block, inner);
      }
    }
  }

  #assignment({ target, value }: Extract<Node, { kind: "assign" }>, place: Place): void {
    this.#node(value, place.block, target.kind === "name" ? "piece" : "whole");
    if (target.kind === "member") this.#node(target.of, place.block);
    this.#change(holderOf(this.r, beside(place, target)), lastName(target), target.line);
  }

  /** A mapper, a setter that a generator writes, or a method of a row's collection. */
  #changeBy({ name, holder, args, place, site: { line } }: TermView): void {
    const filled = fillsFirst(name) ? args[0] : fillsLast(name) && args.length === 2 ? args[1] : undefined;
    if (filled) this.#change(filled.held, undefined, line);
    else if (isSetter(name) && holder?.form === "row" && !holder.declares(name)) {
      this.#change(holder.held, name.slice("set".length), line);
    } else if (
      changesList(name) && holder?.form === "rows" && (holder.holder?.held ?? selfAt(this.r, place)).form === "row"
    ) {
      if (holder.holder && name !== "set") this.#change({ ...holder.held, form: "row" }, undefined, line);
    }
  }

  #change(row: ReturnType<typeof holderOf>, field: string | undefined, line: number): void {
    if (row?.form !== "row" || this.frame.symbol.name === "constructor") return;
    const columns = field ? { listed: [field], others: [] } : undefined;
    this.vertex.touches.push({ kind: "changes", name: row.model!.name, line, columns, isGuess: row.isGuess });
  }
}

function isImport(node: Node): boolean {
  return node.kind === "member" ? isImport(node.of) : node.kind === "import";
}

function endsFunction(statements: Node[]): boolean {
  const last = statements.at(-1);
  const isBlock = last?.kind === "branch" && last.test.kind === "literal";
  return isBlock ? endsFunction(last.then) : last?.kind === "return" && !last.onlyLoop;
}
