// https://mongoosejs.com/docs/api/model.html
import { queries, query, row } from "../shared/queries.ts";

export const mongooseEffects = queries({
  stores: "Model PaginateModel SoftDeleteModel ReturnModelType",
  hasActiveRows: true,
  reads: "find findOne findById count countDocuments estimatedDocumentCount exists distinct aggregate* paginate* where",
  writes:
    "create insertMany insertOne bulkWrite bulkSave update updateOne updateMany replaceOne deleteOne deleteMany remove " +
    "findOneAnd* findByIdAnd*",
  saves: "save remove deleteOne updateOne replaceOne",
  holds(step, models) {
    const given = step.isCall ? undefined : step.annotation("InjectModel")?.at(0);
    if (given) return query(given.holder?.model ?? given.model ?? models.named(given.word));
    const isLookup = step.isCall && /^(model|getModelForClass)$/.test(step.name);
    const model = isLookup ? step.args[0]?.model ?? models.named(step.args[0]?.word) : undefined;
    if (model) return { model, form: "class" };
    // A query is a promise of its rows.
    const isOnQuery = step.isCall && /^(select|populate|sort|skip|limit|session)$/.test(step.name);
    return isOnQuery ? row(step.holder?.model) : undefined;
  },
  picks: "select",
});
