// A library calls nothing by itself. A client that it holds is used by the services whose code names it.
import { baseName, stemOf } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Link } from "../../inventory/types.ts";
import { type LocalImport, runtimeImports, withImporters } from "../../projects/local_imports.ts";
import type { LinkSources } from "./link_input.ts";

/** The imports of each project by others. */
type Imports = Map<string, LocalImport[]>;

/** A file that is named for the class in it, unlike `Program` or `index`. */
const NAMES_A_CLASS = /^(?=\w+$)[A-Z]\w{0,100}?[a-z\d][A-Z]/;
/** A package of scripts that is nothing but a client is used by all that depend on it. */
const IS_CLIENT = /client|sdk/i;
const IS_SCRIPT = /\.[cm]?[jt]sx?$/;
/** How many libraries may lie between a service and a client. */
const MAX_BETWEEN = 2;

/** The projects that others import, and that neither serve nor start anything. */
export function librariesOf({ findings, services }: LinkSources): Set<string> {
  const serving = new Set(findings.endpoints.map((it) => services.serving(it)));
  return new Set([...services.neverStarted].filter((it) => !serving.has(it)));
}

/** Moves the calls of libraries to their users. One that has none stays only if it leads out of the tree. */
export function fromUsers(links: Link[], sources: LinkSources): Link[] {
  const libraries = librariesOf(sources);
  const imports = runtimeImports(sources.map.projects);
  const usersOf = userFinder(sources, imports, libraries);
  const projects = new Set(sources.map.projects.map(({ path }) => path));
  const isInLibrary = ({ from, kind }: Link) => kind === "calls" && libraries.has(from);
  // Where a library's clients are used by name, those that nothing names are idle.
  const usedByName = new Set(
    links.filter((it) => isInLibrary(it) && usersOf(it.evidence[0]!.file).length > 0).map(({ from }) => from),
  );
  return links.flatMap((given) => {
    const [service] = given.kind === "calls" && libraries.has(given.to) ? soleUserOf(given.to, imports, libraries) : [];
    const link = { ...given, to: service ?? given.to };
    if (link.to === link.from) return [];
    if (!isInLibrary(link)) return link;
    const named = usersOf(link.evidence[0]!.file);
    const users = usedByName.has(link.from) ? named : soleUserOf(link.from, imports, libraries);
    if (users.length === 0) return projects.has(link.to) || link.to.startsWith("$") ? [] : link;
    return users.filter((it) => it !== link.to).map((from) => ({ ...link, from }));
  });
}

/** A library that only one service has is a layer of that service. The list has at most one. */
function soleUserOf(library: string, imports: Imports, libraries: Set<string>): string[] {
  const reached = new Set([library]);
  for (const it of reached) if (libraries.has(it)) imports.get(it)?.forEach(({ from }) => reached.add(from));
  const users = [...reached].filter((it) => !libraries.has(it) && !/test|spec/i.test(baseName(it)));
  return users.length === 1 ? users : [];
}

function userFinder(
  { tree, map, services }: LinkSources,
  imports: Imports,
  libraries: Set<string>,
): (file: string) => string[] {
  const found = new Map<string, string[]>();
  const dependentsOf = (library: string) =>
    (imports.get(library) ?? []).map(({ from }) => from).filter((it) =>
      !libraries.has(it) && !services.umbrellas.has(it)
    );
  function search(file: string, between: number): string[] {
    const [name, home] = [stemOf(file), map.projectOf(file)];
    if (IS_SCRIPT.test(file) && IS_CLIENT.test(baseName(home))) return dependentsOf(home);
    if (!NAMES_A_CLASS.test(name) || between > MAX_BETWEEN) return [];
    const importers = withImporters(new Set([home]), imports);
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
