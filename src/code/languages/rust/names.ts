// https://doc.rust-lang.org/reference/items/modules.html
import { baseName, folderOf, foldersUpFrom, joinPath, stemOf } from "../../../folder/paths.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";
import { extensionFinder } from "./extension_traits.ts";

const TARGET_PATH = /^path ?= ?"([^"\n]{1,200}\.rs)"/gm;
const LIBRARY_PATH = /^\[lib\](?:[^\n]|\n(?!\[)){0,300}?^path ?= ?"([^"\n]{1,200})"/m;
const PLACED = /#\[path ?= ?"([^"\n]{1,200})"\]\s{1,40}(?:pub(?:\(\w{1,10}\))? )?mod (\w{1,100});/g;
/** The type of a trait's implementation, or else that of an inherent one. */
const IMPL =
  /(?:^ ?|[;}\]] )impl\b(?:[^{;]{0,300}?\sfor (?:\w{1,60}::){0,6}(\w+)|[^{\n]{0,200}?(\w+)(?:<[^{\n]{0,100}>)?(?: \{|$))/gm;

export function rustNames(sources: Sources): Names {
  const crates = new Map([...sources.packages("cargo")].map(([name, folder]) => [name.replaceAll("-", "_"), folder]));
  const impls = new DeclarationIndex(sources, (file) => captures(sources.text(file), IMPL));
  const first = (...paths: string[]) => paths.find((path) => sources.has(path));

  /** The files at which a manifest says that its library and its binaries start. */
  const targetsOf = memoized((project) =>
    captures(sources.text(joinPath(project, "Cargo.toml")), TARGET_PATH).map((path) => joinPath(project, path))
  );
  const modulesOf = memoized((file) => new Set(captures(sources.text(file), /mod (?:r#)?(\w{1,200});/g)));
  const declares = (file: string, name: string) => modulesOf(file).has(name);
  const isDeclared = (name: string, folder: string) =>
    [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((it) => joinPath(folder, it))]
      .some((parent) => sources.has(parent) && declares(parent, name));
  /** Whether a crate starts at a file. A module may be called `main`, `lib` or `bin` too. */
  const isRoot = memoized((file) => {
    const [name, folder] = [stemOf(file), folderOf(file)];
    if (targetsOf(sources.projectOf(file)).includes(file)) return true;
    if (name === "main" || name === "lib") return !isDeclared(name, folder);
    return baseName(folder) === "bin" && name !== "mod" && !isDeclared("bin", folderOf(folder));
  });
  const rootsIn = (folder: string, file: string) =>
    [joinPath(folder, "lib.rs"), joinPath(folder, "main.rs"), ...targetsOf(sources.projectOf(file))]
      .filter((it) => folderOf(it) === folder && sources.has(it) && isRoot(it));
  /** Where a library and a binary share a folder, a file belongs to the one that declares the module above it. */
  const rootOf = memoized((file) => {
    if (isRoot(file)) return file;
    const roots = foldersUpFrom(folderOf(file)).map((it) => rootsIn(it, file)).find(({ length }) => length > 0) ?? [];
    const topBelow = (root: string) => /\w+/.exec(file.slice(folderOf(root).length))?.[0] ?? "";
    return roots.find((root) => declares(root, topBelow(root))) ?? roots[0];
  });
  const libraryOf = memoized((project) => {
    const path = LIBRARY_PATH.exec(sources.text(joinPath(project, "Cargo.toml")))?.[1];
    return first(joinPath(project, path ?? "src/lib.rs"));
  });

  /** The folder that holds a module's children. */
  const homeOf = (file: string) =>
    baseName(file) === "mod.rs" || isRoot(file) ? folderOf(file) : file.slice(0, -".rs".length);
  function parentOf(file: string): string | undefined {
    const [folder, root] = [folderOf(homeOf(file)), rootOf(file)];
    return root && folderOf(root) === folder ? root : first(joinPath(folder, "mod.rs"), `${folder}.rs`);
  }
  const inlineIn = memoized((file) => captures(sources.text(file), /\bmod (\w+) ?\{/g));
  /** The modules that a file declares with `#[path]`. */
  const placedIn = memoized((file) =>
    new Map([...sources.text(file).matchAll(PLACED)].map(([, path, name]) => [name!, joinPath(folderOf(file), path!)]))
  );
  // A module that is declared inside an inline one lies in a folder of that one's name.
  const childOf = (file: string, name: string) =>
    first(
      placedIn(file).get(name) ?? "",
      ...["", ...inlineIn(file)].flatMap((inline) =>
        [`${name}.rs`, `${name}/mod.rs`].map((end) => joinPath(homeOf(file), inline, end))
      ),
    );

  function start(name: string, file: string): string | undefined {
    if (name === "self") return file;
    if (name === "super") return parentOf(file);
    if (name === "crate") return rootOf(file);
    return crates.has(name) ? libraryOf(crates.get(name)!) : undefined;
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
    parts: (type, file) => impls.find(type, file),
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
      const module = start(name, file) ?? (declares(file, name) ? childOf(file, name) : undefined);
      const real = sources.aliasedPackage(file, name);
      return module ? { module } : real ? { external: real.replaceAll("-", "_") } : undefined;
    },
    member(module, name) {
      const child = childOf(module, name);
      return child ? { module: child } : undefined;
    },
  };
}
