// https://github.com/fastify/fastify-autoload
import type { Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { baseName, folderOf, isInside, joinPath, relativeTo } from "../../folder/paths.ts";
import { boundedMatcher } from "../../formats/bounded_pattern.ts";
import { defaultOf } from "./operands.ts";

const OPTIONS = ["ignorePattern", "indexPattern", "scriptPattern", "ignoreFilter", "matchFilter"];
const SCRIPTS = "**/*.{js,cjs,mjs,ts,cts,mts}";
const HOOKS = /^[._]?auto_?hooks\.\w+$/i;

/** A plugin, the options that it is registered with, and the plugins that add hooks for it. */
interface Loaded {
  plugin: Operand;
  options: Operand;
  hooks: Operand[];
}

/** The files of hooks that apply to a plugin's file: that of its folder, and with `cascadeHooks` those above. */
function hookFilesFor(file: string, all: string[], settings: Operand): string[] {
  const cascades = settings.get("cascadeHooks").flag;
  const applying = all.filter((it) => cascades ? isInside(file, folderOf(it)) : folderOf(it) === folderOf(file))
    .sort((a, b) => a.length - b.length);
  return settings.get("overwriteHooks").flag ? applying.slice(-1) : applying;
}

/** The plugins in the folder that autoload is given. */
export function autoloaded(settings: Operand, cx: Context): Loaded[] {
  const folder = settings.get("dir").word;
  if (folder === undefined) {
    cx.gap("computed routes", "The folder that this autoload reads is not known", settings.site);
    return [];
  }
  const root = joinPath(folder);
  const maxDepth = Number(settings.get("maxDepth").word ?? Infinity);
  const isHookName = testIn(settings, "autoHooksPattern", cx) ?? ((name: string) => HOOKS.test(name));
  const hookFiles = settings.get("autoHooks").flag
    ? cx.files(root, SCRIPTS).filter((it) => isHookName(baseName(it)))
    : [];
  return pluginFiles(root, settings, cx).filter((it) => !hookFiles.includes(it)).flatMap((file) => {
    const folders = relativeTo(file, root).split("/").slice(0, -1);
    const module = cx.exportsOf(file);
    if (folders.length > maxDepth || module.get("autoload").flag === false) return [];
    const prefix = cx.value(prefixOf(module, folders, settings, cx));
    const own = exportOf(module, "autoConfig")?.entries ?? [];
    return {
      plugin: defaultOf(module),
      hooks: hookFilesFor(file, hookFiles, settings).map((it) => defaultOf(cx.exportsOf(it))),
      options: cx.value(new Map([...own, ...settings.get("options").entries, ["prefix", prefix]])),
    };
  });
}

/** In a folder with an index file, only that file is loaded. */
function pluginFiles(root: string, settings: Operand, cx: Context): string[] {
  const [ignores, isIndexName, isScript, filtersOut, filtersIn] = OPTIONS.map((key) => testIn(settings, key, cx));
  const files = cx.files(root, SCRIPTS).filter((file) => !file.endsWith(".d.ts") && !HOOKS.test(baseName(file)));
  const isIndex = (file: string) => isIndexName?.(baseName(file)) ?? /^index\.\w+$/.test(baseName(file));
  const indexed = new Set(files.filter(isIndex).map(folderOf));
  return files.filter((file) => {
    const path = relativeTo(file, root);
    // The pattern meets each folder on the way, and no index file. Some versions give it a name, and others a path.
    const names = path.split("/").slice(0, isIndex(file) ? -1 : undefined);
    const isIgnored = names.some((name, position) =>
      ignores?.(name) || ignores?.(names.slice(0, position + 1).join("/"))
    );
    const isPlugin = isIndex(file) || (!indexed.has(folderOf(file)) && (isScript?.(baseName(file)) ?? true));
    return isPlugin && !isIgnored && !filtersOut?.(`/${path}`) && (filtersIn?.(`/${path}`) ?? true);
  });
}

/** An option that chooses files. Its answer is undefined, with a gap, where that is not known. */
function testIn(settings: Operand, key: string, cx: Context): ((path: string) => boolean | undefined) | undefined {
  const option = settings.get(key);
  if (option.kind === "absent") return undefined;
  const source = option.is("RegExp") ? option.call?.at(0).word : key.endsWith("Pattern") ? option.word : undefined;
  const matches = source === undefined ? undefined : boundedMatcher(source);
  const answerFor = (path: string) => {
    if (source !== undefined) return matches?.(path);
    return option.word !== undefined ? path.includes(option.word) : option.invoke([cx.value(path)]).flag;
  };
  const doubt = `Autoload's ${key} could not be worked out, so the routes of the wrong files may be listed`;
  return (path) => {
    const answer = answerFor(path);
    if (answer === undefined) cx.gap("computed routes", doubt, option.site);
    return answer;
  };
}

/** A plugin's setting is a property of its function, or an export beside it. */
function exportOf(module: Operand, name: string): Operand | undefined {
  return [defaultOf(module).get(name), module.get(name)].find((it) => it.exists);
}

/** A plugin's own `autoPrefix` takes the place of its folders' names, and `prefixOverride` that of the whole prefix. */
function prefixOf(module: Operand, folders: string[], settings: Operand, cx: Context): string {
  const exported = (name: string) => exportOf(module, name);
  const shared = settings.get("options").get("prefix").word ?? exported("autoConfig")?.get("prefix").word ?? "";
  const own = exported("autoPrefix")?.word;
  const hasFolders = own === undefined || settings.get("appendAutoPrefix").flag;
  const named = hasFolders ? folders.map((name) => segmentOf(name, settings.get("dirNameRoutePrefix"), cx)) : [];
  const prefix = exported("prefixOverride")?.word ?? [shared, ...named, own ?? ""].join("/");
  if (!settings.get("routeParams").flag) return prefix;
  return prefix.includes("__") ? prefix.replaceAll("__", ":") : prefix.replaceAll("/_", "/:");
}

function segmentOf(folder: string, naming: Operand, cx: Context): string {
  const result = naming.kind === "function" ? naming.invoke([cx.value(), cx.value(folder)]) : naming;
  return result.flag === false ? "" : result.word ?? folder;
}
