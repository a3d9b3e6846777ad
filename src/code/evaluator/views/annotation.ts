import type { Annotation, Args, Declaration, Operand } from "../../adapter/views.ts";
import { lastName, namePath, type Node } from "../../ir/nodes.ts";
import { asDeclared } from "../classes.ts";
import { evaluateArguments } from "../evaluate.ts";
import type { Machine } from "../machine.ts";
import type { Scope } from "../scope.ts";
import { type CallSite, lastSegment } from "../values.ts";
import { viewOfCall } from "./args.ts";
import { viewOfNode } from "./operand.ts";
import { written } from "./written.ts";

const MAX_COMPOSITION_DEPTH = 3;

/** An annotation's name. C# lets `Attribute` be left off its end. */
export function annotationName(node: Node): string {
  const name = lastName(node);
  const hasSuffix = name.endsWith("Attribute") && !/^(Adapter|Request|Session|)Attribute$/.test(name);
  return hasSuffix ? name.slice(0, -"Attribute".length) : name;
}

/** An annotation has one view, so that what it evaluates to is worked out once. */
export function viewOfAnnotation(m: Machine, node: Node, scope: Scope): Annotation {
  // A class inside a function may be made several times, each with other values.
  if (scope.nearest((it) => it.parent && !it.isClassBody)) return newView(m, node, scope);
  return m.once("annotations", node, () => newView(m, node, scope));
}

function newView(m: Machine, node: Node, scope: Scope): Annotation {
  const call = node.kind === "call" ? node : undefined;
  const args = asDeclared(m, scope, () => evaluateArguments(m, call?.args ?? [], scope));
  const site: CallSite = { name: annotationName(node), args, node: call, scope, line: node.line };
  return Object.defineProperties(viewOfCall(m, site) as Args, {
    value: { value: viewOfNode(m, node, scope) },
    path: { get: () => namePath(node) },
    label: { get: () => written(node).replace(/\(\)$/, "") },
  }) as Annotation;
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
  if (!m.language.composesAnnotations) return [];
  const { declaration, original } = meaningOf(m, node, scope);
  if (original && names.includes(original)) return [changed(viewOfAnnotation(m, node, scope), { name: original })];
  const { composing } = m;
  if (!declaration || composing.length >= MAX_COMPOSITION_DEPTH || composing.includes(node)) return [];
  composing.push(node);
  try {
    if (declaration.has("annotation")) {
      return declaration.annotated(...names).map((inner) => overlay(inner, viewOfAnnotation(m, node, scope)));
    }
    if (declaration.kind === "function" && m.language.composesAnnotations === "function") {
      return among(returnedBy(m, viewOfAnnotation(m, node, scope)), names);
    }
    const base = declaration.kind === "class" && basesByName(m, declaration).find(([name]) => names.includes(name));
    return base ? [asBase(m, node, scope, base[0])] : [];
  } finally {
    composing.pop();
  }
}

/** An annotation under the name of a base of its class, with the arguments that its constructor passes up. */
function asBase(m: Machine, node: Node, scope: Scope, name: string): Annotation {
  const outer = viewOfAnnotation(m, node, scope);
  const made = node.kind === "call"
    ? outer.value
    : viewOfNode(m, { kind: "call", callee: node, args: [], line: node.line }, scope);
  return changed(made.chain[0] ?? outer, { name, value: made, site: outer.site });
}

/** Where the project declares an annotation, or the name that a library's has apart from how it was imported. */
interface Meaning {
  declaration?: Declaration;
  original?: string;
}

/** Adapters ask this of each annotation many times. */
function meaningOf(m: Machine, node: Node, scope: Scope): Meaning {
  return m.once("meanings", node, () => {
    const type = viewOfNode(m, node.kind === "call" ? node.callee : node, scope);
    return type.kind === "library" ? { original: lastSegment(type.origin ?? "") } : { declaration: type.declaration };
  });
}

/** The bases of an annotation's class at any depth, each under its name as an annotation. */
function basesByName(m: Machine, type: Declaration): [name: string, base: Operand][] {
  const bases = () => type.lineage.flatMap((it) => it.bases);
  return m.once("annotation bases", type, () => bases().map((base) => [base.name.replace(/Attribute$/, ""), base]));
}

/** The inner annotation, under the arguments of the outer one. */
function overlay(inner: Annotation, outer: Annotation): Annotation {
  const at: Annotation["at"] = (...where) => outer.at(...where).exists ? outer.at(...where) : inner.at(...where);
  return changed(inner, { at, site: outer.site });
}

/** A library's annotation that a function returns, and those among its arguments. */
interface Returned {
  annotation: Annotation;
  inner(): Returned[];
}

function returnedBy(m: Machine, outer: Annotation): Returned[] {
  function from(value: Operand, depth: number): Returned[] {
    const call = value.chain.at(-1);
    if (!call || depth > MAX_COMPOSITION_DEPTH) return [];
    let inner: Returned[] | undefined;
    return [{
      annotation: changed(call, { value, site: outer.site }),
      inner: () => inner ??= call.positional.flatMap(({ items }) => items).flatMap((item) => from(item, depth + 1)),
    }];
  }
  return m.once("returned annotations", outer, () => from(outer.value, 0));
}

function among(returned: Returned[], names: string[]): Annotation[] {
  return returned.flatMap(({ annotation, inner }) =>
    names.includes(annotation.name) ? annotation : among(inner(), names)
  );
}
