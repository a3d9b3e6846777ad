import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { decorating } from "./libraries.ts";

const CRON_FIELDS = ["minute", "hour", "day", "month", "day_of_week"];
const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const UNITS = /^(weeks|days|hours|minutes|seconds)$/;

/** The week starts with Monday as 0, so days get their names, which cron reads alike. */
function fieldOf(key: string, value: string): string {
  return key === "day_of_week" ? value.replace(/(?<![/\d])\d/g, (day) => DAYS[Number(day)] ?? day) : value;
}

/** Fields below the least significant one that is given are at their minimum, and the others match all. */
function cronOf(options: Args): string {
  const lowest = options.at("second").exists ? -1 : CRON_FIELDS.findIndex((key) => options.at(key).exists);
  const minimum = CRON_FIELDS[lowest] === "day_of_week" ? ["0", "0"] : ["0", "0", "1", "1"];
  return CRON_FIELDS.map((key, position) =>
    options.at(key).exists
      ? fieldOf(key, options.at(key).word ?? "{?}")
      : (position < lowest && minimum[position]) || "*"
  ).join(" ");
}

/** A trigger is an object, or its kind's name with the options beside it. Undefined for a job that runs once. */
function expressionOf(trigger: Operand, job: Args): string | undefined {
  const options = trigger.kind === "text" ? job : trigger.call ?? job;
  const kind = trigger.word ?? trigger.origin ?? "";
  if (options.name === "from_crontab") return options.at(0).word ?? "{?}";
  if (/cron/i.test(kind)) return cronOf(options);
  if (!/interval/i.test(kind)) return !trigger.exists || /date/i.test(kind) ? undefined : "{?}";
  const amounts = options.named.filter(([unit]) => UNITS.test(unit));
  return `every ${amounts.map(([unit, amount]) => `${amount.word ?? "{?}"} ${unit}`).join(" ") || "{?}"}`;
}

function addJob(call: Call, trigger: Operand, job: Operand, cx: Context): void {
  const expression = expressionOf(trigger, call);
  if (expression) cx.schedule([[expression]], job.word ?? job.name, call.site);
}

export const apScheduler: Adapter = {
  name: "APScheduler",
  docs: "https://apscheduler.readthedocs.io/en/3.x/userguide.html",
  finds: ["schedules"],
  packages: /apscheduler$/i,
  imports: /^(from|import) (flask_)?apscheduler\b/,
  triggers: /\.(?:add_job|scheduled_job)\(/,
  rules: [
    rule(/^apscheduler\./, "add_job", (call, cx) => addJob(call, call.at("trigger", 1), call.at("func", 0), cx)),
    rule(
      /^apscheduler\./,
      "scheduled_job",
      (call, cx) => decorating((job) => addJob(call, call.at("trigger", 0), job, cx), cx),
    ),
  ],
};
