// Details of columns and schedules, which the notation of `tests/forms` leaves out.
import { deepStrictEqual } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";

Deno.test("Celery: the units of a timedelta go by position too", async () => {
  const entries = ["1", "0, 30", "2, hours=3", "**given()"]
    .map((args, index) => `"t${index}": {"task": "t${index}", "schedule": timedelta(${args})},`);
  const { projects } = await scan(memoryFileSystem({
    "requirements.txt": "celery",
    "app.py": `from celery import Celery\nfrom datetime import timedelta\napp = Celery()
app.conf.beat_schedule = {\n${entries.join("\n")}\n}\n`,
  }));
  deepStrictEqual(
    projects[0].schedules.map(({ expression }) => expression).sort(),
    ["every 1 days", "every 2 days 3 hours", "every 30 seconds", "every {?}"],
  );
});
