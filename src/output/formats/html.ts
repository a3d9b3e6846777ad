import type { Inventory } from "../../inventory/types.ts";

/** The `id` of the element that holds the Inventory in a rendered page. */
export const INVENTORY_ELEMENT = "inventory";

const CONTENT_HASH = /<meta name="reposcan-content-hash" content="([^"]*)">/;

/**
 * One offline page that shows the Inventory.
 * @param viewer What `loadViewer` gives: the viewer's styles and script, under a policy that allows no network.
 */
export function renderHtml(inventory: Inventory, viewer: string): string {
  // Without a `<`, no scanned text can end the element or open a comment in it.
  const json = JSON.stringify(inventory).replaceAll("<", "\\u003c");
  return htmlPage(`${inventory.name} · reposcan`, [
    `<meta name="reposcan-content-hash" content="${escapeHtml(inventory.contentHash)}">`,
    viewer,
    `<script type="application/json" id="${INVENTORY_ELEMENT}">${json}</script>`,
  ]);
}

/** The `contentHash` of the Inventory in a page from `renderHtml`; undefined for any other text. */
export function contentHashOfHtml(html: string): string | undefined {
  return CONTENT_HASH.exec(html)?.[1];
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
