// https://learn.microsoft.com/ef/core/saving/basic
import { among, type Term } from "../../../code/adapter/effects.ts";
import { modelAmong, queries, query, row } from "../../shared/queries.ts";

const WRITES =
  "Add AddAsync AddRange* Update UpdateRange Remove RemoveRange ExecuteDelete* ExecuteUpdate* Bulk* Insert*Async UpdateRangeAsync UpdateManyAsync DeleteRangeAsync DeleteManyAsync " +
  // Those of ASP.NET Core Identity's managers.
  "CreateAsync UpdateAsync DeleteAsync Set*Async Change*Async Reset*Async Confirm*Async AddPasswordAsync RemovePasswordAsync AddTo*Async RemoveFrom*Async";
const writes = among(WRITES);
const givesRows = among(
  "First* Single* Last* Find* ToList* ToArray* ToDictionary* Count* LongCount* Any* All* Sum* Max* Min*",
);
const isContext = (term: Term | undefined) => term !== undefined && term.isA("*DbContext DbContext*");

/** Naming a set is what starts a query. */
function namesSet(step: Term): boolean {
  if (step.form !== "query") return false;
  if (step.name === "Set") return true;
  return !step.isCall && !!step.holder?.isOwn && step.isA("DbSet") && /^[A-Z]/.test(step.name);
}

export const efCoreEffects = queries({
  // With the repositories of Ardalis.Specification and ABP.
  stores: "DbSet UserManager RoleManager IRepository* IRead*Repository* IBasicRepository RepositoryBase",
  reads: "First* Single* Last* Find* ToList* ToArray* Get*Async ListAsync",
  writes: WRITES,
  joins: "Include",
  holds(step) {
    if (!step.isCall) return undefined;
    if (step.name === "Set") return query(step.typeArgs[0]?.model);
    if (/^Find/.test(step.name) && isContext(step.holder)) return row(step.typeArgs[0]?.model);
    return step.holder?.form === "query" && givesRows(step.name) ? row(step.holder.model) : undefined;
  },
  does(step, outcome) {
    const { name, holder } = step;
    if (/^SaveChanges/.test(name)) outcome.commits();
    else if (name === "Entry" && step.args[0]?.model) outcome.changes(step.args[0].model);
    // A chain that goes on to write does not count as a read.
    else if (namesSet(step)) outcome.reads(step.model);
    else if (!step.isCall) return;
    else if (isContext(holder) && writes(name)) outcome.writes(modelAmong(step.args));
    else if (isContext(holder) && /^(Find|Set$)/.test(name)) outcome.reads(step.typeArgs[0]?.model);
    else if (/^Execute(Delete|Update)/.test(name) && holder?.form === "rows") outcome.writes(holder.model);
    else if (holder?.form === "query" && !writes(name) && !/^(Attach|Entry)/.test(name)) outcome.reads(holder.model);
  },
});
