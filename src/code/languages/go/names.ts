// https://go.dev/ref/spec#Declarations_and_scope
import { folderOf, joinPath } from "../../../folder/paths.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures } from "../declaration_index.ts";

const DECLARATION =
  /^(?:func (?:\((?:\w+ )?\*?(\w+)[^)\n]{0,80}\) )?|type |var |const )(\w+)|^(?:type|var|const) \(\n((?:(?:[^)\n].*)?\n){0,2000})/gm;

export function goNames(sources: Sources): Names {
  const byFolder = groupBy(sources.files, folderOf);
  const modules = [...sources.packages("go")].sort(([a], [b]) => b.length - a.length);

  /** The file of each top-level name of a package. */
  const declaredIn = memoized((folder) => {
    const files = new Map<string, string>();
    for (const file of byFolder.get(folder) ?? []) {
      for (const [, receiver, name, block] of sources.text(file).matchAll(DECLARATION)) {
        const names = block === undefined
          ? [receiver ? `${receiver}.${name}` : name!]
          : captures(block, /^(?:\t| {1,4})(\w+)/gm);
        for (const declared of names) if (!files.has(declared)) files.set(declared, file);
      }
    }
    return files;
  });

  /** The methods of a package as `Type.method`, by their types. */
  const methodsIn = memoized((folder) =>
    groupBy([...declaredIn(folder).keys()].filter((it) => it.includes(".")), (it) => it.split(".")[0]!)
  );

  function folderOfImport(path: string): string | undefined {
    const [module, root] = modules.find(([module]) => path === module || path.startsWith(`${module}/`)) ?? [];
    if (module) return joinPath(root!, path.slice(module.length));
    // Without a go.mod the module's name is not known, but the end of the path still names a folder.
    const parts = modules.length === 0 ? path.split("/") : [];
    return parts.slice(1).map((_, index) => parts.slice(index + 1).join("/")).find((folder) =>
      byFolder.has(folder) && !path.startsWith("net/")
    );
  }

  /** An import whose package is not named like its folder. */
  const packagesSeenBy = memoized((file) => {
    const folders = captures(sources.text(file).slice(0, 4000), /^(?:import )?\s{0,8}"([^"\n]+)"$/gm).flatMap((path) =>
      folderOfImport(path) ?? []
    );
    return new Map(
      folders.map((folder) => [/^package (\w+)/m.exec(sources.text(byFolder.get(folder)?.[0] ?? ""))?.[1], folder]),
    );
  });

  function member(folder: string, name: string): Target | undefined {
    const file = declaredIn(folder).get(name);
    return file ? { file, path: [name] } : undefined;
  }

  return {
    import(from) {
      const folder = folderOfImport(from);
      return folder ? { module: folder } : { external: from.replace(/\/v\d+(?=\/|$)|\.v\d+$/, "") };
    },
    name(name, file) {
      const declared = member(folderOf(file), name);
      const module = declared ? undefined : packagesSeenBy(file).get(name);
      return module ? { module } : declared;
    },
    methods: (type, file) => methodsIn(folderOf(file)).get(type)?.map((it) => it.slice(type.length + 1)) ?? [],
    member,
  };
}
