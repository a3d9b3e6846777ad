import type { Evidence, Scalar } from "../../../inventory/types.ts";
import type { Code, Expression, Invocation } from "../../adapter/expressions.ts";
import type { Declaration, Operand, Type, Where } from "../../adapter/views.ts";
import { type CallNode, lastName, namePath, type Node } from "../../ir/nodes.ts";
import { constantOf, originOf } from "../../symbols/constants.ts";
import {
  calleeOf,
  callsWithin,
  enter,
  type Entry,
  type FunctionSymbol,
  type Placed,
  resultsOf,
  sourcesOf,
  spotsOf,
  typeAt,
} from "../../symbols/flow.ts";
import { patternOf } from "../../symbols/name_pattern.ts";
import { resolve } from "../../symbols/resolve.ts";
import { spotOf } from "../../symbols/spot_index.ts";
import { type Spot } from "../../symbols/spots.ts";
import { emptyUnder } from "../../symbols/tests_of.ts";
import { substitute, writtenType } from "../../symbols/types.ts";
import type { Machine } from "../machine.ts";
import { viewOfType } from "./type.ts";
import { viewOfDeclared, viewOfWritten } from "./unrun.ts";

/** The view of a function's body. With an entry, its parameters stand for the arguments of that call. */
export function viewOfCode(m: Machine, symbol: FunctionSymbol, entry?: Entry): Code {
  const { symbols } = m;
  const own = () => spotsOf(symbols, symbol).map((spot) => ({ ...spot, entry }));
  return {
    get results(): Expression[] {
      return resultsOf(symbol, entry).map((it) => new ExpressionView(m, it));
    },
    calls: (names) => callsNamed(m, entry ? own() : callsWithin(symbols, symbol), names),
    ownCalls: (names) => callsNamed(m, own(), names),
    assignedTo: (names) =>
      own().flatMap((it) => {
        const { node } = it;
        const isNamed = node.kind === "assign" &&
          patternOf(symbols, names).matches(symbols, { ...it, node: node.target });
        return isNamed ? new ExpressionView(m, { ...it, node: node.value }) : [];
      }),
    references: (names) =>
      own().filter((it) => it.node.kind !== "literal" && patternOf(symbols, names).matches(symbols, it))
        .map((it) => new ExpressionView(m, it)),
  };
}

export function viewOfExpression(m: Machine, placed: Placed): Expression {
  return new ExpressionView(m, placed);
}

function callsNamed(m: Machine, spots: (Spot & Placed)[], names: string): Invocation[] {
  const pattern = patternOf(m.symbols, names);
  return spots.flatMap((spot) =>
    spot.node.kind === "call" && pattern.matches(m.symbols, { node: spot.node.callee, block: spot.block, parent: spot })
      ? new InvocationView(m, spot as Placed<CallNode>)
      : []
  );
}

class ExpressionView implements Expression {
  constructor(private readonly m: Machine, private readonly placed: Placed) {}

  #beside(node: Node): Expression {
    return new ExpressionView(this.m, { ...this.placed, node });
  }

  get site(): Evidence {
    return { file: this.placed.block.file, line: this.placed.node.line };
  }

  get name(): string {
    return lastName(this.placed.node);
  }

  get path(): string[] {
    return namePath(this.placed.node);
  }

  get type(): Type {
    return viewOfType(this.m, typeAt(this.m.symbols, this.placed));
  }

  get origin(): string | undefined {
    return originOf(this.m.symbols, this.placed.node, this.placed.block);
  }

  get constant(): Scalar | undefined {
    const [{ node, block } = this.placed, other] = sourcesOf(this.m.symbols, this.placed);
    if (other) return undefined;
    return node.kind === "literal" ? (node.secretName ? "" : node.value) : constantOf(this.m.symbols, node, block);
  }

  get sources(): Expression[] {
    return sourcesOf(this.m.symbols, this.placed).map((it) =>
      it === this.placed ? this : new ExpressionView(this.m, it)
    );
  }

  get call(): Invocation | undefined {
    return this.placed.node.kind === "call" ? new InvocationView(this.m, this.placed as Placed<CallNode>) : undefined;
  }

  get holder(): Expression | undefined {
    const { node } = this.placed;
    return node.kind === "member" ? this.#beside(node.of) : undefined;
  }

  get entries(): Expression["entries"] {
    const { node, block } = this.placed;
    if (node.kind !== "record") return undefined;
    return node.entries.map((
      { key, value },
    ) => [key && (constantOf(this.m.symbols, key, block) ?? "*"), this.#beside(value)]);
  }

  get items(): Expression[] | undefined {
    const { node } = this.placed;
    if (node.kind === "loop") return [this.#madeBy(node)];
    return node.kind === "list"
      ? node.items.filter(({ spread }) => !spread).map(({ value }) => this.#beside(value))
      : undefined;
  }

  /** What each round of a comprehension gives. */
  #madeBy(node: Node): Expression {
    const inner = node.kind === "loop" ? node.body.at(-1) : node.kind === "branch" ? node.then.at(-1) : undefined;
    if (inner) return this.#madeBy(inner);
    const block = spotOf(this.m.symbols, this.site.file, node)?.block ?? this.placed.block;
    return new ExpressionView(this.m, { ...this.placed, node, block });
  }

  get #parent(): Node | undefined {
    return spotOf(this.m.symbols, this.placed.block.file, this.placed.node)?.parent?.node;
  }

  get declaredAs(): Type | undefined {
    const parent = this.#parent;
    const type = parent?.kind === "cast" || parent?.kind === "bind" ? parent.type : undefined;
    return type && viewOfType(this.m, writtenType(this.m.symbols, type, this.placed.block));
  }

  get assignedValue(): Expression | undefined {
    const parent = this.#parent;
    return parent?.kind === "assign" && parent.target === this.placed.node ? this.#beside(parent.value) : undefined;
  }

  get parameter(): number | undefined {
    const { node, block, entry } = this.placed;
    const symbol = node.kind === "name" ? resolve(this.m.symbols, node, block) : undefined;
    if (symbol?.kind !== "parameter") return undefined;
    const given = entry?.args.get(symbol);
    if (entry) return given && new ExpressionView(this.m, given).parameter;
    const holder = symbol.block.holder?.node;
    const position = holder?.kind === "function" ? holder.params.indexOf(symbol.node) : -1;
    return position < 0 ? undefined : position;
  }

  get code(): Code | undefined {
    const { node, block, entry } = this.placed;
    const symbol = resolve(this.m.symbols, node, block);
    return symbol?.kind === "function"
      ? viewOfCode(this.m, symbol, node.kind === "function" ? entry : undefined)
      : undefined;
  }

  get value(): Operand {
    return viewOfWritten(this.m, this.placed.node, this.placed.block);
  }
}

class InvocationView implements Invocation {
  readonly name: string;
  readonly site: Evidence;

  constructor(private readonly m: Machine, private readonly placed: Placed<CallNode>) {
    this.name = lastName(placed.node);
    this.site = { file: placed.block.file, line: placed.node.line };
  }

  #view(node: Node): Expression {
    return new ExpressionView(this.m, { ...this.placed, node });
  }

  get #spot(): Spot | undefined {
    return spotOf(this.m.symbols, this.site.file, this.placed.node);
  }

  get callee(): Expression {
    return this.#view(this.placed.node.callee);
  }

  get receiver(): Expression | undefined {
    return this.callee.holder;
  }

  get positional(): Expression[] {
    return this.placed.node.args.filter(({ key }) => !key).map(({ value }) => this.#view(value));
  }

  get named(): [string, Expression][] {
    return this.placed.node.args.flatMap(({ key, value }) => key ? [[lastName(key), this.#view(value)]] : []);
  }

  at(...where: Where[]): Expression | undefined {
    return where.map((place) => typeof place === "number" ? this.positional.at(place) : this.#named(place)).find(
      Boolean,
    );
  }

  #named(name: string): Expression | undefined {
    const { args } = this.placed.node;
    const last = args.length > 1 && this.m.language.optionsInObjects ? args.at(-1)!.value : undefined;
    const given = [...args, ...last?.kind === "record" ? last.entries : []].find(({ key }) => lastName(key) === name);
    return given && this.#view(given.value);
  }

  get typeArgs(): Type[] {
    const { node: { callee }, block, entry } = this.placed;
    const types = ("typeArgs" in callee && callee.typeArgs || []).map((it) => writtenType(this.m.symbols, it, block));
    return types.map((it) => viewOfType(this.m, entry ? substitute(it, entry.types) : it));
  }

  get result(): Expression {
    return this.#view(this.placed.node);
  }

  get next(): Invocation | undefined {
    const member = this.#spot?.parent;
    const outer = member?.node.kind === "member" ? member.parent?.node : undefined;
    return outer?.kind === "call" && outer.callee === member!.node ? this.#view(outer).call : undefined;
  }

  get declaration(): Declaration | undefined {
    const callee = calleeOf(this.m.symbols, this.placed);
    return callee && viewOfDeclared(this.m, callee);
  }

  get code(): Code | undefined {
    const entry = enter(this.m.symbols, this.placed);
    return entry && viewOfCode(this.m, entry.callee, entry);
  }

  get isTolerated(): boolean {
    return (this.placed.node as CallNode).isTolerated === true;
  }

  get whenEmpty(): Expression[] {
    for (let spot = this.#spot; spot && spot.node.kind !== "function"; spot = spot.parent) {
      const outer = spot.parent?.node;
      if (outer?.kind !== "branch" || outer.test.kind === "literal") continue;
      return outer.then.includes(spot.node) ? emptyUnder(outer.test).map((it) => this.#view(it)) : [];
    }
    return [];
  }

  preceding(names: string): Invocation[] {
    const { block, entry } = this.placed;
    const before: Node[] = [];
    for (let spot = this.#spot; spot && spot.node.kind !== "function"; spot = spot.parent) {
      const list = statementsAround(spot);
      before.push(...list.slice(0, Math.max(0, list.indexOf(spot.node))).reverse());
    }
    const own = callsNamed(this.m, before.map((node) => ({ node, block, entry, parent: undefined })), names);
    return entry ? [...own, ...new InvocationView(this.m, entry.from).preceding(names)] : own;
  }
}

/** The list of statements that a node is one of. */
function statementsAround({ node, parent, block }: Spot): Node[] {
  const outer = parent?.node;
  if (outer?.kind === "branch") return outer.then.includes(node) ? outer.then : outer.else;
  if (outer?.kind === "opaque") return outer.children;
  return outer?.kind === "loop" ? outer.body : outer?.kind === "function" ? block.statements() : [];
}
