// https://docs.python.org/3/reference/import.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../fs/paths.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { memoized } from "../declaration_index.ts";

export function pythonNames(sources: Sources): Names {
  const folders = new Set(sources.files.flatMap((file) => foldersUpFrom(folderOf(file))));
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
        found.find((it) =>
          path.includes("/") || /^(app|src|api|apps|backend)$/.test(baseName(it)) || !importsItself(it, path)
        );
      return module ? { module } : { external: from };
    },
    member(module, name) {
      const folder = baseName(module) === "__init__.py" ? folderOf(module) : module;
      const child = moduleAt(joinPath(folder, name));
      return child ? { module: child } : undefined;
    },
  };

  /** A folder such as `alembic/` holds scripts that import the library of its own name, and so may a whole project. */
  function importsItself(folder: string, name: string): boolean {
    return sources.projectOf(`${folder}/file`) === folder ||
      sources.namesIn(folder).some((file) =>
        file.endsWith(".py") && /^(alembic|celery|redis|kafka|grpc|django|flask|graphql)$/.test(name)
      );
  }
}
