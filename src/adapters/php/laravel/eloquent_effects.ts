// https://laravel.com/docs/eloquent
import { among, type Term } from "../../../code/adapter/effects.ts";
import { queries, query, row, subjectOf, tableIn } from "../../shared/queries.ts";
import { pascalCase, snakeCase } from "../../../formats/inflection.ts";

const RELATION = /^(has(One|Many)(Through)?|belongsTo(Many)?|morph(One|Many|ToMany|edByMany))$/;
const changesPivot = among("attach detach sync syncWithoutDetaching toggle updateExistingPivot");

function scopeOf(step: Term): string | undefined {
  const name = `scope${pascalCase(step.name)}`;
  return step.isCall && step.holder?.model && step.holder.declares(name) ? name : undefined;
}

/** https://spatie.be/docs/laravel-query-builder */
const startsQueryBuilder = ({ name, holder }: Term) => name === "for" && holder?.name === "QueryBuilder";

/** A repository keeps a model in a field, only to ask it for rows. */
function findsThroughField({ name, holder, isCall }: Term): boolean {
  return holder?.form === "row" && isCall && /^(find|findOrFail|paginate)$/.test(name) &&
    holder.holder?.name === "this";
}

export const eloquentEffects = queries({
  stores: "Builder HasMany HasOne BelongsTo BelongsToMany MorphMany MorphOne",
  hasActiveRows: true,
  loadsRelations: true,
  opens: "on getQuery withoutGlobalScope*",
  builds:
    "query newQuery where* orWhere* select* with with* onlyTrashed has doesntHave orderBy* latest oldest groupBy *oin limit take when scopes",
  reads:
    "all get find findOr* findMany first firstOr firstOrFail firstOrNew firstWhere sole value pluck count sum avg min " +
    "max exists doesntExist paginate simplePaginate cursorPaginate chunk* lazy* cursor each",
  writes:
    "create createMany forceCreate firstOrCreate createOrFirst updateOrCreate updateOrInsert insert* upsert update " +
    "increment decrement delete forceDelete destroy restore truncate save saveMany",
  makes: "make newInstance",
  saves:
    "save saveQuietly saveOrFail update updateQuietly updateOrFail delete deleteQuietly forceDelete restore touch push " +
    "increment decrement create",
  reloads: "refresh fresh",
  joins: "with withCount whereHas has",
  picks: "select pluck value",
  sets: "update",
  holds(step, models) {
    const { name, holder } = step;
    if (!step.isCall) return undefined;
    if (RELATION.test(name)) return query(step.args[0]?.model);
    if (startsQueryBuilder(step)) return query(step.args[0]?.model);
    if (name === "table" && holder?.path.includes("DB")) return query(tableIn(step.args[0], models));
    if (name === "user" && step.args.length === 0 && !holder?.model) return row(models.named("User"));
    if (/^((force)?[fF]ill|load\w{0,10}|replicate)$/.test(name) && holder?.model) return holder;
    const startsQuery = holder?.form === "row" && step.isForeign &&
      /^(new(Model)?Query|query|where\w{0,20}|with)$/.test(name);
    return startsQuery || scopeOf(step) ? query(holder!.model) : undefined;
  },
  does(step, outcome, models) {
    const { name, holder } = step;
    const scope = scopeOf(step);
    if (scope) outcome.reads(holder!.model), outcome.runs(holder!.send(scope, step));
    else if (startsQueryBuilder(step)) outcome.reads(step.args[0]?.model);
    else if (/^(attempt|once)$/.test(name) && holder?.path.some((it) => /^auth$/i.test(it))) {
      outcome.reads(models.named("User"));
    } else if (/^(join|leftJoin|rightJoin)$/.test(name) && subjectOf(step) && step.args[0]?.word) {
      outcome.reads(tableIn(step.args[0], models));
    } else if (findsThroughField(step)) outcome.reads(holder!.model);
    else if (changesPivot(name) && subjectOf(step)) {
      const pair = [holder!.model, holder!.holder?.model].map((it) => snakeCase(it?.name ?? ""));
      outcome.writes(models.table(holder!.returned?.args[1]?.word ?? pair.sort().join("_")));
    } else if (/^dispatch(Sync|_sync|Now)?$/.test(name) && step.isCall) {
      const job = holder?.isOwn && holder.declares("handle") ? holder.send("", ...step.args) : step.args[0];
      const isLater = name === "dispatch" && job?.isA("ShouldQueue");
      if (job?.declares("handle")) outcome[isLater ? "mayRun" : "runs"](job.send("handle"));
    }
  },
  // https://laravel.com/docs/routing#route-model-binding
  starts({ parameters }, outcome) {
    for (const { form, model, isOwn } of parameters) if (form === "row" && isOwn) outcome.reads(model);
  },
});
