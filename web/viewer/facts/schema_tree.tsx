/** @jsx h */
import { referredBy } from "../../../src/inventory/schemas.ts";
import type { Schema } from "../../../src/inventory/types.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { EntryLink } from "../parts/links.tsx";
import { List } from "../parts/list.tsx";
import { joined } from "../parts/text.ts";
import { type ComponentChildren, h, useState } from "../preact.ts";
import { useView } from "../view.ts";
import { notesOn, typePieces } from "./schema_text.ts";

export interface Field {
  name: string;
  schema: Schema;
  isRequired?: boolean;
  /** Stands in place of the name. */
  heading?: ComponentChildren;
  /** The type as the code writes it, where there is no schema. */
  written?: string;
  note?: string;
}

const MAX_FIELDS_AT_FIRST = 40;

function entryNamed(name: string | undefined, catalog: Catalog) {
  const entry = name === undefined ? undefined : catalog.withId(`schema::${name}`);
  return entry?.kind === "schema" ? entry : undefined;
}

/** What lies inside a value, looking through references, lists and "or null". */
function fieldsIn(schema: Schema, catalog: Catalog, seen = new Set<Schema>()): Field[] {
  if (seen.has(schema)) return [];
  const inside = (part: Schema) => fieldsIn(part, catalog, seen.add(schema));
  const { properties, required = [], anyOf = [], items, additionalProperties } = schema;
  if (properties) {
    return Object.entries(properties).map(([name, it]) => ({ name, schema: it, isRequired: required.includes(name) }));
  }
  const choices = anyOf.filter(({ type }) => type !== "null");
  if (choices.length > 1) {
    const hasParts = choices.some((it) => it.$ref || it.properties || it.items);
    return hasParts ? choices.map((it, index) => ({ name: index > 0 ? "or" : "either", schema: it })) : [];
  }
  const part = entryNamed(referredBy(schema), catalog)?.fact ?? choices[0] ?? items ?? additionalProperties;
  return part ? inside(part) : [];
}

/** A value with its fields below it. Those are drawn when it is opened, since a schema may hold itself. */
export function SchemaTree({ field, startsOpen = false }: { field: Field; startsOpen?: boolean }) {
  const { catalog } = useView();
  const [isOpen, setOpen] = useState(startsOpen);
  const { name, heading, schema, isRequired, written, note } = field;
  const fields = fieldsIn(schema, catalog);
  const values = schema.items ?? schema.anyOf?.[0] ?? schema;
  const listed = entryNamed(referredBy(values), catalog)?.fact ?? values;
  const notes = joined(note, ...notesOn({ ...listed.enum && { enum: listed.enum }, ...schema }), schema.description);
  const type = written ?? typePieces(schema).map((piece) => {
    if (typeof piece === "string") return piece;
    const entry = entryNamed(piece.name, catalog);
    return entry ? <EntryLink entry={entry} /> : piece.name;
  });
  return (
    <div class="field">
      {fields.length > 0 && (
        <button
          type="button"
          class="twisty"
          aria-label={`Fields of ${name}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
      <p>
        {heading ?? <code class="name">{name}</code>} <span class="type">{type}</span>
        {isRequired && [" ", <small class="required">required</small>]}
        {notes && [" ", <small>{notes}</small>]}
      </p>
      {isOpen && fields.length > 0 && (
        <List items={fields} first={MAX_FIELDS_AT_FIRST}>{(it) => <SchemaTree field={it} />}</List>
      )}
    </div>
  );
}
