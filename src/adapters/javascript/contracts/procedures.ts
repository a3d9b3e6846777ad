import type { Contract } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import { repliesWith } from "./declared.ts";
import { repliesOf } from "./handler_replies.ts";

/** What a procedure gives: its declared output, or else what its handler returns. Either is JSON. */
export function resultOfProcedure(output: Operand | undefined, status = 200): Contract["responses"] {
  return (cx, { handler }) =>
    output?.exists
      ? repliesWith(status, output, cx)
      : repliesOf(handler, { returnsData: true, status }, cx).map((it) =>
        it.schema ? { ...it, mediaType: JSON_TYPE } : it
      );
}
