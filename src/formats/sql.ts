/** A word, a quoted name, a string or a mark of SQL. */
export interface SqlToken {
  /** Without its quotes. */
  text: string;
  /** A bare word in upper case, or a mark; empty for a quoted name, and `'` for a string. */
  key: string;
  offset: number;
}

const COMMENT = /--.*|#{1,200}(?=[ -]).*|\/\*[^]*?(?:\*\/|$)/;
/** What a migration tool fills in before a name, such as a schema or a prefix. The name is read without it. */
const PLACEHOLDER = /(?:\$\{[^{}\n]{1,80}\}|\{\{[^{}\n]{1,80}\}\}|%[A-Z_]{1,40}%|@extschema@)\.?/;
const NAME = /"([^"]*)"|`([^`]*)`|\[([^\]\n[]+)\]|(\$\w*\$)|([\p{L}\p{N}_#@][\p{L}\p{N}_$#@]*)|\S/u;
const STANDARD_TOKEN = tokenPattern(/[Ee]'((?:[^'\\]|\\[^]|'')*)(?:'|\\?$)|N?'((?:[^']|'')*)(?:'|$)/);
const MYSQL_TOKEN = tokenPattern(/N?'((?:[^'\\]|\\[^]|'')*)(?:'|\\?$)()/);
/** Only MySQL lets a backslash escape a quote in any string. */
const MYSQL = /\b(?:TABLE|EXISTS|INTO) `|\bENGINE ?= ?(?:InnoDB|MyISAM)/i;

function tokenPattern(string: RegExp): RegExp {
  return new RegExp([COMMENT, PLACEHOLDER, string, NAME].map(({ source }) => source).join("|"), "gu");
}

/** The tokens of SQL in any common dialect. The body of a function is skipped; that of a `DO` block is read. */
export function tokenizeSql(source: string): SqlToken[] {
  const tokens: SqlToken[] = [];
  const pattern = MYSQL.test(source) ? MYSQL_TOKEN : STANDARD_TOKEN;
  const skipPast = (end: string) => {
    const found = source.indexOf(end, pattern.lastIndex);
    pattern.lastIndex = found < 0 ? source.length : found + end.length;
  };
  let openBlock: string | undefined;
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(source));) {
    const { 0: whole, 6: dollars, 7: word, index: offset } = match;
    const string = match[1] ?? match[2];
    const quoted = match[3] ?? match[4] ?? match[5];
    if (dollars && (dollars === openBlock || tokens.at(-1)?.key === "DO")) openBlock = openBlock ? undefined : dollars;
    else if (dollars) skipPast(dollars);
    else if (string !== undefined) tokens.push({ text: string, key: "'", offset });
    else if (quoted !== undefined) tokens.push({ text: withoutPlaceholder(quoted), key: "", offset });
    else if (word && endsBatch(source, word, offset)) tokens.push({ text: whole, key: ";", offset });
    else if (word || whole.length === 1) tokens.push({ text: whole, key: whole.toUpperCase(), offset });
    // A dump's rows follow `COPY … FROM stdin;` without quotes.
    if (whole === ";" && tokens.at(-2)?.key === "STDIN") skipPast("\n\\.");
  }
  return tokens;
}

function withoutPlaceholder(name: string): string {
  const found = PLACEHOLDER.exec(name);
  return found?.index === 0 ? name.slice(found[0].length) : name;
}

/** SQL Server's tools end a batch with `GO` on a line of its own. */
function endsBatch(source: string, word: string, offset: number): boolean {
  return word.length === 2 && /^\ngo[ \t]*(\n|$)/i.test(source.slice(offset - 1, offset + 16));
}

/** Words that show the next statement where semicolons are left out. */
const NEXT_STATEMENT = /^(CREATE|INSERT|EXEC|END)$/;

/** A place in a run of tokens. Words are given in upper case, with spaces between. */
export class SqlCursor {
  constructor(readonly tokens: SqlToken[], public at = 0) {}

  get key(): string | undefined {
    return this.tokens[this.at]?.key;
  }

  /** The tokens from here on. */
  rest(): SqlCursor {
    return new SqlCursor(this.tokens.slice(this.at));
  }

  /** Steps over the first of these phrases that comes next. */
  skip(...phrases: string[]): boolean {
    return phrases.some((phrase) => {
      const keys = phrase.split(" ");
      const isNext = keys.every((key, index) => this.tokens[this.at + index]?.key === key);
      if (isNext) this.at += keys.length;
      return isNext;
    });
  }

  /** Moves past the next place where a phrase stands outside parentheses. */
  seek(phrase: string): boolean {
    const probe = new SqlCursor(this.tokens, this.at);
    for (let depth = 0; probe.key !== undefined && probe.key !== ";"; probe.at++) {
      if (depth <= 0 && probe.skip(phrase)) {
        this.at = probe.at;
        return true;
      }
      depth += Number(probe.key === "(") - Number(probe.key === ")");
    }
    return false;
  }

  has(phrase: string): boolean {
    return new SqlCursor(this.tokens, this.at).seek(phrase);
  }

  /** A name, without the default schema. */
  name(): string {
    const parts = [this.tokens[this.at++]?.text ?? ""];
    while (this.skip(".")) parts.push(this.tokens[this.at++]?.text ?? "");
    return parts.filter(Boolean).slice(-2).join(".").replace(/^(public|dbo|main)\./i, "");
  }

  /** The pieces between commas, up to the parenthesis that closes the list. */
  listInParentheses(): SqlCursor[] {
    return this.#list(() => this.key === ")");
  }

  /** The pieces between commas, up to the statement's end. Any word may be a name among a piece's first `shortest`. */
  list(shortest = 1): SqlCursor[] {
    return this.#list((piece) =>
      (piece.length >= shortest && NEXT_STATEMENT.test(this.key!)) ||
      (/^(ALTER|DROP|RENAME)$/.test(this.key!) && this.tokens[this.at + 1]?.key === "TABLE")
    );
  }

  #list(isEnd: (piece: SqlToken[]) => boolean): SqlCursor[] {
    const pieces: SqlToken[][] = [[]];
    for (let depth = 0; this.key !== undefined && this.key !== ";"; this.at++) {
      const { key } = this;
      if (depth === 0 && isEnd(pieces.at(-1)!)) break;
      depth += Number(key === "(") - Number(key === ")");
      if (depth === 0 && key === ",") pieces.push([]);
      else pieces.at(-1)!.push(this.tokens[this.at]!);
    }
    return pieces.filter(({ length }) => length > 0).map((tokens) => new SqlCursor(tokens));
  }
}
