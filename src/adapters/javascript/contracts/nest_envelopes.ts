// What interceptors put around a handler's result. https://docs.nestjs.com/interceptors#response-mapping
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Target } from "../../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { envelopeOf } from "../../shared/wire/envelopes.ts";
import { isMarkedFor } from "../security/nest_guards.ts";
import { providedAs } from "../security/nest_modules.ts";
import { wireOf } from "../wire/typescript.ts";

const TOKEN = "APP_INTERCEPTOR";

const providedIn = remembered((project: string, cx) => {
  const modules = cx.programIn(project).classesUsing(TOKEN).filter((it) => it.annotation("Module"));
  return modules.flatMap((it) => providedAs(TOKEN, it));
});

function mappedBy(interceptor: Declaration | undefined, result: Schema, target: Target, cx: Context): Schema {
  const code = interceptor?.member("intercept")?.code;
  const mapping = code?.ownCalls("map").find(({ receiver }) => !receiver)?.at(0);
  if (!mapping?.code) return result;
  const mayPass = code!.results.some(({ call }) => call?.name === "handle");
  if (mayPass && isMarkedFor(interceptor!, target)) return result;
  const held = mapping.value.declaration?.parameters[0]?.name;
  return envelopeOf(mapping.code.results, held, result, wireOf(cx)) ?? result;
}

/** A handler's result as it is sent. `used` are the interceptors that the application itself is given. */
export function intercepted(result: Schema, used: Operand[], target: Target, cx: Context): Schema {
  const { handler, project } = target;
  const marks = [handler?.owner, handler].flatMap((it) => it?.inherited("UseInterceptors") ?? []);
  return [...providedIn(project, cx), ...used, ...marks.flatMap(({ positional }) => positional)]
    .reduceRight((inner, { declaration }) => mappedBy(declaration, inner, target, cx), result);
}
