// The scopes of a file, as they are written. No code runs here.
import {
  type BindNode,
  childrenOf,
  type ClassNode,
  type FunctionNode,
  type Node,
  type Param,
  type TypeParam,
} from "../ir/nodes.ts";

/** The same for a declaration in every scan of a tree, such as `src/users.ts#UserService.find`. */
export type SymbolId = string;

/** Something that the scanned code declares. There is one object for each, so they can be compared. */
export type CodeSymbol =
  & {
    name: string;
    /** The block that declares it. */
    block: Block;
    /** Kept here by `blockOf`. */
    inside?: Block;
  }
  & (
    | { kind: "class"; node: ClassNode }
    | { kind: "function"; node: FunctionNode }
    /** Also a field, a case of an enum and an alias of a type. */
    | { kind: "variable"; node: BindNode }
    | { kind: "parameter"; node: Param }
    | { kind: "type parameter"; node: TypeParam }
  );

export type SymbolOf<Kind extends CodeSymbol["kind"]> = Extract<CodeSymbol, { kind: Kind }>;

/** Something of a library, by the name of its import with the members after it. */
export interface Origin {
  kind: "library";
  origin: string;
}

/** What a name can refer to. */
export type Referent = CodeSymbol | Origin | { kind: "module"; path: string };

/** What holds a block: a class, a function, a generic alias, or a module inside a file. */
export type Holder = SymbolOf<"class" | "function" | "variable">;

const HOLDS_EXPRESSIONS = new Set(["bind", "assign", "return", "call", "member", "record", "list", "op"]);

/** A file, a class's body or a function's. Its inner blocks of statements belong to it. */
export class Block {
  #declared: Map<string, CodeSymbol[]> | undefined;
  readonly #wildcards: Extract<Node, { kind: "wildcard" }>[] = [];
  readonly #symbols = new Map<Node, CodeSymbol>();

  constructor(
    readonly file: string,
    readonly statements: () => Node[],
    readonly holder?: Holder,
  ) {}

  get parent(): Block | undefined {
    return this.holder?.block;
  }

  /** Its symbols by name. Overloads, and variables that are declared again, are in the order of the text. */
  get declared(): Map<string, CodeSymbol[]> {
    if (this.#declared) return this.#declared;
    this.#declared = new Map();
    for (const symbol of this.signature) this.#add(symbol.name, symbol);
    this.#collect(this.statements());
    return this.#declared;
  }

  #signature: CodeSymbol[] | undefined;

  /** The type parameters and the parameters. Asking lowers no body. */
  get signature(): CodeSymbol[] {
    if (this.#signature) return this.#signature;
    const node = this.holder?.node;
    const params = node?.kind === "function" ? [...node.receiver ? [node.receiver] : [], ...node.params] : [];
    return this.#signature = [
      ...(node?.typeParams ?? []).map((it): CodeSymbol => ({
        kind: "type parameter",
        name: it.name,
        node: it,
        block: this,
      })),
      ...params.map((it): CodeSymbol => ({ kind: "parameter", name: it.name, node: it, block: this })),
    ];
  }

  /** The statements that make another value's members visible. */
  get wildcards(): Extract<Node, { kind: "wildcard" }>[] {
    return this.declared && this.#wildcards;
  }

  /** The symbol of a declaration or a closure that stands in this block. A binding of a function is that function. */
  symbolOf(node: ClassNode): SymbolOf<"class">;
  symbolOf(node: FunctionNode): SymbolOf<"function">;
  symbolOf(node: BindNode | FunctionNode | ClassNode): Holder;
  symbolOf(node: BindNode | FunctionNode | ClassNode): CodeSymbol {
    if (node.kind === "bind" && (node.value?.kind === "function" || node.value?.kind === "class")) {
      return this.symbolOf(node.value);
    }
    const known = this.#symbols.get(node);
    if (known) return known;
    const symbol = {
      kind: node.kind === "bind" ? "variable" : node.kind,
      name: node.name,
      node,
      block: this,
      inside: undefined,
    };
    return this.#symbols.set(node, symbol as CodeSymbol).get(node)!;
  }

  /** A value as a variable of a name, for an export or an entry that no statement declares. */
  symbolFor(name: string, value: Node): CodeSymbol {
    if (value.kind === "function" || value.kind === "class") return this.symbolOf(value);
    if (!this.#symbols.has(value)) this.#symbols.set(value, this.symbolOf(variable(name, value)));
    return this.#symbols.get(value)!;
  }

  #add(name: string, symbol: CodeSymbol): void {
    if (!this.#declared!.get(name)?.push(symbol)) this.#declared!.set(name, [symbol]);
  }

  #collect(statements: Node[]): void {
    const isClass = this.holder?.kind === "class";
    const isFunction = this.holder?.kind === "function";
    for (const node of statements) {
      // An expression may hold a block, as in `let user = match found { Some(it) => it, … }`.
      if (isFunction && HOLDS_EXPRESSIONS.has(node.kind) && !isModule(node)) this.#collect(childrenOf(node));
      if (node.kind === "bind" || (isClass && (node.kind === "function" || node.kind === "class"))) {
        this.#add(node.name, this.symbolOf(node));
      } else if (node.kind === "wildcard") this.#wildcards.push(node);
      else if (node.kind === "branch") this.#collect([node.test, ...node.then, ...node.else]);
      else if (node.kind === "opaque") this.#collect(node.children);
      else if (node.kind === "loop") this.#collect([...loopVariables(node), ...node.body]);
    }
  }
}

/** Whether a node is a module inside a file. Its value is a block, which ends in a record of its items. */
export function isModule(node: Node | undefined): boolean {
  return node?.kind === "bind" && node.modifiers.includes("module");
}

function statementsOf({ node }: Holder): () => Node[] {
  if (node.kind === "bind") return () => itemsOfModule(node);
  return node.kind === "class" ? node.members : node.body ?? (() => []);
}

function itemsOfModule(node: BindNode): Node[] {
  return isModule(node) && node.value?.kind === "branch" ? node.value.then.slice(0, -1) : [];
}

function variable(name: string, value: Node): BindNode {
  return { kind: "bind", name, value, line: value.line, annotations: [], modifiers: [] };
}

/** An item has the type of the collection's first. */
function loopVariables({ item, key, over, line }: Extract<Node, { kind: "loop" }>): Node[] {
  const first = variable(item, { kind: "member", line, of: over, key: { kind: "literal", line, value: 0 } });
  return key ? [first, variable(key, { kind: "opaque", line, children: [] })] : [first];
}

/** The block inside a class, a function or an alias. */
export function blockOf(holder: Holder): Block {
  return holder.inside ??= new Block(holder.block.file, statementsOf(holder), holder);
}

/** The nearest class or function around a block, the block's own included. */
export function enclosing<Kind extends "class" | "function">(
  block: Block | undefined,
  kind: Kind,
): SymbolOf<Kind> | undefined {
  return block && (block.holder?.kind === kind ? block.holder as SymbolOf<Kind> : enclosing(block.parent, kind));
}

export function isSymbol(referent: Referent | undefined): referent is CodeSymbol {
  return referent !== undefined && "node" in referent;
}

export function idOf({ name, block, node }: CodeSymbol): SymbolId {
  const own = name || `@${"line" in node ? node.line : 0}`;
  return block.holder ? `${idOf(block.holder)}.${own}` : `${block.file}#${own}`;
}
