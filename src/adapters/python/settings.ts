import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";

/** A prefix is often the default of a field of settings, or of a group of them that a factory makes. */
function defaultOf(call: Call): Operand | void {
  if (call.at("default", 0).kind === "text") return call.at("default", 0);
  if (call.at("default_factory").kind === "class") return call.at("default_factory").invoke();
}

/** Readers differ in whether the default or a cast comes second. */
function variableOf(call: Call, cx: Context): Operand | void {
  const fallback = [call.at("default"), call.at(1), call.at(2)].find(({ kind }) => kind === "text");
  if (fallback) return cx.value({ text: [{ variable: call.at(0).word, fallback: fallback.texts[0] }] });
}

export const settings: Adapter = {
  name: "Pydantic, python-decouple and environs",
  docs: "https://docs.pydantic.dev/latest/concepts/pydantic_settings/",
  finds: ["endpoints"],
  packages: /^(pydantic.*|fastapi|starlette|python-decouple|environs|django-environ)$/i,
  imports: /^(from|import) (pydantic|decouple|environ|dataclasses|starlette)/,
  rules: [
    rule(/^(pydantic|dataclasses)\./, "Field field", defaultOf),
    rule(/^(decouple|environs?\.(Env\(\)|env))\./, "config str", variableOf),
    rule(/^(environs?\.\w{0,20}Env|starlette\.config\.Config|decouple\.\w{0,20}Config)\(\)$/, "()", variableOf),
  ],
};
