// Files as values: running a top level once, and following imports.
import type { Target } from "../ir/language.ts";
import type { Node } from "../ir/nodes.ts";
import { defaultWordOf } from "../ir/text.ts";
import { evaluate, execute } from "./evaluate.ts";
import { invoke } from "./invoke.ts";
import { isUnderway, type Machine } from "./machine.ts";
import { memberOf, memberOfAny } from "./members.ts";
import { textsOf } from "./operators.ts";
import { Root, Scope, startAt } from "./scope.ts";
import { listValue, NULL, oneOf, textValue, UNKNOWN, unknownBecause, type Value } from "./values.ts";

/** Runs a file's top level, unless it has run, and gives its variables. */
export function runFile(m: Machine, path: string): Scope {
  const file = m.file(path);
  if (file.scope) return file.scope;
  const scope = file.scope = new Scope(file);
  const root = file.root = new Root(path);
  m.under(startAt(root, file.isSeed), () => execute(m, m.symbols.outline(path).body, scope));
  return scope;
}

/** Runs a file's statements here and now, and gives what it returns. That replaces any run of the file on its own. */
export function includeFile(m: Machine, path: string, outer?: Scope, self?: Value): Value {
  const file = m.file(path);
  if (!m.sources.has(path) || file.isIncluded) return UNKNOWN;
  const own = file.root;
  if (own && !m.activation.root.descendsFrom(own)) own.drop();
  const scope = new Scope(file, outer, self);
  file.scope ??= scope;
  file.isIncluded = true;
  const result = m.under({ ...m.activation, isHot: true }, () => {
    execute(m, m.symbols.outline(path).body, scope);
    return m.flow.results.length > 0 ? oneOf(m.flow.results) : NULL;
  });
  file.isIncluded = false;
  return result;
}

/** What an import of a file gives. */
export function exportsOf(m: Machine, path: string): Value {
  if (!m.sources.has(path)) return { kind: "module", path };
  const scope = runFile(m, path);
  const exports = m.symbols.outline(path).exports;
  return exports ? evaluate(m, exports, scope) : { kind: "module", path };
}

export function evaluateImport(m: Machine, node: Extract<Node, { kind: "import" }>, scope: Scope): Value {
  const from = evaluate(m, node.from, scope);
  const load = (name: string | undefined): Value => {
    const target = name === undefined
      ? undefined
      : m.symbols.names.import(name, scope.file.path, node.typeArgs?.length);
    const at = { file: scope.file.path, line: node.line };
    if (!target) {
      return unknownBecause(
        name ? `an import of ${name}, which is not in the scan` : "an import by a computed name",
        at,
      );
    }
    if (!node.inline || !("module" in target)) return valueOfTarget(m, target);
    const included = m.defer(() => includeFile(m, target.module, scope));
    return !m.activation.isTracing && mayDeclare(m, target.module) ? m.step(included) : included;
  };
  const all = () => oneOf(textsOf(m, from).map((text) => load(defaultWordOf(text))));
  return node.from.kind === "literal" || (node.inline && m.activation.isHot) ? all() : m.defer(all);
}

/** A file that a function of hot code includes may do no more than include those that declare something. */
function mayDeclare(m: Machine, path: string): boolean {
  const { isHot, frame } = m.activation;
  const includes = (node: Node): boolean =>
    (node.kind === "import" && node.inline === true) || (node.kind === "loop" && node.body.some(includes));
  return m.file(path).isSeed || (isHot && frame !== undefined && m.symbols.outline(path).body.some(includes));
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
  return m.defer(compute, () => file.isSeed || file.scope !== undefined, undefined, file.path);
}

/** A module's member; undefined when it has none of that name. */
export function moduleMember(m: Machine, path: string, name: string): Value | undefined {
  const scope = m.sources.has(path) ? runFile(m, path) : undefined;
  const own = scope?.variables.get(name);
  if (own && !isUnderway(own)) return own;
  const target = m.symbols.names.member?.(path, name);
  if (target) return valueOfTarget(m, target);
  const described = m.symbols.names.describe?.(path, name);
  if (described) return typeof described === "string" ? textValue(described) : listValue(described.map(textValue));
  return (scope?.wildcards && memberOfAny(m, scope.wildcards, name)) ?? (scope && fromHook(m, scope, name));
}

function fromHook(m: Machine, { variables }: Scope, name: string): Value | undefined {
  const declared = variables.get(m.language.missingMemberHook ?? "");
  const hook = declared && m.force(declared);
  const given = hook?.kind === "function" ? invoke(m, hook, [{ value: textValue(name) }]) : NULL;
  return given === NULL ? undefined : given;
}
