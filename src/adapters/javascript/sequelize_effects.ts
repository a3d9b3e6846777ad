// https://sequelize.org/docs/v6/core-concepts/model-querying-basics/
import { singular } from "../../formats/inflection.ts";
import { queries, query } from "../shared/queries.ts";

/** The methods that an association gives a row, such as `getPosts` and `createPost`. */
const MIXIN = /^(get|count|has|set|add|remove|create)([A-Z]\w{0,80})$/;

export const sequelizeEffects = queries({
  stores: "ModelStatic ModelCtor Repository",
  hasActiveRows: true,
  opens: "scope unscoped schema",
  reads: "findAll findOne findByPk findById findAndCountAll findOrBuild count max min sum aggregate",
  writes: "create bulkCreate update upsert destroy restore truncate increment decrement findOrCreate findCreateFind",
  makes: "build",
  saves: "save update destroy restore increment decrement",
  reloads: "reload",
  joins: "include",
  picks: "attributes",
  holds(step, models) {
    if (step.isCall) return undefined;
    const isListed = /^(models|db)$/.test(step.holder?.name ?? "") && step.isForeign;
    const model = isListed ? models.named(step.name) ?? models.named(singular(step.name)) : undefined;
    return model ? { model, form: "class" } : query(step.annotation("InjectModel")?.at(0)?.model);
  },
  does(step, outcome) {
    const [, verb, name] = step.isCall && MIXIN.exec(step.name) || [];
    const owner = name && step.holder?.form === "row" ? step.holder.model : undefined;
    const related = owner && (owner.related(name!) ?? owner.related(`${name}s`));
    if (related) outcome[verb === "create" ? "writes" : "reads"](related);
  },
});
