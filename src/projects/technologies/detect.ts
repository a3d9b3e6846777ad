import type { Tree } from "../../folder/tree/tree.ts";
import { CATEGORY } from "../../inventory/categories.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence, FileEntry, Project, Technology } from "../../inventory/types.ts";
import type { ProjectMap } from "../project_map.ts";
import { signsIn } from "./signs.ts";
import { recognize, recognizeImage } from "./table.ts";

const MAX_EVIDENCE = 3;
/** A language with this share of a project's source files, or this many of them, is one of its main languages. */
const MAIN_LANGUAGE = { share: 0.1, files: 25 };
const SUPPORTING_LANGUAGE =
  /^(HTML|CSS|SCSS|Less|SQL|Shell|PowerShell|HCL|GraphQL|Prisma|Protocol Buffers|Razor|Vue|Svelte|Astro|Nix)$/;

/** The technologies of each project, with the signs that show them. */
export function detectTechnologies(tree: Tree, map: ProjectMap): Technology[] {
  const found = new Map<string, Technology>();
  for (const { kind, value, version, project, at } of signsIn(tree, map)) {
    for (const { technology: row, givesVersion } of kind === "image" ? recognizeImage(value) : recognize(kind, value)) {
      const key = `${project}\0${row.name}`;
      const technology = found.get(key) ?? { ...row, version: undefined, project, evidence: [] };
      found.set(key, technology);
      addSign(technology, at, givesVersion ? version : undefined);
    }
  }
  const sources = groupBy(tree.files.filter(isProgram), ({ path }) => map.projectOf(path));
  return [
    ...map.projects.flatMap((project) => mainLanguages(project, sources.get(project.path) ?? [])),
    ...found.values(),
  ];
}

/** The first sign with a known version leads the evidence. The others add one place for each file. */
function addSign(technology: Technology, at: Evidence, version: string | undefined): void {
  const { evidence } = technology;
  if (version && !version.includes("$") && !technology.version) {
    technology.version = version;
    technology.evidence = [at, ...evidence].slice(0, MAX_EVIDENCE);
  } else if (evidence.length < MAX_EVIDENCE && !evidence.some(({ file }) => file === at.file)) evidence.push(at);
}

/** Whether only development dependencies show a technology. */
export function isForDevelopment({ project, evidence }: Technology, map: ProjectMap): boolean {
  const places = map.visibleDependencies(project).filter(({ scope }) => scope === "development").map((it) =>
    it.evidence[0]!
  );
  return evidence.every(({ file, line }) => places.some((it) => it.file === file && it.line === line));
}

function isProgram({ role, language }: FileEntry): boolean {
  return role === "source" && !SUPPORTING_LANGUAGE.test(language!);
}

function mainLanguages(project: Project, sources: FileEntry[]): Technology[] {
  return [...groupBy(sources, ({ language }) => language!)]
    .filter(([, { length }]) => length >= MAIN_LANGUAGE.files || length >= sources.length * MAIN_LANGUAGE.share)
    .map(([name, files]) => {
      const runtime = project.runtimes.find((it) => it.name === name);
      const compiler = project.dependencies.find((it) => name === "TypeScript" && it.name === "typescript");
      const declared = runtime ?? compiler;
      return {
        name,
        category: CATEGORY.language,
        role: "Programming language",
        version: declared?.constraint,
        project: project.path,
        evidence: declared?.evidence ?? [{ file: files[0]!.path, line: 1 }],
      };
    });
}
