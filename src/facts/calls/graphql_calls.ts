// The root fields that GraphQL operations ask for, in documents and in the strings of any language.
// https://spec.graphql.org/October2021/#sec-Language.Operations
import type { FieldNode, SelectionSetNode } from "npm:graphql@16.11.0/language/ast.js";
import { searchCode } from "../../folder/tree/code_text.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { graphqlParser } from "../endpoints/graphql.ts";
import type { FoundCall } from "../findings.ts";

const OPERATION =
  /(?<=(?:^|["'`}])[ \t]{0,40})(?:query|mutation|subscription)(?: {1,4}\w{1,100})?\s{0,20}(?=\{|\(\s{0,80}\\?\$|@\w)|(?<=\b(?:gql|graphql)\(?`\s{0,80})(?=\{)/gm;
const MAX_LENGTH = 20_000;
const MAX_OPERATIONS_A_FILE = 2000;

export async function graphqlCalls(tree: Tree, map: ProjectMap): Promise<FoundCall[]> {
  const files = tree.files.filter(({ role, language }) =>
    role === "source" && language !== undefined && language !== "SQL"
  );
  const starts = files.flatMap(({ path, language }) => {
    const text = tree.text(path, { quietly: true }) ?? "";
    const mayHaveOne = language === "GraphQL" || /gql|graphql|apollo|urql/i.test(text);
    return mayHaveOne ? searchCode(tree, [path], OPERATION).slice(0, MAX_OPERATIONS_A_FILE) : [];
  });
  if (starts.length === 0) return [];
  const parse = await graphqlParser();
  return starts.flatMap(({ match, at }) => {
    try {
      const [operation] = parse(operationAt(match.input, match.index), { maxTokens: MAX_LENGTH }).definitions;
      if (operation?.kind !== "OperationDefinition") return [];
      return rootFields(operation.selectionSet).map(({ name: { value, loc } }): FoundCall => {
        const sentAt = { file: at.file, line: at.line + loc!.startToken.line - 1 };
        const method = operation.operation.toUpperCase();
        return { method, path: value, project: map.projectOf(at.file), evidence: [sentAt], sentAt };
      });
    } catch {
      // What only starts like an operation is none.
      return [];
    }
  });
}

/** The text up to the brace that closes the selection, without the escapes and interpolations of its language. */
function operationAt(text: string, start: number): string {
  const plain = text.slice(start, start + MAX_LENGTH).replaceAll("${'$'}", "$").replace(
    /[$#]\{[^{}]{0,200}\}/g,
    "__typename",
  )
    .replace(/\\n/g, " ").replace(/\\(["$])/g, "$1");
  let [depth, parentheses] = [0, 0];
  for (const { 0: mark, index } of plain.matchAll(/[{}()]/g)) {
    if (mark === "(" || mark === ")") parentheses += mark === "(" ? 1 : -1;
    else if (parentheses === 0 && (depth += mark === "{" ? 1 : -1) === 0) return plain.slice(0, index + 1);
  }
  return "";
}

function rootFields({ selections }: SelectionSetNode): FieldNode[] {
  return selections.flatMap((it) =>
    it.kind === "InlineFragment" ? rootFields(it.selectionSet) : it.kind === "Field" ? it : []
  )
    .filter(({ name }) => !name.value.startsWith("__"));
}
