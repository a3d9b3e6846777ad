import type { Context } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { classesFiledAs, shortName } from "./class_names.ts";

/** A callable is a closure, an invokable class, `[Class, "method"]`, or a string such as `"Class:method"`. */
export function handlerOf(callable: Operand, cx: Context, invoked = "__invoke"): Declaration | string | undefined {
  const [first, second] = callable.elements;
  const [name, method = second?.word ?? invoked] = first?.word?.split(/::?|@/) ?? [];
  const target = name ? cx.import(name, cx.file).declaration : first?.declaration;
  return (target?.kind === "class" ? target.member(method) : target) ??
    (shortName(name ?? "") || first?.name || undefined);
}

/** A method of a class that only a convention names, in the project of a file. */
export function methodNamed(type: string, method: string, file: string, cx: Context): Declaration | undefined {
  return classesFiledAs(type, cx.projectOf(file), cx).map((it) => it.member(method)).find(Boolean);
}
