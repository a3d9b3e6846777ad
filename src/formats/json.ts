import { type ParseError, parseTree, printParseErrorCode } from "npm:jsonc-parser@3.3.1";
import { Data, FormatError, withinDepth } from "./data.ts";
import type { Layout } from "./layout.ts";
import { lineFinder } from "./lines.ts";

type JsonNode = NonNullable<ReturnType<typeof parseTree>>;

/** Parses JSON, which may hold comments and trailing commas. Empty text gives `Data.NONE`. */
export function parseJson(text: string): Data {
  const lineAt = lineFinder(text);

  function toData(node: JsonNode, line = lineAt(node.offset)): Data {
    const children = node.children ?? [];
    switch (node.type) {
      case "object":
        return new Data(new Map(children.map(toEntry)), line);
      case "array":
        return new Data(children.map((item) => toData(item)), line);
      case "string":
        return new Data(node.value, line);
      case "null":
        return new Data(null, line);
      default:
        return new Data(text.slice(node.offset, node.offset + node.length), line);
    }
  }

  function toEntry(property: JsonNode): [string, Data] {
    const [key, value] = property.children as [JsonNode, JsonNode];
    return [key.value, toData(value, lineAt(key.offset))];
  }

  return withinDepth(() => {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) throw new FormatError(`Invalid JSON: ${describe(errors[0])}`, lineAt(errors[0].offset));
    return root ? toData(root) : Data.NONE;
  });
}

/** Where the values of valid JSON stand. Undefined for a text that holds none. */
export function jsonLayout(text: string): Layout | undefined {
  function toLayout({ type, value, offset, length, children }: JsonNode): Layout {
    const isMap = type === "object";
    return {
      form: children ? "flow" : type === "null" ? "nothing" : "scalar",
      isMap,
      text: type === "string" ? value : undefined,
      start: offset,
      end: offset + length,
      children: (children ?? []).flatMap((child) => isMap ? child.children! : [child]).map(toLayout),
    };
  }
  const root = parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
  return root && toLayout(root);
}

function describe({ error }: ParseError): string {
  return printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
}
