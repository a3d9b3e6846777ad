import { InputError } from "../inventory/input_error.ts";
import type { Inventory } from "../inventory/types.ts";
import { renderJson } from "./json.ts";
import { renderSummary } from "./summary.ts";

/** Choices that some formats take. */
export interface RenderOptions {
  /** `summary`: colour it with terminal escapes. */
  color?: boolean;
}

/** A form in which an Inventory can be printed. */
export type Format = "summary" | "json";

const RENDERERS: Record<Format, (inventory: Inventory, options: RenderOptions) => string> = {
  summary: renderSummary,
  json: renderJson,
};

/** The text that `reposcan scan --format FORMAT` prints for an Inventory. */
export function render(inventory: Inventory, format: Format, options: RenderOptions = {}): string {
  if (!Object.hasOwn(RENDERERS, format)) {
    throw new InputError(`"${format}" is not a format. The formats are: ${Object.keys(RENDERERS).join(", ")}.`);
  }
  return RENDERERS[format](inventory, options);
}
