// https://typeorm.io/docs/working-with-entity-manager/repository-api
import { among, type Term } from "../../code/adapter/effects.ts";
import { queries, query } from "../shared/queries.ts";

const READS = "find find* count count* exist exists* sum average minimum maximum preload get* stream paginate*";
const WRITES =
  "save insert update updateAll upsert delete deleteAll remove softDelete softRemove restore recover increment decrement clear";
const [reads, writes] = [among(READS), among(WRITES)];
const namesTable = among("getRepository getTreeRepository getMongoRepository createQueryBuilder from into update");
const isManager = (term: Term | undefined) =>
  term !== undefined && !term.model && (/manager$|^(em|tx|trx)$/i.test(term.name) || term.isA("EntityManager"));

export const typeOrmEffects = queries({
  stores: "Repository TreeRepository MongoRepository SelectQueryBuilder AbstractRepository TypeOrmCrudService",
  opens: "createQueryBuilder extend update delete insert softDelete",
  reads: READS,
  writes: WRITES,
  makes: "create merge",
  saves: "save remove softRemove recover",
  reloads: "reload",
  joins: "relations *Join *JoinAndSelect",
  picks: "select",
  sets: "set",
  holds(step, models) {
    if (!step.isCall) {
      return /repo/i.test(step.name) ? query(step.annotation("InjectRepository")?.at(0)?.model) : undefined;
    }
    const [first] = step.args;
    if (step.name === "withRepository") return first;
    if (step.name === "getCustomRepository") return first?.send("");
    if (namesTable(step.name) && first?.form === "class") return query(first.model);
    if (/^(getRepository|from|into)$/.test(step.name) && step.holder?.origin) return query(models.named(first?.word));
    return isManager(step.holder) && first?.model
      ? { model: first.model, form: step.name === "create" ? "new" : "row" }
      : undefined;
  },
  does(step, outcome) {
    const { name, holder } = step;
    if (!step.isCall) return;
    if (isManager(holder) && (reads(name) || writes(name)) && !/Repository$/.test(name)) {
      const model = step.args[0]?.model;
      if (model || holder!.isA("EntityManager")) outcome[writes(name) ? "writes" : "reads"](model);
    } else if (/^(from|into|update)$/.test(name) && step.args[0]?.form === "class") {
      const isWrite = step.steps.some((it) => /^(insert|update|delete|softDelete)$/.test(it.name));
      outcome[isWrite ? "writes" : "reads"](step.args[0].model);
    } else if (name === "paginate" && step.args[0]?.form === "query") outcome.reads(step.args[0].model);
    else if (holder && !holder.model && holder.isA("Repository") && (reads(name) || writes(name))) {
      outcome.reads(undefined);
    }
  },
});
