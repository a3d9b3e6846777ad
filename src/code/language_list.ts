import type { Language } from "../ir/language.ts";
import type { Model } from "../model/model.ts";

/** A language and its models, which are loaded only for a tree that has its files. */
export interface LanguageEntry {
  /** The names that the file list gives its files. */
  names: string[];
  load(): Promise<[{ language: Language }, { models: Model[] }]>;
}

export const LANGUAGES: LanguageEntry[] = [
  {
    names: ["JavaScript", "TypeScript"],
    load: () => Promise.all([import("../languages/javascript/mod.ts"), import("../frameworks/javascript/mod.ts")]),
  },
  {
    names: ["Python"],
    load: () => Promise.all([import("../languages/python/mod.ts"), import("../frameworks/python/mod.ts")]),
  },
  {
    names: ["Java", "Kotlin"],
    load: () => Promise.all([import("../languages/jvm/mod.ts"), import("../frameworks/jvm/mod.ts")]),
  },
  {
    names: ["C#"],
    load: () => Promise.all([import("../languages/csharp/mod.ts"), import("../frameworks/csharp/mod.ts")]),
  },
  { names: ["Go"], load: () => Promise.all([import("../languages/go/mod.ts"), import("../frameworks/go/mod.ts")]) },
  {
    names: ["Rust"],
    load: () => Promise.all([import("../languages/rust/mod.ts"), import("../frameworks/rust/mod.ts")]),
  },
  {
    names: ["Ruby"],
    load: () => Promise.all([import("../languages/ruby/mod.ts"), import("../frameworks/ruby/mod.ts")]),
  },
  { names: ["PHP"], load: () => Promise.all([import("../languages/php/mod.ts"), import("../frameworks/php/mod.ts")]) },
];
