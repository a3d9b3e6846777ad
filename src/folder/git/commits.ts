import { readOptionalText } from "../read_optional.ts";
import { ObjectStore, short } from "./objects.ts";
import { GitError, type Repository } from "./repository.ts";

/** What a commit says of its place in the history. */
export interface Commit {
  name: string;
  tree: string;
  parents: string[];
  /** The committer's date, in seconds. */
  time: number;
  /** Whether a shallow clone lacks its parents, so that what it changed is unknown. */
  isCut: boolean;
}

const decoder = new TextDecoder();

/** A repository's commits, each read once. */
export class Commits {
  readonly #known = new Map<string, Commit>();

  private constructor(readonly store: ObjectStore, private readonly shallow: Set<string>) {}

  static async open(repository: Repository): Promise<Commits> {
    const shallow = (await readOptionalText(repository.common, "shallow"))?.match(/\w+/g);
    return new Commits(await ObjectStore.open(repository), new Set(shallow));
  }

  get isShallow(): boolean {
    return this.shallow.size > 0;
  }

  /** Throws a `GitError`. */
  async get(name: string): Promise<Commit> {
    if (!this.#known.has(name)) this.#known.set(name, await this.#read(name));
    return this.#known.get(name)!;
  }

  /** Some commits and all their ancestors, by name. Throws a `GitError`. */
  async reachableFrom(heads: string[]): Promise<Map<string, Commit>> {
    const commits = new Map<string, Commit>();
    const names = new Set(heads);
    for (const name of names) {
      commits.set(name, await this.get(name));
      for (const parent of commits.get(name)!.parents) names.add(parent);
    }
    return commits;
  }

  async #read(name: string): Promise<Commit> {
    const { type, content } = await this.store.read(name);
    const header = decoder.decode(content).split("\n\n", 1)[0]!;
    const tree = /^tree (\w+)/.exec(header)?.[1];
    if (type !== "commit" || !tree) throw new GitError(`The git object ${short(name)} is no commit`);
    const parents = [...header.matchAll(/^parent (\w+)/gm)].map((match) => match[1]!);
    const isCut = this.shallow.has(name) && parents.length > 0;
    const time = Number(/^committer .*> (\d+)/m.exec(header)?.[1] ?? 0);
    return { name, tree, parents: isCut ? [] : parents, time, isCut };
  }
}
