// https://learn.microsoft.com/dotnet/csharp/language-reference/keywords/using-directive
import { groupBy } from "../../inventory/group_by.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex, memoized } from "../declaration_index.ts";

const TYPE = /\b(?:class|interface|struct|enum|record) (?!class|struct)(\w+)/g;
const EXTENSION = /\b(\w+)(?:<[^>(\n]{0,80}>)?\(\s{0,40}this /g;

export function cSharpNames(sources: Sources): Names {
  const types = new DeclarationIndex(sources, (file) => captures(sources.text(file), TYPE));
  const extensions = new DeclarationIndex(
    sources,
    (file) => /this \w(?<=\(\s{0,40}this \w)/.test(sources.text(file)) ? captures(sources.text(file), EXTENSION) : [],
  );
  const byProject = groupBy(sources.files, (file) => sources.projectOf(file));
  const namespaceOf = memoized((file) => /^\s{0,8}namespace ([\w.]+)/m.exec(sources.text(file))?.[1] ?? "");
  const globalUsings = memoized((project) =>
    (byProject.get(project) ?? []).flatMap((file) =>
      captures(sources.text(file).slice(0, 8000), /^global using ([\w.]+);/gm)
    )
  );

  /** The namespaces whose types a file can name: its own, those around it, and those that it uses. */
  const visibleIn = memoized((file) => {
    const own = namespaceOf(file).split(".");
    const around = own.map((_, index) => own.slice(0, own.length - index).join("."));
    const used = captures(sources.text(file), /^\s{0,8}using ([\w.]+);/gm);
    return [...around, "", ...used, ...globalUsings(sources.projectOf(file))];
  });

  function declared(name: string, file: string, namespaces: string[]): Target | undefined {
    const candidates = types.find(name, file);
    const visible = namespaces.map((namespace) => candidates.find((it) => namespaceOf(it) === namespace)).find(Boolean);
    return visible ? { file: visible, path: [name] } : undefined;
  }

  return {
    import(from, file) {
      const at = from.lastIndexOf(".");
      return declared(from.slice(at + 1), file, [from.slice(0, Math.max(at, 0))]) ?? { external: from };
    },
    name: (name, file) =>
      /^[A-Z]/.test(name)
        ? declared(name, file, visibleIn(file)) ?? declared(`${name}Attribute`, file, visibleIn(file))
        : undefined,
    extensions(name, file) {
      const candidates = extensions.find(name, file);
      const visible = candidates.filter((it) => visibleIn(file).includes(namespaceOf(it)));
      return (visible.length > 0 ? visible : candidates).slice(0, 4).flatMap((it) =>
        captures(sources.text(it), TYPE).map((holder) => ({ file: it, path: [holder] }))
      );
    },
    parts: (name, file) =>
      types.find(name, file).filter((it) =>
        it !== file && namespaceOf(it) === namespaceOf(file) && sources.projectOf(it) === sources.projectOf(file)
      ),
  };
}
