import { InputError } from "../../inventory/input_error.ts";
import type { Inventory } from "../../inventory/types.ts";
import { renderBackstage } from "./backstage/catalog.ts";
import { renderCsv } from "./csv.ts";
import { renderHtml } from "./html.ts";
import { renderJson } from "./json.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderMerged } from "./merged_json.ts";
import { mermaidDiagram } from "./mermaid.ts";
import { renderOpenApi } from "./openapi.ts";
import { renderSummary } from "./summary.ts";

/** Choices that some formats take. */
export interface RenderOptions {
  /** `summary`: colour it with terminal escapes. */
  color?: boolean;
  /** `markdown`: keep the most useful facts that fit into this many tokens. */
  maxTokens?: number;
  /** `html`: what `loadViewer` gives. */
  viewer?: string;
}

/** A form in which an Inventory can be printed. */
export type Format = "summary" | "json" | "markdown" | "html" | "mermaid" | "csv" | "openapi" | "backstage";

const RENDERERS: Record<Format, (inventory: Inventory, options: RenderOptions) => string> = {
  summary: renderSummary,
  json: (inventory) => inventory.repositories ? renderMerged(inventory) : renderJson(inventory),
  markdown: renderMarkdown,
  html(inventory, { viewer }) {
    if (viewer === undefined) {
      throw new InputError(
        'The html format needs the viewer: render(inventory, "html", { viewer: await loadViewer() }).',
      );
    }
    return renderHtml(inventory, viewer);
  },
  mermaid: (inventory) => `${mermaidDiagram(inventory).trimEnd()}\n`,
  csv: renderCsv,
  openapi: renderOpenApi,
  backstage: renderBackstage,
};

/** The text that `reposcan scan --format FORMAT` prints for an Inventory. */
export function render(inventory: Inventory, format: Format, options: RenderOptions = {}): string {
  if (!Object.hasOwn(RENDERERS, format)) {
    throw new InputError(`"${format}" is not a format. The formats are: ${Object.keys(RENDERERS).join(", ")}.`);
  }
  return RENDERERS[format](inventory, options);
}
