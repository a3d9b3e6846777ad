// How a system runs: its tools, and each project's start, ports and images.
import { baseName, isInside } from "../../../folder/paths.ts";
import { codeSpan, inlineText } from "../../../formats/markdown.ts";
import { CATEGORY } from "../../../inventory/categories.ts";
import type { Fact, Image, Inventory, Port, Project } from "../../../inventory/types.ts";
import { subjectOf } from "../flows.ts";
import { codeList, inWords, namesOf } from "../prose.ts";
import { sideProjects } from "../side_projects.ts";

const NOT_DEPLOYMENT = /^(Dependabot|Renovate|Codecov|Dev Containers)$/;
const DEVELOPMENT_COMMAND = / dev$/;
const DEVELOPMENT_FILE =
  /\.devcontainer\/|launchSettings\.json$|Dockerfile\.(dev|test|e2e|playwright|cypress)\w{0,20}$/;
const MAX_IMAGES = 4;

export function deployment(inventory: Inventory): string[] {
  const aside = sideProjects(inventory);
  const tools = (label: string, ...categories: string[]) => {
    const names = namesOf(
      inventory.technologies,
      ({ category, name, project }) =>
        categories.includes(category) && !NOT_DEPLOYMENT.test(name) && !aside.has(project),
    );
    return names.length > 0 ? `${label}: ${inWords(names.map(inlineText), 12)}.` : [];
  };
  const deployed = inventory.projects.filter(({ path }) => !aside.has(path));
  const projects = deployed.flatMap((project) => {
    const { path, entryPoints, ports, images } = project;
    // The ports of a folder that only holds others are those of the tools which it starts beside them.
    const runs = entryPoints.length > 0 || !deployed.some((it) => it.path !== path && isInside(it.path, path));
    const facts = [...startOf(project), ...runs ? portsOf(ports) : [], ...imagesOf(images)];
    return facts.length > 0 ? `${subjectOf(inventory, path)} ${facts.join("; it ")}.` : [];
  });
  return [
    tools("Containers", CATEGORY.container),
    tools("Infrastructure", CATEGORY.infrastructure, CATEGORY.cloud),
    tools("Continuous integration", CATEGORY.ci),
    projects,
  ].flat();
}

function isForDevelopment({ evidence }: Fact): boolean {
  return evidence.every(({ file }) => DEVELOPMENT_FILE.test(file));
}

function startOf({ entryPoints }: Project): string[] {
  const start = entryPoints.find(({ type, command }) => command && type !== "cli")?.command;
  return start ? [`starts with ${codeSpan(start)}${DEVELOPMENT_COMMAND.test(start) ? " in development" : ""}`] : [];
}

function portsOf(ports: Port[]): string[] {
  const deployed = ports.filter((it) => !isForDevelopment(it));
  const numbers = inWords((deployed.length > 0 ? deployed : ports).map(({ port }) => String(port)));
  return ports.length > 0 ? [`listens on ${numbers}${deployed.length > 0 ? "" : " in development"}`] : [];
}

function imagesOf(all: Image[]): string[] {
  const images = all.filter((it) => !isForDevelopment(it));
  const isBase = ({ evidence }: Image) => evidence.some(({ file }) => /dockerfile|containerfile/i.test(baseName(file)));
  const clause = (verb: string, some: Image[]) => {
    const names = codeList(some.map(({ name, tag }) => tag ? `${name}:${tag}` : name), MAX_IMAGES);
    return some.length > 0 ? [`${verb} the ${some.length > 1 ? "images" : "image"} ${names}`] : [];
  };
  return [...clause("builds on", images.filter(isBase)), ...clause("names", images.filter((it) => !isBase(it)))];
}
