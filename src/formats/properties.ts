import { Data } from "./data.ts";
import { logicalLines } from "./lines.ts";

/** Parses Java properties into one flat map: a key keeps its dots. */
function parseProperties(text: string, linesBefore: number): Data {
  const entries = new Map<string, Data>();
  for (const { text: entry, line } of logicalLines(text, { comment: /^[#!]/, glue: "" })) {
    const [head, key] = /^((?:\\.|[^\s=:\\])*)\s*[=:]?\s*/.exec(entry)!;
    entries.set(unescape(key!), new Data(unescape(entry.slice(head.length)), linesBefore + line));
  }
  return new Data(entries, 1);
}

/** The documents of a properties file, which Spring separates with `#---`. */
export function parsePropertyDocuments(text: string): Data[] {
  let linesBefore = 0;
  return text.split(/^[#!]---$/m).map((part) => {
    const data = parseProperties(part, linesBefore);
    linesBefore += part.split("\n").length - 1;
    return data;
  });
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unescape(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(.))/g,
    (_, code, character) => code ? String.fromCharCode(parseInt(code, 16)) : ESCAPES[character] ?? character,
  );
}

/** Parses an `.env` file into one flat map. References to other variables stay as written. */
export function parseDotenv(text: string): Data {
  const entries = new Map<string, Data>();
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const assignment = /^(?:export\s+)?([A-Za-z_][\w.-]*)\s*=(.*)/.exec(lines[index]!.trim());
    if (!assignment) continue;
    const line = index + 1;
    let value = assignment[2]!.trim();
    const quote = /^["'`]/.exec(value)?.[0];
    if (quote && !value.includes(quote, 1)) {
      let end = line;
      while (end < lines.length && !lines[end]!.includes(quote)) end++;
      if (end < lines.length) value = [value, ...lines.slice(line, (index = end) + 1)].join("\n");
    }
    entries.set(assignment[1]!, new Data(unquote(value), line));
  }
  return new Data(entries, 1);
}

function unquote(value: string): string {
  const quoted = /^(?:"((?:\\[^]|[^"\\])*)"|'([^']*)'|`([^`]*)`)/.exec(value);
  return quoted ? quoted[1] ?? quoted[2] ?? quoted[3]! : value.split(/(?:^|\s)#/, 1)[0]!.trim();
}

/** Parses an INI file into a map of sections. A value that goes on over lines indented deeper than its key is the list of its lines. */
export function parseIni(text: string): Data {
  const sections = new Map<string, Data>();
  let section = new Map<string, Data>();
  let open: { key: string; line: number; indent: number; items: Data[] } | undefined;
  text.split("\n").forEach((raw, index) => {
    const content = raw.trim();
    const line = index + 1;
    if (content === "" || /^[#;]/.test(content)) return;
    const indent = raw.search(/\S/);
    if (open && indent > open.indent) {
      open.items.push(new Data(content, line));
      section.set(open.key, new Data(open.items, open.line));
    } else if (content.startsWith("[") && content.endsWith("]")) {
      sections.set(content.slice(1, -1), new Data(section = new Map(), line));
      open = undefined;
    } else {
      const key = content.split(/[=:]/, 1)[0]!;
      const value = new Data(content.slice(key.length + 1).trim(), line);
      open = { key: key.trim(), line, indent, items: value.text ? [value] : [] };
      section.set(open.key, value);
    }
  });
  return new Data(sections, 1);
}
