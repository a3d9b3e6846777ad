// The keys of a schema in Zod, Joi, Yup, Valibot or envalid, in a script that has all variables checked by one.
import { childrenOf, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import type { Block } from "../../code/symbols/block.ts";
import { originOf } from "../../code/symbols/constants.ts";
import { spotsNear } from "../../code/symbols/hinted_spots.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { VariableRead } from "../findings.ts";

const KEY_HINT = /\b[A-Z][A-Z\d_]{1,80}["']?: /g;
const KEY = /^[A-Z][A-Z\d_]+$/;
const LIBRARY = /^(zod|valibot|(@hapi\/)?joi|yup|envalid)\b/;
/** The usual names of their builders, which a project may import from a module of its own. */
const BUILDER = /^(z|v|[jJ]oi|yup|str|num|bool|port|host|url|email|json)$/;

/** `spots` are those around the file's reads. NestJS hands the variables to its `validationSchema` by itself. */
export function schemaVariables(s: Symbols, file: string, spots: Spot[], handsOverAll: boolean): VariableRead[] {
  if (s.language.id !== "javascript") return [];
  const hasOption = ({ node }: Spot) => entriesOf(node).some(({ key }) => lastName(key) === "validationSchema");
  if (!handsOverAll && !spots.some(hasOption)) return [];
  return spotsNear(s, file, KEY_HINT).flatMap(({ node, block }) =>
    entriesOf(node).flatMap(({ key, value }) =>
      key?.kind === "literal" && KEY.test(lastName(key)) && isSchema(s, value, block)
        ? { name: lastName(key), hasDefault: givesDefault(value), evidence: [{ file, line: key.line }] }
        : []
    )
  );
}

function entriesOf(node: Node): { key?: Node; value: Node }[] {
  return node.kind === "record" ? node.entries : [];
}

function isSchema(s: Symbols, value: Node, block: Block): boolean {
  return (value.kind === "call" && BUILDER.test(namePath(value)[0] ?? "")) ||
    LIBRARY.test(originOf(s, value, block) ?? "");
}

function givesDefault(node: Node): boolean {
  if (node.kind === "function") return false;
  const names = [node.kind === "call" ? node.callee : undefined, ...entriesOf(node).map(({ key }) => key)].map(
    lastName,
  );
  return names.some((name) => /[dD]efault$/.test(name)) || childrenOf(node).some(givesDefault);
}
