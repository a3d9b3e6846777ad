import { folderOf } from "../../fs/paths.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import type { Args, Declaration, Operand } from "../../model/views.ts";
import { djangoSetting } from "./django_settings.ts";

const DECORATORS = ["task", "shared_task", "periodic_task"];
const CRON_FIELDS = ["minute", "hour", "day_of_month", "month_of_year", "day_of_week"];

/** A task's name is given, or is its module's dotted path and its own name. */
function taskName(task: Declaration | undefined, cx: Context): string | undefined {
  const decorator = task?.annotation(...DECORATORS);
  if (!task || !decorator) return undefined;
  let root = folderOf(task.site.file);
  while (root !== "." && cx.files(root, "__init__.py").length > 0) root = folderOf(root);
  const module = task.site.file.slice(root === "." ? 0 : root.length + 1).replace(/(\/__init__)?\.py$/, "").replaceAll(
    "/",
    ".",
  );
  return decorator.at("name").word ?? `${module}.${task.name}`;
}

function expressionOf(schedule: Operand): string {
  const { call } = schedule;
  if (call?.name === "crontab") {
    return CRON_FIELDS.map((key, position) => call.at(key, [0, 1, 3, 4, 2][position]!)).map((it) =>
      it.exists ? it.word ?? "{?}" : "*"
    ).join(" ");
  }
  if (call?.name === "timedelta") {
    return `every ${call.named.map(([unit, amount]) => `${amount.word ?? "{?}"} ${unit}`).join(" ")}`;
  }
  return schedule.word ? `every ${schedule.word} seconds` : "{?}";
}

function addSchedule(entries: Operand | undefined, cx: Context): void {
  for (const [, entry] of entries?.entries ?? []) {
    const task = entry.get("task");
    cx.schedule([[expressionOf(entry.get("schedule"))]], task.word, entry.get("schedule").site);
  }
}

export const celery: Model = {
  name: "Celery",
  docs: "https://docs.celeryq.dev/en/stable/userguide/tasks.html",
  finds: ["events", "schedules"],
  packages: /^celery$/i,
  imports: /^(from|import) celery\b/,
  triggers: /\.(?:delay|delay_on_commit|apply_async|send_task|s|si|signature|add_periodic_task)\(|\.beat_schedule\b/,
  rules: [
    rule(/^\?/, "delay delay_on_commit apply_async s si signature", (call, cx) => {
      const names = call.receiver.items.flatMap(({ declaration }) => taskName(declaration, cx) ?? []);
      cx.emits({ transport: "celery", names: names.map((name) => [name]) });
    }),
    rule(
      /^celery/,
      "send_task signature",
      (call, cx) => cx.emits({ transport: "celery", names: call.at("name", 0).texts }),
    ),
    rule(/^celery/, "beat_schedule=", (call, cx) => addSchedule(call.at(0), cx)),
    rule(
      /./,
      "add_periodic_task",
      (call: Args, cx) =>
        cx.schedule([[expressionOf(call.at(0))]], call.at(1).written.replace(/\.si?\(.*/, ""), call.site),
    ),
  ],
  scan(program, cx) {
    for (const handler of program.functionsMentioning(/task\b(?<=@(?:[\w.]{1,99}\.|shared_|periodic_)?task)/)) {
      const name = taskName(handler, cx);
      if (name) cx.consumes({ transport: "celery", names: [[name]], handler, site: handler.site });
    }
    for (const file of program.filesMentioning(/\bCELERY_?BEAT_SCHEDULE\b/)) {
      addSchedule(djangoSetting("CELERY_BEAT_SCHEDULE", cx, file), cx);
    }
  },
};
