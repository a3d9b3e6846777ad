// Where repositories keep the files that configure coding agents. Each layout finds its own; a tree may use several.
import { baseName, folderOf, foldersUpFrom, joinPath, relativeTo } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { AgentComponent } from "../../inventory/types.ts";

/** A file that holds a component. `key` names one of several that a JSON file holds. */
export interface Located {
  type: AgentComponent["type"];
  path: string;
  category?: string;
  key?: string;
}

type Layout = (paths: string[], tree: Tree) => Located[];

const TYPES: Record<string, [AgentComponent["type"], RegExp]> = {
  agents: ["agent", /\.md$/],
  commands: ["command", /\.md$/],
  skills: ["skill", /\/SKILL\.md$/],
  hooks: ["hook", /\.json$/],
  settings: ["setting", /\.json$/],
  mcps: ["mcp", /\.json$/],
  sandbox: ["sandbox", /\/[a-z][^/]*\.md$/],
};

const PLUGIN_PLACES = { agents: "agents", commands: "commands", skills: "skills", hooks: "hooks/hooks.json" };

/** The component at a path below a type's folder. The folders between are its category. */
function below(typeFolder: string, rest: string, path: string, category?: string): Located[] {
  const [type, pattern] = Object.hasOwn(TYPES, typeFolder) ? TYPES[typeFolder]! : [];
  if (!type || !pattern!.test(path) || /^package(-lock)?\.json$/.test(baseName(path))) return [];
  const folders = folderOf(type === "skill" ? folderOf(rest) : rest);
  return [{ type, path, category: category ?? (folders === "." ? undefined : folders) }];
}

function matching(pattern: RegExp): Layout {
  return (paths) =>
    paths.flatMap((path) => {
      const [, typeFolder, rest] = pattern.exec(path) ?? [];
      return typeFolder ? below(typeFolder, rest!, path) : [];
    });
}

const davila7 = matching(/(?:^|\/)cli-tool\/components\/(\w+)\/(.+)/);
const flat = matching(/(?:^|\/)\.claude\/(agents|commands|skills)\/(.+)/);

/** The hooks and the servers that settings files list. */
const listed: Layout = (paths, tree) =>
  paths.flatMap((path): Located[] => {
    if (/(^|\/)\.claude\/settings\.json$/.test(path)) {
      return tree.data(path).get("hooks").entries.map(([key]) => ({ type: "hook", path, key }));
    }
    return baseName(path) === ".mcp.json" ? serversIn(path, tree) : [];
  });

/** The servers that a file lists: under `mcpServers`, or at its top. */
function serversIn(path: string, tree: Tree): Located[] {
  return under(tree.data(path), "mcpServers").entries.map(([key]) => ({ type: "mcp", path, key }));
}

/** Each plugin's folder and its name, with the paths that its manifest adds. */
function pluginsIn(paths: string[], tree: Tree) {
  return paths.filter((path) => /(^|\/)\.claude-plugin\/(plugin|marketplace)\.json$/.test(path)).flatMap((path) => {
    const [root, data] = [folderOf(folderOf(path)), tree.data(path)];
    const isMarket = path.endsWith("marketplace.json");
    const base = joinPath(root, data.get("metadata", "pluginRoot").text ?? ".");
    return (isMarket ? data.get("plugins").items.filter((it) => it.get("source").text) : [data]).map((manifest) => {
      const source = manifest.get("source").text ?? ".";
      const folder = joinPath(source.startsWith(".") ? root : base, source);
      return { path, folder, name: manifest.get("name").text ?? baseName(folder), manifest };
    });
  });
}

const plugins: Layout = (paths, tree) => {
  const usable = new Set(paths);
  const filesAt = (place: string) =>
    [place, ...tree.filesBelow(place).map(({ path }) => path)].filter((it) => usable.has(it));
  return pluginsIn(paths, tree).flatMap(({ path: file, folder, name, manifest }) => {
    const placesOf = (key: string, ...usual: string[]) =>
      [...manifest.get(key).texts, ...usual].map((it) => joinPath(folder, it));
    const inFolders = Object.entries(PLUGIN_PLACES).flatMap(([key, usual]) =>
      placesOf(key, usual).flatMap(filesAt).flatMap((path) => below(key, relativeTo(path, folder), path, name))
    );
    const mapped = manifest.get("commands").entries.flatMap(([key, command]): Located[] => {
      const source = command.get("source").text;
      const path = source ? joinPath(folder, source) : file;
      return tree.file(path) ? [{ type: "command", path, category: name, key }] : [];
    });
    const inline = ([["mcp", "mcpServers"], ["hook", "hooks"]] as const).flatMap(([type, field]) =>
      inlineEntries(manifest.get(field), field).map(([key]): Located => ({ type, path: file, key }))
    );
    const mappedFiles = new Set(mapped.map(({ path }) => path));
    return [
      ...mapped,
      ...inFolders.filter(({ path }) => !mappedFiles.has(path)),
      ...inline,
      ...placesOf("mcpServers").flatMap((path) => serversIn(path, tree)),
    ];
  });
};

/** What some data has under a key, or all of it where the key is left out. */
export function under(data: Data, key: string): Data {
  return data.get(key).exists ? data.get(key) : data;
}

/** The entries of a field that is an object, or a list of paths and objects. An object may repeat the field's name. */
export function inlineEntries(value: Data, field: string): [string, Data][] {
  return [value, ...value.items].flatMap((it) => under(it, field).entries);
}

const agentSkills: Layout = (paths) =>
  paths.filter((path) => baseName(path) === "SKILL.md").map((path) => (
    { type: "skill", path, category: /(?:^|\/)skills\/(.+)\/[^/]+\/SKILL\.md$/.exec(path)?.[1] }
  ));

const OTHERS: [AgentComponent["type"], RegExp][] = [
  [
    "rule",
    /(^|\/)(AGENTS\.md|CLAUDE\.md|\.claude\/rules\/.*\.md|\.cursor\/rules\/.*\.mdc|\.github\/(copilot-instructions|instructions\/.*)\.md)$/,
  ],
  ["command", /(^|\/)\.github\/prompts\/.*\.md$/],
  ["agent", /(^|\/)\.github\/agents\/.*\.md$/],
];

const rulesAndOthers: Layout = (paths) =>
  paths.flatMap((path) =>
    OTHERS.filter(([, pattern]) => pattern.test(path)).map(([type]) => {
      const category = /\/(?:rules|instructions|prompts|agents)\/(.+)\/[^/]+$/.exec(path)?.[1] ??
        (/(^|\/)\./.test(path) || !path.includes("/") ? undefined : folderOf(path));
      return { type, path, category };
    })
  );

/** The components of a tree, each real file once. `isNamed` says whether a Markdown file's frontmatter has a name. */
export function locateComponents(tree: Tree, isNamed: (path: string) => boolean): Located[] {
  const paths = tree.files.filter(({ path, role }) =>
    /\.(mdc?|json)$/.test(path) && /^(documentation|config)$/.test(role) && !/^readme\b/i.test(baseName(path))
  ).map(({ path }) => path);
  const skills = new Set(paths.filter((path) => baseName(path) === "SKILL.md").map(folderOf));
  const isResource = (path: string) =>
    baseName(path) !== "SKILL.md" && foldersUpFrom(folderOf(path)).some((it) => it !== "." && skills.has(it));
  const own = paths.filter((path) => !isResource(path));
  const found = [davila7, flat, listed, plugins, agentSkills, rulesAndOthers].flatMap((layout) => layout(own, tree));
  if (!found.some(({ type }) => /^(agent|skill|command)$/.test(type))) {
    // GitHub's templates for issues have a name too.
    const pages = own.filter((path) => path.endsWith(".md") && !/(^|\/)\.git(hub|ea|lab)\//.test(path));
    found.push(...pages.filter(isNamed).map(generic));
  }
  return [...new Map(found.toReversed().map((it) => [`${it.path}\0${it.key}`, it])).values()];
}

function generic(path: string): Located {
  const typeFolder = path.split("/").findLast((folder) => Object.hasOwn(TYPES, folder));
  return {
    type: typeFolder ? TYPES[typeFolder]![0] : "agent",
    path,
    category: path.includes("/") ? folderOf(path) : undefined,
  };
}
