// Builders and document stores, whose calls name a table or a collection by a string. Where the name is not found, and
// for libraries whose queries are not read at all, the call counts as unfollowed.
import { among, type Effects, type Model, type Models, type Term } from "../../code/adapter/effects.ts";
import { query, subjectOf } from "./queries.ts";

const BUILDER = /squirrel|goqu|gocraft.dbr|sqlbuilder|SqlKata/;
const DOCUMENTS = /mongodb|mongo-driver|pymongo|^motor\b|firestore|firebase|supabase/i;
const UNREAD =
  /^(objection|bookshelf|beanie|mongoengine|pony|Sequel|Mongoid|NHibernate|Marten|LinqToDB)\b|dynamo|sqlboiler|go-jet|go-pg|ktorm|gobuffalo.pop/i;

const joins = among("From Join *Join");
const changes = among("Insert InsertInto Replace Update Delete DeleteFrom");
const namesCollection = among("collection Collection getCollection get_collection from");
const reads = among("find* Find* aggregate Aggregate count* Count* distinct Distinct select get query Query");
const writes = among(
  `insert* Insert* update* Update* delete* Delete* replace* Replace* upsert bulk* Bulk* findOneAnd* FindOneAnd*
  find_one_and_* save Save* create Store add set put*`,
);

function collectionOf(step: Term, models: Models): Model | undefined {
  const isNamed = step.isCall && namesCollection(step.name) && DOCUMENTS.test(step.holder?.origin ?? "");
  return isNamed ? models.table(step.args[0]?.word) : undefined;
}

export const plainStores: Effects = {
  holds: (step, models) => query(collectionOf(step, models)),
  does(step, outcome, models) {
    const { name, holder } = step;
    if (!step.isCall || !holder || !(joins(name) || reads(name) || writes(name))) return;
    const origin = holder.origin ?? "";
    const kind = writes(name) ? "writes" : "reads";
    if (BUILDER.test(origin)) {
      const table = joins(name) || changes(name) ? step.args[0] : undefined;
      if (table && !table.isCall) outcome[kind](models.table(table.word));
    } else if (DOCUMENTS.test(origin) && !holder.isOwn) {
      const isRefined = holder.isCall && (reads(holder.name) || writes(holder.name));
      const isCollection = subjectOf(step) || /collection/i.test(`${holder.name} ${holder.typeName}`);
      if (isCollection && !isRefined && !joins(name)) outcome[kind](subjectOf(step));
    } else if (UNREAD.test(origin) && !holder.model) outcome[kind](undefined);
  },
};
