// The grammar takes the argument of `new` for a type. It may be a value: since Go 1.26, or where a package declares its own `new`.
import { memoized } from "../../../inventory/memoized.ts";
import { once } from "../lowerer.ts";
import { withoutComments } from "./comments.ts";

/** Stands in the text for a `new` that is given a value. */
export const NEW_OF_VALUE = "neW";

const CALL = /(?<![\w.]|func |\) )new\(([^()\n]{0,200})(\)?)/g;
const TYPE_LITERAL = /^\*?(?:\[|map\[|chan |struct ?\{|interface ?\{)/;
const TYPE_NAME = /^\*?[A-Za-z_][\w.]*(?:\[|$)/;

export function withNewOfValues(text: string): string {
  const code = once(() => withoutComments(text));
  const isVariable = memoized((name) =>
    /^[a-z]\w*$/.test(name) && new RegExp(`\\b${name}(?:, \\w+)? :=|[(,] ?${name} [\\w*]`).test(code())
  );
  return text.replace(CALL, (call, argument: string, closed: string) => {
    const isType = TYPE_LITERAL.test(argument) || (closed && TYPE_NAME.test(argument) && !isVariable(argument));
    return isType ? call : NEW_OF_VALUE + call.slice(NEW_OF_VALUE.length);
  });
}
