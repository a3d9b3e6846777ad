import { contextDocuments, indexDocuments, memoryFileSystem, stackDocuments } from "../../mod.ts";

/** A folder in memory, into which all documents are written as the commands would write them. */
export class Documents {
  constructor(readonly files: Record<string, string>, public name = "shop") {}

  async #revisions(options = {}) {
    const fileSystem = memoryFileSystem(this.files, this.name);
    const makers = [stackDocuments, contextDocuments, indexDocuments];
    const all = [];
    for (const make of makers) all.push(...await make(fileSystem, { now: new Date(0), ...options }));
    return all;
  }

  /** Writes what has to be written, and gives those paths. */
  async run(options = {}): Promise<string[]> {
    const written = (await this.#revisions(options)).filter(({ status }) => status === "written");
    for (const { path, text } of written) this.files[path] = text;
    return written.map(({ path }) => path);
  }

  /** The names of the documents on which `--check` would fail. */
  async drifted(): Promise<string[]> {
    const failing = (await this.#revisions()).filter(({ path, drift, isOptional }) =>
      !isOptional && (drift || !(path in this.files))
    );
    return failing.map(({ path }) => path.split("/").at(-1)!);
  }

  /** Replaces text that has to be there. */
  edit(path: string, old: string | RegExp, replacement: string): void {
    const edited = this.files[path]!.replace(old, replacement);
    if (edited === this.files[path]) throw new Error(`${path} has no ${old}`);
    this.files[path] = edited;
  }
}

/** Runs a test on a folder whose documents have been written once. */
export async function withDocuments(files: Record<string, string>, test: (documents: Documents) => Promise<void>) {
  const documents = new Documents({ ...files });
  await documents.run();
  await test(documents);
}
