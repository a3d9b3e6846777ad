import type { Adapter } from "../code/adapter/adapter.ts";
import type { Clients } from "../code/adapter/clients.ts";
import type { Language } from "../code/ir/language.ts";

/** A language and its adapters, which are loaded only for a tree that has its files. */
export interface LanguageEntry {
  /** The names that the file list gives its files. */
  names: string[];
  load(): Promise<[{ language: Language }, { adapters: Adapter[] }]>;
  /** A quick scan reads no requests. */
  loadClients(): Promise<{ clients: Clients }>;
}

export const LANGUAGES: LanguageEntry[] = [
  {
    names: ["JavaScript", "TypeScript"],
    load: () => Promise.all([import("../code/languages/javascript/mod.ts"), import("./javascript/mod.ts")]),
    loadClients: () => import("./javascript/senders.ts"),
  },
  {
    names: ["Python"],
    load: () => Promise.all([import("../code/languages/python/mod.ts"), import("./python/mod.ts")]),
    loadClients: () => import("./python/senders.ts"),
  },
  {
    names: ["Java", "Kotlin"],
    load: () => Promise.all([import("../code/languages/jvm/mod.ts"), import("./jvm/mod.ts")]),
    loadClients: () => import("./jvm/senders.ts"),
  },
  {
    names: ["C#"],
    load: () => Promise.all([import("../code/languages/csharp/mod.ts"), import("./csharp/mod.ts")]),
    loadClients: () => import("./csharp/senders.ts"),
  },
  {
    names: ["Go"],
    load: () => Promise.all([import("../code/languages/go/mod.ts"), import("./go/mod.ts")]),
    loadClients: () => import("./go/senders.ts"),
  },
  {
    names: ["Rust"],
    load: () => Promise.all([import("../code/languages/rust/mod.ts"), import("./rust/mod.ts")]),
    loadClients: () => import("./rust/senders.ts"),
  },
  {
    names: ["Ruby"],
    load: () => Promise.all([import("../code/languages/ruby/mod.ts"), import("./ruby/mod.ts")]),
    loadClients: () => import("./ruby/senders.ts"),
  },
  {
    names: ["PHP"],
    load: () => Promise.all([import("../code/languages/php/mod.ts"), import("./php/mod.ts")]),
    loadClients: () => import("./php/senders.ts"),
  },
];
