// A build is often split into modules, of which only the one that starts the application has its settings.
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { baseName } from "../../folder/paths.ts";
import { withPlaceholders } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";

/** Gives the value of the first of some keys that is set. */
export type Settings = (project: string, keys: string[]) => string | undefined;

export function ownSettings(cx: Context): Settings {
  return (project, keys) => keys.map((key) => cx.setting(project, key)).find(Boolean);
}

/** The settings of each project: its own, or for a library those on which all applications that include it agree. */
export function settingsOf(program: Program, cx: Context): Settings {
  const known = new Map<string, string | undefined>();
  const own = ownSettings(cx);
  const shared: Settings = (project, keys) => {
    if (!program.projects.some((it) => own(it, keys))) return undefined;
    const values = new Set(applicationsIncluding(project, program, cx).map((it) => own(it, keys)));
    return values.size === 1 ? [...values][0] : undefined;
  };
  return (project, keys) => {
    const id = `${project} ${keys}`;
    if (!known.has(id)) known.set(id, own(project, keys) ?? shared(project, keys));
    return known.get(id);
  };
}

const artifactOf = remembered((module) => new RegExp(`:${baseName(module).replace(/\W/g, "\\W")}$`));

/** A module is known by the name of its folder. */
export function dependsOn(project: string, module: string, cx: Context): boolean {
  return cx.dependency(project, artifactOf(module, cx)) !== undefined;
}

/** Only the module that starts an application has the settings of a framework. */
export const isApplication = remembered((project, cx) =>
  cx.settings(project, /^(server|spring|quarkus|micronaut)\./).length > 0
);

/** The nearest applications among a project and those that depend on it. */
function applicationsIncluding(project: string, program: Program, cx: Context): string[] {
  const reached = new Set([project]);
  const applications: string[] = [];
  for (const module of reached) {
    if (isApplication(module, cx)) applications.push(module);
    else for (const it of program.projects) if (dependsOn(it, module, cx)) reached.add(it);
  }
  return applications;
}

/** The prefix that some groups of settings give together. */
export function prefixFrom(settings: Settings, project: string, groups: string[][]): Text {
  return withPlaceholders([groups.map((keys) => settings(project, keys) ?? "").join("/").replaceAll("/*", "")]);
}

/** The application that serves a class, under the prefix that some groups of settings give. */
export function applicationFor(
  type: Declaration,
  settings: Settings,
  groups: string[][],
  cx: Context,
  syntax = BRACES,
): Router {
  const prefixes = [prefixFrom(settings, cx.projectOf(type.site.file), groups)];
  return cx.routes.router(syntax, { isApp: true, prefixes, site: type.site });
}

/** The values of a setting that is a list, with commas or as YAML has it. */
export function listedIn(project: string, key: string, cx: Context): string[] {
  const items = cx.settings(project, /[.[]\d+\]?$/).filter((it) => it.key.replace(/\.\d+$|\[\d+\]$/, "") === key);
  const values = items.length > 0 ? items.map(({ value }) => value) : [cx.setting(project, key) ?? ""];
  return values.flatMap((it) => it.split(",")).map((it) => it.trim()).filter(Boolean);
}
