// https://entgo.io/docs/crud
import { among, type Effects } from "../../code/adapter/effects.ts";

const reads = among("Query Get GetX");
const writes = among("Create CreateBulk MapCreateBulk Update UpdateOne UpdateOneID Delete DeleteOne DeleteOneID");

/** The client has a field for each schema. Its code is generated, and may not be there. */
export const entEffects: Effects = {
  isGenerated: (file) => /(^|\/)ent\/(?!schema\/)/.test(file),
  does(step, outcome, models) {
    const { name, holder } = step;
    if (!step.isCall || !holder) return;
    const edge = /^(?:Query|With)([A-Z]\w{0,80})$/.exec(name)?.[1];
    const owner = step.steps.map((it) => it.isCall ? undefined : models.named(it.name)).findLast(Boolean);
    const model = (holder.isCall ? undefined : models.named(holder.name)) ?? models.named(holder.typeName);
    if (edge && owner?.related(edge)) outcome.reads(owner.related(edge));
    else if (model && (reads(name) || writes(name))) outcome[writes(name) ? "writes" : "reads"](model);
  },
};
