import { type Arg, lastName, type Node } from "../../ir/nodes.ts";

const MAX_ARGUMENTS = 4;
const MAX_LITERAL_LENGTH = 80;
/** Only what is given to these can be shown: any other string could be a secret. */
const NAMES_A_RIGHT =
  /role|permi|scope|authoriz|polic|granted|secured|^can$|^auth$|abilit|authenticate$|access|guard$/i;

/** An expression as a reader would know it, without bodies, and without literals that could be secrets. */
export function written(node: Node, showsLiterals = false, depth = 0): string {
  if (depth > 6) return "…";
  const inner = (child: Node) => written(child, showsLiterals, depth + 1);
  const typeArgs = "typeArgs" in node && node.typeArgs ? `<${node.typeArgs.map(inner).join(", ")}>` : "";
  switch (node.kind) {
    case "literal":
      if (typeof node.value !== "string") return String(node.value);
      return showsLiterals && node.value.length <= MAX_LITERAL_LENGTH ? `"${node.value}"` : "…";
    case "name":
      return node.name === "Array" && node.typeArgs?.length === 1
        ? `${inner(node.typeArgs[0]!)}[]`
        : node.name + typeArgs;
    case "import":
      return lastName(node) + typeArgs;
    case "member":
      return (node.of.kind === "name" && node.of.name === "this" ? "" : `${inner(node.of)}.`) +
        (lastName(node) || "…") + typeArgs;
    case "call":
      return `${inner(node.callee)}(${listed(node.args, NAMES_A_RIGHT.test(lastName(node)), depth)})`;
    case "list":
      return `[${listed(node.items, showsLiterals, depth)}]`;
    case "op":
      return node.op === "union"
        ? node.operands.map(inner).join(" | ")
        : node.op === "address"
        ? inner(node.operands[0]!)
        : "…";
    case "cast":
      return inner(node.value);
    case "record":
      return node.of ? inner(node.of) : "…";
    case "function":
    case "class":
      return node.name || "anonymous";
    default:
      return "…";
  }
}

function listed(args: Arg[], showsLiterals: boolean, depth: number): string {
  const parts = args.slice(0, MAX_ARGUMENTS).map(({ key, value }) => {
    const shown = value.kind === "function"
      ? "…"
      : written(value, showsLiterals && !/secret|key|pass|token/i.test(lastName(key)), depth + 1);
    return key && shown !== "…" ? `${lastName(key)} = ${shown}` : shown;
  });
  if (args.length > MAX_ARGUMENTS) parts.push("…");
  return parts.filter((part, index) => part !== "…" || parts[index - 1] !== "…").join(", ");
}
