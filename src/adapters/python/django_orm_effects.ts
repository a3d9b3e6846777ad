// https://docs.djangoproject.com/en/stable/ref/models/querysets/
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { queries, query, row } from "../shared/queries.ts";
import { singular } from "../../formats/inflection.ts";

const withAsync = (names: string) => `${names} ${names.replace(/\b(?=\w)/g, "a")}`;
const isManager = among("objects *_objects objects_* _default_manager _base_manager");
const isOfAuth = among("User Group Permission");
const isShortcut = among("get_object_or_404 get_list_or_404 aget_object_or_404 aget_list_or_404");

export const djangoOrmEffects = queries({
  stores: "QuerySet Manager",
  hasActiveRows: true,
  queriesRelations: true,
  opens: "using none get_queryset db_manager",
  builds: "all filter exclude annotate alias order_by reverse distinct values values_list dates datetimes union " +
    "select_related prefetch_related extra defer only select_for_update raw",
  reads: withAsync("get first last earliest latest count exists contains aggregate in_bulk iterator"),
  writes: withAsync(
    "create get_or_create update_or_create bulk_create bulk_update update delete create_user create_superuser",
  ),
  saves: withAsync("save delete"),
  reloads: withAsync("refresh_from_db"),
  joins: "select_related prefetch_related",
  picks: "values values_list only",
  sets: "update update_fields",
  holds(step, models) {
    const { name, holder } = step;
    if (isShortcut(name)) return row(step.args[0]?.model);
    const isLookup = name === "get_user_model" || (name === "get_model" && step.isCall);
    const wanted = isLookup ? step.at(-1)?.word ?? "User" : undefined;
    const isBuiltIn = isOfAuth(name) && !step.isCall && /^django\.contrib\.auth\b/.test(step.declaredOrigin ?? "");
    const found = wanted ? models.named(wanted) : undefined;
    if (isBuiltIn) return { model: models.ofLibrary(name), form: "class" };
    if (found) return { model: found, form: "class" };
    if (holder?.form === "query" && name === "model") {
      return { model: holder.model!, form: step.isCall ? "new" : "class" };
    }
    if (!holder?.model || step.isCall) return undefined;
    if (holder.form === "class") return isManager(name) ? query(holder.model) : undefined;
    if (holder.form === "query") return undefined;
    // The other end of a one-to-one field is called as its model is.
    const single = step.isForeign && !holder.model.related(name) ? models.named(name) : undefined;
    return single?.related(holder.model.name) === holder.model
      ? row(single)
      : query(reverseOf(holder.model, step, models));
  },
  does(step, outcome, models) {
    const owner = step.isCall && /^a?(add|remove|set|clear)$/.test(step.name) ? step.holder?.holder?.model : undefined;
    if (owner && step.holder!.model) outcome.writes(owner.linking(step.holder!.name) ?? step.holder!.model);
    else if (step.isCall && /^django\.contrib\.auth\.a?authenticate$/.test(step.declaredOrigin ?? "")) {
      outcome.reads(models.named("User") ?? models.ofLibrary("User"));
    } else if (isShortcut(step.name)) outcome.reads(step.args[0]?.model);
    else if (step.name === "objects" && step.holder && !step.holder.model && !step.holder.origin) {
      outcome.reads(undefined);
    }
  },
});

/** The model behind the other end of a foreign key, such as `author.book_set` or `author.books`. */
function reverseOf(owner: Model, { name, isForeign }: Term, models: Models): Model | undefined {
  if (!isForeign || owner.related(name)) return undefined;
  if (name.endsWith("_set")) return models.named(name.slice(0, -"_set".length));
  const item = singular(name);
  return item === name ? undefined : models.named(owner.name + item) ?? models.named(item);
}
