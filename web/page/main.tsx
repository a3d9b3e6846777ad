/** @jsx h */
// The page that scans. The build puts the worker's script and the built viewer beside it, as JSON.
import { h, render } from "../viewer/preact.ts";
import { App } from "./app.tsx";
import { Scanner } from "./scanner.ts";

const { worker, viewer } = JSON.parse(document.getElementById("parts")!.textContent!);
render(<App scanner={new Scanner(worker)} viewer={viewer} />, document.body);
