import type { Evidence } from "../../../inventory/types.ts";
import type { Call, Declaration, Operand, Type, Where } from "../../adapter/views.ts";
import { namePath, type Node } from "../../ir/nodes.ts";
import type { Text } from "../../ir/text.ts";
import { spotOf } from "../../symbols/spot_index.ts";
import { writtenType } from "../../symbols/types.ts";
import type { Machine } from "../machine.ts";
import { ABSENT, type Argument, type CallSite, type LibraryValue } from "../values.ts";
import { viewOfDefinition } from "./declaration.ts";
import { viewOf, viewOfNode } from "./operand.ts";
import { viewOfType } from "./type.ts";
import { written } from "./written.ts";

/** The view of a call. `target` is the library's function that it calls. */
export function viewOfCall(m: Machine, call: CallSite, target?: LibraryValue): Call {
  return new CallView(m, call, target);
}

class CallView implements Call {
  readonly name: string;
  readonly site: Evidence;
  readonly isConditional: boolean;
  readonly positional: Operand[] = [];
  readonly named: [string, Operand][] = [];

  constructor(private readonly m: Machine, private readonly source: CallSite, private readonly target?: LibraryValue) {
    this.name = source.name;
    this.isConditional = m.activation.condition !== undefined;
    this.site = { file: source.scope.file.path, line: source.line };
    for (const argument of source.args) {
      if (argument.key === undefined) this.positional.push(this.view(argument));
      else this.named.push([argument.key, this.view(argument)]);
    }
  }

  private view({ value, node }: Argument): Operand {
    return viewOf(this.m, value, node ? { ...this.site, line: node.line } : this.site, node, this.source.scope);
  }

  get path(): string[] {
    return this.source.node ? namePath(this.source.node) : [this.name];
  }

  get label(): string {
    return this.source.node ? written(this.source.node) : this.name;
  }

  get ownLabel(): string {
    const { node } = this.source;
    if (!node) return this.name;
    const typeArgs = "typeArgs" in node.callee ? node.callee.typeArgs : undefined;
    const callee: Node = { kind: "name", name: this.name, line: node.line, typeArgs };
    const last = node.args.at(-1)?.value;
    const args = last?.kind === "function" && last.yieldsLast ? node.args.slice(0, -1) : node.args;
    return written(args.length > 0 ? { ...node, callee, args } : callee);
  }

  get typeArgs(): Operand[] {
    const { node, scope } = this.source;
    const nodes = node && "typeArgs" in node.callee ? node.callee.typeArgs : undefined;
    return nodes?.map((it) => viewOfNode(this.m, it, scope)) ?? [];
  }

  get writtenTypes(): Type[] {
    const { m, source: { node } } = this;
    const nodes = node && "typeArgs" in node.callee ? node.callee.typeArgs : undefined;
    const block = nodes && spotOf(m.symbols, this.site.file, node!)?.block;
    return block ? nodes.map((it) => viewOfType(m, writtenType(m.symbols, it, block))) : [];
  }

  get origin(): string | undefined {
    return this.target?.origin;
  }

  get receiver(): Operand {
    const { receiver, node } = this.source;
    return this.view({
      value: receiver ?? this.target?.from ?? ABSENT,
      node: node?.callee.kind === "member" ? node.callee.of : undefined,
    });
  }

  get callee(): Operand {
    return this.view({ value: this.source.target ?? ABSENT });
  }

  get caller(): Declaration | undefined {
    let frame = this.m.activation.frame;
    while (frame && !frame.callee.node.name) frame = frame.caller;
    return frame && viewOfDefinition(this.m, frame.callee);
  }

  at(...where: Where[]): Operand {
    for (const place of where) {
      const found = typeof place === "number" ? this.positional.at(place) : this.byName(place);
      if (found?.exists) return found;
    }
    return this.view({ value: ABSENT });
  }

  /** A keyword argument, or a key of an options object. */
  private byName(name: string): Operand | undefined {
    const named = this.named.find(([key]) => key === name)?.[1];
    if (named || !this.m.language.optionsInObjects) return named;
    const isOptions = (operand: Operand, index: number) => {
      const node = this.source.args.filter(({ key }) => key === undefined)[index]?.node;
      return node?.kind !== "function" && node?.kind !== "literal" &&
        (operand.kind === "object" || operand.kind === "library");
    };
    return this.positional.filter(isOptions).map((options) => options.get(name)).find(({ exists }) => exists);
  }

  prefixes(...where: Where[]): Text[] {
    const given = this.at(...where);
    // At a position, what a library makes may be middleware. Under a prefix's name it is a text that is not known.
    const isNamed = () => where.some((it) => typeof it === "string" && /prefix/i.test(it) && this.at(it).exists);
    const isText = given.kind === "text" || given.kind === "unknown" ||
      (given.kind === "library" && (!given.call || isNamed())) ||
      (given.kind === "list" && given.items.length > 0 && given.items.every(({ kind }) => kind === "text"));
    return isText ? given.texts : [[""]];
  }
}
