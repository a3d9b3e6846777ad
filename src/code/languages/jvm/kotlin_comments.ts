// What is blanked here is never parsed, so it has to be exact: comments nest, and strings hold code that holds strings.

/** What means something in code, in a string, in a raw string and in a comment. */
const TOKENS = {
  code: /\/\/[^\r\n]*|\/\*|"""|"|'(?:\\.|[^'\\\n])'|`[^`\n]{1,400}`|[{}]/g,
  string: /\\.|\$\{|["\n]/g,
  raw: /\$\{|"{3,}/g,
  comment: /\/\*|\*\//g,
};

type Mode = keyof typeof TOKENS;

const OPENS: Record<string, Mode> = { "/*": "comment", '"""': "raw", '"': "string", "{": "code", "${": "code" };

export function blank(piece: string): string {
  return piece.replace(/[^\r\n]/g, " ");
}

function closes(token: string, mode: Mode): boolean {
  return mode === "code" ? token === "}" : token === "*/" || token === "\n" || token.startsWith('"');
}

/** Kotlin with spaces in the place of its comments. Every other character keeps its offset. */
export function withoutComments(text: string): string {
  const open: { mode: Mode; start: number }[] = [];
  let [code, copied] = ["", 0];
  const drop = (start: number, end: number) => {
    code += text.slice(copied, start) + blank(text.slice(start, end));
    copied = end;
  };
  for (let at = 0;;) {
    const mode = open.at(-1)?.mode ?? "code";
    TOKENS[mode].lastIndex = at;
    const match = TOKENS[mode].exec(text);
    if (!match) return code + text.slice(copied);
    const [token] = match;
    at = match.index + token.length;
    if (token.startsWith("//")) drop(match.index, at);
    else if (closes(token, mode)) {
      const closed = open.pop();
      if (mode === "comment" && open.at(-1)?.mode !== "comment") drop(closed!.start, at);
    } else if (OPENS[token]) open.push({ mode: OPENS[token], start: match.index });
  }
}
