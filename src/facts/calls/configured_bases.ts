// The base addresses that are given to clients apart from their calls, as where services are registered.
import { lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { spell } from "../../code/strings/spell.ts";
import type { Spelling } from "../../code/strings/spelling.ts";
import { Values } from "../../code/strings/values.ts";
import { type Block, enclosing } from "../../code/symbols/block.ts";
import { supertypesOf } from "../../code/symbols/hierarchy.ts";
import { spotsNear } from "../../code/symbols/hinted_spots.ts";
import { EVERYWHERE, type Spot, visit } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { typeName } from "../../code/symbols/types.ts";
import { groupBy } from "../../inventory/group_by.ts";

interface ConfiguredBase {
  spellings: Spelling[];
  /** The types and the clients' names that its statement speaks of, and the class around it. */
  owners: string[];
  /** Whether it is for the types that it names alone. */
  isTyped: boolean;
}

export class ConfiguredBases {
  readonly #filesOf: Map<string, string[]>;
  readonly #byProject = new Map<string, ConfiguredBase[]>();

  constructor(private readonly s: Symbols, files: string[], private readonly hint: RegExp | undefined) {
    this.#filesOf = groupBy(files, s.sources.projectOf);
  }

  /** The base for the code of a block: that which names its class, else the only one of its project. */
  of(block: Block): Spelling[] {
    const all = this.#in(this.s.sources.projectOf(block.file));
    if (all.length === 0) return [];
    const type = enclosing(block, "class");
    const names = type ? [type.name, ...supertypesOf(this.s, type).map(typeName)] : [];
    const text = this.s.sources.text(block.file);
    const isOwner = (name: string) =>
      names.includes(name) || (name.startsWith('"') && text.includes(`Client(${name})`));
    const own = all.filter(({ owners }) => owners.some(isOwner));
    const [only, other] = own.length > 0 ? own : all.filter(({ isTyped }) => !isTyped);
    return only && !other ? only.spellings : [];
  }

  #in(project: string): ConfiguredBase[] {
    const { hint } = this;
    if (!hint) return [];
    if (!this.#byProject.has(project)) {
      this.#byProject.set(project, (this.#filesOf.get(project) ?? []).flatMap((file) => this.#read(file, hint)));
    }
    return this.#byProject.get(project)!;
  }

  #read(file: string, hint: RegExp): ConfiguredBase[] {
    const names = [...this.s.sources.text(file).matchAll(hint)].map((match) => match.slice(1).find(Boolean)!);
    return spotsNear(this.s, file, hint).flatMap((spot) => {
      const node = valueUnder(spot.node, names);
      if (!node) return [];
      const named = ownersAround(spot);
      const spellings = spell(new Values(this.s), { node: withoutBareNew(node), block: spot.block });
      return {
        spellings,
        owners: [...named, enclosing(spot.block, "class")?.name ?? ""],
        isTyped: named.length > 0 || /^(constructor|<body>|)$/.test(holderName(spot)),
      };
    });
  }
}

/** Empty for a field of a class. What a class sets up for itself is not for others. */
function holderName({ block }: Spot): string {
  return block.holder?.kind === "class" ? "" : block.holder?.name || "closure";
}

/** The argument of C#'s `new(…)`, whose type is not written. */
function withoutBareNew(node: Node): Node {
  return node.kind === "opaque" && node.children.length === 1 ? withoutBareNew(node.children[0]!) : node;
}

function valueUnder(node: Node, names: string[]): Node | undefined {
  if (node.kind === "assign") return names.includes(lastName(node.target)) ? node.value : undefined;
  if (node.kind === "record") return node.entries.find(({ key }) => names.includes(lastName(key)))?.value;
  return node.kind === "call" && names.includes(lastName(node)) ? node.args[0]?.value : undefined;
}

/** The types and names that are registered or created in the chain of calls around a spot. */
function ownersAround(spot: Spot): string[] {
  let outermost = spot;
  for (let at: Spot | undefined = spot; at; at = at.parent) {
    if (at.node.kind === "function" && at.node.name) break;
    if (at.node.kind === "call") outermost = at;
    if (at.node.kind === "call" && namePath(at.node).some((name) => /^Add\w*Client$/.test(name))) break;
  }
  const owners: string[] = [];
  visit([outermost.node], outermost.block, EVERYWHERE, ({ node }) => {
    if (node.kind !== "call" || !/^(Add\w*Client|create|createClient)$/.test(lastName(node))) return;
    const types = "typeArgs" in node.callee ? node.callee.typeArgs ?? [] : [];
    const first = node.args[0]?.value;
    const named = first?.kind === "literal"
      ? [`"${first.value}"`]
      : first?.kind === "function"
      ? []
      : namePath(first).slice(0, 1);
    owners.push(...types.map(lastName), ...named);
  });
  return owners;
}
