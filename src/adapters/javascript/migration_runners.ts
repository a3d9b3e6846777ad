// What the objects share that Sequelize and TypeORM hand to a migration.
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Migration, SchemaChange } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { sqlIn } from "../shared/migrations.ts";

type Methods = Api<Migration>["methods"];

const QUESTIONS = "describeTable tableExists showAllTables getTable getTables hasTable hasColumn";

/** A method that makes some changes, each of which the migration at hand is given. */
export function changing(changesOf: (call: Call) => SchemaChange | SchemaChange[]): Methods[string] {
  return (migration, call, cx) => {
    for (const change of [changesOf(call)].flat()) cx.migrate(change, call.site, migration);
  };
}

/** Raw SQL, promises, and the questions whose answers depend on the database. */
export const RUNNER_METHODS: Methods = {
  query: changing((call) => sqlIn(call.at(0))),
  then: (_, call, cx) => void call.at(0).invoke([cx.value()]).kind,
  transaction: (_, call, cx) => void call.at(-1).invoke([cx.value()]).kind,
  ...each(QUESTIONS, (_: Migration, _call: Call, cx: Context): Operand => cx.value()),
};
