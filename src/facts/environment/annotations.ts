// The variables that a framework puts into annotated fields and parameters.
import type { LanguageId } from "../../code/ir/language.ts";
import { type CallNode, type Declared, lastName } from "../../code/ir/nodes.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { VariableRead } from "../findings.ts";

type Reader = (annotation: CallNode, target: Declared) => Omit<VariableRead, "evidence">[];

const READERS: Partial<Record<LanguageId, Reader>> = { go: inStructTag, jvm: inSpringValue, rust: inClapArgument };

/** Undefined for a spot that is no annotation of these languages. */
export function annotatedVariables(s: Symbols, { node, block, parent }: Spot): VariableRead[] | undefined {
  const read = READERS[s.language.id];
  if (!read || node.kind !== "call" || !parent || !("annotations" in parent.node)) return undefined;
  const params = parent.node.kind === "function" ? parent.node.params : [];
  const target = [parent.node, ...params].find(({ annotations }) => annotations.includes(node));
  return target && read(node, target).map((it) => ({ ...it, evidence: [{ file: block.file, line: node.line }] }));
}

function textOf({ args: [first] }: CallNode): string {
  return first?.value.kind === "literal" ? lastName(first.value) : "";
}

/** https://pkg.go.dev/github.com/caarlos0/env/v11, and envconfig, cleanenv and their kin. */
function inStructTag(tag: CallNode, field: Declared): ReturnType<Reader> {
  const name = /^env(config)?$/.test(lastName(tag)) && /^[A-Z_]\w*/.exec(textOf(tag))?.[0];
  if (!name) return [];
  const isDefault = (other: CallNode) => /[dD]efault$/.test(lastName(other)) || /\bdefault[=:]/.test(textOf(other));
  return [{ name, hasDefault: field.annotations.some((it) => it.kind === "call" && isDefault(it)) }];
}

/** https://docs.spring.io/spring-framework/reference/core/beans/annotation-config/value-annotations.html */
function inSpringValue(annotation: CallNode): ReturnType<Reader> {
  const placeholders = lastName(annotation) === "Value"
    ? textOf(annotation).matchAll(/\$\{([A-Z][A-Z\d_]+)([:}])/g)
    : [];
  return [...placeholders].map(([, name, end]) => ({ name: name!, hasDefault: end === ":" }));
}

/** https://docs.rs/clap/latest/clap/_derive/index.html#arg-attributes. A bare `env` names the variable after the field. */
function inClapArgument(attribute: CallNode, field: Declared): ReturnType<Reader> {
  if (!/^(clap|arg)$/.test(lastName(attribute))) return [];
  const options = new Map(attribute.args.map(({ key, value }) => [lastName(key ?? value), key && value]));
  const given = options.get("env");
  if (!options.has("env") || (given && given.kind !== "literal")) return [];
  const hasDefault = [...options.keys()].some((option) => option.startsWith("default_value"));
  return [{ name: given ? lastName(given) : field.name.toUpperCase(), hasDefault }];
}
