// https://docs.swift.org/package-manager/PackageDescription/PackageDescription.html
import { stemOf } from "../../folder/paths.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";
import { ScriptText } from "./script_text.ts";

export const packageSwift: ManifestReader = {
  fileName: /^Package\.swift$/,
  read(tree, file) {
    const source = tree.text(file) ?? "";
    const script = new ScriptText(source, "//");
    const name = script.find(/\bPackage\(\s*name: ?"([^"]*)"/).text;
    return {
      name,
      package: name ? { name, ecosystem: "swift" } : undefined,
      dependencies: [...script.text.matchAll(/\.package(\((?:[^()]|\([^()]*\))*\))/g)].flatMap(({ 1: list, index }) => {
        const [, location, requirement] = /\b(?:url|path|id): ?"([^"]*)"([^]{0,500})\)$/.exec(list!) ?? [];
        if (!location) return [];
        return {
          name: location.endsWith(".git") ? stemOf(location) : location.split("/").findLast(Boolean) ?? location,
          constraint: requirement!.replace(/^\s*,/, "").replace(/\s+/g, " ").trim() || undefined,
          scope: "runtime",
          ecosystem: "swift",
          ...declaredAt(file, { line: script.lineAt(index) }),
        };
      }),
      runtimes: runtimeFrom("Swift", file, { text: /swift-tools-version: ?([\d.]+)/.exec(source)?.[1], line: 1 }),
    };
  },
};
