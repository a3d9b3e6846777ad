// What the adapters of Ruby share: the bases of classes, and bodies and blocks that run as a library's language.
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";

/** Whether a class extends, at any depth, a class of the library with this name. */
export function isBuiltOn(type: Declaration, library: string): boolean {
  return type.lineage.some(({ bases }) =>
    bases.some(({ kind, origin }) => kind === "library" && origin?.startsWith(`${library}.`))
  );
}

export const isRoda = (type: Declaration): boolean => type.base("Roda")?.kind === "library";

/** Runs the statements in the body of a class or a module, whose calls go to `self`. */
export function runBody(type: Declaration | undefined, self: Operand): void {
  type?.member("<body>")?.value.invoke([], self);
}

/** Runs the block of a call, if it has one, with `self` as a value of an API. */
export function runBlockAs<S>(api: Api<S>, self: S, call: Args, cx: Context): void {
  if (call.at(-1).kind === "function") call.at(-1).invoke([], cx.handle(api, self));
}

/** An API that notes the calls of some names, in order. */
export function recording(names: string): Api<Args[]> {
  return {
    create: () => [],
    methods: { ...each(names, (calls: Args[], call: Args) => void calls.push(call)), "*": (_, __, cx) => cx.value() },
  };
}
