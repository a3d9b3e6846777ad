import { TEMPLATE_HOLE } from "../../formats/yaml.ts";
import { CATEGORY } from "../../inventory/categories.ts";
import type { Evidence } from "../../inventory/types.ts";
import { recognizeImage, storeShownBy } from "../technologies/table.ts";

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

/** The data store or the broker that an image runs. */
export function storeIn(image: ImageReference | undefined): string | undefined {
  return image && storeShownBy(recognizeImage(image.name));
}

/** Whether an image only gives a language, and runs the code that is mounted into it. */
export function isRuntime({ name }: ImageReference): boolean {
  return /^(python|golang|ruby|php|rust|maven|gradle)$/.test(name) ||
    recognizeImage(name).some(({ technology }) => technology.category === CATEGORY.runtime);
}
