// A library calls nothing by itself. A client that it holds is used by the services whose code names it.
import { stemOf } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Link } from "../../inventory/types.ts";
import { localImports, withImporters } from "../../projects/local_imports.ts";
import type { LinkSources } from "./link_input.ts";

/** A file that is named for the class in it, unlike `Program` or `index`. */
const NAMES_A_CLASS = /^(?=\w+$)[A-Z]\w{0,100}?[a-z\d][A-Z]/;
/** How many libraries may lie between a service and a client. */
const MAX_BETWEEN = 2;

/** The projects that others import, and that serve nothing. */
export function librariesOf({ findings, map }: LinkSources): Set<string> {
  const serving = new Set(findings.endpoints.map(({ project }) => project));
  return new Set(localImports(map.projects).map(({ to }) => to).filter((it) => !serving.has(it)));
}

/** Moves the calls of libraries to their users. Where a library's clients are used by name, the others are idle. */
export function fromUsers(links: Link[], sources: LinkSources): { moved: Link[]; kept: Link[] } {
  const libraries = librariesOf(sources);
  const usersOf = userFinder(sources, libraries);
  const named = new Set<string>();
  const isInLibrary = ({ from, kind }: Link) => kind === "calls" && libraries.has(from);
  const moved = links.filter(isInLibrary).flatMap((link) => {
    const users = usersOf(link.evidence[0]!.file);
    if (users.length > 0) named.add(link.from);
    return users.filter((it) => it !== link.to).map((from) => ({ ...link, from }));
  });
  return { moved, kept: links.filter((link) => !isInLibrary(link) || !named.has(link.from)) };
}

function userFinder({ tree, map, services }: LinkSources, libraries: Set<string>): (file: string) => string[] {
  const found = new Map<string, string[]>();
  function search(file: string, between: number): string[] {
    const [name, home] = [stemOf(file), map.projectOf(file)];
    if (!NAMES_A_CLASS.test(name) || between > MAX_BETWEEN) return [];
    const importers = withImporters(new Set([home]), map.projects);
    const use = new RegExp(`(?<!implements |class \\w{1,80} ?: )\\bI?${name}\\b(?!;)`);
    const naming = [...importers].filter((it) => it !== home).flatMap((project) =>
      tree.filesBelow(project).filter((it) => isCode(it) && map.projectOf(it.path) === project)
    ).filter(({ path }) => tree.text(path, { quietly: true })?.includes(name) && hasInCode(tree, path, use));
    return naming.flatMap(({ path }) =>
      libraries.has(map.projectOf(path)) ? usersOf(path, between + 1) : services.ofFile(path)
    );
  }
  function usersOf(file: string, between = 0): string[] {
    if (!found.has(file)) found.set(file, [...new Set(search(file, between))]);
    return found.get(file)!;
  }
  return usersOf;
}
