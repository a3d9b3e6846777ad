import { bulletList, codeSpan, fencedBlock, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { isLanguage } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Command, Dependency, Inventory, Technology } from "../../../inventory/types.ts";
import { mermaidDiagram } from "../../formats/mermaid.ts";
import { modelDiagram } from "../../formats/model_diagram.ts";
import { placeOf } from "../../formats/places.ts";
import { CATEGORY_ORDER } from "../../formats/technology_order.ts";
import { commandTable } from "../commands.ts";
import { dataFlowText } from "../data_flow/data_flow.ts";
import { directoryTree } from "../directories.ts";
import { subjectOf } from "../flows.ts";
import { builtOverview } from "../overview.ts";
import { codeList, countsSentence, lettersOf, NOT_DETERMINABLE, section } from "../prose.ts";
import { sideProjects } from "../side_projects.ts";
import { deployment } from "./deployment.ts";
import { stackLines } from "./stack_lines.ts";
import type { ProjectContext, TechStack } from "./types.ts";

/** What `architecture.md` quotes from the repository. */
export interface Quotes {
  purpose?: string;
  /** The titles of decision records. */
  decisions: { title: string; file: string }[];
  /** The commands of the top folder, where that is no project. */
  looseCommands: Command[];
}

const UNKNOWN = `${NOT_DETERMINABLE[0]!.toUpperCase()}${NOT_DETERMINABLE.slice(1)}.`;
const MAX_KEY_PACKAGES = 40;

export function architectureText(
  context: ProjectContext,
  inventory: Inventory,
  { purpose, decisions, looseCommands }: Quotes,
  wasWritten: (line: string) => boolean,
): string {
  const layout = context.file_structure.expected_layout;
  const overview = context.planned
    ? "This project is planned. It has no code yet, and all below comes from its seed and from defaults."
    : countsSentence(inventory);
  const opening = purpose ? inlineText(purpose) : !context.planned && builtOverview(inventory, context.tech_stack);
  const models = modelDiagram(inventory.models);
  const commands = !context.planned && commandTable(inventory, looseCommands);
  return joinBlocks([
    `# Architecture — ${inlineText(context.project_name)}`,
    section("## System Overview", joinBlocks([opening, overview])),
    section(
      "## Tech Stack",
      bulletList(
        stackLines(context.tech_stack).map(([label, text]) =>
          `${label.replace("Authentication", "Auth")}: ${text ? inlineText(text) : "none found"}`
        ),
      ),
    ),
    serviceTable(context.tech_stack, inventory),
    section("## Component Diagram", fencedBlock(mermaidDiagram(inventory), "mermaid")),
    section("## Data Flow", !context.planned && dataFlowText(inventory, wasWritten), UNKNOWN),
    models && section("### Main models", joinBlocks([fencedBlock(models.text, "mermaid"), models.note])),
    section(
      "## Key Decisions",
      bulletList(decisions.map(({ title, file }) => `${inlineText(title)} (${codeSpan(file)})`)),
      `${UNKNOWN} The repository has no decision records.`,
    ),
    section(
      "## File Structure",
      layout ? `Expected layout:\n\n${fencedBlock(layout.join("\n"), "text")}` : directoryTree(inventory),
    ),
    section("## Dependencies", keyPackages(inventory)),
    section("## Deployment", bulletList(deployment(inventory)), UNKNOWN),
    commands && section("### Build, run, test and lint", commands),
  ]);
}

function serviceTable({ services = [] }: TechStack, inventory: Inventory): string | false {
  const rows = services.map(({ project, kind, language, framework, stores, orm, auth }) => [
    subjectOf(inventory, project),
    ...[kind, language, framework, stores.join(", "), orm, auth].map((it) => it ? inlineText(it) : "—"),
  ]);
  return rows.length > 0 && table(["Project", "Kind", "Language", "Framework", "Stores", "Data access", "Auth"], rows);
}

/** The packages that run in production. Those behind a known technology come first, with its role. */
function keyPackages(inventory: Inventory): string | false {
  const { projects, technologies } = inventory;
  const aside = sideProjects(inventory);
  const shownAt = groupBy(
    technologies.filter((it) => !isLanguage(it)).flatMap((it) => it.evidence.map((at) => ({ ...it, at }))),
    ({ at }) => placeOf(at),
  );
  const own = new Set(projects.flatMap(({ name, packages }) => [name, ...packages.map((it) => it.name)]));
  const isKey = ({ scope, name }: Dependency) => scope === "runtime" && !own.has(name) && !name.startsWith("@types/");
  const all = projects.filter(({ path }) => !aside.has(path)).flatMap((it) => it.dependencies).filter(isKey);
  const perLine = groupBy(all, ({ evidence }) => placeOf(evidence[0]!));
  const packages = [...groupBy(all, ({ name }) => name)].map(([name, same]) => {
    const at = placeOf(same[0]!.evidence[0]!);
    const technology = perLine.get(at)!.length === 1 ? closestTo(name, shownAt.get(at)) : undefined;
    const rank = technology ? CATEGORY_ORDER.indexOf(technology.category) : CATEGORY_ORDER.length;
    return {
      rank,
      cells: [
        codeSpan(name),
        codeList(same.flatMap(({ constraint }) => constraint ?? [])) || "—",
        technology ? roleOf(name, technology) : "",
      ],
    };
  }).sort((a, b) => a.rank - b.rank);
  const hidden = packages.length - MAX_KEY_PACKAGES;
  return packages.length > 0 && joinBlocks([
    table(["Package", "Version", "Role"], packages.slice(0, MAX_KEY_PACKAGES).map(({ cells }) => cells)),
    hidden > 0 && `\`reposcan stack\` lists the other ${hidden}.`,
  ]);
}

function isNamedIn(packageName: string, { name }: Technology): boolean {
  return lettersOf(packageName).includes(lettersOf(name));
}

/** Of the technologies that a package shows, the one that it is, before those that it brings or reaches. */
function closestTo(packageName: string, shown: Technology[] = []): Technology | undefined {
  return shown.find((it) => isNamedIn(packageName, it)) ?? shown[0];
}

/** A driver is no database, so the role of another technology comes with that one's name. */
function roleOf(packageName: string, technology: Technology): string {
  return isNamedIn(packageName, technology) ? technology.role : `${inlineText(technology.name)}: ${technology.role}`;
}
