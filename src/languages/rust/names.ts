// https://doc.rust-lang.org/reference/items/modules.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../fs/paths.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex, memoized } from "../declaration_index.ts";

const OWNS_ITS_FOLDER = /^(mod|lib|main)\.rs$/;
const IMPL = /^impl\b[^{\n]{0,200}?(\w+)(?:<[^{\n]{0,100}>)?(?: \{|$)/gm;
const TRAIT_IMPL = /^impl(?:<[^\n]{0,120}?>)? (\w+)(?:<[^{\n]{0,60}>)? for (?:\w+::){0,4}(\w+)/gm;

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

  /** The files that may implement a trait: those that declare it. */
  const traits = new DeclarationIndex(
    sources,
    (file) => captures(sources.text(file), /^(?:pub\S{0,16} )?trait (\w+)/gm),
  );

  /** The builder methods that the traits in a file's scope add to the types of libraries. */
  const extensionsIn = memoized((file) => {
    const mentioned = new Set(sources.text(file).match(/\b[A-Z]\w+/g));
    return [...mentioned].flatMap((trait) =>
      traits.find(trait, file).slice(0, 1).flatMap((holder) =>
        builderMethods(sources.text(holder), trait).map((it) => ({ holder, ...it }))
      )
    );
  });

  return {
    extensions: (name, file) =>
      extensionsIn(file).filter(({ method }) => method === name)
        .map(({ holder, type }) => ({ file: holder, path: [`${type}.${name}`] })),
    /** A path of modules. Files are followed first, since a function may have the name of a module beside it. */
    import(from, file): Target | undefined {
      const [head, ...rest] = from.split(".");
      let module = start(head!, file);
      if (module === undefined && !/^(crate|super)$/.test(head!)) return { external: from };
      for (
        let next;
        module && rest[0] && (next = rest[0] === "super" ? start("super", module) : childOf(module, rest[0]));
        rest.shift()
      ) module = next;
      return module === undefined ? undefined : rest.length > 0 ? { file: module, path: rest } : { module };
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

/** The methods that take `self` by value, where a file implements a trait for a type that it does not declare. */
function builderMethods(text: string, trait: string): { type: string; method: string }[] {
  return [...text.matchAll(TRAIT_IMPL)].flatMap(({ 1: implemented, 2: type = "", index }) => {
    if (implemented !== trait || text.includes(`struct ${type}`) || text.includes(`enum ${type}`)) return [];
    const body = text.slice(index, text.indexOf("\n}", index) >>> 0);
    return captures(body, /\bfn (\w+)(?:<[^(]{0,200})?\(\s{0,20}(?:mut )?self\b/g).map((method) => ({ type, method }));
  });
}
