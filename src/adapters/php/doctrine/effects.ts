// https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/working-with-objects.html
import { among, type Model, type Models, type Term } from "../../../code/adapter/effects.ts";
import { queries, query, row } from "../../shared/queries.ts";

/** The entity of a repository's class: the one that it hands to its base, or else is named after. */
function entityOf(repository: Term | undefined, models: Models): Model | undefined {
  if (!repository?.isOwn || repository.model || !repository.isA("*EntityRepository")) return undefined;
  return models.named(repository.typeName.replace(/Repository$/, ""));
}

const isManager = (term: Term | undefined) =>
  term !== undefined && (/manager$|^_?(em|om)$/i.test(term.name) || term.isA("EntityManager* ObjectManager"));
const isFinder = among("find find* count matching createQueryBuilder");

export const doctrineEffects = queries({
  reads: "find find* count matching getResult getOneOrNullResult getSingle*Result getArrayResult toIterable",
  builds: "createQueryBuilder",
  writes: "update delete",
  joins: "join innerJoin leftJoin",
  holds(step, models) {
    const { name, holder } = step;
    if (!step.isCall) return undefined;
    if (/^(getRepository|from)$/.test(name)) return query(step.args[0]?.model);
    if (isManager(holder) && /^(find|getReference)$/.test(name)) return row(step.args[0]?.model);
    const model = isFinder(name) ? entityOf(holder, models) : undefined;
    return name === "createQueryBuilder" ? query(model) : row(model);
  },
  does(step, outcome, models) {
    const { name, holder, args: [first] } = step;
    if (!step.isCall) return;
    const own = isFinder(name) ? entityOf(holder, models) : undefined;
    if (own) outcome.reads(own);
    else if (name === "flush") outcome.commits();
    else if (isManager(holder) && /^(persist|remove)$/.test(name)) outcome.writes(first?.model);
    else if (/^(find|from)$/.test(name) && first?.form === "class") outcome.reads(first.model);
    else if (/^(update|delete)$/.test(name) && first?.form === "class") outcome.writes(first.model);
    // A form writes what is sent into the object that it is made with.
    else if (name === "createForm" && step.args[1]?.form === "row") outcome.changes(step.args[1].model!);
  },
  // https://symfony.com/doc/current/doctrine.html#automatically-fetching-objects-entityvalueresolver
  starts({ parameters }, outcome) {
    for (const it of parameters) {
      if (it.form === "row" && !it.annotation("CurrentUser MapRequestPayload")) outcome.reads(it.model);
    }
  },
});
