import type { Layout } from "./layout.ts";
import { lineFinder } from "./lines.ts";
import { COLLECTION_STYLE, EVENT_ID, getScalarValue, NULL, SCALAR_STYLE, yamlEvents } from "./yaml.ts";

/** Where the values of the first document that holds any stand. Throws a `FormatError`. */
export function yamlLayout(text: string): Layout | undefined {
  return layoutsOf(text).find(({ form }) => form !== "nothing");
}

function layoutsOf(text: string): Layout[] {
  const { repaired, events } = yamlEvents(text);
  const offsetOf = offsetsBeforeRepair(text, repaired);
  const documents: Layout = { form: "block", start: 0, end: 0, children: [] };
  const open = [documents];
  let reached = 0;
  for (const event of events) {
    const parent = open.at(-1)!;
    if (event.type === EVENT_ID.DOCUMENT) open.push(documents);
    else if (event.type === EVENT_ID.POP) {
      if (parent.form === "flow") reached = afterNext(/[\]}]/, text, reached);
      open.pop()!.end = reached;
    } else if ("start" in event) {
      const form = event.style === COLLECTION_STYLE.FLOW ? "flow" : "block";
      const start = reached = offsetOf(event.start);
      open.push({ form, isMap: event.type === EVENT_ID.MAPPING, start, end: start, children: [] });
      parent.children.push(open.at(-1)!);
    } else if (event.type === EVENT_ID.ALIAS || event.valueStart < 0) {
      const start = parent.isMap ? afterNext(/:/, text, reached) : reached;
      reached = event.type === EVENT_ID.ALIAS ? offsetOf(event.anchorEnd) : start;
      parent.children.push({ form: reached > start ? "scalar" : "nothing", start, end: reached, children: [] });
    } else {
      const value = getScalarValue(repaired, event);
      const quote = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
      const form = event.style === SCALAR_STYLE.PLAIN && NULL.test(value) ? "nothing" : "scalar";
      const start = offsetOf(event.valueStart - quote);
      reached = start + text.slice(start, offsetOf(event.valueEnd + quote)).trimEnd().length;
      parent.children.push({ form, text: value, start, end: reached, children: [] });
    }
  }
  return documents.children;
}

/** A repair indents a line, so a place keeps its distance from the end of its line. */
function offsetsBeforeRepair(text: string, repaired: string): (offset: number) => number {
  const lineEndsOf = (source: string) => Array.from(`${source}\n`.matchAll(/\n/g), ({ index }) => index);
  const [ends, repairedEnds, lineAt] = [lineEndsOf(text), lineEndsOf(repaired), lineFinder(repaired)];
  return (offset) => ends[lineAt(offset) - 1]! - (repairedEnds[lineAt(offset) - 1]! - offset);
}

/** The offset after the next such character that is in no comment. */
function afterNext(character: RegExp, text: string, from: number): number {
  for (const match of text.slice(from).matchAll(/#.*|\S/g)) {
    if (match[0].length === 1 && character.test(match[0])) return from + match.index + 1;
  }
  return from;
}
