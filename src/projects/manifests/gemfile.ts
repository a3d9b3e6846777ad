// https://bundler.io/man/gemfile.5.html
import { stemOf } from "../../folder/paths.ts";
import { logicalLines } from "../../formats/lines.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, isDevelopmentName, type ManifestReader, reportUnreadInclude, runtimeFrom } from "./manifest.ts";
import { ScriptText } from "./script_text.ts";

const GEM = /(?:^|\{ ?)(?:gem|\w+\.add_(\w*)dependency)[ (]+(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?(.*)/;
const INCLUDE = /\beval_gemfile[ (]{1,4}["']([^"'\n]{1,200})/g;
const VERSIONS = /^(?:,[ []*["'][^"']*["'](?:\.freeze)?)*/;

export const gemfile: ManifestReader = {
  fileName: /^Gemfile$|\.gemspec$/,
  read(tree, file) {
    const script = new ScriptText(tree.text(file) ?? "", "#");
    const name = file.endsWith(".gemspec") ? stemOf(file) : undefined;
    for (const { 1: path, index } of script.text.matchAll(INCLUDE)) {
      reportUnreadInclude(tree, path!, { file, line: script.lineAt(index) });
    }
    return {
      name,
      description: script.find(/\.summary *= *["']([^"\n]*)["']/).text,
      package: name ? { name, ecosystem: "rubygems" } : undefined,
      dependencies: gemsIn(script, file),
      runtimes: runtimeFrom("Ruby", file, script.find(/(?:^ruby|required_ruby_version =)[ (]+["']([^"'\n]+)/m)),
    };
  },
};

function gemsIn(script: ScriptText, file: string): Dependency[] {
  /** The groups of each open block. */
  const blocks: string[][] = [];
  return logicalLines(script.text.replace(/,[ \t]{0,200}$/gm, ",\\")).flatMap(({ text, line }) => {
    if (/^end\b/.test(text)) blocks.pop();
    else if (/\bdo( \|[^|]*\|)?$|^(if|unless|case|def|begin)\b/.test(text)) {
      blocks.push(/^group\b/.test(text) ? symbolsIn(text) : []);
    }
    const [, kind, name, options = ""] = GEM.exec(text) ?? [];
    if (!name) return [];
    const ownGroups = /^group\(([^)]*)\) ?\{/.exec(text) ??
      /\bgroups?(?::| =>) ?((?:%[iw])?\[[^\]]*\]|\S+)/.exec(options);
    const groups = [...blocks.flat(), ...symbolsIn(ownGroups?.[1] ?? "")];
    const isDevelopment = kind === "development_" || (groups.length > 0 && groups.every(isDevelopmentName));
    return {
      name,
      constraint: VERSIONS.exec(options)![0].split(/["']/).filter((_, index) => index % 2 === 1).join(", ") ||
        undefined,
      scope: isDevelopment ? "development" : "runtime",
      ecosystem: "rubygems",
      group: groups.join(", ") || undefined,
      ...declaredAt(file, { line }),
    };
  });
}

function symbolsIn(text: string): string[] {
  return (text.match(/\b\w+\b(?!:)/g) ?? []).filter((word) => !/^(group|do|true|false|i|w)$/.test(word));
}
