// https://knexjs.org/guide/query-builder.html
import { among, type Term } from "../../code/adapter/effects.ts";
import { queries, query, subjectOf, tableIn } from "../shared/queries.ts";

const KNEX = /^_?(knex|db|trx|tx|transaction|database|connection|pg)$/i;
const joins = among("join *Join");

function namesTable({ isCall, name, holder, args }: Term): boolean {
  if (!isCall || args.length === 0) return false;
  // `(trx ?? knex)("users")` has no name.
  if (name === "" && !holder) return args.length === 1 && args[0]!.word !== undefined;
  if (KNEX.test(name)) return args.length === 1;
  return /^(from|into|table)$/.test(name) && holder !== undefined &&
    (/^knex/.test(holder.origin ?? "") || holder.path.some((it) => KNEX.test(it)));
}

export const knexEffects = queries({
  writes: "insert update upsert del delete truncate increment decrement",
  picks: "select pluck first column",
  sets: "update",
  holds: (step, models) => namesTable(step) ? query(tableIn(step.args[0], models)) : undefined,
  does(step, outcome, models) {
    const table = () => tableIn(step.args[0], models);
    if (namesTable(step) && !step.args[0]!.results && !step.args[0]!.isCall) {
      outcome[step.steps.some(({ name }) => /^(insert|update|del|delete)$/.test(name)) ? "writes" : "reads"](table());
    } else if (step.name === "batchInsert") outcome.writes(table());
    else if (joins(step.name) && subjectOf(step) && table()) outcome.reads(table());
  },
});
