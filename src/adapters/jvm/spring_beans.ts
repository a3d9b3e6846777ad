// Routes that start-up code collects from all beans of a type. The candidates are all in the tree.
import { type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { once } from "../shared/remembered.ts";
import { implementations } from "./annotated.ts";

/** The beans of a type that gives routers, as a map. */
function beansOfType(call: Call, cx: Context): Operand | undefined {
  const base = call.at(0).asType.declaration;
  if (!base?.uses("RouterFunction")) return undefined;
  const beans = implementations([base], cx.programIn("."));
  return cx.value(new Map(beans.map((it) => [it.asType.id, it.instance])));
}

export const beanLookup = rule(/./, "getBeansOfType", beansOfType);

const routerBeans = once((cx) =>
  cx.programIn(".").triggered.functionsAnnotated("Bean").filter(({ type }) => type.name === "RouterFunction")
);

/** Whether a function's router is a bean: its own, or that of a bean's function which builds it with this one. */
export function givesBean(builder: Declaration, cx: Context): boolean {
  if (builder.annotation("Bean")) return true;
  const collectors = routerBeans(cx);
  return builder.lineage.length === 1 && collectors.some((it) => it.uses(builder.owner?.name ?? builder.name));
}
