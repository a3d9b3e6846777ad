/** A word, a quoted name, a string or a mark of SQL. */
export interface SqlToken {
  /** Without its quotes. */
  text: string;
  /** A bare word in upper case, or a mark; empty for a quoted name, and `'` for a string. */
  key: string;
  offset: number;
}

const TOKEN =
  /--.*|#(?= ).*|\/\*[^]*?(?:\*\/|$)|N?'((?:[^'\\]|\\[^]|'')*)(?:'|$)|"([^"]*)"|`([^`]*)`|\[([^\]\n[]+)\]|(\$\w*\$)|([\p{L}\p{N}_#@][\p{L}\p{N}_$#@]*)|\S/gu;

/** The tokens of SQL in any common dialect. The body of a function is skipped; that of a `DO` block is read. */
export function tokenizeSql(text: string): SqlToken[] {
  const tokens: SqlToken[] = [];
  let openBlock: string | undefined;
  // Only MySQL lets a backslash escape a quote, and it is the one that quotes names with backticks.
  const source = text.includes("`") ? text : text.replaceAll("\\", " ");
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(source));) {
    const { 0: whole, 1: string, 5: dollars, 6: word, index: offset } = match;
    const quoted = match[2] ?? match[3] ?? match[4];
    if (dollars && (dollars === openBlock || tokens.at(-1)?.key === "DO")) openBlock = openBlock ? undefined : dollars;
    else if (dollars) {
      TOKEN.lastIndex = (source.indexOf(dollars, TOKEN.lastIndex) + 1 || source.length) + dollars.length - 1;
    } else if (string !== undefined) tokens.push({ text: string, key: "'", offset });
    else if (quoted !== undefined) tokens.push({ text: quoted, key: "", offset });
    // SQL Server's tools end a batch with a line of its own.
    else if (/^\ngo[ \t]*(\n|$)/i.test(word ? source.slice(offset - 1, offset + 16) : "")) {
      tokens.push({ text: whole, key: ";", offset });
    } else if (word || whole.length === 1) tokens.push({ text: whole, key: whole.toUpperCase(), offset });
  }
  return tokens;
}
