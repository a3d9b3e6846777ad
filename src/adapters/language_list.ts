import type { Adapter } from "../code/adapter/adapter.ts";
import type { Language } from "../code/ir/language.ts";

/** A language and its adapters, which are loaded only for a tree that has its files. */
export interface LanguageEntry {
  /** The names that the file list gives its files. */
  names: string[];
  load(): Promise<[{ language: Language }, { adapters: Adapter[] }]>;
}

export const LANGUAGES: LanguageEntry[] = [
  {
    names: ["JavaScript", "TypeScript"],
    load: () => Promise.all([import("../code/languages/javascript/mod.ts"), import("./javascript/mod.ts")]),
  },
  {
    names: ["Python"],
    load: () => Promise.all([import("../code/languages/python/mod.ts"), import("./python/mod.ts")]),
  },
  {
    names: ["Java", "Kotlin"],
    load: () => Promise.all([import("../code/languages/jvm/mod.ts"), import("./jvm/mod.ts")]),
  },
  {
    names: ["C#"],
    load: () => Promise.all([import("../code/languages/csharp/mod.ts"), import("./csharp/mod.ts")]),
  },
  { names: ["Go"], load: () => Promise.all([import("../code/languages/go/mod.ts"), import("./go/mod.ts")]) },
  {
    names: ["Rust"],
    load: () => Promise.all([import("../code/languages/rust/mod.ts"), import("./rust/mod.ts")]),
  },
  {
    names: ["Ruby"],
    load: () => Promise.all([import("../code/languages/ruby/mod.ts"), import("./ruby/mod.ts")]),
  },
  { names: ["PHP"], load: () => Promise.all([import("../code/languages/php/mod.ts"), import("./php/mod.ts")]) },
];
