import { type Adapter, type Api, type Context, each, rule } from "../../../code/adapter/adapter.ts";
import type { Call } from "../../../code/adapter/views.ts";

const STARTERS = "command job call exec";
const FREQUENCY = /^(cron|every[A-Z]\w+|(hourly|daily|weekly|monthly|quarterly|yearly)\w*|twice\w+|lastDayOfMonth)$/;
const RESTRICTION = /^(at|between|unlessBetween|days|weekdays|weekends|[a-z]+days)$/;

/** A task, and the calls that say when it runs. */
interface Task {
  name?: string;
  call?: Call;
  times: string[];
}

const task: Api<Task> = {
  create: () => ({ times: [] }),
  methods: {
    "*"(self, { name, positional }) {
      const values = positional.flatMap(({ items }) => items).map(({ word }) => word ?? "?").join(", ");
      if (name === "cron") self.times.push(values);
      else if (FREQUENCY.test(name) || RESTRICTION.test(name)) self.times.push(values ? `${name}(${values})` : name);
    },
  },
};

/** A command is named without its arguments, which may be secret. */
function addTask(call: Call, cx: Context) {
  const [target] = call.at(0).elements;
  return cx.handle(task, { name: target?.word?.split(" ", 1)[0] ?? target?.name, call, times: [] });
}

const schedule: Api<object> = {
  types: ["Illuminate.Console.Scheduling.Schedule"],
  create: () => ({}),
  methods: each(STARTERS, (_self, call, cx) => addTask(call, cx)),
};

export const scheduler: Adapter = {
  name: "Laravel's scheduler",
  docs: "https://laravel.com/docs/scheduling",
  finds: ["schedules"],
  packages: /^laravel\/framework$/,
  triggers: /(?:\bSchedule::|\$schedule->)(?:command|job|call|exec)\(/,
  apis: [schedule, task],
  rules: [rule(/(^|Facades\.)Schedule\.\w+$/, STARTERS, addTask)],
  scan(_program, cx) {
    for (const { name, call, times } of cx.statesOf(task)) {
      if (call && times.length > 0) cx.schedule([[times.join(" ")]], name, call.site);
    }
  },
};
