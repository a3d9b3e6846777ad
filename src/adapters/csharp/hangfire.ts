import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";

/** The fields of a cron expression that the arguments of each helper of `Cron` fill, in order. */
const HELPERS: Record<string, string[]> = {
  Minutely: [],
  Hourly: ["minute"],
  Daily: ["hour", "minute"],
  Monthly: ["day", "hour", "minute"],
  Yearly: ["month", "day", "hour", "minute"],
};

function cronOf(given: Operand): Text[] {
  const helper = /(?:^|\.)Cron\.(\w+)/.exec(given.origin ?? "")?.[1];
  if (!helper) return given.texts;
  if (!Object.hasOwn(HELPERS, helper)) return [[given.label]];
  const fields = ["minute", "hour", "day", "month", "weekday"].map((field): Text[number] => {
    const position = HELPERS[helper]!.indexOf(field);
    const argument = given.call?.positional[position] ?? given.call?.at(field);
    if (position < 0) return "*";
    return argument?.exists ? argument.word ?? {} : /day|month/.test(field) ? "1" : "0";
  });
  return [fields.flatMap((field, index) => index === 0 ? [field] : [" ", field])];
}

export const hangfire: Adapter = {
  name: "Hangfire",
  docs: "https://docs.hangfire.io/en/latest/background-methods/performing-recurrent-tasks.html",
  finds: ["schedules"],
  packages: /^Hangfire/,
  triggers: /[rR]ecurringJob\w{0,20}\.AddOrUpdate\b/,
  rules: [
    rule(/RecurringJob/, "AddOrUpdate", (call, cx) => {
      const job = call.positional.findIndex(({ kind }) => kind === "function");
      const cron = call.at("cronExpression", job < 0 ? 2 : job + 1);
      cx.schedule(cronOf(cron.kind === "function" ? cron.invoke() : cron), call.at(0).word, call.site);
    }),
  ],
};
