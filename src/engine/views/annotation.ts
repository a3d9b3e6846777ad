import { lastName, type Node } from "../../ir/nodes.ts";
import type { Annotation, Args, Operand } from "../../model/views.ts";
import { asDeclared } from "../classes.ts";
import { evaluateArguments } from "../evaluate.ts";
import type { Machine } from "../machine.ts";
import type { Scope } from "../scope.ts";
import type { CallSite } from "../values.ts";
import { viewOfCall } from "./args.ts";
import { viewOfNode } from "./operand.ts";
import { written } from "./written.ts";

const MAX_COMPOSITION_DEPTH = 3;

/** An annotation's name. C# lets `Attribute` be left off its end. */
export function annotationName(node: Node): string {
  return lastName(node).replace(
    /(?<=.)Attribute$/,
    (suffix) => /^(Model|Request|Session)Attribute$/.test(lastName(node)) ? suffix : "",
  );
}

export function viewOfAnnotation(m: Machine, node: Node, scope: Scope): Annotation {
  const call = node.kind === "call" ? node : undefined;
  const args = asDeclared(m, scope, () => evaluateArguments(m, call?.args ?? [], scope));
  const site: CallSite = { name: annotationName(node), args, node: call, scope, line: node.line };
  return changed(viewOfCall(m, site), {
    value: viewOfNode(m, node, scope),
    written: written(node).replace(/\(\)$/, ""),
  });
}

/** A view with some properties replaced. */
function changed(view: Args, properties: Partial<Annotation>): Annotation {
  return Object.create(view, Object.getOwnPropertyDescriptors(properties));
}

/**
 * The annotations of some names inside one that the project defines: those on its class, the one that its class
 * extends, or those that its function returns.
 */
export function composedIn(m: Machine, node: Node, scope: Scope, names: string[]): Annotation[] {
  const type = viewOfNode(m, node.kind === "call" ? node.callee : node, scope);
  const declaration = type.kind === "library" ? undefined : type.declaration;
  if (!declaration || composing.length >= MAX_COMPOSITION_DEPTH || composing.includes(node)) return [];
  composing.push(node);
  try {
    const outer = viewOfAnnotation(m, node, scope);
    if (declaration.kind === "function") {
      return m.language.id === "javascript" ? returned(outer.value, names, outer) : [];
    }
    if (declaration.has("annotation")) return declaration.annotated(...names).map((inner) => overlay(inner, outer));
    const base = declaration.base(...names, ...names.map((name) => `${name}Attribute`));
    if (!base) return [];
    const made = viewOfNode(
      m,
      node.kind === "call" ? node : { kind: "call", callee: node, args: [], line: node.line },
      scope,
    );
    return [
      changed(made.chain[0] ?? outer, { name: base.name.replace(/Attribute$/, ""), value: made, site: outer.site }),
    ];
  } finally {
    composing.pop();
  }
}

const composing: Node[] = [];

/** The inner annotation, under the arguments of the outer one. */
function overlay(inner: Annotation, outer: Annotation): Annotation {
  const at: Annotation["at"] = (...where) => outer.at(...where).exists ? outer.at(...where) : inner.at(...where);
  return changed(inner, { at, site: outer.site });
}

function returned(value: Operand, names: string[], outer: Annotation, depth = 0): Annotation[] {
  const call = value.chain.at(-1);
  if (!call || depth > MAX_COMPOSITION_DEPTH) return [];
  if (names.includes(call.name)) return [changed(call, { value, site: outer.site })];
  return call.positional.flatMap((argument) => argument.items).flatMap((item) =>
    returned(item, names, outer, depth + 1)
  );
}
