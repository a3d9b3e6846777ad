// An existing registry, into which scanned repositories are entered. All else in it stays.
import { joinPath } from "../../../folder/paths.ts";
import { InputError } from "../../../inventory/input_error.ts";
import { type DocumentFile, driftBetween } from "../document.ts";
import { checksum } from "../edits/checksum.ts";
import { canonical, isObject, type JsonObject, readJson, reviseJson, statementsOf } from "../edits/json.ts";
import { isSameScan, type Ledger, LEDGER_PATH, type Origin, readLedger } from "./ledger.ts";
import type { RegistryEntry } from "./types.ts";

export const REGISTRY_PATH = ".repo-orchestrator/registry.json";
export const CONTEXT_FOLDER = ".repo-orchestrator/context";

/** These say when an entry was made and by whom, and state no fact about the code. */
const STAMPS = ["fingerprint", "lastIndexed", "userEdited"];

export function contextPathOf(name: string): string {
  return `${CONTEXT_FOLDER}/${name}.md`;
}

export function pathOf(folder: string): string {
  return folder === "." ? "./" : `./${folder}`;
}

export function slugOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "repo";
}

/** What the registry is opened with. */
export interface RegistryInput {
  registry?: string;
  ledger?: string;
  /** The scanned folder's path from the folder that is written to; `.` where that lies inside it. */
  location: string;
  remote?: string;
  /** Replaces the entries of the scanned repositories, and a registry that cannot be read. */
  force?: boolean;
}

/** What a repository's context file says about its entry. */
export interface ContextEvidence {
  /** The keys that a person changed in the frontmatter. */
  editedKeys: string[];
  /** Whether a key had this value in the frontmatter. It tells ours from a person's where the ledger does not. */
  wasInFrontmatter(key: string, value: unknown): boolean;
}

export class RegistryEditor {
  readonly #text: string | undefined;
  readonly #earlier: JsonObject & { repos: unknown[] };
  readonly #entries: JsonObject[];
  readonly #ledger: Ledger;
  readonly #origin: Origin;
  readonly #names = new Set<string>();
  /** The earlier entry of each name that `nameFor` gave. */
  readonly #claimed = new Map<string, JsonObject>();
  readonly #notices: string[] = [];
  #repos: unknown[];

  constructor(readonly input: RegistryInput) {
    const earlier = readRegistry(input);
    this.#text = earlier && input.registry;
    this.#earlier = earlier ?? { version: 1, generatedAt: undefined, repos: [] };
    this.#entries = this.#earlier.repos.filter(isObject);
    this.#ledger = readLedger(earlier && input.ledger);
    this.#repos = this.#earlier.repos;
    const { location, remote } = input;
    this.#origin = location === "." ? {} : { location: checksum(location), remote: remote && checksum(remote) };
  }

  /** The name that a repository has in the registry, else one that no other has. */
  nameFor(folder: string, folderName: string): string {
    const slug = slugOf(folderName);
    const own = this.#earlierEntryOf(folder, slug);
    const isTaken = (name: string) =>
      this.#names.has(name) || this.#entries.some((it) => it !== own?.entry && describes(it, name));
    let name = own && !this.input.force ? own.name : slug;
    for (let count = 2; isTaken(name); count++) name = `${slug}-${count}`;
    this.#names.add(name);
    if (own) this.#claimed.set(name, own.entry);
    if (own && own.name !== name) this.#ledger.delete(own.name);
    return name;
  }

  /** Enters a repository. A key that a person changed or added in its entry stays. */
  enter(fresh: RegistryEntry, folder: string, evidence: ContextEvidence): void {
    const before = this.#claimed.get(fresh.name);
    const theirs = before && !this.input.force ? this.#theirValues(before, fresh, evidence) : {};
    const merged = { ...fresh, ...theirs, userEdited: fresh.userEdited || Object.keys(theirs).length > 0 };
    const isSame = canonical({ ...merged, lastIndexed: before?.lastIndexed }) === canonical(before);
    const entry = isSame ? before : merged;
    this.#repos = before ? this.#repos.map((it) => it === before ? entry : it) : [...this.#repos, entry];
    const checksums = Object.entries(fresh).filter(([key]) => !STAMPS.includes(key)).map(markOf).join(" ");
    this.#ledger.set(fresh.name, { ...this.#origin, folder, place: this.#placeOf(folder), checksums });
  }

  /** Drops the entries that this folder's scans made for repositories that are gone, unless a person edited them. */
  dropMissing(exists: (folder: string) => boolean): void {
    for (const [name, known] of this.#ledger) {
      const entry = this.#entries.find((it) => describes(it, name));
      if (!entry || this.#names.has(name) || !isSameScan(known, this.#origin) || exists(known.folder)) continue;
      const recorded = known.checksums.split(" ");
      const isOurs = (field: [string, unknown]) => STAMPS.includes(field[0]) || recorded.includes(markOf(field));
      if (entry.userEdited || !Object.entries(entry).every(isOurs)) {
        this.#notices.push(`the folder of ${name} is gone. Its entry is kept, because a person edited it.`);
        continue;
      }
      this.#notices.push(`the folder of ${name} is gone, so its entry is dropped. Delete ${contextPathOf(name)}.`);
      this.#repos = this.#repos.filter((it) => it !== entry);
      this.#ledger.delete(name);
    }
  }

  /** The registry and its ledger. */
  files(now: string): [registry: DocumentFile, ledger: DocumentFile] {
    const earlier = this.#earlier;
    const isSame = canonical(earlier.repos) === canonical(this.#repos);
    const data = { ...earlier, generatedAt: isSame ? earlier.generatedAt : now, repos: this.#repos };
    const drift = driftBetween(factsOf(earlier.repos), factsOf(this.#repos));
    const hasLedger = readLedger(this.input.ledger).size > 0;
    const ledger = reviseJson(Object.fromEntries(this.#ledger), hasLedger ? this.input.ledger : undefined);
    return [
      { path: REGISTRY_PATH, ...reviseJson(data, this.#text), data, drift, notices: this.#notices },
      { path: LEDGER_PATH, ...ledger, isOptional: true },
    ];
  }

  #placeOf(folder: string): string {
    return checksum(joinPath(this.input.location, folder));
  }

  #earlierEntryOf(folder: string, slug: string): { name: string; entry: JsonObject } | undefined {
    const place = this.#placeOf(folder);
    for (const [name, known] of this.#ledger) {
      // A repository can be indexed by itself, and as one of a folder.
      const isSame = known.folder === folder ? isSameScan(known, this.#origin) : known.place === place;
      const entry = isSame && this.#entries.find((it) => describes(it, name));
      if (entry) return { name, entry };
    }
    // Without a ledger an entry is known by its name, or by its path where the index lies in the scanned folder.
    const unrecorded = this.#entries.filter(({ name }) => !this.#ledger.has(String(name)));
    const atPath = unrecorded.filter(({ name, path }) => path === pathOf(folder) && name === slugOf(String(name)));
    const entry = atPath.find(({ name }) => name === slug) ??
      unrecorded.find((it) => it.contextFile === contextPathOf(slug) && !atOtherFolder(it, folder)) ??
      (this.#origin.location ? undefined : atPath[0]);
    return entry && { name: atPath.includes(entry) ? String(entry.name) : slug, entry };
  }

  #theirValues(before: JsonObject, fresh: RegistryEntry, evidence: ContextEvidence): JsonObject {
    const recorded = this.#ledger.get(fresh.name)?.checksums.split(" ");
    const today = new Map<string, unknown>(Object.entries(fresh));
    const theirs = Object.entries(before).filter(([key, value]) => {
      if (STAMPS.includes(key) || canonical(value) === canonical(today.get(key))) return false;
      return recorded ? !recorded.includes(markOf([key, value])) : !evidence.wasInFrontmatter(key, value);
    });
    return Object.fromEntries(theirs.map(([key, value]) => {
      const next = today.get(key);
      const isEditedInBoth = evidence.editedKeys.includes(key) && !recorded?.includes(markOf([key, next]));
      const canJoin = Array.isArray(value) && Array.isArray(next);
      return [key, isEditedInBoth && canJoin ? [...new Set([...next, ...value])] : value];
    }));
  }
}

function readRegistry({ registry, force }: RegistryInput): (JsonObject & { repos: unknown[] }) | undefined {
  if (registry === undefined) return undefined;
  try {
    const value = readJson(REGISTRY_PATH, registry);
    if (isObject(value) && value.version === 1 && Array.isArray(value.repos)) return { ...value, repos: value.repos };
    throw new InputError(`${REGISTRY_PATH} is not a registry of version 1. --force replaces it.`);
  } catch (error) {
    if (!force || !(error instanceof InputError)) throw error;
  }
}

/** A person may have renamed an entry, or moved its context file. */
function describes(entry: JsonObject, name: string): boolean {
  return entry.name === name || entry.contextFile === contextPathOf(name);
}

/** Whether an entry has the path that we give to another folder with the same slug. */
function atOtherFolder({ name, path }: JsonObject, folder: string): boolean {
  return typeof path === "string" && path !== pathOf(folder) && /^\.\/[^/]+$/.test(path) && slugOf(path) === name;
}

function markOf([key, value]: [string, unknown]): string {
  return `${key}:${checksum(canonical(value))}`;
}

function factsOf(repos: unknown[]): string[] {
  return repos.filter(isObject).flatMap((entry) => {
    const facts = Object.entries(entry).filter(([key]) => !STAMPS.includes(key));
    return statementsOf(Object.fromEntries(facts), [String(entry.name)]);
  });
}
