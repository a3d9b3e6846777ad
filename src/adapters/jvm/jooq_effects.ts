// https://www.jooq.org/doc/latest/manual/sql-building/sql-statements/
import type { Adapter } from "../../code/adapter/adapter.ts";
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { mayComeFrom } from "../shared/queries.ts";

const reads = among("from selectFrom join *Join fetchExists fetchCount fetchOne fetch");
const writes = among("insertInto update delete deleteFrom mergeInto truncate newRecord");

/** The classes of the tables are generated, and a constant is called as its table is. */
function tableOf(term: Term | undefined, models: Models): Model | undefined {
  const name = term?.source.path.findLast((it) => /^[A-Z][A-Z\d_]+$/.test(it));
  return name && (!term!.source.isCall || term!.source.name === "as") ? models.table(name.toLowerCase()) : undefined;
}

export const jooq: Adapter = {
  name: "jOOQ",
  docs: "https://www.jooq.org/doc/latest/manual/sql-building/sql-statements/",
  finds: ["effects"],
  imports: /^import (?:static )?org\.jooq\./,
  effects: {
    does(step, outcome, models) {
      if (
        !step.isCall || !(reads(step.name) || writes(step.name)) ||
        !mayComeFrom(step.holder ?? step, /jooq|DSL|^select/)
      ) return;
      const table = step.args[0]?.source.path.length === 3 && /^fetch/.test(step.name)
        ? undefined
        : tableOf(step.args[0], models);
      if (table && (!/^fetch(One)?$/.test(step.name) || !step.holder?.isCall)) {
        outcome[writes(step.name) ? "writes" : "reads"](table);
      }
    },
  },
};
