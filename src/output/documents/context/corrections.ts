// What a user says that a scan got wrong, and what that does to `context.json`.
import { CATEGORY, type Category } from "../../../inventory/categories.ts";
import { InputError } from "../../../inventory/input_error.ts";
import type { ProjectContext, TechStack } from "./types.ts";

/** A part of the stack that "X is Y" can set. */
export interface Part {
  section: "frontend" | "backend" | "database";
  key: string;
  category: Category;
  /** The key whose value no longer holds once the part has another. */
  version?: string;
}

export type Correction =
  | { kind: "set"; part: Part; name: string }
  | { kind: "add"; name: string; purpose: string | null }
  | { kind: "remove"; name: string }
  | { kind: "add endpoint"; method: string; path: string; description: string }
  | { kind: "remove endpoint"; method: string; path: string };

const FORMS = 'A correction is "ok", "X is Y[, not Z]", "add Y [purpose]" or "remove Y"';
const ENDPOINT =
  /^(add|remove) (?:(?:the )?(?:endpoint|route) )?(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY|WS) (\/\S*)|(QUERY|MUTATION|SUBSCRIPTION|RPC) (?!for )(\S+))(?: (?:for )?(.+))?$/i;

const AUTHENTICATION: Part = { section: "backend", key: "auth", category: CATEGORY.authentication };
const PARTS = new Map<string, Part>([
  ["frontend", { section: "frontend", key: "framework", category: CATEGORY.uiFramework, version: "version" }],
  ["backend", { section: "backend", key: "framework", category: CATEGORY.serverFramework, version: "version" }],
  ["database", { section: "database", key: "engine", category: CATEGORY.database, version: "version" }],
  ["auth", AUTHENTICATION],
  ["authentication", AUTHENTICATION],
  ["language", { section: "backend", key: "language", category: CATEGORY.language, version: "version_required" }],
  ["orm", { section: "backend", key: "orm", category: CATEGORY.orm }],
  ["css", { section: "frontend", key: "css", category: CATEGORY.styling }],
  ["state management", { section: "frontend", key: "state_management", category: CATEGORY.stateManagement }],
  ["migration tool", { section: "database", key: "migration_tool", category: CATEGORY.migrations }],
]);

/** Whether an answer only approves. */
export function isApproval(text: string): boolean {
  return /^(ok|yes|y|)$/i.test(text.trim());
}

/** The steps that a user's words ask for. Throws an `InputError` for text that has none of the forms. */
export function parseCorrection(written: string): Correction[] {
  const text = written.trim().replace(/\s+/g, " ");
  if (isApproval(text)) return [];
  const endpoint = endpointCorrection(text);
  if (endpoint) return [endpoint];
  const [, added, purpose = null] = /^add (\S+)(?: (?:for )?(.+))?$/i.exec(text) ?? [];
  if (added) return [{ kind: "add", name: added, purpose }];
  const [, dropped] = /^remove (.+)$/i.exec(text) ?? [];
  if (dropped) return [{ kind: "remove", name: dropped }];
  const [, label = "", name = "", wrong] = /^(?:the )?([\w ]+?) is ([^,]+)(?:, not (.+))?$/i.exec(text) ?? [];
  const part = PARTS.get(label.toLowerCase());
  if (!part) {
    throw new InputError(`"${text}" is not understood. ${FORMS}, where X is one of: ${[...PARTS.keys()].join(", ")}.`);
  }
  return [
    { kind: "set", part, name },
    ...wrong && !isSameName(wrong, name) ? [{ kind: "remove" as const, name: wrong }] : [],
  ];
}

function endpointCorrection(text: string): Correction | undefined {
  const [, action, verb, route, operation, field, description = ""] = ENDPOINT.exec(text) ?? [];
  if (!action) return undefined;
  const method = (verb ?? operation!).toUpperCase();
  const path = route?.replace(/(?<=\/):(\w+)/g, "{$1}") ?? field!;
  return action.toLowerCase() === "add"
    ? { kind: "add endpoint", method, path, description }
    : { kind: "remove endpoint", method, path };
}

export function isSameName(one: unknown, other: string): boolean {
  return typeof one === "string" && one.toLowerCase() === other.toLowerCase();
}

/** Whether two endpoints are one, whatever their parameters are called. */
export function isSameEndpoint(one: { method: string; path: string }, other: typeof one): boolean {
  const shapeOf = (path: string) => path.replace(/\{[^{}]*\}/g, "{}");
  return one.method === other.method && shapeOf(one.path) === shapeOf(other.path);
}

/** The name that fills a part of the stack. */
export function valueOf(stack: TechStack, { section, key }: Part): string | null {
  return (stack[section] as Record<string, unknown>)[key] as string | null;
}

/** A context with the corrections applied in order. */
export function correctedContext(detected: ProjectContext, corrections: Correction[]): ProjectContext {
  const context = structuredClone(detected);
  for (const correction of corrections) {
    if (correction.kind === "add endpoint" || correction.kind === "remove endpoint") {
      const { method, path } = correction;
      const isKnown = context.api_endpoints.some((it) => isSameEndpoint(it, correction));
      if (correction.kind === "remove endpoint") {
        context.api_endpoints = context.api_endpoints.filter((it) => !isSameEndpoint(it, correction));
      } else if (!isKnown) context.api_endpoints.push({ method, path, description: correction.description });
      context.file_structure.backend.app.routes = context.api_endpoints.length;
    } else correctStack(context.tech_stack, correction);
  }
  return context;
}

export function correctStack(stack: TechStack, correction: Correction): void {
  if (correction.kind === "set") {
    const { part, name } = correction;
    if (!isSameName(valueOf(stack, part), name)) fill(stack, part, name);
    stack.database.others = stack.database.others.filter((it) => !isSameName(it, name));
  } else if (correction.kind === "add") stack.additional.push({ name: correction.name, purpose: correction.purpose });
  else if (correction.kind === "remove") remove(stack, correction.name);
}

function fill(stack: TechStack, { section, key, version }: Part, name: string | null): void {
  Object.assign(stack[section], { [key]: name }, version && { [version]: null });
}

function remove(stack: TechStack, name: string): void {
  for (const part of PARTS.values()) if (isSameName(valueOf(stack, part), name)) fill(stack, part, null);
  if (isSameName(stack.frontend.language, name)) stack.frontend.language = null;
  stack.additional = stack.additional.filter((it) => !isSameName(it.name, name));
  stack.database.others = stack.database.others.filter((it) => !isSameName(it, name));
  stack.backend.others = stack.backend.others.map((it) =>
    isSameName(it.framework, name) ? { ...it, framework: "" } : it
  );
}
