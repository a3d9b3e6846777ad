import type { Declaration } from "../../../code/adapter/views.ts";

const MAX_METHODS = 24;

/** A method with those of its class that it names, at any depth. Ruby calls a method by naming it. */
export function withOwnMethods(start: Declaration | undefined, type: Declaration | undefined): Declaration[] {
  const found = new Map(start ? [[start.name, start]] : []);
  for (const method of found.values()) {
    for (const { name, holder } of method.code?.references("*") ?? []) {
      const member = holder || found.has(name) || found.size >= MAX_METHODS ? undefined : type?.member(name);
      if (member?.kind === "function") found.set(name, member);
    }
  }
  return [...found.values()];
}
