// From source, WebAssembly is read from Deno's package cache. The build replaces this module with one that embeds it.
// These two imports put the packages into the module graph, without which their files cannot be resolved.
import _kotlin from "npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0/package.json" with { type: "json" };
import _grammars from "npm:@vscode/tree-sitter-wasm@0.3.1/package.json" with { type: "json" };
import { WASM_FILES, type WasmName } from "./grammars.ts";

void [_kotlin, _grammars];

/** Gives a reader of the runtime or of a grammar. Finding one may take a wait; reading it never does. */
export function findWasm(name: WasmName): Promise<() => Uint8Array<ArrayBuffer>> {
  return Promise.resolve(() => Deno.readFileSync(new URL(import.meta.resolve(WASM_FILES[name]))));
}
