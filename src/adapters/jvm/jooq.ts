// https://www.jooq.org/doc/latest/manual/sql-building/sql-statements/
import type { Adapter } from "../../code/adapter/adapter.ts";
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { snakeCase } from "../../formats/inflection.ts";
import { mayComeFrom } from "../shared/queries.ts";

const reads = among("from selectFrom join *Join fetchExists fetchCount fetchOne fetch");
const writes = among("insertInto update delete deleteFrom mergeInto truncate newRecord");
const needsTable = among("from selectFrom insertInto update delete deleteFrom mergeInto");
const stores = among("store insert* update* delete* merge upsert*");
const loads = among("fetch* find* exists* count select* refresh");

/** A generated constant is called as its table is. Without generated code, `DSL.table` names one. */
function tableOf(term: Term | undefined, models: Models): Model | undefined {
  if (term?.source.isCall && term.source.name === "table") return models.table(term.source.args[0]?.word);
  const name = term?.source.path.findLast((it) => /^[A-Z][A-Z\d_]+$/.test(it));
  return name && (!term!.source.isCall || term!.source.name === "as") ? models.table(name.toLowerCase()) : undefined;
}

/** The table of a generated record or DAO, or one that a project's extension is called on. */
function tableBehind(holder: Term | undefined, models: Models): Model | undefined {
  const stem = holder && !holder.isOwn ? /^(\w{1,80})(?:Record|Dao)$/.exec(holder.typeName)?.[1] : undefined;
  if (stem) return models.table(snakeCase(stem));
  const isTable = holder && /\btables\b/i.test(holder.source.declaredOrigin ?? "") &&
    /^[A-Z\d_]+$/.test(holder.source.name);
  return isTable && holder.source.path.filter((it) => /^[A-Z\d_]+$/.test(it)).length === 1
    ? tableOf(holder, models)
    : undefined;
}

export const jooq: Adapter = {
  name: "jOOQ",
  docs: "https://www.jooq.org/doc/latest/manual/sql-building/sql-statements/",
  finds: ["effects"],
  imports: /^import (?:static )?org\.jooq\./,
  effects: {
    does(step, outcome, models) {
      const own = step.isCall && (stores(step.name) || loads(step.name)) ? tableBehind(step.holder, models) : undefined;
      if (own) return outcome[stores(step.name) ? "writes" : "reads"](own);
      const isClause = step.isCall && (reads(step.name) || writes(step.name));
      if (!isClause || !mayComeFrom(step.holder ?? step, /jooq|DSL|^select/)) return;
      const fetchesColumn = step.args[0]?.source.path.length === 3 && /^fetch/.test(step.name);
      const table = fetchesColumn ? undefined : tableOf(step.args[0], models);
      const endsQuery = table && /^fetch(One)?$/.test(step.name) && step.holder?.isCall;
      if (table && !endsQuery) {
        outcome[writes(step.name) ? "writes" : "reads"](table);
      } else if (needsTable(step.name) && /jooq|^DSL/.test(step.holder?.origin ?? "")) outcome.reads(undefined);
    },
  },
};
