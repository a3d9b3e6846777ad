import { parse, type ParseError, parseTree, printParseErrorCode, visit } from "npm:jsonc-parser@3.3.1";
import { Data, FormatError, withinDepth } from "./data.ts";
import type { Layout } from "./layout.ts";
import { lineFinder } from "./lines.ts";

type JsonNode = NonNullable<ReturnType<typeof parseTree>>;
type JsonPath = (string | number)[];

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

/** The plain value of JSON that may hold comments and trailing commas. */
export function parseJsonValue(text: string): unknown {
  return parseJson(text).exists ? parse(text) : undefined;
}

/** Indented JSON with the comments of an earlier version, each above its value or above the nearest that remains. */
export function withCommentsOf(earlier: string, json: string): string {
  const lineOf = new Map<string, number>();
  visitValues(json, (path, line) => lineOf.set(JSON.stringify(path), line));
  const lines = json.split("\n");
  const above = lines.map((): string[] => []);
  const place = (comment: string, path: JsonPath) => {
    while (!lineOf.has(JSON.stringify(path))) path = path.slice(0, -1);
    const line = lineOf.get(JSON.stringify(path))!;
    above[line]!.push(/^ */.exec(lines[line]!)![0] + comment);
  };
  let last: { path: JsonPath; line: number } | undefined;
  const waiting: string[] = [];
  visitValues(earlier, (path, line) => {
    for (const comment of waiting.splice(0)) place(comment, path);
    last = { path, line };
  }, (comment, line) => last?.line === line ? place(comment, last.path) : waiting.push(comment));
  for (const comment of waiting) place(comment, []);
  return lines.flatMap((line, index) => [...above[index]!, line]).join("\n");
}

function visitValues(
  text: string,
  onValue: (path: JsonPath, line: number) => void,
  onComment?: (comment: string, line: number) => void,
): void {
  const onStart = (_offset: number, _length: number, line: number, _column: number, path: () => JsonPath) =>
    void onValue(path(), line);
  visit(text, {
    onObjectBegin: onStart,
    onArrayBegin: onStart,
    onLiteralValue: (_value, ...place) => onStart(...place),
    onComment: (offset, length, line) => onComment?.(text.slice(offset, offset + length), line),
  }, { allowTrailingComma: true });
}

function describe({ error }: ParseError): string {
  return printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
}
