// https://mikro-orm.io/docs/entity-manager
import { among, type Term } from "../../code/adapter/effects.ts";
import { queries, query, row } from "../shared/queries.ts";

const READS = "find find* count getResult* getSingleResult getCount";
const WRITES = "persist* remove* insert* upsert* nativeUpdate nativeDelete nativeInsert create update delete";
const [reads, writes] = [among(READS), among(WRITES)];
const isManager = (term: Term | undefined) =>
  term !== undefined && (/^(em|entityManager|getEntityManager|fork)$/.test(term.name) || term.isA("EntityManager"));

export const mikroOrmEffects = queries({
  stores: "EntityRepository",
  reads: READS,
  writes: WRITES,
  joins: "populate",
  picks: "fields",
  holds(step) {
    const model = step.isCall && isManager(step.holder) ? step.args[0]?.model : undefined;
    if (step.name === "wrap") return step.args[0];
    return /^(getRepository|repo|createQueryBuilder|qb)$/.test(step.name) ? query(model) : row(model);
  },
  does(step, outcome) {
    const { name, holder } = step;
    if (name === "assign" && (holder?.model || isManager(holder))) outcome.writes(holder!.model ?? step.args[0]?.model);
    if (!step.isCall || !isManager(holder)) return;
    if (/flush|^transactional$/i.test(name)) outcome.commits();
    if (reads(name) || writes(name)) outcome[writes(name) ? "writes" : "reads"](step.args[0]?.model);
  },
});
