// Where a value that is not known came from.
import type { Reason } from "../ir/text.ts";
import type { Machine } from "./machine.ts";
import type { CallSite, Handle, Value } from "./values.ts";

const MAX_HOPS = 32;

/** The innermost call whose result a value is. Nothing is evaluated. */
function callBehind(value: Value | undefined): CallSite | undefined {
  let call: CallSite | undefined;
  for (let hops = 0; value && hops < MAX_HOPS; hops++) {
    if (value.kind === "deferred" || value.kind === "library") call = value.call ?? call;
    value = value.kind === "deferred" ? value.result : value.kind === "library" && !value.call ? value.from : undefined;
  }
  return call;
}

/** Why a value gives no text. */
export function reasonFor(m: Machine, value: Value): Reason | undefined {
  const known = m.force(value);
  if (known.kind === "unknown" && known.why) return known.why;
  const call = callBehind(value);
  const at = call && { file: call.scope.file.path, line: call.line };
  return at && { what: `the result of ${call.name || "a call"}()`, at, isComputed: true };
}

/**
 * The adapted object that unknown code was handed to make a value. Such code mostly gives it back, with something added.
 * A text beside it may be a prefix, and then the result is something else.
 */
export function escapedInto(m: Machine, value: Value): Handle | undefined {
  const known = m.peek(value);
  const isResult = known.kind === "unknown" || (known.kind === "library" && known.call !== undefined);
  const args = isResult ? callBehind(value)?.args.map((it) => it.value) ?? [] : [];
  if (args.some((it) => m.peek(it).kind === "text")) return undefined;
  for (const argument of args.slice(0, 2)) {
    const given = m.peek(argument);
    const handle = given.kind === "handle" ? given : given.kind === "library" ? escapedInto(m, given) : undefined;
    if (handle) return handle;
  }
}
