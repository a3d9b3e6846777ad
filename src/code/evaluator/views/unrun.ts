// Views of code that has not run. A name has the value of its declaration, and what that declares on the way is dropped.
import type { Call, Declaration, Operand } from "../../adapter/views.ts";
import { type CallNode, lastName, type Node } from "../../ir/nodes.ts";
import type { Block, CodeSymbol, SymbolOf } from "../../symbols/block.ts";
import type { Spot } from "../../symbols/spots.ts";
import { bodyScope, declaredValue, methodValue, standInOf, valueOfMember } from "../classes.ts";
import { evaluate } from "../evaluate.ts";
import type { Machine } from "../machine.ts";
import { runFile } from "../modules.ts";
import { Root, Scope, startAt } from "../scope.ts";
import type { ClassValue, Value } from "../values.ts";
import { viewOfCall } from "./args.ts";
import { viewOfDefinition } from "./declaration.ts";
import { viewOf } from "./operand.ts";

/** A value that is worked out apart from any run that gives facts. */
function aside(m: Machine, file: string, compute: () => Value): Value {
  const root = new Root(file);
  root.drop();
  return m.under(startAt(root, false), () => m.defer(compute, () => true));
}

/** The evaluator's value of a class. */
export function classValueOf(m: Machine, symbol: SymbolOf<"class">): ClassValue | undefined {
  return m.once("class values", symbol, () => {
    const { node, block } = symbol;
    const scope = scopeOf(m, block);
    const bound = block.parent ? undefined : scope.variables.get(node.boundAs ?? node.name);
    if (bound) m.force(bound);
    const defined = scope.file.definitions.find(({ value }) => value.node === node)?.value;
    // A type without a name is no member, though it stands in a class.
    const owner = block.holder?.kind === "class" && node.name ? scope.owner : undefined;
    const value = defined ??
      m.force(owner ? valueOfMember(m, { node, owner, scope: owner.scope }, owner) : valueAt(m, node, block));
    return value.kind === "class" ? value : undefined;
  });
}

function scopeOf(m: Machine, block: Block): Scope {
  const { holder, parent, file } = block;
  if (!holder) return runFile(m, file);
  return m.once("unrun scopes", block, () => {
    const outer = scopeOf(m, parent!);
    const type = holder.kind === "class" ? classValueOf(m, holder) : undefined;
    if (type) return bodyScope(type, outer, standInOf(m, type));
    // A method sees the members of its class only as its language allows.
    const isMethod = parent!.holder?.kind === "class" && outer.owner !== undefined;
    const scope = isMethod ? new Scope(outer.file, outer.parent, outer.self, outer.owner) : outer.child();
    for (const [name, [first]] of block.declared) {
      const isSelf = holder.node.kind === "function" && first!.node === holder.node.receiver && outer.self;
      scope.variables.set(name, isSelf ? outer.self! : aside(m, file, () => initialValue(m, first!, scope)));
    }
    return scope;
  });
}

function initialValue(m: Machine, symbol: CodeSymbol, scope: Scope): Value {
  if (symbol.kind === "type parameter") return { kind: "unknown" };
  if (symbol.kind === "class" || symbol.kind === "function") return evaluate(m, symbol.node, scope);
  return declaredValue(m, symbol.node, scope);
}

function valueAt(m: Machine, node: Node, block: Block): Value {
  return aside(m, block.file, () => evaluate(m, node, scopeOf(m, block)));
}

/** The view of an expression where it stands. */
export function viewOfWritten(m: Machine, node: Node, block: Block): Operand {
  return viewOf(m, valueAt(m, node, block), { file: block.file, line: node.line }, node, scopeOf(m, block));
}

/** The view of a call where it stands. Each argument is worked out when it is asked for. */
export function viewOfWrittenCall(m: Machine, { node, block }: Spot<CallNode>): Call {
  const scope = scopeOf(m, block);
  const args = node.args.map(({ key, value }) => ({
    key: key && lastName(key),
    node: value,
    value: valueAt(m, value, block),
  }));
  const receiver = node.callee.kind === "member" ? valueAt(m, node.callee.of, block) : undefined;
  return viewOfCall(m, { name: lastName(node), receiver, args, node, scope, line: node.line });
}

/** The view of the function or the class at a spot. */
export function viewOfDeclared(m: Machine, { node, block }: Pick<Spot, "node" | "block">): Declaration | undefined {
  const owner = block.holder?.kind === "class" ? classValueOf(m, block.holder) : undefined;
  if (owner && node.kind === "function") {
    return viewOfDefinition(m, methodValue({ node, owner, scope: owner.scope }, standInOf(m, owner)));
  }
  const value = node.kind === "class"
    ? classValueOf(m, block.symbolOf(node))
    : node.kind === "function"
    ? { kind: "function" as const, node, scope: scopeOf(m, block) }
    : undefined;
  return value && viewOfDefinition(m, value);
}
