// The calls by which drivers run SQL. Its text is read wherever it stands, so these only tell where it was not found.
import { among, type Effects, type Term } from "../../code/adapter/effects.ts";

const executes = among(
  `query Query QueryRow QueryContext QueryRowContext Queryx QueryRowx Exec ExecContext NamedExec execute executemany exec
  fetch fetchrow fetchval prepare prepareStatement prepareCall queryFor* batchUpdate createQuery createNativeQuery
  createUpdate executeQuery executeStatement Query*Async QueryFirst* QuerySingle* Execute ExecuteAsync ExecuteScalar*
  $queryRaw* $executeRaw* exec_query select_all find_by_sql FromSql* ExecuteSql*`,
);
const DRIVER = /sql|pgx|^pg\b|jdb[ci]|Jdb[ci]|psycopg|asyncpg|PDO|DbConnection|EntityManager|Prisma|DBAL/;
const CONNECTION = /^_?(db|conn|connection|cur|cursor|pool|tx|trx|jdbc\w{0,20})$/i;

/** A field holds a statement that was prepared when its object was made. */
function isKeptStatement(term: Term | undefined): boolean {
  return term?.holder !== undefined && !term.isCall && /^(Named)?Stmt$/.test(term.typeName);
}

export const sqlDrivers: Effects = {
  does(step, outcome) {
    if (step.isCall && isKeptStatement(step.holder) && !/^close$/i.test(step.name)) {
      return outcome.executes(step.holder);
    }
    if (!step.isCall || !executes(step.name) || !step.holder || step.holder.model) return;
    const sql = step.args.find(({ name }) => !/^(ctx|context)$/i.test(name));
    // A statement that is prepared, or built by a library, has been read where that happened.
    const isBuilt = sql && (sql.isCall || sql.items || sql.entries || sql.origin);
    if (!sql || isBuilt || /^(stmt|statement)$/i.test(step.holder.name)) return;
    if (DRIVER.test(step.holder.origin ?? "") || CONNECTION.test(step.holder.name)) outcome.executes(sql);
  },
};
