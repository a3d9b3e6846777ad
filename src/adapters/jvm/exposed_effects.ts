// https://www.jetbrains.com/help/exposed/dsl-crud-operations.html
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { queries, row } from "../shared/queries.ts";
import { plural } from "../../formats/inflection.ts";

const joins = among("join innerJoin leftJoin rightJoin fullJoin crossJoin");

/** An entity's class stands for the table that its companion is given, which is usually called as it is. */
function tableOfEntity(entity: Term | undefined, models: Models): Model | undefined {
  if (!entity?.isOwn || entity.model || !entity.isA("*Entity")) return undefined;
  const stem = entity.typeName.replace(/(Entity|Dao|DAO)$/, "");
  return [plural(stem), `${stem}Table`, `${plural(stem)}Table`, stem].map((it) => models.named(it)).find(Boolean);
}

export const exposedEffects = queries({
  opens: "join *Join slice alias",
  builds: "select selectAll selectBatched",
  writes: "insert* batchInsert update* upsert* batchUpsert replace batchReplace delete*",
  holds: (step, models) =>
    /^(find|findById|all|get|new)$/.test(step.name) ? row(tableOfEntity(step.holder, models)) : undefined,
  does(step, outcome, models) {
    const { name, holder } = step;
    const table = step.isCall ? tableOfEntity(holder, models) : undefined;
    if (/[tT]ransaction$/.test(name)) outcome.commits();
    else if (joins(name) && step.args[0]?.model) outcome.reads(step.args[0].model);
    else if (table && /^(find|findById|all|count|get)$/.test(name)) outcome.reads(table);
    else if (table && /^(new|delete|findByIdAndUpdate)$/.test(name)) outcome.writes(table);
    else if (name === "delete" && holder?.form === "row") outcome.writes(holder.model);
  },
});
