// https://www.php-fig.org/psr/psr-4/
import { folderOf, joinPath, stemOf } from "../../../folder/paths.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";

const NAMESPACE_LINE = /^[ \t]{0,8}namespace ([\w\\]{0,200})\s{0,8}[;{]/gm;

/** Lowering has made every name absolute, so an import is a file's path, or a class's or a function's whole name. */
export function phpNames(sources: Sources): Names {
  const classes = new DeclarationIndex(sources, (file) => [stemOf(file)]);
  const functions = new DeclarationIndex(
    sources,
    (file) => captures(sources.text(file), /\n[ \t]{0,4}function (\w+)/g),
  );
  const namespacesOf = memoized((file) => {
    const text = sources.text(file);
    const first = /\bnamespace ([\w\\]+)/.exec(text)?.[1] ?? "";
    return [first, ...captures(text, NAMESPACE_LINE)].map((it) => it.replaceAll("\\", "."));
  });
  const declaredIn = memoized((file) => captures(sources.text(file), /\b(?:class|trait|interface|enum) (\w+)/g));
  return {
    import(from, file) {
      if (from.endsWith(".php")) {
        const module = [joinPath(from), joinPath(folderOf(file), from)].find((it) => sources.has(it));
        return module ? { module } : undefined;
      }
      const parts = from.split(/[.\\]/).filter(Boolean);
      const name = parts.pop() ?? "";
      const isClass = /^[A-Z]/.test(name);
      const own = isClass && declaredIn(file).includes(name) ? [file] : [];
      const found = isClass
        ? [...own, ...classes.find(name, file)].find((it) => namespacesOf(it).includes(parts.join(".")))
        : functions.find(name, file)[0];
      return found ? { file: found, path: [name] } : { external: [...parts, name].join(".") };
    },
  };
}
