import type { FileSystem } from "../../folder/file_system.ts";
import { findRepository, remoteOf } from "../../folder/git/repository.ts";
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";
import { parseFrontmatter } from "../../formats/frontmatter.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { AgentComponent } from "../../inventory/types.ts";
import { inlineEntries, locateComponents, type Located, under } from "./layouts.ts";

/** The agents, skills, commands, hooks and rules of a tree, sorted by their IDs. */
export async function readAgentComponents(tree: Tree, fileSystem: FileSystem): Promise<AgentComponent[]> {
  const frontmatterOf = (path: string, quietly = false) => parseFrontmatter(tree.text(path, { quietly }) ?? "").data;
  const located = locateComponents(tree, (path) => frontmatterOf(path, true).get("name").text !== undefined);
  if (located.length === 0) return [];
  const found = await findRepository(fileSystem);
  const { owner, name } = (found && remoteOf(found.repository)) ?? { owner: "local", name: tree.name };
  const components = located.sort((a, b) => compareText(a.path, b.path)).map((it) => {
    if (!it.path.endsWith(".json")) return describe(it, frontmatterOf(it.path), tree.name);
    const data = tree.data(it.path);
    const component = describe(it, metadataIn(data, it), tree.name);
    return it.type === "hook" ? { ...component, triggers: triggersIn(data, it.key) } : component;
  });
  return withIds(components, `${owner}/${name}`).sort((a, b) => compareText(a.id, b.id));
}

/** The events and matchers of a file's hooks, or of those for one event. A plugin may nest or list its `hooks`. */
function triggersIn(data: Data, only?: string): AgentComponent["triggers"] {
  const events = inlineEntries(under(data, "hooks"), "hooks");
  const triggers = events.filter(([event]) => only === undefined || event === only).flatMap(([event, groups]) =>
    groups.items.map((group) => ({ event, matcher: group.get("matcher").text || undefined }))
  );
  return [...new Map(triggers.map((it) => [`${it.event} ${it.matcher}`, it])).values()];
}

/** A file for one server keeps its description on that server. */
function metadataIn(data: Data, { type, key }: Located): Data {
  if (key !== undefined) return data.get(type === "command" ? "commands" : "mcpServers", key);
  return data.get("description").exists ? data : data.get("mcpServers").entries[0]?.[1] ?? data;
}

function describe({ type, path, category, key }: Located, data: Data, rootName: string): Omit<AgentComponent, "id"> {
  const first = (...keys: string[]) => keys.map((it) => data.get(it)).find(({ exists }) => exists) ?? Data.NONE;
  const stem = baseName(path) === "SKILL.md"
    ? (path.includes("/") ? baseName(folderOf(path)) : rootName)
    : stemOf(path).replace(/\.(prompt|instructions|agent)$/, "");
  return {
    type,
    name: key ?? (data.get("name").text?.trim() || stem),
    path,
    category,
    description: data.get("description").text?.trim() || undefined,
    tags: listOf(first("tags")),
    tools: listOf(first("tools", "allowed-tools", "allowed_tools"), type === "skill"),
    dependencies: listOf(first("dependencies", "requires", "depends", "depends-on", "depends_on")),
    model: data.get("model").text?.trim() || undefined,
  };
}

/** A list, or text that is split at the commas outside parentheses. A skill's tools may be split by spaces. */
function listOf(data: Data, splitsAtSpaces = false): string[] {
  const text = data.text?.replace(/^\[|\]$/g, "");
  const bySpaces = splitsAtSpaces && !text?.replace(/\([^()]*\)/g, "").includes(",");
  const item = bySpaces ? /(?:\([^()]*\)|\S)+/g : /(?:\([^()]*\)|[^,])+/g;
  const items = text === undefined ? data.texts : text.match(item) ?? [];
  return items.map((it) => it.trim().replace(/^["']|["']$/g, "")).filter(Boolean);
}

/** Components of one name are told apart by their category, and failing that by their order. */
function withIds(components: Omit<AgentComponent, "id">[], repository: string): AgentComponent[] {
  const slug = (text: string) => text.trim().toLowerCase().replace(/\s+/g, "-");
  const taken = new Map<string, number>();
  return [...groupBy(components, ({ type, name }) => `${type}/${slug(name)}`).values()].flatMap((same) =>
    same.map((component) => {
      const { type, name, category } = component;
      const fullName = same.length > 1 && category ? `${category.replaceAll("/", "-")}-${name}` : name;
      const id = `${repository}/${type}/${slug(fullName)}`;
      const count = taken.set(id, (taken.get(id) ?? 0) + 1).get(id)!;
      return { id: count > 1 ? `${id}-${count}` : id, ...component };
    })
  );
}
