// The policies by which Python's libraries rename fields.
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { entryOf } from "../libraries.ts";
import type { Hint } from "./hints.ts";

const upperFirst = (word: string) => word.slice(0, 1).toUpperCase() + word.slice(1);

export function camelized(name: string): string {
  return name.replace(/(?<=[^_])_+([^_])/g, (_, first) => first.toUpperCase());
}

/** What a policy makes of a name. It is a function, or a word such as `camel`. */
function renamedBy(policy: Operand, name: string): string {
  const spoken = policy.word ?? `${policy.name} ${policy.declaration?.name ?? ""}`;
  if (/pascal/i.test(spoken)) return upperFirst(camelized(name));
  if (/camel/i.test(spoken) || policy.declaration?.uses("*camel* *Camel* capitalize title")) return camelized(name);
  if (/kebab|dash|hyphen/i.test(spoken)) return name.replaceAll("_", "-");
  return /upper/i.test(spoken) ? name.toUpperCase() : policy.get(name).word ?? name;
}

/** An option of a class: in its `model_config`, its `Config`, the keywords among its bases, or its decorator. */
function configOf(type: Declaration, key: string): Operand | undefined {
  for (const part of type.lineage) {
    const config = part.ownFields.find(({ name }) => name === "model_config")?.value;
    const holder = part.member("Config");
    const found = [
      config?.call?.at(key),
      entryOf(config, key),
      holder?.value.get(key),
      ...part.annotated("class", "dataclass_json").map((it) => it.at(key)),
    ].find((it) => it?.exists);
    if (found) return found;
  }
}

export function policyOf(type: Declaration): Operand | undefined {
  return configOf(type, "alias_generator") ?? configOf(type, "rename") ?? configOf(type, "letter_case");
}

/** The names under which a field is read and written. */
export function wireNames(
  name: string,
  { option }: Hint,
  policy: Operand | undefined,
): { read: string; written: string } {
  const generated = (key: string) => {
    const own = policy?.is("AliasGenerator") ? policy.call!.at(key, "alias") : policy;
    return own?.exists ? renamedBy(own, name) : name;
  };
  const alias = option("alias", "name")?.word;
  const choice = option("validation_alias");
  return {
    read: choice?.word ?? choice?.call?.at(0).word ?? alias ?? generated("validation_alias"),
    written: option("serialization_alias")?.word ?? alias ?? generated("serialization_alias"),
  };
}
