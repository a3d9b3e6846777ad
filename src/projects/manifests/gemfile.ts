// https://bundler.io/man/gemfile.5.html
import { folderOf, joinPath, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { logicalLines } from "../../formats/lines.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, isDevelopmentName, type ManifestReader, runtimeFrom } from "./manifest.ts";
import { ScriptText } from "./script_text.ts";

const GEM = /(?:^|\{ ?)(?:gem|\w+\.add_(\w*)dependency)[ (]+(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?(.*)/;
const EACH_GEM = /^%w[[(]([^\])]{1,1000})[\])]\.each ?\{ ?\|(\w+)\| ?gem[ (]\2\b/;
const INCLUDE = /\beval_gemfile[ (]{1,4}(?:File\.expand_path\()?["']([^"'\n]{1,200})/g;
const VERSIONS = /^(?:,[ []*["'][^"']*["'](?:\.freeze)?)*/;

export const gemfile: ManifestReader = {
  fileName: /^Gemfile$|\.gemspec$/,
  read(tree, file) {
    const script = scriptOf(tree, file);
    const name = file.endsWith(".gemspec") ? stemOf(file) : undefined;
    return {
      name,
      description: script.find(/\.summary *= *["']([^"\n]*)["']/).text,
      package: name ? { name, ecosystem: "rubygems" } : undefined,
      dependencies: withIncluded(tree, file).flatMap((path) => gemsIn(scriptOf(tree, path), path)),
      runtimes: runtimeFrom("Ruby", file, script.find(/(?:^ruby|required_ruby_version =)[ (]+["']([^"'\n]+)/m)),
    };
  },
};

function scriptOf(tree: Tree, file: string): ScriptText {
  return new ScriptText(tree.text(file) ?? "", "#");
}

/** A file, and those that it evaluates which are not read on their own. */
function withIncluded(tree: Tree, first: string): string[] {
  const files = new Set([first]);
  for (const file of files) {
    for (const [, path] of scriptOf(tree, file).text.matchAll(INCLUDE)) {
      const included = tree.file(joinPath(folderOf(file), path!));
      if (included && included.role !== "manifest") files.add(included.path);
    }
  }
  return [...files];
}

function gemsIn(script: ScriptText, file: string): Dependency[] {
  /** The groups of each open block. */
  const blocks: string[][] = [];
  return logicalLines(script.text.replace(/,[ \t]{0,200}$/gm, ",\\")).flatMap(({ text, line }) => {
    if (/^end\b/.test(text)) blocks.pop();
    else if (/\bdo( \|[^|]*\|)?$|^(if|unless|case|def|begin)\b/.test(text)) {
      blocks.push(/^group\b/.test(text) ? symbolsIn(text) : []);
    }
    const [, kind, name, options = ""] = GEM.exec(text) ?? [];
    const names = name ? [name] : EACH_GEM.exec(text)?.[1]?.match(/[\w.-]+/g);
    if (!names) return [];
    const ownGroups = /^group\(([^)]*)\) ?\{/.exec(text) ??
      /\bgroups?(?::| =>) ?((?:%[iw])?\[[^\]]*\]|\S+)/.exec(options);
    const groups = [...blocks.flat(), ...symbolsIn(ownGroups?.[1] ?? "")];
    const isDevelopment = kind === "development_" || (groups.length > 0 && groups.every(isDevelopmentName));
    return names.map((name): Dependency => ({
      name,
      constraint: VERSIONS.exec(options)![0].split(/["']/).filter((_, index) => index % 2 === 1).join(", ") ||
        undefined,
      scope: isDevelopment ? "development" : "runtime",
      ecosystem: "rubygems",
      group: groups.join(", ") || undefined,
      ...declaredAt(file, { line }),
    }));
  });
}

function symbolsIn(text: string): string[] {
  return (text.match(/\b\w+\b(?!:)/g) ?? []).filter((word) => !/^(group|do|true|false|i|w)$/.test(word));
}
