/** @jsx h */
// The viewer with an Inventory built in: `design.html` and `scan --format html`.
import { INVENTORY_ELEMENT } from "../../src/output/formats/html.ts";
import { h, render } from "./preact.ts";
import { Viewer } from "./viewer.tsx";

const inventory = JSON.parse(document.getElementById(INVENTORY_ELEMENT)!.textContent!);
render(<Viewer inventory={inventory} />, document.body);
