import { testProjects } from "../../../answers/project_kinds.ts";
import { isInside } from "../../../folder/paths.ts";
import { bulletList, codeSpan, fencedBlock, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY, isLanguage } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Command, Evidence, Inventory } from "../../../inventory/types.ts";
import { mermaidDiagram } from "../../formats/mermaid.ts";
import { modelDiagram } from "../../formats/model_diagram.ts";
import { commandTable } from "../commands.ts";
import { directoryTree } from "../directories.ts";
import { flowSentences, subjectOf } from "../flows.ts";
import { builtOverview } from "../overview.ts";
import { codeList, countsSentence, inWords, namesOf, NOT_DETERMINABLE, section } from "../prose.ts";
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
const NOT_DEPLOYMENT = /^(Dependabot|Renovate|Codecov|Dev Containers)$/;

export function architectureText(
  context: ProjectContext,
  inventory: Inventory,
  { purpose, decisions, looseCommands }: Quotes,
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
    section(
      "## Data Flow",
      !context.planned && flowSentences(inventory).map((sentence, index) => `${index + 1}. ${sentence}`).join("\n"),
      UNKNOWN,
    ),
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
  const tests = testProjects(inventory);
  const order: string[] = Object.values(CATEGORY);
  const place = ({ file, line }: Evidence) => `${file}:${line}`;
  const shownAt = groupBy(
    technologies.filter((it) => !isLanguage(it)).flatMap((it) => it.evidence.map((at) => ({ ...it, at }))),
    ({ at }) => place(at),
  );
  const own = new Set(projects.flatMap(({ name, packages }) => [name, ...packages]));
  const all = projects.filter(({ path }) => !tests.has(path)).flatMap((it) => it.dependencies).filter((
    { scope, name },
  ) => scope === "runtime" && !own.has(name) && !name.startsWith("@types/"));
  const perLine = groupBy(all, ({ evidence }) => place(evidence[0]!));
  const packages = [...groupBy(all, ({ name }) => name)].map(([name, same]) => {
    const at = place(same[0]!.evidence[0]!);
    const technology = perLine.get(at)!.length === 1 ? shownAt.get(at)?.[0] : undefined;
    const rank = technology ? order.indexOf(technology.category) : order.length;
    return {
      rank,
      cells: [
        codeSpan(name),
        codeList(same.flatMap(({ constraint }) => constraint ?? [])) || "—",
        technology?.role ?? "",
      ],
    };
  }).sort((a, b) => a.rank - b.rank);
  const hidden = packages.length - MAX_KEY_PACKAGES;
  return packages.length > 0 && joinBlocks([
    table(["Package", "Version", "Role"], packages.slice(0, MAX_KEY_PACKAGES).map(({ cells }) => cells)),
    hidden > 0 && `\`reposcan stack\` lists the other ${hidden}.`,
  ]);
}

function deployment(inventory: Inventory): string[] {
  const tools = (label: string, ...categories: string[]) => {
    const names = namesOf(
      inventory.technologies,
      ({ category, name }) => categories.includes(category) && !NOT_DEPLOYMENT.test(name),
    );
    return names.length > 0 ? `${label}: ${inWords(names.map(inlineText), 12)}.` : [];
  };
  const tests = testProjects(inventory);
  const deployed = inventory.projects.filter(({ path }) => !tests.has(path));
  const projects = deployed.flatMap(({ path, images: named, ports, entryPoints }) => {
    // The ports of a folder that only holds others are those of the tools which it starts beside them.
    const runs = entryPoints.length > 0 || !deployed.some((it) => it.path !== path && isInside(it.path, path));
    const images = named.filter(({ evidence }) => evidence.some(({ file }) => !file.includes(".devcontainer/")));
    const start = entryPoints.find(({ type, command }) => command && type !== "cli")?.command;
    const facts = [
      start && `starts with ${codeSpan(start)}`,
      runs && ports.length > 0 && `listens on ${inWords(ports.map(({ port }) => String(port)))}`,
      images.length > 0 &&
      `names the ${images.length > 1 ? "images" : "image"} ${
        codeList(images.map(({ name, tag }) => tag ? `${name}:${tag}` : name), 4)
      }`,
    ].filter(Boolean);
    return facts.length > 0 ? `${subjectOf(inventory, path)} ${facts.join("; it ")}.` : [];
  });
  return [
    tools("Containers", CATEGORY.container),
    tools("Infrastructure", CATEGORY.infrastructure, CATEGORY.cloud),
    tools("Continuous integration", CATEGORY.ci),
    projects,
  ].flat();
}
