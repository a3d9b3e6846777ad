import type { Adapter } from "../../code/adapter/adapter.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { adaptersAliased } from "../taught/aliases.ts";
import type { CodeInput } from "./read_language.ts";

/** Imports stand at the top of a file. */
const HEAD_LENGTH = 3000;

/** One language's source files in a project, and the adapters that apply to them. */
export interface ProjectCode {
  path: string;
  files: string[];
  adapters: Adapter[];
}

/** An adapter is enabled by a dependency, or by an import of its library, so that a folder needs no manifest. */
export function enableAdapters({ tree, map, lessons }: CodeInput, files: string[], adapters: Adapter[]): ProjectCode[] {
  return [...groupBy(files, map.projectOf)].map(([path, own]) => {
    const names = [...map.visibleDependencies(path), ...map.plugins(path)].map(({ name }) => name);
    const enabled = new Set(
      adapters.filter(({ packages, imports }) => !(packages ?? imports) || names.some((name) => packages?.test(name))),
    );
    const texts = lessons.aliases.length > 0 ? own.map((file) => tree.text(file) ?? "") : [];
    for (const adapter of adaptersAliased(texts, adapters, lessons)) enabled.add(adapter);
    let open = adapters.filter((adapter) => adapter.imports && !enabled.has(adapter));
    let anyImport = anyOf(open.map(({ imports }) => imports!));
    for (const file of own) {
      const head = tree.text(file)?.slice(0, HEAD_LENGTH) ?? "";
      if (!anyImport.test(head)) continue;
      for (const adapter of open) if (anyOf([adapter.imports!]).test(head)) enabled.add(adapter);
      open = open.filter((adapter) => !enabled.has(adapter));
      anyImport = anyOf(open.map(({ imports }) => imports!));
    }
    return { path, files: own, adapters: adapters.filter((adapter) => enabled.has(adapter)) };
  });
}

/** One pattern that matches where any of several does. */
export function anyOf(patterns: RegExp[], flags = ""): RegExp {
  const source = [...new Set(patterns.map(({ source }) => source))].join("|") || "(?!)";
  return new RegExp(source, `m${flags}`);
}
