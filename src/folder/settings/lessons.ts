// The settings that teach a scan. Each entry is ticked off when it applies, so that one which never does can be named.
import type { Gap } from "../../inventory/types.ts";
import { userGlobMatcher } from "../tree/glob.ts";
import type { AcceptedGap, Settings, TaughtMount, TaughtRule } from "./types.ts";

type Matcher = (file: string) => boolean;

/** A remedy names a file by its path, which may hold what a glob would take for a pattern. */
function matcherFor(files: string): Matcher {
  const matches = userGlobMatcher([files]);
  return (file) => file === files || matches(file);
}

const warningOf = (sentence: string) => `${sentence}. Check the settings.`;

export class Lessons {
  readonly aliases: [alias: string, original: string][];
  readonly rules: TaughtRule[];
  readonly #authentication: Set<string>;
  readonly #values: Map<string, string>;
  readonly #mounts: [TaughtMount, Matcher][];
  readonly #accepted: [AcceptedGap, Matcher][];
  /** How a warning calls each entry that has not applied. */
  readonly #unused = new Map<unknown, string>();

  constructor(
    { aliases = {}, rules = [], mounts = [], values = {}, authentication = [], acceptedGaps = [] }: Settings,
  ) {
    this.aliases = Object.entries(aliases);
    this.rules = rules;
    this.#authentication = new Set(authentication);
    this.#values = new Map(Object.entries(values));
    this.#mounts = mounts.map((it) => [it, matcherFor(it.files)]);
    this.#accepted = acceptedGaps.map((it) => [it, it.files ? matcherFor(it.files) : () => true]);
    for (const it of this.aliases) {
      this.#unused.set(it, `The alias of ${it[0]} matches no import, or no adapter reads ${it[1]}`);
    }
    for (const it of rules) this.#unused.set(it, `The rule for ${it.call} matches no call`);
    for (const it of mounts) this.#unused.set(it, `The mount of ${it.files} matches no route`);
    for (const name of this.#values.keys()) this.#unused.set(`value ${name}`, `No fact needs the value of ${name}`);
    for (const name of authentication) {
      this.#unused.set(`guard ${name}`, `Nothing on the way to a handler is named ${name}`);
    }
    for (const it of acceptedGaps) {
      this.#unused.set(it, `The accepted gap ${[it.kind, it.files].filter(Boolean).join(" in ")} matches no gap`);
    }
  }

  /** Notes that an entry has applied. */
  tick(entry: unknown): void {
    this.#unused.delete(entry);
  }

  /** A sentence for each entry that has not. */
  get warnings(): string[] {
    return [...this.#unused.values()].map(warningOf);
  }

  /** Notes the entries that have applied in another thread, which is left with these warnings. */
  tickAllBut(warnings: string[]): void {
    for (const [entry, sentence] of this.#unused) if (!warnings.includes(warningOf(sentence))) this.tick(entry);
  }

  valueOf(name: string): string | undefined {
    this.tick(`value ${name}`);
    return this.#values.get(name);
  }

  get namesAuthentication(): boolean {
    return this.#authentication.size > 0;
  }

  /** Whether something that goes by one of these names authenticates a request. */
  authenticates(...names: string[]): boolean {
    const found = names.find((name) => this.#authentication.has(name));
    this.tick(`guard ${found}`);
    return found !== undefined;
  }

  /** Where the routes of a file are served. The first mount that matches counts. */
  prefixOf(file: string): string | undefined {
    const [mount] = this.#mounts.find(([, matches]) => matches(file)) ?? [];
    this.tick(mount);
    return mount?.prefix;
  }

  /** A gap, marked where the settings accept it. */
  judged<T extends Gap>(gap: T): T {
    const entries = this.#accepted.filter(([{ kind = gap.kind }, matches]) =>
      kind === gap.kind && matches(gap.file ?? ".")
    );
    for (const [entry] of entries) this.tick(entry);
    return entries.length > 0 ? { ...gap, accepted: true } : gap;
  }
}
