// What the effects of ORMs share: a table of methods, and the columns that a chain of them names.
import {
  among,
  type Effects,
  type Holding,
  type Mentions,
  type Model,
  type Models,
  type Term,
} from "../../code/adapter/effects.ts";
import type { Names } from "../../code/adapter/views.ts";

const MAX_DEPTH = 5;
/** Options whose values name columns, or hold further options. */
const isClause = among(
  "where data select attributes fields columns order orderBy sort set $set AND OR NOT update_fields defaults",
);

/** The methods of a model's class or query, and of its rows. */
export interface QueryMethods extends Omit<Effects, "columns"> {
  /** Give a query, and read nothing yet. */
  opens?: Names;
  /** Give a query that is there to be read. Other methods of a query give one too. */
  builds?: Names;
  /** Give rows. */
  reads?: Names;
  writes?: Names;
  /** Give a row that is not stored yet. */
  makes?: Names;
  /** Methods of a row. */
  saves?: Names;
  reloads?: Names;
  /** Whether a row's relation has the methods of a query. */
  queriesRelations?: boolean;
  /** Whether naming a row's relation loads it. */
  loadsRelations?: boolean;
  /** Methods and options that also read the relations which they name. */
  joins?: Names;
  /** Methods and options that limit a read, and a write, to the columns which the chain names. */
  picks?: Names;
  sets?: Names;
}

export function query(model: Model | undefined): Holding | undefined {
  return model && { model, form: "query" };
}

export function row(model: Model | undefined): Holding | undefined {
  return model && { model, form: "row" };
}

/** The model that a step is a method of: that of a class, a query, or a row's relation. */
export function subjectOf({ holder }: Term, queriesRelations = false): Model | undefined {
  if (!holder?.model) return undefined;
  if (holder.form === "class" || holder.form === "query") return holder.model;
  return queriesRelations && holder.holder?.model?.related(holder.name) === holder.model ? holder.model : undefined;
}

/** The model of the first argument that has one. */
export function modelAmong(terms: Term[]): Model | undefined {
  return terms.map(({ model }) => model).find(Boolean);
}

/** Whether a value comes from a library, or from where nothing shows. */
export function mayComeFrom(term: Term | undefined, library: RegExp): boolean {
  return term !== undefined && (term.origin === undefined ? !term.isOwn : library.test(term.origin));
}

export function queries(methods: QueryMethods): Effects {
  const [opens, builds, makes] = [among(methods.opens), among(methods.builds), among(methods.makes)];
  const [reads, writes, joins] = [among(methods.reads), among(methods.writes), among(methods.joins)];
  const [saves, reloads] = [among(methods.saves), among(methods.reloads)];
  return {
    ...methods,
    holds(step, models) {
      const own = methods.holds?.(step, models);
      const model = own ? undefined : subjectOf(step, methods.queriesRelations);
      if (!model) return own;
      const { name } = step;
      if (opens(name) || builds(name)) return query(model);
      if (makes(name)) return { model, form: "new" };
      if (reads(name) || writes(name)) return row(model);
      return step.holder!.form === "query" && step.isCall && step.isForeign ? query(model) : undefined;
    },
    does(step, outcome, models) {
      const { name, holder } = step;
      const model = subjectOf(step, methods.queriesRelations);
      const isRow = holder?.form === "row" || holder?.form === "new";
      if (model && writes(name)) outcome.writes(model);
      else if (model && (reads(name) || builds(name))) outcome.reads(model);
      else if (isRow && saves(name) && (step.isCall || methods.queriesRelations)) outcome.writes(holder.model);
      else if (methods.loadsRelations && namesOtherRows(step)) outcome.reads(holder!.model!.related(name));
      else if (isRow && reloads(name)) outcome.reads(holder.model);
      else if (methods.hasActiveRows && saves(name) && storesUnknownRow(step, methods.queriesRelations)) {
        outcome.writes(undefined);
      }
      for (const joined of model ? joinedBy(step, model, joins) : []) outcome.reads(joined);
      methods.does?.(step, outcome, models);
    },
    columns: namedColumns(methods.picks, methods.sets),
  };
}

/** The row that a key points to is left out: it is often loaded already, or only its key is used. */
function namesOtherRows({ holder, name, isCall }: Term): boolean {
  if (isCall || holder?.form !== "row") return false;
  const model = holder.model!;
  return model.related(name) !== undefined && model.linking(name) !== model;
}

/** `it.save()`, where nothing tells what `it` is. Maps and files have methods of these names too, which take arguments. */
function storesUnknownRow({ name, holder, args, isCall }: Term, mayBeBare = false): boolean {
  if (!holder || holder.model || /^[^@]/.test(holder.typeName) || args.length > 0) return false;
  return (isCall || mayBeBare) && /^(a?save|a?delete|destroy)!?$/.test(name);
}

function joinedBy(step: Term, model: Model, joins: (name: string) => boolean): Model[] {
  const options = step.args.flatMap((it) => it.isCall ? [] : it.entries ?? []).filter(([key]) => joins(key));
  const given = [...joins(step.name) ? step.args : [], ...options.map(([, value]) => value)];
  return given.flatMap((it) => it.items ?? it).flatMap((it) => {
    const named = it.form === "class" ? it.model : it.at("model")?.model;
    const names = it.word?.split(/__|[.:]/).slice(0, 2) ?? it.entries?.map(([key]) => key) ??
      it.results?.map(({ name }) => name);
    return named ?? (names ?? [it.name]).flatMap((name) => model.related(name) ?? []);
  });
}

/** The columns of a chain that has a method or an option of some names. */
export function namedColumns(picks?: Names, sets?: Names): Effects["columns"] {
  const limits = { reads: among(picks), writes: among(sets) };
  return (steps, kind): Mentions | undefined => {
    const limiting = steps.flatMap((step) => {
      if (step.isCall && limits[kind](step.name)) {
        return step.entries?.length ? [step] : step.args.length > 0 ? step.args : [undefined];
      }
      const options = [step, ...step.args.filter((it) => !it.isCall)].flatMap((it) => it.entries ?? []);
      return options.filter(([key]) => limits[kind](key)).map(([, value]) => value);
    });
    const listed = allKnown(limiting.map((it) => it && namesIn(it, 0, true)));
    const others = allKnown(steps.filter(({ isCall }) => isCall).map(namesInCall));
    return limiting.length > 0 && listed && others ? { listed, others } : undefined;
  };
}

/** The names in several lists, unless one of these is not known. */
function allKnown(lists: (string[] | undefined)[]): string[] | undefined {
  return lists.every((it) => it !== undefined) ? lists.flat() : undefined;
}

/** Only the first argument names columns by a variable. The others are values. */
function namesInCall(call: Term, depth = 0): string[] | undefined {
  const [first, ...rest] = call.args;
  const keys = call.entries?.length ? [namesOfEntries(call, depth, false)] : [];
  return allKnown([...keys, first ? namesIn(first, depth + 1) : [], ...rest.map((it) => namesIn(it, depth + 1) ?? [])]);
}

/** Undefined where a variable or a spread may name any column. With `isList`, only the outermost names count. */
function namesIn(term: Term, depth: number, isList = false): string[] | undefined {
  if (depth > MAX_DEPTH) return undefined;
  if (term.word !== undefined) {
    return isList ? term.word.split(/[\s,]+/).map((it) => it.split(".").at(-1)!) : term.word.split(/\W+|__/);
  }
  const parts = term.items ?? term.results;
  if (parts) return allKnown(parts.map((it) => namesIn(it, depth + 1, isList)));
  if (term.isCall && !(isList && term.entries?.length)) {
    return isList ? undefined : [...term.path, ...namesInCall(term, depth + 1) ?? []];
  }
  if (term.entries) return namesOfEntries(term, depth, isList);
  if (term.form === "class" && !isList) return [];
  // A member of a model or of a closure's row is a column. A constant that is no string names none.
  return term.holder?.model && term.path.length > 1 ? [term.name] : term.isLiteral ? [] : undefined;
}

function namesOfEntries({ entries }: Term, depth: number, isList: boolean): string[] | undefined {
  const names = entries!.map(([key, value]) => {
    if (key === "*") return undefined;
    if (isList) return [value.holder?.form === "class" ? value.name : key.split("__")[0]!];
    const inner = namesIn(value, depth + 1);
    return inner || !isClause(key)
      ? [...key.split(/\W+|__/), ...isClause(key) || value.entries ? inner ?? [] : []]
      : undefined;
  });
  return allKnown(names);
}

/** A table that a builder is given by its name, or as a model. */
export function tableIn(term: Term | undefined, models: Models): Model | undefined {
  return term?.model ?? models.table(term?.word ?? term?.entries?.[0]?.[1].word);
}
