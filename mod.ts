export type { DirectoryEntry, FileStatus, FileSystem } from "./src/fs/file_system.ts";
export { memoryFileSystem } from "./src/fs/memory_file_system.ts";
export { openFolder } from "./src/hosts/deno_folder.ts";
export { InputError } from "./src/inventory/input_error.ts";
export type * from "./src/inventory/types.ts";
export { type Format, render, type RenderOptions } from "./src/render/render.ts";
export { type Progress, scan, type ScanOptions } from "./src/scan.ts";
