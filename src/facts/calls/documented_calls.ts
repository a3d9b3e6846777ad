// The calls of a client that a build generates from an API document. Its code is not in the tree, but each of its
// methods is named after an operation's ID.
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { apiDocuments } from "../endpoints/witnesses/api_documents.ts";
import { byEnding, methodKey, type Operation } from "../endpoints/witnesses/operation.ts";
import type { Findings, FoundCall } from "../findings.ts";

const CLIENT_CALL = /(?:[aA]pi|API|[cC]lient)(?:\(\))?\s{0,40}(?:\.|->)(\w{1,100})\(/g;
/** What generators add to the name of a method's other forms. */
const FORM = /(?:_?[aA]sync|WithHttpInfo|_with_http_info|Raw)$/;
/** Fewer names of operations may occur in a project by chance. */
const LEAST_OPERATIONS = 3;

interface Use {
  operation: Operation;
  base: string;
  at: Evidence;
}

export function documentedCalls(tree: Tree, map: ProjectMap, { calls, endpoints }: Findings): FoundCall[] {
  // A service may offer an operation as an RPC too, and a stub's method has the same name.
  const rpcs = endpoints.filter(({ method }) => method === "RPC").map(({ path }) => methodKey(path.split("/").at(-1)!));
  const named = usesIn(tree, rpcs);
  if (named.length === 0) return [];
  const [speltAs, servedAs] = [byEnding(calls), byEnding(endpoints)];
  return [...groupBy(named, ({ at }) => map.projectOf(at.file))].flatMap(([project, all]) => {
    // A server's own operations are often named as the methods of the libraries behind them are.
    const uses = all.filter(({ operation }) => !servedAs(operation).some(({ found }) => found.project === project));
    const operations = [...new Set(uses.map(({ operation }) => operation))];
    const isClientRead = 2 * operations.filter((it) => speltAs(it).length > 0).length > operations.length;
    return operations.length < LEAST_OPERATIONS || isClientRead ? [] : uses.map((it) => callOf(it, project));
  });
}

function usesIn(tree: Tree, otherNames: string[]): Use[] {
  const all = apiDocuments(tree).flatMap(({ base, operations }) =>
    operations.map((operation) => ({ base, operation }))
  );
  const named = groupBy(all, ({ operation }) => methodKey(operation.entry?.data.get("operationId").text ?? ""));
  for (const name of ["", ...otherNames]) named.delete(name);
  if (named.size === 0) return [];
  const code = tree.files.filter(isCode).map(({ path }) => path);
  return searchCode(tree, code, CLIENT_CALL).flatMap(({ match: [, name], at }) => {
    const hasSeveralWords = /[a-z][A-Z_]/.test(name!);
    const [first, ...others] = hasSeveralWords && named.get(methodKey(name!.replace(FORM, ""))) || [];
    return first && others.every(({ operation }) => operation.path === first.operation.path) ? { ...first, at } : [];
  });
}

function callOf({ operation: { method, path, at: documentedAt }, base, at }: Use, project: string): FoundCall {
  const evidence = [at, documentedAt];
  return { method, path: base + path, base: "?", project, evidence, sentAt: at, uncertain: ["documented"] };
}
