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

Deno.test("Django: a key to the model of users refers to the one that the settings name", async () => {
  const { models } = await scan(memoryFileSystem({
    "requirements.txt": "django",
    "site/settings.py": `AUTH_USER_MODEL = "a.Member"\n`,
    "a/models.py": `from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
User = get_user_model()
class Member(models.Model):
    name = models.TextField()
class Tea(models.Model):
    buyer = models.ForeignKey(get_user_model())
    maker = models.OneToOneField(User)
    seller = models.ForeignKey(settings.AUTH_USER_MODEL)
    fans = models.ManyToManyField(get_user_model())
`,
  }));
  const { columns, relations } = models.find(({ name }) => name === "Tea");
  deepStrictEqual(columns.flatMap(({ references }) => references ?? []), Array(3).fill("Member"));
  deepStrictEqual(relations.map(({ target }) => target), Array(4).fill("Member"));
});

const railsMigration = (statements) =>
  scan(memoryFileSystem({
    "Gemfile": `gem "rails"`,
    "db/migrate/1_teas.rb": `class Teas < ActiveRecord::Migration[7.1]\ndef change\n${statements}\nend\nend\n`,
  }));

Deno.test("Active Record: timestamps may be null where they say so", async () => {
  const { models } = await railsMigration(`create_table(:a) { |t| t.timestamps null: true }
    create_table(:b) { |t| t.timestamps }
    create_table :c
    add_timestamps :c, null: true`);
  const stamps = models.map(({ columns }) => columns.find(({ name }) => name === "created_at"));
  deepStrictEqual(stamps.map(({ nullable }) => nullable), [true, false, true]);
});

Deno.test("Active Record: timestamps without arguments are placed at the statement that holds them", async () => {
  const { gaps } = await railsMigration("change_table Names.teas do |t|\nt.timestamps\nend");
  deepStrictEqual(gaps.map(({ line }) => line), [3]);
});
