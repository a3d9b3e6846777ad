import { capped } from "../../../inventory/guard.ts";

const MAX_COMMENT_LENGTH = 8000;
const COMMENT_LINE = /^(\/\/+!?|#(?!\[)|\/\*+|\*+\/?)/;
/** Directives, rulers, and code that was commented out. */
const NOT_PROSE =
  /^(@|\/|eslint|nolint|noqa|TODO|FIXME|go:|swagger:|type:|rubocop|prettier|frozen_string|region|[-=*#]{3}|(GET|POST|PUT|PATCH|DELETE):? +\/|(\w+: )?https?:\/\/)|[;{]$|godoc$/i;

/** The comment that ends on the line above an offset. */
export function commentAbove(text: string, offset: number): string | undefined {
  const comment: string[] = [];
  let isInBlock = false;
  for (let end = text.lastIndexOf("\n", offset - 1); end > 0;) {
    // The middle of a comment describes nothing, so one whose start is out of reach is left out.
    if (offset - end > MAX_COMMENT_LENGTH) return undefined;
    const start = text.lastIndexOf("\n", end - 1);
    const line = text.slice(start + 1, end).trim();
    if (!isInBlock && !COMMENT_LINE.test(line)) break;
    // The lines of a block need no stars.
    isInBlock = (isInBlock || line === "*/") && !line.includes("/*");
    comment.unshift(line);
    end = start;
  }
  return comment.length > 0
    ? comment.map((line) => line.replace(COMMENT_LINE, "").replace(/\*\/$/, "")).join("\n")
    : undefined;
}

/** The first paragraph of a comment or a docstring, as one line of limited length. */
export function firstParagraph(comment: string): string | undefined {
  const tagged = /<summary>([^]{0,2000}?)<\/summary>|@Summary[ \t]+(.*)/.exec(comment);
  const lines = (tagged?.[1] ?? tagged?.[2] ?? comment).split("\n").map((line) => line.trim());
  const isProse = (line: string) => line !== "" && !NOT_PROSE.test(line);
  const start = lines.findIndex((line) => isProse(line) || line.startsWith("@"));
  const rest = start < 0 ? [] : lines.slice(start);
  const end = rest.findIndex((line) => !isProse(line));
  const paragraph = rest.slice(0, end < 0 ? undefined : end).join(" ").replace(
    /<see cref="([^"]*)" ?\/>|\{@(?:link|code|literal) #?([^{}]*)\}/g,
    "$1$2",
  ).replace(/<\/?(p|c|code|b|i|em|br ?\/?)>/g, "").trim();
  return capped(paragraph) || undefined;
}
