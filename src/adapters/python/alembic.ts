import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import { type SchemaChange, UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Column } from "../../inventory/types.ts";
import { nameIn, sqlIn } from "../shared/migrations.ts";
import { plainSteps, type Step } from "../shared/schema/changes.ts";
import { columnCall, toColumn, withConstraints } from "./sqlalchemy.ts";

/** A script of `versions/`. */
interface Revision {
  file: string;
  id: string;
  parents: string[];
}

/** An operation on a table. `at` gives its arguments after the table's name, by keyword or by position. */
type Operation = (table: string, at: (key: string, position?: number) => Operand) => SchemaChange[];

/** One run of a function of a script. */
interface Run {
  steps: Step[];
  /** The functions in which it used `op`. */
  reached: Set<string>;
}

/** A function that uses `op`, as the triggers found it. */
interface Operator {
  declaration: Declaration;
  changes: SchemaChange[];
}

/** `op` is a global, so its operations belong to the latest run. */
const running: Api<Run> = { create: () => ({ steps: [], reached: new Set() }), methods: {} };
const operator: Api<Operator> = { create: () => undefined!, methods: {} };

const COLUMN_OPERATIONS: Record<string, Operation> = {
  add_column: (table, at) => [{ action: "add-column", table, column: columnIn(at("column", 0)) }],
  drop_column: (table, at) => [{ action: "drop-column", table, name: nameIn(at("column_name", 0)) }],
  alter_column(table, at) {
    const name = nameIn(at("column_name", 0));
    const column = { name, type: at("type_").name || undefined, nullable: at("nullable").flag };
    const to = at("new_column_name");
    const changed: SchemaChange = { action: "change-column", table, column };
    return to.kind === "absent" ? [changed] : [changed, { action: "rename-column", table, name, to: nameIn(to) }];
  },
};

function placeOf({ site }: Declaration): string {
  return `${site.line}:${site.file}`;
}

function report(changes: SchemaChange[], { caller, site }: Call, cx: Context): void {
  const run = cx.statesOf(running).at(-1);
  run?.steps.push(...changes.map((change) => ({ change, at: site })));
  if (caller && run) run.reached.add(placeOf(caller));
  else if (caller) cx.handle(operator, { declaration: caller, changes });
}

function columnIn(given: Operand): Column {
  return toColumn(UNKNOWN_NAME, columnCall(given));
}

function tableIn(call: Args, key: string, position = 0): string {
  const [name, schema] = [nameIn(call.at(key, position)), call.at("schema").word];
  return schema && schema !== "public" && name !== UNKNOWN_NAME ? `${schema}.${name}` : name;
}

function referring(table: string, columns: Operand, references: string | undefined): SchemaChange[] {
  return columns.words.map((name) => ({ action: "change-column", table, column: { name, references } }));
}

function createTable(call: Call): SchemaChange[] {
  const table = tableIn(call, "table_name");
  const parts = call.positional.slice(1).flatMap(({ items }) => items);
  const given = parts.filter((it) => columnCall(it) || it.kind === "unknown");
  const columns = withConstraints(given.map(columnIn), parts) as Column[];
  const keys = parts.flatMap(({ call }) => call?.name === "ForeignKeyConstraint" ? call : []);
  return [
    { action: "create-table", table, columns: [] },
    ...columns.map((column): SchemaChange => ({ action: "add-column", table, column })),
    ...keys.flatMap((key) => referring(table, key.at(0), key.at(1).words[0]?.split(".").at(-2))),
  ];
}

/** SQL comes as a string or inside `text()`. What else SQLAlchemy builds changes rows. */
function execute(call: Call): SchemaChange[] {
  const given = call.at("sqltext", 0);
  if (given.kind !== "library") return sqlIn(given);
  const wrapper = given.chain.find(({ name }) => name === "text" || name === "DDL");
  if (wrapper) return sqlIn(wrapper.at(0));
  return /^sql(alchemy|model)/.test(given.origin ?? "") ? [] : [{ action: "unread" }];
}

/** `first` is the position of the first argument after the table's name. */
function changeColumn(table: string, call: Call, first: number): SchemaChange[] {
  const at = (key: string, position?: number) => position === undefined ? call.at(key) : call.at(key, first + position);
  return COLUMN_OPERATIONS[call.name]!(table, at);
}

const ON_COLUMNS = Object.keys(COLUMN_OPERATIONS).join(" ");

const batch: Api<string> = {
  create: () => UNKNOWN_NAME,
  methods: {
    ...each(ON_COLUMNS, (table: string, call: Call, cx: Context) => report(changeColumn(table, call, 0), call, cx)),
    execute: (_table, call, cx) => report(execute(call), call, cx),
    create_foreign_key: (table, call, cx) =>
      report(referring(table, call.at("local_cols", 2), call.at("referent_table", 1).word), call, cx),
  },
};

function operation(names: string, changesOf: (call: Call) => SchemaChange[]) {
  return rule(/^alembic\.op\./, names, (call, cx) => report(changesOf(call), call, cx));
}

function revisionIn(file: string, cx: Context): Revision[] {
  const module = cx.exportsOf(file);
  const id = module.get("revision").word;
  const parents = [...module.get("down_revision").words, ...module.get("depends_on").words];
  return id ? [{ file, id, parents }] : [];
}

/** Each revision after its parents. One in a cycle, which Alembic refuses, is left out. */
function inOrder(revisions: Revision[]): Revision[] {
  const ids = new Set(revisions.map(({ id }) => id));
  const waiting = new Map(revisions.map((it) => [it, new Set(it.parents.filter((id) => ids.has(id)))]));
  const children = groupBy(revisions.flatMap((it) => it.parents.map((parent) => ({ parent, it }))), (it) => it.parent);
  const ordered = revisions.filter((it) => waiting.get(it)!.size === 0);
  for (const { id } of ordered) {
    for (const { it } of children.get(id) ?? []) {
      if (waiting.get(it)!.delete(id) && waiting.get(it)!.size === 0) ordered.push(it);
    }
  }
  return ordered;
}

/** Runs `upgrade`, and the variants for one dialect or database that it calls in ways that cannot be followed. */
function upgrade(file: string, operators: Operator[], cx: Context): void {
  const run = running.create(cx);
  cx.handle(running, run);
  const isUnreached = ({ declaration }: Operator) => !run.reached.has(placeOf(declaration));
  const runAll = (name: string, isVariant: (it: Declaration) => boolean) => {
    void cx.exportsOf(file).get(name).invoke().kind;
    for (const it of operators) {
      if (isUnreached(it) && isVariant(it.declaration)) void it.declaration.value.invoke().kind;
    }
  };
  runAll("upgrade", ({ name }) => name.includes("upgrade") && name !== "upgrade");
  for (const { change, at } of run.steps) cx.migrate(change, at, { file });

  // What is left either serves the way down, or was missed.
  const left = () => operators.filter((it) => isUnreached(it) && !isUndoing(it.declaration));
  if (left().length > 0) runAll("downgrade", isUndoing);
  for (const { declaration: { name, site }, changes } of left()) {
    cx.migrate({ action: "unread" }, site, { file });
    const steps = changes.flatMap((change) => plainSteps({ change, at: site }));
    if (steps.some(({ change }) => "table" in change)) {
      cx.gap("unread tables", `No call of ${name} was seen, so its changes to tables are left out`, site);
    }
  }
}

function isUndoing({ name }: Declaration): boolean {
  return /downgrade|rollback|revert|undo/.test(name);
}

function scan(program: Program, cx: Context): void {
  const uses = groupBy(cx.statesOf(operator), ({ declaration }) => placeOf(declaration));
  const operators = [...uses.values()].map((own) => ({ ...own[0]!, changes: own.flatMap(({ changes }) => changes) }));
  const byFile = groupBy(operators, ({ declaration }) => declaration.site.file);
  const beside = [...new Set([...byFile.keys()].map(folderOf))].flatMap((folder) => cx.files(folder, "*.py"));
  const usual = program.projects.flatMap((project) => cx.files(project, "**/{alembic,migrations}/versions/**/*.py"));
  const files = [...new Set([...beside, ...usual])].sort(compareText);
  for (const own of groupBy(files, cx.projectOf).values()) {
    const revisions = inOrder(own.flatMap((file) => revisionIn(file, cx)));
    for (const { file } of revisions) upgrade(file, byFile.get(file) ?? [], cx);
  }
}

export const alembic: Adapter = {
  name: "Alembic",
  docs: "https://alembic.sqlalchemy.org/en/latest/ops.html",
  finds: ["models"],
  packages: /^(alembic|flask-migrate)$/i,
  imports: /^(from|import) alembic\b/,
  triggers:
    /\bop\.(?:(?:create|drop|rename|batch_alter)_table|(?:add|drop|alter)_column|execute|get_bind|create_foreign_key)\(/,
  apis: [running, operator, batch],
  rules: [
    operation("create_table", createTable),
    operation("drop_table", (call) => [{ action: "drop-table", table: tableIn(call, "table_name") }]),
    operation("rename_table", (call) => [
      { action: "rename-table", table: tableIn(call, "old_table_name"), to: nameIn(call.at("new_table_name", 1)) },
    ]),
    operation(ON_COLUMNS, (call) => changeColumn(tableIn(call, "table_name"), call, 1)),
    // Also those of the connection that `op.get_bind()` gives.
    operation("execute exec_driver_sql", execute),
    operation(
      "create_foreign_key",
      (call) =>
        referring(tableIn(call, "source_table", 1), call.at("local_cols", 3), call.at("referent_table", 2).word),
    ),
    rule(/^alembic\.op\./, "batch_alter_table", (call, cx) => cx.handle(batch, tableIn(call, "table_name"))),
  ],
  scan,
};
