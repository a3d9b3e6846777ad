// What the frameworks share in which a file's place is its path. Pages are not endpoints.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { folderOf, joinPath, relativeTo } from "../../folder/paths.ts";
import { handlerIn, HTTP_VERBS, inputsRead, renamed, type RequestShape, verbsAccepted } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { withValidation } from "./contracts/validators.ts";
import { defaultOf } from "./operands.ts";
import { WEB_REQUEST } from "./routing.ts";

export const SCRIPT = "{js,jsx,mjs,ts,tsx}";
const MAX_WRAPPERS = 8;
/** Handlers that hand each request to a library whose own adapter has the routes. */
const DELEGATES = /^hono\/[\w-]+\.handle\(\)$|(Hono|Elysia)\(\)\.(fetch|handle)$/;

export type Handlers = [verb: string, handler: Operand][];

/** A kind of route file. */
export interface Convention {
  /** Where the routes start, below the project. */
  roots: string[];
  glob: string;
  /** The paths, with parameters in braces, for a file's name below its root and without its extension. */
  pathOf(name: string): string | string[];
  /** The handlers in a file's exports. */
  handlersOf(module: Operand, name: string): Handlers;
  shape?: RequestShape;
  prefix?: string;
}

/** `[id]` is a parameter, and `[[id]]` an optional one. */
export function bracketPath(name: string): string {
  return name.replace(/(^|\/)index$/, "").replace(
    /\[(\[?)(?:\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
    (_, optional, parameter) => `{${parameter || "wildcard"}${optional && "?"}}`,
  );
}

/** A folder such as `(group)` adds nothing to the path. */
export function withoutGroups(name: string): string {
  return name.split("/").filter((segment) => !/^\([^()]{0,80}\)$/.test(segment)).join("/");
}

/** The exports that are named for a verb, or that have one of some other names. */
export function exportedVerbs(module: Operand, others: Record<string, string> = {}): Handlers {
  const names = [...HTTP_VERBS.map((verb) => [verb, verb] as const), ...Object.entries(others)];
  return names.flatMap(([name, verb]): Handlers => module.get(name).exists ? [[verb, module.get(name)]] : []);
}

export function hasDefaultExport(module: Operand): boolean {
  return module.entries.some(([key]) => key === "default");
}

/** The settings in a file such as `next.config.js`, from inside the plugins that wrap them. */
export function configOf(project: string, stem: string, cx: Context): Operand {
  const unwrapped = (value: Operand, depth: number): Operand[] => {
    if (value.kind === "object") return [value];
    const inner = value.kind === "function" ? [value.invoke()] : value.call?.positional ?? [];
    return depth < MAX_WRAPPERS ? inner.slice(0, 1).flatMap((it) => unwrapped(it, depth + 1)) : [];
  };
  const [file] = cx.files(project, `${stem}.config.{js,cjs,mjs,ts,mts}`);
  return (file ? unwrapped(defaultOf(cx.exportsOf(file)), 0)[0] : undefined) ?? cx.value();
}

const delegatedFiles = () => new Set<string>();

/** Says that the current file hands its requests to a library, whose adapter lists the routes behind it. */
export function delegateFile(cx: Context): void {
  cx.state(delegatedFiles).add(cx.file);
}

/**
 * The path of the folder, in Next.js or Nuxt, whose file takes all paths below it as one parameter, such as `[trpc].ts`.
 * That is the current file, unless the handler is made elsewhere and only exported there.
 */
export function catchAllFolder(parameter: string, cx: Context): Text {
  const project = cx.projectOf(cx.file);
  const files = cx.files(project, `{,src/}{pages,server}/api/**/*.${SCRIPT}`);
  const file = files.includes(cx.file) ? cx.file : files.find((it) => it.includes(`[${parameter}]`));
  if (!file) return HOLE;
  cx.state(delegatedFiles).add(file);
  const folder = relativeTo(folderOf(file), project).replace(/^(src\/)?\w+/, "");
  return [(configOf(project, "next", cx).get("basePath").word ?? "") + bracketPath(folder)];
}

/** A scan for the files of the conventions that each project has. */
export function scanFor(conventionsOf: (project: string, cx: Context) => Convention | Convention[]): Adapter["scan"] {
  return ({ projects }, cx) => {
    for (const project of projects) {
      for (const convention of [conventionsOf(project, cx)].flat()) addFiles(project, convention, cx);
    }
  };
}

export function addFiles(project: string, convention: Convention, cx: Context): void {
  for (const root of new Set(convention.roots.map((it) => joinPath(project, it)))) {
    const files = cx.files(root, convention.glob).filter((it) => cx.projectOf(it) === project && !it.endsWith(".d.ts"));
    for (const file of files) {
      const name = relativeTo(file, root).replace(/\.\w+$/, "");
      addFile(file, name, [convention.pathOf(name)].flat(), convention, cx);
    }
  }
}

/** Adds the handlers that a file exports. */
export function addFile(file: string, name: string, paths: string[], convention: Convention, cx: Context): void {
  const { handlersOf, shape = WEB_REQUEST, prefix = "" } = convention;
  const app = cx.routes.router(BRACES, { isApp: true, site: { file, line: 1 }, prefixes: [[prefix]] });
  const subject = paths[0]!.split("/").findLast((it) => /^\w/.test(it)) ?? "the root";
  const isDelegated = name.includes("[trpc]") || (name.includes("[") && cx.state(delegatedFiles).has(file));
  for (const [verb, exported] of handlersOf(cx.exportsOf(file), name)) {
    if (name.includes("[...") && DELEGATES.test(exported.origin ?? "")) continue;
    const { handler, guards } = handlerIn(exported);
    const declared = typeof handler === "object" ? handler : undefined;
    const site = [declared?.site, exported.site].find((it) => it?.file === file) ?? { file, line: 1 };
    if (isDelegated) {
      cx.dismiss(site, "the routes of the library behind it are listed in its place");
      continue;
    }
    const route: Route = {
      ...shape.contract,
      verbs: verb === "ANY" ? verbsAccepted(handler, shape) : [verb],
      paths: paths.map((path) => [path]),
      site,
      handler: declared && !declared.name ? renamed(declared, verb === "ANY" ? "default" : verb) : handler,
      description: declared?.doc ?? `${verb === "ANY" ? "Handle" : verb} ${subject}`,
      guards,
      inputs: (names) => ({
        parameters: inputsRead(handler, shape).parameters?.filter((it) => !names.includes(it.name)),
      }),
    };
    cx.routes.add(app, withValidation(route, cx));
  }
}
