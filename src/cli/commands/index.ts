import { indexDocuments, indexFiles } from "../../api/index.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { read, savedFileOf, strictStatus, unsaved } from "../scan_folder.ts";
import { documentOptions, writeDocuments } from "../write_documents.ts";

/** `reposcan index`: writes the registry, and a context file for each repository. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  if (savedFileOf(invocation) && invocation.flags.out === undefined) {
    throw new InputError("A saved inventory cannot be written to: name a folder for the index with --out.");
  }
  const reading = await read(unsaved(invocation));
  const [{ inventory }, options] = [reading, documentOptions(invocation)];
  const files = "tree" in reading
    ? await indexFiles(reading, reading.fileSystem, options)
    : await indexDocuments(inventory, { ...options, location: undefined });
  return writeDocuments(invocation, files, { gaps: inventory.gaps }) || strictStatus(invocation, inventory.gaps);
}
