// The technology table. Each line of its files is `name | role | signs`, and each sign is `kind:value,value`.
//
// - A kind is a package ecosystem, `gradle` (a plugin), `feature` (of a database crate), `file` (a file's name),
//   `folder`, `image`, `scheme` (of a connection), `terraform` (a resource type) or `kind` (of a deployment file).
// - A value that ends in `*` is a prefix. A file's name may also be `*.extension`.
// - Only a sign's first value gives the technology its version, and none does after `~`.
import { CATEGORY, type Category } from "../../inventory/categories.ts";
import { BACKEND } from "./table/backend.ts";
import { DATA } from "./table/data.ts";
import { FRONTEND } from "./table/frontend.ts";
import { LIBRARIES } from "./table/libraries.ts";
import { TOOLING } from "./table/tooling.ts";

/** A row of the table. */
export interface KnownTechnology {
  name: string;
  category: Category;
  role: string;
}

/** A technology that a sign shows, and whether the sign's version is the technology's own. */
export interface Recognition {
  technology: KnownTechnology;
  givesVersion: boolean;
}

/** What runs elsewhere has the version of its image, never that of a client library. */
const RUNS_ELSEWHERE: Category[] = [
  CATEGORY.database,
  CATEGORY.cache,
  CATEGORY.search,
  CATEGORY.storage,
  CATEGORY.broker,
  CATEGORY.service,
  CATEGORY.cloud,
];

const bySign = new Map<string, Recognition[]>();
/** For each kind, the lengths of its prefixes. */
const prefixLengths = new Map<string, Set<number>>();

for (const [category, lines] of Object.entries({ ...BACKEND, ...LIBRARIES, ...FRONTEND, ...DATA, ...TOOLING })) {
  for (const line of lines.trim().split("\n")) {
    const [name, role, signs] = line.split(" | ") as [string, string, string];
    const technology = { name, category: category as Category, role };
    for (const sign of signs.split(" ")) addSign(sign, technology);
  }
}

function addSign(sign: string, technology: KnownTechnology): void {
  const [, noVersion, kind, values] = /^(~?)(\w+):(.*)/.exec(sign)!;
  const mayGiveVersion = !noVersion && (kind === "image" || !RUNS_ELSEWHERE.includes(technology.category));
  values!.split(",").forEach((value, index) => {
    const key = `${kind}:${normalize(kind!, value)}`;
    const givesVersion = mayGiveVersion && (index === 0 || kind === "image");
    bySign.set(key, [...bySign.get(key) ?? [], { technology, givesVersion }]);
    if (value.endsWith("*")) {
      prefixLengths.set(kind!, (prefixLengths.get(kind!) ?? new Set<number>()).add(value.length - 1));
    }
  });
}

function normalize(kind: string, value: string): string {
  if (kind === "pypi") return value.toLowerCase().replace(/[_.]/g, "-");
  if (kind === "go") return value.replace(/\/v\d+$/, "");
  return kind === "nuget" ? value.toLowerCase() : value;
}

/** The technologies that a value of some kind shows. */
export function recognize(kind: string, written: string): Recognition[] {
  const value = normalize(kind, written);
  const keys = [value];
  for (const length of prefixLengths.get(kind) ?? []) {
    if (length <= value.length) keys.push(`${value.slice(0, length)}*`);
  }
  if (kind === "file") {
    for (let dot = value.indexOf(".", 1); dot > 0; dot = value.indexOf(".", dot + 1)) keys.push(`*${value.slice(dot)}`);
  }
  return keys.flatMap((key) => bySign.get(`${kind}:${key}`) ?? []);
}

/** The technologies in an image, whatever registry it comes from. */
export function recognizeImage(name: string): Recognition[] {
  const parts = name.replace(/(^|\/)library\//, "$1").split("/");
  const withoutRegistry = /[.:]/.test(parts[0]!) ? parts.slice(1) : parts;
  return recognize("image", withoutRegistry.join("/"));
}
