// https://doc.rust-lang.org/reference/items/modules.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../fs/paths.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex, memoized } from "../declaration_index.ts";
import { extensionFinder } from "./extension_traits.ts";

const OWNS_ITS_FOLDER = /^(mod|lib|main)\.rs$/;
const IMPL = /^impl\b[^{\n]{0,200}?(\w+)(?:<[^{\n]{0,100}>)?(?: \{|$)/gm;

export function rustNames(sources: Sources): Names {
  const crates = new Map([...sources.packages("cargo")].map(([name, folder]) => [name.replaceAll("-", "_"), folder]));
  const impls = new DeclarationIndex(sources, (file) => captures(sources.text(file), IMPL));
  const first = (...paths: string[]) => paths.find((path) => sources.has(path));

  /** The folder that holds a module's children. */
  const homeOf = (file: string) =>
    OWNS_ITS_FOLDER.test(baseName(file)) || /(^|\/)bin$/.test(folderOf(file))
      ? folderOf(file)
      : file.slice(0, -".rs".length);
  const moduleIn = (folder: string) =>
    first(joinPath(folder, "mod.rs"), `${folder}.rs`, joinPath(folder, "lib.rs"), joinPath(folder, "main.rs"));
  const inlineIn = memoized((file) => captures(sources.text(file), /\bmod (\w+) ?\{/g));
  // A module that is declared inside an inline one lies in a folder of that one's name.
  const childOf = (file: string, name: string) =>
    first(
      ...["", ...inlineIn(file)].flatMap((inline) =>
        [`${name}.rs`, `${name}/mod.rs`].map((end) => joinPath(homeOf(file), inline, end))
      ),
    );

  function start(name: string, file: string): string | undefined {
    if (name === "self") return file;
    if (name === "super") return moduleIn(folderOf(homeOf(file)));
    if (name !== "crate") return crates.has(name) ? first(joinPath(crates.get(name)!, "src/lib.rs")) : undefined;
    if (/^(lib|main)\.rs$/.test(baseName(file))) return file;
    return foldersUpFrom(folderOf(file)).map((folder) => first(joinPath(folder, "lib.rs"), joinPath(folder, "main.rs")))
      .find(Boolean);
  }

  /** Files are followed first, since a function may have the name of a module beside it. */
  function descend(module: string, path: string[]): Target {
    for (const [index, name] of path.entries()) {
      const next = name === "super" ? start(name, module) : childOf(module, name);
      if (next === undefined) return { file: module, path: path.slice(index) };
      module = next;
    }
    return { module };
  }

  return {
    extensions: extensionFinder(sources),
    import(from, file) {
      const [head = "", ...rest] = from.split(".");
      const module = start(head, file);
      if (module !== undefined) return descend(module, rest);
      return head === "crate" || head === "super" ? undefined : { external: from };
    },
    name(name, file) {
      const [type, method] = name.split(".");
      if (method) {
        const holder = impls.find(type!, file).find((it) =>
          sources.projectOf(it) === sources.projectOf(file) &&
          [`fn ${method}`, `const ${method}`].some((item) => sources.text(it).includes(item))
        );
        return holder ? { file: holder, path: [name] } : undefined;
      }
      const module = start(name, file) ??
        (sources.text(file).includes(`mod ${name};`) ? childOf(file, name) : undefined);
      const real = sources.aliasedPackage(file, name);
      return module ? { module } : real ? { external: real.replaceAll("-", "_") } : undefined;
    },
    member(module, name) {
      const child = childOf(module, name);
      return child ? { module: child } : undefined;
    },
  };
}
