// SQL that stands in files of its own, and that code runs by the file's name or by a statement's.
import { baseName, folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { HOLE } from "../../formats/sql_access.ts";
import { groupBy } from "../../inventory/group_by.ts";

/** As sqlc, aiosql, yesql and PgTyped name a query. */
const NAMED_QUERY = /(?:^--[ \t]{0,4}name:|\/\* @name) ([\w-]{1,100})/gm;
const NAMESPACE = /<mapper\s{1,40}namespace="(?:\w{1,80}\.){0,20}(\w{1,120})"/;
const STATEMENT = /<(select|insert|update|delete|sql)\s(?=[^<>]{0,400}?\bid="(\w{1,120})")[^<>]{0,800}>/g;
const INCLUDE = /<include\s{1,40}refid="(?:[\w.]{0,200}\.)?(\w{1,120})"/g;
const TAG = /<!\[CDATA\[|\]\]>|<!--[^>]{0,2000}>|<\/?([A-Za-z]{1,20})(?:"[^"]{0,400}"|[^<>"]){0,400}>/g;
const VIEW =
  /\bCREATE (?:OR REPLACE )?(?:MATERIALIZED )?VIEW (?:IF NOT EXISTS )?(?:\w{1,60}\.)?["`]?(\w{1,120})["`]?\s{1,20}AS\b/gi;
const MAX_INCLUDES = 20;

export class SqlFiles {
  #byBaseName: Map<string, { path: string }[]> | undefined;
  #statements: Map<string, string> | undefined;
  #views: Map<string, string> | undefined;
  readonly #embeds = new Map<string, Map<number, string>>();

  constructor(private readonly tree: Tree) {}

  /** The text of the file that a string in code names, by the end of its path. */
  fileNamed(path: string, from: string): string | undefined {
    this.#byBaseName ??= groupBy(this.#files(".sql"), ({ path }) => baseName(path));
    const end = path.split(HOLE).at(-1)!.replace(/^(?:classpath:|[./])+/, "");
    const found = this.#byBaseName.get(baseName(end))?.filter((it) => it.path.endsWith(end)) ?? [];
    const file = found.find((it) => it.path === joinPath(folderOf(from), end)) ?? found[0];
    return file && this.#text(file.path);
  }

  /** The text that a directive above a variable embeds: https://pkg.go.dev/embed */
  embeddedAt(file: string, line: number): string | undefined {
    if (!file.endsWith(".go")) return undefined;
    if (!this.#embeds.has(file)) {
      const lines = this.#text(file).includes("//go:embed ") ? this.#text(file).split("\n") : [];
      const paths = lines.map((it) => /^\s{0,8}\/\/go:embed (\S{1,200}\.sql)$/.exec(it)?.[1]);
      this.#embeds.set(file, new Map(paths.flatMap((path, index) => path ? [[index + 2, path]] : [])));
    }
    const path = this.#embeds.get(file)!.get(line);
    return path && this.fileNamed(path, file);
  }

  /** A statement of a MyBatis mapper as `Mapper.method`, or a named query by its name alone. */
  statement(name: string): string | undefined {
    this.#statements ??= new Map([
      ...this.#files(".sql").flatMap(({ path }) => namedQueries(this.#text(path))),
      ...this.#files(".xml").flatMap(({ path }) => mappedStatements(this.#text(path))),
    ]);
    return this.#statements.get(keyOf(name));
  }

  /** The query of a view, as the last script that creates it has it. */
  view(name: string): string | undefined {
    this.#views ??= new Map(this.#files(".sql").flatMap(({ path }) => viewsIn(this.#text(path))));
    return this.#views.get(name.toLowerCase().split(".").at(-1)!);
  }

  #files(extension: string): { path: string }[] {
    return this.tree.files.filter(({ path, role }) => path.endsWith(extension) && role !== "test");
  }

  #text(path: string): string {
    return this.tree.text(path, { quietly: true }) ?? "";
  }
}

const keyOf = (name: string) => name.toLowerCase().replace(/[-_]/g, "");

function viewsIn(text: string): [string, string][] {
  const heads = [...text.matchAll(VIEW)];
  return heads.map(({ 0: head, 1: name, index }, position) => [
    name!.toLowerCase(),
    text.slice(index + head.length, heads[position + 1]?.index).split(";", 1)[0]!,
  ]);
}

function namedQueries(text: string): [string, string][] {
  const heads = [...text.matchAll(NAMED_QUERY)];
  return heads.map((head, index) => [keyOf(head[1]!), text.slice(head.index, heads[index + 1]?.index)]);
}

// https://mybatis.org/mybatis-3/sqlmap-xml.html
function mappedStatements(text: string): [string, string][] {
  const mapper = NAMESPACE.exec(text)?.[1];
  const heads = mapper ? [...text.matchAll(STATEMENT)] : [];
  const bodies = new Map(heads.map(({ 0: head, 1: tag, 2: id, index }, position) => {
    const rest = text.slice(index + head.length, heads[position + 1]?.index);
    return [id!, rest.split(`</${tag}>`, 1)[0]!];
  }));
  return [...bodies].map(([id, body]) => {
    let included = 0;
    const whole = body.replace(
      INCLUDE,
      (_, name) => `${++included > MAX_INCLUDES ? HOLE : bodies.get(name) ?? HOLE} <include`,
    );
    const sql = whole.replace(TAG, (_, tag = "") => /^(where|set)$/.test(tag) ? ` ${tag} ` : " ");
    return [keyOf(`${mapper}.${id}`), sql.replace(/\$\{[^{}]{0,200}\}/g, HOLE).replace(/#\{[^{}]{0,200}\}/g, "?")];
  });
}
