// https://docs.oracle.com/javase/specs/jls/se21/html/jls-6.html
import { stemOf } from "../../../folder/paths.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";

const KOTLIN_TOP_LEVEL =
  /^(?:@?\w+(?:\([^()\n]{0,200}\))? ){0,5}(?:class|interface|object|typealias|(?:fun|val|var) ?(?:<[^>\n]{0,80}>)?(?: ?[\w.<>*?]{1,80}\.)?) ?(\w+)/gm;

export function jvmNames(sources: Sources): Names {
  const index = new DeclarationIndex(
    sources,
    (file) => file.endsWith(".kt") ? captures(sources.text(file), KOTLIN_TOP_LEVEL) : [stemOf(file)],
  );
  const packageOf = memoized((file) => /^package ([\w.`]+)/m.exec(sources.text(file))?.[1]?.replaceAll("`", "") ?? "");
  const visibleIn = memoized((file) => [packageOf(file), ...captures(sources.text(file), /^import ([\w.]+)\.\*/gm)]);
  const importsOf = memoized((file) => captures(sources.text(file).replaceAll("`", ""), /\bimport ([\w.]+)/g));

  function declared(name: string, file: string, packages: string[], rest: string[] = []): Target | undefined {
    const found = index.find(name, file).find((it) => packages.includes(packageOf(it)));
    return found ? { file: found, path: [name, ...rest] } : undefined;
  }

  function sees(file: string, packageName: string, name: string): boolean {
    return visibleIn(file).includes(packageName) ||
      importsOf(file).some((it) => it.startsWith(`${packageName}.${name}`));
  }

  return {
    import(from, file) {
      const parts = from.split(".");
      // A package may be named like a variable in the one above it.
      if (/^[a-z]/.test(parts.at(-1)!) && visibleIn(file).includes(from)) return { external: from };
      const targets = parts.map((name, at) =>
        declared(name, file, [parts.slice(0, at).join(".")], parts.slice(at + 1))
      );
      return targets.findLast(Boolean) ?? { external: from };
    },
    name: (name, file) => declared(name, file, visibleIn(file)),
    extensions: (name, file) =>
      index.find(name, file).filter((it) => it.endsWith(".kt") && sees(file, packageOf(it), name)).map((it) => ({
        file: it,
        path: [name],
      })),
  };
}
