// https://docs.gradle.org/current/userguide/sharing_build_logic_between_subprojects.html
import { baseName, folderOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { perTree } from "../memo.ts";
import { appliedScripts, scriptAt } from "./gradle_variables.ts";

const PRECOMPILED = /(^|\/)src\/main\/(kotlin|groovy)\/.{0,400}\.gradle(\.kts)?$/;
const QUOTED_NAME =
  /(?:\bid|\bplugin ?[:=]|\bapply)[ (]{1,2}["']([\w.-]{1,200})["'](?![) ]{1,3}apply[ (]false)|`([\w.-]{1,200})`/g;

/** A script among a plugin build's sources is a plugin, whose id is its package and its name. */
const pluginScripts = perTree((tree) =>
  new Map(
    tree.files.filter(({ path }) => PRECOMPILED.test(path)).map(({ path }) => {
      const prefix = scriptAt(tree, path)!.find(/^package ([\w.]+)/m).text;
      const name = baseName(path).replace(/\.gradle(\.kts)?$/, "");
      return [prefix ? `${prefix}.${name}` : name, path];
    }),
  )
);

/** The scripts that a build script applies, by path or as convention plugins, and those that these apply. */
export function conventionsOf(tree: Tree, file: string): string[] {
  const scripts = new Set([file]);
  for (const script of scripts) {
    for (const path of appliedScripts(tree, script, folderOf(file))) scripts.add(path);
    for (const [, id, quoted] of scriptAt(tree, script)!.text.matchAll(QUOTED_NAME)) {
      scripts.add(pluginScripts(tree).get(id ?? quoted!) ?? file);
    }
  }
  return [...scripts].slice(1);
}
