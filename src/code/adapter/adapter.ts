import type { Data } from "../../formats/data.ts";
import type { XmlElement } from "../../formats/xml.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Text } from "../ir/text.ts";
import type { Check, Guard, Security, Target } from "./contract.ts";
import type { Effects } from "./effects.ts";
import type { Facts } from "./facts.ts";
import type { Call, Declaration, Names, Operand, Type } from "./views.ts";

/** How one library behaves, as far as a scan cares. */
export interface Adapter {
  /** The library's usual name. */
  name: string;
  /** The library's own documentation, from which the adapter is written. */
  docs: string;
  finds: ("endpoints" | "models" | "events" | "schedules" | "calls" | "effects")[];
  /** The server frameworks of the technology table that it answers for, where that is not just `name`. */
  covers?: string[];
  /** Enables the adapter in a project that has a dependency or a plugin of such a name. */
  packages?: RegExp;
  /** Enables it in a project where the head of a file matches, so that no manifest is needed. */
  imports?: RegExp;
  /** Text that makes, types or uses an adapted object. The functions that hold a match are run. */
  triggers?: RegExp;
  /** Library types that have state, such as routers. */
  apis?: AnyApi[];
  /** Library calls that need no state. */
  rules?: Rule[];
  /** Members of library objects that have a value, by the object's origin. */
  members?: Record<string, (key: string, cx: Context) => Operand | undefined>;
  /** The value that the framework puts into a field or a parameter. */
  inject?(target: Declaration): Text | undefined;
  security?: Security;
  effects?: Effects;
  /** Reads declarations, after all that `triggers` found has run. */
  scan?(program: Program, cx: Context): void;
}

/**
 * One library type. The project's subclasses inherit it. An origin is an import's name with the members and calls
 * after it, such as `express.Router()`. It matches when, without the final call, it ends in a listed one.
 */
export interface Api<S> {
  /** Origins whose call makes one. */
  madeBy?: string[];
  /** Declared types that stand for one. */
  types?: string[];
  /** Without a call, this makes a stand-in. `origin` is that of the maker or the type. */
  create(cx: Context, call?: Call, origin?: string): S;
  /**
   * A method that is not listed, or gives nothing, returns the object itself. `*` answers all that are not listed, and
   * the empty name answers a call such as `router[verb]()` whose name is not known.
   */
  methods: Record<string, (self: S, call: Call, cx: Context) => Operand | void>;
  /** Members that are read without a call, such as `router.handler`. */
  fields?: Record<string, (self: S, cx: Context) => Operand>;
  /** A member that neither lists, such as one that the program has added. */
  member?(self: S, name: string, cx: Context): Operand | undefined;
  /** Whether a call on a parameter of unknown type shows by its shape that the parameter is one. */
  adopts?(call: Call): boolean;
}

/** An API with any state. */
// deno-lint-ignore no-explicit-any
export type AnyApi = Api<any>;

/** What some functions of a library do. */
export interface Rule {
  /** `()` stands for a call of what another call gave, and `[]=` for an assignment to any key. */
  names: string[];
  /**
   * Tested against the whole origin, such as `kafkajs.Kafka().producer().send`, or `?.send` where it is not known.
   * A function whose file is not there has an origin such as `generated.send`.
   */
  origin: RegExp;
  /** Where this gives nothing, the result is an ordinary library value. */
  run(call: Call, cx: Context): Operand | void;
}

/** A rule for functions whose names are separated by spaces. */
export function rule(origin: RegExp, names: string, run: Rule["run"]): Rule {
  return { origin, names: names.split(" "), run };
}

/** One handler under each of several names, for `Api.methods`. */
export function each<T>(names: string, handler: T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, handler]));
}

/** The code of the projects in which an adapter is enabled. */
export interface Program {
  /** The paths of those projects. */
  readonly projects: string[];
  /** The part in the files whose path passes a test. A question to it parses no other file. */
  within(test: (file: string) => boolean): Program;
  /** The part in the files where a trigger matches, which are parsed already. */
  readonly triggered: Program;
  /** The paths of the files whose code has one of some names. */
  filesUsing(names: Names): string[];
  /** The classes, nested ones too, that `uses` one of some names. */
  classesUsing(names: Names): Declaration[];
  /** The top-level functions and the methods that do. */
  functionsUsing(names: Names): Declaration[];
  /** Each call or construction of some names, wherever it stands. They do not run. */
  callsOf(names: Names): Call[];
  /** Each value that a variable, a field, a key or a keyword argument of some names is given. */
  valuesOf(names: Names): Operand[];
  /** The classes of some files, nested ones too. */
  classesIn(files: string[]): Declaration[];
  /** The classes that have one of these annotations, also through one that the project composes. */
  classesAnnotated(...names: string[]): Declaration[];
  /** The top-level functions and the methods that have one of these annotations themselves. `*` stands for any. */
  functionsAnnotated(...names: string[]): Declaration[];
  /** The classes of these names, nested ones too. `*` stands for any letters. */
  classesNamed(...names: string[]): Declaration[];
  /** The classes that extend a class of one of these names, at any depth. A name may start with `*`, for any letters. */
  classesExtending(...names: string[]): Declaration[];
}

/** What an adapter can ask and make. Each fact is stamped with the place and the conditions of the current call. */
export interface Context extends Facts {
  /** A value of an adapted type, such as what `Group()` returns. */
  handle<S>(api: Api<S>, state: S): Operand;
  /** The states of all values of an adapted type so far. */
  statesOf<S>(api: Api<S>): S[];
  /** What an adapter keeps during a scan. `make` runs once, and also names it. */
  state<S>(make: () => S): S;
  /** A function that the adapter answers, such as a decorator. */
  callback(run: (call: Call) => Operand | void): Operand;
  /** A library's value of an origin. */
  library(origin: string): Operand;
  /** A string, a list, an object, or a file's data as a value. Without an argument, an unknown value. */
  value(content?: string | { text: Text } | Operand[] | Map<string, Operand>): Operand;
  /** What a file exports. */
  exportsOf(file: string): Operand;
  /** The classes that a file declares. */
  classesOf(file: string): Declaration[];
  /** What a file's `return` gives. Its statements run here and now, with `self` as the object at hand. */
  include(file: string, self?: Operand): Operand;
  /** What an import of this name in a file gives. */
  import(name: string, file: string): Operand;
  /** The type that a chain of names means in a file, as a comment writes it. `Array` and `Map` are lists and maps. */
  typeNamed(path: string[], file: string, args?: Type[]): Type;

  /** The file of the current call. */
  readonly file: string;
  projectOf(file: string): string;
  /** The paths of the files, of any language, that match a glob below a folder. Tests are left out. */
  files(folder: string, glob: string): string[];
  /** The code of this language in and below a project's folder. */
  programIn(project: string): Program;
  /** The text of a file of any language. */
  text(path: string): string;
  data(path: string): Data;
  /** The root element of an XML file. */
  xml(path: string): XmlElement;
  /** The verdict on one guard, for an adapter that has found some in a place of its own. */
  judge(guard: Guard | Declaration, target: Target): Check;
  /** A value of a project's settings files. */
  setting(project: string, key: string): string | undefined;
  /** All values of a project's settings files whose key matches. */
  settings(project: string, key: RegExp): { key: string; value: string; at: Evidence }[];
  /** The constraint under which a project depends on a package; undefined when it does not. */
  dependency(project: string, name: RegExp): string | undefined;
}
