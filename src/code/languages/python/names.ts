// https://docs.python.org/3/reference/import.html
import { baseName, folderOf, foldersUpFrom, joinPath, relativeTo } from "../../../folder/paths.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { once } from "../lowerer.ts";

const DOTTED_START = /(?:\bfrom |\bimport |["'])(\w{1,80})(?:\.| import )(\w{1,80})/g;

export function pythonNames(sources: Sources): Names {
  const folders = new Set(sources.files.flatMap((file) => foldersUpFrom(folderOf(file))));
  const foldersByName = groupBy(folders, baseName);
  const extendsPath = once(() =>
    sources.files.some((file) => /\bsys\.path\.(insert|append)\(/.test(sources.text(file)))
  );
  const isPackage = (folder: string) => sources.has(joinPath(folder, "__init__.py"));
  /** A module's file, or the folder of a package that has no `__init__.py`. */
  const moduleAt = memoized((path) =>
    [joinPath(path, "__init__.py"), `${path}.py`].find((it) => sources.has(it)) ??
      (folders.has(path) ? path : undefined)
  );
  const modulesBelow = memoized((root) => memoized((path) => moduleAt(joinPath(root, path))));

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

  /** The first two parts of each dotted name that a project imports, or spells in a string. */
  const namesImportedIn = memoized((project) => {
    const texts = sources.files.filter((file) => sources.projectOf(file) === project).map((it) => sources.text(it));
    const starts = texts.flatMap((text) => [...text.matchAll(DOTTED_START)]);
    return new Set(starts.map(([, first, second]) => `${first}.${second}`));
  });

  return {
    import(from, file): Target | undefined {
      const dots = /^\.*/.exec(from)![0].length;
      const path = from.slice(dots).replaceAll(".", "/");
      if (dots > 0) {
        const module = moduleAt(joinPath(folderOf(file), "../".repeat(dots - 1), path));
        return module ? { module } : undefined;
      }
      const found = rootsOf(folderOf(file)).flatMap((root) => modulesBelow(root)(path) ?? []).filter((it) =>
        it !== file || path.includes("/")
      );
      // A bare folder is a package only if no installed library could have its name, which a path of several parts shows.
      const module = found.find((it) => it.endsWith(".py")) ??
        found.find((it) => path.includes("/") || !isNamedAfterLibrary(it, file)) ?? onExtendedPath(path, file) ??
        besideScript(path, file);
      return module ? { module } : { external: from };
    },
    member(module, name) {
      const folder = baseName(module) === "__init__.py" ? folderOf(module) : module;
      const child = moduleAt(joinPath(folder, name));
      return child ? { module: child } : undefined;
    },
    describe(module, name) {
      if (name === "__name__") return dottedName(module);
      if (name === "__file__") return `/${module}`;
      return name === "__path__" ? [`/${sources.has(module) ? folderOf(module) : module}`] : undefined;
    },
  };

  /** A module's name starts at the outermost folder that is a package, or that the project's code imports as one. */
  function dottedName(module: string): string {
    const has = (folder: string, name: string) => sources.has(joinPath(folder, name));
    const path = module.replace(/(\/__init__)?\.py$/, "");
    const project = sources.projectOf(module);
    const above = foldersUpFrom(sources.has(module) ? folderOf(module) : module).filter((it) => it !== ".");
    const end = above.findIndex((it) => has(it, "manage.py") || (it === project && !isPackage(it)));
    const inside = end < 0 ? above : above.slice(0, end);
    const isDjango = has(above[end] ?? ".", "manage.py") && !inside.some((it) => baseName(it) === "src");
    const isImported = (folder: string) => {
      const start = relativeTo(path, folderOf(folder)).split("/").slice(0, 2).join(".");
      return namesImportedIn(project).has(start);
    };
    const outermost = inside.findLast((it) => isPackage(it) || isImported(it)) ??
      (isDjango ? inside.at(-1) : undefined);
    return relativeTo(path, folderOf(outermost ?? path)).replaceAll("/", ".");
  }

  /** A folder such as `alembic/` holds scripts that import the library of its own name, and so may a whole project. */
  function isNamedAfterLibrary(folder: string, file: string): boolean {
    const name = baseName(folder);
    const isProject = sources.projectOf(`${folder}/file`) === folder && !/^(app|src|api|apps|backend)$/.test(name);
    return isProject || sources.dependsOn(file, name);
  }

  /** The folder of a script that is run is on the search path, also where it is a package. */
  function besideScript(path: string, file: string): string | undefined {
    const [first] = path.split("/");
    const root = foldersUpFrom(folderOf(file)).find((it) =>
      sources.has(joinPath(it, "main.py")) && isPackage(joinPath(it, first!))
    );
    const module = root && !sources.dependsOn(file, first!) ? moduleAt(joinPath(root, path)) : undefined;
    return module === file ? undefined : module;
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
