import { baseName } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { commentBlanker } from "../../formats/without_comments.ts";
import { memoized } from "../../inventory/memoized.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Language, Sources } from "../ir/language.ts";

/** What a language may know of the tree, given the paths of its files. */
export function sourcesOf(tree: Tree, map: ProjectMap, files: string[], { comments, expander }: Language): Sources {
  const textWithComments = (path: string) => tree.text(path, { quietly: tree.file(path)?.role !== "source" }) ?? "";
  const blank = commentBlanker(comments);
  const question = `without ${comments.openers} ${comments.quotesStrings} ${comments.code}`;
  const blanked = (text: string) => tree.recall.of(text, question, () => blank(text));
  const own = new Set(files);
  const packages = new Map<string, Map<string, string>>();
  const aliases = new Map<string, Map<string | undefined, string>>();
  for (const { path, packages: names } of map.projects) {
    for (const { name, ecosystem } of names) {
      packages.set(ecosystem, (packages.get(ecosystem) ?? new Map()).set(name, path));
    }
  }
  const written: Sources = {
    files,
    has: (path) => own.has(path),
    text: memoized((path) => own.has(path) ? blanked(textWithComments(path)) : textWithComments(path)),
    recall: tree.recall,
    textWithComments,
    data: (path) => tree.data(path),
    namesIn(folder) {
      const start = folder === "." ? 0 : folder.length + 1;
      return [
        ...new Set(
          tree.filesBelow(folder).filter(({ role }) => role !== "test").map(({ path }) =>
            baseName(path.slice(start).split("/", 1)[0]!)
          ),
        ),
      ];
    },
    projectOf: map.projectOf,
    packages: (ecosystem) => packages.get(ecosystem) ?? new Map(),
    dependsOn: (file, name) =>
      map.visibleDependencies(map.projectOf(file)).some((it) => it.name.toLowerCase().replaceAll("-", "_") === name),
    aliasedPackage(file, name) {
      const project = map.projectOf(file);
      if (!aliases.has(project)) {
        aliases.set(project, new Map(map.visibleDependencies(project).map((it) => [it.alias, it.name])));
      }
      return aliases.get(project)!.get(name);
    },
  };
  if (!expander) return written;
  const expand = expander(written);
  const isChanged = (path: string) => own.has(path) && expand(path) !== textWithComments(path);
  return {
    ...written,
    text: memoized((path) => isChanged(path) ? blanked(expand(path)) : written.text(path)),
    textWithComments: (path) => own.has(path) ? expand(path) : textWithComments(path),
  };
}
