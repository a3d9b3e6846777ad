// https://guides.rubyonrails.org/active_record_querying.html
import { among, type Term } from "../../code/adapter/effects.ts";
import { queries, query, subjectOf } from "../shared/queries.ts";
import { singular } from "../../formats/inflection.ts";

const withBang = (names: string) => `${names} ${names.replace(/(?<=\w)\b/g, "!")}`;
const isRelationMethod = among("new build unscoped none transaction with_deleted");
const isOnlyOfQueries = among("where find_by find_by! update_all delete_all destroy_all");
const isClassMethod = among(
  "name table_name model_name human_attribute_name column* attribute_names connection transaction to_s sanitize_* class",
);

export const activeRecordEffects = queries({
  hasActiveRows: true,
  queriesRelations: true,
  loadsRelations: true,
  opens: "unscoped none",
  builds:
    "all where rewhere not or select reselect group order reorder limit offset joins left_joins left_outer_joins " +
    "includes preload eager_load references from lock readonly having distinct merge unscope page ransack",
  reads: withBang("find take first second last sole") +
    " find_by* find_sole_by find_each find_in_batches in_batches find_or_initialize_by first_or_initialize exists? any? " +
    "many? none? one? empty? count size average minimum maximum sum calculate pluck pick ids each map",
  writes: withBang("create update insert insert_all first_or_create find_or_create_by create_or_find_by") +
    " upsert upsert_all update_all update_counters increment_counter decrement_counter touch_all destroy destroy_all " +
    "destroy_by delete delete_all delete_by import push",
  makes: "new build",
  saves: withBang("save update destroy update_attribute update_attributes discard undiscard") +
    " delete update_column update_columns touch increment! decrement! toggle!",
  reloads: "reload lock!",
  joins: "joins left_joins left_outer_joins includes preload eager_load",
  picks: "pluck pick select",
  sets: "update update! update_all update_columns",
  holds(step, models) {
    if (step.name === "constantize" && step.path[0] === "controller_name") {
      const own = models.named(singular(step.sibling("this").typeName.replace(/Controller$/, "")));
      return own && { model: own, form: "class" };
    }
    // An association may be declared in a block, or by a gem.
    const isUnlisted = step.holder?.form === "row" && step.isForeign && !step.holder.model!.related(step.name);
    if (isUnlisted && singular(step.name) !== step.name) return query(models.named(singular(step.name)));
    const model = subjectOf(step, true);
    return model && isScope(step) ? query(model) : undefined;
  },
  does(step, outcome) {
    const { name, holder } = step;
    // The class may come from a setting, or have a base that is computed.
    if (holder && !holder.model && step.isForeign && isOnlyOfQueries(name)) return outcome.reads(undefined);
    const model = subjectOf(step, true);
    const built = /^create_(\w{1,80})!?$/.exec(name)?.[1];
    const related = holder?.form === "row" ? holder.model!.related(built ?? "") : undefined;
    if (related) outcome.writes(related);
    else if (model && isScope(step)) outcome.reads(model);
    else if (/^perform_(now|later|async)$/.test(name) && holder?.isOwn) {
      outcome[name === "perform_now" ? "runs" : "mayRun"](holder.send("").send("perform", ...step.args));
    }
  },
  // Filters are methods of the controller.
  starts({ self, guards }, outcome) {
    for (const name of guards) if (self?.declares(name)) outcome.runs(self.send(name));
  },
});

/** A name that neither Active Record nor the class defines is taken for a scope, which a macro declares. */
function isScope(step: Term): boolean {
  const { name, holder } = step;
  if (holder!.form !== "class" || !/^[a-z]/.test(name) || isRelationMethod(name) || isClassMethod(name)) return false;
  return step.isForeign && holder!.macros("scope").includes(name);
}
