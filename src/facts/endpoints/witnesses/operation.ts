import type { Data } from "../../../formats/data.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { pathShape } from "../../../inventory/path_template.ts";
import type { Evidence } from "../../../inventory/types.ts";
import type { Part } from "./references.ts";

/** A verb and a path. */
export interface Address {
  method: string;
  path: string;
}

/** An endpoint as an API document, or an annotation for one, has it. */
export interface Operation extends Address {
  at: Evidence;
  entry?: Entry;
}

/** An operation's entry in a document, with what it inherits from. */
export interface Entry extends Part {
  pathItem: Data;
  document: Data;
}

/** The operations of one document, or those that the annotations of one project give. */
export interface Testimony {
  file: string;
  /** Stands before each path. */
  base: string;
  operations: Operation[];
}

/** A path as two sources would both write it. */
export function comparable(path: string): string {
  return pathShape(path).toLowerCase().replace(/\/$/, "");
}

/** Equal for an operation's ID and the method that a generator names after it, in the case of any language. */
export function methodKey(name: string): string {
  return name.replace(/[\W_]/g, "").toLowerCase();
}

/** Makes a function that finds the addresses of a verb whose paths end in some segments, each with what stands before. */
export function byEnding<T extends Address>(all: T[]): (end: Address) => { found: T; head: string }[] {
  const lastOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
  const entries = all.map((found) => ({ found, shape: comparable(found.path) }));
  const index = groupBy(entries, ({ shape }) => lastOf(shape));
  return ({ method, path }) => {
    const end = comparable(path);
    const hasVerb = (other: string) => other === method || other === "ANY" || method === "ANY";
    return (end ? index.get(lastOf(end)) ?? [] : entries)
      .filter(({ found, shape }) => hasVerb(found.method) && shape.endsWith(end))
      .map(({ found, shape }) => {
        const depth = shape.split("/").length - end.split("/").length;
        return { found, head: found.path.split("/").slice(0, depth + 1).join("/") };
      });
  };
}

/** The choice that the most voters have, where no other has as many. */
export function winnerOf(ballots: string[][]): { choice: string; votes: number } | undefined {
  const counts = [...groupBy(ballots.flatMap((it) => [...new Set(it)]), (it) => it)]
    .map(([choice, { length }]) => ({ choice, votes: length })).sort((a, b) => b.votes - a.votes);
  return counts[0]?.votes === counts[1]?.votes ? undefined : counts[0];
}
