// The clients that generators write keep each path in a variable of one name, far from the call that sends it.
import { lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { valuesAt } from "../../code/strings/assignments.ts";
import { spell } from "../../code/strings/spell.ts";
import { Values } from "../../code/strings/values.ts";
import { enclosing } from "../../code/symbols/block.ts";
import { spotsOf } from "../../code/symbols/flow.ts";
import { spotsNear } from "../../code/symbols/hinted_spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { hasOwnWord } from "./address.ts";
import { isVerbName } from "./shapes.ts";
import type { SpeltRequest } from "./spelt_request.ts";

// https://openapi-generator.tech/docs/generators/, https://github.com/RicoSuter/NSwag
const PATH_VARIABLE = /\b(localVarPath|local_var_path|urlBuilder_) ?(?::=|=)/g;

// https://www.zodios.org/docs/api/api-definition
const DESCRIBED_PATH = /\bpath: ?["'`]\//g;

export function generatedRequests(s: Symbols, file: string): SpeltRequest[] {
  const text = s.sources.text(file);
  if (text.includes("@zodios/core")) return describedRequests(s, file);
  return text.includes("new RequestBuilder(") && text.includes("@angular/")
    ? builtRequests(s, file)
    : pathVariables(s, file);
}

// https://github.com/cyclosproject/ng-openapi-gen
/** Each request is built from a verb and from a path that is stored on its function or its class. */
function builtRequests(s: Symbols, file: string): SpeltRequest[] {
  const spots = spotsNear(s, file, /new RequestBuilder\(|(?:\.PATH|Path) = /g);
  const stored = new Map(
    spots.flatMap(({ node }): [string, Node][] =>
      node.kind === "assign"
        ? [[lastName(node.target), node.value]]
        : node.kind === "bind" && node.value
        ? [[node.name, node.value]]
        : []
    ),
  );
  return spots.flatMap(({ node }) => {
    if (node.kind !== "call" || !namePath(node).includes("RequestBuilder")) return [];
    const [path, method] = [stored.get(lastName(node.args[1]?.value)), lastName(node.args[2]?.value)];
    if (path?.kind !== "literal" || !isVerbName(method)) return [];
    const address = [{ text: lastName(path), at: { file, line: path.line } }];
    return { method: method.toUpperCase(), address, mayHaveBase: true, chain: [{ file, line: node.line }] };
  });
}

/** Zodios makes a client of a list of verbs and paths. */
function describedRequests(s: Symbols, file: string): SpeltRequest[] {
  return spotsNear(s, file, DESCRIBED_PATH).flatMap(({ node, block }) => {
    const entry = (name: string) =>
      node.kind === "record" ? node.entries.find(({ key }) => lastName(key) === name)?.value : undefined;
    const [method, path] = [lastName(entry("method")), entry("path")];
    if (!path || !isVerbName(method)) return [];
    const request = { method: method.toUpperCase(), mayHaveBase: true, chain: [{ file, line: path.line }] };
    return spell(new Values(s), { node: path, block }).map((address) => ({ ...request, address }));
  });
}

function pathVariables(s: Symbols, file: string): SpeltRequest[] {
  return spotsNear(s, file, PATH_VARIABLE).flatMap(({ node, block }) => {
    const holder = enclosing(block, "function");
    if (node.kind !== "bind" || !holder || `${node.name} =`.search(PATH_VARIABLE) !== 0) return [];
    const method = spotsOf(s, holder).map(({ node }) => verbOf(node)).find(Boolean);
    const atEnd: Node = { kind: "name", name: node.name, line: Infinity };
    const values = valuesAt(s, block.symbolOf(node), atEnd) ?? [];
    const address = values.flatMap((it) => spell(new Values(s), it)).find(hasOwnWord);
    return method && address ? { method, address, mayHaveBase: true, chain: [{ file, line: node.line }] } : [];
  });
}

function verbOf(node: Node): string | undefined {
  const name = lastName(node);
  const isConstant = node.kind === "member" && /Method$/.test(lastName(node.of));
  const word = node.kind === "literal" && (name === name.toUpperCase()) || isConstant
    ? name
    : /^Method(\w+)/.exec(name)?.[1];
  return word && isVerbName(word) ? word.toUpperCase() : undefined;
}
