/** @jsx h */
// The viewer with an Inventory built in: `design.html` and `scan --format html`.
import { INVENTORY_ELEMENT } from "../../src/output/formats/html.ts";
import { h, render } from "./preact.ts";
import { Viewer } from "./viewer.tsx";
import { WORKERS_ELEMENT } from "./workers/packed.ts";

/** The elements that `loadViewer` gave. */
const OWN_ELEMENTS = ["meta[http-equiv]", "link[rel=icon]", "style", "script[type=module]", `#${WORKERS_ELEMENT}`];

const viewer = OWN_ELEMENTS.map((selector) => document.querySelector(selector)?.outerHTML ?? "").join("\n");
const inventory = JSON.parse(document.getElementById(INVENTORY_ELEMENT)!.textContent!);
render(<Viewer inventory={inventory} viewer={viewer} />, document.body);
