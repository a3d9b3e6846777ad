// https://pip.pypa.io/en/stable/reference/requirements-file-format/
import { baseName, folderOf, joinPath, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { logicalLines } from "../../formats/lines.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, type ManifestReader, scopeOf } from "./manifest.ts";

type Declared = Pick<Dependency, "scope" | "group" | "evidence">;

export const requirementsTxt: ManifestReader = {
  fileName: /\.(txt|in)$/,
  read(tree, file) {
    if (tree.file(file)?.role !== "manifest") return undefined;
    const folder = baseName(folderOf(file)) === "requirements" ? folderOf(folderOf(file)) : folderOf(file);
    const isCompiled = file.endsWith(".txt") && tree.file(file.replace(/txt$/, "in"));
    // Constraints bound versions, and install nothing.
    if (isCompiled || /constraints/.test(stemOf(file))) return { folder };
    return { folder, dependencies: requirementsIn(tree, file, { folder, scope: scopeOf(stemOf(file)) }) };
  },
};

interface Reading {
  /** The project's folder. */
  folder: string;
  scope: Dependency["scope"];
  group?: string;
}

/** The requirements in a file that another names. One that is named as a manifest is read on its own. */
export function includedRequirements(
  tree: Tree,
  file: string,
  reading: Reading,
  seen = new Set<string>(),
): Dependency[] {
  const isReadElsewhere = seen.has(file) || tree.file(file)?.role === "manifest";
  return isReadElsewhere ? [] : requirementsIn(tree, file, reading, seen);
}

function requirementsIn(tree: Tree, file: string, reading: Reading, seen = new Set<string>()): Dependency[] {
  seen.add(file);
  const { folder, scope, group } = reading;
  const text = tree.text(file) ?? "";
  const indirect = indirectLines(text);
  return logicalLines(text).filter(({ line }) => !indirect.has(line)).flatMap(({ text, line }) => {
    const requirement = text.split(/\s(?:#|--)/, 1)[0]!;
    const included = INCLUDE.exec(requirement)?.[1];
    if (included) return includedRequirements(tree, joinPath(folderOf(file), included), reading, seen);
    const rest = { scope, group, ...declaredAt(file, { line }) };
    const location = requirement.includes("egg=") ? undefined : LOCATION.exec(requirement)?.[1];
    return location ? dependencyAt(tree, folder, location, rest) : pythonDependency(requirement, rest);
  });
}

const INCLUDE = /^(?:-r|--requirement)[ =]{0,8}(\S{1,200})/;
/** A path or a URL that stands in place of a name. */
const LOCATION =
  /^(?:(?:-e|--editable)[ =]{1,8}|(?=\.|\w[\w.-]{0,80}\/|[a-z+]{3,12}:\/\/))(?:file:(?=\.))?([^\s[]{1,400})/;

/** A folder of the tree has its name in its manifest. Only a download would tell that of a URL. */
function dependencyAt(tree: Tree, folder: string, location: string, rest: Declared): Dependency[] {
  const target = joinPath(folder, location);
  if (target === folder) return [];
  const manifest = tree.data(joinPath(target, "pyproject.toml"));
  const name = manifest.get("project", "name").text ?? manifest.get("tool", "poetry", "name").text ??
    /\bname ?= ?["']([\w.-]+)/.exec(tree.text(joinPath(target, "setup.py")) ?? "")?.[1];
  if (name) return [{ name, constraint: location, ecosystem: "pypi", ...rest }];
  tree.gap({
    kind: "unresolved",
    message: "This requirement does not name its package",
    remedy: "Write it as `NAME @ URL`.",
    affects: ["dependencies"],
    ...rest.evidence[0],
  });
  return [];
}

/**
 * In a compiled file, a `# via` comment names what asked for a package. It is direct if that is a file or a project.
 * `uv export` gives a project's bare name, which is known by not being among the packages.
 */
function indirectLines(text: string): Set<number> {
  const blocks = text.split(/^(?=\w)/m);
  const packages = new Set(blocks.map((block) => /^[\w.-]*/.exec(block)![0]));
  const isExport = /^#\s{1,8}uv export/m.test(text);
  const indirect = new Set<number>();
  let line = 1;
  for (const block of blocks) {
    const via = block.split(/#\s{1,4}via\b/)[1];
    const namesProject = isExport && via?.match(/[\w.-]+/g)?.some((name) => !packages.has(name));
    if (via && !namesProject && !/-r |\(pyproject|\(setup\./.test(via)) indirect.add(line);
    line += block.split("\n").length - 1;
  }
  return indirect;
}

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[([^\]]*)\]\s*)?((?:[<>=!~(@;].*)?)$/;

/** Reads a requirement in the syntax of PEP 508, or a URL that names its package. Options give none. */
export function pythonDependency(text: string, rest: Declared): Dependency[] {
  const egg = /[#&]egg=([\w.-]+)/.exec(text)?.[1];
  if (egg) return [{ name: egg, constraint: text.replace(/^-e\s+/, "").trim(), ecosystem: "pypi", ...rest }];
  const [, name, extras, tail] = REQUIREMENT.exec(text.trim()) ?? [];
  if (!name) return [];
  const [constraint, marker] = tail!.split(";").map((part) => part.trim());
  return [{
    name,
    constraint: constraint!.replace(/^\((.*)\)$/, "$1").replace(/^@\s*/, "") || undefined,
    ecosystem: "pypi",
    extras: extras?.split(",").map((extra) => extra.trim()),
    marker,
    ...rest,
  }];
}
