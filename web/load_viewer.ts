// From source the viewer is bundled on first use. The build replaces this module with one that holds the result.
import { bundleForBrowser, inlineAssets } from "./inline_assets.ts";

let viewer: Promise<string> | undefined;

/** The built viewer, for `renderHtml`. From source this needs Deno's `--unstable-bundle` flag. */
export function loadViewer(): Promise<string> {
  return viewer ??= buildViewer();
}

async function buildViewer(): Promise<string> {
  const [script, style] = await Promise.all([
    bundleForBrowser(new URL("viewer/main.tsx", import.meta.url)),
    bundleForBrowser(new URL("viewer/viewer.css", import.meta.url)),
  ]);
  return inlineAssets({ script, style });
}
