// What became of the places that are shaped like facts, in the small form that an Inventory holds.
import type { AccountedSite } from "../facts/sites/outcome.ts";
import { groupBy } from "../inventory/group_by.ts";
import { compareText } from "../inventory/order.ts";
import type { SiteGroup } from "../inventory/types.ts";

export function siteGroups(sites: AccountedSite[]): SiteGroup[] {
  const groups = groupBy(sites, ({ file, looksLike, state, reason }) => [file, looksLike, state, reason].join("\0"));
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, same]) => {
    const { file, looksLike, state, reason } = same[0]!;
    const spans = same.sort((a, b) => a.line - b.line || a.lastLine - b.lastLine)
      .map(({ line, lastLine }) => lastLine === line ? `${line}` : `${line}-${lastLine}`);
    return { file, looksLike, state, reason, spans: spans.join(" ") };
  });
}

/** The sites of a file, from its first line on. */
export function sitesOfFile(groups: SiteGroup[], file: string): AccountedSite[] {
  return groups.filter((it) => it.file === file).flatMap(({ spans, ...site }) =>
    spans.split(" ").map((span) => {
      const [line = 1, lastLine = line] = span.split("-").map(Number);
      return { ...site, line, lastLine };
    })
  ).sort((a, b) => a.line - b.line);
}
