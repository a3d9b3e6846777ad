// swagger-php's attributes and annotations in one form: https://zircote.github.io/swagger-php/reference/
import type { Args, Declaration, Operand } from "../../../../code/adapter/views.ts";

/** A docblock needs no `use` line for the usual alias. */
const LIBRARY = /(?:^(?:OpenApi|Swagger|Nelmio)\.(?:[\w.]*\.)?|\b(?:OA|SWG)\.)(\w+)\(\)$/;

/** The first parameters of the attributes' constructors, which a project's subclass may fill by position. */
const POSITIONS = new Map(Object.entries({
  Response: "ref response description headers content",
  RequestBody: "ref request description required content",
  Parameter: "parameter name description in required",
  MediaType: "mediaType schema",
  Property: "property",
  Schema: "ref schema",
  Items: "ref",
  Model: "type groups",
}));

export class Mark {
  private constructor(readonly kind: string, private readonly args: Pick<Args, "named" | "positional" | "site">) {}

  /** The mark that a value is, also through a class of the project's that extends one. */
  static of(value: Operand): Mark[] {
    const kind = LIBRARY.exec(value.origin ?? "")?.[1];
    const args = kind && value.chain[0];
    return args ? [new Mark(kind, args)] : [];
  }

  /** A schema's mark, or a plain array of its keywords, which the library writes out as it is. */
  static ofSchema(value: Operand | undefined): Mark | undefined {
    if (value?.kind !== "object" || value.declaration) return value && Mark.of(value)[0];
    const named = value.entries.map(([key, it]): [string, Operand] => [key === "$ref" ? "ref" : key, it]);
    return new Mark("Schema", { named, positional: [], site: value.site });
  }

  static on(declaration: Declaration | undefined): Mark[] {
    const isOthers = (path: string[]) => /^(Doctrine|Symfony|Illuminate|ApiPlatform|JMS)$/.test(path[0] ?? "");
    return declaration?.annotations.flatMap((it) => isOthers(it.path) ? [] : Mark.of(it.value)) ?? [];
  }

  get file(): string {
    return this.args.site.file;
  }

  /** The keys that have a value. */
  get named(): [string, Operand][] {
    return this.args.named.filter(([, { kind }]) => kind !== "absent");
  }

  get(key: string): Operand | undefined {
    const given = this.args.named.find(([name]) => name === key)?.[1];
    const placed = this.args.positional[POSITIONS.get(this.kind)?.split(" ").indexOf(key) ?? -1];
    const isNested = placed && key !== "content" && key !== "schema" && Mark.of(placed).length > 0;
    const value = given ?? (isNested ? undefined : placed);
    return value?.kind === "absent" ? undefined : value;
  }

  word(key: string): string | undefined {
    return this.get(key)?.word;
  }

  /** The marks under a key, alone or in a list. */
  under(key: string): Mark[] {
    return marksIn(this.get(key));
  }

  /** The marks of some kinds among its arguments. A docblock nests them without a key. */
  inside(kinds: RegExp, ...keys: string[]): Mark[] {
    const named = this.args.named.filter(([key]) => keys.includes(key)).map(([, value]) => value);
    return [...this.args.positional, ...named].flatMap(marksIn).filter(({ kind }) => kinds.test(kind));
  }
}

function marksIn(value: Operand | undefined): Mark[] {
  const isKeyed = value?.kind === "object" && !value.declaration;
  return (isKeyed ? value.entries.map(([, it]) => it) : value?.items ?? []).flatMap(Mark.of);
}
