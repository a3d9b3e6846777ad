/// <reference lib="deno.unstable" />

/** A script or a style sheet with all that it imports, minified. A worker's script has to be an `iife`. */
export async function bundleForBrowser(entry: URL, format: "esm" | "iife" = "esm"): Promise<string> {
  if (!Deno.bundle) throw new Error("HTML output from source needs Deno's --unstable-bundle flag");
  const { outputFiles, errors } = await Deno.bundle({
    entrypoints: [entry.href],
    platform: "browser",
    format,
    minify: true,
    write: false,
  });
  if (!outputFiles?.[0]) throw new Error(`Cannot bundle ${entry}: ${errors.map(({ text }) => text).join("; ")}`);
  return outputFiles[0].text();
}

/** What one page holds. A page that scans also runs WebAssembly. */
export interface Assets {
  script: string;
  style: string;
  scans?: boolean;
}

/** The `head` elements for a script and a style sheet, under a policy that allows these two and no network. */
export async function inlineAssets({ script, style, scans }: Assets): Promise<string> {
  // The HTML parser reacts to these even inside a string.
  const inlineScript = script.replace(/<(?=\/?script|!--)/gi, "\\x3c");
  const policy = [
    "default-src 'none'",
    `script-src ${await hashSource(inlineScript)}${scans ? " 'wasm-unsafe-eval'" : ""}`,
    "worker-src blob:",
    `style-src ${await hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    `<link rel="icon" href="data:,">`,
    `<style>${style}</style>`,
    `<script type="module">${inlineScript}</script>`,
  ].join("\n");
}

async function hashSource(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}
