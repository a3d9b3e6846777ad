// https://docs.djangoproject.com/en/stable/ref/migration-operations/
import { type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import { type SchemaChange, UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import type { Args, Operand } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";
import { compareText } from "../../inventory/order.ts";
import { sqlIn } from "../shared/migrations.ts";
import type { Step } from "../shared/schema/changes.ts";
import { replayExcerpt } from "../shared/schema/excerpts.ts";
import { appOf } from "./django_settings.ts";

/** Where a field is stored: in a column, or in a table of its own. */
export interface StoredField {
  column?: string;
  joinTable?: string;
  /** Whether the model gives that name, so that it outlasts a renaming of the field. */
  isPinned: boolean;
}

/** A model as the code has it. */
export interface CurrentModel {
  name: string;
  project: string;
  label: string;
  table: string;
  /** False where migrations leave its table alone. */
  isManaged: boolean;
  fields: Map<string, StoredField>;
}

const REMOVING = "DeleteModel RenameModel AlterModelTable RemoveField RenameField RunSQL";
const MAX_NESTING = 3;

const REMOVES = /\b(?:DeleteModel|RenameModel|AlterModelTable|RemoveField|RenameField)\(/;
/** Most SQL only changes rows or indexes. That in a variable may do anything. */
const CHANGES_TABLES = /\bRunSQL\((?:\s{0,80}(?:sql=|(?!sql=))[\[\s]{0,80}\w\w|(?:(?!RunSQL\()[^])*?(?:TABLE|table)\b)/;
const HAS_OTHER_TABLE = /["'](?:db_table|managed|proxy)["']: /;

/** Operations that remove something, and models without a table of their own name. */
export const REMOVES_OR_NAMES = new RegExp([REMOVES, CHANGES_TABLES, HAS_OTHER_TABLE].map((it) => it.source).join("|"));

/** A migration in which a trigger matches. */
export const notedMigration: Api<string> = { create: () => "", methods: {} };

export const noteMigration = rule(/^django\.db\.migrations\b/, `${REMOVING} CreateModel`, (call, cx) => {
  cx.handle(notedMigration, call.site.file);
});

export function defaultTable(label: string, model: string): string {
  return [label, model.toLowerCase()].filter(Boolean).join("_");
}

/** Turns the operations of one application, which name models and fields, into changes of tables and columns. */
class Operations {
  /** The tables that migrations have named, by model. Like all names of models here, the keys are in lower case. */
  readonly #tables = new Map<string, string>();
  readonly #unmanaged = new Set<string>();
  readonly #models: Map<string, CurrentModel>;

  constructor(readonly label: string, readonly all: CurrentModel[]) {
    this.#models = new Map(all.filter((it) => it.label === label).map((it) => [it.name.toLowerCase(), it]));
  }

  stepsOf(operations: Operand, depth = 0): Step[] {
    return operations.items.flatMap(({ call }) => {
      if (!call || depth > MAX_NESTING) return [];
      if (call.name !== "SeparateDatabaseAndState") {
        return this.#changes(call).map((change) => ({ change, at: call.site }));
      }
      const inDatabase = this.stepsOf(call.at("database_operations", 0), depth + 1);
      // What the state gains is taken to exist. What it loses stays in the database.
      const inState = this.stepsOf(call.at("state_operations", 1), depth + 1);
      return [...inDatabase, ...inState.filter(({ change }) => change.action === "restore")];
    });
  }

  #changes(call: Args): SchemaChange[] {
    if (call.name === "RunSQL") return call.at("sql", 0).elements.flatMap(statementIn);
    const name = (position: number, ...keys: string[]) => call.at(...keys, position).word ?? UNKNOWN_NAME;
    const model = name(0, "model_name", "name", "old_name").toLowerCase();
    if (call.name === "CreateModel") return this.#createModel(model, call.at("options", 2));
    if (this.#unmanaged.has(model) || this.#models.get(model)?.isManaged === false) return [];
    switch (call.name) {
      case "DeleteModel":
        return this.#unlessTakenOver(model, { action: "drop-table", table: this.#tableOf(model) });
      case "RenameModel":
        return this.#renameModel(model, name(1, "new_name").toLowerCase());
      case "AlterModelTable":
        return this.#moveModel(model, model, call.at("table", 1).word ?? defaultTable(this.label, model));
      case "AddField":
        return this.#restoreField(model, name(1, "name"));
      case "RemoveField":
        return this.#removeField(model, name(1, "name"));
      case "RenameField":
        return this.#renameField(model, name(1, "old_name"), name(2, "new_name"));
      default:
        return [];
    }
  }

  #tableOf(model: string): string {
    return model === UNKNOWN_NAME ? model : this.#tables.get(model) ?? defaultTable(this.label, model);
  }

  /** A field's changes are told under the name that its model's table has in the end. */
  #lastTableOf(model: string): string {
    return this.#models.get(model)?.table ?? this.#tableOf(model);
  }

  #createModel(model: string, options: Operand): SchemaChange[] {
    const table = options.get("db_table").word;
    if (table) this.#tables.set(model, table);
    else this.#tables.delete(model);
    if (options.get("managed").flag === false || options.get("proxy").flag) this.#unmanaged.add(model);
    else this.#unmanaged.delete(model);
    return this.#restoreModel(model);
  }

  #restoreModel(model: string): SchemaChange[] {
    const joinTables = [...this.#models.get(model)?.fields.values() ?? []].flatMap(({ joinTable }) => joinTable ?? []);
    return [this.#tableOf(model), this.#lastTableOf(model), ...joinTables].map((table) => ({
      action: "restore",
      table,
    }));
  }

  #renameModel(model: string, to: string): SchemaChange[] {
    return this.#moveModel(model, to, this.#tables.get(model) ?? defaultTable(this.label, to));
  }

  #moveModel(model: string, toModel: string, to: string): SchemaChange[] {
    const table = this.#tableOf(model);
    this.#tables.delete(model);
    if (to !== defaultTable(this.label, toModel)) this.#tables.set(toModel, to);
    const renaming = table === to ? [] : this.#unlessTakenOver(model, { action: "rename-table", table, to });
    return [...renaming, ...model === toModel ? [] : this.#restoreModel(toModel)];
  }

  /** A model that moves, to another name or application, may keep its table. */
  #unlessTakenOver(model: string, change: SchemaChange & { table: string }): SchemaChange[] {
    const own = this.#models.get(model);
    return this.all.some((it) => it !== own && it.table === change.table) ? [] : [change];
  }

  #restoreField(model: string, field: string): SchemaChange[] {
    const { column = field, joinTable } = this.#models.get(model)?.fields.get(field) ?? {};
    if (joinTable) return [{ action: "restore", table: joinTable }];
    return [{ action: "restore", table: this.#lastTableOf(model), name: column }];
  }

  #removeField(model: string, field: string): SchemaChange[] {
    const table = this.#lastTableOf(model);
    const fields = this.#models.get(model)?.fields ?? new Map<string, StoredField>();
    const { column, joinTable } = fields.get(field) ?? {};
    if (joinTable) return [{ action: "drop-table", table: joinTable }];
    // The operation does not say whether the field was a key. Another field may have taken over its column.
    const isFree = (name: string) => ![...fields.values()].some((it) => it.column === name);
    const names = column ? [column] : field === UNKNOWN_NAME ? [field] : [field, `${field}_id`].filter(isFree);
    return names.map((name) => ({ action: "drop-column", table, name }));
  }

  #renameField(model: string, field: string, to: string): SchemaChange[] {
    const fields = this.#models.get(model)?.fields;
    const stored = fields?.get(field) ?? fields?.get(to);
    if (stored?.isPinned) return this.#restoreField(model, to);
    if (stored?.joinTable) return [...this.#removeField(model, field), ...this.#restoreField(model, to)];
    const isKey = stored?.column === `${field}_id` || stored?.column === `${to}_id`;
    const suffix = isKey ? "_id" : "";
    const table = this.#lastTableOf(model);
    return [
      { action: "rename-column", table, name: field + suffix, to: to + suffix },
      ...this.#restoreField(model, to),
    ];
  }
}

/** A statement may stand in a pair with its parameters. */
function statementIn(given: Operand): SchemaChange[] {
  const statement = given.elements[0];
  return statement && !statement.is("RunSQL.noop") ? sqlIn(statement) : [];
}

/** The columns of some models by their tables, join tables too. */
function mappedBy(models: CurrentModel[]): Map<string, string[]> {
  const mapped = new Map<string, string[]>();
  for (const { table, fields } of models) {
    mapped.set(table, [...fields.values()].flatMap(({ column }) => column ?? []));
    for (const { joinTable } of fields.values()) if (joinTable) mapped.set(joinTable, []);
  }
  return mapped;
}

/** Reports what each application's migrations drop and rename. Their numbers give their order. */
export function readMigrations(models: CurrentModel[], program: Program, cx: Context): void {
  const removing = new Set(cx.statesOf(notedMigration));
  for (const folder of new Set([...removing].map(folderOf))) {
    const { label } = appOf(folder, program, cx);
    const own = models.filter(({ project }) => project === cx.projectOf(folder));
    const operations = new Operations(label, own);
    const read = (file: string) => {
      const migration = cx.classesOf(file).find(({ name }) => name === "Migration");
      return migration ? operations.stepsOf(migration.value.get("operations")) : [];
    };
    const mapped = mappedBy(own.filter((it) => it.label === label));
    replayExcerpt({ files: cx.files(folder, "*.py").sort(compareText), removing, mapped, read }, cx);
  }
}
