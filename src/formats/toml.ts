import { parse, TomlError } from "npm:smol-toml@1.9.1";
import { Data, FormatError, withinDepth } from "./data.ts";
import { type LineFinder, lineFinder } from "./lines.ts";

/** Parses a TOML file. */
export function parseToml(text: string): Data {
  try {
    return withinDepth(() => toData(parse(text, { integersAsBigInt: "asNeeded" }), new Locator(text).locate()));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new FormatError(error.message.split("\n")[0]!.replace(" document", ""), error.line);
  }
}

/** Where a value and its parts are written. The library reports no positions. */
interface Place {
  line: number;
  parts: Map<string, Place>;
  /** A scalar as written. */
  spelling?: string;
  /** The latest table of a `[[list]]`, to which later headers add. */
  latest?: Place;
}

function toData(value: unknown, place: Place): Data {
  const partOf = (key: string) => place.parts.get(key) ?? { line: place.line, parts: new Map() };
  if (Array.isArray(value)) return new Data(value.map((item, index) => toData(item, partOf(`${index}`))), place.line);
  if (typeof value === "string") return new Data(value, place.line);
  if (typeof value !== "object" || value instanceof Date) return new Data(place.spelling ?? `${value}`, place.line);
  return new Data(new Map(Object.entries(value!).map(([key, part]) => [key, toData(part, partOf(key))])), place.line);
}

const TOKEN = /#.*|"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[^\s#"'=,.[\]{}]+|\S|\n/g;

/** Follows the keys and brackets of a text that is known to be valid TOML. */
class Locator {
  readonly #tokens: RegExpExecArray[];
  readonly #lineAt: LineFinder;
  #next = 0;

  constructor(text: string) {
    this.#tokens = [...text.matchAll(TOKEN)].filter(([token]) => token[0] !== "#");
    this.#lineAt = lineFinder(text);
  }

  locate(): Place {
    const root: Place = { line: 1, parts: new Map() };
    let table = root;
    while (this.#token !== undefined) {
      if (this.#skip("\n") || this.#skip("]")) continue;
      if (this.#skip("[")) table = this.#header(root);
      else this.#pair(table);
    }
    return root;
  }

  get #token(): string | undefined {
    return this.#tokens[this.#next]?.[0];
  }

  #skip(token: string): boolean {
    return this.#token === token && ++this.#next > 0;
  }

  #part(parent: Place, key: string): Place {
    const part = parent.parts.get(key) ??
      { line: this.#lineAt(this.#tokens[this.#next]?.index ?? 0), parts: new Map() };
    parent.parts.set(key, part);
    return part;
  }

  #header(root: Place): Place {
    const isList = this.#skip("[");
    const table = this.#key(root);
    return isList ? table.latest = this.#part(table, `${table.parts.size}`) : table;
  }

  #key(place: Place): Place {
    do {
      place = this.#part(place.latest ?? place, this.#token?.replace(/^["']|["']$/g, "") ?? "");
      this.#next++;
    } while (this.#skip("."));
    return place;
  }

  #pair(table: Place): void {
    const place = this.#key(table);
    this.#skip("=");
    this.#value(place);
  }

  #value(place: Place): void {
    if (this.#skip("[")) return this.#until("]", () => this.#value(this.#part(place, `${place.parts.size}`)));
    if (this.#skip("{")) return this.#until("}", () => this.#pair(place));
    place.spelling = "";
    do place.spelling += this.#tokens[this.#next++]?.[0]; while (!",]}\n".includes(this.#token ?? ""));
  }

  #until(closer: string, readPart: () => void): void {
    while (this.#token !== undefined && !this.#skip(closer)) {
      if (!this.#skip(",") && !this.#skip("\n")) readPart();
    }
  }
}
