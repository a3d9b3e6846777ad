const VSCODE = "npm:@vscode/tree-sitter-wasm@0.3.1/wasm";

/** Where each piece of WebAssembly comes from. All are under the MIT licence: see `LICENSES.md` here. */
export const WASM_FILES = {
  runtime: "npm:web-tree-sitter@0.27.2/web-tree-sitter.wasm",
  typescript: `${VSCODE}/tree-sitter-typescript.wasm`,
  tsx: `${VSCODE}/tree-sitter-tsx.wasm`,
  javascript: `${VSCODE}/tree-sitter-javascript.wasm`,
  python: `${VSCODE}/tree-sitter-python.wasm`,
  go: `${VSCODE}/tree-sitter-go.wasm`,
  java: `${VSCODE}/tree-sitter-java.wasm`,
  kotlin: "npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0/tree-sitter-kotlin.wasm",
  csharp: `${VSCODE}/tree-sitter-c-sharp.wasm`,
  ruby: `${VSCODE}/tree-sitter-ruby.wasm`,
  rust: `${VSCODE}/tree-sitter-rust.wasm`,
  php: `${VSCODE}/tree-sitter-php.wasm`,
} as const;

/** The runtime, or a grammar. */
export type WasmName = keyof typeof WASM_FILES;

/** A grammar's name. */
export type Grammar = Exclude<WasmName, "runtime">;
