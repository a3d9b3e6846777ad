import {
  COLLECTION_STYLE,
  dump,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "npm:js-yaml@5.6.1";
import { withoutQuotedInput } from "../inventory/credentials.ts";
import { Data, FormatError, withinDepth } from "./data.ts";
import { type LineFinder, lineFinder } from "./lines.ts";

export { COLLECTION_STYLE, EVENT_ID, getScalarValue, SCALAR_STYLE };

/** How many values the aliases of one file may stand for. */
const ALIAS_BUDGET = 200_000;
const MAX_REPAIRS = 200;
const MAX_REPARSED_LENGTH = 5_000_000;
/** The plain scalars that mean null. */
export const NULL = /^(~|null|Null|NULL)?$/;

/** What stands in a value for a `{{ … }}` expression of a template, whose result is not known. */
export const TEMPLATE_HOLE = "__template__";

/** Parses each document of a YAML file. Aliases and merge keys are resolved, and tags are ignored. */
export function parseYaml(text: string): Data[] {
  // A build that filters its resources needs `\${` for a placeholder, which is no escape of YAML's.
  const source = (text.includes("{{") ? withoutTemplateActions(text) : text).replace(/(?<!\\)\\\$\{/g, "${");
  return parseLeniently(source, (repaired) => new EventReader(repaired).documents());
}

/** The parser's events. Their offsets are those of the repaired text, which has the same lines. */
export function yamlEvents(text: string): { repaired: string; events: Event[] } {
  return parseLeniently(text, (repaired) => ({ repaired, events: parseEvents(repaired, {}) }));
}

/** What most parsers accept and people write: a bracket that goes on at any indentation, and a lone dash in one. */
const REPAIRS = new Map<string, (line: string) => string>([
  ["deficient indentation", (line) => " ".repeat(64) + line],
  ["missed comma between flow collection entries", (line) => line.replace(/: -(?= ?[,}])/g, ': "-"')],
]);

function parseLeniently<T>(
  source: string,
  read: (source: string) => T,
  repairsLeft = Math.min(MAX_REPAIRS, MAX_REPARSED_LENGTH / source.length),
): T {
  try {
    return withinDepth(() => read(source));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark?.line ?? 0;
    const lines = source.split("\n");
    const repaired = repairsLeft < 1 ? undefined : REPAIRS.get(error.reason)?.(lines[line] ?? "");
    if (!repaired || repaired === lines[line]) {
      throw new FormatError(`Invalid YAML: ${withoutQuotedInput(error.reason)}`, line + 1);
    }
    return parseLeniently(lines.with(line, repaired).join("\n"), read, repairsLeft - 1);
  }
}

/** Blanks the lines that only steer a Helm or Jinja template, and puts a hole for each other expression. */
function withoutTemplateActions(text: string): string {
  return text
    .replace(/\{\{-? ?\/\*(?:(?!\{\{-? ?\/\*)[^])*?\*\/ ?-?\}\}/g, (comment) => comment.replace(/[^\n]/g, ""))
    .replace(/(?<!\$)\{\{(?:[^{}\n]|\{(?!\{)|\}(?!\}))*\}\}/g, TEMPLATE_HOLE)
    .split("\n")
    .map((line) => line.replaceAll(TEMPLATE_HOLE, "").trim() === "" && line.includes(TEMPLATE_HOLE) ? "" : line)
    .join("\n");
}

class EventReader {
  readonly #events: Event[];
  readonly #lineAt: LineFinder;
  readonly #anchors = new Map<string, { data: Data; size: number }>();
  #next = 0;
  #line = 1;
  /** Values read so far, with aliases expanded. */
  #size = 0;

  constructor(readonly source: string) {
    this.#events = parseEvents(source, {});
    this.#lineAt = lineFinder(source);
  }

  documents(): Data[] {
    const documents: Data[] = [];
    while (this.#events[this.#next++]) {
      while (!this.#closes()) documents.push(this.#value());
    }
    return documents.filter((document) => document.value !== null);
  }

  /** Steps over the end of a document or a collection, if that comes next. */
  #closes(): boolean {
    const closes = (this.#events[this.#next]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
    if (closes) this.#next++;
    return closes;
  }

  #value(keyLine?: number): Data {
    const event = this.#events[this.#next++]!;
    if (!("anchorStart" in event)) return Data.NONE;
    const offset = "start" in event ? event.start : "valueStart" in event ? event.valueStart : event.anchorStart;
    if (offset >= 0) this.#line = this.#lineAt(offset);
    const line = keyLine ?? this.#line;
    const anchor = event.anchorStart < 0 ? undefined : this.source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return new Data(this.#expand(anchor!).value, line);

    const sizeBefore = this.#size++;
    const data = new Data(this.#content(event), line);
    if (anchor !== undefined) this.#anchors.set(anchor, { data, size: this.#size - sizeBefore });
    return data;
  }

  #content(event: Event): Data["value"] {
    if (event.type === EVENT_ID.SEQUENCE) return this.#list();
    if (event.type !== EVENT_ID.SCALAR) return this.#map();
    const text = getScalarValue(this.source, event);
    return event.style === SCALAR_STYLE.PLAIN && NULL.test(text) ? null : text;
  }

  /** An anchor counts only once its value is complete, so an alias inside it gives nothing and forms no cycle. */
  #expand(anchor: string): Data {
    const { data, size } = this.#anchors.get(anchor) ?? { data: Data.NONE, size: 1 };
    this.#size += size;
    if (this.#size > this.#events.length + ALIAS_BUDGET) {
      throw new FormatError(`YAML aliases expand to more than ${ALIAS_BUDGET} values`, this.#line);
    }
    return data;
  }

  #list(): Data[] {
    const items: Data[] = [];
    while (!this.#closes()) items.push(this.#value());
    return items;
  }

  #map(): Map<string, Data> {
    const entries = new Map<string, Data>();
    while (!this.#closes()) {
      const key = this.#value();
      const value = this.#value(key.line);
      if (key.text === "<<") mergeInto(entries, value);
      else entries.set(key.text ?? "", value);
    }
    return entries;
  }
}

function mergeInto(entries: Map<string, Data>, merged: Data): void {
  for (const source of Array.isArray(merged.value) ? merged.value : [merged]) {
    for (const [key, value] of source.entries) if (!entries.has(key)) entries.set(key, value);
  }
}

/** A value as one YAML document, without anchors. A key whose value is undefined is left out. */
export function writeYaml(value: object): string {
  return dump(JSON.parse(JSON.stringify(value)), { lineWidth: -1 });
}
