// https://kysely.dev/docs/category/examples
import { among, type Effects } from "../../code/adapter/effects.ts";
import { namedColumns, tableIn } from "../shared/queries.ts";

const reads = among("selectFrom innerJoin leftJoin rightJoin fullJoin");
const writes = among("insertInto replaceInto mergeInto updateTable deleteFrom");

export const kyselyEffects: Effects = {
  does(step, outcome, models) {
    const [first] = step.args;
    if (!first || first.results || first.isCall || !(reads(step.name) || writes(step.name))) return;
    const common = step.steps.filter(({ name }) => /^with/.test(name)).map(({ args }) => args[0]?.word);
    for (const table of (first.items ?? [first]).filter(({ word }) => !word || !common.includes(word))) {
      if (table.word || !/Join$/.test(step.name)) {
        outcome[writes(step.name) ? "writes" : "reads"](tableIn(table, models));
      }
    }
  },
  columns: namedColumns("select", "set"),
};
