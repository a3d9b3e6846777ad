import { Data, FormatError } from "./data.ts";
import { parseYaml } from "./yaml.ts";

/** A Markdown file's frontmatter and what follows it. Frontmatter that is not valid YAML is read line by line. */
export function parseFrontmatter(text: string): { data: Data; body: string } {
  const start = /^\s*---[ \t]*\n/.exec(text.slice(0, 200))?.[0].length;
  const length = start === undefined ? -1 : text.slice(start).search(/^---[ \t]*$/m);
  if (length < 0) return { data: Data.NONE, body: text };
  const source = text.slice(start, start! + length);
  return { data: asYaml(source) ?? byLines(source), body: text.slice(start! + length + 3) };
}

function asYaml(source: string): Data | undefined {
  try {
    // Braces are text here, not a template's.
    const [data] = source.includes("{{") ? [] : parseYaml(source);
    return data?.value instanceof Map ? data : undefined;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
}

/** Each `key: value` at the start of a line, with the lines up to the next. An entry that is valid on its own is YAML. */
function byLines(source: string): Data {
  const entries = new Map<string, Data>();
  for (const entry of source.split(/^(?=[a-z][\w-]*:(?: |$))/m)) {
    const key = /^([\w-]+):/.exec(entry)?.[1];
    if (!key || entries.has(key)) continue;
    const valid = asYaml(entry);
    const text = entry.slice(key.length + 1).trim().replace(/^(["'])([^]*)\1$/, "$2");
    entries.set(key, valid?.entries.length === 1 ? valid.get(key) : new Data(text, 1));
  }
  return new Data(entries, 1);
}
