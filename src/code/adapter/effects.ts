// What an adapter sees and says of the code that a handler reaches. No code runs, and no declaration is evaluated.
import type { Evidence } from "../../inventory/types.ts";
import type { Names, Where } from "./views.ts";

/** An entity, or a table that the code names. */
export interface Model {
  readonly name: string;
  /** The model at the other end of one of its relations. */
  related(name: string): Model | undefined;
  /** What linking a row to one of its relations writes: the table between, or else the one with the key. */
  linking(name: string): Model | undefined;
}

/**
 * How a value stands for a model: as its `class`, as a `query` or a repository, as one `row` (or several, where no type
 * tells), as a list of `rows`, or as a `new` row.
 */
export type Form = "class" | "query" | "row" | "rows" | "new";

export interface Holding {
  model: Model;
  form: Form;
}

/** An expression in one call of the function around it. A step of a chain is a call, a member or a name. */
export interface Term {
  /** Its last name, and the names of its chain. */
  readonly name: string;
  readonly path: string[];
  readonly site: Evidence;
  readonly isCall: boolean;
  readonly isLiteral: boolean;
  /** Whether it is a name or a member that the project does not declare. */
  readonly isForeign: boolean;
  /** What it is a member of, or is called on. For a bare name that may be the object at hand. */
  readonly holder: Term | undefined;
  /** The steps of its chain as it is written, up to itself. */
  readonly steps: Term[];

  readonly model: Model | undefined;
  readonly form: Form | undefined;
  /** Its string, where that is known in full. */
  readonly word: string | undefined;
  /** The library's value or type that it comes from. */
  readonly origin: string | undefined;
  /** What a library exports under the name that it is. Unlike `origin`, it can be asked while its value is open. */
  readonly declaredOrigin: string | undefined;
  /** Whether its type, or one above it, has one of some names. */
  isA(names: Names): boolean;
  /** The last name of its type. Empty where that is not known. */
  readonly typeName: string;
  /** Whether it is one of the project's classes or of their objects. */
  readonly isOwn: boolean;

  readonly args: Term[];
  /** The first of these arguments that is given. Options may be the entries of any argument. */
  at(...where: Where[]): Term | undefined;
  /** Its type arguments, or those of its type, each as an object of that type. */
  readonly typeArgs: Term[];
  /** Those of an object's literal, or a call's named arguments. A spread has the key `*`. */
  readonly entries: [key: string, value: Term][] | undefined;
  /** Those of a list's literal. */
  readonly items: Term[] | undefined;
  /** What a closure returns. */
  readonly results: Term[] | undefined;
  /** An annotation of the declaration that it names. */
  annotation(names: Names): Term | undefined;

  /** The first arguments of its class's annotations of some names, which in Ruby are the calls in its body. */
  macros(names: Names): string[];
  /** The expression that the variable or the field which it names is declared with. Itself where it names none. */
  readonly source: Term;
  /** The type that is written for the variable or the parameter which it names. */
  readonly writtenType: Term | undefined;
  /** The call that starts what the project's function returns, where it calls one. */
  readonly returned: Term | undefined;

  /** The words among the arguments of the calls that its class extends. */
  readonly baseWords: string[];

  /** Another name in the same place. */
  sibling(name: string): Term;
  /** An object of each of the project's classes that has a name, or a base of that name. */
  objectsOf(className: string): Term[];
  member(name: string): Term;
  /** The call of one of its methods. The empty name calls the term itself. */
  send(name: string, ...args: Term[]): Term;
  /** Whether its class has a member of a name in the project's code. */
  declares(name: string): boolean;
  /** The methods of its class that have an annotation. */
  methodsAnnotated(names: Names): string[];
}

/** The models that code can name. */
export interface Models {
  /** An entity by its own name, whatever the case. */
  named(name: string | undefined): Model | undefined;
  /** A table, whether an entity maps it or not. */
  table(name: string | undefined): Model | undefined;
  /** A model that a library declares. */
  ofLibrary(name: string): Model;
}

/** What a step does. An access without a model is one whose table is not known. */
export interface Outcome {
  reads(model: Model | undefined): void;
  writes(model: Model | undefined): void;
  /** Changes a row, which is written where something commits. */
  changes(model: Model): void;
  /** Stores the changes to all rows that the ORM tracks. */
  commits(): void;
  /** Runs the SQL that an argument holds. */
  executes(sql: Term | undefined): void;
  /** The library makes this call. */
  runs(call: Term): void;
  /** The library may make this call, or make it later. */
  mayRun(call: Term): void;
  /** Hands a message to the functions of some names that take its type. */
  dispatches(message: Term, handlers: Names): void;
}

/** A handler, as a framework calls it. */
export interface Handling {
  /** The object whose method it is. */
  self: Term | undefined;
  name: string;
  /** The HTTP verb, or empty. */
  verb: string;
  /** What runs before it, as the endpoint names that. */
  guards: string[];
  parameters: Term[];
}

/** The names in a query that may be columns. All that are `listed` have to be, or the columns are not known. */
export interface Mentions {
  listed: string[];
  others: string[];
}

/** What a library's calls read, write and run. */
export interface Effects {
  /** Its generic types that query the model which is their argument. */
  stores?: Names;
  /** Whether its rows have methods that store them, so that a variable's name may stand in for a missing type. */
  hasActiveRows?: boolean;
  /** Annotations under which a function stores what it changes in tracked rows. */
  commitsUnder?: Names;
  /** Stands at the top of each file that it generates. Calls of that code count as the library's. */
  generatedMark?: string;
  /** What a step gives: a model in some form, or the value of another term. */
  holds?(step: Term, models: Models): Holding | Term | undefined;
  /** The model that a name stands for by custom, where nothing else tells. */
  suggests?(name: Term, models: Models): Model | undefined;
  /** Is asked of each step that runs none of the project's code. */
  does?(step: Term, outcome: Outcome, models: Models): void;
  /** What the framework does before it calls a handler. */
  starts?(handling: Handling, outcome: Outcome): void;
  /** The columns to which a whole chain limits what it reads or writes. */
  columns?(steps: Term[], kind: "reads" | "writes"): Mentions | undefined;
}

/** A test for some names, in which `*` stands for any letters. */
export function among(names: Names = ""): (name: string) => boolean {
  const all = names.split(/\s+/).filter(Boolean);
  const plain = new Set(all);
  const open = all.filter((it) => it.includes("*")).map((it) =>
    it.replace(/[?$]/g, "\\$&").replaceAll("*", ".{0,120}")
  );
  const pattern = open.length > 0 ? new RegExp(`^(?:${open.join("|")})$`) : undefined;
  return (name) => plain.has(name) || (pattern?.test(name) ?? false);
}
