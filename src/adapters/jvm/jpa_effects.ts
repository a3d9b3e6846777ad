// Repositories of Spring Data, Micronaut Data, Panache and MyBatis-Plus, and the entity manager below them.
// https://docs.spring.io/spring-data/jpa/reference/repositories/query-keywords-reference.html
import { among, type Effects, type Term } from "../../code/adapter/effects.ts";
import { modelAmong, queries, row, subjectOf } from "../shared/queries.ts";

const WRITES = "save* delete* remove* insert* update* persist* merge upsert* add";
const writes = among(WRITES);
const isManager = (term: Term | undefined) =>
  term !== undefined &&
  (term.isA("EntityManager Session StatelessSession *Template *Operations") ||
    /^(em|(get)?entityManager|(get)?(Current)?Session)$/i.test(term.name));
const loads = among("find* get getReference load from select* count exists query aggregate");

const repositories = queries({
  stores:
    "*Repository *RepositoryBase JpaSpecificationExecutor BaseMapper* IService ServiceImpl Panache*Resource AbstractDAO",
  commitsUnder: "Transactional WithTransaction UnitOfWork",
  opens: "lambdaQuery lambdaUpdate getBaseMapper baseMapper",
  reads: "find* read* get* query* search* stream* exists* count* list* select* page one firstResult* singleResult*",
  writes: WRITES,
  saves: "persist persistAndFlush persistOrUpdate delete",
  holds: (step) => step.isCall && isManager(step.holder) && loads(step.name) ? row(modelAmong(step.args)) : undefined,
  does(step, outcome) {
    const { name, holder, args } = step;
    if (/^(flush|commit|saveAndFlush)$/.test(name)) outcome.commits();
    if (!step.isCall || holder?.model) return;
    // https://docs.spring.io/spring-security/reference/servlet/authentication/passwords/user-details-service.html
    const isLogin = name === "authenticate" && holder?.isA("AuthenticationManager");
    for (const users of isLogin ? step.objectsOf("UserDetailsService") : []) {
      outcome.runs(users.send("loadUserByUsername"));
    }
    const model = isManager(holder) || name === "from" ? modelAmong(args) : undefined;
    if (isManager(holder) && writes(name) && (model || /^(persist|merge)$/.test(name))) outcome.writes(model);
    else if (model && loads(name)) outcome.reads(model);
  },
  // https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-modelattrib-methods.html
  starts({ self }, outcome) {
    for (const name of self?.methodsAnnotated("ModelAttribute") ?? []) outcome.runs(self!.send(name));
  },
});

/** A class has the methods of a repository only under Panache. */
const isPlainClass = ({ holder }: Term) => holder?.form === "class" && !holder.isA("*Panache*");

export const jpaEffects: Effects = {
  ...repositories,
  holds: (step, models) => isPlainClass(step) ? undefined : repositories.holds!(step, models),
  does(step, outcome, models) {
    if (isPlainClass(step) || (!step.isCall && !step.isForeign)) return;
    const model = subjectOf(step);
    const written = model && step.annotation("Query NativeQuery Select Update Insert Delete");
    // The text of a query is read by itself. That of MongoDB names no table.
    if (written && !/^\s*[{[]/.test(written.at("value", 0)?.word ?? "")) return;
    repositories.does!(step, outcome, models);
  },
};
