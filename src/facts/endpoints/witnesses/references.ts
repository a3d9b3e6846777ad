import { folderOf, joinPath } from "../../../folder/paths.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import { Data } from "../../../formats/data.ts";

const MAX_HOPS = 8;

/** A value of an API document, and the file against which its references count. */
export interface Part {
  file: string;
  data: Data;
}

/** What a `$ref` leads to, in its own file or another of the tree. Any other value is itself. */
export function followed(tree: Tree, part: Part, hops = MAX_HOPS): Part {
  const reference = part.data.get("$ref").text;
  if (reference === undefined) return part;
  const [path, pointer = ""] = reference.split("#");
  const file = path ? joinPath(folderOf(part.file), path) : part.file;
  const keys = pointer.split("/").slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~").replace(/%7B/gi, "{").replace(/%7D/gi, "}"));
  const isReadable = hops > 0 && /\.(json|ya?ml)$/.test(file);
  const step = (data: Data, key: string) =>
    Array.isArray(data.value) ? data.value[Number(key)] ?? Data.NONE : data.get(key);
  return followed(tree, { file, data: isReadable ? keys.reduce(step, tree.data(file)) : Data.NONE }, hops - 1);
}
