import { type FindResult, rankProjects } from "../answers/find.ts";
import { likeliestFor, MAX_SEARCHED } from "../answers/merge/lookup.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { headerOf, joinSlices, slicesOf } from "../inventory/sections.ts";
import type { Inventory } from "../inventory/types.ts";
import type { ScanOptions } from "../scan.ts";
import { type Reading, readingOf, withSearchNotes } from "./notes.ts";

/** The projects of a folder or an inventory that a ticket's words point to, best first, each with the facts that matched. */
export async function find(
  subject: FileSystem | Inventory,
  ticket: string,
  options: ScanOptions = {},
): Promise<FindResult[]> {
  return findIn(await readingOf(subject, options), ticket);
}

export async function findIn(reading: Reading, ticket: string): Promise<FindResult[]> {
  if ("tree" in reading) return rankProjects(await withSearchNotes(reading, reading.fileSystem), ticket);
  const { inventory, inventory: { repositories = [] } } = reading;
  if (repositories.length <= MAX_SEARCHED) return rankProjects(inventory, ticket);
  const slices = slicesOf(inventory);
  const likeliest = likeliestFor(ticket, repositories).map((number) => slices[number]!);
  return rankProjects(joinSlices(headerOf(inventory), likeliest), ticket);
}
