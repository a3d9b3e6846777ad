// https://orm.drizzle.team/docs/data-querying
import { among, type Effects } from "../../code/adapter/effects.ts";
import { namedColumns } from "../shared/queries.ts";

const reads = among("from *Join *JoinLateral $count");
const writes = among("insert update delete");

export const drizzleEffects: Effects = {
  does(step, outcome, models) {
    const { name, holder } = step;
    if (!step.isCall || !holder) return;
    if (/^find(Many|First)$/.test(name) && /^_?query$/.test(holder.holder?.name ?? "")) {
      outcome.reads(models.named(holder.name) ?? models.table(holder.name));
    } else if (reads(name) || writes(name)) {
      const [given] = step.args;
      const table = given?.name === "alias" ? given.args[0] : given;
      const isQuery = /^(db|tx|trx|select\w{0,12})$/.test(holder.name) && step.args.length === 1;
      // A subquery has been read where it was made.
      const isUnknown = isQuery && table?.isForeign && !table.isCall;
      const model = table?.form === "class" ? table.model : isUnknown ? models.named(table.name) : undefined;
      if (model || (isQuery && writes(name))) outcome[writes(name) ? "writes" : "reads"](model);
    }
  },
  columns: namedColumns("select selectDistinct columns", "set"),
};
