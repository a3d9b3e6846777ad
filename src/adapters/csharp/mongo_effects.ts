// https://www.mongodb.com/docs/drivers/csharp/current/crud/
import { modelAmong, queries } from "../shared/queries.ts";

export const mongoEffects = queries({
  stores: "IMongoCollection",
  reads: "Find FindAsync FindSync AsQueryable Aggregate* Count* Distinct* EstimatedDocumentCount*",
  writes: "Insert* Update* Replace* Delete* BulkWrite* FindOneAnd*",
  saves: "SaveAsync DeleteAsync",
  // MongoDB.Entities names the entity in each call.
  does(step, outcome) {
    const model = step.isCall && step.holder?.name === "DB" ? modelAmong([...step.typeArgs, ...step.args]) : undefined;
    if (model) outcome[/^(Save|Insert|Update|Replace|Delete)/.test(step.name) ? "writes" : "reads"](model);
  },
});
