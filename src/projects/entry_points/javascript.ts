import { joinPath } from "../../folder/paths.ts";
import { isUiFramework } from "../../inventory/categories.ts";
import type { EntryPoint } from "../../inventory/types.ts";
import { sourceBehind } from "./built_files.ts";
import { entryAt, type EntryContext } from "./context.ts";

const RUNNER = /\b(?:node|nodemon|ts-node(?:-dev)?|tsx|bun|deno|pm2(?:-runtime)?|fastify|babel-node)\b([^&|;]*)/g;
const STARTS_SERVER = /\bNestFactory\.create\b|\b(?:Deno|Bun)\.serve\(/;
const LISTENS = /\b(?:app|server|fastify)\.listen\(|\bserver\.(?:start|bindAsync)\(/;
const LANGUAGES = ["JavaScript", "TypeScript"];
const PAGES = [
  ...["src/app/layout", "app/layout", "src/pages/_app", "pages/_app", "app/root"]
    .flatMap((stem) => ["tsx", "jsx", "js"].map((extension) => `${stem}.${extension}`)),
  ...["index.html", "src/index.html", "public/index.html", "src/app.html", "app.vue", "app/app.vue"],
  "src/pages/index.astro",
];

/** What the start scripts run, where servers are made, and the first page of a front end. */
export function javascriptEntryPoints(cx: EntryContext): EntryPoint[] {
  const { commands } = cx.project;
  const scripts = commands.filter(({ name }) => /^(start|serve|dev|worker)([:-][\w-]+)?$/.test(name))
    .sort((a, b) => Number(b.name === "start") - Number(a.name === "start") || a.name.length - b.name.length);
  const start = scripts.find(({ name }) => /^(start|serve|dev)$/.test(name))?.command;
  const fromScripts = scripts.flatMap(({ name, command, runs, evidence }): EntryPoint | [] => {
    const file = fileRunBy(runs ?? "", cx);
    return file ? { file, type: /worker/.test(name) ? "worker" : cx.serves ? "server" : "cli", command, evidence } : [];
  });
  const hasPages = cx.technologies.some(isUiFramework) || cx.uses("Vite", "Nuxt", "Astro", "SvelteKit", "Next.js") ||
    cx.firstFile("project.json") !== undefined;
  const main = cx.tree.data(joinPath(cx.project.path, "package.json")).get("main").text;
  const servers = cx.search(LANGUAGES, STARTS_SERVER)
    .flatMap(({ file, line }) => entryAt(file, "server", start, line));
  const isStarted = fromScripts.length + servers.length > 0;
  return [
    ...fromScripts,
    ...servers,
    ...cx.serves && !isStarted ? fallbackServer(cx, main, start) : [],
    ...hasPages ? entryAt(cx.firstFile(...PAGES) ?? groupLayout(cx), "web", start) : [],
  ];
}

/** The outermost layout may lie in a route group, or below a parameter such as the locale. */
function groupLayout(cx: EntryContext): string | undefined {
  return cx.sources.find(({ path }) => /^(src\/)?app\/[[(][^/]+\/layout\.[jt]sx?$/.test(cx.local(path)))?.path;
}

function fallbackServer(cx: EntryContext, main: string | undefined, start: string | undefined): EntryPoint[] {
  const [listening] = cx.search(LANGUAGES, LISTENS);
  if (listening) {
    const { file, line } = listening;
    return entryAt(file, "server", start ?? (file.endsWith("js") ? `node ${cx.local(file)}` : undefined), line);
  }
  // A package that publishes types, or one among others that has no start script, is a library for servers.
  const isLibrary = cx.tree.data(joinPath(cx.project.path, "package.json")).get("types").exists ||
    (cx.project.path !== "." && !cx.project.commands.some(({ name }) => name === "start"));
  return isLibrary ? [] : entryAt(main && sourceOf(main, cx), "server", start);
}

/** The project's file that a command line runs. Of several in a row, the earlier ones prepare for the last. */
export function fileRunBy(command: string, cx: EntryContext): string | undefined {
  const fileIn = (args: string) =>
    args.replace(/ (-r|--require|--import|--watch|-w|--config|--ignore) \S+(?= \S)/g, "").split(/[\s"']+/)
      .filter((word) => /^[\w.][\w./-]*$/.test(word))
      .map((word) => sourceOf(word, cx))
      .find(Boolean);
  return [...command.matchAll(RUNNER)].map(([, args]) => fileIn(args!)).findLast(Boolean);
}

function sourceOf(path: string, cx: EntryContext): string | undefined {
  const file = sourceBehind(cx.tree, cx.project.path, path);
  return file && cx.tree.file(file)!.role === "source" ? file : undefined;
}
