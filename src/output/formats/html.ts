import type { Inventory } from "../../inventory/types.ts";

/** The `id` of the element that holds the Inventory in a rendered page. */
export const INVENTORY_ELEMENT = "inventory";

export const FORMATTER_DIRECTIVES = "<!-- deno-fmt-ignore -->\n<!-- prettier-ignore -->\n";

// A formatter may have laid the tags out anew.
const CONTENT_HASH = /(<meta\s+name="reposcan-content-hash"\s+content=")([^"]*)/;
const INVENTORY_TEXT = new RegExp(`(<script\\s+type="application/json"\\s+id="${INVENTORY_ELEMENT}"\\s*>)([^<]*)`);

/**
 * One offline page that shows the Inventory.
 * @param viewer What `loadViewer` gives: the viewer's styles and script, under a policy that allows no network.
 */
export function renderHtml(inventory: Inventory, viewer: string): string {
  // Without a `<`, no scanned text can end the element or open a comment in it.
  const json = JSON.stringify(inventory).replaceAll("<", "\\u003c");
  return htmlPage(`${inventory.name} · reposcan`, [
    `<meta name="reposcan-content-hash" content="${escapeHtml(inventory.contentHash)}">`,
    withoutFormatting(viewer),
    withoutFormatting(`<script type="application/json" id="${INVENTORY_ELEMENT}">${json}</script>`),
  ]);
}

/** Tells formatters to leave scripts and styles alone: the policy allows them by the hash of their exact text. */
function withoutFormatting(elements: string): string {
  return elements.replace(/^<(?:script|style)[ >]/gm, `${FORMATTER_DIRECTIVES}$&`);
}

/** The `contentHash` of the Inventory in a page from `renderHtml`; undefined for any other text. */
export function contentHashOfHtml(html: string): string | undefined {
  return CONTENT_HASH.exec(html)?.[2];
}

/** The JSON of the Inventory in a page from `renderHtml`; undefined for any other text. */
export function inventoryTextOfHtml(html: string): string | undefined {
  return INVENTORY_TEXT.exec(html)?.[2];
}

/** A page from `renderHtml` that shows the Inventory of another, and is otherwise as it was. */
export function withFactsOf(source: string, html: string): string {
  return html
    .replace(CONTENT_HASH, (_, opening) => opening + contentHashOfHtml(source))
    .replace(INVENTORY_TEXT, (_, opening) => opening + inventoryTextOfHtml(source));
}

/** A page whose body is filled by a script among the `head` elements. */
export function htmlPage(title: string, head: string[]): string {
  return [
    `<!doctype html>`,
    `<html lang="en">`,
    `<head>`,
    `<meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width, initial-scale=1">`,
    `<meta name="generator" content="reposcan">`,
    `<title>${escapeHtml(title)}</title>`,
    ...head,
    `</head>`,
    `<body><noscript>This page needs JavaScript.</noscript></body>`,
    `</html>\n`,
  ].join("\n");
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
