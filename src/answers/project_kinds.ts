// What each project is to the system as a whole.
import type { FileEntry, Inventory } from "../inventory/types.ts";

const TEST_PATH = /(^|[/._-])(tests?|e2e)($|[/._-])/i;
const DOTNET_TEST_PATH = /\.\w{1,100}Tests?$/;

/** The files of each project, by project path. A file belongs to the nearest project above it. */
export function filesByProject({ projects, files }: Inventory): Map<string, FileEntry[]> {
  const byProject = new Map(projects.map(({ path }): [string, FileEntry[]] => [path, []]));
  for (const file of files) {
    let folder = file.path;
    do folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/"))); while (folder && !byProject.has(folder));
    byProject.get(folder || ".")?.push(file);
  }
  return byProject;
}

/** The paths of the projects that only test others. A service may be named `lab-tests`, and then it has endpoints. */
export function testProjects(inventory: Inventory, projectFiles = filesByProject(inventory)): Set<string> {
  const serving = new Set(inventory.endpoints.map(({ project }) => project));
  const tests = [...projectFiles].filter(([path, files]) => {
    if (path === "." || serving.has(path)) return false;
    const has = (role: string) => files.some((file) => file.role === role);
    return TEST_PATH.test(path) || DOTNET_TEST_PATH.test(path) || (has("test") && !has("source"));
  });
  return new Set(tests.map(([path]) => path));
}
