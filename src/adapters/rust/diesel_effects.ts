// https://docs.diesel.rs/2.2.x/diesel/index.html
import type { Adapter } from "../../code/adapter/adapter.ts";
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { query, subjectOf } from "../shared/queries.ts";
import { plural } from "../../formats/inflection.ts";

const changes = among("insert_into insert_or_ignore_into replace_into update delete");
const reads = among("load* first get_result* select filter find count into_boxed order order_by");
const joins = among("inner_join left_join left_outer_join");

/** The table of `users::table`, of `users::dsl::users`, or of `users` where that is imported from the `dsl`. */
function tableOf(step: Term, models: Models): Model | undefined {
  if (step.isCall) return undefined;
  if (step.name === "table") {
    return models.named(step.holder?.name ?? step.path.at(-2)) ?? models.named(step.path.at(-2));
  }
  const model = /^[a-z]/.test(step.name) && (step.isForeign || step.source.path.includes("schema")) &&
    (!step.holder || step.holder.name === "dsl") &&
    models.named(step.name);
  return model && model.name === step.name ? model : undefined;
}

/** A row is of the table that its struct is called after. */
function tableOfRow(term: Term | undefined, models: Models): Model | undefined {
  const name = term?.typeName || term?.name;
  return name ? models.named(name) ?? models.named(plural(name)) : undefined;
}

export const diesel: Adapter = {
  name: "Diesel",
  docs: "https://docs.diesel.rs/2.2.x/diesel/index.html",
  finds: ["effects"],
  packages: /^diesel(-async)?$/,
  imports: /\buse diesel\b/,
  effects: {
    holds(step, models) {
      if (step.name === "belonging_to") return query(tableOfRow(step.holder, models));
      const isRefining = step.isCall && step.isForeign && !/^(load|first|get_result|execute)/.test(step.name);
      return query(tableOf(step, models) ?? (isRefining ? subjectOf(step) : undefined));
    },
    does(step, outcome, models) {
      const { name, holder, args: [first] } = step;
      if (!step.isCall) return;
      const isDiesels = !holder || holder.path.includes("diesel") || holder.name === "dsl";
      if (changes(name) && isDiesels && first) outcome.writes(first.model ?? tableOfRow(first, models));
      else if (name === "belonging_to") outcome.reads(tableOfRow(holder, models));
      else if (joins(name) && first?.model) outcome.reads(first.model);
      if ((reads(name) || joins(name)) && subjectOf(step)) outcome.reads(subjectOf(step));
    },
  },
};
