// The messages and enums of proto files. https://protobuf.dev/reference/protobuf/proto3-spec/#message_definition
import type { Evidence } from "../../inventory/types.ts";
import { type Token, tokenize } from "./proto_tokens.ts";

/** A field of a message. For a map, `type` is that of its values. */
export interface ProtoField {
  name: string;
  jsonName: string;
  type: string;
  form: "single" | "repeated" | "map";
  required: boolean;
  readOnly?: true;
  writeOnly?: true;
  deprecated?: true;
  comment?: string;
}

/** A message, or an enum with its `values`. */
export interface ProtoType {
  /** With its package and the messages around it. */
  fullName: string;
  /** Without its package. */
  name: string;
  fields: ProtoField[];
  values?: string[];
  comment?: string;
  at: Evidence;
}

/** What one file declares. */
export interface ProtoFile {
  package: string;
  types: ProtoType[];
}

const MAX_NESTING = 32;
const NO_MEMBER = /^(option|reserved|extensions)$/;
const LABEL = /^(optional|required|repeated)$/;

export function readProtoFile(text: string, file: string): ProtoFile {
  const result: ProtoFile = { package: "", types: [] };
  // By depth, the type whose members stand there. A `oneof` repeats its message, and any other block has none.
  const open: (ProtoType | undefined)[] = [undefined];
  let statement: Token[] = [];
  for (const token of tokenize(text)) {
    const depth = statement[0]?.depth ?? token.depth;
    const [first, second] = statement;
    const owner = open[depth];
    if (token.depth > depth || !/^[{};]$/.test(token.text)) statement.push(token);
    else if (token.text === "{" && !startsBlock(statement)) continue;
    else if (token.text === "}" && token.depth === depth && first) continue;
    else {
      if (token.text === "{") open[depth + 1] = blockOf(statement, owner, result, file);
      else if (owner && first && !NO_MEMBER.test(first.text)) addMember(owner, statement);
      else if (first?.text === "package" && second) result.package = second.text;
      statement = [];
    }
  }
  return result;
}

/** Any other brace opens the value of an option. */
function startsBlock(statement: Token[]): boolean {
  const keyword = statement[0]?.text ?? "";
  const isNamed = statement.length === 2 && /^(message|enum|oneof|service|extend)$/.test(keyword);
  return isNamed || keyword === "rpc" || (statement.length === 4 && statement[1]!.text === "group");
}

function blockOf(statement: Token[], owner: ProtoType | undefined, result: ProtoFile, file: string) {
  const [{ text: keyword, line, depth, comment }, own] = statement as [Token, Token];
  if (keyword === "oneof") return owner;
  if ((keyword !== "message" && keyword !== "enum") || depth > MAX_NESTING) return undefined;
  const name = owner ? `${owner.name}.${own.text}` : own.text;
  const fullName = result.package ? `${result.package}.${name}` : name;
  const type = { fullName, name, fields: [], values: keyword === "enum" ? [] : undefined, comment, at: { file, line } };
  result.types.push(type);
  return type;
}

function addMember({ values, fields }: ProtoType, statement: Token[]): void {
  const words = statement.map(({ text }) => text);
  if (values) return void values.push(words[0]!);
  const label = LABEL.test(words[0]!) ? words[0] : undefined;
  const isMap = words[0] === "map" && /^\d/.test(words[4] ?? "");
  const [type, name, number, ...options] = words.slice(isMap ? 2 : label ? 1 : 0);
  if (!type || !name || !number) return;
  const valueOf = (option: string) => options.includes(option) ? options[options.indexOf(option) + 1] : undefined;
  // https://google.aip.dev/203
  const behaves = (way: string) => options.includes(way) || undefined;
  fields.push({
    name,
    jsonName: valueOf("json_name")?.slice(1, -1) ?? name.replace(/_+(.?)/g, (_, letter) => letter.toUpperCase()),
    type,
    form: isMap ? "map" : label === "repeated" ? "repeated" : "single",
    required: label === "required" || behaves("REQUIRED") || valueOf(".required") === "true",
    readOnly: behaves("OUTPUT_ONLY"),
    writeOnly: behaves("INPUT_ONLY"),
    deprecated: valueOf("deprecated") === "true" || undefined,
    comment: statement[0]!.comment,
  });
}
