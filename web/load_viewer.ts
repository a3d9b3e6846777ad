let viewer: Promise<string> | undefined;

/** The built viewer, which the `html` format needs. From source, it takes Deno's `--unstable-bundle` flag. */
export function loadViewer(): Promise<string> {
  return viewer ??= import("./build_viewer.ts").then(({ buildViewer }) => buildViewer());
}
