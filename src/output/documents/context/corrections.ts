import { InputError } from "../../../inventory/input_error.ts";
import type { TechStack } from "./types.ts";

const FORMS = 'A correction is "ok", "X is Y[, not Z]", "add Y [purpose]" or "remove Y"';

/** Each part that "X is Y" can set. Naming another framework or engine withdraws the version. */
const PARTS: Record<string, (stack: TechStack, value: string) => unknown> = {
  "frontend": ({ frontend }, value) => Object.assign(frontend, { framework: value, version: null }),
  "backend": ({ backend }, value) => Object.assign(backend, { framework: value, version: null }),
  "database": ({ database }, value) => Object.assign(database, { engine: value, version: null }),
  "auth": ({ backend }, value) => backend.auth = value,
  "authentication": ({ backend }, value) => backend.auth = value,
  "language": ({ backend }, value) => Object.assign(backend, { language: value, version_required: null }),
  "orm": ({ backend }, value) => backend.orm = value,
  "css": ({ frontend }, value) => frontend.css = value,
  "state management": ({ frontend }, value) => frontend.state_management = value,
  "migration tool": ({ database }, value) => database.migration_tool = value,
};

/** Whether an answer only approves. */
export function isApproval(text: string): boolean {
  return /^(ok|yes|y|)$/i.test(text.trim());
}

/**
 * Applies corrections in order, and gives the names that they remove, in lower case.
 * Throws an `InputError` for text that has none of the forms.
 */
export function applyCorrections(stack: TechStack, corrections: string[]): Set<string> {
  const removed = new Set<string>();
  for (const text of corrections.map((it) => it.trim().replace(/\s+/g, " ")).filter((it) => !isApproval(it))) {
    const [, added, purpose] = /^add (\S+)(?: (?:for )?(.+))?$/i.exec(text) ?? [];
    const [, dropped] = /^remove (.+)$/i.exec(text) ?? [];
    const [, part = "", value, wrong] = /^(?:the )?([\w ]+?) is ([^,]+)(?:, not (.+))?$/i.exec(text) ?? [];
    if (added) {
      stack.additional.push({ name: added, purpose: purpose ?? null });
      removed.delete(added.toLowerCase());
    } else if (dropped) removed.add(remove(stack, dropped));
    else if (Object.hasOwn(PARTS, part.toLowerCase())) {
      if (wrong) removed.add(remove(stack, wrong));
      PARTS[part.toLowerCase()]!(stack, value!);
    } else {
      const parts = Object.keys(PARTS).join(", ");
      throw new InputError(`"${text}" is not understood. ${FORMS}, where X is one of: ${parts}.`);
    }
  }
  return removed;
}

function remove(stack: TechStack, written: string): string {
  const name = written.toLowerCase();
  for (const part of [stack.frontend, stack.backend, stack.database] as Record<string, unknown>[]) {
    for (const [key, value] of Object.entries(part)) {
      if (typeof value === "string" && value.toLowerCase() === name) {
        Object.assign(part, { [key]: null }, /framework|engine/.test(key) && { version: null });
      }
    }
  }
  stack.additional = stack.additional.filter((it) => it.name.toLowerCase() !== name);
  stack.database.others = stack.database.others.filter((it) => it.toLowerCase() !== name);
  return name;
}
