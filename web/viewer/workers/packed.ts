/// <reference lib="dom" />
// The viewer's workers travel inside the page, gzipped and in base64, which halves the size of `design.html`.

export interface PackedWorkers {
  layout: string;
  jobs: string;
}

export const WORKERS_ELEMENT = "workers";

const OPENING = `<script type="application/json" id="${WORKERS_ELEMENT}">`;
const NOTICE = "layout is elkjs, under the Eclipse Public License 2.0. Its source is at github.com/kieler/elkjs.";

export function packedElement(workers: PackedWorkers): string {
  return `${OPENING}${JSON.stringify({ notice: NOTICE, ...workers })}</script>`;
}

/** The workers in what `loadViewer` gives. */
export function packedWorkersIn(viewer: string): PackedWorkers {
  return JSON.parse(viewer.slice(viewer.lastIndexOf(OPENING) + OPENING.length, viewer.lastIndexOf("<")));
}

export async function unpack(packed: string): Promise<Blob> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

export function startWorker(script: BlobPart): Worker {
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}
