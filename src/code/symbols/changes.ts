// Who can change a variable, a field or a collection after its declaration.
import { childrenOf, lastName, type Node } from "../ir/nodes.ts";
import { type Block, type CodeSymbol, enclosing, isSymbol, type SymbolOf } from "./block.ts";
import { resolve } from "./resolve.ts";
import { spotOf } from "./spot_index.ts";
import { around, offsetsOf, type Spot, spotsIn } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

const ADDS_ITEM = /^(push|append|add|unshift|extend|addrange|addall|insert|update|set|put|<<)$/i;
const MAX_COPIES = 2;

/** The functions that assign what an expression reads. Constructors and the reader's own function are left out. */
export function assignersOf(s: Symbols, file: string, expression: Node): SymbolOf<"function">[] {
  return s.remember("assigners", expression, [], () => {
    const block = spotOf(s, file, expression)?.block;
    const assignments = block ? readsIn(s, expression, block).flatMap((read) => assignmentsOf(s, read, block)) : [];
    return assignments.flatMap(({ block: place }) => enclosing(place, "function") ?? [])
      .filter((it) => it.name !== "constructor" && it !== block!.holder);
  });
}

/** The names and members in an expression, and in the values that its local variables copy. */
function readsIn(s: Symbols, node: Node, block: Block, copies = 0): Node[] {
  if (node.kind === "function" || node.kind === "call") return [];
  if (node.kind !== "name" && node.kind !== "member") {
    return childrenOf(node).flatMap((it) => readsIn(s, it, block, copies));
  }
  const local = node.kind === "name" ? block.declared.get(node.name)?.[0] : undefined;
  const copied = local?.kind === "variable" && copies < MAX_COPIES ? local.node.value : undefined;
  return [node, ...copied ? readsIn(s, copied, block, copies + 1) : []];
}

function assignmentsOf(s: Symbols, read: Node, block: Block): Spot[] {
  const name = lastName(read);
  if (!/^\w+$/.test(name)) return [];
  const referent = resolve(s, read, block);
  const symbol = isSymbol(referent) ? referent : undefined;
  if (referent && symbol?.kind !== "variable") return [];
  const assigns = ({ node, block }: Spot) =>
    node.kind === "assign" && lastName(node.target) === name && resolve(s, node.target, block) === symbol;
  const pattern = new RegExp(`\\b${name} ?(?:[+|&?]{1,2})?=(?![=>~])`, "g");
  return (symbol ? filesAssigning(s, symbol) : [block.file]).flatMap((file) => {
    const offsets = offsetsOf(pattern, s.sources.text(file));
    return offsets.length > 0 ? spotsIn(s, file, around(s, file, offsets), assigns) : [];
  });
}

/** Another file can assign only a field or a top-level variable, and has to name its class, its file or its package. */
function filesAssigning(s: Symbols, { name, block }: CodeSymbol): string[] {
  if (block.holder?.kind === "function") return [block.file];
  const [folder, stem] = /(?:^|\/)(?:([^/]{0,255})\/)?([^/.]{0,255})(?:\.[^/]{0,255})?$/.exec(block.file)!.slice(1);
  const qualifier = block.holder?.name ?? (s.language.detachedMethods ? folder ?? "" : stem!);
  const pattern = new RegExp(`${s.language.detachedMethods ? "\\b" : "[.>:]"}${name} = `);
  const isWriter = (text: string) => text.includes(`${name} = `) && text.includes(qualifier) && pattern.test(text);
  return s.remember(
    "assigning files",
    `${block.file} ${qualifier} ${name}`,
    [],
    () => s.sources.files.filter((file) => file === block.file || isWriter(s.sources.text(file))),
  );
}

/** The places that add to the shared collection which an expression names. */
export function additionsTo(s: Symbols, file: string, expression: Node): Spot[] {
  return s.remember("additions", expression, [], () => {
    const named = expression.kind === "call" ? collectionIn(expression) : expression;
    const block = named?.kind === "name" || named?.kind === "member" ? spotOf(s, file, expression)?.block : undefined;
    const symbol = block && resolve(s, named!, block);
    if (symbol?.kind !== "variable" || !/^\w+$/.test(symbol.name)) return [];
    const { holder } = symbol.block;
    if (!holder || symbol.node.modifiers.includes("static")) return additionsOf(s, symbol, s.sources.files);
    const isPrivateField = holder.kind === "class" && s.language.overloads && symbol.node.modifiers.includes("private");
    return isPrivateField ? additionsOf(s, symbol, [symbol.block.file]) : [];
  });
}

/** The collection in `table.values()` and in `Object.values(table)`. */
function collectionIn({ callee, args }: Extract<Node, { kind: "call" }>): Node | undefined {
  return args[0]?.value ?? (callee.kind === "member" ? callee.of : undefined);
}

function additionsOf(s: Symbols, symbol: CodeSymbol, files: readonly string[]): Spot[] {
  const { name } = symbol;
  const pattern = new RegExp(
    `\\b${name}(?:\\.(?:${ADDS_ITEM.source.slice(2, -2)})\\(| << |\\[[^\\]\\n]{0,80}\\] = | = append\\(| \\+= )`,
    "gi",
  );
  return files.filter((file) => s.sources.text(file).includes(name)).flatMap((file) => {
    const offsets = offsetsOf(pattern, s.sources.text(file));
    const adds = (spot: Spot) =>
      lastName(spot.node) === name && isAddedTo(spot) && resolve(s, spot.node, spot.block) === symbol;
    return offsets.length > 0 ? spotsIn(s, file, around(s, file, offsets), adds) : [];
  });
}

function isAddedTo({ node, parent }: Spot): boolean {
  if (parent?.node.kind === "assign") return parent.node.target === node;
  if (parent?.node.kind !== "member") return false;
  const outer = parent.parent?.node;
  return outer?.kind === "assign" ? outer.target === parent.node : ADDS_ITEM.test(lastName(parent.node));
}
