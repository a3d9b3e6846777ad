// The named schemas of a repository's endpoints and events, for its shared contracts and its glossary.
import { resourceOf } from "../../../answers/resources.ts";
import { codeSpan, joinBlocks, table } from "../../../formats/markdown.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { capped } from "../../../inventory/guard.ts";
import { compareText } from "../../../inventory/order.ts";
import { definitionIn, namesReached } from "../../../inventory/schemas.ts";
import type { Inventory, Schema } from "../../../inventory/types.ts";
import { fieldList, isOpaque, plainValues, successOf, typeText } from "../contract_words.ts";
import { codeList } from "../prose.ts";

const MAX_SCHEMAS = 100;
const MAX_FIELDS = 24;

export class NamedSchemas {
  /** Those of which more is known than a name, by name. */
  readonly #all: [name: string, schema: Schema][];
  readonly #listed: Set<string>;

  constructor({ endpoints, events, schemas }: Inventory) {
    const definitionOf = (name: string) => definitionIn(schemas, name);
    const resources = [...groupBy(endpoints, (it) => `${it.project} ${resourceOf(it)}`).values()].map((own) =>
      own.flatMap((it) => [it.request?.schema, successOf(it)?.schema])
    );
    // The resources and the events take turns, each with its nearest schemas first.
    const inTurns = [...resources, ...events.map(({ schema }) => [schema])].flatMap((roots) =>
      [...namesReached(roots.filter((it) => it !== undefined), definitionOf)].map((name, turn) => ({ name, turn }))
    ).sort((a, b) => a.turn - b.turn);
    const names = [...new Set(inTurns.map(({ name }) => name))]
      .filter((name) => definitionOf(name) && !isOpaque(definitionOf(name)!));
    this.#listed = new Set(names.slice(0, MAX_SCHEMAS));
    this.#all = names.sort(compareText).map((name) => [name, definitionOf(name)!]);
  }

  isListed(name: string): boolean {
    return this.#listed.has(name);
  }

  get listed(): string[] {
    return [...this.#listed].sort(compareText);
  }

  get enumerations(): [name: string, schema: Schema][] {
    return this.#all.filter(([, schema]) => schema.enum);
  }

  get described(): [name: string, schema: Schema][] {
    return this.#all.filter(([, schema]) => schema.description && !schema.enum);
  }

  get table(): string | false {
    const rows = this.#all.filter(([name]) => this.isListed(name)).map(([name, schema]) => [
      codeSpan(capped(name)),
      schema.properties ? fieldList(schema, MAX_FIELDS) || "no fields" : valuesOf(schema) || codeSpan(typeText(schema)),
      codeSpan(schema["x-source"]?.file ?? "") || "—",
    ]);
    const omitted = this.#all.length - rows.length;
    return rows.length > 0 && joinBlocks([
      table(["Schema", "Fields", "File"], rows),
      omitted > 0 &&
      `This table shares its ${MAX_SCHEMAS} rows among the resources, and leaves out ${omitted} schemas. ` +
        "`reposcan explain NAME` shows any.",
    ]);
  }
}

/** Empty for what is no enumeration of plain values. */
export function valuesOf(schema: Schema): string {
  const values = plainValues(schema)?.map((it) => it === "" ? '""' : String(it));
  return values ? `one of ${codeList(values, MAX_FIELDS)}` : "";
}
