// What a file exports, where a language does that by assigning to `exports` and `module.exports`.
import { lastName, namePath, type Node } from "../ir/nodes.ts";
import type { Block, Referent } from "./block.ts";
import { entryOf, memberOf, named, resolve } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";

/** Stands for the name of an export that replaces all the others. */
const WHOLE = "";
const RE_EXPORTS = /export \*|module\.exports =/;

function assignedIn(s: Symbols, top: Block): Map<string, Node> {
  return s.remember("assigned exports", top, new Map(), () => {
    const assigned = new Map<string, Node>();
    for (let node of top.statements()) {
      // `exports = module.exports = f` assigns twice.
      for (; node.kind === "assign"; node = node.value) {
        const name = exportedAs(namePath(node.target));
        if (name !== undefined) assigned.set(name, lastValue(node.value));
      }
    }
    return assigned;
  });
}

function lastValue(node: Node): Node {
  return node.kind === "assign" ? lastValue(node.value) : node;
}

function exportedAs(path: string[]): string | undefined {
  const [holder, name = WHOLE, more] = path[0] === "module" ? path.slice(1) : path;
  return holder === "exports" && path.length > 1 && more === undefined ? name : undefined;
}

/** The function, class or variable that an import of a file gives as a whole. */
export function wholeExport(s: Symbols, path: string): Referent | undefined {
  if (!s.sources.has(path) || !s.sources.text(path).includes("module.exports")) return undefined;
  const top = s.top(path);
  const value = assignedIn(s, top).get(WHOLE);
  return value && value.kind !== "record" ? named(s, "default", value, top) : undefined;
}

export function exportNamed(s: Symbols, top: Block, name: string): Referent | undefined {
  const assigned = assignedIn(s, top);
  const own = assigned.get(name);
  if (own) return named(s, name, own, top);
  return entryOf(s, assigned.get(WHOLE), name, top) ??
    (name === "default" ? { kind: "module", path: top.file } : reExported(s, top, name));
}

/** A file that cannot have the name is not parsed. */
function reExported(s: Symbols, top: Block, name: string): Referent | undefined {
  for (const { of, into } of top.wildcards) {
    const source = lastName(into) === "exports" ? resolve(s, of, top) : undefined;
    if (source?.kind !== "module") continue;
    const text = s.sources.text(source.path);
    const found = text.includes(name) || RE_EXPORTS.test(text) ? memberOf(s, source, name) : undefined;
    if (found) return found;
  }
}
