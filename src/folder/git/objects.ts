// https://git-scm.com/docs/gitrepository-layout
import type { FileSystem, MaybePromise } from "../file_system.ts";
import { fromHex } from "../hex.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { perform, type Steps, waitFor } from "../steps.ts";
import { folderAt } from "../sub_folder.ts";
import { holdsChecksumOf, inflateStart, packedSizeBound } from "./inflate.ts";
import { type GitObject, ObjectCache, Pack } from "./pack.ts";
import { PackIndex } from "./pack_index.ts";
import { GitError, type Repository } from "./repository.ts";

const MAX_STORES = 32;
/** Commits, trees and tags are far smaller. */
const MAX_RECORD_BYTES = 16 * 2 ** 20;
const MAX_HEADER_BYTES = 32;
const decoder = new TextDecoder();

/** Reads objects, loose or packed, of a repository and of those that it borrows from. */
export class ObjectStore {
  readonly #packs: Pack[] = [];
  readonly #cache = new ObjectCache();
  /** Whether a pack cannot be searched, so that an object which is not found may be in it. */
  hasDamagedIndex = false;
  #isPartial = false;
  readonly #looseNames = new Map<string, Set<string>>();

  private constructor(private readonly folders: FileSystem[], readonly hashLength: number) {}

  static async open({ common, hashLength }: Repository): Promise<ObjectStore> {
    const store = new ObjectStore(await withAlternates(folderAt(common, "objects")!), hashLength);
    for (const folder of store.folders) await store.#addPacks(folder);
    return store;
  }

  async #addPacks(folder: FileSystem): Promise<void> {
    const names = new Set((await listOptional(folder, "pack")).flatMap((it) => it.kind === "file" ? it.name : []));
    for (const name of names) {
      if (name.endsWith(".promisor")) this.#isPartial = true;
      if (!name.endsWith(".idx")) continue;
      const packName = name.replace(/idx$/, "pack");
      try {
        if (!names.has(packName)) throw new Error("The index has no pack");
        const index = new PackIndex(await folder.read(`pack/${name}`), this.hashLength);
        const file = { folder, path: `pack/${packName}`, id: this.#packs.length };
        this.#packs.push(new Pack(index, file, this.hashLength, this.#cache));
      } catch {
        this.hasDamagedIndex = true;
      }
    }
  }

  /** A commit, a tree or a tag. Throws a `GitError` when it is absent or damaged. */
  read(name: string): MaybePromise<GitObject> {
    return perform(this.reading(name));
  }

  /** The same, as steps. Of a blob, it may give only the first `wanted` bytes. */
  *reading(name: string, wanted = MAX_RECORD_BYTES): Steps<GitObject> {
    const object = yield* this.#firstSoundCopy(name, wanted);
    if (object.content.length < Math.min(object.size, object.type === "blob" ? wanted : Infinity)) throw damaged(name);
    return object;
  }

  /** The names of all objects that a short hash can mean. */
  async namesStartingWith(prefix: string): Promise<string[]> {
    const names = this.#packs.flatMap(({ index }) => index.namesStartingWith(prefix));
    for (const folder of this.folders) {
      const loose = await listOptional(folder, prefix.slice(0, 2));
      names.push(...loose.map(({ name }) => prefix.slice(0, 2) + name).filter((name) => name.startsWith(prefix)));
    }
    return [...new Set(names)].sort();
  }

  *#firstSoundCopy(name: string, wanted: number): Steps<GitObject> {
    let failure: GitError | undefined;
    for (const copy of this.#copiesOf(name, wanted)) {
      try {
        const object = yield* copy;
        if (object) return object;
      } catch (error) {
        failure = error instanceof GitError ? error : damaged(name);
      }
    }
    throw failure ?? this.#absent(name);
  }

  *#copiesOf(name: string, wanted: number): Generator<Steps<GitObject | undefined>> {
    const bytes = fromHex(name);
    for (const pack of this.#packs) yield packedCopy(pack, bytes, wanted);
    for (const position of this.folders.keys()) yield this.#looseCopy(position, name, wanted);
  }

  *#looseCopy(position: number, name: string, wanted: number): Steps<GitObject | undefined> {
    const [folder, group, rest] = [this.folders[position]!, name.slice(0, 2), name.slice(2)];
    const key = `${position} ${group}`;
    if (!this.#looseNames.has(key)) this.#looseNames.set(key, yield* regularFilesIn(folder, group));
    if (!this.#looseNames.get(key)!.has(rest)) return undefined;
    return parseLoose(yield* waitFor(folder.readRange(`${group}/${rest}`, 0, packedSizeBound(wanted))), wanted);
  }

  #absent(name: string): GitError {
    if (this.hasDamagedIndex) return new GitError(`A git pack is damaged, and no other has the object ${short(name)}`);
    if (!this.#isPartial) return new GitError(`The git object ${short(name)} is absent`);
    const remedy = "Clone without `--filter`, or let git fetch it by checking the commit out once.";
    return new GitError(`This partial clone lacks the git object ${short(name)}`, remedy);
  }
}

/** An object's name as messages give it. */
export function short(name: string): string {
  return name.slice(0, 12);
}

function damaged(name: string): GitError {
  return new GitError(`The git object ${short(name)} is damaged`);
}

async function withAlternates(objects: FileSystem): Promise<FileSystem[]> {
  const folders = [objects];
  for (const folder of folders) {
    const paths = (await readOptionalText(folder, "info/alternates"))?.match(/^[^#\n].*/gm) ?? [];
    folders.push(...paths.slice(0, MAX_STORES - folders.length).flatMap((path) => folderAt(folder, path) ?? []));
  }
  return folders;
}

function* packedCopy(pack: Pack, name: Uint8Array, wanted: number): Steps<GitObject | undefined> {
  const offset = pack.index.offsetOf(name);
  return offset === undefined ? undefined : yield* pack.read(offset, wanted);
}

/** A pipe in an object's place would block for ever. */
function* regularFilesIn(folder: FileSystem, path: string): Steps<Set<string>> {
  try {
    return new Set((yield* waitFor(folder.list(path))).flatMap(({ name, kind }) => kind === "file" ? name : []));
  } catch {
    return new Set();
  }
}

function parseLoose(packed: Uint8Array, wanted: number): GitObject {
  const bytes = inflateStart(packed, wanted + MAX_HEADER_BYTES);
  const [header, type, digits] = /^(\w+) (\d+)\0/.exec(decoder.decode(bytes.subarray(0, MAX_HEADER_BYTES)))!;
  const [size, content] = [Number(digits), bytes.subarray(header.length)];
  if (size <= wanted && !holdsChecksumOf(bytes, packed)) throw new Error("Wrong checksum");
  return { type: type!, size, content };
}
