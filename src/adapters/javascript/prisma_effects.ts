// https://www.prisma.io/docs/orm/reference/prisma-client-reference
import type { Adapter } from "../../code/adapter/adapter.ts";
import { among, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { queries, query, subjectOf } from "../shared/queries.ts";

const READS = "findUnique* findFirst* findMany count aggregate groupBy findRaw aggregateRaw";
const WRITES = "create createMany* update updateMany* upsert delete deleteMany";
const isOperation = among(`${READS} ${WRITES}`);
const isNestedWrite = among(`${WRITES} connectOrCreate`);
const CLIENT = /prisma|^_?(db|tx|trx|client|transaction|database)$|(Db|Tx|Client)$/i;

/** The model of `client.user`. A project's own object may have a member of that name too. */
function delegateOf(term: Term | undefined, models: Models): Model | undefined {
  if (!term?.holder || term.isCall || !/^[a-zA-Z]/.test(term.name)) return undefined;
  const model = models.named(term.name);
  return model && term.isForeign && (CLIENT.test(term.holder.name) || /prisma/i.test(term.holder.origin ?? ""))
    ? model
    : undefined;
}

const effects = queries({
  reads: READS,
  writes: WRITES,
  joins: "include select",
  picks: "select",
  sets: "data",
  holds: (step, models) => query(delegateOf(step, models)),
  does(step, outcome, models) {
    if (!step.isCall || !isOperation(step.name) || !step.holder) return;
    const isOwnVerb = /Many|Unique|First/.test(step.name);
    const model = subjectOf(step) ?? (isOwnVerb && step.holder.isForeign ? models.named(step.holder.name) : undefined);
    const isComputed = !model && CLIENT.test(step.holder.holder?.name ?? "") && isOwnVerb;
    if (isComputed || (model && !subjectOf(step))) outcome[isNestedWrite(step.name) ? "writes" : "reads"](model);
    for (const [name, value] of model && step.at("data")?.entries || []) {
      const related = model!.related(name);
      if (related && value.entries?.some(([key]) => isNestedWrite(key))) outcome.writes(related);
    }
  },
});

export const prisma: Adapter = {
  name: "Prisma Client",
  docs: "https://www.prisma.io/docs/orm/reference/prisma-client-reference",
  finds: ["effects"],
  packages: /^(@prisma\/client|prisma)$/,
  imports: /\bPrismaClient\b/,
  effects: {
    ...effects,
    columns: (steps, kind) => steps.some((it) => /^create/.test(it.name)) ? undefined : effects.columns!(steps, kind),
  },
};
