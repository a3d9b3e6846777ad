// The tables that a statement of SQL, or a piece of one, reads and writes. JPQL, HQL and DQL read the same way.
import { type SqlToken, tokenizeSql } from "./sql.ts";

/** Stands in a text for a piece that is not known. It is a letter, so that it stays inside a name. */
export const HOLE = "ǂ";

export interface TableAccess {
  kind: "reads" | "writes";
  /** Undefined where it is computed. */
  table: string | undefined;
  /** The names that may be its columns. Undefined for whole rows. */
  words: string[] | undefined;
}

export interface SqlAccess {
  accesses: TableAccess[];
  /** False for a piece, and for text that might be prose. */
  isStatement: boolean;
}

const KEYWORD = /\b(?:from|join|update|into|truncate)\s/i;
const OPENING = /^(SELECT|INSERT|UPDATE|DELETE|WITH|REPLACE|MERGE|UPSERT|TRUNCATE|COPY|BEGIN|SET|DECLARE|IF|;)$/;
const CLAUSE =
  /^(WHERE|SET|VALUES?|SELECT|ON|USING|JOIN|LEFT|RIGHT|INNER|OUTER|FULL|CROSS|NATURAL|GROUP|ORDER|LIMIT|OFFSET|HAVING|UNION|EXCEPT|INTERSECT|RETURNING|FOR|FROM|WITH|WINDOW|DEFAULT|OUTPUT|FETCH|CASCADE|RESTART|INDEXED|FORCE|USE|UPDATE|INSERT|DELETE|[();,])$/;
/** Functions in whose parentheses `FROM` names no table. */
const TAKES_FROM = /^(EXTRACT|SUBSTRING|SUBSTR|TRIM|OVERLAY|POSITION)$/;
const MODIFIER = /^(ONLY|LATERAL|FETCH|TABLE|IGNORE|LOW_PRIORITY|OR|REPLACE|ABORT)$/;
const SYSTEM_TABLE = /^(pg_|sqlite_|information_schema\.|sys\.|mysql\.|dual$|stdin$)/i;
const BEFORE_VALUE = /^([=<>(?$:@]|LIMIT|OFFSET|LIKE|ILIKE|IN)$/;
const MAX_LENGTH = 100_000;
/** The words of each table take a pass over all tokens. */
const MAX_REFERENCES_WITH_WORDS = 50;

interface Reference {
  kind: TableAccess["kind"];
  name: string;
  alias?: string;
  isWhole: boolean;
}

/** Undefined for text that names no table in the way that SQL does. */
export function readSqlAccess(text: string): SqlAccess | undefined {
  if (text.length > MAX_LENGTH || !KEYWORD.test(text)) return undefined;
  const tokens = tokenizeSql(text);
  const first = tokens.find(({ key }) => key !== "(" && key !== HOLE.toUpperCase());
  const opens = OPENING.test(first?.key ?? "");
  // Prose has these words too, but not in capitals, and seldom with a condition.
  const isShouted = tokens.some(({ key, text }) => text === key && /^(FROM|JOIN|UPDATE|INTO|TRUNCATE)$/.test(key));
  const hasCondition = tokens.some(({ key }) => /^(WHERE|VALUES|[=*])$/.test(key));
  const isPiece = /^(FROM|JOIN|LEFT|INNER)$/.test(first?.key ?? "");
  if (!opens && !isShouted && !(isPiece && hasCondition)) return undefined;
  const references = referencesIn(tokens);
  if (references.length === 0) return undefined;
  const isOpen = !opens || takesWholeRows(tokens, references);
  const knowsColumns = !isOpen && references.length <= MAX_REFERENCES_WITH_WORDS;
  const accesses = references.map((it): TableAccess => ({
    kind: it.kind,
    table: isComputed(it.name) ? undefined : it.name,
    words: knowsColumns && !it.isWhole ? wordsFor(it, references, tokens) : undefined,
  }));
  return { accesses, isStatement: opens && (isShouted || hasCondition) };
}

function isComputed(table: string): boolean {
  const name = table.split(".").at(-1)!;
  return name.includes(HOLE) || !/^[\p{L}\w$ -]+$/u.test(name);
}

function isName(token: SqlToken | undefined): token is SqlToken {
  return token !== undefined && (token.key === "" || /^[\p{L}_]/u.test(token.key));
}

function referencesIn(tokens: SqlToken[]): Reference[] {
  const found: Reference[] = [];
  const openers: string[] = [];
  tokens.forEach(({ key }, at) => {
    if (key === "(") openers.push(tokens[at - 1]?.key ?? "");
    else if (key === ")") openers.pop();
    else if (!(key === "FROM" && TAKES_FROM.test(openers.at(-1) ?? ""))) found.push(...referencesAfter(tokens, at));
  });
  const local = localNames(tokens);
  const aliased = new Map(found.flatMap((it) => it.alias ? [[it.alias.toLowerCase(), it.name]] : []));
  return found.map((it) => it.kind === "writes" ? { ...it, name: aliased.get(it.name.toLowerCase()) ?? it.name } : it)
    .filter(({ name }) => !local.has(name.toLowerCase()) && !SYSTEM_TABLE.test(name))
    // A join in JPQL follows a relation of an alias.
    .filter(({ name }) => !name.includes(".") || !aliased.has(name.split(".")[0]!.toLowerCase()));
}

/** The tables after a word that introduces some. */
function referencesAfter(tokens: SqlToken[], at: number): Reference[] {
  const [before, key] = [tokens[at - 1]?.key ?? "", tokens[at]!.key];
  switch (key) {
    case "FROM":
      if (before === "DELETE") return tablesAt(tokens, at + 1, "writes", true);
      return before === "DISTINCT" ? [] : tablesAt(tokens, at + 1, "reads");
    case "JOIN":
    case "USING":
      return tablesAt(tokens, at + 1, "reads");
    case "INTO":
      return /^(INSERT|REPLACE|MERGE|UPSERT|IGNORE)$/.test(before) ? tablesAt(tokens, at + 1, "writes", true) : [];
    case "UPDATE": {
      const isSet = tokens.slice(at + 2, at + 40).some((it) => it.key === "SET");
      const isCut = tokens.length - at <= 3 && tokens[at]!.text === key;
      return (isSet || isCut) && !/^(DO|FOR|ON|KEY|THEN)$/.test(before) ? tablesAt(tokens, at + 1, "writes") : [];
    }
    case "DELETE": {
      const namesAlias = tokens[at + 1]?.key !== "FROM" && tokens[at]!.text === key && before !== "ON";
      return namesAlias ? tablesAt(tokens, at + 1, "writes", true) : [];
    }
    case "TRUNCATE":
      return tokens[at]!.text === key || tokens[at + 1]?.key === "TABLE"
        ? tablesAt(tokens, at + 1, "writes", true)
        : [];
    default:
      return [];
  }
}

/** A list of tables with their aliases. It counts only where a clause follows, which prose does not have. */
function tablesAt(tokens: SqlToken[], start: number, kind: Reference["kind"], isWhole = false): Reference[] {
  const found: Reference[] = [];
  for (let at = start; found.length < 30; at++) {
    for (let skipped = 0; skipped < 3 && MODIFIER.test(tokens[at]?.key ?? ""); skipped++) at++;
    // An entity may be called `Order` or `Group`.
    const isClause = CLAUSE.test(tokens[at]?.key ?? "") && !/^(ORDER|GROUP)$/.test(tokens[at]!.key);
    if (!isName(tokens[at]) || isClause) break;
    const parts = [tokens[at++]!.text];
    for (; /^[.\\:]$/.test(tokens[at]?.key ?? "") && isName(tokens[at + 1]) && parts.length < 9; at += 2) {
      if (tokens[at]!.key !== ".") parts.pop();
      parts.push(tokens[at + 1]!.text);
    }
    if (kind === "reads" && tokens[at]?.key === "(") break;
    if (tokens[at]?.key === "AS") at++;
    const alias = isName(tokens[at]) && !CLAUSE.test(tokens[at]!.key) ? tokens[at++]!.text : undefined;
    const next = tokens[at];
    if (next && !CLAUSE.test(next.key) && !next.text.includes(HOLE)) break;
    found.push({ kind, name: parts.join("."), alias: alias?.includes(HOLE) ? undefined : alias, isWhole });
    if (next?.key !== ",") break;
  }
  return found;
}

/** The names of common table expressions: `name AS (`, or `name (columns) AS (`. */
function localNames(tokens: SqlToken[]): Set<string> {
  const names = new Set<string>();
  const openedAt: number[] = [];
  let lastOpened = 0;
  tokens.forEach(({ key }, at) => {
    if (key === "(") openedAt.push(at);
    else if (key === ")") lastOpened = openedAt.pop() ?? 0;
    if (key !== "AS" || !/^(\(|MATERIALIZED|NOT)$/.test(tokens[at + 1]?.key ?? "")) return;
    const name = tokens[(tokens[at - 1]?.key === ")" ? lastOpened : at) - 1];
    if (name) names.add(name.text.toLowerCase());
  });
  return names;
}

/** Whether a star, an alias that is selected whole or an unknown piece may stand for any column. */
function takesWholeRows(tokens: SqlToken[], references: Reference[]): boolean {
  const aliases = new Set(references.map(({ alias }) => alias));
  return tokens.some(({ key, text }, at) => {
    const before = tokens[at - 1]?.key ?? "";
    if (key !== "'" && text.includes(HOLE)) return !BEFORE_VALUE.test(before);
    const isSelected = /^(SELECT|DISTINCT|RETURNING|[,.])$/.test(before);
    return isSelected && (key === "*" || (aliases.has(text) && tokens[at + 1]?.key !== "."));
  });
}

/** The names that no other table's alias qualifies. */
function wordsFor(own: Reference, all: Reference[], tokens: SqlToken[]): string[] {
  const namesOf = ({ name, alias }: Reference) => [name.toLowerCase(), alias?.toLowerCase()];
  const others = new Set(all.filter(({ name }) => name !== own.name).flatMap(namesOf));
  const isOthers = (at: number) => tokens[at - 1]?.key === "." && others.has(tokens[at - 2]?.text.toLowerCase() ?? "");
  const isLabel = (at: number) => /^(AS|[:@])$/.test(tokens[at - 1]?.key ?? "");
  return [...new Set(tokens.filter((it, at) => isName(it) && !isOthers(at) && !isLabel(at)).map(({ text }) => text))];
}
