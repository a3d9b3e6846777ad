// https://docs.sqlalchemy.org/en/20/orm/session_basics.html
import { among, type Model, type Term } from "../../code/adapter/effects.ts";
import { queries, query, row } from "../shared/queries.ts";

const selects = among("select query select_from join outerjoin join_from exists selectinload joinedload");
const changes = among("insert update delete pg_insert");
const stores = among("add add_all merge delete bulk_save_objects bulk_insert_mappings bulk_update_mappings");
const loads = among("get get_one get_or_404 refresh");
const runs = among("execute exec scalars scalar stream stream_scalars paginate first_or_404 one_or_404");
const MAX_NESTING = 3;
const SESSION = /sess|^_?(db|s|conn|connection|uow)$/i;

function isSession(term: Term | undefined): boolean {
  return term !== undefined && term.form !== "row" && (SESSION.test(term.name) || term.isA("*Session *Connection"));
}

/** The model of `User`, `User.id`, `users.c.id` or `func.count(User.id)`. */
function modelIn(term: Term | undefined, depth = 0): Model | undefined {
  if (!term || depth > MAX_NESTING) return undefined;
  const owner = term.steps.find(({ form }) => form === "class")?.model;
  return (term.form === "class" ? term.model : owner?.related(term.name) ?? owner) ??
    term.steps.flatMap(({ args }) => args.slice(0, 1)).map((it) => modelIn(it, depth + 1)).find(Boolean);
}

export const sqlAlchemyEffects = queries({
  builds: "filter filter_by order_by where",
  reads: "all first one one_or_none get get_or_404 first_or_404 scalar count paginate exists",
  writes: "update delete insert",
  loadsRelations: true,
  suggests: ({ name }, models) => name === "current_user" ? models.named("User") : undefined,
  picks: "select query with_entities",
  sets: "values update",
  holds(step) {
    const { name, holder } = step;
    if (!step.isCall) return name === "query" && holder?.form === "class" ? query(holder.model) : undefined;
    if (/^(select|query|select_from)$/.test(name) || (changes(name) && !holder?.model)) {
      return query(modelIn(step.args[0]) ?? (holder?.form === "class" ? holder.model : undefined));
    }
    if (name === "aliased") return step.args[0];
    if (/^(model_validate|from_orm)$/.test(name) && holder?.form === "class") {
      return { model: holder.model!, form: "new" };
    }
    if (/^(scalars?|scalar_one\w{0,8}|one\w{0,8}|unique|fetch\w{3,4})$/.test(name) && holder?.form === "row") {
      return holder;
    }
    return isSession(holder) && (loads(name) || runs(name)) ? row(step.args[0]?.model) : undefined;
  },
  does(step, outcome) {
    const { name, holder, args } = step;
    if (!step.isCall) return void (name === "query" && holder?.form === "class" && outcome.reads(holder.model));
    if (selects(name)) {
      const given = name === "select" && holder?.form === "class"
        ? [holder]
        : /join/.test(name)
        ? args.slice(0, 1)
        : args;
      for (const model of new Set(given.map((it) => modelIn(it)))) if (model) outcome.reads(model);
    } else if (changes(name) && args[0]?.form === "class") outcome.writes(args[0].model);
    else if (name === "sqlmodel_update" && holder?.model) outcome.writes(holder.model);
    else if (/^(commit|flush|begin)$/.test(name)) outcome.commits();
    else if (isSession(holder) && stores(name) && args[0] && !args[0].word) outcome.writes(args[0].model);
    else if (isSession(holder) && loads(name) && name !== "refresh" && args[0]?.model) outcome.reads(args[0].model);
  },
});
