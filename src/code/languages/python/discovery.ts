// Code that finds modules by their names or their files. Its paths and names are lowered to standard functions on text.
import { baseName, folderOf, stemOf } from "../../../folder/paths.ts";
import { lastName, type Node } from "../../ir/nodes.ts";
import type { Syntax } from "../lowerer.ts";
import type { PythonLowerer } from "./lowerer.ts";

function standard(l: PythonLowerer, at: Syntax, module: string, name: string, ...args: Node[]): Node {
  return l.call(l.member(l.import(at, module), name), args);
}

/** The names by which a module knows itself. */
export function ownName(at: Syntax, l: PythonLowerer): Node | undefined {
  const name = l.text(at);
  if (name === "__file__") return l.literal(at, `/${l.path}`);
  if (name === "__path__") return l.list(at, [{ value: l.literal(at, `/${folderOf(l.path)}`) }]);
  // A module may be run as `__main__`, so a comparison with its name stays open.
  if (!/^__(name|package)__$/.test(name) || at.parent?.type === "comparison_operator") return undefined;
  const isPackage = name === "__package__" || baseName(l.path) === "__init__.py";
  return l.member(l.import(at, isPackage ? "." : `.${stemOf(l.path)}`), "__name__");
}

/** A property of a `Path`. */
export function pathProperty(at: Syntax, l: PythonLowerer, path: Node, name: string): Node | undefined {
  if (name === "parent") return standard(l, at, "os.path", "dirname", path);
  return name === "stem" ? standard(l, at, "os.path", "basename", path, l.literal(at, ".py")) : undefined;
}

export function joinedPath(at: Syntax, l: PythonLowerer, ...pieces: Node[]): Node {
  return standard(l, at, "os.path", "join", ...pieces);
}

export function subclassesOf(at: Syntax, l: PythonLowerer, type: Node): Node {
  return standard(l, at, "builtins", "__subclasses__", type);
}

/** A method of a `Path`, or a test of what a module holds. */
export function discoveryCall(at: Syntax, l: PythonLowerer, callee: Node, args: Node[]): Node | undefined {
  const name = lastName(callee);
  if (callee.kind === "name") return name === "isinstance" ? standard(l, at, "builtins", name, ...args) : undefined;
  if (callee.kind !== "member" || lastName(callee.of) === "glob") return undefined;
  const matching = (...pattern: Node[]) => standard(l, at, "glob", "glob", joinedPath(at, l, callee.of, ...pattern));
  if (name === "glob") return matching(...args);
  if (name === "rglob") return matching(l.literal(at, "**"), ...args);
  if (name === "iterdir") return matching(l.literal(at, "*"));
  return /^(resolve|absolute|as_posix)$/.test(name) && args.length === 0 ? callee.of : undefined;
}
