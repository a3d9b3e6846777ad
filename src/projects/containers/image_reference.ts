import { TEMPLATE_HOLE } from "../../formats/yaml.ts";
import type { Evidence } from "../../inventory/types.ts";

/** A container image as a file names it. */
export interface ImageReference {
  /** With its registry, without tag and digest. */
  name: string;
  tag?: string;
  at: Evidence;
}

/** Splits `registry/name:tag@digest`. A tag that is not known is left out; a name that is not known gives nothing. */
export function parseImage(reference: string | undefined, at: Evidence): ImageReference | undefined {
  const [, name, tag] = /^([^@]+?)(?::([^:/@]+))?(?:@[^/]*)?$/.exec(reference?.trim() ?? "") ?? [];
  const known = name?.split("/").slice(name.split("/").findLastIndex(isUnknown) + 1).join("/");
  if (!known) return undefined;
  return tag && !isUnknown(tag) ? { name: known, tag, at } : { name: known, at };
}

function isUnknown(part: string): boolean {
  return /^$|[$\s{}<>]/.test(part) || part.includes(TEMPLATE_HOLE);
}
