// Files as values: running a top level once, and following imports.
import type { Target } from "../ir/language.ts";
import type { Node } from "../ir/nodes.ts";
import { defaultWordOf } from "../ir/text.ts";
import { evaluate, execute } from "./evaluate.ts";
import { isUnderway, type Machine } from "./machine.ts";
import { memberOf, memberOfAny } from "./members.ts";
import { textsOf } from "./operators.ts";
import { Root, Scope, startAt } from "./scope.ts";
import type { SourceFile } from "./source_files.ts";
import { NULL, oneOf, textValue, UNKNOWN, type Value } from "./values.ts";

const MAX_INCLUDE_DEPTH = 8;

/** Runs a file's top level, unless it has run, and gives its variables. */
export function runFile(m: Machine, path: string): Scope {
  const file = m.file(path);
  if (file.scope) return file.scope;
  const scope = file.scope = new Scope(file);
  const root = new Root(path);
  topLevels.set(file, root);
  m.under(startAt(root, file.isSeed), () => execute(m, bodyOf(m, file), scope));
  return scope;
}

/** The root of each file's own run. */
const topLevels = new WeakMap<SourceFile, Root>();
const includeDepths = new WeakMap<SourceFile, number>();

/** A file's statements. One that cannot be lowered has none. */
export function bodyOf(m: Machine, file: SourceFile): Node[] {
  file.outline ??= m.guarded(file.path, undefined, () => m.host.outline(file.path)) ?? { body: [] };
  return file.outline.body;
}

/** Runs a file's statements here and now, and gives what it returns. That replaces any run of the file on its own. */
export function includeFile(m: Machine, path: string, outer?: Scope, self?: Value): Value {
  const file = m.file(path);
  const depth = includeDepths.get(file) ?? 0;
  if (!m.sources.has(path) || depth > 0 || m.activation.frame?.depth! > MAX_INCLUDE_DEPTH * 3) return UNKNOWN;
  const own = topLevels.get(file);
  if (own && !m.activation.root.descendsFrom(own)) own.drop();
  const scope = new Scope(file, outer, self);
  file.scope ??= scope;
  includeDepths.set(file, 1);
  const result = m.under({ ...m.activation, isHot: true }, () => {
    execute(m, bodyOf(m, file), scope);
    return m.flow.results.length > 0 ? oneOf(m.flow.results) : NULL;
  });
  includeDepths.set(file, 0);
  return result;
}

/** What an import of a file gives. */
export function exportsOf(m: Machine, path: string): Value {
  if (!m.sources.has(path)) return { kind: "module", path };
  const scope = runFile(m, path);
  const exports = scope.file.outline?.exports;
  return exports ? evaluate(m, exports, scope) : { kind: "module", path };
}

export function evaluateImport(m: Machine, node: Extract<Node, { kind: "import" }>, scope: Scope): Value {
  const from = evaluate(m, node.from, scope);
  const load = (name: string | undefined): Value => {
    const target = name === undefined ? undefined : m.names.import(name, scope.file.path);
    if (!target) return UNKNOWN;
    if (!node.inline || !("module" in target)) return valueOfTarget(m, target);
    const included = m.defer(() => includeFile(m, target.module, scope));
    return m.file(target.module).isSeed && !m.activation.isTracing ? m.step(included) : included;
  };
  const all = () => oneOf(textsOf(m, from).map((text) => load(defaultWordOf(text))));
  return node.from.kind === "literal" || (node.inline && m.activation.isHot) ? all() : m.defer(all);
}

/** The value behind a resolved name. A file is not parsed until the value is needed. */
export function valueOfTarget(m: Machine, target: Target): Value {
  if ("external" in target) return { kind: "library", origin: target.external };
  if ("module" in target && !m.sources.has(target.module)) return { kind: "module", path: target.module };
  const file = m.file("module" in target ? target.module : target.file);
  const compute = () => {
    if ("module" in target) return exportsOf(m, file.path);
    const [first, ...rest] = target.path;
    const top = runFile(m, file.path).variables.get(first!) ?? UNKNOWN;
    return rest.reduce((value, name) => memberOf(m, m.force(value), name), top);
  };
  return { ...m.defer(compute, () => file.isSeed || file.scope !== undefined), file: file.path };
}

/** A module's member; undefined when it has none of that name. */
export function moduleMember(m: Machine, path: string, name: string): Value | undefined {
  const scope = m.sources.has(path) ? runFile(m, path) : undefined;
  const own = scope?.variables.get(name);
  if (own && !isUnderway(own)) return own;
  const target = m.names.member?.(path, name);
  if (target) return valueOfTarget(m, target);
  if (name === "__name__") return textValue(path);
  return scope?.wildcards && memberOfAny(m, scope.wildcards, name);
}
