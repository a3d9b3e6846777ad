// https://docs.python.org/3/reference/import.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../../folder/paths.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { memoized } from "../declaration_index.ts";
import { once } from "../lowerer.ts";

export function pythonNames(sources: Sources): Names {
  const folders = new Set(sources.files.flatMap((file) => foldersUpFrom(folderOf(file))));
  const foldersByName = groupBy(folders, baseName);
  const extendsPath = once(() =>
    sources.files.some((file) => /\bsys\.path\.(insert|append)\(/.test(sources.text(file)))
  );
  const isPackage = (folder: string) => sources.has(joinPath(folder, "__init__.py"));
  /** A module's file, or the folder of a package that has no `__init__.py`. */
  const moduleAt = (path: string) =>
    [joinPath(path, "__init__.py"), `${path}.py`].find((it) => sources.has(it)) ??
      (folders.has(path) ? path : undefined);

  /** The search path is not written down. A folder above the file that is no package may be on it, as may other projects. */
  const rootsOf = memoized((folder) => {
    const above = foldersUpFrom(folder);
    const own = [
      ...above.filter((it) => !isPackage(it) || it === sources.projectOf(`${it}/file`)),
      ...above.map((it) => joinPath(it, "src")),
    ];
    const others = [...sources.packages("pypi").values()].flatMap((it) => [it, joinPath(it, "src")]);
    return [...new Set([...own, ...others])].filter((it) => folders.has(it));
  });

  return {
    import(from, file): Target | undefined {
      const dots = /^\.*/.exec(from)![0].length;
      const path = from.slice(dots).replaceAll(".", "/");
      if (dots > 0) {
        const module = moduleAt(joinPath(folderOf(file), "../".repeat(dots - 1), path));
        return module ? { module } : undefined;
      }
      const found = rootsOf(folderOf(file)).flatMap((root) => moduleAt(joinPath(root, path)) ?? []).filter((it) =>
        it !== file || path.includes("/")
      );
      // A bare folder is a package only if no installed library could have its name, which a path of several parts shows.
      const module = found.find((it) => it.endsWith(".py")) ??
        found.find((it) => path.includes("/") || !isNamedAfterLibrary(it, file)) ?? onExtendedPath(path, file);
      return module ? { module } : { external: from };
    },
    member(module, name) {
      const folder = baseName(module) === "__init__.py" ? folderOf(module) : module;
      const child = moduleAt(joinPath(folder, name));
      return child ? { module: child } : undefined;
    },
  };

  /** A folder such as `alembic/` holds scripts that import the library of its own name, and so may a whole project. */
  function isNamedAfterLibrary(folder: string, file: string): boolean {
    const name = baseName(folder);
    const isProject = sources.projectOf(`${folder}/file`) === folder && !/^(app|src|api|apps|backend)$/.test(name);
    return isProject || sources.dependsOn(file, name);
  }

  /** Code may add a folder to the search path. A dotted name that only one module of the project ends in is that one. */
  function onExtendedPath(path: string, file: string): string | undefined {
    const [first, second] = path.split("/");
    if (!second || sources.dependsOn(file, first!)) return undefined;
    const [only, other] = (foldersByName.get(first!) ?? []).map(folderOf)
      .filter((root) => sources.projectOf(`${root}/file`) === sources.projectOf(file))
      .flatMap((root) => moduleAt(joinPath(root, path)) ?? []).filter((it) => it.endsWith(".py") && it !== file);
    return other || !only || !extendsPath() ? undefined : only;
  }
}
