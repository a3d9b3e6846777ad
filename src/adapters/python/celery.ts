import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { argumentsOfTask } from "./contracts/payloads.ts";
import { djangoSetting } from "./django_settings.ts";
import { libraryBases } from "./libraries.ts";

const DECORATORS = ["task", "shared_task", "periodic_task"];
const OTHER_TASKS =
  /^(invoke|fabric|prefect|airflow|locust|huey|taskiq|procrastinate|langgraph|django_tasks|django\.tasks)/;
const SCHEDULE_SETTINGS = ["CELERY_BEAT_SCHEDULE", "CELERYBEAT_SCHEDULE"];
/** In cron's order, each with its position among the arguments of `crontab`. */
const CRON_FIELDS = Object.entries({ minute: 0, hour: 1, day_of_month: 3, month_of_year: 4, day_of_week: 2 });
/** In the order of the arguments of `timedelta`. */
const UNITS = ["days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"];

/** A class without `run` is only the base of decorated functions. */
function isTaskClass(type: Declaration): boolean {
  return type.member("run") !== undefined &&
    libraryBases(type).some(({ origin }) => /^celery\..{0,80}Task$/.test(origin));
}

/** A task's name is given, or is its module's dotted path and its own name. */
function taskName(task: Declaration | undefined, cx: Context): string | undefined {
  if (task?.kind === "class") return isTaskClass(task) ? task.value.get("name").word : undefined;
  const decorator = task?.annotation(...DECORATORS);
  if (!task || !decorator || OTHER_TASKS.test(decorator.value.origin ?? "")) return undefined;
  return decorator.at("name").word ?? `${cx.exportsOf(task.site.file).get("__name__").word}.${task.name}`;
}

function sendTask(call: Call, cx: Context): void {
  const names = call.receiver.items.flatMap(({ declaration }) => taskName(declaration, cx) ?? []);
  const payload = names.length === 1 ? argumentsOfTask(call.receiver.declaration) : undefined;
  cx.emits({ transport: "celery", names: names.map((name) => [name]), payload });
}

function sendNamed(call: Call, cx: Context): void {
  cx.emits({ transport: "celery", names: call.at("name", 0).texts });
}

/** An unknown argument without a keyword may be a spread, so its unit is not known either. */
function durationOf({ positional, named }: Args): string {
  const placed = positional.flatMap(({ word }, index) => word === "0" ? [] : word ? `${word} ${UNITS[index]}` : "{?}");
  return [...placed, ...named.map(([unit, { word }]) => `${word ?? "{?}"} ${unit}`)].join(" ") || "0 seconds";
}

function expressionOf(schedule: Operand): string {
  const { call } = schedule;
  if (call?.name === "crontab") {
    const fields = CRON_FIELDS.map(([key, position]) => call.at(key, position));
    return fields.map((it) => it.exists ? it.word ?? "{?}" : "*").join(" ");
  }
  if (call?.name === "timedelta") return `every ${durationOf(call)}`;
  return schedule.word ? `every ${schedule.word} seconds` : "{?}";
}

/** The task in a signature such as `tasks.clean.s(3)`, as it is written. */
function signedTask({ path, label }: Operand): string {
  return path.length > 1 && /^si?$/.test(path.at(-1)!) ? path.slice(0, -1).join(".") : label;
}

function addSchedule(entries: Operand | undefined, cx: Context): void {
  for (const [, entry] of entries?.entries ?? []) {
    const task = entry.get("task");
    cx.schedule([[expressionOf(entry.get("schedule"))]], task.word, entry.get("schedule").site);
  }
}

export const celery: Adapter = {
  name: "Celery",
  docs: "https://docs.celeryq.dev/en/stable/userguide/tasks.html",
  finds: ["events", "schedules"],
  packages: /^celery$/i,
  imports: /^(from|import) celery\b/,
  triggers:
    /\.(?:(?:delay|apply_async)(?:_on_commit)?|send_task|s|si|signature|subtask|starmap|chunks|add_periodic_task)\(|\bbeat_schedule ?=/,
  rules: [
    rule(
      /^\?/,
      "delay delay_on_commit apply_async apply_async_on_commit s si signature subtask starmap chunks",
      sendTask,
    ),
    rule(/^celery/, "send_task signature", sendNamed),
    rule(/^celery\..{0,80}Task\b/, "delay apply_async s si", sendTask),
    rule(/^\?/, "send_task", sendNamed),
    rule(/^celery.{0,80}\.conf\./, "update", (call, cx) => addSchedule(call.at("beat_schedule"), cx)),
    rule(/^celery/, "beat_schedule=", (call, cx) => addSchedule(call.at(0), cx)),
    rule(
      /./,
      "add_periodic_task",
      (call: Args, cx) => cx.schedule([[expressionOf(call.at(0))]], signedTask(call.at(1)), call.site),
    ),
  ],
  scan(program, cx) {
    for (const handler of [...program.functionsAnnotated(...DECORATORS), ...program.classesExtending("Task")]) {
      const name = taskName(handler, cx);
      if (name) {
        cx.consumes({
          transport: "celery",
          names: [[name]],
          handler,
          site: handler.site,
          payload: argumentsOfTask(handler),
        });
      }
    }
    for (const file of program.filesUsing(SCHEDULE_SETTINGS.join(" "))) {
      const own = SCHEDULE_SETTINGS.map((key) => cx.exportsOf(file).get(key)).find(({ exists }) => exists);
      addSchedule(own ?? djangoSetting(SCHEDULE_SETTINGS[0]!, cx, file), cx);
    }
  },
};
