/**
 * Says what a folder holds, each fact with its file and line.
 *
 * ```ts
 * import { memoryFileSystem, render, scan } from "./mod.ts";
 *
 * const inventory = await scan(memoryFileSystem({ "app.py": "from flask import Flask\napp = Flask(__name__)" }));
 * console.log(render(inventory, "summary"));
 * ```
 *
 * @module
 */
export { openFolder } from "./src/hosts/deno_folder.ts";
export * from "./src/api/exports.ts";
export * from "./web/exports.ts";
