// From source the viewer is bundled on first use. The build replaces this module with one that holds the result.
import { bundleForBrowser, inlineAssets } from "./inline_assets.ts";
import diagramStyle from "./viewer/diagram.css" with { type: "text" };
import evidenceStyle from "./viewer/evidence.css" with { type: "text" };
import viewerStyle from "./viewer/viewer.css" with { type: "text" };

/** The viewer's styles and script, as elements of a page's head. */
export async function buildViewer(): Promise<string> {
  // Imported as text, because the bundler cannot load a style sheet from a URL.
  const style = [viewerStyle, diagramStyle, evidenceStyle].join("\n");
  return inlineAssets({ script: await bundleForBrowser(new URL("viewer/main.tsx", import.meta.url)), style });
}
