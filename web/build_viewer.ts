// From source the viewer is bundled on first use. The build replaces this module with one that holds the result.
import { gzipSync } from "node:zlib";
import layoutScript from "npm:elkjs@0.13.0/lib/elk-worker.min.js" with { type: "text" };
import { bundleForBrowser, inlineAssets } from "./inline_assets.ts";
// Imported as text, because the bundler cannot load a style sheet from a URL.
import base from "./viewer/styles/base.css" with { type: "text" };
import diagram from "./viewer/styles/diagram.css" with { type: "text" };
import fact from "./viewer/styles/fact.css" with { type: "text" };
import frame from "./viewer/styles/frame.css" with { type: "text" };
import lists from "./viewer/styles/lists.css" with { type: "text" };
import { packedElement } from "./viewer/workers/packed.ts";

/** The viewer's styles, script and workers, as elements of a page's head. */
export async function buildViewer(): Promise<string> {
  const script = await bundleForBrowser(new URL("viewer/main.tsx", import.meta.url));
  const jobsScript = await bundleForBrowser(new URL("viewer/workers/jobs_worker.ts", import.meta.url), "iife");
  const pack = (text: string) => gzipSync(text, { level: 9 }).toString("base64");
  return [
    await inlineAssets({ script, style: [base, frame, lists, diagram, fact].join("\n") }),
    packedElement({ layout: pack(layoutScript), jobs: pack(jobsScript) }),
  ].join("\n");
}
