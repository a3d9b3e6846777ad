// Paths inside the scanned folder: relative, with `/`, and `.` for the folder itself.

const UNTIDY = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins the parts and resolves `.` and `..`. A result outside the folder starts with `..`. */
export function joinPath(...parts: string[]): string {
  const joined = parts.join("/");
  if (!UNTIDY.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else segments.push(segment);
  }
  return segments.join("/") || ".";
}

export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The last extension, with its dot; empty for `Makefile` and `.env`. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

/** The file's name without its last extension. */
export function stemOf(path: string): string {
  const name = baseName(path);
  return name.slice(0, name.length - extensionOf(name).length);
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  return folder === "." || path === folder || (path.startsWith(folder) && path[folder.length] === "/");
}

/** `path` as seen from `folder`, which must hold it. */
export function relativeTo(path: string, folder: string): string {
  return folder === "." ? path : path.slice(folder.length + 1) || ".";
}

/** The folder, then each one above it, ending with `.`. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== ".") folders.push(folder = folderOf(folder));
  return folders;
}

/** A path without the folders that only spell a JVM package, so that `com/example` is not taken for an example. */
export function withoutPackageFolders(path: string): string {
  return path.replace(/(\bsrc\/\w+\/(?:java|kotlin)\/).*\//, "$1");
}

/** Of one or more places, the first inside a folder, else the first of all. */
export function preferInside<T extends { file: string }>(places: T[], folder: string): T {
  return places.find(({ file }) => isInside(file, folder)) ?? places[0]!;
}

/** How many first segments two paths have in common. */
export function sharedFolders(one: string, other: string): number {
  const [segments, others] = [one.split("/"), other.split("/")];
  const parting = segments.findIndex((segment, index) => segment !== others[index]);
  return parting < 0 ? segments.length : parting;
}
