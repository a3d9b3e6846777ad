import { domainKeywords } from "../../../answers/keywords.ts";
import { parseFrontmatter } from "../../../formats/frontmatter.ts";
import { bulletList, codeSpan } from "../../../formats/markdown.ts";
import { isFramework, isLanguage } from "../../../inventory/categories.ts";
import { capped, isSuspicious } from "../../../inventory/guard.ts";
import { InputError } from "../../../inventory/input_error.ts";
import type { Inventory, Link } from "../../../inventory/types.ts";
import { renderJson } from "../../formats/json.ts";
import { timestamp } from "../context/detect.ts";
import { authorshipBySeal, type DocumentFile, seal } from "../document.ts";
import { codeList, namesOf } from "../prose.ts";
import { criticalPaths, knownRisks, sectionsOf } from "./sections.ts";
import { CONTEXT_TEMPLATE } from "./template.ts";
import type { Registry, RegistryEntry, SharedLists } from "./types.ts";

export const REGISTRY_PATH = ".repo-orchestrator/registry.json";

const MAX_LISTED = 100;
const CAPPED_LISTS = ["owns", "endpoints", "emits", "consumes"];
const VOLATILE = /"(generatedAt|lastIndexed|fingerprint)": "[^"]*"/g;

/** One repository's facts, with paths that are relative to it. */
export interface IndexedRepository {
  /** A slug that no other has. */
  name: string;
  folder: string;
  inventory: Inventory;
  readme: string;
  purpose?: string;
  fingerprint: string;
}

/** What the index is made from. The ends of `links` are the names of repositories. */
export interface IndexInput {
  repositories: IndexedRepository[];
  links: Link[];
  now: Date;
  /** Makes free text fit to be quoted. */
  quote(text: string): string;
  /** The text that a file has now. */
  existing(path: string): string | undefined;
}

export function contextPathOf(name: string): string {
  return `.repo-orchestrator/context/${name}.md`;
}

/** The registry, then each repository's context file. */
export function buildIndexDocuments(input: IndexInput): DocumentFile[] {
  const earlier = parseRegistry(input.existing(REGISTRY_PATH));
  const keywords = domainKeywords(
    input.repositories.map(({ name, inventory, readme }) => ({ ...inventory, name, readme })),
  );
  const built = input.repositories.map((repository, index) => {
    const lists = listsOf(repository, keywords[index]!, input);
    const file = {
      path: contextPathOf(repository.name),
      text: seal(contextText(repository, lists, input)),
      userMayOwn: true,
    };
    return { file, entry: entryOf(repository, lists, input, earlier) };
  });
  const repos = built.map(({ entry }) => entry);
  const isSame = earlier && JSON.stringify(earlier.repos) === JSON.stringify(repos);
  const registry: Registry = { version: 1, generatedAt: isSame ? earlier.generatedAt : timestamp(input.now), repos };
  const comparable = (text: string) => text.replace(VOLATILE, "");
  return [
    { path: REGISTRY_PATH, text: renderJson(registry), data: registry, comparable, isOurs: () => true },
    ...built.map(({ file }) => file),
  ];
}

function parseRegistry(text: string | undefined): Registry | undefined {
  if (text === undefined) return undefined;
  let value: Partial<Registry> | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError(`${REGISTRY_PATH} is not valid JSON. --force replaces it.`);
  }
  if (value?.version === 1 && Array.isArray(value.repos)) return value as Registry;
  throw new InputError(`${REGISTRY_PATH} is not a registry of version 1. --force replaces it.`);
}

function listsOf({ name, inventory }: IndexedRepository, owns: string[], { links }: IndexInput): SharedLists {
  const distinct = (items: string[]) => [...new Set(items.map(capped))];
  const events = (direction: string) =>
    distinct(inventory.events.filter((it) => it.direction === direction).map((it) => it.name));
  // A listener depends on the sender of its events, as a caller does on the callee.
  const needs = links.map(({ from, to, kind }) => kind === "event" ? [to, from] : [from, to]);
  return {
    languages: namesOf(inventory.technologies, isLanguage),
    frameworks: namesOf(inventory.technologies, isFramework),
    // "forget" may come from a true route, but a redaction is no keyword.
    owns: distinct(owns.filter((word) => !isSuspicious(word, "strict"))),
    endpoints: distinct(inventory.endpoints.map(({ method, path }) => `${method} ${path}`)),
    emits: events("emits"),
    consumes: events("consumes"),
    dependsOn: distinct(needs.filter(([from]) => from === name).map(([, to]) => to!)).sort(),
    providesTo: distinct(needs.filter(([, to]) => to === name).map(([from]) => from!)).sort(),
  };
}

/** The frontmatter of a context file that its user edited goes into the registry. */
function entryOf(
  { name, folder, fingerprint }: IndexedRepository,
  lists: SharedLists,
  { existing, now }: IndexInput,
  earlier?: Registry,
): RegistryEntry {
  const text = existing(contextPathOf(name));
  const edited = text !== undefined && authorshipBySeal(text) !== "ours" ? parseFrontmatter(text).data : undefined;
  const merged = Object.entries(lists).map(([key, own]) => {
    const list = edited?.get(key).exists ? [...new Set(edited.get(key).texts)] : own;
    return [key, CAPPED_LISTS.includes(key) ? list.slice(0, MAX_LISTED) : list];
  });
  const at = (lastIndexed: string): RegistryEntry => ({
    name,
    path: pathOf(folder),
    agentType: `repo-${name}`,
    agentFile: `.claude/agents/repo-${name}.md`,
    contextFile: contextPathOf(name),
    ...Object.fromEntries(merged) as SharedLists,
    fingerprint,
    lastIndexed,
    userEdited: edited !== undefined,
  });
  const before = earlier?.repos.find((it) => it?.name === name);
  return before && JSON.stringify(at(before.lastIndexed)) === JSON.stringify(before) ? before : at(timestamp(now));
}

function pathOf(folder: string): string {
  return folder === "." ? "./" : `./${folder}`;
}

/** A JSON string is a YAML string, whatever it holds. */
function yamlList(key: string, items: string[], indent = ""): string {
  return `${indent}${key}:${
    items.length === 0 ? " []" : items.map((item) => `\n${indent}  - ${renderJson(item).trim()}`).join("")
  }`;
}

function contextText(
  { name, folder, inventory, purpose }: IndexedRepository,
  lists: SharedLists,
  { links, quote }: IndexInput,
): string {
  const verbs = { calls: "calls", event: "sends events to", imports: "imports", uses: "uses" };
  const values: Record<string, string | false> = {
    ...sectionsOf(inventory, purpose, quote),
    name,
    frontmatter: [
      `name: "${name}"`,
      `path: ${JSON.stringify(pathOf(folder))}`,
      ...Object.entries(lists).map(([key, items]) => yamlList(key, items)),
      yamlList("criticalPaths", criticalPaths(inventory).map(capped)),
      yamlList("knownRisks", knownRisks(inventory).map(quote)),
      yamlList("domainConcepts", [...new Set(inventory.models.map((it) => capped(it.name)))]),
      "configContracts:",
      yamlList("envVars", [...new Set(inventory.envVars.map((it) => capped(it.name)))], "  "),
    ].join("\n"),
    dependencies: bulletList([
      ...new Set(
        links.filter(({ from, to }) => from === name || to === name).map(({ from, to, kind, via }) =>
          `${codeSpan(from)} ${verbs[kind]} ${codeSpan(to)}${via.length > 0 ? `: ${codeList(via, 8)}` : ""}.`
        ),
      ),
    ]),
  };
  return CONTEXT_TEMPLATE.replace(/\{\{(\w+)\}\}/g, (_, key) => values[key] || "None identified.");
}
