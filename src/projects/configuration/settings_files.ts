// The settings files of the scanned projects, flattened to dotted keys.
import { baseName, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import { logicalLines } from "../../formats/lines.ts";
import { parseXml } from "../../formats/xml.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perPath } from "../memo.ts";

/** One value of a settings file. A list's items have their position as the last part of the key. */
export interface SettingEntry {
  key: string;
  value: string;
  at: Evidence;
  /** True where the value applies only under a profile or in one environment. */
  isOverlay: boolean;
  /** The Spring profile that it applies under. */
  profile?: string;
}

/** The files that frameworks and gateways read their settings from. */
export const SETTINGS_FILE =
  /^(?:(?:application|bootstrap)(?:-[\w-]+)?\.(?:properties|ya?ml|conf)|appsettings(?:\.\w+)?\.json|config\.ya?ml|launchSettings\.json|ocelot(?:\.\w+)?\.json|krakend\.json|kong\.ya?ml|web\.xml|application\.rb)$/;

const MAX_ENTRIES = 20_000;
const PROFILE_KEY = /^spring\.(config\.activate\.on-profile|profiles)(\.0)?$/;

/** The entries of a settings file. */
export const entriesIn: (tree: Tree, file: string) => SettingEntry[] | undefined = perPath((tree, file) => {
  const isOverlay = /-|\.\w+\.json$/.test(baseName(file)) && /^(application|bootstrap|appsettings)/.test(stemOf(file));
  if (file.endsWith(".xml")) return servletMappings(tree, file);
  if (/\.(conf|rb)$/.test(file)) return assignments(tree.text(file) ?? "", file, isOverlay);
  const isKubernetes = (document: Data) => document.get("apiVersion").exists && document.get("kind").exists;
  return tree.documents(file).filter((document) => !isKubernetes(document)).flatMap((document) => {
    const entries: SettingEntry[] = [];
    flatten(document, "", (key, data) => {
      if (entries.length < MAX_ENTRIES) {
        entries.push({ key, value: data.text!, at: { file, line: data.line }, isOverlay });
      }
    });
    if (entries.length === MAX_ENTRIES) {
      const remedy = orExclude("Split the file", file);
      tree.gap({ kind: "limit", message: `Only the first ${MAX_ENTRIES} settings are read`, remedy, file });
    }
    const ownProfile = entries.find(({ key }) => PROFILE_KEY.test(key))?.value;
    const profile = ownProfile ?? /^(?:application|bootstrap)-([\w-]+)/.exec(baseName(file))?.[1];
    // Quarkus marks a profile's keys with `%`.
    return entries.map((entry) => ({
      ...entry,
      key: entry.key.replace(/^%\w+\./, ""),
      isOverlay: isOverlay || ownProfile !== undefined || entry.key.startsWith("%"),
      profile,
    }));
  });
});

/** The entries that apply when a project is started as it is, the strongest first: those of active profiles, then the rest. */
export function entriesInForce(entries: SettingEntry[]): SettingEntry[] {
  const plain = entries.filter(({ isOverlay }) => !isOverlay);
  const written = plain.find(({ key }) => key === "spring.profiles.active")?.value ?? "default";
  const active = written.replace(/^\$\{[\w.]+:([^{}]*)\}$/, "$1").split(",").map((name) => name.trim());
  return [...active.toReversed().flatMap((name) => entries.filter(({ profile }) => profile === name)), ...plain];
}

/** Gives each scalar with its dotted key. */
export function flatten(data: Data, key: string, add: (key: string, data: Data) => unknown): void {
  if (data.text !== undefined) return void add(key.replace(/\[(\d+)\]/g, ".$1"), data);
  const children = Array.isArray(data.value)
    ? data.value.map((item, index): [string, Data] => [String(index), item])
    : data.entries;
  for (const [name, child] of children) flatten(child, key ? `${key}.${name}` : name, add);
}

/** HOCON's blocks and assignments, and the literal settings of a Rails application. */
function assignments(text: string, file: string, isOverlay: boolean): SettingEntry[] {
  const blocks: string[] = [];
  return logicalLines(text, { comment: /^(#|\/\/)/ }).flatMap(({ text, line }) => {
    const opened = /^([\w.-]+) ?[=:]? ?\{$/.exec(text)?.[1];
    if (opened) blocks.push(opened);
    if (text === "}") blocks.pop();
    const [, key, value] = /^([\w.-]+) ?[=:] ?"?([^"{$][^"]*)"?$/.exec(text) ?? [];
    return key ? { key: [...blocks, key].join("."), value: value!.trim(), at: { file, line }, isOverlay } : [];
  });
}

/** The URL patterns of the servlets that dispatch to a framework, under keys of our own. */
function servletMappings(tree: Tree, file: string): SettingEntry[] {
  const root = tree.parse(file, parseXml);
  const classes = new Map(
    root?.children("servlet").map((it) => [it.child("servlet-name").text, it.child("servlet-class").text]),
  );
  return (root?.children("servlet-mapping") ?? []).flatMap((mapping) => {
    const [name, pattern] = [mapping.child("servlet-name").text, mapping.child("url-pattern")];
    const servlet = classes.get(name) ?? name ?? "";
    const key = /DispatcherServlet/.test(servlet)
      ? "spring.mvc.servlet.path"
      : /jersey|resteasy|cxf|ws\.rs/i.test(servlet)
      ? "servlet.jax-rs.url-pattern"
      : undefined;
    return key && pattern.text?.startsWith("/")
      ? { key, value: pattern.text, at: { file, line: pattern.line }, isOverlay: false }
      : [];
  });
}
