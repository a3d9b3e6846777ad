// The `owns` keywords that people wrote into an index: those that the code does not give.
import { domainKeywords } from "../answers/keywords.ts";
import { testProjects } from "../answers/project_kinds.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { isInside, joinPath, stemOf } from "../folder/paths.ts";
import { listOptional, readOptionalText } from "../folder/read_optional.ts";
import { Data, FormatError } from "../formats/data.ts";
import { parseDocuments } from "../formats/documents.ts";
import { parseFrontmatter } from "../formats/frontmatter.ts";
import { isSuspicious } from "../inventory/guard.ts";
import type { Inventory } from "../inventory/types.ts";
import { CONTEXT_FOLDER, contextPathOf, REGISTRY_PATH, slugOf } from "../output/documents/index/registry.ts";
import type { Scan } from "../scan.ts";
import { readmeIn } from "./readmes.ts";
import { within } from "./within.ts";

/** What an index says of one repository. */
interface Listed {
  name: string;
  folder: string;
  keywords: string[];
  file: string;
  isEdited: boolean;
}

/** By project path, from the index of the scanned folder and from those that its repositories have. */
export async function ownedKeywords(
  scan: Scan,
  fileSystem: FileSystem,
): Promise<Map<string, { keywords: string[]; file: string }>> {
  const owned = new Map<string, { keywords: string[]; file: string }>();
  const children = new Set(scan.inventory.projects.map(({ path }) => path.split("/")[0]!));
  let tests: Set<string> | undefined;
  for (const home of new Set([".", ...children])) {
    const listed = await listedIn(fileSystem, home, [...children]);
    const generated = listed.some(({ isEdited }) => isEdited) ? generatedKeywords(scan, listed) : [];
    for (const [index, { folder, keywords, file, isEdited }] of listed.entries()) {
      if (!isEdited) continue;
      const ours = generated[index]!;
      // A person who took keywords away has chosen the rest.
      const isChoice = ours.filter((it) => keywords.includes(it)).length <= ours.length / 2;
      const theirs = keywords.filter((it) => (isChoice || !ours.includes(it)) && !isSuspicious(it, "default"));
      tests ??= testProjects(scan.inventory);
      for (const project of projectsAt(scan.inventory, folder, tests)) {
        owned.set(project, { keywords: [...owned.get(project)?.keywords ?? [], ...theirs], file });
      }
    }
  }
  return owned;
}

function generatedKeywords(scan: Scan, listed: Listed[]): string[][] {
  return domainKeywords(listed.map(({ name, folder }) => (
    { ...within(scan.inventory, folder, name), readme: readmeIn(scan, folder)?.text ?? "" }
  )));
}

/** The project in a repository's folder, else those below it. */
function projectsAt(inventory: Inventory, folder: string, tests: Set<string>): string[] {
  const inside = inventory.projects.map(({ path }) => path).filter((it) => isInside(it, folder) && !tests.has(it));
  // A word for the whole of the scanned folder tells none of its projects apart.
  if (folder === ".") return inside.length === 1 ? inside : [];
  return inside.includes(folder) ? [folder] : inside;
}

/** A keyword counts from the moment that it is written, in the registry or a context file, with no run in between. */
async function listedIn(fileSystem: FileSystem, home: string, children: string[]): Promise<Listed[]> {
  const read = (path: string) => readOptionalText(fileSystem, joinPath(home, path));
  const entries = registryIn(await read(REGISTRY_PATH)).get("repos").items;
  const pages = (await listOptional(fileSystem, joinPath(home, CONTEXT_FOLDER))).map(({ name }) => stemOf(name));
  const listed: Listed[] = [];
  for (const name of new Set([...entries.flatMap((it) => it.get("name").text ?? []), ...pages])) {
    const entry = entries.find((it) => it.get("name").text === name) ?? Data.NONE;
    const page = parseFrontmatter(await read(contextPathOf(slugOf(name))) ?? "").data;
    const [inEntry, inPage] = [entry.get("owns").texts, page.get("owns").texts];
    const path = entry.get("path").text ?? page.get("path").text ?? children.find((it) => slugOf(it) === name);
    if (path === undefined) continue;
    const isNewInPage = inPage.some((it) => !inEntry.includes(it));
    const isOnlyInEntry = inEntry.some((it) => !inPage.includes(it));
    listed.push({
      name,
      folder: joinPath(home, path),
      keywords: [...new Set([...inPage, ...inEntry])],
      file: joinPath(home, isOnlyInEntry && !isNewInPage ? REGISTRY_PATH : contextPathOf(slugOf(name))),
      isEdited: isNewInPage || isOnlyInEntry || entry.get("userEdited").text === "true",
    });
  }
  return listed;
}

/** `index` reports a registry that cannot be read. Here the context files stand in for it. */
function registryIn(text: string | undefined): Data {
  try {
    return (text && parseDocuments("registry.json", text)[0]) || Data.NONE;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return Data.NONE;
  }
}
