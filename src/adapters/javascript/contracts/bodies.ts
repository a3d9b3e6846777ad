import type { Contract } from "../../../code/adapter/contract.ts";
import { checksInHandler } from "../security/sessions.ts";
import { type Manner, repliesOf } from "./handler_replies.ts";
import { type Access, requestOf } from "./handler_requests.ts";

/** The contract that the code of a handler shows. */
export function bodiesBy(manner: Manner, access?: Access): Contract {
  return {
    request: (cx, { handler }) => requestOf(handler, cx, access),
    checks: checksInHandler,
    responses: (cx, { handler }) => repliesOf(handler, manner, cx),
  };
}
