import { LINK_VERBS } from "../../../answers/facts.ts";
import { domainKeywords } from "../../../answers/keywords.ts";
import { spread } from "../../../answers/resources.ts";
import type { Data } from "../../../formats/data.ts";
import { parseFrontmatter } from "../../../formats/frontmatter.ts";
import { bulletList, codeSpan } from "../../../formats/markdown.ts";
import { isFramework, isLanguage } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { capped, isSuspicious, REDACTED } from "../../../inventory/guard.ts";
import type { Command, Inventory, Link } from "../../../inventory/types.ts";
import { renderJson } from "../../formats/json.ts";
import { timestamp } from "../context/detect.ts";
import type { DocumentFile } from "../document.ts";
import type { Entry } from "../edits/frontmatter.ts";
import { canonical } from "../edits/json.ts";
import { reviseMarkdown } from "../edits/markdown.ts";
import { codeList, namesOf } from "../prose.ts";
import { subjectName } from "../subject.ts";
import { agentFile, agentPathOf } from "./agent_file.ts";
import { domainConcepts } from "./glossary.ts";
import { NamedSchemas } from "./named_schemas.ts";
import { contextPathOf, pathOf, type RegistryEditor } from "./registry.ts";
import { criticalPaths, knownRisks, MAX_LISTED, sectionsOf } from "./sections.ts";
import { CONTEXT_TEMPLATE } from "./template.ts";
import type { RegistryEntry, SharedLists } from "./types.ts";

const CAPPED_LISTS = ["owns", "endpoints", "emits", "consumes"];

/** One repository's facts, with paths that are relative to it. */
export interface IndexedRepository {
  /** A slug that no other has. */
  name: string;
  folder: string;
  inventory: Inventory;
  readme: string;
  purpose?: string;
  fingerprint: string;
  /** The text that its context file has. */
  existing?: string;
  /** The text that its agent file has. False where that cannot be written. */
  existingAgent?: string | false;
  /** The commands of its folder, where that is no project. */
  looseCommands: Command[];
}

/** What the index is made from. The ends of `links` are the names of repositories. */
export interface IndexInput {
  repositories: IndexedRepository[];
  links: Link[];
  now: Date;
  /** Makes free text fit to be quoted. */
  quote(text: string): string;
  registry: RegistryEditor;
}

/** The registry, each repository's context file, their agents, then the registry's ledger. */
export function buildIndexDocuments(input: IndexInput): DocumentFile[] {
  const keywords = domainKeywords(input.repositories.map(({ name, inventory, readme, purpose }) => (
    // A README whose opening is withheld is likely to say the same again.
    { ...inventory, name, readme: purpose === REDACTED ? "" : readme }
  )));
  const linkEnds = groupBy(
    input.links.flatMap((link) => [link.from, link.to].map((end) => ({ end, link }))),
    (it) => it.end,
  );
  const files = input.repositories.map((it, index) => {
    const withOwnLinks = { ...input, links: linkEnds.get(it.name)?.map(({ link }) => link) ?? [] };
    return enter(it, listsOf(it, keywords[index]!, withOwnLinks), withOwnLinks);
  });
  const [registry, ledger] = input.registry.files(timestamp(input.now));
  const agents = input.repositories.flatMap(({ name, folder, existingAgent }) =>
    existingAgent === false ? [] : agentFile(name, folder, existingAgent)
  );
  return [registry, ...files, ...agents, ledger];
}

/** Enters a repository into the registry, and gives its context file. `input` has only the links that end at it. */
function enter(repository: IndexedRepository, lists: SharedLists, input: IndexInput): DocumentFile {
  const { name, folder, inventory, existing, fingerprint } = repository;
  const { revision, isEdited, theirKeys } = reviseMarkdown(contextText(repository, lists, input), existing, {
    subject: subjectName(inventory),
    userMayOwn: true,
  });
  const theirPath = theirKeys.find(({ key }) => key === "path")?.value.text;
  const entry: RegistryEntry = {
    name,
    path: theirPath?.startsWith("./") ? theirPath : pathOf(folder),
    agentType: `repo-${name}`,
    agentFile: agentPathOf(name),
    contextFile: contextPathOf(name),
    ...registryLists(lists, theirKeys),
    fingerprint,
    lastIndexed: timestamp(input.now),
    userEdited: isEdited,
  };
  input.registry.enter(entry, folder, {
    editedKeys: theirKeys.map(({ key }) => key),
    wasInFrontmatter: frontmatterTest(existing, lists, theirKeys),
  });
  return { path: contextPathOf(name), ...revision };
}

/** The lists of an entry. Those that a person changed in the frontmatter are theirs. */
function registryLists(lists: SharedLists, theirKeys: Entry[]): SharedLists {
  return Object.fromEntries(
    Object.entries(lists).map(([key, own]) => {
      const theirs = theirKeys.find((it) => it.key === key)?.value.texts;
      return [key, cappedList(key, theirs ?? own)];
    }),
  ) as unknown as SharedLists;
}

function cappedList(key: string, items: string[]): string[] {
  const distinct = [...new Set(items)];
  return CAPPED_LISTS.includes(key) ? spread(distinct, MAX_LISTED) : distinct;
}

/** Whether a list of the registry came from the frontmatter. Of a key that was edited there, a part of it did. */
function frontmatterTest(
  existing: string | undefined,
  lists: SharedLists,
  theirKeys: Entry[],
): (key: string, value: unknown) => boolean {
  let frontmatter: Data | undefined;
  return (key, value) => {
    if (!Object.hasOwn(lists, key) || !Array.isArray(value)) return false;
    const listed = (frontmatter ??= parseFrontmatter(existing ?? "").data).get(key);
    // With no list to compare, `owns` is taken for a person's choice and the others for facts of the code.
    if (!listed.exists) return key !== "owns";
    // Version 1 kept the start of a list that was too long.
    const asCapped = [cappedList(key, listed.texts), [...new Set(listed.texts)].slice(0, MAX_LISTED)];
    if (!theirKeys.some((it) => it.key === key)) return asCapped.some((it) => canonical(it) === canonical(value));
    const known = new Set([...listed.texts, ...lists[key as keyof SharedLists]]);
    return value.every((item) => known.has(item));
  };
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

/** A JSON string is a YAML string, whatever it holds. */
function yamlList(key: string, items: string[], indent = ""): string {
  return `${indent}${key}:${
    items.length === 0 ? " []" : items.map((item) => `\n${indent}  - ${renderJson(item).trim()}`).join("")
  }`;
}

function contextText(
  { name, folder, inventory, purpose, looseCommands }: IndexedRepository,
  lists: SharedLists,
  { links, quote }: IndexInput,
): string {
  const schemas = new NamedSchemas(inventory);
  const values: Record<string, string | false> = {
    ...sectionsOf(inventory, { purpose, looseCommands }, schemas, quote),
    name,
    frontmatter: [
      `name: "${name}"`,
      `path: ${JSON.stringify(pathOf(folder))}`,
      ...Object.entries(lists).map(([key, items]) => yamlList(key, items)),
      yamlList("criticalPaths", criticalPaths(inventory).map(capped)),
      yamlList("knownRisks", knownRisks(inventory).map(quote)),
      yamlList("domainConcepts", domainConcepts(inventory, schemas)),
      "configContracts:",
      yamlList("envVars", [...new Set(inventory.envVars.map((it) => capped(it.name)))], "  "),
    ].join("\n"),
    dependencies: bulletList([
      ...new Set(
        links.map(({ from, to, kind, via }) =>
          `${codeSpan(from)} ${LINK_VERBS[kind]} ${codeSpan(to)}${via.length > 0 ? `: ${codeList(via, 8)}` : ""}.`
        ),
      ),
    ]),
  };
  return CONTEXT_TEMPLATE.replace(/\{\{(\w+)\}\}/g, (_, key) => values[key] || "None identified.");
}
