// The technology table. Each line of its files is `name | role | signs`, and each sign is `kind:value,value`.
//
// - A kind is a package ecosystem, `gradle` (a plugin), `feature` (of a database crate), `file` (a file's name),
//   `folder`, `image`, `scheme` (of a connection), `terraform` (a resource type) or `kind` (of a deployment file).
// - A value that ends in `*` is a prefix. A file's name may also be `*.extension`.
// - Only a sign's first value gives the technology its version, and none does after `~`.
import { CATEGORY, type Category, isBroker, isDataStore } from "../../inventory/categories.ts";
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

/** The signs of one kind. */
interface Index {
  byValue: Map<string, Recognition[]>;
  /** The values that are prefixes, by their first character. */
  prefixes: Map<string, Set<string>>;
}

const TABLE = Object.entries({ ...BACKEND, ...LIBRARIES, ...FRONTEND, ...DATA, ...TOOLING });
const indexes = new Map<string, Index>();
const rows = new Map<string, KnownTechnology>();

/** A tree has signs of only a few kinds, so each is indexed when it is first asked for. */
function indexOf(kind: string): Index {
  if (indexes.has(kind)) return indexes.get(kind)!;
  const index: Index = { byValue: new Map(), prefixes: new Map() };
  const sign = new RegExp(` (~?)${kind}:(\\S+)`, "g");
  for (const [category, lines] of TABLE) {
    for (const match of lines.matchAll(sign)) {
      const [name, role] = lines.slice(lines.lastIndexOf("\n", match.index) + 1, match.index).split(/ \|(?: |$)/);
      if (!rows.has(name!)) rows.set(name!, { name: name!, category: category as Category, role: role! });
      addSign(index, kind, match[2]!, rows.get(name!)!, match[1] === "~");
    }
  }
  return indexes.set(kind, index).get(kind)!;
}

function addSign(index: Index, kind: string, values: string, technology: KnownTechnology, noVersion: boolean): void {
  const mayGiveVersion = !noVersion && (kind === "image" || !RUNS_ELSEWHERE.includes(technology.category));
  values.split(",").forEach((value, position) => {
    const key = normalize(kind, value);
    const givesVersion = mayGiveVersion && (position === 0 || kind === "image");
    index.byValue.set(key, [...index.byValue.get(key) ?? [], { technology, givesVersion }]);
    if (key.endsWith("*")) {
      index.prefixes.set(key[0]!, (index.prefixes.get(key[0]!) ?? new Set<string>()).add(key.slice(0, -1)));
    }
  });
}

function normalize(kind: string, value: string): string {
  if (kind === "pypi") return value.toLowerCase().replace(/[_.]/g, "-");
  if (kind === "go") return value.replace(/\/v\d+$/, "");
  return kind === "nuget" ? value.toLowerCase() : value;
}

/** The row of a technology, by its name in any case. */
export function technologyNamed(wanted: string): KnownTechnology | undefined {
  return TABLE.flatMap(([category, lines]) =>
    lines.split("\n").map((line) => line.split(/ \|(?: |$)/))
      .filter(([name]) => name!.toLowerCase() === wanted.toLowerCase())
      .map(([name, role]) => ({ name: name!, category: category as Category, role: role! }))
  )[0];
}

/** The technologies that a value of some kind shows. */
export function recognize(kind: string, written: string): Recognition[] {
  const value = normalize(kind, written);
  const { byValue, prefixes } = indexOf(kind);
  const keys = [value];
  for (const prefix of prefixes.get(value[0] ?? "") ?? []) if (value.startsWith(prefix)) keys.push(`${prefix}*`);
  if (kind === "file") {
    for (let dot = value.indexOf(".", 1); dot > 0; dot = value.indexOf(".", dot + 1)) keys.push(`*${value.slice(dot)}`);
  }
  return keys.filter((key) => byValue.has(key)).flatMap((key) => byValue.get(key)!);
}

/** The technologies in an image, whatever registry it comes from. */
export function recognizeImage(name: string): Recognition[] {
  const parts = name.replace(/(^|\/)library\//, "$1").split("/");
  const withoutRegistry = /[.:]/.test(parts[0]!) ? parts.slice(1) : parts;
  return recognize("image", withoutRegistry.join("/"));
}

/** The name of the first data store or broker among some technologies. */
export function storeShownBy(found: Recognition[]): string | undefined {
  return found.find(({ technology }) => isDataStore(technology) || isBroker(technology))?.technology.name;
}
