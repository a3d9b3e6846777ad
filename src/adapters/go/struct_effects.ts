// What the ORMs share that take their table from a struct: that of an earlier step, or else that of the argument.
import { among, type Effects, type Term } from "../../code/adapter/effects.ts";
import { mayComeFrom, modelAmong, namedColumns, query, subjectOf, tableIn } from "../shared/queries.ts";

interface StructMethods {
  library: RegExp;
  /** Name the table of the chain. */
  names: string;
  reads: string;
  writes: string;
  /** Hold SQL, which says by itself what the chain does. */
  raw: string;
  joins?: string;
  picks: string;
  sets: string;
}

function structQueries(methods: StructMethods): Effects {
  const names = among(methods.names);
  const reads = among(methods.reads);
  const writes = among(methods.writes);
  const raw = among(methods.raw);
  const joins = among(methods.joins);
  const isQuery = (term: Term | undefined) => term?.form === "query" || mayComeFrom(term, methods.library);
  return {
    holds(step, models) {
      if (!step.isCall || !step.isForeign || !isQuery(step.holder)) return undefined;
      return query(names(step.name) ? tableIn(step.args[0], models) : subjectOf(step));
    },
    does(step, outcome, models) {
      const { name, holder, args } = step;
      const association = holder?.name === "Association" ? holder.args[0]?.word : undefined;
      if (association && reads(name)) return outcome.reads(holder!.model?.related(association));
      if (association) return outcome.writes(holder!.model?.linking(association));
      const isVerb = reads(name) || writes(name);
      if (!step.isCall || !(isVerb || joins(name) || raw(name)) || !isQuery(holder)) return;
      if (raw(name)) return outcome.executes(args[0]);
      if (!isVerb) {
        const joined = args.slice(0, 2).findLast(({ word }) => /^\w+( \w+)?$/.test(word ?? ""));
        return void (joined && args.length > 2 && outcome.reads(tableIn(joined, models)));
      }
      if (step.steps.some((it) => raw(it.name))) return;
      const model = subjectOf(step) ?? modelAmong(args);
      if (model || holder!.origin) outcome[writes(name) ? "writes" : "reads"](model);
      for (const loader of model ? step.steps.filter((it) => /^(Preload|Joins)$/.test(it.name)) : []) {
        const related = model!.related(loader.args[0]?.word?.split(".")[0] ?? "");
        if (related) outcome.reads(related);
      }
    },
    columns: namedColumns(methods.picks, methods.sets),
  };
}

// https://gorm.io/docs/query.html
export const gormEffects = structQueries({
  library: /gorm/,
  names: "Model Table",
  reads: "Find FindInBatches First Last Take Scan Count Pluck Row Rows FirstOrInit",
  writes: "Create CreateInBatches Save Update Updates UpdateColumn UpdateColumns Delete FirstOrCreate",
  raw: "Raw Exec",
  picks: "Select",
  sets: "Updates UpdateColumns",
});

// https://xorm.io/docs/chapter-05/readme/
export const xormEffects = structQueries({
  library: /xorm/,
  names: "Table",
  reads: "Get Find FindAndCount Count Exist Iterate Rows Sum Sums SumInt SumsInt IsTableEmpty",
  writes: "Insert InsertOne InsertMulti InsertIgnore Update Delete Truncate",
  raw: "SQL Exec",
  joins: "Join",
  picks: "Cols Select",
  sets: "Cols",
});
