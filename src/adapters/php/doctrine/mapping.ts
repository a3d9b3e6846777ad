// What a class maps, whether attributes or an XML file say so.
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Column, Evidence, Relation } from "../../../inventory/types.ts";

/** A name that is left out follows from the naming strategy. */
export type GivenColumn = Partial<Column>;

export interface Association {
  field: string;
  relation: Relation["kind"];
  target: string;
  /** Whether this side holds the key or declares the join table. */
  isOwning: boolean;
  joinColumns: GivenColumn[];
  joinTable?: string;
  inverseJoinColumns?: GivenColumn[];
  site: Evidence;
}

export interface Embedded {
  field: string;
  prefix?: string;
  embeddable?: Declaration;
}

export type Member = { field: string; column: GivenColumn } | Association | Embedded;

/** One class, without what it inherits. */
export interface Mapping {
  name: string;
  site: Evidence;
  type?: Declaration;
  isEntity: boolean;
  table?: string;
  /** `SINGLE_TABLE` or `JOINED`. */
  inheritance?: string;
  discriminator?: string;
  members: Member[];
}
