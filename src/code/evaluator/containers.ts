// A container for dependency injection gives an object of the class that it is asked for.
import { lastName } from "../ir/nodes.ts";
import { standIn, standInOf } from "./classes.ts";
import { evaluate } from "./evaluate.ts";
import type { Machine } from "./machine.ts";
import { type CallSite, objectValue, type Value } from "./values.ts";

const LOOKS_UP = /^(get|resolve|make|inject|injector|getBean|getInstance|Resolve|Get(Required)?Service)$/;
/** These hold an object of settings. */
const OPTIONS = /^IOptions(Monitor|Snapshot)?$/;

/** What a call on a library's object, or on an unknown one, gives if it names only one of the project's classes. */
export function lookedUp(m: Machine, { name, args, node, scope }: CallSite): Value | undefined {
  if (args.length > 1 || !LOOKS_UP.test(name)) return undefined;
  const [typeArg] = node && "typeArgs" in node.callee ? node.callee.typeArgs ?? [] : [];
  const written = args[0]?.node ?? typeArg;
  const [options] = written && "typeArgs" in written && OPTIONS.test(lastName(written)) ? written.typeArgs ?? [] : [];
  if (options) return objectValue(["Value", "CurrentValue"].map((key) => [key, standIn(m, options, scope)]));
  // Working out any other argument would cost a parse for each `get` of a map.
  const isAtHand = args[0] !== undefined && m.peek(args[0].value).kind === "class";
  if (!written || !(isAtHand || /^([A-Z][a-z]|class$|java$)/.test(lastName(written)))) return undefined;
  const type = m.force(args[0]?.value ?? evaluate(m, written, scope));
  return type.kind === "class" ? standInOf(m, type) : undefined;
}
