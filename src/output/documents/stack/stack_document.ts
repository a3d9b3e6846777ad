// The stack inventory: facts only, with no assessment.
import { bulletList, codeSpan, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY, isLanguage } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Dependency, Inventory, Technology } from "../../../inventory/types.ts";
import { usesInOrder } from "../../formats/technology_order.ts";
import { counted } from "../../formats/terminal_text.ts";
import { directoryTree } from "../directories.ts";
import type { DocumentFile } from "../document.ts";
import { reviseMarkdown, subjectIn } from "../edits/markdown.ts";
import { codeList, NOT_DETERMINABLE, section } from "../prose.ts";
import { subjectName, underName } from "../subject.ts";
import { type Check, checklist, constraintsOf } from "./checklist.ts";

export const STACK_PATH = "specs/docs/technology/stack.md";

const DATE = /(?<=^_Extracted on )[\d-]+/m;
const TOOLCHAIN: string[] = [
  CATEGORY.build,
  CATEGORY.container,
  CATEGORY.infrastructure,
  CATEGORY.ci,
  CATEGORY.codeQuality,
];
const ENTRY_TYPES = { server: "Server", cli: "CLI", web: "Web", serverless: "Serverless", worker: "Worker" };
const README_VERSION = /\b(Node(?:\.js)?|Python|Java|Go|Ruby|PHP|Rust|\.NET) (?:version |v)?(\d+(?:\.\d+){0,2})\b/g;

/** `stack.md`. It keeps the date of an existing version that has the same facts. */
export function stackDocument(
  scanned: Inventory,
  { now, readme, existing }: { now: Date; readme?: string; existing?: string },
): DocumentFile {
  const inventory = underName(scanned, subjectIn(existing));
  const checks = checklist(inventory);
  const revise = (date: string) =>
    reviseMarkdown(stackText(inventory, checks, date, readme ?? ""), existing, { subject: subjectName(inventory) })
      .revision;
  const earlierDate = existing && DATE.exec(existing)?.[0];
  const asDated = earlierDate ? revise(earlierDate) : undefined;
  const revision = asDated && !asDated.drift ? asDated : revise(now.toISOString().slice(0, 10));
  return { path: STACK_PATH, ...revision, data: { checklist: checks } };
}

function stackText(inventory: Inventory, checks: Check[], date: string, readme: string): string {
  const { technologies, projects } = inventory;
  const entryPoints = projects.flatMap((project) => project.entryPoints);
  const isTool = ({ category }: Technology) => TOOLCHAIN.includes(category);
  return joinBlocks([
    `# Technology Stack — ${inlineText(subjectName(inventory))}`,
    `_Extracted on ${date}. This is a factual inventory of the project as it exists._`,
    section("## Languages", languages(inventory, readme)),
    section(
      "## Frameworks",
      technologyTable(
        ["Framework", "Version", "Category", "Detected From"],
        technologies.filter((it) => !isLanguage(it) && !isTool(it)),
      ),
    ),
    section(
      "## Build Tools",
      technologyTable(["Tool", "Version", "Purpose", "Config File"], technologies.filter(isTool)),
    ),
    section("## Runtime Dependencies", dependencies(inventory, "runtime")),
    section("## Dev Dependencies", dependencies(inventory, "development")),
    section(
      "## Entry Points",
      entryPoints.length > 0 &&
        table(
          ["File", "Type", "Start Command"],
          entryPoints.map((it) => [
            codeSpan(it.file),
            ENTRY_TYPES[it.type],
            it.command ? codeSpan(it.command) : NOT_DETERMINABLE,
          ]),
        ),
    ),
    entryPoints.some(({ command }) => command) && projects.some(({ path }) => path !== ".") &&
    "A start command runs in the folder of the project that holds its file.",
    section("## Directory Structure", directoryTree(inventory)),
    section("## Additional Observations", bulletList(observations(inventory))),
    section(
      "### Completion checklist",
      bulletList(
        checks.map(({ text, missing }) =>
          missing.length === 0 ? `[x] ${text}` : `[ ] ${text}: ${NOT_DETERMINABLE} for ${codeList(missing, 8)}`
        ),
      ),
    ),
  ]);
}

function languages(inventory: Inventory, readme: string): string | false {
  const constraints = inventory.languages.flatMap(({ name }) => constraintsOf(name, inventory));
  const claims = [...readme.matchAll(README_VERSION)].map(([, name, version]) => ({
    name: name!.replace(/^Node$/, "Node.js"),
    version: version!,
  }));
  const rows = [...groupBy(constraints, ({ name, constraint }) => `${name} ${constraint}`).values()].map((same) => {
    const { name, constraint } = same[0]!;
    const other = claims.find((it) =>
      it.name === name && !constraints.some((known) => known.name === name && known.constraint.includes(it.version))
    );
    return `${inlineText(name)} ${codeSpan(constraint)}, in ${codeList(same.map(({ evidence }) => evidence[0]!.file))}${
      other ? `; the README says ${other.version}` : ""
    }`;
  });
  return inventory.languages.length > 0 && joinBlocks([
    table(
      ["Language", "File Count", "Percentage", "Config File"],
      inventory.languages.map((it) => [
        it.name,
        String(it.files),
        `${it.percent}%`,
        codeList(it.configFiles.toSorted((a, b) => a.length - b.length)) || "—",
      ]),
    ),
    rows.length > 0 && `Version constraints:\n\n${bulletList(rows)}`,
  ]);
}

function technologyTable(header: string[], technologies: Technology[]): string | false {
  const rows = usesInOrder(technologies).map((uses) => [
    inlineText(uses[0].name),
    codeList(uses.flatMap(({ version }) => version ?? [])) || "—",
    uses[0].role,
    codeList(uses.map(({ evidence }) => evidence[0]!.file)),
  ]);
  return rows.length > 0 && table(header, rows);
}

function dependencies({ projects }: Inventory, scope: Dependency["scope"]): string {
  return joinBlocks(projects.map(({ path, dependencies }) => {
    const lines = dependencies.filter((it) => it.scope === scope).map(({ name, constraint }) =>
      `${codeSpan(name)} ${codeSpan(constraint ?? "")}`.trim()
    );
    return lines.length > 0 &&
      joinBlocks([projects.length > 1 && `### ${path === "." ? "Root" : codeSpan(path)}`, bulletList(lines)]);
  }));
}

function observations({ files, projects, workspaces, endpoints, models, gaps }: Inventory): string[] {
  const count = (pattern: RegExp, noun: string) => {
    const paths = files.map(({ path }) => path).filter((path) => pattern.test(path));
    return paths.length > 0 ? `${counted(paths.length, noun)}: ${codeList(paths)}.` : [];
  };
  const tests = files.filter(({ role, language }) => role === "test" && language);
  const apart = tests.filter(({ path }) => /(^|\/)([\w.]*tests?|__tests?__|spec|e2e)\//i.test(path)).length;
  return [
    projects.length > 1
      ? `${counted(projects.length, "project")}: ${codeList(projects.map(({ path }) => path), 40)}.`
      : [],
    workspaces.map(({ tool, members, evidence }) =>
      `${tool} workspace in ${codeSpan(evidence[0]!.file)}, with ${codeList(members, 40)}.`
    ),
    endpoints.length + models.length > 0
      ? `${counted(endpoints.length, "endpoint")} and ${counted(models.length, "data model")}.`
      : [],
    tests.length > 0
      ? `${counted(tests.length, "test file")}: ${apart} in test folders and ${tests.length - apart} beside the code.`
      : [],
    count(/(^|\/)Dockerfile[^/]*$/, "Dockerfile"),
    count(/(^|\/)(docker-)?compose([.-][\w.-]{1,80})?\.ya?ml$(?<!workflows\/[^/]{1,120})/, "compose file"),
    count(/(^|\/)\.github\/workflows\/.*\.ya?ml$/, "GitHub Actions workflow"),
    count(/(^|\/)\.env[\w.-]*$/, "environment file"),
    gaps.length > 0
      ? `${counted(gaps.length, "place")} that the scan did not read or resolve; \`reposcan scan\` lists them.`
      : [],
  ].flat();
}
