/** Where a value of a JSON or YAML text stands, for editing it in place. */
export interface Layout {
  /** `block` and `flow` are collections without and with brackets. `nothing` is a null. */
  form: "scalar" | "nothing" | "block" | "flow";
  isMap?: boolean;
  /** A scalar's value. */
  text?: string;
  start: number;
  /** After its last character. A null that is not spelled out has no length, and stands after its key's colon. */
  end: number;
  /** A list's items, or a map's keys and values in turn. */
  children: Layout[];
}
