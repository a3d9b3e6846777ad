import type { Text } from "../../code/ir/text.ts";
import { isSecretName } from "../../inventory/credentials.ts";
import type { Doubt } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { AddressPart } from "../findings.ts";

/** Stands for a hole while a path is converted. No path syntax gives it a meaning. */
export const HOLE_MARK = "\u0001";

/** Text with its holes filled as far as they can be. */
export interface Resolved {
  /** With `HOLE_MARK` for each hole that is left. */
  value: string;
  doubts: Doubt[];
  /** The variable that the text starts with, where it has no known value. */
  leadingVariable?: string;
}

/** Fills each hole with the project's setting, else the code's default, else a value from its deployment. */
export function resolveText(text: Text, project: string, configuration: Configuration): Resolved {
  const resolved: Resolved = { value: "", doubts: [] };
  for (const part of text) {
    if (typeof part === "string") {
      resolved.value += part.replaceAll(HOLE_MARK, "");
      continue;
    }
    const { variable } = part;
    const isSecret = variable !== undefined && isSecretName(variable);
    const fallback = part.fallback && !isSecret ? resolveText(part.fallback, project, configuration) : undefined;
    const value = (variable && configuration.setting(project, variable)?.value) ?? fallback?.value ??
      (variable && configuration.environment(project, variable)?.value);
    // A path that is a regular expression starts after its anchor.
    if (value === undefined && (resolved.value === "" || resolved.value === "^")) resolved.leadingVariable = variable;
    if (value !== undefined) resolved.doubts.push("assumed");
    resolved.value += value ?? HOLE_MARK;
  }
  return resolved;
}

/** How a fact shows its holes. */
export function withHolesShown(value: string): string {
  return value.replaceAll(HOLE_MARK, "{?}");
}

/** Text as the address of a call. The step that finds links fills its variables. */
export function toAddress(text: Text): AddressPart[] {
  return text.flatMap((part): AddressPart | AddressPart[] => {
    if (typeof part === "string") return part;
    if (!part.variable) return part.fallback ? toAddress(part.fallback) : { unknown: true };
    const fallback = part.fallback?.map((piece) => typeof piece === "string" ? piece : "").join("");
    return { variable: part.variable, fallback };
  });
}
