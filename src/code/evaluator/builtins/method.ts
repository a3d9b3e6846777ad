import type { Machine } from "../machine.ts";
import type { CallSite, Forced, Value } from "../values.ts";

/** A value of one kind. */
export type Of<K extends Forced["kind"]> = Extract<Forced, { kind: K }>;

/** A method of one of a language's own types. */
export type Method<T> = (m: Machine, self: T, args: Value[], call: CallSite) => Value | undefined;

/** A method that changes nothing that matters to a scan. */
export const same: Method<Forced> = (_, self) => self;
