/** @jsx h */
// The page that scans. The build puts the worker's script and the built viewer beside it, as JSON.
import { h, render } from "../viewer/preact.ts";
import { Remote } from "../viewer/workers/remote.ts";
import { App } from "./app.tsx";
import type { Scanner } from "./messages.ts";

const { worker, viewer } = JSON.parse(document.getElementById("parts")!.textContent!);
const newScanner = (): Scanner => new Remote(worker, "The scanner stopped unexpectedly. You can try again.");
render(<App newScanner={newScanner} viewer={viewer} />, document.body);
