// https://www.sea-ql.org/SeaORM/docs/basic-crud/select/
import type { Model, Models, Term } from "../../code/adapter/effects.ts";
import { queries } from "../shared/queries.ts";

/** The derived `Entity` and `ActiveModel` are known by their module, or by the name under which a prelude has them. */
function entityOf(step: Term, models: Models): Model | undefined {
  if (step.isCall || !/^[A-Z]/.test(step.name)) return undefined;
  if (!/^(Entity|ActiveModel)$/.test(step.name)) return step.holder?.isOwn ? undefined : models.named(step.name);
  return models.named(step.path.at(-2)) ?? step.sibling("Model").model;
}

export const seaOrmEffects = queries({
  builds: "find find_by_*",
  reads: "one all count paginate stream",
  writes: "insert insert_many update update_many delete delete_by_id delete_many",
  makes: "new default from",
  saves: "insert update save delete",
  holds(step, models) {
    if (step.name === "into_active_model") return step.holder;
    const type = step.holder ? undefined : step.writtenType;
    const changed = type?.name === "ActiveModel" ? entityOf(type, models) : undefined;
    if (changed) return { model: changed, form: "new" };
    const model = /^[A-Z]/.test(step.name) && step.isForeign && entityOf(step, models);
    return model ? { model, form: "class" } : undefined;
  },
  does(step, outcome) {
    const isRun = /^(one|all|exec)$/.test(step.name) && /^(db|conn|txn?)$/.test(step.args[0]?.name ?? "");
    if (isRun && step.steps.every(({ model }) => !model)) outcome.reads(undefined);
    if (/^(find_(also_|with_)?related|(inner|left)_join)$/.test(step.name) && step.args[0]?.model) {
      outcome.reads(step.args[0].model);
    }
  },
});
