// The named schemas of a scan, under numbers until all are known.
import type { Schemas } from "../../code/adapter/contract.ts";
import { internalGap, type ScanGap } from "../../inventory/gaps.ts";
import { orAccept } from "../../inventory/remedies.ts";
import { namesReached, REFERENCE_PREFIX, referredBy, unknownSchema } from "../../inventory/schemas.ts";
import type { Evidence, Schema } from "../../inventory/types.ts";

const MAX_FORMS = 1000;
const MAX_KEY_LENGTH = 2000;
const MAX_NESTED_BUILDS = 40;

/** A schema with a name of its own. */
export interface Definition {
  name: string;
  site: Evidence;
  schema?: Schema;
  build?(): Schema;
}

export class SchemaTable implements Schemas {
  readonly definitions = new Map<string, Definition>();
  readonly #numbers = new Map<string, string>();
  /** How many forms each declaration has been given, by its type arguments. */
  readonly #forms = new Map<string, number>();
  readonly #finished = new Set<string>();
  #nesting = 0;

  /** `series` starts each number, so that the tables of several languages can be joined. */
  constructor(private readonly gap: (gap: ScanGap) => void, private readonly series = "") {}

  named({ key, name, site }: Parameters<Schemas["named"]>[0], build: () => Schema): Schema {
    if (!this.#numbers.has(key)) {
      const place = `${site.line} ${site.file}`;
      this.#forms.set(place, (this.#forms.get(place) ?? 0) + 1);
      if (key.length > MAX_KEY_LENGTH || this.#forms.get(place)! > MAX_FORMS) {
        return this.cut("This type expands without end", site);
      }
      const number = `${this.series}${this.#numbers.size}`;
      this.#numbers.set(key, number);
      this.definitions.set(number, { name, site, build });
    }
    return { $ref: REFERENCE_PREFIX + this.#numbers.get(key) };
  }

  resolve(schema: Schema): Schema {
    const { $ref: _, ...beside } = schema;
    const number = referredBy(schema);
    return number === undefined ? schema : { ...this.#built(number), ...beside };
  }

  cut(what: string, site: Evidence): Schema {
    const remedy = orAccept("Give it a bound", "limit", site.file);
    this.gap({ kind: "limit", message: `${what}, so its schema is cut`, remedy, affects: ["schemas"], ...site });
    return unknownSchema("it is cut by a limit");
  }

  /** Builds all that a schema refers to. That has to happen while its language is being read. */
  finish<T extends Schema | undefined>(schema: T): T {
    const fresh = (number: string) =>
      this.#finished.has(number) ? undefined : this.#finished.add(number) && this.#built(number);
    if (schema) namesReached([schema], fresh);
    return schema;
  }

  #built(number: string): Schema {
    const definition = this.definitions.get(number);
    const { build, site } = definition ?? {};
    if (!definition || !build) return definition?.schema ?? unknownSchema("it is made from itself");
    if (this.#nesting >= MAX_NESTED_BUILDS) return this.cut("This type is made from too many others", site!);
    definition.build = undefined;
    this.#nesting++;
    try {
      // A name for another named schema stands for that one's content.
      return definition.schema = this.resolve(build());
    } catch (error) {
      this.gap({ ...internalGap(error, site!), affects: ["schemas"] });
      return definition.schema = unknownSchema("the scanner failed on it");
    } finally {
      this.#nesting--;
    }
  }
}
