// What a diagram shows, before it has positions.

export interface Box {
  id: string;
  /** The class that styles it. */
  kind: string;
  label: string;
  detail?: string;
  /** Lines below a rule, such as a model's columns with their types. */
  rows?: [name: string, note: string][];
  isChosen?: boolean;
}

export type End = "arrow" | "one" | "many";

export interface Arrow {
  from: string;
  to: string;
  /** The class that styles it. */
  kind: string;
  /** The name of its button, such as "checkout calls cart". */
  name: string;
  /** The id of the fact that it opens. */
  fact: string;
  label?: string;
  tail?: End;
  head: End;
}

export interface Drawing {
  boxes: Box[];
  arrows: Arrow[];
}
