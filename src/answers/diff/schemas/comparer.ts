// Compares schemas by their structure. Each pair of named schemas is compared once, however many ways lead to it.
import { definitionIn } from "../../../inventory/schemas.ts";
import type { Evidence, Inventory, Schema } from "../../../inventory/types.ts";
import { schemaText } from "../../schema_text.ts";
import {
  type Difference,
  noteDifferences,
  requirednessDifference,
  valueDifferences,
  type Writer,
} from "./differences.ts";
import { pairForms, typeDifferences } from "./form_pairs.ts";
import { type Form, formsOf, isOpen } from "./forms.ts";

/** Two cycles of different lengths would pair each of their schemas with each of the other's. */
const MAX_PARTNERS = 16;

/** A difference, at a field such as `Order.lines[].price`. The path is empty for the value as a whole. */
export interface Finding extends Difference {
  path: string;
  /** Where the named schema around it is declared. */
  at?: Evidence;
}

/** Two schemas that stand in the same place. */
export class Match {
  readonly findings: Finding[] = [];
  /** The matches of the named schemas that it refers to. */
  readonly inner = new Set<Match>();
  readonly outer: Match[] = [];
  /** Whether it, or a match within, has findings. */
  differs = false;

  constructor(readonly at?: Evidence) {}

  report(path: string, ...differences: Difference[]): void {
    for (const difference of differences) this.findings.push({ ...difference, path, at: this.at });
  }

  /** Its own findings and those within, the nearest first. */
  allFindings(): Finding[] {
    const reached = new Set<Match>([this]);
    for (const match of reached) for (const inner of match.inner) if (inner.differs) reached.add(inner);
    return [...reached].flatMap(({ findings }) => findings);
  }
}

interface Task {
  was: Form;
  now: Form;
  match: Match;
  path: string;
}

export class SchemaComparer {
  readonly #matches: Match[] = [];
  readonly #named = new Map<string, Match>();
  readonly #numbers = new Map<Schema, number>();
  readonly #partners = new Map<Schema, number>();
  readonly #tasks: Task[] = [];

  constructor(
    private readonly before: Inventory["schemas"],
    private readonly after: Inventory["schemas"],
    private readonly writer: Writer,
  ) {}

  /** The match is complete after `finish`. */
  start(was: Schema, now: Schema, path = ""): Match {
    const match = new Match();
    this.#matches.push(match);
    this.#compare(was, now, match, path);
    return match;
  }

  finish(): void {
    for (const task of this.#tasks) this.#compareForms(task);
    const differing = new Set(this.#matches.filter(({ findings }) => findings.length > 0));
    for (const match of differing) {
      match.differs = true;
      for (const outer of match.outer) differing.add(outer);
    }
  }

  #compare(was: Schema, now: Schema, match: Match, path: string): void {
    const [before, after] = [formsOf(was, this.before), formsOf(now, this.after)];
    const pairs = pairForms(before.filter(({ type }) => type), after.filter(({ type }) => type));
    if ([...before, ...after].every(({ type }) => type)) {
      match.report(path, ...typeDifferences(pairs, before, after), ...noteDifferences(was, now));
    }
    for (const [was, now] of pairs) if (was && now && was.type !== "null") this.#enter({ was, now, match, path });
  }

  #enter(task: Task): void {
    const { was, now, match: outer } = task;
    if (!was.isShared && !now.isShared) return void this.#tasks.push(task);
    const key = [was, now].map((it) => `${it.type} ${this.#numberOf(it.schema)}`).join();
    if (!this.#named.has(key)) {
      if (!this.#admits(was.schema, now.schema)) return;
      const match = new Match(now.name === undefined ? outer.at : definitionIn(this.after, now.name)?.["x-source"]);
      this.#named.set(key, match);
      this.#matches.push(match);
      this.#tasks.push({ was, now, match, path: (now.name ?? was.name)! });
    }
    const inner = this.#named.get(key)!;
    outer.inner.add(inner);
    inner.outer.push(outer);
  }

  #numberOf(schema: Schema): number {
    if (!this.#numbers.has(schema)) this.#numbers.set(schema, this.#numbers.size);
    return this.#numbers.get(schema)!;
  }

  #admits(...pair: [Schema, Schema]): boolean {
    const counts = pair.map((it) => this.#partners.set(it, (this.#partners.get(it) ?? 0) + 1).get(it)!);
    return Math.min(...counts) <= MAX_PARTNERS;
  }

  #compareForms({ was: { schema: was }, now: { schema: now, type }, match, path }: Task): void {
    if (type === "object") return this.#compareObjects(was, now, match, path);
    match.report(path, ...valueDifferences(was, now, type === "integer" || type === "number"));
    if (type !== "array") return;
    if (was.items && now.items) this.#compare(was.items, now.items, match, `${path}[]`);
    if (!was.prefixItems || !now.prefixItems) return;
    if (was.prefixItems.length !== now.prefixItems.length) {
      const detail = `${schemaText(was)} → ${schemaText(now)}`;
      return match.report(path, { aspect: "type-changed", detail, narrows: true, widens: true });
    }
    was.prefixItems.forEach((item, index) => this.#compare(item, now.prefixItems![index]!, match, `${path}[${index}]`));
  }

  #compareObjects(was: Schema, now: Schema, match: Match, path: string): void {
    const [before, after] = [this.#fieldsOf(was), this.#fieldsOf(now)];
    const pathTo = (name: string) => path ? `${path}.${name}` : name;
    for (const [name, old] of before) {
      const field = after.get(name);
      if (field) {
        if (field.required !== old.required) match.report(pathTo(name), requirednessDifference(field.required));
        this.#compare(old.schema, field.schema, match, pathTo(name));
      } else if (!isOpen(now)) {
        // A reader loses the field, even one that was optional. A writer's value for it is mostly ignored.
        match.report(pathTo(name), { aspect: "removed", detail: schemaText(old.schema), widens: true });
      }
    }
    for (const [name, { required, schema }] of isOpen(was) ? [] : after) {
      if (before.has(name)) continue;
      const detail = `${required ? "required" : "optional"}, ${schemaText(schema)}`;
      match.report(pathTo(name), { aspect: required ? "added-required" : "added", detail, narrows: required });
    }
    if (was.additionalProperties && now.additionalProperties) {
      this.#compare(was.additionalProperties, now.additionalProperties, match, pathTo("*"));
    }
  }

  /** The fields that travel in this direction. */
  #fieldsOf({ properties = {}, required }: Schema): Map<string, { schema: Schema; required: boolean }> {
    const needed = new Set(required);
    const travelling = Object.entries(properties).filter(([, it]) =>
      !(this.writer === "client" ? it.readOnly : it.writeOnly)
    );
    return new Map(travelling.map(([name, schema]) => [name, { schema, required: needed.has(name) }]));
  }
}
