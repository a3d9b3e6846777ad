import { memoized } from "../../../inventory/memoized.ts";
import { Lowerer, once } from "../lowerer.ts";
import { withoutComments } from "./comments.ts";
import { changesIn } from "./zero_values.ts";

/** Knows what a file does to its fields, and the place of the constant at hand. */
export class GoLowerer extends Lowerer {
  /** They are read from the text, since the syntax would need every body parsed. */
  readonly changes = once(() => changesIn(withoutComments(this.source)));
  readonly declaresType = memoized((name) => this.source.includes(`type ${name} `));
  /** The position of the constant at hand in its group. */
  iota = 0;
}
