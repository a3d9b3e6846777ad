// From source, WebAssembly is read from Deno's package cache. The build replaces this module with one that embeds it.
// These two imports put the packages into the module graph, without which their files cannot be resolved.
import _kotlin from "npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0/package.json" with { type: "json" };
import _grammars from "npm:@vscode/tree-sitter-wasm@0.3.1/package.json" with { type: "json" };
import { WASM_FILES, type WasmName } from "./grammars.ts";

void [_kotlin, _grammars];

/** The bytes of the runtime or of a grammar. */
export function loadWasm(name: WasmName): Uint8Array<ArrayBuffer> {
  return Deno.readFileSync(new URL(import.meta.resolve(WASM_FILES[name])));
}
