// Which schemas and facts refer to a named schema.
import { groupBy } from "../../inventory/group_by.ts";
import { namesReached } from "../../inventory/schemas.ts";
import type { Endpoint, Inventory, MessageEvent, Schema } from "../../inventory/types.ts";

/** A fact that refers to the schema named `through`. */
export interface SchemaUse {
  fact: Endpoint | MessageEvent;
  relation: string;
  through: string;
}

/** The names that some schemas refer to directly. */
function namesIn(...schemas: (Schema | undefined)[]): string[] {
  return [...namesReached(schemas.flatMap((it) => it ?? []), () => undefined)];
}

export class SchemaUses {
  readonly #holders: Map<string, { holder: string }[]>;
  readonly #uses: Map<string, SchemaUse[]>;

  constructor({ schemas = {}, endpoints, events }: Inventory) {
    const held = Object.entries(schemas).flatMap(([holder, schema]) =>
      namesIn(schema).map((name) => ({ holder, name }))
    );
    this.#holders = groupBy(held, ({ name }) => name);
    const usesOf = (fact: SchemaUse["fact"], relation: string, holders: ({ schema?: Schema } | undefined)[] = []) =>
      namesIn(...holders.map((it) => it?.schema)).map((through) => ({ fact, relation, through }));
    const uses = [
      ...endpoints.flatMap((it) => [
        ...usesOf(it, "taken", [it.request, ...it.parameters]),
        ...usesOf(it, "returned", it.responses),
      ]),
      ...events.flatMap((it) => usesOf(it, "carried", [it])),
    ];
    this.#uses = groupBy(uses, ({ through }) => through);
  }

  /** The schema, then those that hold it at any depth, the nearest first. */
  holdersOf(name: string): string[] {
    const names = new Set([name]);
    for (const one of names) for (const { holder } of this.#holders.get(one) ?? []) names.add(holder);
    return [...names];
  }

  /** Each fact that refers to one of some schemas, once. */
  factsWith(names: string[]): SchemaUse[] {
    const byFact = new Map<SchemaUse["fact"], SchemaUse[]>();
    for (const use of names.flatMap((name) => this.#uses.get(name) ?? [])) {
      byFact.set(use.fact, [...byFact.get(use.fact) ?? [], use]);
    }
    return [...byFact.values()].map((same) => {
      const relations = [...new Set(same.map(({ relation }) => relation))].sort().reverse();
      return { ...same[0]!, relation: `${relations.join(" and ")} by` };
    });
  }
}
