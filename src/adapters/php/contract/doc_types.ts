// The types in docblocks: https://phpstan.org/writing-php-code/phpdoc-types
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { ANY_OBJECT, ANY_VALUE, FLAG, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { anyOf, enumOf, listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { shortName } from "../class_names.ts";

const MAX_LENGTH = 20_000;
const MAX_DEPTH = 12;
const TOKEN = /'[^'\n]{0,200}'|"[^"\n]{0,200}"|[\w\\$-]+(?:::[\w*]+)?|\[\]|[|&?<>{}(),:]/g;
const LISTS = /^(array|list|iterable|non-empty-(array|list)|\w*Collection|Traversable)$/;
const KEYWORDS: [RegExp, Schema][] = [
  [/^(null|void)$/, { type: "null" }],
  [/^(true|false)$/, FLAG],
  [/-string$/, TEXT],
  [/-int$/, INTEGER],
  [/^(stdClass|object)$/, ANY_OBJECT],
  [/^mixed$/, ANY_VALUE],
];

/** A type as it is written. */
export interface DocType {
  /** A name, a quoted text, or `|` for a choice. */
  name: string;
  args: DocType[];
  /** Those of an array's shape. */
  keys?: { name: string; type: DocType; required: boolean }[];
}

/** Reads the type at the start of a text, and gives the word after it. */
function parseDocType(text: string): { type: DocType; next: string | undefined } {
  const tokens = text.slice(0, MAX_LENGTH).match(TOKEN) ?? [];
  let at = 0;
  const takes = (token: string) => tokens[at] === token && ++at > 0;
  function until<T>(closer: string, read: () => T): T[] {
    const items: T[] = [];
    while (at < tokens.length && !takes(closer)) if (!takes(",")) items.push(read());
    return items;
  }
  function key(depth: number): NonNullable<DocType["keys"]>[0] {
    const isNamed = tokens[at + 1] === ":" || (tokens[at + 1] === "?" && tokens[at + 2] === ":");
    const name = isNamed ? tokens[at++]!.replace(/^["']|["']$/g, "") : "";
    const required = !(isNamed && takes("?"));
    takes(":");
    return { name, required, type: choice(depth + 1) };
  }
  function single(depth: number): DocType {
    if (depth > MAX_DEPTH) return (at++, { name: "mixed", args: [] });
    if (takes("?")) return { name: "|", args: [single(depth + 1), { name: "null", args: [] }] };
    let type: DocType = takes("(")
      ? { name: "|", args: until(")", () => choice(depth + 1)) }
      : { name: tokens[at++] ?? "mixed", args: [] };
    if (takes("<")) type.args = until(">", () => choice(depth + 1));
    else if (takes("{")) type.keys = until("}", () => key(depth));
    for (let lists = 0; lists < MAX_DEPTH && takes("[]"); lists++) type = { name: "list", args: [type] };
    return type;
  }
  function choice(depth: number): DocType {
    const args = [single(depth)];
    while (takes("|") || takes("&")) args.push(single(depth));
    return args.length > 1 ? { name: "|", args } : args[0]!;
  }
  return { type: choice(0), next: tokens[at] };
}

/** The types after a tag, such as `@param`, each with the word that follows it. */
export function tagged({ comment = "" }: Declaration, tag: string): ReturnType<typeof parseDocType>[] {
  return comment.split("@").flatMap((piece) => {
    const [head = ""] = /^[\w-]{1,40}/.exec(piece) ?? [];
    return head.replace(/^(psalm|phpstan)-|-read$/g, "") === tag ? parseDocType(piece.slice(head.length)) : [];
  });
}

/** The type that a docblock gives a property, a parameter of a method, or a method's result. */
export function docTypeOf(member: Declaration, method?: Declaration): DocType | undefined {
  const holder = method ?? (member.kind === "field" ? member.owner?.member("constructor") : undefined);
  const own = member.kind === "parameter"
    ? undefined
    : tagged(member, member.kind === "function" ? "return" : "var")[0];
  return (own ?? (holder && tagged(holder, "param").find(({ next }) => next === `$${member.name}`)))?.type;
}

const namesIn = remembered((file, cx) => {
  const text = cx.text(file);
  const used = [...text.matchAll(/^use ([\w\\]{1,300})(?: as (\w+))?;/gm)]
    .map(([, path, alias]) => ({ path, alias: alias ?? shortName(path!) }));
  return { namespace: /^namespace ([\w\\]+)/m.exec(text)?.[1] ?? "", used };
});

/** The class that a name means in a file, by its `use` lines and its namespace. */
export function classNamed(name: string, file: string, cx: Context): Declaration | undefined {
  const [first = "", ...rest] = name.split("\\");
  const { namespace, used } = namesIn(file, cx);
  const head = first === "" ? "" : used.find(({ alias }) => alias === first)?.path ?? `${namespace}\\${first}`;
  const found = cx.import([head, ...rest].join("\\"), file).declaration;
  return found?.kind === "class" ? found : undefined;
}

/** What `@psalm-type` and `@phpstan-type` define in a project. */
const aliasesIn = remembered((project, cx) => {
  const all = cx.files(project, "**/*.php").flatMap((file) =>
    [...cx.text(file).matchAll(/@(?:psalm|phpstan)-type (\w+) ?=?/g)].map(({ 0: head, 1: alias, index }) => {
      const text = cx.text(file).slice(index + head.length, index + MAX_LENGTH).split(/@|\*\//, 1)[0]!;
      return [alias!, { file, text }] as const;
    })
  );
  return new Map(all);
});

function ofName(name: string, file: string, wire: Wire): Schema {
  const { cx } = wire;
  const short = shortName(name);
  const declared = /^[A-Z\\]/.test(name) ? classNamed(name, file, cx) : undefined;
  if (declared) return wire.ofType(declared.asType);
  const plain = lookUp(KEYWORDS, short) ?? scalarNamed(short.replace(/^Carbon\w+/, "Carbon"));
  const alias = plain ? undefined : aliasesIn(cx.projectOf(file), cx).get(name);
  if (!alias) return plain ?? unknownSchema(`${short} is not in the scanned code`);
  const declaration = { key: `docblock ${alias.file} ${name}`, name, site: { file: alias.file, line: 1 } };
  return cx.schemas.named(declaration, () => schemaOfDocType(parseDocType(alias.text).type, alias.file, wire));
}

export function schemaOfDocType({ name, args, keys }: DocType, file: string, wire: Wire): Schema {
  const inner = (type: DocType) => wire.nested(() => schemaOfDocType(type, file, wire));
  if (name === "|") {
    const whole = anyOf(args.filter((it) => it.name !== "null").map(inner));
    return args.some((it) => it.name === "null") ? nullable(whole) : whole;
  }
  if (/^["']/.test(name)) return enumOf([name.slice(1, -1)]);
  if (/^-?\d+$/.test(name)) return enumOf([Number(name)]);
  if (keys?.every((it) => it.name)) {
    return objectOf(keys.map(({ name, type, required }) => ({ name, required, schema: inner(type) })));
  }
  if (!LISTS.test(shortName(name))) return ofName(name, file, wire);
  const item = args.length > 0 ? inner(args.at(-1)!) : ANY_VALUE;
  return args.length > 1 && args[0]!.name.endsWith("string") ? mapOf(item) : listOf(item);
}
