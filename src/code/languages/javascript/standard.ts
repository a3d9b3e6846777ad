// https://developer.mozilla.org/docs/Web/JavaScript/Reference, https://nodejs.org/api/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "Deno.env.get env",
    "format": "util.format",
    "joinPaths": "path.join path.resolve path.posix.join url-join",
    "folderOf": "path.dirname",
    "baseName": "path.basename",
    "extension": "path.extname",
    "partsOfPath": "path.parse",
    "relativePath": "path.relative path.posix.relative",
    "fileStatus": "fs.statSync fs.lstatSync fs.promises.stat fs.promises.lstat fs/promises.stat fs/promises.lstat",
    "listFolder": "fs.readdirSync fs.promises.readdir fs/promises.readdir fs-extra.readdirSync fs-extra.readdir",
    "text.pluralize": "pluralize pluralize.plural",
    "keys": "Object.keys",
    "values": "Object.values",
    "entries": "Object.entries",
    "urlFromBase": "URL",
    "identity":
      "Object.freeze Promise.resolve Promise.all Array.from Set String Symbol url.fileURLToPath url.pathToFileURL",
    "list": "Array.of",
    "map": "Map",
    "fromEntries": "Object.fromEntries",
    "importFiles": "import.meta.glob",
    "assign": "Object.assign",
  },
  environment: "process.env Bun.env import.meta.env",
  containers: {
    list:
      "Array ReadonlyArray Set ReadonlySet ArrayLike Iterable IterableIterator AsyncIterable Generator AsyncGenerator",
    map: "Map ReadonlyMap WeakMap Record",
    same: "Promise PromiseLike Awaited Readonly",
  },
  collectionMethods: {
    same: "filter slice concat sort toSorted reverse toReversed splice toSpliced",
    item: "find findLast at pop shift get",
    items: "values",
    visits: "forEach map flatMap filter find findLast findIndex findLastIndex some every sort toSorted",
    maps: "map",
  },
};
