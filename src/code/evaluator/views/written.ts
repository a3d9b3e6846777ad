import { namesRight, takerOfKeyword, takesCredentials } from "../../../inventory/secrets/guard_arguments.ts";
import { type Arg, lastName, type Node } from "../../ir/nodes.ts";

const MAX_ARGUMENTS = 4;
const MAX_LITERAL_LENGTH = 80;
const SMALLEST_PIN = 1000;

/** What takes a literal: a function or a keyword, and the strings that it was given before. */
interface Taker {
  name: string;
  earlier: string[];
}

/** An expression as a reader would know it, without bodies, and with no strings but those that name a right. */
export function written(node: Node, taker: Taker = { name: "", earlier: [] }, depth = 0): string {
  if (depth > 6) return "…";
  const inner = (child: Node) => written(child, taker, depth + 1);
  const typeArgs = "typeArgs" in node && node.typeArgs ? `<${node.typeArgs.map(inner).join(", ")}>` : "";
  switch (node.kind) {
    case "literal":
      return node.secretName ? "…" : literal(node.value, taker);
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
      return `${inner(node.callee)}(${listed(node.args, { name: lastName(node), earlier: [] }, depth)})`;
    case "list":
      return `[${listed(node.items, taker, depth)}]`;
    case "op":
      return node.op === "union"
        ? node.operands.map(inner).join(" | ")
        : node.op === "address"
        ? inner(node.operands[0]!)
        : "…";
    case "type":
      if (node.form === "function") return "…";
      return node.form === "map" ? `Map<${node.parts.map(inner).join(", ")}>` : `(${node.parts.map(inner).join(", ")})`;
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

function literal(value: string | number | boolean | null, { name, earlier }: Taker): string {
  if (typeof value === "number" && value >= SMALLEST_PIN && takesCredentials(name)) return "…";
  if (typeof value !== "string") return String(value);
  const isShown = value.length <= MAX_LITERAL_LENGTH && namesRight(name, value, earlier);
  earlier.push(value);
  return isShown ? `"${value}"` : "…";
}

function listed(args: Arg[], taker: Taker, depth: number): string {
  const parts = args.slice(0, MAX_ARGUMENTS).map(({ key, value }) => {
    const keyword = lastName(key);
    const own = keyword ? { name: takerOfKeyword(taker.name, keyword), earlier: [] } : taker;
    const shown = value.kind === "function" ? "…" : written(value, own, depth + 1);
    return key && shown !== "…" ? `${keyword} = ${shown}` : shown;
  });
  if (args.length > MAX_ARGUMENTS) parts.push("…");
  return parts.filter((part, index) => part !== "…" || parts[index - 1] !== "…").join(", ");
}
