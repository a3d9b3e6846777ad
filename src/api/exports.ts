// The library as every host has it. `mod.ts` and the npm package each add their own `openFolder`, and the viewer.
export type { DocumentFile } from "../output/documents/document.ts";
export type { DirectoryEntry, FileStatus, FileSystem } from "../folder/file_system.ts";
export { memoryFileSystem } from "../folder/memory_file_system.ts";
export { diff } from "../answers/diff/diff.ts";
export type { Change, InventoryDiff } from "../answers/diff/types.ts";
export { InputError } from "../inventory/input_error.ts";
export type * from "../inventory/types.ts";
export type { Explanation } from "../answers/explain.ts";
export type { FindResult } from "../answers/find.ts";
export { type Format, render, type RenderOptions } from "../output/formats/render.ts";
export { type Progress, scan, type ScanOptions } from "../scan.ts";
export { components, type ComponentWithHistory } from "./components.ts";
export type { ContextOptions } from "./context.ts";
export { explain } from "./explain.ts";
export { find } from "./find.ts";
export { indexDocuments } from "./index.ts";
export type { DocumentOptions } from "./options.ts";
export { stackDocuments } from "./stack.ts";
