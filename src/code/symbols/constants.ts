// What declarations alone say of a value. No code runs, so asking is cheap.
import { lastName, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol } from "./block.ts";
import { resolve } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";

const MAX_LENGTH = 1000;

/** The string that an expression always is: a literal, a constant of any file, or such strings joined. */
export function constantOf(s: Symbols, node: Node, block: Block): string | undefined {
  if (node.kind === "literal") return typeof node.value === "string" ? node.value : undefined;
  if (node.kind === "cast") return constantOf(s, node.value, block);
  return s.remember("constant", node, undefined, () => {
    if (node.kind === "op" && node.op === "concat") return joined(node.operands.map((it) => constantOf(s, it, block)));
    // A conversion to a string, and the value of an enum's case.
    if (node.kind === "call" && node.args.length === 1 && /^(string|str|String)$/.test(lastName(node))) {
      return constantOf(s, node.args[0]!.value, block);
    }
    if (node.kind === "member" && lastName(node) === "value" && node.of.kind === "member") {
      return constantOf(s, node.of, block);
    }
    const referent = resolve(s, node, block);
    if (referent?.kind === "function") return constantOfGetter(s, referent);
    const value = referent?.kind === "variable" ? referent.node.value : undefined;
    return value && constantOf(s, value, (referent as CodeSymbol).block);
  });
}

function joined(pieces: (string | undefined)[]): string | undefined {
  const text = pieces.join("");
  return pieces.includes(undefined) || text.length > MAX_LENGTH ? undefined : text;
}

function constantOfGetter(s: Symbols, getter: Extract<CodeSymbol, { kind: "function" }>): string | undefined {
  const [only, other] = getter.node.modifiers.includes("getter") ? blockOf(getter).statements() : [];
  return only && !other ? constantOf(s, only.kind === "return" && only.value || only, blockOf(getter)) : undefined;
}

/** The library's value that a chain of names and calls stands for, such as `os.environ` or `System.getenv().get`. */
export function originOf(s: Symbols, node: Node, block: Block): string | undefined {
  return s.remember("origin", node, undefined, () => {
    if (node.kind === "cast") return originOf(s, node.value, block);
    if (node.kind === "op" && node.op === "either") return originOf(s, node.operands[0]!, block);
    if (node.kind === "call") {
      const callee = originOf(s, node.callee, block);
      return callee && `${callee}()`;
    }
    const holder = node.kind === "member" && originOf(s, node.of, block);
    if (holder) return lastName(node) === "default" ? holder : `${holder}.${lastName(node)}`;
    const referent = resolve(s, node, block);
    if (referent?.kind === "library") return referent.origin;
    const isHeld = referent?.kind === "variable" || referent?.kind === "parameter";
    return isHeld && referent.node.value ? originOf(s, referent.node.value, referent.block) : undefined;
  });
}
