import type { AgentComponent } from "../inventory/types.ts";
import { splitWords, stemOf } from "./words.ts";

/** Which agent components to keep. A component has to pass each filter that is given. */
export interface ComponentFilter {
  /** All of these words, in any form, in its name, category, description, tags, model or triggers. */
  search?: string;
  /** Any of these types. */
  types?: AgentComponent["type"][];
  /** All of these tags, in any case. */
  tags?: string[];
  /** All of these tools. `Bash` also stands for `Bash(git add:*)`, and a hook has the tools that its matcher names. */
  tools?: string[];
}

export function filterComponents(components: AgentComponent[], filter: ComponentFilter): AgentComponent[] {
  const { search = "", types = [], tags = [], tools = [] } = filter;
  return components.filter((it) =>
    (types.length === 0 || types.includes(it.type)) && hasAll(it.tags, tags) && hasAll(toolsOf(it), tools) &&
    hasWords(it, search)
  );
}

function hasAll(own: string[], wanted: string[]): boolean {
  return wanted.every((name) => own.some((it) => it.toLowerCase() === name.toLowerCase()));
}

function toolsOf({ tools, triggers = [] }: AgentComponent): string[] {
  const matched = triggers.flatMap(({ matcher }) => matcher?.split("|") ?? []);
  return [...tools, ...matched].flatMap((tool) => [tool, tool.split("(")[0]!.trim()]);
}

function hasWords(
  { name, category, description, tags, model, triggers = [] }: AgentComponent,
  search: string,
): boolean {
  if (search === "") return true;
  const text = [name, category, description, ...tags, model, ...triggers.flatMap(Object.values)].join(" ");
  const stems = new Set(splitWords(text).map(stemOf));
  return search.toLowerCase().split(/\s+/).every((word) =>
    text.toLowerCase().includes(word) || stems.has(stemOf(word))
  );
}
