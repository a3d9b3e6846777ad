import { defaultWordOf, type Hole, type Text } from "../../code/ir/text.ts";
import { isSecret, secrecyOf } from "../../inventory/secrets/names.ts";
import type { Doubt } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { AddressPart } from "../findings.ts";

/** Stands for a hole while a path is converted. No path syntax gives it a meaning. */
export const HOLE_MARK = "\u0001";
/** Stands on both sides of a secret's name, which a path syntax would misread in braces. */
const SECRET_MARK = "\u001f";
const MARKED_SECRET = new RegExp(`${SECRET_MARK}(\\w*)${SECRET_MARK}`, "g");

/** Text with its holes filled as far as they can be. */
export interface Resolved {
  /** With `HOLE_MARK` for each hole that is left. */
  value: string;
  doubts: Doubt[];
  /** The variable that the text starts with, where it has no known value. */
  leadingVariable?: string;
  /** What the first hole that is left stands for. */
  missing?: Hole;
}

/**
 * Fills each hole with the project's setting, else the code's default, else a value from its deployment.
 * A secret is given by its name.
 */
export function resolveText(text: Text, project: string, configuration: Configuration): Resolved {
  const resolved: Resolved = { value: "", doubts: [] };
  for (const part of text) {
    if (typeof part === "string") {
      resolved.value += part.replaceAll(HOLE_MARK, "").replaceAll(SECRET_MARK, "");
      continue;
    }
    const { variable } = part;
    const value = valueOf(part, project, configuration);
    // A path that is a regular expression starts after its anchor.
    if (value === undefined && (resolved.value === "" || resolved.value === "^")) resolved.leadingVariable = variable;
    const isGiven = variable !== undefined && configuration.setting(project, variable)?.isGiven;
    if (value !== undefined && !isGiven) resolved.doubts.push("assumed");
    if (value === undefined) resolved.missing ??= part;
    resolved.value += value ?? HOLE_MARK;
  }
  return resolved;
}

function valueOf(hole: Hole, project: string, configuration: Configuration): string | undefined {
  const { variable } = hole;
  const fallback = hole.fallback && resolveText(hole.fallback, project, configuration).value;
  if (!variable) return fallback;
  const name = SECRET_MARK + variable.replace(/\W+/g, "_").replace(/^_/, "") + SECRET_MARK;
  if (hasSecretDefault(hole)) return name;
  const value = configuration.setting(project, variable)?.value ?? fallback ??
    configuration.environment(project, variable)?.value;
  return !value && secrecyOf(variable) === "certain" ? name : value;
}

function hasSecretDefault({ variable, fallback }: Hole): boolean {
  return variable !== undefined && fallback !== undefined && isSecret(variable, defaultWordOf(fallback) ?? "");
}

/** How a fact shows its holes and its secrets. */
export function withHolesShown(value: string): string {
  return value.replaceAll(HOLE_MARK, "{?}").replace(MARKED_SECRET, "{$1}");
}

/** Text as the address of a call. The step that finds links fills its variables. */
export function toAddress(text: Text): AddressPart[] {
  return text.flatMap((part): AddressPart | AddressPart[] => {
    if (typeof part === "string") return part;
    if (hasSecretDefault(part)) return { variable: part.variable! };
    if (!part.variable) return part.fallback ? toAddress(part.fallback) : { unknown: true };
    const fallback = part.fallback?.map((piece) => typeof piece === "string" ? piece : "").join("");
    return { variable: part.variable, fallback };
  });
}
