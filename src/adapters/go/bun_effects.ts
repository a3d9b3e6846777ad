// https://bun.uptrace.dev/guide/queries.html
import { among, type Effects } from "../../code/adapter/effects.ts";
import { namedColumns, tableIn } from "../shared/queries.ts";

const namesTable = among("Model Table TableExpr ModelTableExpr");

export const bunEffects: Effects = {
  does(step, outcome, models) {
    if (!step.isCall || !namesTable(step.name)) return;
    const start = [step, step.steps[0]!.source].flatMap(({ steps }) => steps).find(({ name }) =>
      /^New[A-Z]/.test(name)
    );
    const kind = /^New(?:(Select)|Insert|Update|Delete|Merge|TruncateTable)$/.exec(start?.name ?? "");
    if (kind) outcome[kind[1] ? "reads" : "writes"](tableIn(step.args[0], models));
  },
  columns: namedColumns("Column", "Column"),
};
