// https://pip.pypa.io/en/stable/reference/requirements-file-format/
import { logicalLines } from "../../formats/lines.ts";
import { baseName, folderOf, stemOf } from "../../fs/paths.ts";
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, isDevelopmentName, type ManifestReader } from "./manifest.ts";

export const requirementsTxt: ManifestReader = {
  fileName: /\.(txt|in)$/,
  read(tree, file) {
    if (tree.file(file)?.role !== "manifest") return undefined;
    const folder = baseName(folderOf(file)) === "requirements" ? folderOf(folderOf(file)) : folderOf(file);
    if (file.endsWith(".txt") && tree.file(file.replace(/txt$/, "in"))) return { folder };
    const scope = isDevelopmentName(stemOf(file)) ? "development" : "runtime";
    const text = tree.text(file) ?? "";
    const indirect = indirectLines(text);
    const dependencies = logicalLines(text).filter(({ line }) => !indirect.has(line)).flatMap(({ text, line }) => {
      const requirement = text.split(/\s(?:#|--)/, 1)[0]!;
      return pythonDependency(requirement, { scope, ...declaredAt(file, { line }) });
    });
    return { folder, dependencies };
  },
};

/** In a compiled file, a `# via` comment names what asked for a package: a file or a project if it is direct. */
function indirectLines(text: string): Set<number> {
  const indirect = new Set<number>();
  let line = 1;
  for (const block of text.split(/^(?=\w)/m)) {
    const via = block.split(/#\s{1,4}via\b/)[1];
    if (via && !/-r |\(pyproject|\(setup\./.test(via)) indirect.add(line);
    line += block.split("\n").length - 1;
  }
  return indirect;
}

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[([^\]]*)\]\s*)?((?:[<>=!~(@;].*)?)$/;

/** Reads a requirement in the syntax of PEP 508, or a URL that names its package. Options give none. */
export function pythonDependency(
  text: string,
  rest: Pick<Dependency, "scope" | "group" | "evidence">,
): Dependency[] {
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
