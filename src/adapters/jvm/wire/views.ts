// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-methods/jackson.html
import type { Annotation, Declaration } from "../../../code/adapter/views.ts";
import { type Bean, markOf } from "./beans.ts";

/** The properties that a handler's `@JsonView` chooses. */
export interface View {
  type: Declaration;
  /** Whether it has the properties that name no view. */
  hasUnmarked: boolean;
}

export function classesIn(mark: Annotation | undefined): Declaration[] {
  const given = mark ? [...mark.positional, mark.at("value")].filter(({ exists }) => exists) : [];
  return given.flatMap(({ items }) => items).flatMap(({ asType }) => asType.declaration ?? []);
}

/** A view also has what belongs to the views that it extends. A class gives its properties their default. */
export function isInView(bean: Bean, owner: Declaration, { type, hasUnmarked }: View): boolean {
  const mark = markOf(bean, "JsonView") ?? owner.inherited("JsonView")[0];
  return mark ? classesIn(mark).some((it) => type.lineage.includes(it)) : hasUnmarked;
}
